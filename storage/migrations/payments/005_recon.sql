-- Reconciliation. The trail of a payment, or of one of its refunds or disputes:
--
--   settled_items (payment_id, kind, item_id)
--     -> settlement_lines (batch_id, gateway_id, kind) -> source_files (file_id)
--     -> settlement_batches (batch_id) -> batch_credits -> bank_lines -> source_files (file_id)
--
-- A day's matched items are summed from `match_tallies`, and its open ones from `open_items`.
-- Only `source_chunks`, `settlement_lines` and `bank_lines` are bulky. No guard rests on their old rows, so they can
-- be archived: chunks by file, lines by whole batch unless it is in `open_lines`, and bank lines once explained.

create table source_files (
    id bigint generated always as identity primary key,
    sha256 bytea not null unique,
    gateway text,  -- null for a bank statement
    name text not null,
    size bigint not null,
    lines bigint not null default 0,
    new_lines bigint not null default 0,  -- those that no earlier file held
    imported_at timestamptz not null default now(),
    imported_by text not null
);
create index source_files_by_age on source_files (imported_at);

-- The file's bytes, in order. Each chunk is compressed with zlib by itself.
create table source_chunks (
    file_id bigint not null,
    number integer not null,
    slot smallint not null,
    bytes bytea not null,
    primary key (file_id, number, slot)
);
alter table source_chunks alter bytes set storage external;

-- What a gateway pays in one transfer. A later file may add lines to it. One whose lines are archived takes no more.
create table settlement_batches (
    id bigint generated always as identity primary key,
    gateway text not null,
    settlement_id text collate "C" not null,
    currency text not null,
    settled_on date not null,
    utr text,  -- the latest that a file gave
    utr_tokens text[] not null default '{}',  -- all that files gave, in the form in which they are compared
    lines bigint not null default 0,
    gross bigint not null default 0,
    fees bigint not null default 0,
    tax bigint not null default 0,
    net bigint generated always as (gross - fees - tax) stored,
    waived bigint not null default 0,  -- of `net`, what a person has sent to suspense in place of a bank line
    last_file_id bigint not null default 0,  -- the last that added lines
    paid_file_id bigint not null default 0,  -- the bank has paid for the lines of files up to this one; 0 for none
    paid_at timestamptz,  -- when that was first found
    is_open boolean not null default true,  -- the next run must look at it
    postings integer not null default 0,  -- their references are `settlement:{id}:{1 to postings}`
    booked json not null default '[]',  -- the sum of those postings, as ledger entries
    case_kind text,
    unique (settlement_id, gateway, currency)
);
create index settlement_batches_by_day on settlement_batches (settled_on);
create index open_settlement_batches on settlement_batches (id) where is_open;

-- Never changed. Amounts are signed; a line adds amount - fee - tax to its batch.
create table settlement_lines (
    batch_id bigint not null,
    file_id bigint not null,  -- the first file that held it
    part bigint not null,  -- lines are stored and matched a part at a time
    line_number bigint not null,
    amount bigint not null,
    fee bigint not null,
    tax bigint not null,
    slot smallint not null,
    kind text collate "C" not null,  -- payment, refund, refund_reversal, dispute, dispute_reversal or adjustment
    gateway_id text collate "C" not null,
    reference text collate "C",
    parent_gateway_id text collate "C",
    parent_reference text collate "C",
    primary key (batch_id, gateway_id, kind, slot)
);
create index settlement_lines_of_part on settlement_lines (part);

create table unmatched_parts (
    part bigint generated always as identity primary key,
    gateway text not null
);

-- The one line that settles each thing of ours. `item_id` is empty for the capture itself; otherwise it is our id of
-- the refund or dispute, or the gateway's id of a second debit. Unless `matched`, the line is in `open_lines`.
create table settled_items (
    batch_id bigint not null,
    file_id bigint not null,
    slot smallint not null,  -- the payment's
    matched boolean not null,
    payment_id text collate "C" not null,
    kind text collate "C" not null,
    item_id text collate "C" not null,
    gateway_id text collate "C" not null,
    primary key (payment_id, kind, item_id, slot)
);

-- The captures whose line matched and whose batch has reached the bank.
create view reconciled_payments as
select item.payment_id, item.slot, item.batch_id, batch.gateway, batch.settled_on, batch.paid_at
from settled_items as item join settlement_batches as batch on batch.id = item.batch_id
where item.kind = 'payment' and item.item_id = '' and item.matched and item.file_id <= batch.paid_file_id;

-- Matched lines, counted as they are matched. Rows are only added, so sum them.
create table match_tallies (
    batch_id bigint not null,
    matched_on date not null,  -- the business day of the run
    kind text not null,
    lines bigint not null,
    amount bigint not null,
    cleared bigint not null  -- of `amount`, what comes off the gateway's receivable. The rest is suspense
);
create index match_tallies_of_batch on match_tallies (batch_id);
create index match_tallies_by_day on match_tallies (matched_on);

-- Lines that have not matched. Each run judges them again, until they match or a person closes their case.
create table open_lines (
    batch_id bigint not null,
    gateway_id text collate "C" not null,
    kind text collate "C" not null,
    slot smallint not null,
    outcome text,  -- missing_internal or mismatched; null until it is judged
    payment_id text collate "C",
    cleared bigint not null default 0,
    case_kind text,
    case_id text collate "C",
    dismissed boolean not null default false,
    primary key (batch_id, gateway_id, kind, slot)
);
create index open_lines_to_judge on open_lines (batch_id) where not dismissed;

-- Captures, refunds and lost disputes that are overdue and in no settlement.
create table missing_items (
    payment_id text collate "C" not null,
    kind text collate "C" not null,
    item_id text collate "C" not null,
    slot smallint not null,
    gateway text not null,
    amount bigint not null,  -- negative for a refund or dispute
    currency text not null,
    due_on date not null,
    case_id text collate "C" not null,
    primary key (payment_id, kind, item_id, slot)
);

-- Whatever moved before `due_before` is in `settled_items` or `missing_items`, so no run looks at it again.
create table recon_progress (
    gateway text primary key,
    due_before timestamptz not null
);
create index payments_by_capture on payments (captured_at) where captured_at is not null;
create index refunds_by_success on refunds (updated_at) where status = 'succeeded';
create index lost_disputes on money_events (((posting ->> 4) collate "C"))  -- by time; no other posting is parsed
    where strpos(posting::text, '"dispute_lost"') > 0;
create index refunds_by_gateway_id on refunds (gateway_id) where gateway_id is not null;

-- The unbroken stretch of each account that statements have covered.
create table statement_accounts (
    id bigint primary key,
    number text,  -- as printed, so perhaps masked or unknown
    currency text not null,
    opening bigint not null,
    closing bigint not null,
    first_day date not null,
    last_day date not null
);

create table bank_line_keys (
    account_id bigint not null,
    identity text collate "C" not null,
    slot smallint not null,
    primary key (account_id, identity, slot)
);

create table bank_lines (
    id bigint generated always as identity,
    slot smallint not null,
    account_id bigint not null,
    file_id bigint not null,
    line_number bigint not null,
    booked_on date not null,
    amount bigint not null,  -- money out is negative
    currency text not null,
    narration text not null,
    reference text not null,
    tokens text[] not null,  -- every word that could be a UTR
    explained_as text,  -- settlement, payout or payout_return; null while unexplained
    payout_id text collate "C",
    primary key (id, slot)
);
create index bank_lines_by_day on bank_lines (booked_on);
create index unexplained_bank_lines on bank_lines (id) where explained_as is null;
create index bank_lines_of_payout on bank_lines (payout_id) where payout_id is not null;

-- Which bank lines paid which batches. One line may pay several, as when a negative batch is taken from the next.
create table batch_credits (
    batch_id bigint not null,
    bank_line_id bigint not null,
    amount bigint not null,  -- this batch's share of the line
    confirmed_by text,  -- the person who vouched for a match without the UTR
    primary key (batch_id, bank_line_id)
);

-- All that is unexplained, less what a person has closed the case of.
-- `day` is the day on which it settled, or should have.
create view open_items as
select open.outcome, open.case_kind, open.case_id, batch.gateway, batch.settled_on as day, open.kind, open.payment_id,
    line.amount, batch.currency, open.batch_id, open.gateway_id
from open_lines as open
join settlement_lines as line using (batch_id, gateway_id, kind, slot)
join settlement_batches as batch on batch.id = open.batch_id
where not open.dismissed
union all
select 'missing_external', 'not_settled', case_id, gateway, due_on, kind, payment_id, amount, currency, null, null
from missing_items where exists (select from cases where id = case_id and resolved_at is null);
