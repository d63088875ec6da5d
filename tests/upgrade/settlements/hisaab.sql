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
	('gateway_receivable:main', 'INR', 6, 100000),
	('seller_payable:s_17', 'INR', 6, -97040),
	('fee_income', 'INR', 6, -2000),
	('gst_payable', 'INR', 6, -360),
	('tcs_payable', 'INR', 6, -500),
	('tds_payable', 'INR', 6, -100),
	('seller_payable:s_17', 'INR', 8, -87336),
	('fee_income', 'INR', 8, -1800),
	('gst_payable', 'INR', 8, -324),
	('tcs_payable', 'INR', 8, -450),
	('tds_payable', 'INR', 8, -90),
	('gateway_receivable:main', 'INR', 8, 90000),
	('refunds_payable', 'INR', 8, 0),
	('gateway_receivable:main', 'INR', 13, 100000),
	('seller_payable:s_17', 'INR', 13, -97040),
	('fee_income', 'INR', 13, -2000),
	('gst_payable', 'INR', 13, -360),
	('tcs_payable', 'INR', 13, -500),
	('tds_payable', 'INR', 13, -100),
	('seller_payable:s_17', 'INR', 3, -92188),
	('fee_income', 'INR', 3, -1900),
	('gst_payable', 'INR', 3, -342),
	('tcs_payable', 'INR', 3, -475),
	('tds_payable', 'INR', 3, -95),
	('refunds_payable', 'INR', 3, 0),
	('gateway_receivable:main', 'INR', 3, 95000),
	('gateway_receivable:main', 'INR', 15, 50000),
	('seller_payable:s_17', 'INR', 15, -48520),
	('fee_income', 'INR', 15, -1000),
	('gst_payable', 'INR', 15, -180),
	('tcs_payable', 'INR', 15, -250),
	('tds_payable', 'INR', 15, -50),
	('refunds_payable', 'INR', 15, 0),
	('bank', 'INR', 4, 235000),
	('gateway_receivable:main', 'INR', 4, -235000);
INSERT INTO ledger.lanes VALUES
	(0, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(1, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(2, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(5, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(7, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(6, 1, '\x0662999479d77eac9388b5690a513510d41663927f4a42f583414b836b3ba20f', '2027-01-04 19:05:09.569137+00'),
	(4, 1, '\x74751f3deaefab9ee608f89fb280fc401f86135cc199c294f2e6940d8b8b1637', '2027-01-04 19:05:09.898041+00'),
	(3, 3, '\x06a4ca6573d5a55146e1b7ab0571b99567d335f86362f95ce76eb31db2ba1044', '2027-01-04 19:05:09.846755+00'),
	(9, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(10, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(11, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(12, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(14, 0, '\x0000000000000000000000000000000000000000000000000000000000000000', '1970-01-01 00:00:00+00'),
	(8, 3, '\xe2c6bc749e91e7993460d74a0bfbd6f2581114ac31c52751021ce101e2007c8c', '2027-01-04 19:05:09.814927+00'),
	(13, 1, '\x28a744b60b46623ef5403dd070912447ff20058eebdace3eb8412d28a9673de9', '2027-01-04 19:05:09.831452+00'),
	(15, 4, '\x5b321e8c14d74d355ca6c156b7203399fc119b7e586072b53e5f63e76de5124e', '2027-01-04 19:05:09.847377+00');
INSERT INTO ledger.migrations VALUES
	('001_ledger.sql', '2027-01-04 19:05:08.738797+00'),
	('002_closing_and_archive.sql', '2027-01-04 19:05:08.738797+00');
INSERT INTO ledger.movements VALUES
	('gateway_receivable:main', 'INR', 8, '2027-01-04 19:05:09.507181+00', 1, '{1}', 100000),
	('seller_payable:s_17', 'INR', 8, '2027-01-04 19:05:09.507181+00', 1, '{1}', -97040),
	('fee_income', 'INR', 8, '2027-01-04 19:05:09.507181+00', 1, '{1}', -2000),
	('gst_payable', 'INR', 8, '2027-01-04 19:05:09.507181+00', 1, '{1}', -360),
	('tcs_payable', 'INR', 8, '2027-01-04 19:05:09.507181+00', 1, '{1}', -500),
	('tds_payable', 'INR', 8, '2027-01-04 19:05:09.507181+00', 1, '{1}', -100),
	('gateway_receivable:main', 'INR', 6, '2027-01-04 19:05:09.569137+00', 1, '{1}', 100000),
	('seller_payable:s_17', 'INR', 6, '2027-01-04 19:05:09.569137+00', 1, '{1}', -97040),
	('fee_income', 'INR', 6, '2027-01-04 19:05:09.569137+00', 1, '{1}', -2000),
	('gst_payable', 'INR', 6, '2027-01-04 19:05:09.569137+00', 1, '{1}', -360),
	('tcs_payable', 'INR', 6, '2027-01-04 19:05:09.569137+00', 1, '{1}', -500),
	('tds_payable', 'INR', 6, '2027-01-04 19:05:09.569137+00', 1, '{1}', -100),
	('gateway_receivable:main', 'INR', 15, '2027-01-04 19:05:09.596472+00', 1, '{1}', 100000),
	('seller_payable:s_17', 'INR', 15, '2027-01-04 19:05:09.596472+00', 1, '{1}', -97040),
	('fee_income', 'INR', 15, '2027-01-04 19:05:09.596472+00', 1, '{1}', -2000),
	('gst_payable', 'INR', 15, '2027-01-04 19:05:09.596472+00', 1, '{1}', -360),
	('tcs_payable', 'INR', 15, '2027-01-04 19:05:09.596472+00', 1, '{1}', -500),
	('tds_payable', 'INR', 15, '2027-01-04 19:05:09.596472+00', 1, '{1}', -100),
	('gateway_receivable:main', 'INR', 3, '2027-01-04 19:05:09.653344+00', 1, '{1}', 100000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 19:05:09.653344+00', 1, '{1}', -97040),
	('fee_income', 'INR', 3, '2027-01-04 19:05:09.653344+00', 1, '{1}', -2000),
	('gst_payable', 'INR', 3, '2027-01-04 19:05:09.653344+00', 1, '{1}', -360),
	('tcs_payable', 'INR', 3, '2027-01-04 19:05:09.653344+00', 1, '{1}', -500),
	('tds_payable', 'INR', 3, '2027-01-04 19:05:09.653344+00', 1, '{1}', -100),
	('seller_payable:s_17', 'INR', 8, '2027-01-04 19:05:09.670298+00', 2, '{2}', -87336),
	('fee_income', 'INR', 8, '2027-01-04 19:05:09.670298+00', 2, '{2}', -1800),
	('gst_payable', 'INR', 8, '2027-01-04 19:05:09.670298+00', 2, '{2}', -324),
	('tcs_payable', 'INR', 8, '2027-01-04 19:05:09.670298+00', 2, '{2}', -450),
	('tds_payable', 'INR', 8, '2027-01-04 19:05:09.670298+00', 2, '{2}', -90),
	('refunds_payable', 'INR', 8, '2027-01-04 19:05:09.670298+00', 2, '{2}', -10000),
	('gateway_receivable:main', 'INR', 8, '2027-01-04 19:05:09.814927+00', 3, '{3}', 90000),
	('refunds_payable', 'INR', 8, '2027-01-04 19:05:09.814927+00', 3, '{3}', 0),
	('gateway_receivable:main', 'INR', 13, '2027-01-04 19:05:09.831452+00', 1, '{1}', 100000),
	('seller_payable:s_17', 'INR', 13, '2027-01-04 19:05:09.831452+00', 1, '{1}', -97040),
	('fee_income', 'INR', 13, '2027-01-04 19:05:09.831452+00', 1, '{1}', -2000),
	('gst_payable', 'INR', 13, '2027-01-04 19:05:09.831452+00', 1, '{1}', -360),
	('tcs_payable', 'INR', 13, '2027-01-04 19:05:09.831452+00', 1, '{1}', -500),
	('tds_payable', 'INR', 13, '2027-01-04 19:05:09.831452+00', 1, '{1}', -100),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 19:05:09.846755+00', 3, '{2}', -92188),
	('fee_income', 'INR', 3, '2027-01-04 19:05:09.846755+00', 3, '{2}', -1900),
	('gst_payable', 'INR', 3, '2027-01-04 19:05:09.846755+00', 3, '{2}', -342),
	('tcs_payable', 'INR', 3, '2027-01-04 19:05:09.846755+00', 3, '{2}', -475),
	('tds_payable', 'INR', 3, '2027-01-04 19:05:09.846755+00', 3, '{2}', -95),
	('refunds_payable', 'INR', 3, '2027-01-04 19:05:09.846755+00', 3, '{2,3}', 0),
	('gateway_receivable:main', 'INR', 3, '2027-01-04 19:05:09.846755+00', 3, '{3}', 95000),
	('gateway_receivable:main', 'INR', 15, '2027-01-04 19:05:09.847377+00', 4, '{2,4}', 50000),
	('seller_payable:s_17', 'INR', 15, '2027-01-04 19:05:09.847377+00', 4, '{2,3}', -48520),
	('fee_income', 'INR', 15, '2027-01-04 19:05:09.847377+00', 4, '{2,3}', -1000),
	('gst_payable', 'INR', 15, '2027-01-04 19:05:09.847377+00', 4, '{2,3}', -180),
	('tcs_payable', 'INR', 15, '2027-01-04 19:05:09.847377+00', 4, '{2,3}', -250),
	('tds_payable', 'INR', 15, '2027-01-04 19:05:09.847377+00', 4, '{2,3}', -50),
	('refunds_payable', 'INR', 15, '2027-01-04 19:05:09.847377+00', 4, '{3,4}', 0),
	('bank', 'INR', 4, '2027-01-04 19:05:09.898041+00', 1, '{1}', 235000),
	('gateway_receivable:main', 'INR', 4, '2027-01-04 19:05:09.898041+00', 1, '{1}', -235000);
INSERT INTO ledger.postings VALUES
	(8, 1, 'pay_1a2e21753f7e35d3bd679c24870c1a8:1', 'capture', 168, 'INR', '2027-01-04 19:05:09.439029+00', '2027-01-04 19:05:09.507181+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x0992eba0b6813d24d518c192afcdbed7d49bf44d4e160c5510e50d671a889cdf'),
	(6, 1, 'pay_1a2e2175466bc21bac14a66596ec4b6:1', 'capture', 182, 'INR', '2027-01-04 19:05:09.517522+00', '2027-01-04 19:05:09.569137+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x0662999479d77eac9388b5690a513510d41663927f4a42f583414b836b3ba20f'),
	(15, 1, 'pay_1a2e217549cc14496e6244123e4585f:1', 'capture', 95, 'INR', '2027-01-04 19:05:09.558072+00', '2027-01-04 19:05:09.596472+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xc9c02a9b4042e6f1819aaef5166357988d67010f6acf6988b30619a4873fd6a4'),
	(3, 1, 'pay_1a2e21754cd0234e2105699d9ec7163:1', 'capture', 99, 'INR', '2027-01-04 19:05:09.601663+00', '2027-01-04 19:05:09.653344+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x7367814a1b26fab6ccb2faefa2aca0a54fe57d8f26faac895f7d297e8b134478'),
	(8, 2, 'pay_1a2e21753f7e35d3bd679c24870c1a8:2', 'refund_accepted', 168, 'INR', '2027-01-04 19:05:09.631257+00', '2027-01-04 19:05:09.670298+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{9704,200,36,50,10,-10000}', '{s_17,s_17,s_17,s_17,s_17,""}', 'rf_1a2e21754fe76d3bd06339fce47fca8 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x222af87972c447ff234ee1aab6a5b698fe1c105ff2ae50e47c1886a39527cfd0'),
	(8, 3, 'pay_1a2e21753f7e35d3bd679c24870c1a8:3', 'refund_succeeded', 168, 'INR', '2027-01-04 19:05:09.777012+00', '2027-01-04 19:05:09.814927+00', '{gateway_receivable:main,refunds_payable}', '{-10000,10000}', '{"",""}', 'rf_1a2e21754fe76d3bd06339fce47fca8 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xe2c6bc749e91e7993460d74a0bfbd6f2581114ac31c52751021ce101e2007c8c'),
	(13, 1, 'pay_1a2e21754f434fa86de65bc6cd115bd:1', 'capture', 189, 'INR', '2027-01-04 19:05:09.776857+00', '2027-01-04 19:05:09.831452+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x28a744b60b46623ef5403dd070912447ff20058eebdace3eb8412d28a9673de9'),
	(3, 2, 'pay_1a2e21754cd0234e2105699d9ec7163:2', 'refund_accepted', 99, 'INR', '2027-01-04 19:05:09.778643+00', '2027-01-04 19:05:09.846755+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{4852,100,18,25,5,-5000}', '{s_17,s_17,s_17,s_17,s_17,""}', 'rf_1a2e2175592835ce32e3d834c498c63; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x932f9084eb09a2f99f0547d7e723fe463dad573d3c9a8232b0899ffa8d57874e'),
	(3, 3, 'pay_1a2e21754cd0234e2105699d9ec7163:3', 'refund_succeeded', 99, 'INR', '2027-01-04 19:05:09.778643+00', '2027-01-04 19:05:09.846755+00', '{gateway_receivable:main,refunds_payable}', '{-5000,5000}', '{"",""}', 'rf_1a2e2175592835ce32e3d834c498c63; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x06a4ca6573d5a55146e1b7ab0571b99567d335f86362f95ce76eb31db2ba1044'),
	(15, 2, 'pay_1a2e217549cc14496e6244123e4585f:2', 'dispute_lost', 95, 'INR', '2027-01-04 19:05:09.778507+00', '2027-01-04 19:05:09.847377+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{-20000,19408,400,72,100,20}', '{"",s_17,s_17,s_17,s_17,s_17}', 'dp_1a2e2175592fea5d1a2972709b0255f; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x98a875cc16569f415bdcba574e3a42a90720347e049cda835650ece652916c6e'),
	(15, 3, 'pay_1a2e217549cc14496e6244123e4585f:3', 'refund_accepted', 95, 'INR', '2027-01-04 19:05:09.794438+00', '2027-01-04 19:05:09.847377+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{29112,600,108,150,30,-30000}', '{s_17,s_17,s_17,s_17,s_17,""}', 'rf_1a2e21755a23baacc133afc2864f15f; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xf02113ed53067d41a13b2924409fe7ddcf68e296ead41548c0cba14069cb38f2'),
	(15, 4, 'pay_1a2e217549cc14496e6244123e4585f:4', 'refund_succeeded', 95, 'INR', '2027-01-04 19:05:09.794438+00', '2027-01-04 19:05:09.847377+00', '{gateway_receivable:main,refunds_payable}', '{-30000,30000}', '{"",""}', 'rf_1a2e21755a23baacc133afc2864f15f; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x5b321e8c14d74d355ca6c156b7203399fc119b7e586072b53e5f63e76de5124e'),
	(4, 1, 'settlement:1:1', 'settlement', 116, 'INR', '2027-01-04 19:05:09.867039+00', '2027-01-04 19:05:09.898041+00', '{bank,gateway_receivable:main}', '{235000,-235000}', '{"",""}', 'main setl_1 of 2027-01-05', '\x74751f3deaefab9ee608f89fb280fc401f86135cc199c294f2e6940d8b8b1637');
INSERT INTO payments.aliases VALUES
	('ch_4b585d79e3ec7862b291d122', 'main', 49, 'pay_1a2e21754f434fa86de65bc6cd115bd'),
	('dp_invented', 'main', 191, 'pay_1a2e217549cc14496e6244123e4585f');
INSERT INTO payments.api_keys VALUES
	('key_589ba25f18109290', '\xb3460d132835bddc3af601195b89119f0c9868e2078335b303eaddbd482cf685', 'service', 'service', NULL, '2027-01-04 19:05:09.3286+00', NULL),
	('key_fc84a08f2587782d', '\x8ff0829ebb170a5b1c258f7c097e996f9312876e6b51260fee0216b5f192f5d6', 'finance', 'finance', NULL, '2027-01-04 19:05:09.431798+00', NULL);
INSERT INTO payments.audit_log OVERRIDING SYSTEM VALUE VALUES
	(1, '2027-01-04 19:05:09.3286+00', 'test', 'key.created', 'key_589ba25f18109290', '{"name":"service","role":"service","seller_id":null}'),
	(2, '2027-01-04 19:05:09.431798+00', 'test', 'key.created', 'key_fc84a08f2587782d', '{"name":"finance","role":"finance","seller_id":null}'),
	(3, '2027-01-04 19:05:09.65576+00', 'test', 'file imported', 'file:1', '{"id":1,"sha256":"b3503b49dac68850cfd20af58cb1be00972a8c07a4a2719519abeaf1e860cf55","gateway":"main","name":"download-0.csv","size":208,"lines":1,"new_lines":1,"imported_at":"2027-01-04T19:05:09.655760Z","imported_by":"test"}'),
	(4, '2027-01-04 19:05:09.687338+00', 'test', 'file imported', 'file:2', '{"id":2,"sha256":"52aaabe3d2707bcacbd8304913e000055b50a8e235245d4dabbd1a2fe03b0d74","gateway":"main","name":"download-1.csv","size":945,"lines":7,"new_lines":6,"imported_at":"2027-01-04T19:05:09.687338Z","imported_by":"test"}'),
	(5, '2027-01-04 19:05:09.701698+00', 'test', 'file imported', 'file:3', '{"id":3,"sha256":"da5e3a98636f9c3c40f3f0f7e9455cb88517bb0b88ccc8792cc66f4a3ac71cf8","gateway":"main","name":"download-2.csv","size":337,"lines":2,"new_lines":0,"imported_at":"2027-01-04T19:05:09.701698Z","imported_by":"test"}'),
	(6, '2027-01-04 19:05:09.709567+00', 'test', 'file imported', 'file:4', '{"id":4,"sha256":"862af27740e15826ab0aa777093912e5d00d7abf215ad962ac562f15c923bce7","gateway":null,"name":"download-3.csv","size":97,"lines":1,"new_lines":1,"imported_at":"2027-01-04T19:05:09.709567Z","imported_by":"test"}');
INSERT INTO payments.bank_line_keys VALUES
	(1, '2027-01-05/INR/235000/235000/1', 109);
INSERT INTO payments.bank_lines OVERRIDING SYSTEM VALUE VALUES
	(1, 109, 1, 4, 2, '2027-01-05', 235000, 'INR', 'NEFT CR-GATEWAY-AXISCN0000000001', '', '{AXISCN0000000001,CR,GATEWAY,NEFT}', 'settlement', NULL);
INSERT INTO payments.batch_credits VALUES
	(1, 1, 235000, NULL);
INSERT INTO payments.catch_ups VALUES
	('main', '2027-01-04 19:05:09.293335+00', '2027-01-04 20:05:09.293335+00');
INSERT INTO payments.history VALUES
	('pay_1a2e21753f7e35d3bd679c24870c1a8', 168, 1, '2027-01-04 19:05:09.367981+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e21753f7e35d3bd679c24870c1a8', 168, 2, '2027-01-04 19:05:09.393355+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f386435663661363964643765643338386433383234323563222c227265666572656e6365223a227061795f31613265323137353366376533356433626436373963323438373063316138222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838643566366136396464376564333838643338323432356326616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e21753f7e35d3bd679c24870c1a8', 168, 3, '2027-01-04 19:05:09.439029+00', 'captured', 'webhook:main', 'event evt_f14d910cdcd89d6faf3bc73a', '\x7b226576656e745f6964223a226576745f663134643931306364636438396436666166336263373361222c2273656e745f6174223a313739393038393530392c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f386435663661363964643765643338386433383234323563222c227265666572656e6365223a227061795f31613265323137353366376533356433626436373963323438373063316138222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22393330303238333034323436227d7d'),
	('pay_1a2e2175466bc21bac14a66596ec4b6', 182, 1, '2027-01-04 19:05:09.478143+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e2175466bc21bac14a66596ec4b6', 182, 2, '2027-01-04 19:05:09.48938+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f303031383232353566393638613765336330343337353735222c227265666572656e6365223a227061795f31613265323137353436366263323162616331346136363539366563346236222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830303138323235356639363861376533633034333735373526616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e2175466bc21bac14a66596ec4b6', 182, 3, '2027-01-04 19:05:09.517522+00', 'captured', 'webhook:main', 'event evt_5bab9cf8ee64d46342394a4a', '\x7b226576656e745f6964223a226576745f356261623963663865653634643436333432333934613461222c2273656e745f6174223a313739393038393530392c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f303031383232353566393638613765336330343337353735222c227265666572656e6365223a227061795f31613265323137353436366263323162616331346136363539366563346236222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22373537333030313934313538227d7d'),
	('pay_1a2e217549cc14496e6244123e4585f', 95, 1, '2027-01-04 19:05:09.532724+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e217549cc14496e6244123e4585f', 95, 2, '2027-01-04 19:05:09.541299+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f643438306331323332366461613332626333363561646463222c227265666572656e6365223a227061795f31613265323137353439636331343439366536323434313233653435383566222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636864343830633132333236646161333262633336356164646326616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e217549cc14496e6244123e4585f', 95, 3, '2027-01-04 19:05:09.558072+00', 'captured', 'webhook:main', 'event evt_76ae4c7b530d551a907beea2', '\x7b226576656e745f6964223a226576745f373661653463376235333064353531613930376265656132222c2273656e745f6174223a313739393038393530392c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f643438306331323332366461613332626333363561646463222c227265666572656e6365223a227061795f31613265323137353439636331343439366536323434313233653435383566222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22333631313234373839383835227d7d'),
	('pay_1a2e21754cd0234e2105699d9ec7163', 99, 1, '2027-01-04 19:05:09.581491+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e21754cd0234e2105699d9ec7163', 99, 2, '2027-01-04 19:05:09.587435+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f316230323936323363633436623262666131386437663966222c227265666572656e6365223a227061795f31613265323137353463643032333465323130353639396439656337313633222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636831623032393632336363343662326266613138643766396626616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e21754cd0234e2105699d9ec7163', 99, 3, '2027-01-04 19:05:09.601663+00', 'captured', 'webhook:main', 'event evt_b4787973311c91bc56d1e8a4', '\x7b226576656e745f6964223a226576745f623437383739373333313163393162633536643165386134222c2273656e745f6174223a313739393038393530392c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f316230323936323363633436623262666131386437663966222c227265666572656e6365223a227061795f31613265323137353463643032333465323130353639396439656337313633222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22363435333437323936373432227d7d'),
	('pay_1a2e21754f434fa86de65bc6cd115bd', 189, 1, '2027-01-04 19:05:09.620964+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e21754f434fa86de65bc6cd115bd', 189, 2, '2027-01-04 19:05:09.629184+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f346235383564373965336563373836326232393164313232222c227265666572656e6365223a227061795f31613265323137353466343334666138366465363562633663643131356264222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636834623538356437396533656337383632623239316431323226616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e21753f7e35d3bd679c24870c1a8', 168, 4, '2027-01-04 19:05:09.631257+00', 'captured', 'api:service', 'refund rf_1a2e21754fe76d3bd06339fce47fca8 of ₹100.00 requested', '\x'),
	('pay_1a2e21753f7e35d3bd679c24870c1a8', 168, 6, '2027-01-04 19:05:09.777012+00', 'partially_refunded', 'settlement:main', '', '\x'),
	('pay_1a2e21754f434fa86de65bc6cd115bd', 189, 3, '2027-01-04 19:05:09.776857+00', 'captured', 'settlement:main', '', '\x'),
	('pay_1a2e217549cc14496e6244123e4585f', 95, 4, '2027-01-04 19:05:09.778507+00', 'captured', 'settlement:main', 'dispute dp_1a2e2175592fea5d1a2972709b0255f of ₹200.00 lost', '\x'),
	('pay_1a2e21754cd0234e2105699d9ec7163', 99, 4, '2027-01-04 19:05:09.778643+00', 'partially_refunded', 'settlement:main', '₹50.00 was refunded at the gateway', '\x'),
	('pay_1a2e217549cc14496e6244123e4585f', 95, 5, '2027-01-04 19:05:09.794438+00', 'partially_refunded', 'settlement:main', '₹300.00 was refunded at the gateway', '\x');
INSERT INTO payments.idempotency_keys VALUES
	('\xe1b0aa4b2f1863fd5345acefb0ae0f4b', 225, '\xe1e751f3ec94984ddae72cb658c70dbd', 'pay_1a2e21753f7e35d3bd679c24870c1a8', 'pay_1a2e21753f7e35d3bd679c24870c1a8', '2027-01-04 19:05:09.368113+00', 201, '\x7b226964223a227061795f31613265323137353366376533356433626436373963323438373063316138222c226f726465725f6964223a226f72645f6669727374222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838643566366136396464376564333838643338323432356326616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386435663661363964643765643338386433383234323563222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3336373938315a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3336373938315a222c2276657273696f6e223a327d'),
	('\xf683e9b1e8b281d36a47c4132d7655f3', 246, '\x8e2d066faa9c7a7b406dc194d8fb3ec7', 'pay_1a2e2175466bc21bac14a66596ec4b6', 'pay_1a2e2175466bc21bac14a66596ec4b6', '2027-01-04 19:05:09.478221+00', 201, '\x7b226964223a227061795f31613265323137353436366263323162616331346136363539366563346236222c226f726465725f6964223a226f72645f6c61746572222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830303138323235356639363861376533633034333735373526616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f303031383232353566393638613765336330343337353735222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3437383134335a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3437383134335a222c2276657273696f6e223a327d'),
	('\x7d3bc788f8b1780e7ceb1fcced675acc', 125, '\x674350c73f5bfee012222eb77e485e86', 'pay_1a2e217549cc14496e6244123e4585f', 'pay_1a2e217549cc14496e6244123e4585f', '2027-01-04 19:05:09.532797+00', 201, '\x7b226964223a227061795f31613265323137353439636331343439366536323434313233653435383566222c226f726465725f6964223a226f72645f696e76656e746564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636864343830633132333236646161333262633336356164646326616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f643438306331323332366461613332626333363561646463222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3533323732345a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3533323732345a222c2276657273696f6e223a327d'),
	('\x140b19678942a198dde72ba0f21b93b0', 20, '\xf95e3f22ce924229be61453b3eeef0ba', 'pay_1a2e21754cd0234e2105699d9ec7163', 'pay_1a2e21754cd0234e2105699d9ec7163', '2027-01-04 19:05:09.581575+00', 201, '\x7b226964223a227061795f31613265323137353463643032333465323130353639396439656337313633222c226f726465725f6964223a226f72645f7265616c222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636831623032393632336363343662326266613138643766396626616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316230323936323363633436623262666131386437663966222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3538313439315a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3538313439315a222c2276657273696f6e223a327d'),
	('\x8e630589e20da8f7bade6d87898d2b9a', 142, '\x90641e4eb77e2f225e127aa586d20053', 'pay_1a2e21754f434fa86de65bc6cd115bd', 'pay_1a2e21754f434fa86de65bc6cd115bd', '2027-01-04 19:05:09.621029+00', 201, '\x7b226964223a227061795f31613265323137353466343334666138366465363562633663643131356264222c226f726465725f6964223a226f72645f756e70616964222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636834623538356437396533656337383632623239316431323226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f346235383564373965336563373836326232393164313232222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3632303936345a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3632303936345a222c2276657273696f6e223a327d'),
	('\xa908e4200daa43a59c3b856b6f19b7a8', 169, '\x012138cffc9e58d7a359f6d5914a1862', 'pay_1a2e21753f7e35d3bd679c24870c1a8', 'rf_1a2e21754fe76d3bd06339fce47fca8', '2027-01-04 19:05:09.631499+00', 201, '\x7b226964223a2272665f31613265323137353466653736643362643036333339666365343766636138222c227061796d656e745f6964223a227061795f31613265323137353366376533356433626436373963323438373063316138222c226f726465725f6964223a226f72645f6669727374222c22737461747573223a2270656e64696e67222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a31303030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f393234636264366432346632343337363338653238333935222c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3633313235375a222c2276657273696f6e223a317d');
INSERT INTO payments.key_in_force VALUES
	(true, 'e067ae34ca20e792');
INSERT INTO payments.last_known_whole VALUES
	('730');
INSERT INTO payments.match_tallies VALUES
	(1, '2027-01-05', 'payment', 1, 100000, 100000),
	(1, '2027-01-05', 'payment', 1, 100000, 100000),
	(1, '2027-01-05', 'payment', 1, 100000, 100000),
	(1, '2027-01-05', 'dispute', 1, -20000, -20000),
	(1, '2027-01-05', 'refund', 3, -45000, -45000);
INSERT INTO payments.migrations VALUES
	('001_payments.sql', '2027-01-04 19:05:08.017649+00'),
	('002_operators.sql', '2027-01-04 19:05:08.017649+00'),
	('003_back_office.sql', '2027-01-04 19:05:08.017649+00'),
	('004_webhooks.sql', '2027-01-04 19:05:08.017649+00'),
	('005_recon.sql', '2027-01-04 19:05:08.017649+00'),
	('006_payouts.sql', '2027-01-04 19:05:08.017649+00'),
	('007_archive.sql', '2027-01-04 19:05:08.017649+00'),
	('008_schedule.sql', '2027-01-04 19:05:08.017649+00'),
	('009_cluster.sql', '2027-01-04 19:05:08.017649+00'),
	('010_restore.sql', '2027-01-04 19:05:08.017649+00'),
	('011_monitoring.sql', '2027-01-04 19:05:08.017649+00'),
	('012_console.sql', '2027-01-04 19:05:08.017649+00');
INSERT INTO payments.money_events VALUES
	('pay_1a2e21753f7e35d3bd679c24870c1a8:1', 168, '["pay_1a2e21753f7e35d3bd679c24870c1a8:1","capture",168,"INR","2027-01-04T19:05:09.439029Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e2175466bc21bac14a66596ec4b6:1', 182, '["pay_1a2e2175466bc21bac14a66596ec4b6:1","capture",182,"INR","2027-01-04T19:05:09.517522Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e217549cc14496e6244123e4585f:1', 95, '["pay_1a2e217549cc14496e6244123e4585f:1","capture",95,"INR","2027-01-04T19:05:09.558072Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e21754cd0234e2105699d9ec7163:1', 99, '["pay_1a2e21754cd0234e2105699d9ec7163:1","capture",99,"INR","2027-01-04T19:05:09.601663Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e21753f7e35d3bd679c24870c1a8:2', 168, '["pay_1a2e21753f7e35d3bd679c24870c1a8:2","refund_accepted",168,"INR","2027-01-04T19:05:09.631257Z",[["seller_payable:s_17",9704,"s_17"],["fee_income",200,"s_17"],["gst_payable",36,"s_17"],["tcs_payable",50,"s_17"],["tds_payable",10,"s_17"],["refunds_payable",-10000,""]],"rf_1a2e21754fe76d3bd06339fce47fca8 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e21753f7e35d3bd679c24870c1a8:3', 168, '["pay_1a2e21753f7e35d3bd679c24870c1a8:3","refund_succeeded",168,"INR","2027-01-04T19:05:09.777012Z",[["gateway_receivable:main",-10000,""],["refunds_payable",10000,""]],"rf_1a2e21754fe76d3bd06339fce47fca8 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e21754f434fa86de65bc6cd115bd:1', 189, '["pay_1a2e21754f434fa86de65bc6cd115bd:1","capture",189,"INR","2027-01-04T19:05:09.776857Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e217549cc14496e6244123e4585f:2', 95, '["pay_1a2e217549cc14496e6244123e4585f:2","dispute_lost",95,"INR","2027-01-04T19:05:09.778507Z",[["gateway_receivable:main",-20000,""],["seller_payable:s_17",19408,"s_17"],["fee_income",400,"s_17"],["gst_payable",72,"s_17"],["tcs_payable",100,"s_17"],["tds_payable",20,"s_17"]],"dp_1a2e2175592fea5d1a2972709b0255f; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e21754cd0234e2105699d9ec7163:2', 99, '["pay_1a2e21754cd0234e2105699d9ec7163:2","refund_accepted",99,"INR","2027-01-04T19:05:09.778643Z",[["seller_payable:s_17",4852,"s_17"],["fee_income",100,"s_17"],["gst_payable",18,"s_17"],["tcs_payable",25,"s_17"],["tds_payable",5,"s_17"],["refunds_payable",-5000,""]],"rf_1a2e2175592835ce32e3d834c498c63; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e21754cd0234e2105699d9ec7163:3', 99, '["pay_1a2e21754cd0234e2105699d9ec7163:3","refund_succeeded",99,"INR","2027-01-04T19:05:09.778643Z",[["gateway_receivable:main",-5000,""],["refunds_payable",5000,""]],"rf_1a2e2175592835ce32e3d834c498c63; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e217549cc14496e6244123e4585f:3', 95, '["pay_1a2e217549cc14496e6244123e4585f:3","refund_accepted",95,"INR","2027-01-04T19:05:09.794438Z",[["seller_payable:s_17",29112,"s_17"],["fee_income",600,"s_17"],["gst_payable",108,"s_17"],["tcs_payable",150,"s_17"],["tds_payable",30,"s_17"],["refunds_payable",-30000,""]],"rf_1a2e21755a23baacc133afc2864f15f; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e217549cc14496e6244123e4585f:4', 95, '["pay_1a2e217549cc14496e6244123e4585f:4","refund_succeeded",95,"INR","2027-01-04T19:05:09.794438Z",[["gateway_receivable:main",-30000,""],["refunds_payable",30000,""]],"rf_1a2e21755a23baacc133afc2864f15f; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('settlement:1:1', 116, '["settlement:1:1","settlement",116,"INR","2027-01-04T19:05:09.867039Z",[["bank",235000,""],["gateway_receivable:main",-235000,""]],"main setl_1 of 2027-01-05"]');
INSERT INTO payments.orders VALUES
	('ord_first', 168, 2, 'paid', '{"id":"ord_first","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T19:05:09.367981Z","status":"paid","attempts":1,"paid_by":"pay_1a2e21753f7e35d3bd679c24870c1a8","paid_amount":100000,"version":2,"revision":2}'),
	('ord_later', 182, 2, 'paid', '{"id":"ord_later","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T19:05:09.478143Z","status":"paid","attempts":1,"paid_by":"pay_1a2e2175466bc21bac14a66596ec4b6","paid_amount":100000,"version":2,"revision":2}'),
	('ord_invented', 95, 2, 'paid', '{"id":"ord_invented","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T19:05:09.532724Z","status":"paid","attempts":1,"paid_by":"pay_1a2e217549cc14496e6244123e4585f","paid_amount":100000,"version":2,"revision":2}'),
	('ord_real', 99, 2, 'paid', '{"id":"ord_real","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T19:05:09.581491Z","status":"paid","attempts":1,"paid_by":"pay_1a2e21754cd0234e2105699d9ec7163","paid_amount":100000,"version":2,"revision":2}'),
	('ord_unpaid', 189, 2, 'paid', '{"id":"ord_unpaid","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T19:05:09.620964Z","status":"paid","attempts":1,"paid_by":"pay_1a2e21754f434fa86de65bc6cd115bd","paid_amount":100000,"version":2,"revision":2}');
INSERT INTO payments.outbox VALUES
	('obx_1a2e2175411ebdef806ac038ec04b48', 72, '{"\\x7b226964223a227061795f316132653231373533663765333564336264363739633234383730633161382d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265323137353366376533356433626436373963323438373063316138222c2274696d65223a22323032372d30312d30345431393a30353a30392e3339333335355a222c2264617461223a7b226964223a227061795f31613265323137353366376533356433626436373963323438373063316138222c226f726465725f6964223a226f72645f6669727374222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838643566366136396464376564333838643338323432356326616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386435663661363964643765643338386433383234323563222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3336373938315a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3336373938315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.396896+00'),
	('obx_1a2e217543f7d233984a465aeef5532', 50, '{"\\x7b226964223a227061795f316132653231373533663765333564336264363739633234383730633161382d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265323137353366376533356433626436373963323438373063316138222c2274696d65223a22323032372d30312d30345431393a30353a30392e3433393032395a222c2264617461223a7b226964223a227061795f31613265323137353366376533356433626436373963323438373063316138222c226f726465725f6964223a226f72645f6669727374222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22393330303238333034323436222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386435663661363964643765643338386433383234323563222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3336373938315a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3336373938315a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373533663765333564336264363739633234383730633161382d332d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6669727374222c2274696d65223a22323032372d30312d30345431393a30353a30392e3433393032395a222c2264617461223a7b226964223a226f72645f6669727374222c226f726465725f6964223a226f72645f6669727374222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265323137353366376533356433626436373963323438373063316138222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3336373938315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.451932+00'),
	('obx_1a2e217547158f3f1ff0d309c8e039f', 159, '{"\\x7b226964223a227061795f316132653231373534363662633231626163313461363635393665633462362d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265323137353436366263323162616331346136363539366563346236222c2274696d65223a22323032372d30312d30345431393a30353a30392e3438393338305a222c2264617461223a7b226964223a227061795f31613265323137353436366263323162616331346136363539366563346236222c226f726465725f6964223a226f72645f6c61746572222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830303138323235356639363861376533633034333735373526616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f303031383232353566393638613765336330343337353735222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3437383134335a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3437383134335a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.489749+00'),
	('obx_1a2e217548d4d771fbe77ae41574d19', 25, '{"\\x7b226964223a227061795f316132653231373534363662633231626163313461363635393665633462362d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265323137353436366263323162616331346136363539366563346236222c2274696d65223a22323032372d30312d30345431393a30353a30392e3531373532325a222c2264617461223a7b226964223a227061795f31613265323137353436366263323162616331346136363539366563346236222c226f726465725f6964223a226f72645f6c61746572222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22373537333030313934313538222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f303031383232353566393638613765336330343337353735222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3437383134335a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3437383134335a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534363662633231626163313461363635393665633462362d332d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6c61746572222c2274696d65223a22323032372d30312d30345431393a30353a30392e3531373532325a222c2264617461223a7b226964223a226f72645f6c61746572222c226f726465725f6964223a226f72645f6c61746572222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265323137353436366263323162616331346136363539366563346236222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3437383134335a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.518131+00'),
	('obx_1a2e21754a5a796c06e4c54ca4747d2', 210, '{"\\x7b226964223a227061795f316132653231373534396363313434393665363234343132336534353835662d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265323137353439636331343439366536323434313233653435383566222c2274696d65223a22323032372d30312d30345431393a30353a30392e3534313239395a222c2264617461223a7b226964223a227061795f31613265323137353439636331343439366536323434313233653435383566222c226f726465725f6964223a226f72645f696e76656e746564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636864343830633132333236646161333262633336356164646326616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f643438306331323332366461613332626333363561646463222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3533323732345a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3533323732345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.548947+00'),
	('obx_1a2e21754b66a7e6851b3badb101d11', 17, '{"\\x7b226964223a227061795f316132653231373534396363313434393665363234343132336534353835662d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265323137353439636331343439366536323434313233653435383566222c2274696d65223a22323032372d30312d30345431393a30353a30392e3535383037325a222c2264617461223a7b226964223a227061795f31613265323137353439636331343439366536323434313233653435383566222c226f726465725f6964223a226f72645f696e76656e746564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22333631313234373839383835222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f643438306331323332366461613332626333363561646463222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3533323732345a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3533323732345a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534396363313434393665363234343132336534353835662d332d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f696e76656e746564222c2274696d65223a22323032372d30312d30345431393a30353a30392e3535383037325a222c2264617461223a7b226964223a226f72645f696e76656e746564222c226f726465725f6964223a226f72645f696e76656e746564222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265323137353439636331343439366536323434313233653435383566222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3533323732345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.558844+00'),
	('obx_1a2e21754d3b4ba70273db92bdccfcc', 204, '{"\\x7b226964223a227061795f316132653231373534636430323334653231303536393964396563373136332d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265323137353463643032333465323130353639396439656337313633222c2274696d65223a22323032372d30312d30345431393a30353a30392e3538373433355a222c2264617461223a7b226964223a227061795f31613265323137353463643032333465323130353639396439656337313633222c226f726465725f6964223a226f72645f7265616c222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636831623032393632336363343662326266613138643766396626616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316230323936323363633436623262666131386437663966222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3538313439315a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3538313439315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.587922+00'),
	('obx_1a2e21754e1e3a411868cc2d5d0304f', 79, '{"\\x7b226964223a227061795f316132653231373534636430323334653231303536393964396563373136332d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265323137353463643032333465323130353639396439656337313633222c2274696d65223a22323032372d30312d30345431393a30353a30392e3630313636335a222c2264617461223a7b226964223a227061795f31613265323137353463643032333465323130353639396439656337313633222c226f726465725f6964223a226f72645f7265616c222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363435333437323936373432222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316230323936323363633436623262666131386437663966222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3538313439315a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3538313439315a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534636430323334653231303536393964396563373136332d332d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f7265616c222c2274696d65223a22323032372d30312d30345431393a30353a30392e3630313636335a222c2264617461223a7b226964223a226f72645f7265616c222c226f726465725f6964223a226f72645f7265616c222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265323137353463643032333465323130353639396439656337313633222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3538313439315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.602078+00'),
	('obx_1a2e21754fd55fe44d4e4bc50244e4b', 75, '{"\\x7b226964223a227061795f316132653231373534663433346661383664653635626336636431313562642d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265323137353466343334666138366465363562633663643131356264222c2274696d65223a22323032372d30312d30345431393a30353a30392e3632393138345a222c2264617461223a7b226964223a227061795f31613265323137353466343334666138366465363562633663643131356264222c226f726465725f6964223a226f72645f756e70616964222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636834623538356437396533656337383632623239316431323226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f346235383564373965336563373836326232393164313232222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3632303936345a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3632303936345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.629415+00'),
	('obx_1a2e21754ffd73ea4408780d945f336', 54, '{"\\x7b226964223a227061795f316132653231373533663765333564336264363739633234383730633161382d342d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613265323137353466653736643362643036333339666365343766636138222c2274696d65223a22323032372d30312d30345431393a30353a30392e3633313235375a222c2264617461223a7b226964223a2272665f31613265323137353466653736643362643036333339666365343766636138222c227061796d656e745f6964223a227061795f31613265323137353366376533356433626436373963323438373063316138222c226f726465725f6964223a226f72645f6669727374222c22737461747573223a2270656e64696e67222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a31303030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3633313235375a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.631749+00'),
	('obx_1a2e2175591d49e9a39d779d3565005', 5, '{"\\x7b226964223a227061795f316132653231373534663433346661383664653635626336636431313562642d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265323137353466343334666138366465363562633663643131356264222c2274696d65223a22323032372d30312d30345431393a30353a30392e3737363835375a222c2264617461223a7b226964223a227061795f31613265323137353466343334666138366465363562633663643131356264222c226f726465725f6964223a226f72645f756e70616964222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f346235383564373965336563373836326232393164313232222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3632303936345a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3632303936345a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534663433346661383664653635626336636431313562642d332d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f756e70616964222c2274696d65223a22323032372d30312d30345431393a30353a30392e3737363835375a222c2264617461223a7b226964223a226f72645f756e70616964222c226f726465725f6964223a226f72645f756e70616964222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265323137353466343334666138366465363562633663643131356264222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3632303936345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373533663765333564336264363739633234383730633161382d362d30222c2274797065223a22726566756e642e737563636565646564222c227375626a656374223a2272665f31613265323137353466653736643362643036333339666365343766636138222c2274696d65223a22323032372d30312d30345431393a30353a30392e3737373031325a222c2264617461223a7b226964223a2272665f31613265323137353466653736643362643036333339666365343766636138222c227061796d656e745f6964223a227061795f31613265323137353366376533356433626436373963323438373063316138222c226f726465725f6964223a226f72645f6669727374222c22737461747573223a22737563636565646564222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a31303030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f393234636264366432346632343337363338653238333935222c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3633313235375a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373533663765333564336264363739633234383730633161382d362d31222c2274797065223a227061796d656e742e7061727469616c6c795f726566756e646564222c227375626a656374223a227061795f31613265323137353366376533356433626436373963323438373063316138222c2274696d65223a22323032372d30312d30345431393a30353a30392e3737373031325a222c2264617461223a7b226964223a227061795f31613265323137353366376533356433626436373963323438373063316138222c226f726465725f6964223a226f72645f6669727374222c22617474656d7074223a312c22737461747573223a227061727469616c6c795f726566756e646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a31303030302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22393330303238333034323436222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2250617274206f6620796f7572207061796d656e7420686173206265656e20726566756e6465642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386435663661363964643765643338386433383234323563222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3336373938315a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3336373938315a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.777403+00'),
	('obx_1a2e21755993d1bcc1300a34b8e8fff', 255, '{"\\x7b226964223a227061795f316132653231373534396363313434393665363234343132336534353835662d342d30222c2274797065223a22646973707574652e6c6f7374222c227375626a656374223a2264705f31613265323137353539326665613564316132393732373039623032353566222c2274696d65223a22323032372d30312d30345431393a30353a30392e3737383530375a222c2264617461223a7b226964223a2264705f31613265323137353539326665613564316132393732373039623032353566222c227061796d656e745f6964223a227061795f31613265323137353439636331343439366536323434313233653435383566222c226f726465725f6964223a226f72645f696e76656e746564222c22737461747573223a226c6f7374222c22616d6f756e74223a32303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a32303030307d5d2c22676174657761795f6964223a2264705f696e76656e746564222c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3737383530375a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534396363313434393665363234343132336534353835662d342d31222c2274797065223a227061796d656e742e75706461746564222c227375626a656374223a227061795f31613265323137353439636331343439366536323434313233653435383566222c2274696d65223a22323032372d30312d30345431393a30353a30392e3737383530375a222c2264617461223a7b226964223a227061795f31613265323137353439636331343439366536323434313233653435383566222c226f726465725f6964223a226f72645f696e76656e746564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a32303030302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22333631313234373839383835222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f643438306331323332366461613332626333363561646463222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3533323732345a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3533323732345a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534636430323334653231303536393964396563373136332d342d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613265323137353539323833356365333265336438333463343938633633222c2274696d65223a22323032372d30312d30345431393a30353a30392e3737383634335a222c2264617461223a7b226964223a2272665f31613265323137353539323833356365333265336438333463343938633633222c227061796d656e745f6964223a227061795f31613265323137353463643032333465323130353639396439656337313633222c226f726465725f6964223a226f72645f7265616c222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2267617465776179222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a6e756c6c2c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f653866393735393962333565303236333333643132323738222c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3737383634335a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534636430323334653231303536393964396563373136332d342d31222c2274797065223a22726566756e642e737563636565646564222c227375626a656374223a2272665f31613265323137353539323833356365333265336438333463343938633633222c2274696d65223a22323032372d30312d30345431393a30353a30392e3737383634335a222c2264617461223a7b226964223a2272665f31613265323137353539323833356365333265336438333463343938633633222c227061796d656e745f6964223a227061795f31613265323137353463643032333465323130353639396439656337313633222c226f726465725f6964223a226f72645f7265616c222c22737461747573223a22737563636565646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2267617465776179222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a6e756c6c2c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f653866393735393962333565303236333333643132323738222c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3737383634335a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534636430323334653231303536393964396563373136332d342d32222c2274797065223a227061796d656e742e7061727469616c6c795f726566756e646564222c227375626a656374223a227061795f31613265323137353463643032333465323130353639396439656337313633222c2274696d65223a22323032372d30312d30345431393a30353a30392e3737383634335a222c2264617461223a7b226964223a227061795f31613265323137353463643032333465323130353639396439656337313633222c226f726465725f6964223a226f72645f7265616c222c22617474656d7074223a312c22737461747573223a227061727469616c6c795f726566756e646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a353030302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363435333437323936373432222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2250617274206f6620796f7572207061796d656e7420686173206265656e20726566756e6465642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316230323936323363633436623262666131386437663966222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3538313439315a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3538313439315a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.785319+00'),
	('obx_1a2e21755a26fd8df58c9473ffd25c0', 192, '{"\\x7b226964223a227061795f316132653231373534396363313434393665363234343132336534353835662d352d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613265323137353561323362616163633133336166633238363466313566222c2274696d65223a22323032372d30312d30345431393a30353a30392e3739343433385a222c2264617461223a7b226964223a2272665f31613265323137353561323362616163633133336166633238363466313566222c227061796d656e745f6964223a227061795f31613265323137353439636331343439366536323434313233653435383566222c226f726465725f6964223a226f72645f696e76656e746564222c22737461747573223a2270656e64696e67222c22616d6f756e74223a33303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2267617465776179222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a33303030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a6e756c6c2c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f696e76656e746564222c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3739343433385a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534396363313434393665363234343132336534353835662d352d31222c2274797065223a22726566756e642e737563636565646564222c227375626a656374223a2272665f31613265323137353561323362616163633133336166633238363466313566222c2274696d65223a22323032372d30312d30345431393a30353a30392e3739343433385a222c2264617461223a7b226964223a2272665f31613265323137353561323362616163633133336166633238363466313566222c227061796d656e745f6964223a227061795f31613265323137353439636331343439366536323434313233653435383566222c226f726465725f6964223a226f72645f696e76656e746564222c22737461747573223a22737563636565646564222c22616d6f756e74223a33303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2267617465776179222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a33303030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a6e756c6c2c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f696e76656e746564222c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3739343433385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653231373534396363313434393665363234343132336534353835662d352d32222c2274797065223a227061796d656e742e7061727469616c6c795f726566756e646564222c227375626a656374223a227061795f31613265323137353439636331343439366536323434313233653435383566222c2274696d65223a22323032372d30312d30345431393a30353a30392e3739343433385a222c2264617461223a7b226964223a227061795f31613265323137353439636331343439366536323434313233653435383566222c226f726465725f6964223a226f72645f696e76656e746564222c22617474656d7074223a312c22737461747573223a227061727469616c6c795f726566756e646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a33303030302c2264697370757465645f616d6f756e74223a32303030302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22333631313234373839383835222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2250617274206f6620796f7572207061796d656e7420686173206265656e20726566756e6465642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f643438306331323332366461613332626333363561646463222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431393a30353a30392e3533323732345a222c22657870697265735f6174223a22323032372d30312d30345431393a33353a30392e3533323732345a222c2276657273696f6e223a357d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 19:05:09.794847+00');
INSERT INTO payments.payments VALUES
	('pay_1a2e2175466bc21bac14a66596ec4b6', 182, 'ord_later', 1, 'upi', 100000, 'INR', '2027-01-04 19:05:09.478143+00', 3, 'captured', 'main', 'ch_00182255f968a7e3c0437575', '757300194158', 'order', 100000, 'INR', 0, '2027-01-04 19:05:09.517522+00', NULL, '{"id":"pay_1a2e2175466bc21bac14a66596ec4b6","order_id":"ord_later","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T19:05:09.478143Z","updated_at":"2027-01-04T19:05:09.517522Z","expires_at":"2027-01-04T19:35:09.478143Z","errand":["2027-01-04T19:05:09.478143Z",null,0,1,"2027-01-04T19:05:09.478143Z","2027-01-04T19:05:09.478143Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_00182255f968a7e3c0437575","rrn":"757300194158","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T19:05:09.517522Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"booked":[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"postings":1,"seen_events":["evt_5bab9cf8ee64d46342394a4a"],"version":3,"revision":3}'),
	('pay_1a2e21753f7e35d3bd679c24870c1a8', 168, 'ord_first', 1, 'upi', 100000, 'INR', '2027-01-04 19:05:09.367981+00', 6, 'partially_refunded', 'main', 'ch_8d5f6a69dd7ed388d382425c', '930028304246', 'order', 100000, 'INR', 10000, '2027-01-04 19:05:09.439029+00', NULL, '{"id":"pay_1a2e21753f7e35d3bd679c24870c1a8","order_id":"ord_first","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T19:05:09.367981Z","updated_at":"2027-01-04T19:05:09.777012Z","expires_at":"2027-01-04T19:35:09.367981Z","errand":["2027-01-04T19:05:09.367981Z",null,0,1,"2027-01-04T19:05:09.367981Z","2027-01-04T19:05:09.367981Z"],"status":"partially_refunded","gateway":"main","route_reason":"only choice","gateway_id":"ch_8d5f6a69dd7ed388d382425c","rrn":"930028304246","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T19:05:09.439029Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],10000,0]],"refunds":[{"id":"rf_1a2e21754fe76d3bd06339fce47fca8","amount":10000,"status":"succeeded","errand":["2027-01-04T19:05:09.631257Z",null,0,4,"2027-01-04T19:05:09.631257Z","2027-01-04T19:05:09.631257Z"],"requested_by":"service","parts":[10000],"moved":10000,"gateway_id":"re_924cbd6d24f2437638e28395","changed_in":6,"version":2}],"booked":[["gateway_receivable:main",90000,""],["seller_payable:s_17",-87336,"s_17"],["fee_income",-1800,"s_17"],["gst_payable",-324,"s_17"],["tcs_payable",-450,"s_17"],["tds_payable",-90,"s_17"]],"postings":3,"seen_events":["evt_f14d910cdcd89d6faf3bc73a"],"version":4,"revision":6}'),
	('pay_1a2e217549cc14496e6244123e4585f', 95, 'ord_invented', 1, 'upi', 100000, 'INR', '2027-01-04 19:05:09.532724+00', 5, 'partially_refunded', 'main', 'ch_d480c12326daa32bc365addc', '361124789885', 'order', 100000, 'INR', 0, '2027-01-04 19:05:09.558072+00', NULL, '{"id":"pay_1a2e217549cc14496e6244123e4585f","order_id":"ord_invented","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T19:05:09.532724Z","updated_at":"2027-01-04T19:05:09.794438Z","expires_at":"2027-01-04T19:35:09.532724Z","errand":["2027-01-04T19:05:09.532724Z",null,0,1,"2027-01-04T19:05:09.532724Z","2027-01-04T19:05:09.532724Z"],"status":"partially_refunded","gateway":"main","route_reason":"only choice","gateway_id":"ch_d480c12326daa32bc365addc","aliases":["dp_invented"],"rrn":"361124789885","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T19:05:09.558072Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"refunds":[{"id":"rf_1a2e21755a23baacc133afc2864f15f","amount":30000,"status":"succeeded","errand":["2027-01-04T19:05:09.794438Z",null,0,0,null,null],"origin":"gateway","parts":[30000],"moved":30000,"gateway_id":"re_invented","changed_in":5,"version":2}],"disputes":[{"id":"dp_1a2e2175592fea5d1a2972709b0255f","gateway_id":"dp_invented","amount":20000,"status":"lost","created_at":"2027-01-04T19:05:09.778507Z","version":1}],"booked":[["gateway_receivable:main",50000,""],["seller_payable:s_17",-48520,"s_17"],["fee_income",-1000,"s_17"],["gst_payable",-180,"s_17"],["tcs_payable",-250,"s_17"],["tds_payable",-50,"s_17"]],"postings":4,"seen_events":["evt_76ae4c7b530d551a907beea2"],"version":5,"revision":5}'),
	('pay_1a2e21754cd0234e2105699d9ec7163', 99, 'ord_real', 1, 'upi', 100000, 'INR', '2027-01-04 19:05:09.581491+00', 4, 'partially_refunded', 'main', 'ch_1b029623cc46b2bfa18d7f9f', '645347296742', 'order', 100000, 'INR', 0, '2027-01-04 19:05:09.601663+00', NULL, '{"id":"pay_1a2e21754cd0234e2105699d9ec7163","order_id":"ord_real","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T19:05:09.581491Z","updated_at":"2027-01-04T19:05:09.778643Z","expires_at":"2027-01-04T19:35:09.581491Z","errand":["2027-01-04T19:05:09.581491Z",null,0,1,"2027-01-04T19:05:09.581491Z","2027-01-04T19:05:09.581491Z"],"status":"partially_refunded","gateway":"main","route_reason":"only choice","gateway_id":"ch_1b029623cc46b2bfa18d7f9f","rrn":"645347296742","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T19:05:09.601663Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"refunds":[{"id":"rf_1a2e2175592835ce32e3d834c498c63","amount":5000,"status":"succeeded","errand":["2027-01-04T19:05:09.778643Z",null,0,0,null,null],"origin":"gateway","parts":[5000],"moved":5000,"gateway_id":"re_e8f97599b35e026333d12278","changed_in":4,"version":2}],"booked":[["gateway_receivable:main",95000,""],["seller_payable:s_17",-92188,"s_17"],["fee_income",-1900,"s_17"],["gst_payable",-342,"s_17"],["tcs_payable",-475,"s_17"],["tds_payable",-95,"s_17"]],"postings":3,"seen_events":["evt_b4787973311c91bc56d1e8a4"],"version":4,"revision":4}'),
	('pay_1a2e21754f434fa86de65bc6cd115bd', 189, 'ord_unpaid', 1, 'upi', 100000, 'INR', '2027-01-04 19:05:09.620964+00', 3, 'captured', 'main', 'ch_4b585d79e3ec7862b291d122', NULL, 'order', 100000, 'INR', 0, '2027-01-04 19:05:09.776857+00', NULL, '{"id":"pay_1a2e21754f434fa86de65bc6cd115bd","order_id":"ord_unpaid","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T19:05:09.620964Z","updated_at":"2027-01-04T19:05:09.776857Z","expires_at":"2027-01-04T19:35:09.620964Z","errand":["2027-01-04T19:05:09.620964Z",null,0,1,"2027-01-04T19:05:09.620964Z","2027-01-04T19:05:09.620964Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_4b585d79e3ec7862b291d122","aliases":["ch_4b585d79e3ec7862b291d122"],"funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T19:05:09.776857Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"booked":[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"postings":1,"version":3,"revision":3}');
INSERT INTO payments.recon_progress VALUES
	('main', '2027-01-03 18:30:00+00');
INSERT INTO payments.refunds VALUES
	('rf_1a2e21754fe76d3bd06339fce47fca8', 168, 'pay_1a2e21753f7e35d3bd679c24870c1a8', 'succeeded', 10000, 'INR', 'main', 're_924cbd6d24f2437638e28395', 'source', '2027-01-04 19:05:09.631257+00', '2027-01-04 19:05:09.777139+00'),
	('rf_1a2e2175592835ce32e3d834c498c63', 99, 'pay_1a2e21754cd0234e2105699d9ec7163', 'succeeded', 5000, 'INR', 'main', 're_e8f97599b35e026333d12278', 'source', '2027-01-04 19:05:09.778643+00', '2027-01-04 19:05:09.785068+00'),
	('rf_1a2e21755a23baacc133afc2864f15f', 95, 'pay_1a2e217549cc14496e6244123e4585f', 'succeeded', 30000, 'INR', 'main', 're_invented', 'source', '2027-01-04 19:05:09.794438+00', '2027-01-04 19:05:09.794667+00');
INSERT INTO payments.schedule VALUES
	(true, NULL, NULL, '-infinity');
INSERT INTO payments.seller_lines VALUES
	('s_17', 'pay_1a2e21753f7e35d3bd679c24870c1a8:1', 168, 'capture', 'INR', 97040, '2027-01-04 19:05:09.439029+00', NULL),
	('s_17', 'pay_1a2e2175466bc21bac14a66596ec4b6:1', 182, 'capture', 'INR', 97040, '2027-01-04 19:05:09.517522+00', NULL),
	('s_17', 'pay_1a2e217549cc14496e6244123e4585f:1', 95, 'capture', 'INR', 97040, '2027-01-04 19:05:09.558072+00', NULL),
	('s_17', 'pay_1a2e21754cd0234e2105699d9ec7163:1', 99, 'capture', 'INR', 97040, '2027-01-04 19:05:09.601663+00', NULL),
	('s_17', 'pay_1a2e21753f7e35d3bd679c24870c1a8:2', 168, 'refund_accepted', 'INR', -9704, '2027-01-04 19:05:09.631257+00', NULL),
	('s_17', 'pay_1a2e21754f434fa86de65bc6cd115bd:1', 189, 'capture', 'INR', 97040, '2027-01-04 19:05:09.776857+00', NULL),
	('s_17', 'pay_1a2e217549cc14496e6244123e4585f:2', 95, 'dispute_lost', 'INR', -19408, '2027-01-04 19:05:09.778507+00', NULL),
	('s_17', 'pay_1a2e21754cd0234e2105699d9ec7163:2', 99, 'refund_accepted', 'INR', -4852, '2027-01-04 19:05:09.778643+00', NULL),
	('s_17', 'pay_1a2e217549cc14496e6244123e4585f:3', 95, 'refund_accepted', 'INR', -29112, '2027-01-04 19:05:09.794438+00', NULL);
INSERT INTO payments.settled_items VALUES
	(1, 1, 168, true, 'pay_1a2e21753f7e35d3bd679c24870c1a8', 'payment', '', 'ch_8d5f6a69dd7ed388d382425c'),
	(1, 2, 182, true, 'pay_1a2e2175466bc21bac14a66596ec4b6', 'payment', '', 'ch_00182255f968a7e3c0437575'),
	(1, 2, 168, true, 'pay_1a2e21753f7e35d3bd679c24870c1a8', 'refund', 'rf_1a2e21754fe76d3bd06339fce47fca8', 're_924cbd6d24f2437638e28395'),
	(1, 2, 95, true, 'pay_1a2e217549cc14496e6244123e4585f', 'refund', 'rf_1a2e21755a23baacc133afc2864f15f', 're_invented'),
	(1, 2, 95, true, 'pay_1a2e217549cc14496e6244123e4585f', 'dispute', 'dp_1a2e2175592fea5d1a2972709b0255f', 'dp_invented'),
	(1, 2, 99, true, 'pay_1a2e21754cd0234e2105699d9ec7163', 'refund', 'rf_1a2e2175592835ce32e3d834c498c63', 're_e8f97599b35e026333d12278'),
	(1, 2, 189, true, 'pay_1a2e21754f434fa86de65bc6cd115bd', 'payment', '', 'ch_4b585d79e3ec7862b291d122');
INSERT INTO payments.settlement_batches OVERRIDING SYSTEM VALUE VALUES
	(1, 'main', 'setl_1', 'INR', '2027-01-05', 'AXISCN0000000001', '{AXISCN0000000001}', 7, 235000, 0, 0, DEFAULT, 0, 2, 2, '2027-01-04 19:05:09.867932+00', false, 1, '[["bank",235000,""],["gateway_receivable:main",-235000,""]]', NULL);
INSERT INTO payments.settlement_lines VALUES
	(1, 1, 1, 2, 100000, 0, 0, 99, 'payment', 'ch_8d5f6a69dd7ed388d382425c', 'pay_1a2e21753f7e35d3bd679c24870c1a8', NULL, NULL),
	(1, 2, 2, 3, 100000, 0, 0, 53, 'payment', 'ch_00182255f968a7e3c0437575', 'pay_1a2e2175466bc21bac14a66596ec4b6', NULL, NULL),
	(1, 2, 2, 4, 100000, 0, 0, 50, 'payment', 'ch_4b585d79e3ec7862b291d122', 'pay_1a2e21754f434fa86de65bc6cd115bd', NULL, NULL),
	(1, 2, 2, 5, -30000, 0, 0, 100, 'refund', 're_invented', 'pay_1a2e217549cc14496e6244123e4585f', NULL, NULL),
	(1, 2, 2, 6, -20000, 0, 0, 100, 'dispute', 'dp_invented', 'pay_1a2e217549cc14496e6244123e4585f', NULL, NULL),
	(1, 2, 2, 7, -10000, 0, 0, 53, 'refund', 're_924cbd6d24f2437638e28395', 'rf_1a2e21754fe76d3bd06339fce47fca8', NULL, NULL),
	(1, 2, 2, 8, -5000, 0, 0, 56, 'refund', 're_e8f97599b35e026333d12278', 'pay_1a2e21754cd0234e2105699d9ec7163', NULL, NULL);
INSERT INTO payments.source_chunks VALUES
	(1, 1, 1, '\x7801454dcb0ac23010bcf75bb69247d3a447f1d44b0f7af11662b251a14d4b9aa2f97b1b415c9819186666574c69c40943d24f075b8ab07e1da7e700292f08113d460c16e16e12be4c2e4133cd5b48e011219937d82d9648aef6f2a8291caffde53490df516084c99ad09a08584c2eef8a6a6a18322a05f712b970fce65ad959d628492c350aec432b277c6bdace39898e2bb583354c58a0fbfa8110f8533f9cab0f44254068'),
	(2, 1, 1, '\x7801ad524d6f1d210cbcf7b7b01118dbc0b1ea29971c9a4b6f2bc0a67d52b279dab79bf4fdfb40d44f29876a55244042c633e3998b6edb833eeab2cd2731fbb69acbdb8bcc4f8bd9ae6735ab365d75a96abee64d5ff27514e6c7a77dd94c53355bfe6eeabe8e92eb87fef96176e6e397dbfb4f77f6e772062c84c9bac99239e7eb801bf7ec3228b840be05f524be0887540163b0d5e568eab7390a35ce9c44828a8fb16f40a06a5cef7e63adf97ddcde7d3e4a00994b05577275989929b1562c3c0858eb2200514b1c73a7592dfa4081fe3381861e5b8e2cca542a57718e8a0c0258289284a45e6b880c05921307709c40b7745fe42f0730d52e1dbb6e0644075eb1a3b6eefe7c5a9ebb5f2a66f207272ea7cb79dff49f00e5fc07201c04fc21706dbf12864d038f8059f63eb5aa185aed09ebfa1260edc113c006dd5af65121fa4466ea113b94b0f7e65bc582c79e764b9c92a4eea5633ff035b61428a5e2492d747a7eb81ba299e81df8571ec6ff94'),
	(3, 1, 1, '\x78019d8e314f03310c85777e8b5b394ee2e446c4d4a5032c6c912f7100a9bd56d79ccafd7b2e488889054bf693ace7e7efa6ad9df4ac534b1f059636c3ed7b53d26582b65e1566ad3aeb9415dea4e95dd66e94f365991a545568f2097999bb657dd88e4fc9c0e3ebe1e5e9883f658090c20ecd0e3d5c65edefba2623a4648277cc6326334a364e98fdc09addc890df13a28944ded781a304b5199d0d3e78305bfa1e117ec7e1f8fc5f005bb7685fec58380c995c0c988dc40e108baf2c3c9412b4d818b726473eff01f0051c5c6153'),
	(4, 1, 1, '\x780173492c49d5f14b2c2a4a2cc9cccfd371494dca2cd1712e4a4d01524e89398979c9a95c06a6fa0686fa460646e63a7eae6e210ace41baee8e21aee18e91ba8e119ec1ce7e063060a8a363646c6aa0676000a3b900aff01a1e');
INSERT INTO payments.source_files OVERRIDING SYSTEM VALUE VALUES
	(1, '\xb3503b49dac68850cfd20af58cb1be00972a8c07a4a2719519abeaf1e860cf55', 'main', 'download-0.csv', 208, 1, 1, '2027-01-04 19:05:09.65576+00', 'test'),
	(2, '\x52aaabe3d2707bcacbd8304913e000055b50a8e235245d4dabbd1a2fe03b0d74', 'main', 'download-1.csv', 945, 7, 6, '2027-01-04 19:05:09.687338+00', 'test'),
	(3, '\xda5e3a98636f9c3c40f3f0f7e9455cb88517bb0b88ccc8792cc66f4a3ac71cf8', 'main', 'download-2.csv', 337, 2, 0, '2027-01-04 19:05:09.701698+00', 'test'),
	(4, '\x862af27740e15826ab0aa777093912e5d00d7abf215ad962ac562f15c923bce7', NULL, 'download-3.csv', 97, 1, 1, '2027-01-04 19:05:09.709567+00', 'test');
INSERT INTO payments.statement_accounts VALUES
	(1, NULL, 'INR', 0, 235000, '2027-01-05', '2027-01-05');
INSERT INTO payments.webhook_feed VALUES
	(true, NULL);
SELECT pg_catalog.setval('payments.audit_log_id_seq', 6, true);
SELECT pg_catalog.setval('payments.bank_lines_id_seq', 1, true);
SELECT pg_catalog.setval('payments.rate_rules_id_seq', 1, false);
SELECT pg_catalog.setval('payments.schedule_runs_id_seq', 1, false);
SELECT pg_catalog.setval('payments.settlement_batches_id_seq', 3, true);
SELECT pg_catalog.setval('payments.source_files_id_seq', 4, true);
SELECT pg_catalog.setval('payments.unmatched_parts_part_seq', 3, true);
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
