-- Every large table has a slot in each unique key, so that it can be spread over servers by slot.
-- Ids lead the keys because they are time-ordered: new rows land together at the end of each index.

create table orders (
    id text collate "C" not null,
    slot smallint not null,
    revision integer not null,
    status text not null,
    state json not null,
    primary key (id, slot)
) with (fillfactor = 80);

-- `state` is the whole payment, with its refunds and disputes. The other columns repeat parts of it for guards
-- and searches.
create table payments (
    id text collate "C" not null,
    slot smallint not null,
    order_id text collate "C" not null,
    attempt integer not null,
    method text not null,
    amount bigint not null check (amount > 0),
    currency text not null,
    created_at timestamptz not null,
    revision integer not null,
    status text not null,
    gateway text not null,
    gateway_id text collate "C",
    rrn text collate "C",
    funds text,
    taken bigint not null,
    taken_currency text not null,
    promised bigint not null,
    captured_at timestamptz,
    next_check_at timestamptz,
    state json not null,
    primary key (id, slot),
    constraint one_payment_an_attempt unique (order_id, attempt, slot),
    constraint our_refunds_within_capture check (promised between 0 and taken)
) with (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02);
create unique index one_paying_attempt_an_order on payments (order_id, slot) where funds = 'order';
-- A node's checker reads its own slots, and none of another's backlog.
create index payments_due on payments (slot, next_check_at) where next_check_at is not null;

create table refunds (
    id text collate "C" not null,
    slot smallint not null,
    payment_id text collate "C" not null,
    status text not null,
    amount bigint not null,
    currency text not null,
    gateway text not null,
    gateway_id text collate "C",
    destination text not null,
    created_at timestamptz not null,
    updated_at timestamptz not null,
    primary key (id, slot)
);
create index refunds_awaiting_approval on refunds (id) where status = 'awaiting_approval';

-- A gateway's own ids for a payment, for news that does not carry ours.
create table aliases (
    alias text collate "C" not null,
    gateway text not null,
    slot smallint not null,
    payment_id text collate "C" not null,
    primary key (alias, gateway, slot)
);

create table history (
    subject_id text collate "C" not null,
    slot smallint not null,
    revision integer not null,
    at timestamptz not null,
    status text not null,
    source text not null,
    note text not null,
    message bytea not null,
    primary key (subject_id, revision, slot)
);

-- Verified gateway events that belong to none of our payments.
create table stray_events (
    gateway text not null,
    event_id text collate "C" not null,
    slot smallint not null,
    at timestamptz not null,
    remark text not null,
    message bytea not null,
    primary key (event_id, gateway, slot)
);

create table idempotency_keys (
    digest bytea not null,
    slot smallint not null,
    fingerprint bytea not null,
    owner_id text not null,
    subject_id text not null,
    created_at timestamptz not null,
    answer_status smallint,
    answer bytea,
    primary key (digest, slot)
) with (fillfactor = 20, autovacuum_vacuum_scale_factor = 0.02);  -- an answer makes its row five times as long
create index idempotency_keys_by_age on idempotency_keys (created_at);

-- One row for each group commit. `due_at` is when the sweep sends it, and null once it is published or parked.
create table outbox (
    id text collate "C" not null,
    slot smallint not null,
    events bytea[] not null,
    due_at timestamptz,
    parked_for text,
    queued_at timestamptz not null default now(),  -- `due_at` moves on with every try
    primary key (id, slot)
) with (autovacuum_vacuum_scale_factor = 0.02);
-- A commit's events are much alike. The default method of compression is too slow for them, and lz4 is not.
do $$ begin
    alter table outbox alter events set compression lz4;
exception when feature_not_supported then
    alter table outbox alter events set storage external;
end $$;
create index outbox_due on outbox (due_at) where due_at is not null;
create index outbox_parked on outbox (id) where parked_for is not null;

-- What the ledger must hold, kept for good. `verify` compares the two.
create table money_events (
    reference text collate "C" not null,
    slot smallint not null,
    posting json not null,
    primary key (reference, slot)
);

-- Money events that the ledger has not confirmed. `due_at` is when the sweep sends one again, and null if parked.
create table unposted (
    reference text collate "C" not null,
    slot smallint not null,
    wallet text collate "C",
    due_at timestamptz,
    parked_for text,
    queued_at timestamptz not null default now(),  -- `due_at` moves on with every try
    primary key (reference, slot)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000);
create index unposted_due on unposted (due_at);
create index unposted_of_wallet on unposted (wallet) where wallet is not null;

-- Each change to what we owe a seller, written with its money event, because the ledger lags. Credits are positive.
create table seller_lines (
    seller_id text collate "C" not null,
    reference text collate "C" not null,
    slot smallint not null,
    kind text not null,
    currency text not null,
    amount bigint not null,
    occurred_at timestamptz not null,
    payout_id text collate "C",
    primary key (seller_id, reference, slot)
);

create table cases (
    id text collate "C" not null,
    slot smallint not null,
    kind text not null,
    subject_id text collate "C" not null,
    payment_id text collate "C",
    detail text not null,
    opened_at timestamptz not null,
    due_at timestamptz not null,
    owner text,
    resolved_at timestamptz,
    resolved_by text,
    resolution text,
    revision integer not null default 1,  -- counts what people do to it; its notes are entries of the audit log
    primary key (id, slot)
);
create unique index one_open_case on cases (subject_id, kind, slot) where resolved_at is null;
create index open_cases on cases (id) where resolved_at is null;
create index cases_of_payment on cases (payment_id) where payment_id is not null;
