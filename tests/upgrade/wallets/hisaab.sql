SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
CREATE SCHEMA ledger;
CREATE SCHEMA payments;
CREATE FUNCTION ledger.last_sequence_before(in_lane smallint, moment timestamp with time zone) RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
declare
    low bigint := coalesce((select max(sequences[in_lane + 1]) from archived_months), 0);
    high bigint := (select sequence from lanes where lane = in_lane);
    middle bigint;
begin
    while low < high loop
        middle := (low + high + 1) / 2;
        if (select booked_at from postings where lane = in_lane and sequence = middle) < moment then
            low := middle;
        else
            high := middle - 1;
        end if;
    end loop;
    return low;
end $$;
CREATE FUNCTION ledger.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    raise exception '% is append-only: a correction is one more posting', tg_table_name;
end $$;
CREATE FUNCTION ledger.refuse_closed_month() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    if coalesce(old.month, new.month) < (select to_char(max(day) + 1, 'YYYY-MM') from closed_days) then
        raise exception 'the tax of a closed month cannot change';
    end if;
    return coalesce(new, old);
end $$;
CREATE FUNCTION ledger.release_movement() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    if tg_op <> 'DELETE' or not exists (
        select from movements
        where (account, currency, lane) = (old.account, old.currency, old.lane)
            and (booked_at, sequence) > (old.booked_at, old.sequence)
            and booked_at < (select min(ends_at) from archived_months where ends_at > old.booked_at)
    ) then
        raise exception 'movements is append-only: a correction is one more posting';
    end if;
    return old;
end $$;
CREATE FUNCTION ledger.release_posting() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    if tg_op <> 'DELETE' or not exists (select from archived_months where sequences[old.lane + 1] >= old.sequence) then
        raise exception 'postings is append-only: a correction is one more posting';
    end if;
    insert into archived_references values (old.reference, old.lane, old.sequence, old.kind);
    return old;
end $$;
CREATE FUNCTION ledger.total(amounts bigint[]) RETURNS bigint
    LANGUAGE plpgsql IMMUTABLE STRICT
    AS $$
declare
    amount bigint;
    running bigint := 0;
begin
    foreach amount in array amounts loop
        running := running + amount;
    end loop;
    return running;
end $$;
CREATE FUNCTION payments.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    raise exception '% is append-only', tg_table_name;
end $$;
CREATE TABLE ledger.archived_months (
    month text NOT NULL,
    last_day date NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    folder text NOT NULL,
    manifest_hash text NOT NULL,
    sequences bigint[] NOT NULL,
    hashes bytea[] NOT NULL,
    carried numeric NOT NULL
);
CREATE TABLE ledger.archived_references (
    reference text NOT NULL COLLATE pg_catalog."C",
    lane smallint NOT NULL,
    sequence bigint NOT NULL,
    kind text NOT NULL
);
CREATE TABLE ledger.balances (
    account text NOT NULL COLLATE pg_catalog."C",
    currency text NOT NULL,
    lane smallint NOT NULL,
    balance bigint NOT NULL
)
WITH (fillfactor='60');
CREATE TABLE ledger.cleared_months (
    month text NOT NULL
);
CREATE TABLE ledger.closed_days (
    day date NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    markers bigint[] NOT NULL,
    closed_at timestamp with time zone NOT NULL,
    closed_by text NOT NULL,
    figures json NOT NULL
);
CREATE TABLE ledger.postings (
    lane smallint NOT NULL,
    sequence bigint NOT NULL,
    reference text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    slot smallint NOT NULL,
    currency text NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    booked_at timestamp with time zone NOT NULL,
    accounts text[] NOT NULL,
    amounts bigint[] NOT NULL,
    sellers text[] NOT NULL,
    memo text NOT NULL,
    hash bytea NOT NULL,
    CONSTRAINT balanced CHECK (COALESCE((ledger.total(amounts) = 0), false)),
    CONSTRAINT postings_check CHECK (((cardinality(accounts) = cardinality(amounts)) AND (cardinality(accounts) = cardinality(sellers))))
);
CREATE VIEW ledger.entries AS
 SELECT postings.lane,
    postings.sequence,
    postings.reference,
    postings.kind,
    postings.currency,
    postings.occurred_at,
    postings.booked_at,
    entry.account,
    entry.amount,
    entry.seller_id
   FROM ledger.postings,
    LATERAL UNNEST(postings.accounts, postings.amounts, postings.sellers) entry(account, amount, seller_id);
CREATE TABLE ledger.lanes (
    lane smallint NOT NULL,
    sequence bigint NOT NULL,
    hash bytea NOT NULL,
    booked_at timestamp with time zone NOT NULL
)
WITH (fillfactor='10');
CREATE TABLE ledger.migrations (
    name text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE ledger.movements (
    account text NOT NULL COLLATE pg_catalog."C",
    currency text NOT NULL,
    lane smallint NOT NULL,
    booked_at timestamp with time zone NOT NULL,
    sequence bigint NOT NULL,
    sequences bigint[] NOT NULL,
    balance bigint NOT NULL,
    CONSTRAINT no_wallet_below_zero CHECK (((balance <= 0) OR (NOT starts_with(account, 'wallet:'::text))))
);
CREATE TABLE ledger.tax_totals (
    month text NOT NULL,
    seller_id text NOT NULL COLLATE pg_catalog."C",
    currency text NOT NULL COLLATE pg_catalog."C",
    sales bigint NOT NULL,
    returns bigint NOT NULL,
    taxable_sales bigint NOT NULL,
    taxable_returns bigint NOT NULL,
    fee bigint NOT NULL,
    gst bigint NOT NULL,
    tcs bigint NOT NULL,
    tds bigint NOT NULL,
    fee_returned bigint NOT NULL,
    gst_returned bigint NOT NULL,
    late_postings bigint NOT NULL
);
CREATE TABLE payments.aliases (
    alias text NOT NULL COLLATE pg_catalog."C",
    gateway text NOT NULL,
    slot smallint NOT NULL,
    payment_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE payments.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    seller_id text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone,
    CONSTRAINT api_keys_check CHECK (((role = 'seller'::text) = (seller_id IS NOT NULL)))
);
CREATE TABLE payments.archived_payouts (
    id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    month text NOT NULL
);
CREATE TABLE payments.audit_log (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    detail json NOT NULL
);
ALTER TABLE payments.audit_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.audit_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.bank_accounts (
    seller_id text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    account_secret_id text NOT NULL COLLATE pg_catalog."C",
    account_last4 text NOT NULL,
    ifsc text NOT NULL,
    asked_by text NOT NULL,
    asked_at timestamp with time zone NOT NULL,
    effective_at timestamp with time zone NOT NULL,
    approved_by text,
    cancelled_by text
);
CREATE TABLE payments.bank_line_keys (
    account_id bigint NOT NULL,
    identity text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL
);
CREATE TABLE payments.bank_lines (
    id bigint NOT NULL,
    slot smallint NOT NULL,
    account_id bigint NOT NULL,
    file_id bigint NOT NULL,
    line_number bigint NOT NULL,
    booked_on date NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    narration text NOT NULL,
    reference text NOT NULL,
    tokens text[] NOT NULL,
    explained_as text,
    payout_id text COLLATE pg_catalog."C"
);
ALTER TABLE payments.bank_lines ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.bank_lines_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.batch_credits (
    batch_id bigint NOT NULL,
    bank_line_id bigint NOT NULL,
    amount bigint NOT NULL,
    confirmed_by text
);
CREATE TABLE payments.cases (
    id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    kind text NOT NULL,
    subject_id text NOT NULL COLLATE pg_catalog."C",
    payment_id text COLLATE pg_catalog."C",
    detail text NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    owner text,
    resolved_at timestamp with time zone,
    resolved_by text,
    resolution text,
    revision integer DEFAULT 1 NOT NULL
);
CREATE TABLE payments.catch_ups (
    gateway text NOT NULL,
    covered_until timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL
);
CREATE TABLE payments.history (
    subject_id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    revision integer NOT NULL,
    at timestamp with time zone NOT NULL,
    status text NOT NULL,
    source text NOT NULL,
    note text NOT NULL,
    message bytea NOT NULL
);
CREATE TABLE payments.idempotency_keys (
    digest bytea NOT NULL,
    slot smallint NOT NULL,
    fingerprint bytea NOT NULL,
    owner_id text NOT NULL,
    subject_id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    answer_status smallint,
    answer bytea
)
WITH (fillfactor='20', autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE payments.jobs (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    subject text NOT NULL,
    request bytea,
    started_by text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    status text DEFAULT 'running'::text NOT NULL,
    output text DEFAULT ''::text NOT NULL
);
CREATE TABLE payments.journal_parts (
    journal_id text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    postings json NOT NULL
);
CREATE TABLE payments.journals (
    id text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    status text NOT NULL,
    reverses text COLLATE pg_catalog."C",
    state json NOT NULL
);
CREATE TABLE payments.key_holders (
    node text NOT NULL,
    key_ids text[] NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
CREATE TABLE payments.key_in_force (
    single boolean DEFAULT true NOT NULL,
    key_id text NOT NULL,
    CONSTRAINT key_in_force_single_check CHECK (single)
);
CREATE TABLE payments.last_known_whole (
    written_in xid8 DEFAULT pg_current_xact_id() NOT NULL
);
CREATE TABLE payments.match_tallies (
    batch_id bigint NOT NULL,
    matched_on date NOT NULL,
    kind text NOT NULL,
    lines bigint NOT NULL,
    amount bigint NOT NULL,
    cleared bigint NOT NULL
);
CREATE TABLE payments.migrations (
    name text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE payments.missing_items (
    payment_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    item_id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    gateway text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    due_on date NOT NULL,
    case_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE payments.money_events (
    reference text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    posting json NOT NULL
);
CREATE TABLE payments.nodes (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    roles text[] NOT NULL,
    secret bytea NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE payments.open_lines (
    batch_id bigint NOT NULL,
    gateway_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    outcome text,
    payment_id text COLLATE pg_catalog."C",
    cleared bigint DEFAULT 0 NOT NULL,
    case_kind text,
    case_id text COLLATE pg_catalog."C",
    dismissed boolean DEFAULT false NOT NULL
);
CREATE TABLE payments.settlement_batches (
    id bigint NOT NULL,
    gateway text NOT NULL,
    settlement_id text NOT NULL COLLATE pg_catalog."C",
    currency text NOT NULL,
    settled_on date NOT NULL,
    utr text,
    utr_tokens text[] DEFAULT '{}'::text[] NOT NULL,
    lines bigint DEFAULT 0 NOT NULL,
    gross bigint DEFAULT 0 NOT NULL,
    fees bigint DEFAULT 0 NOT NULL,
    tax bigint DEFAULT 0 NOT NULL,
    net bigint GENERATED ALWAYS AS (((gross - fees) - tax)) STORED,
    waived bigint DEFAULT 0 NOT NULL,
    last_file_id bigint DEFAULT 0 NOT NULL,
    paid_file_id bigint DEFAULT 0 NOT NULL,
    paid_at timestamp with time zone,
    is_open boolean DEFAULT true NOT NULL,
    postings integer DEFAULT 0 NOT NULL,
    booked json DEFAULT '[]'::json NOT NULL,
    case_kind text
);
CREATE TABLE payments.settlement_lines (
    batch_id bigint NOT NULL,
    file_id bigint NOT NULL,
    part bigint NOT NULL,
    line_number bigint NOT NULL,
    amount bigint NOT NULL,
    fee bigint NOT NULL,
    tax bigint NOT NULL,
    slot smallint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    gateway_id text NOT NULL COLLATE pg_catalog."C",
    reference text COLLATE pg_catalog."C",
    parent_gateway_id text COLLATE pg_catalog."C",
    parent_reference text COLLATE pg_catalog."C"
);
CREATE VIEW payments.open_items AS
 SELECT open.outcome,
    open.case_kind,
    open.case_id,
    batch.gateway,
    batch.settled_on AS day,
    open.kind,
    open.payment_id,
    line.amount,
    batch.currency,
    open.batch_id,
    open.gateway_id
   FROM ((payments.open_lines open
     JOIN payments.settlement_lines line USING (batch_id, gateway_id, kind, slot))
     JOIN payments.settlement_batches batch ON ((batch.id = open.batch_id)))
  WHERE (NOT open.dismissed)
UNION ALL
 SELECT 'missing_external'::text AS outcome,
    'not_settled'::text AS case_kind,
    missing_items.case_id,
    missing_items.gateway,
    missing_items.due_on AS day,
    missing_items.kind,
    missing_items.payment_id,
    missing_items.amount,
    missing_items.currency,
    NULL::bigint AS batch_id,
    NULL::text AS gateway_id
   FROM payments.missing_items
  WHERE (EXISTS ( SELECT
           FROM payments.cases
          WHERE ((cases.id = missing_items.case_id) AND (cases.resolved_at IS NULL))));
CREATE TABLE payments.opened_accounts (
    account text NOT NULL COLLATE pg_catalog."C",
    currency text NOT NULL,
    journal_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE payments.orders (
    id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    revision integer NOT NULL,
    status text NOT NULL,
    state json NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE payments.outbox (
    id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    events bytea[] NOT NULL,
    due_at timestamp with time zone,
    parked_for text,
    queued_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE ONLY payments.outbox ALTER COLUMN events SET COMPRESSION lz4;
CREATE TABLE payments.pauses (
    name text NOT NULL
);
CREATE TABLE payments.sellers (
    id text NOT NULL COLLATE pg_catalog."C",
    revision integer DEFAULT 1 NOT NULL,
    name text NOT NULL,
    pan text,
    gstin text,
    state text,
    payouts_paused boolean DEFAULT false NOT NULL
);
CREATE VIEW payments.payable_accounts AS
 SELECT sellers.id AS seller_id,
    sellers.name,
    in_force.account_secret_id,
    in_force.account_last4,
    in_force.ifsc,
    sellers.payouts_paused
   FROM payments.sellers,
    LATERAL ( SELECT bank_accounts.account_secret_id,
            bank_accounts.account_last4,
            bank_accounts.ifsc
           FROM payments.bank_accounts
          WHERE ((bank_accounts.seller_id = sellers.id) AND (bank_accounts.cancelled_by IS NULL) AND ((bank_accounts.number = 1) OR (bank_accounts.approved_by IS NOT NULL) OR (bank_accounts.effective_at <= now())))
          ORDER BY bank_accounts.number DESC
         LIMIT 1) in_force;
CREATE TABLE payments.payments (
    id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    order_id text NOT NULL COLLATE pg_catalog."C",
    attempt integer NOT NULL,
    method text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revision integer NOT NULL,
    status text NOT NULL,
    gateway text NOT NULL,
    gateway_id text COLLATE pg_catalog."C",
    rrn text COLLATE pg_catalog."C",
    funds text,
    taken bigint NOT NULL,
    taken_currency text NOT NULL,
    promised bigint NOT NULL,
    captured_at timestamp with time zone,
    next_check_at timestamp with time zone,
    state json NOT NULL,
    CONSTRAINT our_refunds_within_capture CHECK (((promised >= 0) AND (promised <= taken))),
    CONSTRAINT payments_amount_check CHECK ((amount > 0))
)
WITH (fillfactor='70', autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE payments.payouts (
    id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    seller_id text NOT NULL COLLATE pg_catalog."C",
    sequence integer NOT NULL,
    day date NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    gateway text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revision integer NOT NULL,
    status text NOT NULL,
    gateway_id text COLLATE pg_catalog."C",
    utr text COLLATE pg_catalog."C",
    sent_at timestamp with time zone,
    next_check_at timestamp with time zone,
    state json NOT NULL,
    CONSTRAINT payouts_amount_check CHECK ((amount > 0))
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE payments.rate_rules (
    id bigint NOT NULL,
    seller_id text COLLATE pg_catalog."C",
    method text,
    effective_from timestamp with time zone NOT NULL,
    platform_bps integer,
    gst_bps integer,
    tcs_bps integer,
    tds_bps integer,
    CONSTRAINT rate_rules_gst_bps_check CHECK (((gst_bps >= 0) AND (gst_bps <= 10000))),
    CONSTRAINT rate_rules_platform_bps_check CHECK (((platform_bps >= 0) AND (platform_bps <= 10000))),
    CONSTRAINT rate_rules_tcs_bps_check CHECK (((tcs_bps >= 0) AND (tcs_bps <= 10000))),
    CONSTRAINT rate_rules_tds_bps_check CHECK (((tds_bps >= 0) AND (tds_bps <= 10000)))
);
ALTER TABLE payments.rate_rules ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.rate_rules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.recon_progress (
    gateway text NOT NULL,
    due_before timestamp with time zone NOT NULL
);
CREATE TABLE payments.settled_items (
    batch_id bigint NOT NULL,
    file_id bigint NOT NULL,
    slot smallint NOT NULL,
    matched boolean NOT NULL,
    payment_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    item_id text NOT NULL COLLATE pg_catalog."C",
    gateway_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE VIEW payments.reconciled_payments AS
 SELECT item.payment_id,
    item.slot,
    item.batch_id,
    batch.gateway,
    batch.settled_on,
    batch.paid_at
   FROM (payments.settled_items item
     JOIN payments.settlement_batches batch ON ((batch.id = item.batch_id)))
  WHERE ((item.kind = 'payment'::text) AND (item.item_id = ''::text) AND item.matched AND (item.file_id <= batch.paid_file_id));
CREATE TABLE payments.refunds (
    id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    payment_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    gateway text NOT NULL,
    gateway_id text COLLATE pg_catalog."C",
    destination text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE payments.reserves (
    payout_id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    seller_id text NOT NULL COLLATE pg_catalog."C",
    amount bigint NOT NULL,
    release_on date NOT NULL,
    released_by text COLLATE pg_catalog."C",
    CONSTRAINT reserves_amount_check CHECK ((amount > 0))
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE payments.restore_gateways (
    began_at timestamp with time zone NOT NULL,
    gateway text NOT NULL,
    state text NOT NULL,
    detail text NOT NULL,
    CONSTRAINT restore_gateways_state_check CHECK ((state = ANY (ARRAY['caught_up'::text, 'no_list'::text, 'behind'::text])))
);
CREATE TABLE payments.restores (
    began_at timestamp with time zone NOT NULL,
    began_by text NOT NULL,
    since timestamp with time zone NOT NULL,
    finished_at timestamp with time zone
);
CREATE TABLE payments.schedule (
    is_the_row boolean DEFAULT true NOT NULL,
    done_through timestamp with time zone,
    run_id bigint,
    held_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    CONSTRAINT schedule_is_the_row_check CHECK (is_the_row)
);
CREATE TABLE payments.schedule_runs (
    id bigint NOT NULL,
    started_by text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone
);
ALTER TABLE payments.schedule_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.schedule_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.schedule_steps (
    run_id bigint NOT NULL,
    number integer NOT NULL,
    name text NOT NULL,
    status text NOT NULL,
    detail text NOT NULL,
    finished_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT schedule_steps_status_check CHECK ((status = ANY (ARRAY['done'::text, 'failed'::text, 'skipped'::text, 'missing'::text])))
);
CREATE TABLE payments.secrets (
    id text NOT NULL COLLATE pg_catalog."C",
    key_id text NOT NULL,
    sealed bytea NOT NULL,
    given_up boolean DEFAULT false NOT NULL
);
CREATE TABLE payments.seller_lines (
    seller_id text NOT NULL COLLATE pg_catalog."C",
    reference text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    kind text NOT NULL,
    currency text NOT NULL,
    amount bigint NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    payout_id text COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500000');
CREATE TABLE payments.sessions (
    digest bytea NOT NULL,
    key_id text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL,
    notice json
);
ALTER TABLE payments.settlement_batches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.settlement_batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.source_chunks (
    file_id bigint NOT NULL,
    number integer NOT NULL,
    slot smallint NOT NULL,
    bytes bytea NOT NULL
);
ALTER TABLE ONLY payments.source_chunks ALTER COLUMN bytes SET STORAGE EXTERNAL;
CREATE TABLE payments.source_files (
    id bigint NOT NULL,
    sha256 bytea NOT NULL,
    gateway text,
    name text NOT NULL,
    size bigint NOT NULL,
    lines bigint DEFAULT 0 NOT NULL,
    new_lines bigint DEFAULT 0 NOT NULL,
    imported_at timestamp with time zone DEFAULT now() NOT NULL,
    imported_by text NOT NULL
);
ALTER TABLE payments.source_files ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.source_files_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.statement_accounts (
    id bigint NOT NULL,
    number text,
    currency text NOT NULL,
    opening bigint NOT NULL,
    closing bigint NOT NULL,
    first_day date NOT NULL,
    last_day date NOT NULL
);
CREATE TABLE payments.stray_events (
    gateway text NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    at timestamp with time zone NOT NULL,
    remark text NOT NULL,
    message bytea NOT NULL
);
CREATE TABLE payments.traces (
    id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    traceparent text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE payments.unmatched_parts (
    part bigint NOT NULL,
    gateway text NOT NULL
);
ALTER TABLE payments.unmatched_parts ALTER COLUMN part ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME payments.unmatched_parts_part_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE payments.unposted (
    reference text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    wallet text COLLATE pg_catalog."C",
    due_at timestamp with time zone,
    parked_for text,
    queued_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='20000');
CREATE TABLE payments.webhook_deliveries (
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    slot smallint NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    event_type text NOT NULL,
    body bytea NOT NULL,
    created_at timestamp with time zone NOT NULL,
    queued_at timestamp with time zone NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    due_at timestamp with time zone,
    tries text[] DEFAULT '{}'::text[] NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE payments.webhook_endpoints (
    id text NOT NULL COLLATE pg_catalog."C",
    seller_id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    event_types text[] NOT NULL,
    description text,
    status text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    listening_since timestamp with time zone NOT NULL,
    secret_id text NOT NULL,
    old_secret_id text,
    old_secret_until timestamp with time zone,
    due_at timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='5000');
CREATE TABLE payments.webhook_feed (
    single boolean DEFAULT true NOT NULL,
    since timestamp with time zone,
    CONSTRAINT webhook_feed_single_check CHECK (single)
);
INSERT INTO ledger.balances VALUES
	('wallet:b_open', 'INR', 2, -100000),
	('wallet:b_spent', 'INR', 1, -30000),
	('gateway_receivable:wallet', 'INR', 1, -70000),
	('gateway_receivable:wallet', 'INR', 3, 70000),
	('seller_payable:s_17', 'INR', 3, -67928),
	('fee_income', 'INR', 3, -1400),
	('gst_payable', 'INR', 3, -252),
	('tcs_payable', 'INR', 3, -350),
	('tds_payable', 'INR', 3, -70),
	('suspense', 'INR', 1, 100000),
	('disputes_held', 'INR', 1, 0),
	('gateway_receivable:main', 'INR', 1, 0),
	('wallet:b_written_off', 'INR', 2, -100000),
	('suspense', 'INR', 2, 200000),
	('gateway_receivable:main', 'INR', 2, 100000),
	('disputes_held', 'INR', 2, -100000),
	('write_offs', 'INR', 3, 100000),
	('suspense', 'INR', 3, -100000);
INSERT INTO ledger.lanes VALUES
	(0, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(1, 4, '\xf27961a727acc7ca3b5ab8fe05200be1fd917120a5314db47ee5f8b17b371841', '2027-01-04 17:54:01.771546+00'),
	(2, 5, '\xd0980f38c1bc6b0d766c4ceead4995a98ca7bf27fc6636184d04d308f2ef1773', '2027-01-04 17:54:01.909249+00'),
	(3, 2, '\x1d250120e3bf6b7bd6d59996c35ef30025840d5029565b0f340f8675a119c8ac', '2027-01-04 17:54:01.916657+00');
INSERT INTO ledger.migrations VALUES
	('001_ledger.sql', '2027-01-04 17:54:00.981211+00'),
	('002_closing_and_archive.sql', '2027-01-04 17:54:00.981211+00');
INSERT INTO ledger.movements VALUES
	('gateway_receivable:main', 'INR', 2, '2027-01-04 17:54:01.623562+00', 1, '{1}', 100000),
	('wallet:b_open', 'INR', 2, '2027-01-04 17:54:01.623562+00', 1, '{1}', -100000),
	('suspense', 'INR', 2, '2027-01-04 17:54:01.645877+00', 2, '{2}', 100000),
	('disputes_held', 'INR', 2, '2027-01-04 17:54:01.645877+00', 2, '{2}', -100000),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 17:54:01.687666+00', 1, '{1}', 100000),
	('wallet:b_spent', 'INR', 1, '2027-01-04 17:54:01.687666+00', 1, '{1}', -100000),
	('wallet:b_spent', 'INR', 1, '2027-01-04 17:54:01.694559+00', 2, '{2}', -30000),
	('gateway_receivable:wallet', 'INR', 1, '2027-01-04 17:54:01.694559+00', 2, '{2}', -70000),
	('gateway_receivable:wallet', 'INR', 3, '2027-01-04 17:54:01.745038+00', 1, '{1}', 70000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 17:54:01.745038+00', 1, '{1}', -67928),
	('fee_income', 'INR', 3, '2027-01-04 17:54:01.745038+00', 1, '{1}', -1400),
	('gst_payable', 'INR', 3, '2027-01-04 17:54:01.745038+00', 1, '{1}', -252),
	('tcs_payable', 'INR', 3, '2027-01-04 17:54:01.745038+00', 1, '{1}', -350),
	('tds_payable', 'INR', 3, '2027-01-04 17:54:01.745038+00', 1, '{1}', -70),
	('suspense', 'INR', 1, '2027-01-04 17:54:01.771546+00', 4, '{3}', 100000),
	('disputes_held', 'INR', 1, '2027-01-04 17:54:01.771546+00', 4, '{3,4}', 0),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 17:54:01.771546+00', 4, '{4}', 0),
	('gateway_receivable:main', 'INR', 2, '2027-01-04 17:54:01.826096+00', 3, '{3}', 200000),
	('wallet:b_written_off', 'INR', 2, '2027-01-04 17:54:01.826096+00', 3, '{3}', -100000),
	('suspense', 'INR', 2, '2027-01-04 17:54:01.885161+00', 4, '{4}', 200000),
	('disputes_held', 'INR', 2, '2027-01-04 17:54:01.885161+00', 4, '{4}', -200000),
	('gateway_receivable:main', 'INR', 2, '2027-01-04 17:54:01.909249+00', 5, '{5}', 100000),
	('disputes_held', 'INR', 2, '2027-01-04 17:54:01.909249+00', 5, '{5}', -100000),
	('write_offs', 'INR', 3, '2027-01-04 17:54:01.916657+00', 2, '{2}', 100000),
	('suspense', 'INR', 3, '2027-01-04 17:54:01.916657+00', 2, '{2}', -100000);
INSERT INTO ledger.postings VALUES
	(2, 1, 'pay_1a2e1d634a35a15134de44570ce9b56:1', 'topup', 86, 'INR', '2027-01-04 17:54:01.566362+00', '2027-01-04 17:54:01.623562+00', '{gateway_receivable:main,wallet:b_open}', '{100000,-100000}', '{"",""}', '', '\x969b5b04038ea2cc1649d8fdeca8036969f5460db677e00d01f62f882d94dea9'),
	(2, 2, 'pay_1a2e1d634a35a15134de44570ce9b56:2', 'dispute_opened', 86, 'INR', '2027-01-04 17:54:01.599435+00', '2027-01-04 17:54:01.645877+00', '{suspense,disputes_held}', '{100000,-100000}', '{"",""}', 'dp_1a2e1d634ff2f6a5fde03113f1b8356', '\x12d7020577a466510ed11f1462d247759cfac9292da629c8a9a6df65a1f94a87'),
	(1, 1, 'pay_1a2e1d63510391b5348d82a63b13b1d:1', 'topup', 29, 'INR', '2027-01-04 17:54:01.659861+00', '2027-01-04 17:54:01.687666+00', '{gateway_receivable:main,wallet:b_spent}', '{100000,-100000}', '{"",""}', '', '\xd73c6f8d09d6d1ab79e0774584adcee882ecbcf3421284e10c82efc206dc33e6'),
	(1, 2, 'pay_1a2e1d6354df44d21ee2e94923dcbcb:wallet', 'wallet_debit', 29, 'INR', '2027-01-04 17:54:01.681582+00', '2027-01-04 17:54:01.694559+00', '{wallet:b_spent,gateway_receivable:wallet}', '{70000,-70000}', '{"",""}', '', '\x2b3d52144fdcb0e3d5f04a11e076f0f72fb750d7facb366b3174de85d4868872'),
	(3, 1, 'pay_1a2e1d6354df44d21ee2e94923dcbcb:1', 'capture', 203, 'INR', '2027-01-04 17:54:01.6974+00', '2027-01-04 17:54:01.745038+00', '{gateway_receivable:wallet,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{70000,-67928,-1400,-252,-350,-70}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xc20196cc4c2162f6997e50606ce06e4e5e069014bac29989bd6b3aac8a489a7d'),
	(1, 3, 'pay_1a2e1d63510391b5348d82a63b13b1d:2', 'dispute_opened', 29, 'INR', '2027-01-04 17:54:01.725158+00', '2027-01-04 17:54:01.771546+00', '{suspense,disputes_held}', '{100000,-100000}', '{"",""}', 'dp_1a2e1d6357d1a58b037c9f154e19f1d', '\x43455d6855b8ddc09c5c1ce03355fd5640b5f9d3b9b9d0f5650b578d46803c0c'),
	(1, 4, 'pay_1a2e1d63510391b5348d82a63b13b1d:3', 'dispute_lost', 29, 'INR', '2027-01-04 17:54:01.729435+00', '2027-01-04 17:54:01.771546+00', '{gateway_receivable:main,disputes_held}', '{-100000,100000}', '{"",""}', 'dp_1a2e1d6357d1a58b037c9f154e19f1d', '\xf27961a727acc7ca3b5ab8fe05200be1fd917120a5314db47ee5f8b17b371841'),
	(2, 3, 'pay_1a2e1d6359ea73912b533b41af20b46:1', 'topup', 70, 'INR', '2027-01-04 17:54:01.784114+00', '2027-01-04 17:54:01.826096+00', '{gateway_receivable:main,wallet:b_written_off}', '{100000,-100000}', '{"",""}', '', '\xbf982900ce9cf068850a96639298fcfa2db9b87a2e0dd08163d5538451129cec'),
	(2, 4, 'pay_1a2e1d6359ea73912b533b41af20b46:2', 'dispute_opened', 70, 'INR', '2027-01-04 17:54:01.829108+00', '2027-01-04 17:54:01.885161+00', '{suspense,disputes_held}', '{100000,-100000}', '{"",""}', 'dp_1a2e1d635e5b04f4dfa8864f649fc46', '\xceddeaf8db326a1776669d75068426ddf3a2715848b43285fac7095e1ee5f6b0'),
	(2, 5, 'pay_1a2e1d6359ea73912b533b41af20b46:3', 'dispute_lost', 70, 'INR', '2027-01-04 17:54:01.842705+00', '2027-01-04 17:54:01.909249+00', '{gateway_receivable:main,disputes_held}', '{-100000,100000}', '{"",""}', 'dp_1a2e1d635e5b04f4dfa8864f649fc46', '\xd0980f38c1bc6b0d766c4ceead4995a98ca7bf27fc6636184d04d308f2ef1773'),
	(3, 2, 'jrn_1a2e1d6360907d5ec567d6edb6ca31f:1.1', 'journal', 31, 'INR', '2027-01-04 17:54:01.890626+00', '2027-01-04 17:54:01.916657+00', '{write_offs,suspense}', '{100000,-100000}', '{"",""}', 'lost top-up; asked by finance, approved by finance-2', '\x1d250120e3bf6b7bd6d59996c35ef30025840d5029565b0f340f8675a119c8ac');
INSERT INTO payments.aliases VALUES
	('dp_51fda5e0d21222263fb9e97e', 'main', 26, 'pay_1a2e1d634a35a15134de44570ce9b56'),
	('dp_899929871f9487c7e1d0739b', 'main', 44, 'pay_1a2e1d63510391b5348d82a63b13b1d'),
	('dp_26d6e2d2e4d452290381cfaf', 'main', 157, 'pay_1a2e1d6359ea73912b533b41af20b46');
INSERT INTO payments.api_keys VALUES
	('key_ef131849e74da15e', '\x5322aa52b8d79569f88baa61dcdf3f88e43b46c475aa709ad2314ca056678fa8', 'service', 'service', NULL, '2027-01-04 17:54:01.484921+00', NULL),
	('key_9aeacafcf0015095', '\xa5fcf88b2405f241b0b0f761ead505cf7b5bfafd961be7c38aca989858878593', 'finance', 'finance', NULL, '2027-01-04 17:54:01.555884+00', NULL),
	('key_bfad9933ff894d1e', '\x132c81087fa040b0ef45625bb63390955212569889550d8e567dc5b154ba95a3', 'finance-2', 'finance', NULL, '2027-01-04 17:54:01.881197+00', NULL);
INSERT INTO payments.audit_log OVERRIDING SYSTEM VALUE VALUES
	(1, '2027-01-04 17:54:01.484921+00', 'test', 'key.created', 'key_ef131849e74da15e', '{"name":"service","role":"service","seller_id":null}'),
	(2, '2027-01-04 17:54:01.555884+00', 'test', 'key.created', 'key_9aeacafcf0015095', '{"name":"finance","role":"finance","seller_id":null}'),
	(3, '2027-01-04 17:54:01.866245+00', 'finance', 'journal.requested', 'jrn_1a2e1d6360907d5ec567d6edb6ca31f', '{"id":"jrn_1a2e1d6360907d5ec567d6edb6ca31f","kind":"journal","status":"awaiting_approval","currency":"INR","memo":"lost top-up","amount":100000,"digest":"b3f165d7fcbf4cbcf3fc6a12b0737503d03ba00c8780299c6ce4a0d246238269","reverses":null,"parts":1,"parts_posted":0,"asked_by":"finance","asked_at":"2027-01-04T17:54:01.865895Z","decided_by":null,"decided_at":null,"reason":null,"version":1}'),
	(4, '2027-01-04 17:54:01.881197+00', 'test', 'key.created', 'key_bfad9933ff894d1e', '{"name":"finance-2","role":"finance","seller_id":null}'),
	(5, '2027-01-04 17:54:01.893426+00', 'finance-2', 'journal.approved', 'jrn_1a2e1d6360907d5ec567d6edb6ca31f', '{"asked_by":"finance","reason":null}'),
	(6, '2027-01-04 17:54:01.902793+00', 'finance', 'case.resolved', 'case_1a2e1d635f2aa3bc1ea3b104531e342', '{"resolution":"written off"}');
INSERT INTO payments.cases VALUES
	('case_1a2e1d634ff3f4b4d540961a212a312', 18, 'dispute', 'dp_1a2e1d634ff2f6a5fde03113f1b8356', 'pay_1a2e1d634a35a15134de44570ce9b56', '₹1,000.00 is disputed: answer it at main', '2027-01-04 17:54:01.599435+00', '2027-01-06 17:54:01.599435+00', NULL, NULL, NULL, NULL, 1),
	('case_1a2e1d6357d55f8f9206aaac7fb8bb4', 180, 'dispute', 'dp_1a2e1d6357d1a58b037c9f154e19f1d', 'pay_1a2e1d63510391b5348d82a63b13b1d', '₹1,000.00 is disputed: answer it at main', '2027-01-04 17:54:01.725158+00', '2027-01-06 17:54:01.725158+00', NULL, '2027-01-04 17:54:01.729811+00', 'hisaab', 'the dispute was lost', 1),
	('case_1a2e1d63581df19906d69999dc7d2fd', 253, 'topup_taken_back', 'pay_1a2e1d63510391b5348d82a63b13b1d', 'pay_1a2e1d63510391b5348d82a63b13b1d', 'a top-up was lost in a dispute, and the wallet still has the money', '2027-01-04 17:54:01.729435+00', '2027-01-06 17:54:01.729435+00', NULL, NULL, NULL, NULL, 1),
	('case_1a2e1d635e58215ddad44289ed4b419', 25, 'dispute', 'dp_1a2e1d635e5b04f4dfa8864f649fc46', 'pay_1a2e1d6359ea73912b533b41af20b46', '₹1,000.00 is disputed: answer it at main', '2027-01-04 17:54:01.829108+00', '2027-01-06 17:54:01.829108+00', NULL, '2027-01-04 17:54:01.843079+00', 'hisaab', 'the dispute was lost', 1),
	('case_1a2e1d635f2aa3bc1ea3b104531e342', 66, 'topup_taken_back', 'pay_1a2e1d6359ea73912b533b41af20b46', 'pay_1a2e1d6359ea73912b533b41af20b46', 'a top-up was lost in a dispute, and the wallet still has the money', '2027-01-04 17:54:01.842705+00', '2027-01-06 17:54:01.842705+00', NULL, '2027-01-04 17:54:01.902591+00', 'finance', 'written off', 2);
INSERT INTO payments.catch_ups VALUES
	('main', '2027-01-04 17:54:01.450467+00', '2027-01-04 18:54:01.450467+00');
INSERT INTO payments.history VALUES
	('pay_1a2e1d634a35a15134de44570ce9b56', 86, 1, '2027-01-04 17:54:01.528794+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e1d634a35a15134de44570ce9b56', 86, 2, '2027-01-04 17:54:01.539933+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f323531306239646166396332653934323038393233376130222c227265666572656e6365223a227061795f31613265316436333461333561313531333464653434353730636539623536222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636832353130623964616639633265393432303839323337613026616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e1d634a35a15134de44570ce9b56', 86, 3, '2027-01-04 17:54:01.566362+00', 'captured', 'webhook:main', 'event evt_db76627d23e9f94e618a8db7', '\x7b226576656e745f6964223a226576745f646237363632376432336539663934653631386138646237222c2273656e745f6174223a313739393038353234312c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f323531306239646166396332653934323038393233376130222c227265666572656e6365223a227061795f31613265316436333461333561313531333464653434353730636539623536222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22363339303836323830343933227d7d'),
	('pay_1a2e1d634a35a15134de44570ce9b56', 86, 4, '2027-01-04 17:54:01.599435+00', 'captured', 'webhook:main', 'event evt_53295d6951f33bfbc5af8666; dispute dp_1a2e1d634ff2f6a5fde03113f1b8356 of ₹1,000.00 opened; ₹1,000.00 is disputed: answer it at main', '\x7b226576656e745f6964223a226576745f353332393564363935316633336266626335616638363636222c2273656e745f6174223a313739393038353234312c2274797065223a2264697370757465222c2264617461223a7b226964223a2264705f353166646135653064323132323232363366623965393765222c227265666572656e6365223a6e756c6c2c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613265316436333461333561313531333464653434353730636539623536227d7d'),
	('pay_1a2e1d63510391b5348d82a63b13b1d', 29, 1, '2027-01-04 17:54:01.618964+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e1d63510391b5348d82a63b13b1d', 29, 2, '2027-01-04 17:54:01.629423+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f613736666434663533323330386535303637616138653632222c227265666572656e6365223a227061795f31613265316436333531303339316235333438643832613633623133623164222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861373666643466353332333038653530363761613865363226616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e1d63510391b5348d82a63b13b1d', 29, 3, '2027-01-04 17:54:01.659861+00', 'captured', 'webhook:main', 'event evt_8e033083984a8d8df80ab3d9', '\x7b226576656e745f6964223a226576745f386530333330383339383461386438646638306162336439222c2273656e745f6174223a313739393038353234312c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f613736666434663533323330386535303637616138653632222c227265666572656e6365223a227061795f31613265316436333531303339316235333438643832613633623133623164222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22363230383831313730303339227d7d'),
	('pay_1a2e1d6354df44d21ee2e94923dcbcb', 203, 1, '2027-01-04 17:54:01.677889+00', 'pending', 'api:service', 'routed to wallet: only choice', '\x'),
	('pay_1a2e1d6354df44d21ee2e94923dcbcb', 203, 2, '2027-01-04 17:54:01.6974+00', 'captured', 'reply:wallet', '', '\x'),
	('pay_1a2e1d63510391b5348d82a63b13b1d', 29, 4, '2027-01-04 17:54:01.725158+00', 'captured', 'webhook:main', 'event evt_01873a23693f6b8c239455e3; dispute dp_1a2e1d6357d1a58b037c9f154e19f1d of ₹1,000.00 opened; ₹1,000.00 is disputed: answer it at main', '\x7b226576656e745f6964223a226576745f303138373361323336393366366238633233393435356533222c2273656e745f6174223a313739393038353234312c2274797065223a2264697370757465222c2264617461223a7b226964223a2264705f383939393239383731663934383763376531643037333962222c227265666572656e6365223a6e756c6c2c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613265316436333531303339316235333438643832613633623133623164227d7d'),
	('pay_1a2e1d63510391b5348d82a63b13b1d', 29, 5, '2027-01-04 17:54:01.729435+00', 'captured', 'webhook:main', 'event evt_6185839758c704be6d9ab729; dispute dp_1a2e1d6357d1a58b037c9f154e19f1d of ₹1,000.00 lost; a top-up was lost in a dispute, and the wallet still has the money', '\x7b226576656e745f6964223a226576745f363138353833393735386337303462653664396162373239222c2273656e745f6174223a313739393038353234312c2274797065223a2264697370757465222c2264617461223a7b226964223a2264705f383939393239383731663934383763376531643037333962222c227265666572656e6365223a6e756c6c2c22737461747573223a226c6f7374222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613265316436333531303339316235333438643832613633623133623164227d7d'),
	('pay_1a2e1d6359ea73912b533b41af20b46', 70, 1, '2027-01-04 17:54:01.759824+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e1d6359ea73912b533b41af20b46', 70, 2, '2027-01-04 17:54:01.76396+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f613565343562396234656338353639316163636665373266222c227265666572656e6365223a227061795f31613265316436333539656137333931326235333362343161663230623436222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861356534356239623465633835363931616363666537326626616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e1d6359ea73912b533b41af20b46', 70, 3, '2027-01-04 17:54:01.784114+00', 'captured', 'webhook:main', 'event evt_fe86344824a943a341918134', '\x7b226576656e745f6964223a226576745f666538363334343832346139343361333431393138313334222c2273656e745f6174223a313739393038353234312c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f613565343562396234656338353639316163636665373266222c227265666572656e6365223a227061795f31613265316436333539656137333931326235333362343161663230623436222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22353538363439313434353635227d7d'),
	('pay_1a2e1d6359ea73912b533b41af20b46', 70, 4, '2027-01-04 17:54:01.829108+00', 'captured', 'webhook:main', 'event evt_3aaa094a66b25aec645e69ec; dispute dp_1a2e1d635e5b04f4dfa8864f649fc46 of ₹1,000.00 opened; ₹1,000.00 is disputed: answer it at main', '\x7b226576656e745f6964223a226576745f336161613039346136366232356165633634356536396563222c2273656e745f6174223a313739393038353234312c2274797065223a2264697370757465222c2264617461223a7b226964223a2264705f323664366532643265346434353232393033383163666166222c227265666572656e6365223a6e756c6c2c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613265316436333539656137333931326235333362343161663230623436227d7d'),
	('pay_1a2e1d6359ea73912b533b41af20b46', 70, 5, '2027-01-04 17:54:01.842705+00', 'captured', 'webhook:main', 'event evt_6e885d6a1ea096254ecb8739; dispute dp_1a2e1d635e5b04f4dfa8864f649fc46 of ₹1,000.00 lost; a top-up was lost in a dispute, and the wallet still has the money', '\x7b226576656e745f6964223a226576745f366538383564366131656130393632353465636238373339222c2273656e745f6174223a313739393038353234312c2274797065223a2264697370757465222c2264617461223a7b226964223a2264705f323664366532643265346434353232393033383163666166222c227265666572656e6365223a6e756c6c2c22737461747573223a226c6f7374222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613265316436333539656137333931326235333362343161663230623436227d7d');
INSERT INTO payments.idempotency_keys VALUES
	('\x4b7102d5e39109dcc8c66b75bbba3b9f', 75, '\x026db4ee6b52ffefa1785bd88dfc9424', 'pay_1a2e1d634a35a15134de44570ce9b56', 'pay_1a2e1d634a35a15134de44570ce9b56', '2027-01-04 17:54:01.528979+00', 201, '\x7b226964223a227061795f31613265316436333461333561313531333464653434353730636539623536222c226f726465725f6964223a2277616c6c65743a625f6f70656e222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f6f70656e222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636832353130623964616639633265393432303839323337613026616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323531306239646166396332653934323038393233376130222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3532383739345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3532383739345a222c2276657273696f6e223a327d'),
	('\x460aec9334bd4dac26582863e3f3c1b4', 70, '\xedebbbdfa6d52491ad4ae757993526b7', 'pay_1a2e1d63510391b5348d82a63b13b1d', 'pay_1a2e1d63510391b5348d82a63b13b1d', '2027-01-04 17:54:01.619049+00', 201, '\x7b226964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c226f726465725f6964223a2277616c6c65743a625f7370656e74222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7370656e74222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861373666643466353332333038653530363761613865363226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613736666434663533323330386535303637616138653632222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3631383936345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3631383936345a222c2276657273696f6e223a327d'),
	('\x6e4dccdacfb9a98176c65ef2308f4894', 110, '\xa9481cef1a4f8d9831037d5c97eb301d', 'pay_1a2e1d6354df44d21ee2e94923dcbcb', 'pay_1a2e1d6354df44d21ee2e94923dcbcb', '2027-01-04 17:54:01.677973+00', 201, '\x7b226964223a227061795f31613265316436333534646634346432316565326539343932336463626362222c226f726465725f6964223a226f72645f31222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a37303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2277616c6c6574222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a37303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a37303030302c2274617861626c655f616d6f756e74223a37303030307d5d2c2262757965725f6964223a22625f7370656e74222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a2277616c6c6574222c22676174657761795f6964223a227061795f31613265316436333534646634346432316565326539343932336463626362222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3637373838395a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3637373838395a222c2276657273696f6e223a327d'),
	('\x0cc6fd19cd4be31967e2317f3dd1e315', 12, '\xecdd88d4e8869e8fa15a403738905a4a', '', '', '2027-01-04 17:54:01.865945+00', 201, '\x7b226964223a226a726e5f31613265316436333630393037643565633536376436656462366361333166222c226b696e64223a226a6f75726e616c222c22737461747573223a226177616974696e675f617070726f76616c222c2263757272656e6379223a22494e52222c226d656d6f223a226c6f737420746f702d7570222c22616d6f756e74223a3130303030302c22646967657374223a2262336631363564376663626634636263663366633661313262303733373530336430336261303063383738303239396336636534613064323436323338323639222c227265766572736573223a6e756c6c2c227061727473223a312c2270617274735f706f73746564223a302c2261736b65645f6279223a2266696e616e6365222c2261736b65645f6174223a22323032372d30312d30345431373a35343a30312e3836353839355a222c22646563696465645f6279223a6e756c6c2c22646563696465645f6174223a6e756c6c2c22726561736f6e223a6e756c6c2c2276657273696f6e223a317d'),
	('\xd5820a6f0ff2e333ebe6a7a099f7e885', 213, '\x874d5bf1fe8623fecb24e0c7f94d6cd7', 'pay_1a2e1d6359ea73912b533b41af20b46', 'pay_1a2e1d6359ea73912b533b41af20b46', '2027-01-04 17:54:01.759908+00', 201, '\x7b226964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c226f726465725f6964223a2277616c6c65743a625f7772697474656e5f6f6666222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7772697474656e5f6f6666222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861356534356239623465633835363931616363666537326626616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613565343562396234656338353639316163636665373266222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3735393832345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3735393832345a222c2276657273696f6e223a327d'),
	('\x5d7cb0dd0791198f29f7ea58a46cdc0d', 93, '\x45048f12f99e9b2792a8bc7639b3698f', '', '', '2027-01-04 17:54:01.893233+00', 200, '\x7b226964223a226a726e5f31613265316436333630393037643565633536376436656462366361333166222c226b696e64223a226a6f75726e616c222c22737461747573223a22706f73746564222c2263757272656e6379223a22494e52222c226d656d6f223a226c6f737420746f702d7570222c22616d6f756e74223a3130303030302c22646967657374223a2262336631363564376663626634636263663366633661313262303733373530336430336261303063383738303239396336636534613064323436323338323639222c227265766572736573223a6e756c6c2c227061727473223a312c2270617274735f706f73746564223a312c2261736b65645f6279223a2266696e616e6365222c2261736b65645f6174223a22323032372d30312d30345431373a35343a30312e3836353839355a222c22646563696465645f6279223a2266696e616e63652d32222c22646563696465645f6174223a22323032372d30312d30345431373a35343a30312e3839303632365a222c22726561736f6e223a6e756c6c2c2276657273696f6e223a327d'),
	('\x34c076bf6b6f47f1803ca6a01d7a2521', 52, '\x402ed7047cd5daa4c05d3b105bdded79', '', '', '2027-01-04 17:54:01.902627+00', 200, '\x7b226964223a22636173655f31613265316436333566326161336263316561336231303435333165333432222c226b696e64223a22746f7075705f74616b656e5f6261636b222c227375626a6563745f6964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c227061796d656e745f6964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c2264657461696c223a226120746f702d757020776173206c6f737420696e206120646973707574652c20616e64207468652077616c6c6574207374696c6c2068617320746865206d6f6e6579222c226f70656e65645f6174223a22323032372d30312d30345431373a35343a30312e3834323730355a222c226475655f6174223a22323032372d30312d30365431373a35343a30312e3834323730355a222c226f776e6572223a6e756c6c2c227265736f6c7665645f6174223a22323032372d30312d30345431373a35343a30312e3930323539315a222c227265736f6c7665645f6279223a2266696e616e6365222c227265736f6c7574696f6e223a227772697474656e206f6666222c22737461747573223a227265736f6c766564222c226167655f7365636f6e6473223a302c226f766572647565223a66616c73657d');
INSERT INTO payments.journal_parts VALUES
	('jrn_1a2e1d6360907d5ec567d6edb6ca31f', 1, '[[["write_offs",100000,""],["suspense",-100000,""]]]');
INSERT INTO payments.journals VALUES
	('jrn_1a2e1d6360907d5ec567d6edb6ca31f', 2, 'posted', NULL, '{"id":"jrn_1a2e1d6360907d5ec567d6edb6ca31f","kind":"journal","status":"posted","currency":"INR","memo":"lost top-up","amount":100000,"digest":"b3f165d7fcbf4cbcf3fc6a12b0737503d03ba00c8780299c6ce4a0d246238269","reverses":null,"parts":1,"parts_posted":1,"asked_by":"finance","asked_at":"2027-01-04T17:54:01.865895Z","decided_by":"finance-2","decided_at":"2027-01-04T17:54:01.890626Z","reason":null,"version":2}');
INSERT INTO payments.key_in_force VALUES
	(true, 'e067ae34ca20e792');
INSERT INTO payments.last_known_whole VALUES
	('726');
INSERT INTO payments.migrations VALUES
	('001_payments.sql', '2027-01-04 17:54:00.116758+00'),
	('002_operators.sql', '2027-01-04 17:54:00.116758+00'),
	('003_back_office.sql', '2027-01-04 17:54:00.116758+00'),
	('004_webhooks.sql', '2027-01-04 17:54:00.116758+00'),
	('005_recon.sql', '2027-01-04 17:54:00.116758+00'),
	('006_payouts.sql', '2027-01-04 17:54:00.116758+00'),
	('007_archive.sql', '2027-01-04 17:54:00.116758+00'),
	('008_schedule.sql', '2027-01-04 17:54:00.116758+00'),
	('009_cluster.sql', '2027-01-04 17:54:00.116758+00'),
	('010_restore.sql', '2027-01-04 17:54:00.116758+00'),
	('011_monitoring.sql', '2027-01-04 17:54:00.116758+00'),
	('012_console.sql', '2027-01-04 17:54:00.116758+00');
INSERT INTO payments.money_events VALUES
	('pay_1a2e1d634a35a15134de44570ce9b56:1', 86, '["pay_1a2e1d634a35a15134de44570ce9b56:1","topup",86,"INR","2027-01-04T17:54:01.566362Z",[["gateway_receivable:main",100000,""],["wallet:b_open",-100000,""]],""]'),
	('pay_1a2e1d634a35a15134de44570ce9b56:2', 86, '["pay_1a2e1d634a35a15134de44570ce9b56:2","dispute_opened",86,"INR","2027-01-04T17:54:01.599435Z",[["suspense",100000,""],["disputes_held",-100000,""]],"dp_1a2e1d634ff2f6a5fde03113f1b8356"]'),
	('pay_1a2e1d63510391b5348d82a63b13b1d:1', 29, '["pay_1a2e1d63510391b5348d82a63b13b1d:1","topup",29,"INR","2027-01-04T17:54:01.659861Z",[["gateway_receivable:main",100000,""],["wallet:b_spent",-100000,""]],""]'),
	('pay_1a2e1d6354df44d21ee2e94923dcbcb:1', 203, '["pay_1a2e1d6354df44d21ee2e94923dcbcb:1","capture",203,"INR","2027-01-04T17:54:01.697400Z",[["gateway_receivable:wallet",70000,""],["seller_payable:s_17",-67928,"s_17"],["fee_income",-1400,"s_17"],["gst_payable",-252,"s_17"],["tcs_payable",-350,"s_17"],["tds_payable",-70,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e1d63510391b5348d82a63b13b1d:2', 29, '["pay_1a2e1d63510391b5348d82a63b13b1d:2","dispute_opened",29,"INR","2027-01-04T17:54:01.725158Z",[["suspense",100000,""],["disputes_held",-100000,""]],"dp_1a2e1d6357d1a58b037c9f154e19f1d"]'),
	('pay_1a2e1d63510391b5348d82a63b13b1d:3', 29, '["pay_1a2e1d63510391b5348d82a63b13b1d:3","dispute_lost",29,"INR","2027-01-04T17:54:01.729435Z",[["gateway_receivable:main",-100000,""],["disputes_held",100000,""]],"dp_1a2e1d6357d1a58b037c9f154e19f1d"]'),
	('pay_1a2e1d6359ea73912b533b41af20b46:1', 70, '["pay_1a2e1d6359ea73912b533b41af20b46:1","topup",70,"INR","2027-01-04T17:54:01.784114Z",[["gateway_receivable:main",100000,""],["wallet:b_written_off",-100000,""]],""]'),
	('pay_1a2e1d6359ea73912b533b41af20b46:2', 70, '["pay_1a2e1d6359ea73912b533b41af20b46:2","dispute_opened",70,"INR","2027-01-04T17:54:01.829108Z",[["suspense",100000,""],["disputes_held",-100000,""]],"dp_1a2e1d635e5b04f4dfa8864f649fc46"]'),
	('pay_1a2e1d6359ea73912b533b41af20b46:3', 70, '["pay_1a2e1d6359ea73912b533b41af20b46:3","dispute_lost",70,"INR","2027-01-04T17:54:01.842705Z",[["gateway_receivable:main",-100000,""],["disputes_held",100000,""]],"dp_1a2e1d635e5b04f4dfa8864f649fc46"]'),
	('jrn_1a2e1d6360907d5ec567d6edb6ca31f:1.1', 31, '["jrn_1a2e1d6360907d5ec567d6edb6ca31f:1.1","journal",31,"INR","2027-01-04T17:54:01.890626Z",[["write_offs",100000,""],["suspense",-100000,""]],"lost top-up; asked by finance, approved by finance-2"]');
INSERT INTO payments.orders VALUES
	('wallet:b_open', 86, 2, 'open', '{"id":"wallet:b_open","amount":0,"currency":"INR","splits":[],"created_at":"2027-01-04T17:54:01.528794Z","attempts":1,"revision":2}'),
	('wallet:b_spent', 29, 2, 'open', '{"id":"wallet:b_spent","amount":0,"currency":"INR","splits":[],"created_at":"2027-01-04T17:54:01.618964Z","attempts":1,"revision":2}'),
	('ord_1', 203, 2, 'paid', '{"id":"ord_1","amount":70000,"currency":"INR","splits":[{"seller_id":"s_17","amount":70000,"taxable_amount":70000}],"created_at":"2027-01-04T17:54:01.677889Z","status":"paid","attempts":1,"paid_by":"pay_1a2e1d6354df44d21ee2e94923dcbcb","paid_amount":70000,"version":2,"revision":2}'),
	('wallet:b_written_off', 70, 2, 'open', '{"id":"wallet:b_written_off","amount":0,"currency":"INR","splits":[],"created_at":"2027-01-04T17:54:01.759824Z","attempts":1,"revision":2}');
INSERT INTO payments.outbox VALUES
	('obx_1a2e1d634c4e6cd83bca17b10083f79', 121, '{"\\x7b226964223a227061795f316132653164363334613335613135313334646534343537306365396235362d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265316436333461333561313531333464653434353730636539623536222c2274696d65223a22323032372d30312d30345431373a35343a30312e3533393933335a222c2264617461223a7b226964223a227061795f31613265316436333461333561313531333464653434353730636539623536222c226f726465725f6964223a2277616c6c65743a625f6f70656e222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f6f70656e222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636832353130623964616639633265393432303839323337613026616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323531306239646166396332653934323038393233376130222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3532383739345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3532383739345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.54039+00'),
	('obx_1a2e1d634e5f9c41c70eee9527628ee', 238, '{"\\x7b226964223a227061795f316132653164363334613335613135313334646534343537306365396235362d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265316436333461333561313531333464653434353730636539623536222c2274696d65223a22323032372d30312d30345431373a35343a30312e3536363336325a222c2264617461223a7b226964223a227061795f31613265316436333461333561313531333464653434353730636539623536222c226f726465725f6964223a2277616c6c65743a625f6f70656e222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f6f70656e222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363339303836323830343933222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323531306239646166396332653934323038393233376130222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3532383739345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3532383739345a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.578467+00'),
	('obx_1a2e1d634ff6d1e6898926eb3e95131', 49, '{"\\x7b226964223a227061795f316132653164363334613335613135313334646534343537306365396235362d342d30222c2274797065223a22646973707574652e6f70656e6564222c227375626a656374223a2264705f31613265316436333466663266366135666465303331313366316238333536222c2274696d65223a22323032372d30312d30345431373a35343a30312e3539393433355a222c2264617461223a7b226964223a2264705f31613265316436333466663266366135666465303331313366316238333536222c227061796d656e745f6964223a227061795f31613265316436333461333561313531333464653434353730636539623536222c226f726465725f6964223a2277616c6c65743a625f6f70656e222c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b5d2c22676174657761795f6964223a2264705f353166646135653064323132323232363366623965393765222c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3539393433355a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653164363334613335613135313334646534343537306365396235362d342d31222c2274797065223a227061796d656e742e75706461746564222c227375626a656374223a227061795f31613265316436333461333561313531333464653434353730636539623536222c2274696d65223a22323032372d30312d30345431373a35343a30312e3539393433355a222c2264617461223a7b226964223a227061795f31613265316436333461333561313531333464653434353730636539623536222c226f726465725f6964223a2277616c6c65743a625f6f70656e222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a3130303030302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f6f70656e222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363339303836323830343933222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323531306239646166396332653934323038393233376130222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3532383739345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3532383739345a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613265316436333466663366346234643534303936316132313261333132222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613265316436333466663366346234643534303936316132313261333132222c2274696d65223a22323032372d30312d30345431373a35343a30312e3539393433355a222c2264617461223a7b226964223a22636173655f31613265316436333466663366346234643534303936316132313261333132222c226b696e64223a2264697370757465222c227375626a6563745f6964223a2264705f31613265316436333466663266366135666465303331313366316238333536222c2264657461696c223a22e282b9312c3030302e30302069732064697370757465643a20616e73776572206974206174206d61696e222c226f70656e65645f6174223a22323032372d30312d30345431373a35343a30312e3539393433355a222c226475655f6174223a22323032372d30312d30365431373a35343a30312e3539393433355a222c227061796d656e745f6964223a227061795f31613265316436333461333561313531333464653434353730636539623536222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.599851+00'),
	('obx_1a2e1d6351d7cfc0f999c864ae9b79f', 159, '{"\\x7b226964223a227061795f316132653164363335313033393162353334386438326136336231336231642d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265316436333531303339316235333438643832613633623133623164222c2274696d65223a22323032372d30312d30345431373a35343a30312e3632393432335a222c2264617461223a7b226964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c226f726465725f6964223a2277616c6c65743a625f7370656e74222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7370656e74222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861373666643466353332333038653530363761613865363226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613736666434663533323330386535303637616138653632222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3631383936345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3631383936345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.629817+00'),
	('obx_1a2e1d6353c5c80debbdc03f092bb4a', 74, '{"\\x7b226964223a227061795f316132653164363335313033393162353334386438326136336231336231642d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265316436333531303339316235333438643832613633623133623164222c2274696d65223a22323032372d30312d30345431373a35343a30312e3635393836315a222c2264617461223a7b226964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c226f726465725f6964223a2277616c6c65743a625f7370656e74222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7370656e74222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363230383831313730303339222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613736666434663533323330386535303637616138653632222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3631383936345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3631383936345a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.660906+00'),
	('obx_1a2e1d6356177a957f3c97c0cc528ed', 237, '{"\\x7b226964223a227061795f316132653164363335346466343464323165653265393439323364636263622d322d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265316436333534646634346432316565326539343932336463626362222c2274696d65223a22323032372d30312d30345431373a35343a30312e3639373430305a222c2264617461223a7b226964223a227061795f31613265316436333534646634346432316565326539343932336463626362222c226f726465725f6964223a226f72645f31222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a37303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2277616c6c6574222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a37303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a37303030302c2274617861626c655f616d6f756e74223a37303030307d5d2c2262757965725f6964223a22625f7370656e74222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a2277616c6c6574222c22676174657761795f6964223a227061795f31613265316436333534646634346432316565326539343932336463626362222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3637373838395a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3637373838395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653164363335346466343464323165653265393439323364636263622d322d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f31222c2274696d65223a22323032372d30312d30345431373a35343a30312e3639373430305a222c2264617461223a7b226964223a226f72645f31222c226f726465725f6964223a226f72645f31222c22737461747573223a2270616964222c22616d6f756e74223a37303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a37303030302c2274617861626c655f616d6f756e74223a37303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265316436333534646634346432316565326539343932336463626362222c22706169645f616d6f756e74223a37303030302c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3637373838395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.698116+00'),
	('obx_1a2e1d635a4581d405519aceae5722c', 44, '{"\\x7b226964223a227061795f316132653164363335396561373339313262353333623431616632306234362d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265316436333539656137333931326235333362343161663230623436222c2274696d65223a22323032372d30312d30345431373a35343a30312e3736333936305a222c2264617461223a7b226964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c226f726465725f6964223a2277616c6c65743a625f7772697474656e5f6f6666222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7772697474656e5f6f6666222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861356534356239623465633835363931616363666537326626616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613565343562396234656338353639316163636665373266222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3735393832345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3735393832345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.764262+00'),
	('obx_1a2e1d6357dca31a583da98d85d8871', 113, '{"\\x7b226964223a227061795f316132653164363335313033393162353334386438326136336231336231642d342d30222c2274797065223a22646973707574652e6f70656e6564222c227375626a656374223a2264705f31613265316436333537643161353862303337633966313534653139663164222c2274696d65223a22323032372d30312d30345431373a35343a30312e3732353135385a222c2264617461223a7b226964223a2264705f31613265316436333537643161353862303337633966313534653139663164222c227061796d656e745f6964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c226f726465725f6964223a2277616c6c65743a625f7370656e74222c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b5d2c22676174657761795f6964223a2264705f383939393239383731663934383763376531643037333962222c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3732353135385a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653164363335313033393162353334386438326136336231336231642d342d31222c2274797065223a227061796d656e742e75706461746564222c227375626a656374223a227061795f31613265316436333531303339316235333438643832613633623133623164222c2274696d65223a22323032372d30312d30345431373a35343a30312e3732353135385a222c2264617461223a7b226964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c226f726465725f6964223a2277616c6c65743a625f7370656e74222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a3130303030302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7370656e74222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363230383831313730303339222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613736666434663533323330386535303637616138653632222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3631383936345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3631383936345a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613265316436333537643535663866393230366161616337666238626234222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613265316436333537643535663866393230366161616337666238626234222c2274696d65223a22323032372d30312d30345431373a35343a30312e3732353135385a222c2264617461223a7b226964223a22636173655f31613265316436333537643535663866393230366161616337666238626234222c226b696e64223a2264697370757465222c227375626a6563745f6964223a2264705f31613265316436333537643161353862303337633966313534653139663164222c2264657461696c223a22e282b9312c3030302e30302069732064697370757465643a20616e73776572206974206174206d61696e222c226f70656e65645f6174223a22323032372d30312d30345431373a35343a30312e3732353135385a222c226475655f6174223a22323032372d30312d30365431373a35343a30312e3732353135385a222c227061796d656e745f6964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.725631+00'),
	('obx_1a2e1d63581b1c8cceef98cdafae01e', 30, '{"\\x7b226964223a227061795f316132653164363335313033393162353334386438326136336231336231642d352d30222c2274797065223a22646973707574652e6c6f7374222c227375626a656374223a2264705f31613265316436333537643161353862303337633966313534653139663164222c2274696d65223a22323032372d30312d30345431373a35343a30312e3732393433355a222c2264617461223a7b226964223a2264705f31613265316436333537643161353862303337633966313534653139663164222c227061796d656e745f6964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c226f726465725f6964223a2277616c6c65743a625f7370656e74222c22737461747573223a226c6f7374222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b5d2c22676174657761795f6964223a2264705f383939393239383731663934383763376531643037333962222c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3732353135385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653164363335313033393162353334386438326136336231336231642d352d31222c2274797065223a227061796d656e742e75706461746564222c227375626a656374223a227061795f31613265316436333531303339316235333438643832613633623133623164222c2274696d65223a22323032372d30312d30345431373a35343a30312e3732393433355a222c2264617461223a7b226964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c226f726465725f6964223a2277616c6c65743a625f7370656e74222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a3130303030302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7370656e74222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363230383831313730303339222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613736666434663533323330386535303637616138653632222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3631383936345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3631383936345a222c2276657273696f6e223a357d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613265316436333538316466313939303664363939393964633764326664222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613265316436333538316466313939303664363939393964633764326664222c2274696d65223a22323032372d30312d30345431373a35343a30312e3732393433355a222c2264617461223a7b226964223a22636173655f31613265316436333538316466313939303664363939393964633764326664222c226b696e64223a22746f7075705f74616b656e5f6261636b222c227375626a6563745f6964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c2264657461696c223a226120746f702d757020776173206c6f737420696e206120646973707574652c20616e64207468652077616c6c6574207374696c6c2068617320746865206d6f6e6579222c226f70656e65645f6174223a22323032372d30312d30345431373a35343a30312e3732393433355a222c226475655f6174223a22323032372d30312d30365431373a35343a30312e3732393433355a222c227061796d656e745f6964223a227061795f31613265316436333531303339316235333438643832613633623133623164222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.730083+00'),
	('obx_1a2e1d635b8bdbfcc0840e65c486885', 133, '{"\\x7b226964223a227061795f316132653164363335396561373339313262353333623431616632306234362d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265316436333539656137333931326235333362343161663230623436222c2274696d65223a22323032372d30312d30345431373a35343a30312e3738343131345a222c2264617461223a7b226964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c226f726465725f6964223a2277616c6c65743a625f7772697474656e5f6f6666222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7772697474656e5f6f6666222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22353538363439313434353635222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613565343562396234656338353639316163636665373266222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3735393832345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3735393832345a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.784736+00'),
	('obx_1a2e1d635e516e05a76955fb193705e', 94, '{"\\x7b226964223a227061795f316132653164363335396561373339313262353333623431616632306234362d342d30222c2274797065223a22646973707574652e6f70656e6564222c227375626a656374223a2264705f31613265316436333565356230346634646661383836346636343966633436222c2274696d65223a22323032372d30312d30345431373a35343a30312e3832393130385a222c2264617461223a7b226964223a2264705f31613265316436333565356230346634646661383836346636343966633436222c227061796d656e745f6964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c226f726465725f6964223a2277616c6c65743a625f7772697474656e5f6f6666222c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b5d2c22676174657761795f6964223a2264705f323664366532643265346434353232393033383163666166222c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3832393130385a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653164363335396561373339313262353333623431616632306234362d342d31222c2274797065223a227061796d656e742e75706461746564222c227375626a656374223a227061795f31613265316436333539656137333931326235333362343161663230623436222c2274696d65223a22323032372d30312d30345431373a35343a30312e3832393130385a222c2264617461223a7b226964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c226f726465725f6964223a2277616c6c65743a625f7772697474656e5f6f6666222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a3130303030302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7772697474656e5f6f6666222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22353538363439313434353635222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613565343562396234656338353639316163636665373266222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3735393832345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3735393832345a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613265316436333565353832313564646164343432383965643462343139222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613265316436333565353832313564646164343432383965643462343139222c2274696d65223a22323032372d30312d30345431373a35343a30312e3832393130385a222c2264617461223a7b226964223a22636173655f31613265316436333565353832313564646164343432383965643462343139222c226b696e64223a2264697370757465222c227375626a6563745f6964223a2264705f31613265316436333565356230346634646661383836346636343966633436222c2264657461696c223a22e282b9312c3030302e30302069732064697370757465643a20616e73776572206974206174206d61696e222c226f70656e65645f6174223a22323032372d30312d30345431373a35343a30312e3832393130385a222c226475655f6174223a22323032372d30312d30365431373a35343a30312e3832393130385a222c227061796d656e745f6964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.829514+00'),
	('obx_1a2e1d635f343c95b6963c858070bbe', 190, '{"\\x7b226964223a227061795f316132653164363335396561373339313262353333623431616632306234362d352d30222c2274797065223a22646973707574652e6c6f7374222c227375626a656374223a2264705f31613265316436333565356230346634646661383836346636343966633436222c2274696d65223a22323032372d30312d30345431373a35343a30312e3834323730355a222c2264617461223a7b226964223a2264705f31613265316436333565356230346634646661383836346636343966633436222c227061796d656e745f6964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c226f726465725f6964223a2277616c6c65743a625f7772697474656e5f6f6666222c22737461747573223a226c6f7374222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b5d2c22676174657761795f6964223a2264705f323664366532643265346434353232393033383163666166222c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3832393130385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653164363335396561373339313262353333623431616632306234362d352d31222c2274797065223a227061796d656e742e75706461746564222c227375626a656374223a227061795f31613265316436333539656137333931326235333362343161663230623436222c2274696d65223a22323032372d30312d30345431373a35343a30312e3834323730355a222c2264617461223a7b226964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c226f726465725f6964223a2277616c6c65743a625f7772697474656e5f6f6666222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a3130303030302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f7772697474656e5f6f6666222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22353538363439313434353635222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613565343562396234656338353639316163636665373266222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35343a30312e3735393832345a222c22657870697265735f6174223a22323032372d30312d30345431383a32343a30312e3735393832345a222c2276657273696f6e223a357d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613265316436333566326161336263316561336231303435333165333432222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613265316436333566326161336263316561336231303435333165333432222c2274696d65223a22323032372d30312d30345431373a35343a30312e3834323730355a222c2264617461223a7b226964223a22636173655f31613265316436333566326161336263316561336231303435333165333432222c226b696e64223a22746f7075705f74616b656e5f6261636b222c227375626a6563745f6964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c2264657461696c223a226120746f702d757020776173206c6f737420696e206120646973707574652c20616e64207468652077616c6c6574207374696c6c2068617320746865206d6f6e6579222c226f70656e65645f6174223a22323032372d30312d30345431373a35343a30312e3834323730355a222c226475655f6174223a22323032372d30312d30365431373a35343a30312e3834323730355a222c227061796d656e745f6964223a227061795f31613265316436333539656137333931326235333362343161663230623436222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:54:01.843286+00');
INSERT INTO payments.payments VALUES
	('pay_1a2e1d634a35a15134de44570ce9b56', 86, 'wallet:b_open', 1, 'upi', 100000, 'INR', '2027-01-04 17:54:01.528794+00', 4, 'captured', 'main', 'ch_2510b9daf9c2e942089237a0', '639086280493', 'topup', 100000, 'INR', 0, '2027-01-04 17:54:01.566362+00', NULL, '{"id":"pay_1a2e1d634a35a15134de44570ce9b56","order_id":"wallet:b_open","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[],"instrument":{"flow":"intent"},"created_at":"2027-01-04T17:54:01.528794Z","updated_at":"2027-01-04T17:54:01.599435Z","expires_at":"2027-01-04T18:24:01.528794Z","errand":["2027-01-04T17:54:01.528794Z",null,0,1,"2027-01-04T17:54:01.528794Z","2027-01-04T17:54:01.528794Z"],"status":"captured","buyer_id":"b_open","gateway":"main","route_reason":"only choice","gateway_id":"ch_2510b9daf9c2e942089237a0","aliases":["dp_51fda5e0d21222263fb9e97e"],"rrn":"639086280493","funds":"topup","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T17:54:01.566362Z","shares":[["",100000,[0,0,0,0],[0,0,0,0],0,0]],"disputes":[{"id":"dp_1a2e1d634ff2f6a5fde03113f1b8356","gateway_id":"dp_51fda5e0d21222263fb9e97e","amount":100000,"status":"open","created_at":"2027-01-04T17:54:01.599435Z","version":1}],"booked":[["gateway_receivable:main",100000,""],["wallet:b_open",-100000,""],["suspense",100000,""],["disputes_held",-100000,""]],"postings":2,"alerts":["disputedp_1a2e1d634ff2f6a5fde03113f1b8356"],"seen_events":["evt_db76627d23e9f94e618a8db7","evt_53295d6951f33bfbc5af8666"],"version":4,"revision":4}'),
	('pay_1a2e1d63510391b5348d82a63b13b1d', 29, 'wallet:b_spent', 1, 'upi', 100000, 'INR', '2027-01-04 17:54:01.618964+00', 5, 'captured', 'main', 'ch_a76fd4f532308e5067aa8e62', '620881170039', 'topup', 100000, 'INR', 0, '2027-01-04 17:54:01.659861+00', NULL, '{"id":"pay_1a2e1d63510391b5348d82a63b13b1d","order_id":"wallet:b_spent","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[],"instrument":{"flow":"intent"},"created_at":"2027-01-04T17:54:01.618964Z","updated_at":"2027-01-04T17:54:01.729435Z","expires_at":"2027-01-04T18:24:01.618964Z","errand":["2027-01-04T17:54:01.618964Z",null,0,1,"2027-01-04T17:54:01.618964Z","2027-01-04T17:54:01.618964Z"],"status":"captured","buyer_id":"b_spent","gateway":"main","route_reason":"only choice","gateway_id":"ch_a76fd4f532308e5067aa8e62","aliases":["dp_899929871f9487c7e1d0739b"],"rrn":"620881170039","funds":"topup","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T17:54:01.659861Z","shares":[["",100000,[0,0,0,0],[0,0,0,0],0,0]],"disputes":[{"id":"dp_1a2e1d6357d1a58b037c9f154e19f1d","gateway_id":"dp_899929871f9487c7e1d0739b","amount":100000,"status":"lost","created_at":"2027-01-04T17:54:01.725158Z","version":2}],"booked":[["wallet:b_spent",-100000,""],["suspense",100000,""]],"postings":3,"alerts":["topup_taken_back"],"seen_events":["evt_8e033083984a8d8df80ab3d9","evt_01873a23693f6b8c239455e3","evt_6185839758c704be6d9ab729"],"version":5,"revision":5}'),
	('pay_1a2e1d6354df44d21ee2e94923dcbcb', 203, 'ord_1', 1, 'wallet', 70000, 'INR', '2027-01-04 17:54:01.677889+00', 2, 'captured', 'wallet', 'pay_1a2e1d6354df44d21ee2e94923dcbcb', NULL, 'order', 70000, 'INR', 0, '2027-01-04 17:54:01.6974+00', NULL, '{"id":"pay_1a2e1d6354df44d21ee2e94923dcbcb","order_id":"ord_1","attempt":1,"amount":70000,"currency":"INR","method":"wallet","splits":[{"seller_id":"s_17","amount":70000,"taxable_amount":70000}],"instrument":{},"created_at":"2027-01-04T17:54:01.677889Z","updated_at":"2027-01-04T17:54:01.697400Z","expires_at":"2027-01-04T18:24:01.677889Z","errand":["2027-01-04T17:54:01.677889Z",null,0,1,"2027-01-04T17:54:01.677889Z","2027-01-04T17:54:01.677889Z"],"status":"captured","buyer_id":"b_spent","gateway":"wallet","route_reason":"only choice","gateway_id":"pay_1a2e1d6354df44d21ee2e94923dcbcb","funds":"order","taken":70000,"taken_currency":"INR","captured_at":"2027-01-04T17:54:01.697400Z","shares":[["s_17",70000,[1400,252,350,70],[200,1800,50,10],0,0]],"booked":[["gateway_receivable:wallet",70000,""],["seller_payable:s_17",-67928,"s_17"],["fee_income",-1400,"s_17"],["gst_payable",-252,"s_17"],["tcs_payable",-350,"s_17"],["tds_payable",-70,"s_17"]],"postings":1,"version":2,"revision":2}'),
	('pay_1a2e1d6359ea73912b533b41af20b46', 70, 'wallet:b_written_off', 1, 'upi', 100000, 'INR', '2027-01-04 17:54:01.759824+00', 5, 'captured', 'main', 'ch_a5e45b9b4ec85691accfe72f', '558649144565', 'topup', 100000, 'INR', 0, '2027-01-04 17:54:01.784114+00', NULL, '{"id":"pay_1a2e1d6359ea73912b533b41af20b46","order_id":"wallet:b_written_off","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[],"instrument":{"flow":"intent"},"created_at":"2027-01-04T17:54:01.759824Z","updated_at":"2027-01-04T17:54:01.842705Z","expires_at":"2027-01-04T18:24:01.759824Z","errand":["2027-01-04T17:54:01.759824Z",null,0,1,"2027-01-04T17:54:01.759824Z","2027-01-04T17:54:01.759824Z"],"status":"captured","buyer_id":"b_written_off","gateway":"main","route_reason":"only choice","gateway_id":"ch_a5e45b9b4ec85691accfe72f","aliases":["dp_26d6e2d2e4d452290381cfaf"],"rrn":"558649144565","funds":"topup","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T17:54:01.784114Z","shares":[["",100000,[0,0,0,0],[0,0,0,0],0,0]],"disputes":[{"id":"dp_1a2e1d635e5b04f4dfa8864f649fc46","gateway_id":"dp_26d6e2d2e4d452290381cfaf","amount":100000,"status":"lost","created_at":"2027-01-04T17:54:01.829108Z","version":2}],"booked":[["wallet:b_written_off",-100000,""],["suspense",100000,""]],"postings":3,"alerts":["topup_taken_back"],"seen_events":["evt_fe86344824a943a341918134","evt_3aaa094a66b25aec645e69ec","evt_6e885d6a1ea096254ecb8739"],"version":5,"revision":5}');
INSERT INTO payments.schedule VALUES
	(true, NULL, NULL, '-infinity');
INSERT INTO payments.seller_lines VALUES
	('s_17', 'pay_1a2e1d6354df44d21ee2e94923dcbcb:1', 203, 'capture', 'INR', 67928, '2027-01-04 17:54:01.6974+00', NULL);
INSERT INTO payments.webhook_feed VALUES
	(true, NULL);
SELECT pg_catalog.setval('payments.audit_log_id_seq', 6, true);
SELECT pg_catalog.setval('payments.bank_lines_id_seq', 1, false);
SELECT pg_catalog.setval('payments.rate_rules_id_seq', 1, false);
SELECT pg_catalog.setval('payments.schedule_runs_id_seq', 1, false);
SELECT pg_catalog.setval('payments.settlement_batches_id_seq', 1, false);
SELECT pg_catalog.setval('payments.source_files_id_seq', 1, false);
SELECT pg_catalog.setval('payments.unmatched_parts_part_seq', 1, false);
ALTER TABLE ONLY ledger.archived_months
    ADD CONSTRAINT archived_months_pkey PRIMARY KEY (month);
ALTER TABLE ONLY ledger.archived_references
    ADD CONSTRAINT archived_references_pkey PRIMARY KEY (reference, lane);
ALTER TABLE ONLY ledger.balances
    ADD CONSTRAINT balances_pkey PRIMARY KEY (account, currency, lane);
ALTER TABLE ONLY ledger.cleared_months
    ADD CONSTRAINT cleared_months_pkey PRIMARY KEY (month);
ALTER TABLE ONLY ledger.closed_days
    ADD CONSTRAINT closed_days_pkey PRIMARY KEY (day);
ALTER TABLE ONLY ledger.lanes
    ADD CONSTRAINT lanes_pkey PRIMARY KEY (lane);
ALTER TABLE ONLY ledger.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY ledger.movements
    ADD CONSTRAINT movements_pkey PRIMARY KEY (account, currency, lane, booked_at, sequence);
ALTER TABLE ONLY ledger.postings
    ADD CONSTRAINT one_posting_a_reference UNIQUE (reference, lane);
ALTER TABLE ONLY ledger.postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (lane, sequence);
ALTER TABLE ONLY ledger.tax_totals
    ADD CONSTRAINT tax_totals_pkey PRIMARY KEY (month, seller_id, currency);
ALTER TABLE ONLY payments.aliases
    ADD CONSTRAINT aliases_pkey PRIMARY KEY (alias, gateway, slot);
ALTER TABLE ONLY payments.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);
ALTER TABLE ONLY payments.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.archived_payouts
    ADD CONSTRAINT archived_payouts_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.bank_accounts
    ADD CONSTRAINT bank_accounts_id_key UNIQUE (id);
ALTER TABLE ONLY payments.bank_accounts
    ADD CONSTRAINT bank_accounts_pkey PRIMARY KEY (seller_id, number);
ALTER TABLE ONLY payments.bank_line_keys
    ADD CONSTRAINT bank_line_keys_pkey PRIMARY KEY (account_id, identity, slot);
ALTER TABLE ONLY payments.bank_lines
    ADD CONSTRAINT bank_lines_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.batch_credits
    ADD CONSTRAINT batch_credits_pkey PRIMARY KEY (batch_id, bank_line_id);
ALTER TABLE ONLY payments.cases
    ADD CONSTRAINT cases_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.catch_ups
    ADD CONSTRAINT catch_ups_pkey PRIMARY KEY (gateway);
ALTER TABLE ONLY payments.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (subject_id, revision, slot);
ALTER TABLE ONLY payments.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (digest, slot);
ALTER TABLE ONLY payments.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.jobs
    ADD CONSTRAINT jobs_request_key UNIQUE (request);
ALTER TABLE ONLY payments.journal_parts
    ADD CONSTRAINT journal_parts_pkey PRIMARY KEY (journal_id, number);
ALTER TABLE ONLY payments.journals
    ADD CONSTRAINT journals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.key_holders
    ADD CONSTRAINT key_holders_pkey PRIMARY KEY (node);
ALTER TABLE ONLY payments.key_in_force
    ADD CONSTRAINT key_in_force_pkey PRIMARY KEY (single);
ALTER TABLE ONLY payments.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY payments.missing_items
    ADD CONSTRAINT missing_items_pkey PRIMARY KEY (payment_id, kind, item_id, slot);
ALTER TABLE ONLY payments.money_events
    ADD CONSTRAINT money_events_pkey PRIMARY KEY (reference, slot);
ALTER TABLE ONLY payments.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.webhook_deliveries
    ADD CONSTRAINT one_delivery_an_event UNIQUE (event_id, endpoint_id, slot);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT one_payment_an_attempt UNIQUE (order_id, attempt, slot);
ALTER TABLE ONLY payments.payouts
    ADD CONSTRAINT one_payout_a_day UNIQUE (seller_id, day, slot);
ALTER TABLE ONLY payments.open_lines
    ADD CONSTRAINT open_lines_pkey PRIMARY KEY (batch_id, gateway_id, kind, slot);
ALTER TABLE ONLY payments.opened_accounts
    ADD CONSTRAINT opened_accounts_pkey PRIMARY KEY (account, currency);
ALTER TABLE ONLY payments.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (name);
ALTER TABLE ONLY payments.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.payouts
    ADD CONSTRAINT payouts_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.rate_rules
    ADD CONSTRAINT rate_rules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.recon_progress
    ADD CONSTRAINT recon_progress_pkey PRIMARY KEY (gateway);
ALTER TABLE ONLY payments.refunds
    ADD CONSTRAINT refunds_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.reserves
    ADD CONSTRAINT reserves_pkey PRIMARY KEY (payout_id, slot);
ALTER TABLE ONLY payments.restore_gateways
    ADD CONSTRAINT restore_gateways_pkey PRIMARY KEY (began_at, gateway);
ALTER TABLE ONLY payments.restores
    ADD CONSTRAINT restores_pkey PRIMARY KEY (began_at);
ALTER TABLE ONLY payments.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (is_the_row);
ALTER TABLE ONLY payments.schedule_runs
    ADD CONSTRAINT schedule_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.schedule_steps
    ADD CONSTRAINT schedule_steps_pkey PRIMARY KEY (run_id, number);
ALTER TABLE ONLY payments.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.seller_lines
    ADD CONSTRAINT seller_lines_pkey PRIMARY KEY (seller_id, reference, slot);
ALTER TABLE ONLY payments.sellers
    ADD CONSTRAINT sellers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY payments.settled_items
    ADD CONSTRAINT settled_items_pkey PRIMARY KEY (payment_id, kind, item_id, slot);
ALTER TABLE ONLY payments.settlement_batches
    ADD CONSTRAINT settlement_batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.settlement_batches
    ADD CONSTRAINT settlement_batches_settlement_id_gateway_currency_key UNIQUE (settlement_id, gateway, currency);
ALTER TABLE ONLY payments.settlement_lines
    ADD CONSTRAINT settlement_lines_pkey PRIMARY KEY (batch_id, gateway_id, kind, slot);
ALTER TABLE ONLY payments.source_chunks
    ADD CONSTRAINT source_chunks_pkey PRIMARY KEY (file_id, number, slot);
ALTER TABLE ONLY payments.source_files
    ADD CONSTRAINT source_files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.source_files
    ADD CONSTRAINT source_files_sha256_key UNIQUE (sha256);
ALTER TABLE ONLY payments.statement_accounts
    ADD CONSTRAINT statement_accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.stray_events
    ADD CONSTRAINT stray_events_pkey PRIMARY KEY (event_id, gateway, slot);
ALTER TABLE ONLY payments.traces
    ADD CONSTRAINT traces_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.unmatched_parts
    ADD CONSTRAINT unmatched_parts_pkey PRIMARY KEY (part);
ALTER TABLE ONLY payments.unposted
    ADD CONSTRAINT unposted_pkey PRIMARY KEY (reference, slot);
ALTER TABLE ONLY payments.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_pkey PRIMARY KEY (id, slot);
ALTER TABLE ONLY payments.webhook_endpoints
    ADD CONSTRAINT webhook_endpoints_pkey PRIMARY KEY (id);
ALTER TABLE ONLY payments.webhook_feed
    ADD CONSTRAINT webhook_feed_pkey PRIMARY KEY (single);
CREATE INDEX audit_log_of_action ON payments.audit_log USING btree (action, id);
CREATE INDEX audit_log_of_actor ON payments.audit_log USING btree (actor, id);
CREATE INDEX audit_log_of_subject ON payments.audit_log USING btree (subject, id);
CREATE INDEX bank_lines_by_day ON payments.bank_lines USING btree (booked_on);
CREATE INDEX bank_lines_of_payout ON payments.bank_lines USING btree (payout_id) WHERE (payout_id IS NOT NULL);
CREATE INDEX cases_of_payment ON payments.cases USING btree (payment_id) WHERE (payment_id IS NOT NULL);
CREATE INDEX idempotency_keys_by_age ON payments.idempotency_keys USING btree (created_at);
CREATE INDEX journals_by_status ON payments.journals USING btree (status, id);
CREATE INDEX lines_of_payout ON payments.seller_lines USING btree (payout_id, reference) WHERE (payout_id IS NOT NULL);
CREATE INDEX lost_disputes ON payments.money_events USING btree (((posting ->> 4)) COLLATE "C") WHERE (strpos((posting)::text, '"dispute_lost"'::text) > 0);
CREATE INDEX match_tallies_by_day ON payments.match_tallies USING btree (matched_on);
CREATE INDEX match_tallies_of_batch ON payments.match_tallies USING btree (batch_id);
CREATE UNIQUE INDEX one_job_of_a_kind ON payments.jobs USING btree (kind, subject) WHERE (status = 'running'::text);
CREATE UNIQUE INDEX one_open_case ON payments.cases USING btree (subject_id, kind, slot) WHERE (resolved_at IS NULL);
CREATE UNIQUE INDEX one_open_restore ON payments.restores USING btree ((true)) WHERE (finished_at IS NULL);
CREATE UNIQUE INDEX one_paying_attempt_an_order ON payments.payments USING btree (order_id, slot) WHERE (funds = 'order'::text);
CREATE UNIQUE INDEX one_reversal_a_journal ON payments.journals USING btree (reverses) WHERE (status <> 'rejected'::text);
CREATE INDEX open_cases ON payments.cases USING btree (id) WHERE (resolved_at IS NULL);
CREATE INDEX open_cases_by_kind ON payments.cases USING btree (kind, due_at) WHERE (resolved_at IS NULL);
CREATE INDEX open_lines_to_judge ON payments.open_lines USING btree (batch_id) WHERE (NOT dismissed);
CREATE INDEX open_settlement_batches ON payments.settlement_batches USING btree (id) WHERE is_open;
CREATE INDEX outbox_due ON payments.outbox USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX outbox_parked ON payments.outbox USING btree (id) WHERE (parked_for IS NOT NULL);
CREATE INDEX payments_by_capture ON payments.payments USING btree (captured_at) WHERE (captured_at IS NOT NULL);
CREATE INDEX payments_by_rrn ON payments.payments USING btree (rrn) WHERE (rrn IS NOT NULL);
CREATE INDEX payments_due ON payments.payments USING btree (slot, next_check_at) WHERE (next_check_at IS NOT NULL);
CREATE INDEX payments_undecided ON payments.payments USING btree (created_at) WHERE ((status = ANY (ARRAY['pending'::text, 'unknown'::text])) AND (funds IS NULL));
CREATE INDEX payouts_by_day ON payments.payouts USING btree (day, id);
CREATE INDEX payouts_by_utr ON payments.payouts USING btree (ltrim(upper(btrim(utr)), '0'::text)) WHERE (utr IS NOT NULL);
CREATE INDEX payouts_due ON payments.payouts USING btree (next_check_at) WHERE (next_check_at IS NOT NULL);
CREATE INDEX payouts_not_paid ON payments.payouts USING btree (status, day, id) WHERE (status <> 'paid'::text);
CREATE INDEX rate_rules_of_seller ON payments.rate_rules USING btree (seller_id, id);
CREATE INDEX refunds_awaiting_approval ON payments.refunds USING btree (id) WHERE (status = 'awaiting_approval'::text);
CREATE INDEX refunds_by_gateway_id ON payments.refunds USING btree (gateway_id) WHERE (gateway_id IS NOT NULL);
CREATE INDEX refunds_by_success ON payments.refunds USING btree (updated_at) WHERE (status = 'succeeded'::text);
CREATE INDEX reserves_kept ON payments.reserves USING btree (seller_id) WHERE (released_by IS NULL);
CREATE INDEX reserves_released ON payments.reserves USING btree (released_by) WHERE (released_by IS NOT NULL);
CREATE INDEX schedule_steps_by_name ON payments.schedule_steps USING btree (name);
CREATE INDEX settlement_batches_by_day ON payments.settlement_batches USING btree (settled_on);
CREATE INDEX settlement_batches_by_utr ON payments.settlement_batches USING btree (ltrim(upper(btrim(utr)), '0'::text)) WHERE (utr IS NOT NULL);
CREATE INDEX settlement_lines_of_part ON payments.settlement_lines USING btree (part);
CREATE INDEX source_files_by_age ON payments.source_files USING btree (imported_at);
CREATE INDEX traces_by_age ON payments.traces USING btree (created_at);
CREATE INDEX unclaimed_lines ON payments.seller_lines USING btree (seller_id) WHERE (payout_id IS NULL);
CREATE INDEX unexplained_bank_lines ON payments.bank_lines USING btree (id) WHERE (explained_as IS NULL);
CREATE INDEX unposted_due ON payments.unposted USING btree (due_at);
CREATE INDEX unposted_of_wallet ON payments.unposted USING btree (wallet) WHERE (wallet IS NOT NULL);
CREATE INDEX webhook_deliveries_by_age ON payments.webhook_deliveries USING btree (queued_at);
CREATE INDEX webhook_deliveries_by_status ON payments.webhook_deliveries USING btree (endpoint_id, status, id) WHERE (endpoint_id IS NOT NULL);
CREATE INDEX webhook_deliveries_due ON payments.webhook_deliveries USING btree (endpoint_id, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX webhook_endpoints_due ON payments.webhook_endpoints USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX webhook_endpoints_listening ON payments.webhook_endpoints USING btree (id) WHERE (status <> 'disabled'::text);
CREATE INDEX webhook_endpoints_of_owner ON payments.webhook_endpoints USING btree (seller_id);
CREATE INDEX webhook_endpoints_rotating ON payments.webhook_endpoints USING btree (old_secret_until) WHERE (old_secret_until IS NOT NULL);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.archived_months FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.archived_references FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.closed_days FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE ON ledger.movements FOR EACH ROW EXECUTE FUNCTION ledger.release_movement();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE ON ledger.postings FOR EACH ROW EXECUTE FUNCTION ledger.release_posting();
CREATE TRIGGER never_emptied BEFORE TRUNCATE ON ledger.movements FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER never_emptied BEFORE TRUNCATE ON ledger.postings FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER open_months_only BEFORE INSERT OR DELETE OR UPDATE ON ledger.tax_totals FOR EACH ROW EXECUTE FUNCTION ledger.refuse_closed_month();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON payments.audit_log FOR EACH STATEMENT EXECUTE FUNCTION payments.refuse_change();
ALTER TABLE payments.audit_log ENABLE ALWAYS TRIGGER append_only;
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON payments.journal_parts FOR EACH STATEMENT EXECUTE FUNCTION payments.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON payments.rate_rules FOR EACH STATEMENT EXECUTE FUNCTION payments.refuse_change();
ALTER TABLE ONLY ledger.archived_months
    ADD CONSTRAINT archived_months_last_day_fkey FOREIGN KEY (last_day) REFERENCES ledger.closed_days(day);
ALTER TABLE ONLY ledger.cleared_months
    ADD CONSTRAINT cleared_months_month_fkey FOREIGN KEY (month) REFERENCES ledger.archived_months(month);
ALTER TABLE ONLY payments.restore_gateways
    ADD CONSTRAINT restore_gateways_began_at_fkey FOREIGN KEY (began_at) REFERENCES payments.restores(began_at);
ALTER TABLE ONLY payments.schedule_steps
    ADD CONSTRAINT schedule_steps_run_id_fkey FOREIGN KEY (run_id) REFERENCES payments.schedule_runs(id);
ALTER TABLE ONLY payments.sessions
    ADD CONSTRAINT sessions_key_id_fkey FOREIGN KEY (key_id) REFERENCES payments.api_keys(id);
