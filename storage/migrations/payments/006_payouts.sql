-- `state` is the whole payout. The other columns repeat parts of it for guards and searches. The slot is the seller's.
create table payouts (
    id text collate "C" not null,
    slot smallint not null,
    seller_id text collate "C" not null,
    sequence integer not null,
    day date not null,
    amount bigint not null check (amount > 0),
    currency text not null,
    gateway text not null,
    created_at timestamptz not null,
    revision integer not null,
    status text not null,
    gateway_id text collate "C",
    utr text collate "C",
    sent_at timestamptz,  -- null while it is certain that nothing has left
    next_check_at timestamptz,
    state json not null,
    primary key (id, slot),
    constraint one_payout_a_day unique (seller_id, day, slot)
) with (autovacuum_vacuum_scale_factor = 0.02);
create index payouts_by_day on payouts (day, id);
create index payouts_due on payouts (next_check_at) where next_check_at is not null;
create index payouts_not_paid on payouts (status, day, id) where status <> 'paid';

-- What a payout kept back. It stays in the seller's payable until a later payout releases it.
create table reserves (
    payout_id text collate "C" not null,
    slot smallint not null,
    seller_id text collate "C" not null,
    amount bigint not null check (amount > 0),
    release_on date not null,
    released_by text collate "C",
    primary key (payout_id, slot)
) with (autovacuum_vacuum_scale_factor = 0.02);
create index reserves_kept on reserves (seller_id) where released_by is null;
create index reserves_released on reserves (released_by) where released_by is not null;

-- A capture writes to the first of these only. It holds a few days of lines, however many years are paid.
create index unclaimed_lines on seller_lines (seller_id) where payout_id is null;
create index lines_of_payout on seller_lines (payout_id, reference) where payout_id is not null;
alter table seller_lines set (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500000);

-- Reconciliation finds a bank line's payout by its UTR, in the form in which UTRs are compared.
create index payouts_by_utr on payouts (ltrim(upper(btrim(utr)), '0')) where utr is not null;
