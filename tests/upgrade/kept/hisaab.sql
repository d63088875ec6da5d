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
	('tcs_payable', 'INR', 3, -505),
	('fee_income', 'INR', 2, -1800),
	('gst_payable', 'INR', 2, -324),
	('tcs_payable', 'INR', 2, -450),
	('tds_payable', 'INR', 2, -90),
	('seller_payable:s_18', 'INR', 2, -34934),
	('gateway_receivable:main', 'INR', 2, 90000),
	('refunds_payable', 'INR', 2, 0),
	('seller_payable:s_17', 'INR', 0, 0),
	('fee_income', 'INR', 0, 0),
	('gst_payable', 'INR', 0, 0),
	('tcs_payable', 'INR', 0, 0),
	('tds_payable', 'INR', 0, 0),
	('tds_payable', 'INR', 3, -101),
	('refunds_payable', 'INR', 0, 0),
	('wallet:b_1', 'INR', 1, -6000),
	('gateway_receivable:wallet', 'INR', 1, -3000),
	('gateway_receivable:wallet', 'INR', 3, 3000),
	('bank', 'INR', 2, -55313),
	('refunds_payable', 'INR', 3, -2000),
	('bank', 'INR', 0, 98327),
	('gateway_fees', 'INR', 0, 570),
	('gst_input', 'INR', 0, 103),
	('gateway_receivable:main', 'INR', 0, -99000),
	('seller_payable:s_17', 'INR', 2, 2911),
	('payouts_in_transit', 'INR', 2, 0),
	('seller_payable:s_18', 'INR', 3, 34934),
	('payouts_in_transit', 'INR', 3, -34934),
	('seller_payable:s_17', 'INR', 1, -97040),
	('fee_income', 'INR', 1, -2000),
	('gst_payable', 'INR', 1, -360),
	('tcs_payable', 'INR', 1, -500),
	('tds_payable', 'INR', 1, -100),
	('gateway_receivable:main', 'INR', 3, 200000),
	('gateway_receivable:main', 'INR', 1, 208000),
	('suspense', 'INR', 1, -99000),
	('disputes_held', 'INR', 3, -100000),
	('seller_payable:s_17', 'INR', 3, -98010),
	('fee_income', 'INR', 3, -2020),
	('gst_payable', 'INR', 3, -364);
INSERT INTO ledger.lanes VALUES
	(1, 4, '\xbfade12311bc23763f3009886ce9e0f94828517411105a43f29ce7d2c51d41be', '2027-01-04 14:14:08.447653+00'),
	(0, 4, '\xcd25bbc846ac4f7a158102e317908eb6590c2c59bba3780e86e0b17e962f9dbd', '2027-01-04 14:14:08.2413+00'),
	(2, 5, '\xffa112cff9d4ba3a5342838811dc0dcee9c3bf92246886036eb524f4f48ecc8a', '2027-01-04 14:14:08.241346+00'),
	(3, 6, '\xee528b655d00a1ce19a94f3a437679654ea38eea176872c9b0b4b7e9ec478ab2', '2027-01-04 14:14:08.470648+00');
INSERT INTO ledger.migrations VALUES
	('001_ledger.sql', '2027-01-04 14:14:05.460649+00'),
	('002_closing_and_archive.sql', '2027-01-04 14:14:05.460649+00');
INSERT INTO ledger.movements VALUES
	('gateway_receivable:main', 'INR', 2, '2027-01-04 14:14:06.08592+00', 1, '{1}', 100000),
	('seller_payable:s_17', 'INR', 2, '2027-01-04 14:14:06.08592+00', 1, '{1}', -58224),
	('fee_income', 'INR', 2, '2027-01-04 14:14:06.08592+00', 1, '{1}', -2000),
	('gst_payable', 'INR', 2, '2027-01-04 14:14:06.08592+00', 1, '{1}', -360),
	('tcs_payable', 'INR', 2, '2027-01-04 14:14:06.08592+00', 1, '{1}', -500),
	('tds_payable', 'INR', 2, '2027-01-04 14:14:06.08592+00', 1, '{1}', -100),
	('seller_payable:s_18', 'INR', 2, '2027-01-04 14:14:06.08592+00', 1, '{1}', -38816),
	('seller_payable:s_17', 'INR', 2, '2027-01-04 14:14:06.150538+00', 2, '{2}', -52402),
	('fee_income', 'INR', 2, '2027-01-04 14:14:06.150538+00', 2, '{2}', -1800),
	('gst_payable', 'INR', 2, '2027-01-04 14:14:06.150538+00', 2, '{2}', -324),
	('tcs_payable', 'INR', 2, '2027-01-04 14:14:06.150538+00', 2, '{2}', -450),
	('tds_payable', 'INR', 2, '2027-01-04 14:14:06.150538+00', 2, '{2}', -90),
	('seller_payable:s_18', 'INR', 2, '2027-01-04 14:14:06.150538+00', 2, '{2}', -34934),
	('refunds_payable', 'INR', 2, '2027-01-04 14:14:06.150538+00', 2, '{2}', -10000),
	('gateway_receivable:main', 'INR', 2, '2027-01-04 14:14:06.17306+00', 3, '{3}', 90000),
	('refunds_payable', 'INR', 2, '2027-01-04 14:14:06.17306+00', 3, '{3}', 0),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 14:14:06.253485+00', 1, '{1}', 5000),
	('seller_payable:s_17', 'INR', 0, '2027-01-04 14:14:06.253485+00', 1, '{1}', -4852),
	('fee_income', 'INR', 0, '2027-01-04 14:14:06.253485+00', 1, '{1}', -100),
	('gst_payable', 'INR', 0, '2027-01-04 14:14:06.253485+00', 1, '{1}', -18),
	('tcs_payable', 'INR', 0, '2027-01-04 14:14:06.253485+00', 1, '{1}', -25),
	('tds_payable', 'INR', 0, '2027-01-04 14:14:06.253485+00', 1, '{1}', -5),
	('refunds_payable', 'INR', 0, '2027-01-04 14:14:06.312054+00', 2, '{2}', -5000),
	('seller_payable:s_17', 'INR', 0, '2027-01-04 14:14:06.312054+00', 2, '{2}', 0),
	('fee_income', 'INR', 0, '2027-01-04 14:14:06.312054+00', 2, '{2}', 0),
	('gst_payable', 'INR', 0, '2027-01-04 14:14:06.312054+00', 2, '{2}', 0),
	('tcs_payable', 'INR', 0, '2027-01-04 14:14:06.312054+00', 2, '{2}', 0),
	('tds_payable', 'INR', 0, '2027-01-04 14:14:06.312054+00', 2, '{2}', 0),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 14:14:06.334334+00', 3, '{3}', 0),
	('refunds_payable', 'INR', 0, '2027-01-04 14:14:06.334334+00', 3, '{3}', 0),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 14:14:06.407135+00', 1, '{1}', 9000),
	('wallet:b_1', 'INR', 1, '2027-01-04 14:14:06.407135+00', 1, '{1}', -9000),
	('wallet:b_1', 'INR', 1, '2027-01-04 14:14:06.408727+00', 2, '{2}', -6000),
	('gateway_receivable:wallet', 'INR', 1, '2027-01-04 14:14:06.408727+00', 2, '{2}', -3000),
	('gateway_receivable:wallet', 'INR', 3, '2027-01-04 14:14:06.44488+00', 1, '{1}', 3000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 14:14:06.44488+00', 1, '{1}', -2911),
	('fee_income', 'INR', 3, '2027-01-04 14:14:06.44488+00', 1, '{1}', -60),
	('gst_payable', 'INR', 3, '2027-01-04 14:14:06.44488+00', 1, '{1}', -11),
	('tcs_payable', 'INR', 3, '2027-01-04 14:14:06.44488+00', 1, '{1}', -15),
	('tds_payable', 'INR', 3, '2027-01-04 14:14:06.44488+00', 1, '{1}', -3),
	('bank', 'INR', 2, '2027-01-04 14:14:08.106719+00', 4, '{4}', -55313),
	('payouts_in_transit', 'INR', 2, '2027-01-04 14:14:08.106719+00', 4, '{4}', 55313),
	('gateway_receivable:main', 'INR', 3, '2027-01-04 14:14:08.156457+00', 2, '{2}', 100000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 14:14:08.156457+00', 2, '{2}', -99951),
	('fee_income', 'INR', 3, '2027-01-04 14:14:08.156457+00', 2, '{2}', -2060),
	('gst_payable', 'INR', 3, '2027-01-04 14:14:08.156457+00', 2, '{2}', -371),
	('tcs_payable', 'INR', 3, '2027-01-04 14:14:08.156457+00', 2, '{2}', -515),
	('tds_payable', 'INR', 3, '2027-01-04 14:14:08.156457+00', 2, '{2}', -103),
	('bank', 'INR', 0, '2027-01-04 14:14:08.2413+00', 4, '{4}', 98327),
	('gateway_fees', 'INR', 0, '2027-01-04 14:14:08.2413+00', 4, '{4}', 570),
	('gst_input', 'INR', 0, '2027-01-04 14:14:08.2413+00', 4, '{4}', 103),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 14:14:08.2413+00', 4, '{4}', -99000),
	('seller_payable:s_17', 'INR', 2, '2027-01-04 14:14:08.241346+00', 5, '{5}', 2911),
	('payouts_in_transit', 'INR', 2, '2027-01-04 14:14:08.241346+00', 5, '{5}', 0),
	('seller_payable:s_18', 'INR', 3, '2027-01-04 14:14:08.241907+00', 3, '{3}', 34934),
	('payouts_in_transit', 'INR', 3, '2027-01-04 14:14:08.241907+00', 3, '{3}', -34934),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 14:14:08.315138+00', 3, '{3}', 109000),
	('seller_payable:s_17', 'INR', 1, '2027-01-04 14:14:08.315138+00', 3, '{3}', -97040),
	('fee_income', 'INR', 1, '2027-01-04 14:14:08.315138+00', 3, '{3}', -2000),
	('gst_payable', 'INR', 1, '2027-01-04 14:14:08.315138+00', 3, '{3}', -360),
	('tcs_payable', 'INR', 1, '2027-01-04 14:14:08.315138+00', 3, '{3}', -500),
	('tds_payable', 'INR', 1, '2027-01-04 14:14:08.315138+00', 3, '{3}', -100),
	('gateway_receivable:main', 'INR', 3, '2027-01-04 14:14:08.371668+00', 4, '{4}', 200000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 14:14:08.371668+00', 4, '{4}', -196991),
	('fee_income', 'INR', 3, '2027-01-04 14:14:08.371668+00', 4, '{4}', -4060),
	('gst_payable', 'INR', 3, '2027-01-04 14:14:08.371668+00', 4, '{4}', -731),
	('tcs_payable', 'INR', 3, '2027-01-04 14:14:08.371668+00', 4, '{4}', -1015),
	('tds_payable', 'INR', 3, '2027-01-04 14:14:08.371668+00', 4, '{4}', -203),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 14:14:08.447653+00', 4, '{4}', 208000),
	('suspense', 'INR', 1, '2027-01-04 14:14:08.447653+00', 4, '{4}', -99000),
	('disputes_held', 'INR', 3, '2027-01-04 14:14:08.44762+00', 5, '{5}', -100000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 14:14:08.44762+00', 5, '{5}', -99951),
	('fee_income', 'INR', 3, '2027-01-04 14:14:08.44762+00', 5, '{5}', -2060),
	('gst_payable', 'INR', 3, '2027-01-04 14:14:08.44762+00', 5, '{5}', -371),
	('tcs_payable', 'INR', 3, '2027-01-04 14:14:08.44762+00', 5, '{5}', -515),
	('tds_payable', 'INR', 3, '2027-01-04 14:14:08.44762+00', 5, '{5}', -103),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 14:14:08.470648+00', 6, '{6}', -98010),
	('fee_income', 'INR', 3, '2027-01-04 14:14:08.470648+00', 6, '{6}', -2020),
	('gst_payable', 'INR', 3, '2027-01-04 14:14:08.470648+00', 6, '{6}', -364),
	('tcs_payable', 'INR', 3, '2027-01-04 14:14:08.470648+00', 6, '{6}', -505),
	('tds_payable', 'INR', 3, '2027-01-04 14:14:08.470648+00', 6, '{6}', -101),
	('refunds_payable', 'INR', 3, '2027-01-04 14:14:08.470648+00', 6, '{6}', -2000);
INSERT INTO ledger.postings VALUES
	(2, 1, 'pay_1a2e10cdbc13d1398dba30c0c4311ee:1', 'capture', 238, 'INR', '2027-01-04 14:14:06.042553+00', '2027-01-04 14:14:06.08592+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,seller_payable:s_18,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-58224,-1200,-216,-300,-60,-38816,-800,-144,-200,-40}', '{"",s_17,s_17,s_17,s_17,s_17,s_18,s_18,s_18,s_18,s_18}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps', '\x96a6556aa78584ce7163dd14af5f680325b8e0fdfeb8f5a51d4c2bfb743e7381'),
	(2, 2, 'pay_1a2e10cdbc13d1398dba30c0c4311ee:2', 'refund_accepted', 238, 'INR', '2027-01-04 14:14:06.120439+00', '2027-01-04 14:14:06.150538+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,seller_payable:s_18,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{5822,120,22,30,6,3882,80,14,20,4,-10000}', '{s_17,s_17,s_17,s_17,s_17,s_18,s_18,s_18,s_18,s_18,""}', 'rf_1a2e10cdc27f5c7b0abdd507e81dbee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps', '\x7c24c9395aed0859276ab1f1a43252870525880c728fd84553f0cb22f19ed318'),
	(2, 3, 'pay_1a2e10cdbc13d1398dba30c0c4311ee:3', 'refund_succeeded', 238, 'INR', '2027-01-04 14:14:06.13484+00', '2027-01-04 14:14:06.17306+00', '{gateway_receivable:main,refunds_payable}', '{-10000,10000}', '{"",""}', 'rf_1a2e10cdc27f5c7b0abdd507e81dbee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps', '\x3f301d5c6c6ba7682441f2b15debd139b7483a6be3bfe0dfaa2271a7e915943b'),
	(0, 1, 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0:1', 'capture', 208, 'INR', '2027-01-04 14:14:06.215796+00', '2027-01-04 14:14:06.253485+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{5000,-4852,-100,-18,-25,-5}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xe393ea3d1f4328318fa0960d1bc0392f16b5a86fbacaf6accdfc14c3b1990e44'),
	(0, 2, 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0:2', 'refund_accepted', 208, 'INR', '2027-01-04 14:14:06.277041+00', '2027-01-04 14:14:06.312054+00', '{refunds_payable,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{-5000,4852,100,18,25,5}', '{"",s_17,s_17,s_17,s_17,s_17}', 'rf_1a2e10cdcc3a72263743e289fa9ced0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xc83419d434581449a7b154cee3415ce13acc1704bf4f90f1b7073c8a831ea7e2'),
	(0, 3, 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0:3', 'refund_succeeded', 208, 'INR', '2027-01-04 14:14:06.296353+00', '2027-01-04 14:14:06.334334+00', '{gateway_receivable:main,refunds_payable}', '{-5000,5000}', '{"",""}', 'rf_1a2e10cdcc3a72263743e289fa9ced0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x80cac0cd12ace3f7a4ea6028ed93ce45397edba95081ba001987fde881219ad9'),
	(1, 1, 'pay_1a2e10cdd1fbade112f9969f747bed9:1', 'topup', 217, 'INR', '2027-01-04 14:14:06.397919+00', '2027-01-04 14:14:06.407135+00', '{gateway_receivable:main,wallet:b_1}', '{9000,-9000}', '{"",""}', '', '\xa0627b520f2f7c207f553bbca3db3e2438d45f272be31f44db282c068002c11c'),
	(1, 2, 'pay_1a2e10cdd442afc636c11ff1faec27b:wallet', 'wallet_debit', 217, 'INR', '2027-01-04 14:14:06.406002+00', '2027-01-04 14:14:06.408727+00', '{wallet:b_1,gateway_receivable:wallet}', '{3000,-3000}', '{"",""}', '', '\x7515a3eb260d14b398d4ff1590bad90072c3a21b007a60b16a89a04e3a246f38'),
	(3, 1, 'pay_1a2e10cdd442afc636c11ff1faec27b:1', 'capture', 123, 'INR', '2027-01-04 14:14:06.409575+00', '2027-01-04 14:14:06.44488+00', '{gateway_receivable:wallet,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{3000,-2911,-60,-11,-15,-3}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x0caef80d14fd187c7288f97737b6ea1b2d93aed140e839f19fc0b12410c616ae'),
	(2, 4, 'po_74984aa23fd6e988c74b6000000015e:2', 'payout_paid', 94, 'INR', '2027-01-04 14:14:08.078482+00', '2027-01-04 14:14:08.106719+00', '{bank,payouts_in_transit}', '{-55313,55313}', '{"",""}', 'SNDBXN6032789924', '\x8da2eb8c53bafcdedfc3187091e89e4a609288553a676c692bc99a837eb63d6b'),
	(3, 2, 'pay_1a2e10ce3e6b2ae6a57d94096e1be33:1', 'capture', 51, 'INR', '2027-01-04 14:14:08.11283+00', '2027-01-04 14:14:08.156457+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x3fd576f3971e54407f5569842dec78114fb2d89978364d21509bd208b1024253'),
	(0, 4, 'settlement:1:1', 'settlement', 116, 'INR', '2027-01-04 14:14:07.898865+00', '2027-01-04 14:14:08.2413+00', '{bank,gateway_fees,gst_input,gateway_receivable:main}', '{98327,570,103,-99000}', '{"","","",""}', 'main setl_305bdaaf0d1ad0de of 2027-01-04', '\xcd25bbc846ac4f7a158102e317908eb6590c2c59bba3780e86e0b17e962f9dbd'),
	(2, 5, 'po_74984aa23fd6e988c74b6000000015e:1', 'payout_sent', 94, 'INR', '2027-01-04 14:14:08.043888+00', '2027-01-04 14:14:08.241346+00', '{seller_payable:s_17,payouts_in_transit}', '{55313,-55313}', '{s_17,""}', '', '\xffa112cff9d4ba3a5342838811dc0dcee9c3bf92246886036eb524f4f48ecc8a'),
	(3, 3, 'po_d4996049d9e5b977d068000000001cf:1', 'payout_sent', 207, 'INR', '2027-01-04 14:14:08.044189+00', '2027-01-04 14:14:08.241907+00', '{seller_payable:s_18,payouts_in_transit}', '{34934,-34934}', '{s_18,""}', '', '\x6a9d33816c7727e789d2c4f8ae57f8ef1fbbacde82dd2e9375e4f564f0ebbaff'),
	(1, 3, 'pay_1a2e10ce488fc0fcb8abfa244b0d841:1', 'capture', 65, 'INR', '2027-01-04 14:14:08.273278+00', '2027-01-04 14:14:08.315138+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xc989547c2339d44b6cbc46cb1b87e899113b2387b27557cb8d14c82d1eecb346'),
	(3, 4, 'pay_1a2e10ce4c0b72135c841a2204f38df:1', 'capture', 223, 'INR', '2027-01-04 14:14:08.329474+00', '2027-01-04 14:14:08.371668+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x91d044a00eddfabdfd13f46aad9eb78f6b0f8ce66cb4c787765a8b45b73e841e'),
	(1, 4, 'pay_1a2e10ce50cbe66c16e0cc260c700e5:1', 'held_capture', 229, 'INR', '2027-01-04 14:14:08.410874+00', '2027-01-04 14:14:08.447653+00', '{gateway_receivable:main,suspense}', '{99000,-99000}', '{"",""}', '', '\xbfade12311bc23763f3009886ce9e0f94828517411105a43f29ce7d2c51d41be'),
	(3, 5, 'pay_1a2e10ce4c0b72135c841a2204f38df:2', 'dispute_opened', 223, 'INR', '2027-01-04 14:14:08.411511+00', '2027-01-04 14:14:08.44762+00', '{disputes_held,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{-100000,97040,2000,360,500,100}', '{"",s_17,s_17,s_17,s_17,s_17}', 'dp_1a2e10ce51bd71ee3d63fa5f42d0fdf; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xff2f0e09fd7dc1134792c53f65c2da06c8eaac975548798da92b43370878a473'),
	(3, 6, 'pay_1a2e10ce3e6b2ae6a57d94096e1be33:2', 'refund_accepted', 51, 'INR', '2027-01-04 14:14:08.436458+00', '2027-01-04 14:14:08.470648+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{1941,40,7,10,2,-2000}', '{s_17,s_17,s_17,s_17,s_17,""}', 'rf_1a2e10ce534a34c72a5ae7188432e33 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xee528b655d00a1ce19a94f3a437679654ea38eea176872c9b0b4b7e9ec478ab2');
INSERT INTO payments.aliases VALUES
	('dp_c0d7098b4584f4c7a693f123', 'main', 10, 'pay_1a2e10ce4c0b72135c841a2204f38df');
INSERT INTO payments.api_keys VALUES
	('key_eaa4931ff4df159f', '\xca334a015544e55b368af8f72804e7430bf7e9b15f70da23a87989f46c1b7fbc', 'finance', 'finance', NULL, '2027-01-04 14:14:05.712785+00', NULL),
	('key_db33ca093e308138', '\xcfc45bb84cc0a8612cea50fcbedd5111cc4e5e86c9fb22a0226f59850c7f5c2c', 'service', 'service', NULL, '2027-01-04 14:14:05.752163+00', NULL),
	('key_a3a9c333bb839840', '\x18ac3cdf3d2f0340b20777f9ed539353dfd75fdcd80f41723707bffdfe7174d0', 'admin', 'admin', NULL, '2027-01-04 14:14:08.535936+00', NULL);
INSERT INTO payments.audit_log OVERRIDING SYSTEM VALUE VALUES
	(1, '2027-01-04 14:14:05.712785+00', 'test', 'key.created', 'key_eaa4931ff4df159f', '{"name":"finance","role":"finance","seller_id":null}'),
	(2, '2027-01-04 14:14:05.744517+00', 'finance', 'seller.registered', 's_17', '{"name":["","A Store"]}'),
	(3, '2027-01-04 14:14:05.744517+00', 'finance', 'bank_account.registered', 's_17', '{"id":"ba_1a2e10cdaa5c901b131c50a5d80385e","account_last4":"4321","ifsc":"HDFC0000053","asked_by":"finance","asked_at":"2027-01-04T14:14:05.733669Z","effective_at":"2027-01-04T14:14:05.733669Z","approved_by":null}'),
	(4, '2027-01-04 14:14:05.751044+00', 'finance', 'seller.registered', 's_18', '{"name":["","A Store"]}'),
	(5, '2027-01-04 14:14:05.751044+00', 'finance', 'bank_account.registered', 's_18', '{"id":"ba_1a2e10cdab635203a2d02fdd1b3c5cf","account_last4":"4321","ifsc":"HDFC0000053","asked_by":"finance","asked_at":"2027-01-04T14:14:05.750045Z","effective_at":"2027-01-04T14:14:05.750045Z","approved_by":null}'),
	(6, '2027-01-04 14:14:05.752163+00', 'test', 'key.created', 'key_db33ca093e308138', '{"name":"service","role":"service","seller_id":null}'),
	(7, '2027-01-04 14:14:05.761337+00', 'service', 'webhook_endpoint.created', 'whe_1a2e10cdac1ddb9c7c572b492edd8a9', '{"url":"http://127.0.0.1:20077/orders","event_types":["order.paid"],"description":null,"seller_id":null}'),
	(8, '2027-01-04 14:14:06.783471+00', 'cli:root', 'file imported', 'file:1', '{"id":1,"sha256":"1dc6c846468290cdb37521d332911a953067b9d6d46da8add3862a138b81d618","gateway":"main","name":"settlement.csv","size":790,"lines":5,"new_lines":5,"imported_at":"2027-01-04T14:14:06.783471Z","imported_by":"cli:root"}'),
	(9, '2027-01-04 14:14:07.359336+00', 'cli:root', 'file imported', 'file:2', '{"id":2,"sha256":"abb41d228b3ce2486705d7d807e6df1a0b8da4c8a470433f58bd6621259fdc1a","gateway":null,"name":"bank.csv","size":372,"lines":1,"new_lines":1,"imported_at":"2027-01-04T14:14:07.359336Z","imported_by":"cli:root"}'),
	(10, '2027-01-04 14:14:08.425072+00', 'finance', 'journal.requested', 'jrn_1a2e10ce5284eac167561842f26dd9b', '{"id":"jrn_1a2e10ce5284eac167561842f26dd9b","kind":"journal","status":"awaiting_approval","currency":"INR","memo":"goodwill","amount":500,"digest":"5ebf8b4832d226ea47293798225e3d848200ddc688131ef5300fa3c97c8ef82e","reverses":null,"parts":1,"parts_posted":0,"asked_by":"finance","asked_at":"2027-01-04T14:14:08.424742Z","decided_by":null,"decided_at":null,"reason":null,"version":1}'),
	(11, '2027-01-04 14:14:08.452721+00', 'service', 'webhook_endpoint.disabled', 'whe_1a2e10cdac1ddb9c7c572b492edd8a9', '{"seller_id":null}'),
	(12, '2027-01-04 14:14:08.535936+00', 'test', 'key.created', 'key_a3a9c333bb839840', '{"name":"admin","role":"admin","seller_id":null}');
INSERT INTO payments.bank_accounts VALUES
	('s_17', 1, 'ba_1a2e10cdaa5c901b131c50a5d80385e', 'sec_1e469d40922ffd325cbee29653e2bda4', '4321', 'HDFC0000053', 'finance', '2027-01-04 14:14:05.733669+00', '2027-01-04 14:14:05.733669+00', NULL, NULL),
	('s_18', 1, 'ba_1a2e10cdab635203a2d02fdd1b3c5cf', 'sec_c89bf2ffb65e6d1738ad6586df06e40b', '4321', 'HDFC0000053', 'finance', '2027-01-04 14:14:05.750045+00', '2027-01-04 14:14:05.750045+00', NULL, NULL);
INSERT INTO payments.bank_line_keys VALUES
	(1, '2027-01-04/INR/98327/98327/1', 133);
INSERT INTO payments.bank_lines OVERRIDING SYSTEM VALUE VALUES
	(1, 133, 1, 2, 5, '2027-01-04', 98327, 'INR', 'NEFT CR-SNDB0000001-SANDBOX GATEWAY ESCROW-MARKETPLACE-SNDBCN1445866566', 'SNDBCN1445866566', '{CR,ESCROW,GATEWAY,MARKETPLACE,NEFT,SANDBOX,SNDB0000001,SNDBCN1445866566}', 'settlement', NULL);
INSERT INTO payments.batch_credits VALUES
	(1, 1, 98327, NULL);
INSERT INTO payments.cases VALUES
	('case_1a2e10ce51a1a42e4dfd3d30f425d11', 17, 'wrong_amount', 'pay_1a2e10ce50cbe66c16e0cc260c700e5', 'pay_1a2e10ce50cbe66c16e0cc260c700e5', 'main took ₹990.00 where we asked for ₹1,000.00', '2027-01-04 14:14:08.410874+00', '2027-01-09 14:14:08.396118+00', NULL, NULL, NULL, NULL, 1),
	('case_1a2e10ce51b5882eba0d654fee1f364', 100, 'dispute', 'dp_1a2e10ce51bd71ee3d63fa5f42d0fdf', 'pay_1a2e10ce4c0b72135c841a2204f38df', '₹1,000.00 is disputed: answer it at main', '2027-01-04 14:14:08.411511+00', '2027-01-06 14:14:08.411511+00', NULL, NULL, NULL, NULL, 1);
INSERT INTO payments.catch_ups VALUES
	('main', '2027-01-04 14:14:05.690894+00', '2027-01-04 15:14:05.690894+00');
INSERT INTO payments.history VALUES
	('pay_1a2e10cdbc13d1398dba30c0c4311ee', 238, 1, '2027-01-04 14:14:06.017542+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e10cdbc13d1398dba30c0c4311ee', 238, 2, '2027-01-04 14:14:06.029009+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f393336343236303561346131303565393265316432396332222c227265666572656e6365223a227061795f31613265313063646263313364313339386462613330633063343331316565222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636839333634323630356134613130356539326531643239633226616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e10cdbc13d1398dba30c0c4311ee', 238, 4, '2027-01-04 14:14:06.042553+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f393336343236303561346131303565393265316432396332222c227265666572656e6365223a227061795f31613265313063646263313364313339386462613330633063343331316565222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22333930323537343339313231227d'),
	('pay_1a2e10cdbc13d1398dba30c0c4311ee', 238, 5, '2027-01-04 14:14:06.051832+00', 'captured', 'webhook:main', 'event evt_d76e61744a200ac2f458b3a8', '\x7b226576656e745f6964223a226576745f643736653631373434613230306163326634353862336138222c2273656e745f6174223a313739393037323034362c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f393336343236303561346131303565393265316432396332222c227265666572656e6365223a227061795f31613265313063646263313364313339386462613330633063343331316565222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22333930323537343339313231227d7d'),
	('pay_1a2e10cdbc13d1398dba30c0c4311ee', 238, 6, '2027-01-04 14:14:06.120439+00', 'captured', 'api:service', 'refund rf_1a2e10cdc27f5c7b0abdd507e81dbee of ₹100.00 requested', '\x'),
	('pay_1a2e10cdbc13d1398dba30c0c4311ee', 238, 9, '2027-01-04 14:14:06.13484+00', 'partially_refunded', 'webhook:main', 'event evt_f0047f67b3faae67501ca856', '\x7b226576656e745f6964223a226576745f663030343766363762336661616536373530316361383536222c2273656e745f6174223a313739393037323034362c2274797065223a22726566756e64222c2264617461223a7b226964223a2272655f383539313236396563316163316334303531623438316566222c227265666572656e6365223a2272665f31613265313063646332376635633762306162646435303765383164626565222c22737461747573223a22737563636565646564222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613265313063646263313364313339386462613330633063343331316565227d7d'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 208, 1, '2027-01-04 14:14:06.186084+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 208, 2, '2027-01-04 14:14:06.190265+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f656235383738633734636232373066363237336534386635222c227265666572656e6365223a227061795f31613265313063646336393961653137613461623365306631393938636430222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636865623538373863373463623237306636323733653438663526616d3d35302e30302663753d494e52227d7d'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 208, 4, '2027-01-04 14:14:06.215796+00', 'captured', 'webhook:main', 'event evt_a8085a1f06c4fe47c5e9efa1', '\x7b226576656e745f6964223a226576745f613830383561316630366334666534376335653965666131222c2273656e745f6174223a313739393037323034362c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f656235383738633734636232373066363237336534386635222c227265666572656e6365223a227061795f31613265313063646336393961653137613461623365306631393938636430222c22737461747573223a226361707475726564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a353030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22373130393338363630393432227d7d'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 208, 6, '2027-01-04 14:14:06.277041+00', 'captured', 'api:service', 'refund rf_1a2e10cdcc3a72263743e289fa9ced0 of ₹50.00 requested', '\x'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 208, 10, '2027-01-04 14:14:06.296353+00', 'refunded', 'lookup:main', '', '\x7b226964223a2272655f383435613234363936336133363235343161623037623265222c227265666572656e6365223a2272665f31613265313063646363336137323236333734336532383966613963656430222c22737461747573223a22737563636565646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613265313063646336393961653137613461623365306631393938636430227d'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 208, 11, '2027-01-04 14:14:06.301013+00', 'refunded', 'webhook:main', 'event evt_6e37f7464e6ed921dbb86552', '\x7b226576656e745f6964223a226576745f366533376637343634653665643932316462623836353532222c2273656e745f6174223a313739393037323034362c2274797065223a22726566756e64222c2264617461223a7b226964223a2272655f383435613234363936336133363235343161623037623265222c227265666572656e6365223a2272665f31613265313063646363336137323236333734336532383966613963656430222c22737461747573223a22737563636565646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613265313063646336393961653137613461623365306631393938636430227d7d'),
	('pay_1a2e10cdd0525a3b9ac8ad8fb799832', 50, 1, '2027-01-04 14:14:06.341534+00', 'pending', 'api:service', 'routed to main: issued the token', '\x'),
	('pay_1a2e10cdd0525a3b9ac8ad8fb799832', 50, 2, '2027-01-04 14:14:06.346444+00', 'failed', 'reply:main', '', '\x7b226964223a2263685f316161643566363739313637306565313930636130316438222c227265666572656e6365223a227061795f31613265313063646430353235613362396163386164386662373939383332222c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c226661696c7572655f726561736f6e223a226465636c696e6564227d'),
	('pay_1a2e10cdd0e11e5ec70fa40e7329651', 81, 1, '2027-01-04 14:14:06.350705+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e10cdd0e11e5ec70fa40e7329651', 81, 2, '2027-01-04 14:14:06.355976+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f373662373532613461326139663464353539333339323437222c227265666572656e6365223a227061795f31613265313063646430653131653565633730666134306537333239363531222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636837366237353261346132613966346435353933333932343726616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e10cdd0525a3b9ac8ad8fb799832', 50, 3, '2027-01-04 14:14:06.357266+00', 'failed', 'webhook:main', 'event evt_7e475a53499b91f6e971a720', '\x7b226576656e745f6964223a226576745f376534373561353334393962393166366539373161373230222c2273656e745f6174223a313739393037323034362c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f316161643566363739313637306565313930636130316438222c227265666572656e6365223a227061795f31613265313063646430353235613362396163386164386662373939383332222c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c226661696c7572655f726561736f6e223a226465636c696e6564227d7d'),
	('pay_1a2e10cdd0e11e5ec70fa40e7329651', 81, 3, '2027-01-04 14:14:06.35954+00', 'pending', 'api:service', 'void requested', '\x'),
	('pay_1a2e10cdd0e11e5ec70fa40e7329651', 81, 4, '2027-01-04 14:14:06.36402+00', 'voided', 'reply:main', '', '\x7b226964223a2263685f373662373532613461326139663464353539333339323437222c227265666572656e6365223a227061795f31613265313063646430653131653565633730666134306537333239363531222c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963227d'),
	('pay_1a2e10cdd1fbade112f9969f747bed9', 217, 1, '2027-01-04 14:14:06.375419+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e10cdd0e11e5ec70fa40e7329651', 81, 5, '2027-01-04 14:14:06.379036+00', 'voided', 'webhook:main', 'event evt_579a8ef59854847e41e02c29', '\x7b226576656e745f6964223a226576745f353739613865663539383534383437653431653032633239222c2273656e745f6174223a313739393037323034362c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f373662373532613461326139663464353539333339323437222c227265666572656e6365223a227061795f31613265313063646430653131653565633730666134306537333239363531222c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963227d7d'),
	('pay_1a2e10cdd1fbade112f9969f747bed9', 217, 2, '2027-01-04 14:14:06.379261+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f306537623964393836643637346664343333623034666231222c227265666572656e6365223a227061795f31613265313063646431666261646531313266393936396637343762656439222c22737461747573223a2270656e64696e67222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830653762396439383664363734666434333362303466623126616d3d39302e30302663753d494e52227d7d'),
	('pay_1a2e10cdd1fbade112f9969f747bed9', 217, 3, '2027-01-04 14:14:06.397919+00', 'captured', 'webhook:main', 'event evt_0cdb737f157df4bb06ef5023', '\x7b226576656e745f6964223a226576745f306364623733376631353764663462623036656635303233222c2273656e745f6174223a313739393037323034362c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f306537623964393836643637346664343333623034666231222c227265666572656e6365223a227061795f31613265313063646431666261646531313266393936396637343762656439222c22737461747573223a226361707475726564222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a393030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22313835333836393130353530227d7d'),
	('pay_1a2e10cdd442afc636c11ff1faec27b', 123, 1, '2027-01-04 14:14:06.404802+00', 'pending', 'api:service', 'routed to wallet: only choice', '\x'),
	('pay_1a2e10cdd442afc636c11ff1faec27b', 123, 2, '2027-01-04 14:14:06.409575+00', 'captured', 'reply:wallet', '', '\x'),
	('po_74984aa23fd6e988c74b6000000015e', 94, 1, '2027-01-04 14:14:08.043888+00', 'pending', 'finance-1', '', '\x'),
	('po_d4996049d9e5b977d068000000001cf', 207, 1, '2027-01-04 14:14:08.044189+00', 'pending', 'finance-1', '', '\x'),
	('po_74984aa23fd6e988c74b6000000015e', 94, 4, '2027-01-04 14:14:08.078482+00', 'paid', 'webhook', '', '\x7b226576656e745f6964223a226576745f333337316663303236393432653066373931366566313936222c2273656e745f6174223a313739393037323034382c2274797065223a227061796f7574222c2264617461223a7b226964223a22706f5f656434393165313933616230316564353634623665363962222c227265666572656e6365223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c22737461747573223a2270616964222c22616d6f756e74223a35353331332c2263757272656e6379223a22494e52222c22757472223a22534e4442584e36303332373839393234227d7d'),
	('pay_1a2e10ce3e6b2ae6a57d94096e1be33', 51, 1, '2027-01-04 14:14:08.102249+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e10ce488fc0fcb8abfa244b0d841', 65, 1, '2027-01-04 14:14:08.264328+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e10ce488fc0fcb8abfa244b0d841', 65, 2, '2027-01-04 14:14:08.267089+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f383563663039636438643263303438386234653732383338222c227265666572656e6365223a227061795f31613265313063653438386663306663623861626661323434623064383431222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838356366303963643864326330343838623465373238333826616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e10ce3e6b2ae6a57d94096e1be33', 51, 2, '2027-01-04 14:14:08.106758+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f363066626538656533323231373534643436323031343761222c227265666572656e6365223a227061795f31613265313063653365366232616536613537643934303936653162653333222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636836306662653865653332323137353464343632303134376126616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e10ce488fc0fcb8abfa244b0d841', 65, 4, '2027-01-04 14:14:08.273278+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f383563663039636438643263303438386234653732383338222c227265666572656e6365223a227061795f31613265313063653438386663306663623861626661323434623064383431222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22303633313737323233373232227d'),
	('pay_1a2e10ce488fc0fcb8abfa244b0d841', 65, 5, '2027-01-04 14:14:08.284699+00', 'captured', 'webhook:main', 'event evt_caa29369509a019b2df66556', '\x7b226576656e745f6964223a226576745f636161323933363935303961303139623264663636353536222c2273656e745f6174223a313739393037323034382c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f383563663039636438643263303438386234653732383338222c227265666572656e6365223a227061795f31613265313063653438386663306663623861626661323434623064383431222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22303633313737323233373232227d7d'),
	('pay_1a2e10ce4c0b72135c841a2204f38df', 223, 4, '2027-01-04 14:14:08.329474+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f393966373831656462386237346263353261303964646661222c227265666572656e6365223a227061795f31613265313063653463306237323133356338343161323230346633386466222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22313439383533313736373437227d'),
	('pay_1a2e10ce4c0b72135c841a2204f38df', 223, 5, '2027-01-04 14:14:08.347637+00', 'captured', 'webhook:main', 'event evt_ece21417d9164b833fd2d4cf', '\x7b226576656e745f6964223a226576745f656365323134313764393136346238333366643264346366222c2273656e745f6174223a313739393037323034382c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f393966373831656462386237346263353261303964646661222c227265666572656e6365223a227061795f31613265313063653463306237323133356338343161323230346633386466222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22313439383533313736373437227d7d'),
	('pay_1a2e10ce50cbe66c16e0cc260c700e5', 229, 3, '2027-01-04 14:14:08.410874+00', 'unknown', 'webhook:main', 'event evt_35f501c68c03978cafe351ed; main took ₹990.00 where we asked for ₹1,000.00', '\x7b226576656e745f6964223a226576745f333566353031633638633033393738636166653335316564222c2273656e745f6174223a313739393037323034382c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f306637663539643364643966303939313165303731386564222c227265666572656e6365223a227061795f31613265313063653530636265363663313665306363323630633730306535222c22737461747573223a226361707475726564222c22616d6f756e74223a39393030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a39393030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22343733333234333036363832227d7d'),
	('pay_1a2e10ce4c0b72135c841a2204f38df', 223, 6, '2027-01-04 14:14:08.411511+00', 'captured', 'webhook:main', 'event evt_4ac04c26f8b7a2b1948da5f7; dispute dp_1a2e10ce51bd71ee3d63fa5f42d0fdf of ₹1,000.00 opened; ₹1,000.00 is disputed: answer it at main', '\x7b226576656e745f6964223a226576745f346163303463323666386237613262313934386461356637222c2273656e745f6174223a313739393037323034382c2274797065223a2264697370757465222c2264617461223a7b226964223a2264705f633064373039386234353834663463376136393366313233222c227265666572656e6365223a6e756c6c2c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613265313063653463306237323133356338343161323230346633386466227d7d'),
	('pay_1a2e10ce3e6b2ae6a57d94096e1be33', 51, 4, '2027-01-04 14:14:08.11283+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f363066626538656533323231373534643436323031343761222c227265666572656e6365223a227061795f31613265313063653365366232616536613537643934303936653162653333222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22373032383134343239313234227d'),
	('pay_1a2e10ce3e6b2ae6a57d94096e1be33', 51, 5, '2027-01-04 14:14:08.119316+00', 'captured', 'webhook:main', 'event evt_91b188715c60c655dd9ea926', '\x7b226576656e745f6964223a226576745f393162313838373135633630633635356464396561393236222c2273656e745f6174223a313739393037323034382c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f363066626538656533323231373534643436323031343761222c227265666572656e6365223a227061795f31613265313063653365366232616536613537643934303936653162653333222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22373032383134343239313234227d7d'),
	('pay_1a2e10ce4c0b72135c841a2204f38df', 223, 1, '2027-01-04 14:14:08.320788+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e10ce4c0b72135c841a2204f38df', 223, 2, '2027-01-04 14:14:08.323948+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f393966373831656462386237346263353261303964646661222c227265666572656e6365223a227061795f31613265313063653463306237323133356338343161323230346633386466222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636839396637383165646238623734626335326130396464666126616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e10ce50cbe66c16e0cc260c700e5', 229, 1, '2027-01-04 14:14:08.396118+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e10ce50cbe66c16e0cc260c700e5', 229, 2, '2027-01-04 14:14:08.398899+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f306637663539643364643966303939313165303731386564222c227265666572656e6365223a227061795f31613265313063653530636265363663313665306363323630633730306535222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830663766353964336464396630393931316530373138656426616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e10ce52c1936519c953be54d72e7', 231, 1, '2027-01-04 14:14:08.428455+00', 'pending', 'api:service', 'routed to main: issued the token', '\x'),
	('pay_1a2e10ce52c1936519c953be54d72e7', 231, 2, '2027-01-04 14:14:08.430555+00', 'authorized', 'reply:main', '', '\x7b226964223a2263685f646466663761343932653434613836333034653762386130222c227265666572656e6365223a227061795f31613265313063653532633139333635313963393533626535346437326537222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2272726e223a22323635383637343233363939227d'),
	('pay_1a2e10ce530267a952b789c94d646b2', 178, 1, '2027-01-04 14:14:08.432237+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e10ce530267a952b789c94d646b2', 178, 2, '2027-01-04 14:14:08.434634+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f633832633266633834366431656236316536656330643339222c227265666572656e6365223a227061795f31613265313063653533303236376139353262373839633934643634366232222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636863383263326663383436643165623631653665633064333926616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2e10ce3e6b2ae6a57d94096e1be33', 51, 6, '2027-01-04 14:14:08.436458+00', 'captured', 'api:service', 'refund rf_1a2e10ce534a34c72a5ae7188432e33 of ₹20.00 requested', '\x'),
	('pay_1a2e10ce488fc0fcb8abfa244b0d841', 65, 6, '2027-01-04 14:14:08.444278+00', 'captured', 'api:service', 'refund rf_1a2e10ce53b8924da1c83d96bd24241 of ₹600.00 requested', '\x'),
	('pay_1a2e10ce52c1936519c953be54d72e7', 231, 3, '2027-01-04 14:14:08.450564+00', 'authorized', 'webhook:main', 'event evt_3f603f1618955f6fec8e90ec', '\x7b226576656e745f6964223a226576745f336636303366313631383935356636666563386539306563222c2273656e745f6174223a313739393037323034382c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f646466663761343932653434613836333034653762386130222c227265666572656e6365223a227061795f31613265313063653532633139333635313963393533626535346437326537222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2272726e223a22323635383637343233363939227d7d');
INSERT INTO payments.idempotency_keys VALUES
	('\x06d00c621f777995d2711de7d393c757', 6, '\xa267d2f2900bd4b736536ce751003f46', 'pay_1a2e10cdbc13d1398dba30c0c4311ee', 'pay_1a2e10cdbc13d1398dba30c0c4311ee', '2027-01-04 14:14:06.017645+00', 201, '\x7b226964223a227061795f31613265313063646263313364313339386462613330633063343331316565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636839333634323630356134613130356539326531643239633226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393336343236303561346131303565393265316432396332222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3031373534325a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3031373534325a222c2276657273696f6e223a327d'),
	('\x3dfcb278e070784d384ff8122f9b22b6', 61, '\x321cb384e224ab5e7ca4109c459ad173', 'pay_1a2e10cdbc13d1398dba30c0c4311ee', 'rf_1a2e10cdc27f5c7b0abdd507e81dbee', '2027-01-04 14:14:06.120761+00', 201, '\x7b226964223a2272665f31613265313063646332376635633762306162646435303765383164626565222c227061796d656e745f6964223a227061795f31613265313063646263313364313339386462613330633063343331316565222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270656e64696e67222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a363030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a343030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f383539313236396563316163316334303531623438316566222c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3132303433395a222c2276657273696f6e223a317d'),
	('\x4e36d8fdae9c98ee7181d68db2053a45', 78, '\x1ad2f6bb3d2138d04a49b6cefb1d8853', 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0', '2027-01-04 14:14:06.186169+00', 201, '\x7b226964223a227061795f31613265313063646336393961653137613461623365306631393938636430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636865623538373863373463623237306636323733653438663526616d3d35302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656235383738633734636232373066363237336534386635222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3138363038345a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3138363038345a222c2276657273696f6e223a327d'),
	('\xe43c89e6a753216e864ebb5dd8b4d930', 228, '\x2f4cc677b1e087dfbf2dc7a8bea00f1a', 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 'rf_1a2e10cdcc3a72263743e289fa9ced0', '2027-01-04 14:14:06.27735+00', 201, '\x7b226964223a2272665f31613265313063646363336137323236333734336532383966613963656430222c227061796d656e745f6964223a227061795f31613265313063646336393961653137613461623365306631393938636430222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f383435613234363936336133363235343161623037623265222c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3237373034315a222c2276657273696f6e223a317d'),
	('\x00c379c4bfc23fe6b7f1e7aa91791338', 0, '\x774e00b18a91ac02021e2a0a1ef7f159', 'pay_1a2e10cdd0525a3b9ac8ad8fb799832', 'pay_1a2e10cdd0525a3b9ac8ad8fb799832', '2027-01-04 14:14:06.34161+00', 201, '\x7b226964223a227061795f31613265313063646430353235613362396163386164386662373939383332222c226f726465725f6964223a226f72645f6465636c696e6564222c22617474656d7074223a312c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a226465636c696e6564222c2262757965725f6d657373616765223a2254686973207061796d656e7420646964206e6f7420676f207468726f7567682e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2070617920796f7572206f72646572206f722062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316161643566363739313637306565313930636130316438222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3334313533345a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3334313533345a222c2276657273696f6e223a327d'),
	('\x6593053fbacffd3e37f1ae2594b08932', 101, '\x82d017d41c5fe2ba10acf194456df247', 'pay_1a2e10cdd0e11e5ec70fa40e7329651', 'pay_1a2e10cdd0e11e5ec70fa40e7329651', '2027-01-04 14:14:06.350767+00', 201, '\x7b226964223a227061795f31613265313063646430653131653565633730666134306537333239363531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636837366237353261346132613966346435353933333932343726616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373662373532613461326139663464353539333339323437222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3335303730355a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3335303730355a222c2276657273696f6e223a327d'),
	('\x32d96fc90288da59919859d6e0382d5b', 50, '\x4ee56b5de94844ab3669258374d203e6', 'pay_1a2e10cdd0e11e5ec70fa40e7329651', 'pay_1a2e10cdd0e11e5ec70fa40e7329651', '2027-01-04 14:14:06.359574+00', 200, '\x7b226964223a227061795f31613265313063646430653131653565633730666134306537333239363531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2254686973207061796d656e74207761732063616e63656c6c65642e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373662373532613461326139663464353539333339323437222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3335303730355a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3335303730355a222c2276657273696f6e223a337d'),
	('\x691f613f6ed7348a8817da9ec4ab3efd', 105, '\x723ce5ff8d97295135e6b37160d13721', 'pay_1a2e10cdd1fbade112f9969f747bed9', 'pay_1a2e10cdd1fbade112f9969f747bed9', '2027-01-04 14:14:06.375497+00', 201, '\x7b226964223a227061795f31613265313063646431666261646531313266393936396637343762656439222c226f726465725f6964223a2277616c6c65743a625f31222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830653762396439383664363734666434333362303466623126616d3d39302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f306537623964393836643637346664343333623034666231222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3337353431395a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3337353431395a222c2276657273696f6e223a327d'),
	('\x1eadf13e354258f1c9150cfe7e895608', 30, '\xa42ea5ed6cbe3604ca06bc154189e159', 'pay_1a2e10cdd442afc636c11ff1faec27b', 'pay_1a2e10cdd442afc636c11ff1faec27b', '2027-01-04 14:14:06.404861+00', 201, '\x7b226964223a227061795f31613265313063646434343261666336333663313166663166616563323762222c226f726465725f6964223a226f72645f77616c6c6574222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c226d6574686f64223a2277616c6c6574222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a333030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a2277616c6c6574222c22676174657761795f6964223a227061795f31613265313063646434343261666336333663313166663166616563323762222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3430343830325a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3430343830325a222c2276657273696f6e223a327d'),
	('\x142c7d101cd7a8c5674302e74544c3cc', 20, '\xa25c7fcb402fba1ac472b872920e2fa6', 'pay_1a2e10ce3e6b2ae6a57d94096e1be33', 'pay_1a2e10ce3e6b2ae6a57d94096e1be33', '2027-01-04 14:14:08.102314+00', 201, '\x7b226964223a227061795f31613265313063653365366232616536613537643934303936653162653333222c226f726465725f6964223a226f72645f73616c65222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636836306662653865653332323137353464343632303134376126616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363066626538656533323231373534643436323031343761222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3130323234395a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3130323234395a222c2276657273696f6e223a327d'),
	('\x2c7a91fe535d5a766a6d314b89e1b397', 44, '\x44f7a75a600015bf8cbe9ac742a174c7', 'pay_1a2e10ce488fc0fcb8abfa244b0d841', 'pay_1a2e10ce488fc0fcb8abfa244b0d841', '2027-01-04 14:14:08.2644+00', 201, '\x7b226964223a227061795f31613265313063653438386663306663623861626661323434623064383431222c226f726465725f6964223a226f72645f6c61726765222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838356366303963643864326330343838623465373238333826616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f383563663039636438643263303438386234653732383338222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3236343332385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3236343332385a222c2276657273696f6e223a327d'),
	('\x3e8f2cdcdd233e0d0dfb838d8d53dc73', 62, '\xd70d7940128fa7bb01041d0c8155dbfa', 'pay_1a2e10ce4c0b72135c841a2204f38df', 'pay_1a2e10ce4c0b72135c841a2204f38df', '2027-01-04 14:14:08.320834+00', 201, '\x7b226964223a227061795f31613265313063653463306237323133356338343161323230346633386466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636839396637383165646238623734626335326130396464666126616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393966373831656462386237346263353261303964646661222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3332303738385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3332303738385a222c2276657273696f6e223a327d'),
	('\x91c08fe6bd51665e5a5a3746c6fca09d', 145, '\xb068a9056b6d3b3e0e31259ba65e4ecf', 'pay_1a2e10ce50cbe66c16e0cc260c700e5', 'pay_1a2e10ce50cbe66c16e0cc260c700e5', '2027-01-04 14:14:08.396167+00', 201, '\x7b226964223a227061795f31613265313063653530636265363663313665306363323630633730306535222c226f726465725f6964223a226f72645f77726f6e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830663766353964336464396630393931316530373138656426616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f306637663539643364643966303939313165303731386564222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3339363131385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3339363131385a222c2276657273696f6e223a327d'),
	('\x81b78711644c855cbbca2f637001de12', 129, '\x4e05f7889b82685ec75c7876d114510c', '', '', '2027-01-04 14:14:08.424814+00', 201, '\x7b226964223a226a726e5f31613265313063653532383465616331363735363138343266323664643962222c226b696e64223a226a6f75726e616c222c22737461747573223a226177616974696e675f617070726f76616c222c2263757272656e6379223a22494e52222c226d656d6f223a22676f6f6477696c6c222c22616d6f756e74223a3530302c22646967657374223a2235656266386234383332643232366561343732393337393832323565336438343832303064646336383831333165663533303066613363393763386566383265222c227265766572736573223a6e756c6c2c227061727473223a312c2270617274735f706f73746564223a302c2261736b65645f6279223a2266696e616e6365222c2261736b65645f6174223a22323032372d30312d30345431343a31343a30382e3432343734325a222c22646563696465645f6279223a6e756c6c2c22646563696465645f6174223a6e756c6c2c22726561736f6e223a6e756c6c2c2276657273696f6e223a317d'),
	('\xddd49226815ff48ece30e7a96a4b1925', 221, '\xa87a95270beb27a9cb064ee655a23dc7', 'pay_1a2e10ce52c1936519c953be54d72e7', 'pay_1a2e10ce52c1936519c953be54d72e7', '2027-01-04 14:14:08.428511+00', 201, '\x7b226964223a227061795f31613265313063653532633139333635313963393533626535346437326537222c226f726465725f6964223a226f72645f68656c64222c22617474656d7074223a312c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22323635383637343233363939222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f75722062616e6b2068617320736574207468697320616d6f756e7420617369646520666f7220796f7572206f726465722e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f646466663761343932653434613836333034653762386130222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3432383435355a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3432383435355a222c2276657273696f6e223a327d'),
	('\x88dd29172e603167d3fa2f8a9bf52456', 136, '\x9ecaae0c89e7bdbe6cd1be830981d657', 'pay_1a2e10ce530267a952b789c94d646b2', 'pay_1a2e10ce530267a952b789c94d646b2', '2027-01-04 14:14:08.432285+00', 201, '\x7b226964223a227061795f31613265313063653533303236376139353262373839633934643634366232222c226f726465725f6964223a226f72645f70656e64696e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636863383263326663383436643165623631653665633064333926616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633832633266633834366431656236316536656330643339222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3433323233375a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3433323233375a222c2276657273696f6e223a327d'),
	('\x8b01279663deae4d26e7fd9e27ef03eb', 139, '\xa50181b09c15c047f17aa9218d3bfe9d', 'pay_1a2e10ce3e6b2ae6a57d94096e1be33', 'rf_1a2e10ce534a34c72a5ae7188432e33', '2027-01-04 14:14:08.436649+00', 201, '\x7b226964223a2272665f31613265313063653533346133346337326135616537313838343332653333222c227061796d656e745f6964223a227061795f31613265313063653365366232616536613537643934303936653162653333222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270656e64696e67222c22616d6f756e74223a323030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a323030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f373964643030646166393830656663383938333436373562222c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3433363435385a222c2276657273696f6e223a317d'),
	('\xfa6a3af34c5080ef40d2691086263b13', 250, '\x941846a85d9c965f9bbe52b1255de1b1', 'pay_1a2e10ce488fc0fcb8abfa244b0d841', 'rf_1a2e10ce53b8924da1c83d96bd24241', '2027-01-04 14:14:08.444366+00', 201, '\x7b226964223a2272665f31613265313063653533623839323464613163383364393662643234323431222c227061796d656e745f6964223a227061795f31613265313063653438386663306663623861626661323434623064383431222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a226177616974696e675f617070726f76616c222c22616d6f756e74223a36303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3434343237385a222c2276657273696f6e223a317d');
INSERT INTO payments.journal_parts VALUES
	('jrn_1a2e10ce5284eac167561842f26dd9b', 1, '[[["write_offs",500,""],["seller_payable:s_17",-500,"s_17"]]]');
INSERT INTO payments.journals VALUES
	('jrn_1a2e10ce5284eac167561842f26dd9b', 1, 'awaiting_approval', NULL, '{"id":"jrn_1a2e10ce5284eac167561842f26dd9b","kind":"journal","status":"awaiting_approval","currency":"INR","memo":"goodwill","amount":500,"digest":"5ebf8b4832d226ea47293798225e3d848200ddc688131ef5300fa3c97c8ef82e","reverses":null,"parts":1,"parts_posted":0,"asked_by":"finance","asked_at":"2027-01-04T14:14:08.424742Z","decided_by":null,"decided_at":null,"reason":null,"version":1}');
INSERT INTO payments.key_in_force VALUES
	(true, 'e067ae34ca20e792');
INSERT INTO payments.last_known_whole VALUES
	('726');
INSERT INTO payments.match_tallies VALUES
	(1, '2027-01-04', 'refund', 2, -15000, -15000),
	(1, '2027-01-04', 'payment', 3, 114000, 114000);
INSERT INTO payments.migrations VALUES
	('001_payments.sql', '2027-01-04 14:14:05.276804+00'),
	('002_operators.sql', '2027-01-04 14:14:05.276804+00'),
	('003_back_office.sql', '2027-01-04 14:14:05.276804+00'),
	('004_webhooks.sql', '2027-01-04 14:14:05.276804+00'),
	('005_recon.sql', '2027-01-04 14:14:05.276804+00'),
	('006_payouts.sql', '2027-01-04 14:14:05.276804+00'),
	('007_archive.sql', '2027-01-04 14:14:05.276804+00'),
	('008_schedule.sql', '2027-01-04 14:14:05.276804+00'),
	('009_cluster.sql', '2027-01-04 14:14:05.276804+00'),
	('010_restore.sql', '2027-01-04 14:14:05.276804+00'),
	('011_monitoring.sql', '2027-01-04 14:14:05.276804+00'),
	('012_console.sql', '2027-01-04 14:14:05.276804+00');
INSERT INTO payments.money_events VALUES
	('pay_1a2e10cdbc13d1398dba30c0c4311ee:1', 238, '["pay_1a2e10cdbc13d1398dba30c0c4311ee:1","capture",238,"INR","2027-01-04T14:14:06.042553Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-58224,"s_17"],["fee_income",-1200,"s_17"],["gst_payable",-216,"s_17"],["tcs_payable",-300,"s_17"],["tds_payable",-60,"s_17"],["seller_payable:s_18",-38816,"s_18"],["fee_income",-800,"s_18"],["gst_payable",-144,"s_18"],["tcs_payable",-200,"s_18"],["tds_payable",-40,"s_18"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10cdbc13d1398dba30c0c4311ee:2', 238, '["pay_1a2e10cdbc13d1398dba30c0c4311ee:2","refund_accepted",238,"INR","2027-01-04T14:14:06.120439Z",[["seller_payable:s_17",5822,"s_17"],["fee_income",120,"s_17"],["gst_payable",22,"s_17"],["tcs_payable",30,"s_17"],["tds_payable",6,"s_17"],["seller_payable:s_18",3882,"s_18"],["fee_income",80,"s_18"],["gst_payable",14,"s_18"],["tcs_payable",20,"s_18"],["tds_payable",4,"s_18"],["refunds_payable",-10000,""]],"rf_1a2e10cdc27f5c7b0abdd507e81dbee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10cdbc13d1398dba30c0c4311ee:3', 238, '["pay_1a2e10cdbc13d1398dba30c0c4311ee:3","refund_succeeded",238,"INR","2027-01-04T14:14:06.134840Z",[["gateway_receivable:main",-10000,""],["refunds_payable",10000,""]],"rf_1a2e10cdc27f5c7b0abdd507e81dbee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0:1', 208, '["pay_1a2e10cdc699ae17a4ab3e0f1998cd0:1","capture",208,"INR","2027-01-04T14:14:06.215796Z",[["gateway_receivable:main",5000,""],["seller_payable:s_17",-4852,"s_17"],["fee_income",-100,"s_17"],["gst_payable",-18,"s_17"],["tcs_payable",-25,"s_17"],["tds_payable",-5,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0:2', 208, '["pay_1a2e10cdc699ae17a4ab3e0f1998cd0:2","refund_accepted",208,"INR","2027-01-04T14:14:06.277041Z",[["refunds_payable",-5000,""],["seller_payable:s_17",4852,"s_17"],["fee_income",100,"s_17"],["gst_payable",18,"s_17"],["tcs_payable",25,"s_17"],["tds_payable",5,"s_17"]],"rf_1a2e10cdcc3a72263743e289fa9ced0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0:3', 208, '["pay_1a2e10cdc699ae17a4ab3e0f1998cd0:3","refund_succeeded",208,"INR","2027-01-04T14:14:06.296353Z",[["gateway_receivable:main",-5000,""],["refunds_payable",5000,""]],"rf_1a2e10cdcc3a72263743e289fa9ced0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10cdd1fbade112f9969f747bed9:1', 217, '["pay_1a2e10cdd1fbade112f9969f747bed9:1","topup",217,"INR","2027-01-04T14:14:06.397919Z",[["gateway_receivable:main",9000,""],["wallet:b_1",-9000,""]],""]'),
	('pay_1a2e10cdd442afc636c11ff1faec27b:1', 123, '["pay_1a2e10cdd442afc636c11ff1faec27b:1","capture",123,"INR","2027-01-04T14:14:06.409575Z",[["gateway_receivable:wallet",3000,""],["seller_payable:s_17",-2911,"s_17"],["fee_income",-60,"s_17"],["gst_payable",-11,"s_17"],["tcs_payable",-15,"s_17"],["tds_payable",-3,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('settlement:1:1', 116, '["settlement:1:1","settlement",116,"INR","2027-01-04T14:14:07.898865Z",[["bank",98327,""],["gateway_fees",570,""],["gst_input",103,""],["gateway_receivable:main",-99000,""]],"main setl_305bdaaf0d1ad0de of 2027-01-04"]'),
	('po_74984aa23fd6e988c74b6000000015e:1', 94, '["po_74984aa23fd6e988c74b6000000015e:1","payout_sent",94,"INR","2027-01-04T14:14:08.043888Z",[["seller_payable:s_17",55313,"s_17"],["payouts_in_transit",-55313,""]],""]'),
	('po_d4996049d9e5b977d068000000001cf:1', 207, '["po_d4996049d9e5b977d068000000001cf:1","payout_sent",207,"INR","2027-01-04T14:14:08.044189Z",[["seller_payable:s_18",34934,"s_18"],["payouts_in_transit",-34934,""]],""]'),
	('po_74984aa23fd6e988c74b6000000015e:2', 94, '["po_74984aa23fd6e988c74b6000000015e:2","payout_paid",94,"INR","2027-01-04T14:14:08.078482Z",[["bank",-55313,""],["payouts_in_transit",55313,""]],"SNDBXN6032789924"]'),
	('pay_1a2e10ce3e6b2ae6a57d94096e1be33:1', 51, '["pay_1a2e10ce3e6b2ae6a57d94096e1be33:1","capture",51,"INR","2027-01-04T14:14:08.112830Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10ce488fc0fcb8abfa244b0d841:1', 65, '["pay_1a2e10ce488fc0fcb8abfa244b0d841:1","capture",65,"INR","2027-01-04T14:14:08.273278Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10ce4c0b72135c841a2204f38df:1', 223, '["pay_1a2e10ce4c0b72135c841a2204f38df:1","capture",223,"INR","2027-01-04T14:14:08.329474Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10ce50cbe66c16e0cc260c700e5:1', 229, '["pay_1a2e10ce50cbe66c16e0cc260c700e5:1","held_capture",229,"INR","2027-01-04T14:14:08.410874Z",[["gateway_receivable:main",99000,""],["suspense",-99000,""]],""]'),
	('pay_1a2e10ce4c0b72135c841a2204f38df:2', 223, '["pay_1a2e10ce4c0b72135c841a2204f38df:2","dispute_opened",223,"INR","2027-01-04T14:14:08.411511Z",[["disputes_held",-100000,""],["seller_payable:s_17",97040,"s_17"],["fee_income",2000,"s_17"],["gst_payable",360,"s_17"],["tcs_payable",500,"s_17"],["tds_payable",100,"s_17"]],"dp_1a2e10ce51bd71ee3d63fa5f42d0fdf; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2e10ce3e6b2ae6a57d94096e1be33:2', 51, '["pay_1a2e10ce3e6b2ae6a57d94096e1be33:2","refund_accepted",51,"INR","2027-01-04T14:14:08.436458Z",[["seller_payable:s_17",1941,"s_17"],["fee_income",40,"s_17"],["gst_payable",7,"s_17"],["tcs_payable",10,"s_17"],["tds_payable",2,"s_17"],["refunds_payable",-2000,""]],"rf_1a2e10ce534a34c72a5ae7188432e33 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]');
INSERT INTO payments.orders VALUES
	('ord_split', 238, 2, 'paid', '{"id":"ord_split","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":60000,"taxable_amount":60000},{"seller_id":"s_18","amount":40000,"taxable_amount":40000}],"created_at":"2027-01-04T14:14:06.017542Z","status":"paid","attempts":1,"paid_by":"pay_1a2e10cdbc13d1398dba30c0c4311ee","paid_amount":100000,"version":2,"revision":2}'),
	('ord_returned', 208, 2, 'paid', '{"id":"ord_returned","amount":5000,"currency":"INR","splits":[{"seller_id":"s_17","amount":5000,"taxable_amount":5000}],"created_at":"2027-01-04T14:14:06.186084Z","status":"paid","attempts":1,"paid_by":"pay_1a2e10cdc699ae17a4ab3e0f1998cd0","paid_amount":5000,"version":2,"revision":2}'),
	('ord_declined', 50, 2, 'open', '{"id":"ord_declined","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T14:14:06.341534Z","attempts":1,"revision":2}'),
	('ord_voided', 81, 2, 'open', '{"id":"ord_voided","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T14:14:06.350705Z","attempts":1,"revision":2}'),
	('wallet:b_1', 217, 2, 'open', '{"id":"wallet:b_1","amount":0,"currency":"INR","splits":[],"created_at":"2027-01-04T14:14:06.375419Z","attempts":1,"revision":2}'),
	('ord_wallet', 123, 2, 'paid', '{"id":"ord_wallet","amount":3000,"currency":"INR","splits":[{"seller_id":"s_17","amount":3000,"taxable_amount":3000}],"created_at":"2027-01-04T14:14:06.404802Z","status":"paid","attempts":1,"paid_by":"pay_1a2e10cdd442afc636c11ff1faec27b","paid_amount":3000,"version":2,"revision":2}'),
	('ord_sale', 51, 2, 'paid', '{"id":"ord_sale","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T14:14:08.102249Z","status":"paid","attempts":1,"paid_by":"pay_1a2e10ce3e6b2ae6a57d94096e1be33","paid_amount":100000,"version":2,"revision":2}'),
	('ord_large', 65, 2, 'paid', '{"id":"ord_large","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T14:14:08.264328Z","status":"paid","attempts":1,"paid_by":"pay_1a2e10ce488fc0fcb8abfa244b0d841","paid_amount":100000,"version":2,"revision":2}'),
	('ord_disputed', 223, 2, 'paid', '{"id":"ord_disputed","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T14:14:08.320788Z","status":"paid","attempts":1,"paid_by":"pay_1a2e10ce4c0b72135c841a2204f38df","paid_amount":100000,"version":2,"revision":2}'),
	('ord_wrong', 229, 1, 'open', '{"id":"ord_wrong","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T14:14:08.396118Z","attempts":1,"live_payment_id":"pay_1a2e10ce50cbe66c16e0cc260c700e5","revision":1}'),
	('ord_held', 231, 1, 'open', '{"id":"ord_held","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T14:14:08.428455Z","attempts":1,"live_payment_id":"pay_1a2e10ce52c1936519c953be54d72e7","revision":1}'),
	('ord_pending', 178, 1, 'open', '{"id":"ord_pending","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T14:14:08.432237Z","attempts":1,"live_payment_id":"pay_1a2e10ce530267a952b789c94d646b2","revision":1}');
INSERT INTO payments.outbox VALUES
	('obx_1a2e10cdbcdf29b6ba5aa0621c7d31d', 29, '{"\\x7b226964223a227061795f316132653130636462633133643133393864626133306330633433313165652d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265313063646263313364313339386462613330633063343331316565222c2274696d65223a22323032372d30312d30345431343a31343a30362e3032393030395a222c2264617461223a7b226964223a227061795f31613265313063646263313364313339386462613330633063343331316565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636839333634323630356134613130356539326531643239633226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393336343236303561346131303565393265316432396332222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3031373534325a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3031373534325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.029688+00'),
	('obx_1a2e10cdbda28a6488010b89335f759', 89, '{"\\x7b226964223a227061795f316132653130636462633133643133393864626133306330633433313165652d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265313063646263313364313339386462613330633063343331316565222c2274696d65223a22323032372d30312d30345431343a31343a30362e3034323535335a222c2264617461223a7b226964223a227061795f31613265313063646263313364313339386462613330633063343331316565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22333930323537343339313231222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393336343236303561346131303565393265316432396332222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3031373534325a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3031373534325a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653130636462633133643133393864626133306330633433313165652d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73706c6974222c2274696d65223a22323032372d30312d30345431343a31343a30362e3034323535335a222c2264617461223a7b226964223a226f72645f73706c6974222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063646263313364313339386462613330633063343331316565222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3031373534325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.043101+00'),
	('obx_1a2e10cdc2860447a640a1291a634af', 175, '{"\\x7b226964223a227061795f316132653130636462633133643133393864626133306330633433313165652d362d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613265313063646332376635633762306162646435303765383164626565222c2274696d65223a22323032372d30312d30345431343a31343a30362e3132303433395a222c2264617461223a7b226964223a2272665f31613265313063646332376635633762306162646435303765383164626565222c227061796d656e745f6964223a227061795f31613265313063646263313364313339386462613330633063343331316565222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270656e64696e67222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a363030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a343030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3132303433395a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.121097+00'),
	('obx_1a2e10ce3ce52e3dc0ad668e516620c', 12, '{"\\x7b226964223a22706f5f373439383461613233666436653938386337346236303030303030303135652d32222c2274797065223a227061796f75742e70616964222c227375626a656374223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2274696d65223a22323032372d30312d30345431343a31343a30382e3037383438325a222c2264617461223a7b226964223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2273656c6c65725f6964223a22735f3137222c22646179223a22323032372d30312d3034222c22616d6f756e74223a35353331332c2263757272656e6379223a22494e52222c22737461747573223a2270616964222c22726573657276655f6b657074223a302c22726573657276655f72656c6561736564223a302c226163636f756e745f6c61737434223a2234333231222c2269667363223a224844464330303030303533222c2267617465776179223a226d61696e222c22676174657761795f6964223a22706f5f656434393165313933616230316564353634623665363962222c22757472223a22534e4442584e36303332373839393234222c226661696c7572655f726561736f6e223a6e756c6c2c2273656e745f6174223a22323032372d30312d30345431343a31343a30382e3036313134335a222c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3034333838385a222c22757064617465645f6174223a22323032372d30312d30345431343a31343a30382e3037383438325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.078933+00'),
	('obx_1a2e10ce48bab30733b51fe3fa33800', 0, '{"\\x7b226964223a227061795f316132653130636534383866633066636238616266613234346230643834312d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265313063653438386663306663623861626661323434623064383431222c2274696d65223a22323032372d30312d30345431343a31343a30382e3236373038395a222c2264617461223a7b226964223a227061795f31613265313063653438386663306663623861626661323434623064383431222c226f726465725f6964223a226f72645f6c61726765222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838356366303963643864326330343838623465373238333826616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f383563663039636438643263303438386234653732383338222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3236343332385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3236343332385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.267377+00'),
	('obx_1a2e10cdc3703cb6d61934d1a1f3060', 96, '{"\\x7b226964223a227061795f316132653130636462633133643133393864626133306330633433313165652d392d30222c2274797065223a22726566756e642e737563636565646564222c227375626a656374223a2272665f31613265313063646332376635633762306162646435303765383164626565222c2274696d65223a22323032372d30312d30345431343a31343a30362e3133343834305a222c2264617461223a7b226964223a2272665f31613265313063646332376635633762306162646435303765383164626565222c227061796d656e745f6964223a227061795f31613265313063646263313364313339386462613330633063343331316565222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a22737563636565646564222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a363030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a343030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f383539313236396563316163316334303531623438316566222c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3132303433395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653130636462633133643133393864626133306330633433313165652d392d31222c2274797065223a227061796d656e742e7061727469616c6c795f726566756e646564222c227375626a656374223a227061795f31613265313063646263313364313339386462613330633063343331316565222c2274696d65223a22323032372d30312d30345431343a31343a30362e3133343834305a222c2264617461223a7b226964223a227061795f31613265313063646263313364313339386462613330633063343331316565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a227061727469616c6c795f726566756e646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a31303030302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22333930323537343339313231222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2250617274206f6620796f7572207061796d656e7420686173206265656e20726566756e6465642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393336343236303561346131303565393265316432396332222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3031373534325a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3031373534325a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.135284+00'),
	('obx_1a2e10cdd0a4f226b70e17aadf36a0e', 14, '{"\\x7b226964223a227061795f316132653130636464303532356133623961633861643866623739393833322d322d30222c2274797065223a227061796d656e742e6661696c6564222c227375626a656374223a227061795f31613265313063646430353235613362396163386164386662373939383332222c2274696d65223a22323032372d30312d30345431343a31343a30362e3334363434345a222c2264617461223a7b226964223a227061795f31613265313063646430353235613362396163386164386662373939383332222c226f726465725f6964223a226f72645f6465636c696e6564222c22617474656d7074223a312c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a226465636c696e6564222c2262757965725f6d657373616765223a2254686973207061796d656e7420646964206e6f7420676f207468726f7567682e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2070617920796f7572206f72646572206f722062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316161643566363739313637306565313930636130316438222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3334313533345a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3334313533345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.346801+00'),
	('obx_1a2e10cdd3ef75eb35c3146cec7be7b', 123, '{"\\x7b226964223a227061795f316132653130636464316662616465313132663939363966373437626564392d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265313063646431666261646531313266393936396637343762656439222c2274696d65223a22323032372d30312d30345431343a31343a30362e3339373931395a222c2264617461223a7b226964223a227061795f31613265313063646431666261646531313266393936396637343762656439222c226f726465725f6964223a2277616c6c65743a625f31222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a393030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22313835333836393130353530222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f306537623964393836643637346664343333623034666231222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3337353431395a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3337353431395a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.398514+00'),
	('obx_1a2e10cdd49111964956d1faade5381', 129, '{"\\x7b226964223a227061795f316132653130636464343432616663363336633131666631666165633237622d322d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265313063646434343261666336333663313166663166616563323762222c2274696d65223a22323032372d30312d30345431343a31343a30362e3430393537355a222c2264617461223a7b226964223a227061795f31613265313063646434343261666336333663313166663166616563323762222c226f726465725f6964223a226f72645f77616c6c6574222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c226d6574686f64223a2277616c6c6574222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a333030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a2277616c6c6574222c22676174657761795f6964223a227061795f31613265313063646434343261666336333663313166663166616563323762222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3430343830325a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3430343830325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653130636464343432616663363336633131666631666165633237622d322d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f77616c6c6574222c2274696d65223a22323032372d30312d30345431343a31343a30362e3430393537355a222c2264617461223a7b226964223a226f72645f77616c6c6574222c226f726465725f6964223a226f72645f77616c6c6574222c22737461747573223a2270616964222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063646434343261666336333663313166663166616563323762222c22706169645f616d6f756e74223a333030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3430343830325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.409965+00'),
	('obx_1a2e10cdc6ead9e5498cd92b1bc7ed7', 215, '{"\\x7b226964223a227061795f316132653130636463363939616531376134616233653066313939386364302d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265313063646336393961653137613461623365306631393938636430222c2274696d65223a22323032372d30312d30345431343a31343a30362e3139303236355a222c2264617461223a7b226964223a227061795f31613265313063646336393961653137613461623365306631393938636430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636865623538373863373463623237306636323733653438663526616d3d35302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656235383738633734636232373066363237336534386635222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3138363038345a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3138363038345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.190617+00'),
	('obx_1a2e10cdc87bc2004bb8c50683114bd', 189, '{"\\x7b226964223a227061795f316132653130636463363939616531376134616233653066313939386364302d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265313063646336393961653137613461623365306631393938636430222c2274696d65223a22323032372d30312d30345431343a31343a30362e3231353739365a222c2264617461223a7b226964223a227061795f31613265313063646336393961653137613461623365306631393938636430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a353030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22373130393338363630393432222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656235383738633734636232373066363237336534386635222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3138363038345a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3138363038345a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653130636463363939616531376134616233653066313939386364302d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f72657475726e6564222c2274696d65223a22323032372d30312d30345431343a31343a30362e3231353739365a222c2264617461223a7b226964223a226f72645f72657475726e6564222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270616964222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063646336393961653137613461623365306631393938636430222c22706169645f616d6f756e74223a353030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3138363038345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.220639+00'),
	('obx_1a2e10cdcc5b97e7f5ce1e4213abb49', 73, '{"\\x7b226964223a227061795f316132653130636463363939616531376134616233653066313939386364302d362d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613265313063646363336137323236333734336532383966613963656430222c2274696d65223a22323032372d30312d30345431343a31343a30362e3237373034315a222c2264617461223a7b226964223a2272665f31613265313063646363336137323236333734336532383966613963656430222c227061796d656e745f6964223a227061795f31613265313063646336393961653137613461623365306631393938636430222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3237373034315a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.282827+00'),
	('obx_1a2e10cdd2b8b0db13cf15d3fd6ea62', 98, '{"\\x7b226964223a227061795f316132653130636464316662616465313132663939363966373437626564392d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265313063646431666261646531313266393936396637343762656439222c2274696d65223a22323032372d30312d30345431343a31343a30362e3337393236315a222c2264617461223a7b226964223a227061795f31613265313063646431666261646531313266393936396637343762656439222c226f726465725f6964223a2277616c6c65743a625f31222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830653762396439383664363734666434333362303466623126616d3d39302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f306537623964393836643637346664343333623034666231222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3337353431395a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3337353431395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.379956+00'),
	('obx_1a2e10ce3eabe338516f3a0a801be66', 102, '{"\\x7b226964223a227061795f316132653130636533653662326165366135376439343039366531626533332d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265313063653365366232616536613537643934303936653162653333222c2274696d65223a22323032372d30312d30345431343a31343a30382e3130363735385a222c2264617461223a7b226964223a227061795f31613265313063653365366232616536613537643934303936653162653333222c226f726465725f6964223a226f72645f73616c65222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636836306662653865653332323137353464343632303134376126616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363066626538656533323231373534643436323031343761222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3130323234395a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3130323234395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.107123+00'),
	('obx_1a2e10ce3ac9c058d1b5d9c88d5e0c9', 201, '{"\\x7b226964223a22706f5f373439383461613233666436653938386337346236303030303030303135652d31222c2274797065223a227061796f75742e70656e64696e67222c227375626a656374223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2274696d65223a22323032372d30312d30345431343a31343a30382e3034333838385a222c2264617461223a7b226964223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2273656c6c65725f6964223a22735f3137222c22646179223a22323032372d30312d3034222c22616d6f756e74223a35353331332c2263757272656e6379223a22494e52222c22737461747573223a2270656e64696e67222c22726573657276655f6b657074223a302c22726573657276655f72656c6561736564223a302c226163636f756e745f6c61737434223a2234333231222c2269667363223a224844464330303030303533222c2267617465776179223a226d61696e222c22676174657761795f6964223a6e756c6c2c22757472223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2273656e745f6174223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3034333838385a222c22757064617465645f6174223a22323032372d30312d30345431343a31343a30382e3034333838385a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22706f5f643439393630343964396535623937376430363830303030303030303163662d31222c2274797065223a227061796f75742e70656e64696e67222c227375626a656374223a22706f5f64343939363034396439653562393737643036383030303030303030316366222c2274696d65223a22323032372d30312d30345431343a31343a30382e3034343138395a222c2264617461223a7b226964223a22706f5f64343939363034396439653562393737643036383030303030303030316366222c2273656c6c65725f6964223a22735f3138222c22646179223a22323032372d30312d3034222c22616d6f756e74223a33343933342c2263757272656e6379223a22494e52222c22737461747573223a2270656e64696e67222c22726573657276655f6b657074223a302c22726573657276655f72656c6561736564223a302c226163636f756e745f6c61737434223a2234333231222c2269667363223a224844464330303030303533222c2267617465776179223a226d61696e222c22676174657761795f6964223a6e756c6c2c22757472223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2273656e745f6174223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3034343138395a222c22757064617465645f6174223a22323032372d30312d30345431343a31343a30382e3034343138395a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.048675+00'),
	('obx_1a2e10cdcd822cb4c0c3d72f7e15665', 101, '{"\\x7b226964223a227061795f316132653130636463363939616531376134616233653066313939386364302d31302d30222c2274797065223a22726566756e642e737563636565646564222c227375626a656374223a2272665f31613265313063646363336137323236333734336532383966613963656430222c2274696d65223a22323032372d30312d30345431343a31343a30362e3239363335335a222c2264617461223a7b226964223a2272665f31613265313063646363336137323236333734336532383966613963656430222c227061796d656e745f6964223a227061795f31613265313063646336393961653137613461623365306631393938636430222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a22737563636565646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f383435613234363936336133363235343161623037623265222c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3237373034315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653130636463363939616531376134616233653066313939386364302d31302d31222c2274797065223a227061796d656e742e726566756e646564222c227375626a656374223a227061795f31613265313063646336393961653137613461623365306631393938636430222c2274696d65223a22323032372d30312d30345431343a31343a30362e3239363335335a222c2264617461223a7b226964223a227061795f31613265313063646336393961653137613461623365306631393938636430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a22726566756e646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a353030302c22726566756e6465645f616d6f756e74223a353030302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22373130393338363630393432222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420686173206265656e20726566756e6465642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656235383738633734636232373066363237336534386635222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3138363038345a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3138363038345a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.296785+00'),
	('obx_1a2e10cdd146d2308588056f3c43b45', 69, '{"\\x7b226964223a227061795f316132653130636464306531316535656337306661343065373332393635312d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265313063646430653131653565633730666134306537333239363531222c2274696d65223a22323032372d30312d30345431343a31343a30362e3335353937365a222c2264617461223a7b226964223a227061795f31613265313063646430653131653565633730666134306537333239363531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636837366237353261346132613966346435353933333932343726616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373662373532613461326139663464353539333339323437222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3335303730355a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3335303730355a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.35623+00'),
	('obx_1a2e10cdd1c77d4d703f0ca9c4851bb', 187, '{"\\x7b226964223a227061795f316132653130636464306531316535656337306661343065373332393635312d342d30222c2274797065223a227061796d656e742e766f69646564222c227375626a656374223a227061795f31613265313063646430653131653565633730666134306537333239363531222c2274696d65223a22323032372d30312d30345431343a31343a30362e3336343032305a222c2264617461223a7b226964223a227061795f31613265313063646430653131653565633730666134306537333239363531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2254686973207061796d656e74207761732063616e63656c6c65642e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373662373532613461326139663464353539333339323437222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3335303730355a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30362e3335303730355a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:06.364367+00'),
	('obx_1a2e10ce3f0efc0765d5deda5a15786', 134, '{"\\x7b226964223a227061795f316132653130636533653662326165366135376439343039366531626533332d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265313063653365366232616536613537643934303936653162653333222c2274696d65223a22323032372d30312d30345431343a31343a30382e3131323833305a222c2264617461223a7b226964223a227061795f31613265313063653365366232616536613537643934303936653162653333222c226f726465725f6964223a226f72645f73616c65222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22373032383134343239313234222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363066626538656533323231373534643436323031343761222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3130323234395a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3130323234395a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653130636533653662326165366135376439343039366531626533332d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73616c65222c2274696d65223a22323032372d30312d30345431343a31343a30382e3131323833305a222c2264617461223a7b226964223a226f72645f73616c65222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063653365366232616536613537643934303936653162653333222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3130323234395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.113157+00'),
	('obx_1a2e10ce4c4a93c68930511630d0acf', 207, '{"\\x7b226964223a227061795f316132653130636534633062373231333563383431613232303466333864662d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265313063653463306237323133356338343161323230346633386466222c2274696d65223a22323032372d30312d30345431343a31343a30382e3332333934385a222c2264617461223a7b226964223a227061795f31613265313063653463306237323133356338343161323230346633386466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636839396637383165646238623734626335326130396464666126616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393966373831656462386237346263353261303964646661222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3332303738385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3332303738385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.324251+00'),
	('obx_1a2e10ce50e8fadfdfafc8694051073', 115, '{"\\x7b226964223a227061795f316132653130636535306362653636633136653063633236306337303065352d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265313063653530636265363663313665306363323630633730306535222c2274696d65223a22323032372d30312d30345431343a31343a30382e3339383839395a222c2264617461223a7b226964223a227061795f31613265313063653530636265363663313665306363323630633730306535222c226f726465725f6964223a226f72645f77726f6e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830663766353964336464396630393931316530373138656426616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f306637663539643364643966303939313165303731386564222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3339363131385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3339363131385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.399189+00'),
	('obx_1a2e10ce49115866a29c250abe5c3c6', 198, '{"\\x7b226964223a227061795f316132653130636534383866633066636238616266613234346230643834312d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265313063653438386663306663623861626661323434623064383431222c2274696d65223a22323032372d30312d30345431343a31343a30382e3237333237385a222c2264617461223a7b226964223a227061795f31613265313063653438386663306663623861626661323434623064383431222c226f726465725f6964223a226f72645f6c61726765222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22303633313737323233373232222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f383563663039636438643263303438386234653732383338222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3236343332385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3236343332385a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653130636534383866633066636238616266613234346230643834312d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6c61726765222c2274696d65223a22323032372d30312d30345431343a31343a30382e3237333237385a222c2264617461223a7b226964223a226f72645f6c61726765222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063653438386663306663623861626661323434623064383431222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3236343332385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.273594+00'),
	('obx_1a2e10ce4c9be9387108f77bcdf177c', 124, '{"\\x7b226964223a227061795f316132653130636534633062373231333563383431613232303466333864662d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265313063653463306237323133356338343161323230346633386466222c2274696d65223a22323032372d30312d30345431343a31343a30382e3332393437345a222c2264617461223a7b226964223a227061795f31613265313063653463306237323133356338343161323230346633386466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22313439383533313736373437222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393966373831656462386237346263353261303964646661222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3332303738385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3332303738385a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653130636534633062373231333563383431613232303466333864662d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6469737075746564222c2274696d65223a22323032372d30312d30345431343a31343a30382e3332393437345a222c2264617461223a7b226964223a226f72645f6469737075746564222c226f726465725f6964223a226f72645f6469737075746564222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063653463306237323133356338343161323230346633386466222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3332303738385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.329805+00'),
	('obx_1a2e10ce51b4166f8bbd0a689dca9d0', 208, '{"\\x7b226964223a227061795f316132653130636535306362653636633136653063633236306337303065352d332d30222c2274797065223a227061796d656e742e756e6b6e6f776e222c227375626a656374223a227061795f31613265313063653530636265363663313665306363323630633730306535222c2274696d65223a22323032372d30312d30345431343a31343a30382e3431303837345a222c2264617461223a7b226964223a227061795f31613265313063653530636265363663313665306363323630633730306535222c226f726465725f6964223a226f72645f77726f6e67222c22617474656d7074223a312c22737461747573223a22756e6b6e6f776e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a2273757370656e7365222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22343733333234333036363832222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2257652068617665207265636569766564206d6f6e657920666f722074686973207061796d656e7420616e642061726520636865636b696e672069742e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f306637663539643364643966303939313165303731386564222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3339363131385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3339363131385a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613265313063653531613161343265346466643364333066343235643131222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613265313063653531613161343265346466643364333066343235643131222c2274696d65223a22323032372d30312d30345431343a31343a30382e3431303837345a222c2264617461223a7b226964223a22636173655f31613265313063653531613161343265346466643364333066343235643131222c226b696e64223a2277726f6e675f616d6f756e74222c227375626a6563745f6964223a227061795f31613265313063653530636265363663313665306363323630633730306535222c2264657461696c223a226d61696e20746f6f6b20e282b93939302e30302077686572652077652061736b656420666f7220e282b9312c3030302e3030222c226f70656e65645f6174223a22323032372d30312d30345431343a31343a30382e3431303837345a222c226475655f6174223a22323032372d30312d30395431343a31343a30382e3339363131385a222c227061796d656e745f6964223a227061795f31613265313063653530636265363663313665306363323630633730306535222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.411382+00'),
	('obx_1a2e10ce51e7cd719e0bf11df492950', 80, '{"\\x7b226964223a227061795f316132653130636534633062373231333563383431613232303466333864662d362d30222c2274797065223a22646973707574652e6f70656e6564222c227375626a656374223a2264705f31613265313063653531626437316565336436336661356634326430666466222c2274696d65223a22323032372d30312d30345431343a31343a30382e3431313531315a222c2264617461223a7b226964223a2264705f31613265313063653531626437316565336436336661356634326430666466222c227061796d656e745f6964223a227061795f31613265313063653463306237323133356338343161323230346633386466222c226f726465725f6964223a226f72645f6469737075746564222c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030307d5d2c22676174657761795f6964223a2264705f633064373039386234353834663463376136393366313233222c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3431313531315a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132653130636534633062373231333563383431613232303466333864662d362d31222c2274797065223a227061796d656e742e75706461746564222c227375626a656374223a227061795f31613265313063653463306237323133356338343161323230346633386466222c2274696d65223a22323032372d30312d30345431343a31343a30382e3431313531315a222c2264617461223a7b226964223a227061795f31613265313063653463306237323133356338343161323230346633386466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a3130303030302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22313439383533313736373437222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393966373831656462386237346263353261303964646661222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3332303738385a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3332303738385a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613265313063653531623538383265626130643635346665653166333634222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613265313063653531623538383265626130643635346665653166333634222c2274696d65223a22323032372d30312d30345431343a31343a30382e3431313531315a222c2264617461223a7b226964223a22636173655f31613265313063653531623538383265626130643635346665653166333634222c226b696e64223a2264697370757465222c227375626a6563745f6964223a2264705f31613265313063653531626437316565336436336661356634326430666466222c2264657461696c223a22e282b9312c3030302e30302069732064697370757465643a20616e73776572206974206174206d61696e222c226f70656e65645f6174223a22323032372d30312d30345431343a31343a30382e3431313531315a222c226475655f6174223a22323032372d30312d30365431343a31343a30382e3431313531315a222c227061796d656e745f6964223a227061795f31613265313063653463306237323133356338343161323230346633386466222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.415032+00'),
	('obx_1a2e10ce52e32309428c608ec3c3ca7', 167, '{"\\x7b226964223a227061795f316132653130636535326331393336353139633935336265353464373265372d322d30222c2274797065223a227061796d656e742e617574686f72697a6564222c227375626a656374223a227061795f31613265313063653532633139333635313963393533626535346437326537222c2274696d65223a22323032372d30312d30345431343a31343a30382e3433303535355a222c2264617461223a7b226964223a227061795f31613265313063653532633139333635313963393533626535346437326537222c226f726465725f6964223a226f72645f68656c64222c22617474656d7074223a312c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22323635383637343233363939222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f75722062616e6b2068617320736574207468697320616d6f756e7420617369646520666f7220796f7572206f726465722e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f646466663761343932653434613836333034653762386130222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3432383435355a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3432383435355a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.430807+00'),
	('obx_1a2e10ce532187e6c9337d13d04c13b', 59, '{"\\x7b226964223a227061795f316132653130636535333032363761393532623738396339346436343662322d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265313063653533303236376139353262373839633934643634366232222c2274696d65223a22323032372d30312d30345431343a31343a30382e3433343633345a222c2264617461223a7b226964223a227061795f31613265313063653533303236376139353262373839633934643634366232222c226f726465725f6964223a226f72645f70656e64696e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636863383263326663383436643165623631653665633064333926616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633832633266633834366431656236316536656330643339222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3433323233375a222c22657870697265735f6174223a22323032372d30312d30345431343a34343a30382e3433323233375a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.434858+00'),
	('obx_1a2e10ce534050d6b98c77276ebe086', 134, '{"\\x7b226964223a227061795f316132653130636533653662326165366135376439343039366531626533332d362d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613265313063653533346133346337326135616537313838343332653333222c2274696d65223a22323032372d30312d30345431343a31343a30382e3433363435385a222c2264617461223a7b226964223a2272665f31613265313063653533346133346337326135616537313838343332653333222c227061796d656e745f6964223a227061795f31613265313063653365366232616536613537643934303936653162653333222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270656e64696e67222c22616d6f756e74223a323030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a323030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3433363435385a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.436829+00'),
	('obx_1a2e10ce53c6bd170c069ed57289fe3', 227, '{"\\x7b226964223a227061795f316132653130636534383866633066636238616266613234346230643834312d362d30222c2274797065223a22726566756e642e6177616974696e675f617070726f76616c222c227375626a656374223a2272665f31613265313063653533623839323464613163383364393662643234323431222c2274696d65223a22323032372d30312d30345431343a31343a30382e3434343237385a222c2264617461223a7b226964223a2272665f31613265313063653533623839323464613163383364393662643234323431222c227061796d656e745f6964223a227061795f31613265313063653438386663306663623861626661323434623064383431222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a226177616974696e675f617070726f76616c222c22616d6f756e74223a36303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3434343237385a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 14:14:08.444631+00');
INSERT INTO payments.payments VALUES
	('pay_1a2e10cdbc13d1398dba30c0c4311ee', 238, 'ord_split', 1, 'upi', 100000, 'INR', '2027-01-04 14:14:06.017542+00', 11, 'partially_refunded', 'main', 'ch_93642605a4a105e92e1d29c2', '390257439121', 'order', 100000, 'INR', 10000, '2027-01-04 14:14:06.042553+00', NULL, '{"id":"pay_1a2e10cdbc13d1398dba30c0c4311ee","order_id":"ord_split","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":60000,"taxable_amount":60000},{"seller_id":"s_18","amount":40000,"taxable_amount":40000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T14:14:06.017542Z","updated_at":"2027-01-04T14:14:06.134840Z","expires_at":"2027-01-04T14:44:06.017542Z","errand":["2027-01-04T14:14:06.017542Z",null,2,1,"2027-01-04T14:14:06.017542Z","2027-01-04T14:14:06.017542Z"],"status":"partially_refunded","metadata":{"note":"दिवाली ''sale''"},"gateway":"main","route_reason":"only choice","gateway_id":"ch_93642605a4a105e92e1d29c2","rrn":"390257439121","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T14:14:06.042553Z","shares":[["s_17",60000,[1200,216,300,60],[200,1800,50,10],6000,0],["s_18",40000,[800,144,200,40],[200,1800,50,10],4000,0]],"refunds":[{"id":"rf_1a2e10cdc27f5c7b0abdd507e81dbee","amount":10000,"status":"succeeded","errand":["2027-01-04T14:14:06.120439Z",null,1,6,"2027-01-04T14:14:06.120439Z","2027-01-04T14:14:06.120439Z"],"requested_by":"service","parts":[6000,4000],"moved":10000,"gateway_id":"re_8591269ec1ac1c4051b481ef","changed_in":9,"version":2}],"booked":[["gateway_receivable:main",90000,""],["seller_payable:s_17",-52402,"s_17"],["fee_income",-1080,"s_17"],["gst_payable",-194,"s_17"],["tcs_payable",-270,"s_17"],["tds_payable",-54,"s_17"],["seller_payable:s_18",-34934,"s_18"],["fee_income",-720,"s_18"],["gst_payable",-130,"s_18"],["tcs_payable",-180,"s_18"],["tds_payable",-36,"s_18"]],"postings":3,"seen_events":["evt_d76e61744a200ac2f458b3a8","evt_f0047f67b3faae67501ca856"],"version":4,"revision":11}'),
	('pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 208, 'ord_returned', 1, 'upi', 5000, 'INR', '2027-01-04 14:14:06.186084+00', 11, 'refunded', 'main', 'ch_eb5878c74cb270f6273e48f5', '710938660942', 'order', 5000, 'INR', 5000, '2027-01-04 14:14:06.215796+00', NULL, '{"id":"pay_1a2e10cdc699ae17a4ab3e0f1998cd0","order_id":"ord_returned","attempt":1,"amount":5000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":5000,"taxable_amount":5000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T14:14:06.186084Z","updated_at":"2027-01-04T14:14:06.301013Z","expires_at":"2027-01-04T14:44:06.186084Z","errand":["2027-01-04T14:14:06.186084Z",null,2,1,"2027-01-04T14:14:06.186084Z","2027-01-04T14:14:06.186084Z"],"status":"refunded","gateway":"main","route_reason":"only choice","gateway_id":"ch_eb5878c74cb270f6273e48f5","rrn":"710938660942","funds":"order","taken":5000,"taken_currency":"INR","captured_at":"2027-01-04T14:14:06.215796Z","shares":[["s_17",5000,[100,18,25,5],[200,1800,50,10],5000,0]],"refunds":[{"id":"rf_1a2e10cdcc3a72263743e289fa9ced0","amount":5000,"status":"succeeded","errand":["2027-01-04T14:14:06.277041Z",null,1,6,"2027-01-04T14:14:06.277041Z","2027-01-04T14:14:06.277041Z"],"requested_by":"service","parts":[5000],"moved":5000,"gateway_id":"re_845a246963a362541ab07b2e","changed_in":10,"version":2}],"postings":3,"seen_events":["evt_a8085a1f06c4fe47c5e9efa1","evt_6e37f7464e6ed921dbb86552"],"version":4,"revision":11}'),
	('pay_1a2e10cdd0525a3b9ac8ad8fb799832', 50, 'ord_declined', 1, 'card', 100000, 'INR', '2027-01-04 14:14:06.341534+00', 13, 'failed', 'main', 'ch_1aad5f6791670ee190ca01d8', NULL, NULL, 0, '', 0, NULL, '2027-01-04 14:14:09.225023+00', '{"id":"pay_1a2e10cdd0525a3b9ac8ad8fb799832","order_id":"ord_declined","attempt":1,"amount":100000,"currency":"INR","method":"card","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"token":"tok_declined"},"created_at":"2027-01-04T14:14:06.341534Z","updated_at":"2027-01-04T14:14:06.357266Z","expires_at":"2027-01-04T14:44:06.341534Z","errand":["2027-01-04T14:14:06.341534Z","2027-01-04T14:14:09.225023Z",5,1,"2027-01-04T14:14:06.341534Z","2027-01-04T14:14:06.341534Z"],"status":"failed","gateway":"main","route_reason":"issued the token","gateway_id":"ch_1aad5f6791670ee190ca01d8","failure_reason":"declined","closed_at":"2027-01-04T14:14:06.346444Z","seen_events":["evt_7e475a53499b91f6e971a720"],"version":2,"revision":13}'),
	('pay_1a2e10cdd1fbade112f9969f747bed9', 217, 'wallet:b_1', 1, 'upi', 9000, 'INR', '2027-01-04 14:14:06.375419+00', 3, 'captured', 'main', 'ch_0e7b9d986d674fd433b04fb1', '185386910550', 'topup', 9000, 'INR', 0, '2027-01-04 14:14:06.397919+00', NULL, '{"id":"pay_1a2e10cdd1fbade112f9969f747bed9","order_id":"wallet:b_1","attempt":1,"amount":9000,"currency":"INR","method":"upi","splits":[],"instrument":{"flow":"intent"},"created_at":"2027-01-04T14:14:06.375419Z","updated_at":"2027-01-04T14:14:06.397919Z","expires_at":"2027-01-04T14:44:06.375419Z","errand":["2027-01-04T14:14:06.375419Z",null,0,1,"2027-01-04T14:14:06.375419Z","2027-01-04T14:14:06.375419Z"],"status":"captured","buyer_id":"b_1","gateway":"main","route_reason":"only choice","gateway_id":"ch_0e7b9d986d674fd433b04fb1","rrn":"185386910550","funds":"topup","taken":9000,"taken_currency":"INR","captured_at":"2027-01-04T14:14:06.397919Z","shares":[["",9000,[0,0,0,0],[0,0,0,0],0,0]],"booked":[["gateway_receivable:main",9000,""],["wallet:b_1",-9000,""]],"postings":1,"seen_events":["evt_0cdb737f157df4bb06ef5023"],"version":3,"revision":3}'),
	('pay_1a2e10cdd0e11e5ec70fa40e7329651', 81, 'ord_voided', 1, 'upi', 100000, 'INR', '2027-01-04 14:14:06.350705+00', 15, 'voided', 'main', 'ch_76b752a4a2a9f4d559339247', NULL, NULL, 0, '', 0, NULL, '2027-01-04 14:14:09.219111+00', '{"id":"pay_1a2e10cdd0e11e5ec70fa40e7329651","order_id":"ord_voided","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T14:14:06.350705Z","updated_at":"2027-01-04T14:14:06.379036Z","expires_at":"2027-01-04T14:44:06.350705Z","errand":["2027-01-04T14:14:06.350705Z","2027-01-04T14:14:09.219111Z",5,1,"2027-01-04T14:14:06.350705Z","2027-01-04T14:14:06.350705Z"],"status":"voided","gateway":"main","route_reason":"only choice","gateway_id":"ch_76b752a4a2a9f4d559339247","next_action":{"type":"upi_intent","url":"upi://pay?pa=hisaab@sandbox&pn=Hisaab%20Sandbox&mc=5399&tr=ch76b752a4a2a9f4d559339247&am=1000.00&cu=INR"},"closing_as":"voided","closed_at":"2027-01-04T14:14:06.364020Z","seen_events":["evt_579a8ef59854847e41e02c29"],"version":3,"revision":15}'),
	('pay_1a2e10ce4c0b72135c841a2204f38df', 223, 'ord_disputed', 1, 'upi', 100000, 'INR', '2027-01-04 14:14:08.320788+00', 6, 'captured', 'main', 'ch_99f781edb8b74bc52a09ddfa', '149853176747', 'order', 100000, 'INR', 0, '2027-01-04 14:14:08.329474+00', NULL, '{"id":"pay_1a2e10ce4c0b72135c841a2204f38df","order_id":"ord_disputed","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T14:14:08.320788Z","updated_at":"2027-01-04T14:14:08.411511Z","expires_at":"2027-01-04T14:44:08.320788Z","errand":["2027-01-04T14:14:08.320788Z",null,1,1,"2027-01-04T14:14:08.320788Z","2027-01-04T14:14:08.320788Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_99f781edb8b74bc52a09ddfa","aliases":["dp_c0d7098b4584f4c7a693f123"],"rrn":"149853176747","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T14:14:08.329474Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"disputes":[{"id":"dp_1a2e10ce51bd71ee3d63fa5f42d0fdf","gateway_id":"dp_c0d7098b4584f4c7a693f123","amount":100000,"status":"open","created_at":"2027-01-04T14:14:08.411511Z","version":1}],"booked":[["gateway_receivable:main",100000,""],["disputes_held",-100000,""]],"postings":2,"alerts":["disputedp_1a2e10ce51bd71ee3d63fa5f42d0fdf"],"seen_events":["evt_ece21417d9164b833fd2d4cf","evt_4ac04c26f8b7a2b1948da5f7"],"version":4,"revision":6}'),
	('pay_1a2e10cdd442afc636c11ff1faec27b', 123, 'ord_wallet', 1, 'wallet', 3000, 'INR', '2027-01-04 14:14:06.404802+00', 2, 'captured', 'wallet', 'pay_1a2e10cdd442afc636c11ff1faec27b', NULL, 'order', 3000, 'INR', 0, '2027-01-04 14:14:06.409575+00', NULL, '{"id":"pay_1a2e10cdd442afc636c11ff1faec27b","order_id":"ord_wallet","attempt":1,"amount":3000,"currency":"INR","method":"wallet","splits":[{"seller_id":"s_17","amount":3000,"taxable_amount":3000}],"instrument":{},"created_at":"2027-01-04T14:14:06.404802Z","updated_at":"2027-01-04T14:14:06.409575Z","expires_at":"2027-01-04T14:44:06.404802Z","errand":["2027-01-04T14:14:06.404802Z",null,0,1,"2027-01-04T14:14:06.404802Z","2027-01-04T14:14:06.404802Z"],"status":"captured","buyer_id":"b_1","gateway":"wallet","route_reason":"only choice","gateway_id":"pay_1a2e10cdd442afc636c11ff1faec27b","funds":"order","taken":3000,"taken_currency":"INR","captured_at":"2027-01-04T14:14:06.409575Z","shares":[["s_17",3000,[60,11,15,3],[200,1800,50,10],0,0]],"booked":[["gateway_receivable:wallet",3000,""],["seller_payable:s_17",-2911,"s_17"],["fee_income",-60,"s_17"],["gst_payable",-11,"s_17"],["tcs_payable",-15,"s_17"],["tds_payable",-3,"s_17"]],"postings":1,"version":2,"revision":2}'),
	('pay_1a2e10ce488fc0fcb8abfa244b0d841', 65, 'ord_large', 1, 'upi', 100000, 'INR', '2027-01-04 14:14:08.264328+00', 6, 'captured', 'main', 'ch_85cf09cd8d2c0488b4e72838', '063177223722', 'order', 100000, 'INR', 0, '2027-01-04 14:14:08.273278+00', NULL, '{"id":"pay_1a2e10ce488fc0fcb8abfa244b0d841","order_id":"ord_large","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T14:14:08.264328Z","updated_at":"2027-01-04T14:14:08.444278Z","expires_at":"2027-01-04T14:44:08.264328Z","errand":["2027-01-04T14:14:08.264328Z",null,1,1,"2027-01-04T14:14:08.264328Z","2027-01-04T14:14:08.264328Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_85cf09cd8d2c0488b4e72838","rrn":"063177223722","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T14:14:08.273278Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"refunds":[{"id":"rf_1a2e10ce53b8924da1c83d96bd24241","amount":60000,"status":"awaiting_approval","errand":["2027-01-04T14:14:08.444278Z",null,0,0,null,null],"requested_by":"service","changed_in":6,"version":1}],"booked":[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"postings":1,"seen_events":["evt_caa29369509a019b2df66556"],"version":3,"revision":6}'),
	('pay_1a2e10ce3e6b2ae6a57d94096e1be33', 51, 'ord_sale', 1, 'upi', 100000, 'INR', '2027-01-04 14:14:08.102249+00', 7, 'captured', 'main', 'ch_60fbe8ee3221754d4620147a', '702814429124', 'order', 100000, 'INR', 2000, '2027-01-04 14:14:08.11283+00', '2027-01-04 14:14:08.736458+00', '{"id":"pay_1a2e10ce3e6b2ae6a57d94096e1be33","order_id":"ord_sale","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T14:14:08.102249Z","updated_at":"2027-01-04T14:14:08.436458Z","expires_at":"2027-01-04T14:44:08.102249Z","errand":["2027-01-04T14:14:08.102249Z",null,1,1,"2027-01-04T14:14:08.102249Z","2027-01-04T14:14:08.102249Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_60fbe8ee3221754d4620147a","rrn":"702814429124","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T14:14:08.112830Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],2000,0]],"refunds":[{"id":"rf_1a2e10ce534a34c72a5ae7188432e33","amount":2000,"status":"pending","errand":["2027-01-04T14:14:08.436458Z","2027-01-04T14:14:08.736458Z",0,6,"2027-01-04T14:14:08.436458Z","2027-01-04T14:14:08.436458Z"],"requested_by":"service","parts":[2000],"gateway_id":"re_79dd00daf980efc89834675b","changed_in":6,"version":1}],"booked":[["gateway_receivable:main",100000,""],["seller_payable:s_17",-95099,"s_17"],["fee_income",-1960,"s_17"],["gst_payable",-353,"s_17"],["tcs_payable",-490,"s_17"],["tds_payable",-98,"s_17"],["refunds_payable",-2000,""]],"postings":2,"seen_events":["evt_91b188715c60c655dd9ea926"],"version":3,"revision":7}'),
	('pay_1a2e10ce52c1936519c953be54d72e7', 231, 'ord_held', 1, 'card', 100000, 'INR', '2027-01-04 14:14:08.428455+00', 3, 'authorized', 'main', 'ch_ddff7a492e44a86304e7b8a0', '265867423699', NULL, 0, '', 0, NULL, '2027-01-04 14:14:08.728455+00', '{"id":"pay_1a2e10ce52c1936519c953be54d72e7","order_id":"ord_held","attempt":1,"amount":100000,"currency":"INR","method":"card","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"token":"tok_ok"},"created_at":"2027-01-04T14:14:08.428455Z","updated_at":"2027-01-04T14:14:08.450564Z","expires_at":"2027-01-04T14:44:08.428455Z","errand":["2027-01-04T14:14:08.428455Z","2027-01-04T14:14:08.728455Z",0,1,"2027-01-04T14:14:08.428455Z","2027-01-04T14:14:08.428455Z"],"status":"authorized","capture":"manual","gateway":"main","route_reason":"issued the token","gateway_id":"ch_ddff7a492e44a86304e7b8a0","rrn":"265867423699","authorized_at":"2027-01-04T14:14:08.430555Z","seen_events":["evt_3f603f1618955f6fec8e90ec"],"version":2,"revision":3}'),
	('pay_1a2e10ce50cbe66c16e0cc260c700e5', 229, 'ord_wrong', 1, 'upi', 100000, 'INR', '2027-01-04 14:14:08.396118+00', 3, 'unknown', 'main', 'ch_0f7f59d3dd9f09911e0718ed', '473324306682', 'suspense', 99000, 'INR', 0, '2027-01-04 14:14:08.410874+00', NULL, '{"id":"pay_1a2e10ce50cbe66c16e0cc260c700e5","order_id":"ord_wrong","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T14:14:08.396118Z","updated_at":"2027-01-04T14:14:08.410874Z","expires_at":"2027-01-04T14:44:08.396118Z","errand":["2027-01-04T14:14:08.396118Z",null,0,1,"2027-01-04T14:14:08.396118Z","2027-01-04T14:14:08.396118Z"],"status":"unknown","gateway":"main","route_reason":"only choice","gateway_id":"ch_0f7f59d3dd9f09911e0718ed","rrn":"473324306682","funds":"suspense","taken":99000,"taken_currency":"INR","captured_at":"2027-01-04T14:14:08.410874Z","shares":[["",99000,[0,0,0,0],[0,0,0,0],0,0]],"booked":[["gateway_receivable:main",99000,""],["suspense",-99000,""]],"postings":1,"alerts":["wrong_amount"],"seen_events":["evt_35f501c68c03978cafe351ed"],"version":3,"revision":3}'),
	('pay_1a2e10ce530267a952b789c94d646b2', 178, 'ord_pending', 1, 'upi', 100000, 'INR', '2027-01-04 14:14:08.432237+00', 2, 'pending', 'main', 'ch_c82c2fc846d1eb61e6ec0d39', NULL, NULL, 0, '', 0, NULL, '2027-01-04 14:14:08.732237+00', '{"id":"pay_1a2e10ce530267a952b789c94d646b2","order_id":"ord_pending","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T14:14:08.432237Z","updated_at":"2027-01-04T14:14:08.434634Z","expires_at":"2027-01-04T14:44:08.432237Z","errand":["2027-01-04T14:14:08.432237Z","2027-01-04T14:14:08.732237Z",0,1,"2027-01-04T14:14:08.432237Z","2027-01-04T14:14:08.432237Z"],"gateway":"main","route_reason":"only choice","gateway_id":"ch_c82c2fc846d1eb61e6ec0d39","next_action":{"type":"upi_intent","url":"upi://pay?pa=hisaab@sandbox&pn=Hisaab%20Sandbox&mc=5399&tr=chc82c2fc846d1eb61e6ec0d39&am=1000.00&cu=INR"},"version":2,"revision":2}');
INSERT INTO payments.payouts VALUES
	('po_d4996049d9e5b977d068000000001cf', 207, 's_18', 1, '2027-01-04', 34934, 'INR', 'main', '2027-01-04 14:14:08.044189+00', 5, 'pending', 'po_1f9fee5a167dadc455b9b109', NULL, '2027-01-04 14:14:08.061218+00', '2027-01-04 14:14:08.742891+00', '{"id":"po_d4996049d9e5b977d068000000001cf","seller_id":"s_18","sequence":1,"day":"2027-01-04","amount":34934,"currency":"INR","reserve_kept":0,"reserve_released":0,"gateway":"main","account":["A Store","sec_c89bf2ffb65e6d1738ad6586df06e40b","4321","HDFC0000053"],"created_at":"2027-01-04T14:14:08.044189Z","updated_at":"2027-01-04T14:14:08.044189Z","errand":["2027-01-04T14:14:08.044189Z","2027-01-04T14:14:08.742891Z",1,2,"2027-01-04T14:14:08.061218Z","2027-01-04T14:14:08.061218Z"],"gateway_id":"po_1f9fee5a167dadc455b9b109","revision":5,"version":1,"booked":[["seller_payable:s_18",34934,"s_18"],["payouts_in_transit",-34934,""]],"postings":1}'),
	('po_74984aa23fd6e988c74b6000000015e', 94, 's_17', 1, '2027-01-04', 55313, 'INR', 'main', '2027-01-04 14:14:08.043888+00', 6, 'paid', 'po_ed491e193ab01ed564b6e69b', 'SNDBXN6032789924', '2027-01-04 14:14:08.061143+00', '2027-01-04 14:14:09.180763+00', '{"id":"po_74984aa23fd6e988c74b6000000015e","seller_id":"s_17","sequence":1,"day":"2027-01-04","amount":55313,"currency":"INR","reserve_kept":0,"reserve_released":0,"gateway":"main","account":["A Store","sec_1e469d40922ffd325cbee29653e2bda4","4321","HDFC0000053"],"created_at":"2027-01-04T14:14:08.043888Z","updated_at":"2027-01-04T14:14:08.078482Z","errand":["2027-01-04T14:14:08.043888Z","2027-01-04T14:14:09.180763Z",1,2,"2027-01-04T14:14:08.061143Z","2027-01-04T14:14:08.061143Z"],"status":"paid","gateway_id":"po_ed491e193ab01ed564b6e69b","utr":"SNDBXN6032789924","moved":55313,"revision":6,"version":2,"changed_in":4,"ended_at":"2027-01-04T14:14:08.078482Z","booked":[["seller_payable:s_17",55313,"s_17"],["bank",-55313,""]],"postings":2}');
INSERT INTO payments.recon_progress VALUES
	('main', '2027-01-01 18:30:00+00');
INSERT INTO payments.refunds VALUES
	('rf_1a2e10cdc27f5c7b0abdd507e81dbee', 238, 'pay_1a2e10cdbc13d1398dba30c0c4311ee', 'succeeded', 10000, 'INR', 'main', 're_8591269ec1ac1c4051b481ef', 'source', '2027-01-04 14:14:06.120439+00', '2027-01-04 14:14:06.135066+00'),
	('rf_1a2e10cdcc3a72263743e289fa9ced0', 208, 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 'succeeded', 5000, 'INR', 'main', 're_845a246963a362541ab07b2e', 'source', '2027-01-04 14:14:06.277041+00', '2027-01-04 14:14:06.296607+00'),
	('rf_1a2e10ce534a34c72a5ae7188432e33', 51, 'pay_1a2e10ce3e6b2ae6a57d94096e1be33', 'pending', 2000, 'INR', 'main', 're_79dd00daf980efc89834675b', 'source', '2027-01-04 14:14:08.436458+00', '2027-01-04 14:14:08.441276+00'),
	('rf_1a2e10ce53b8924da1c83d96bd24241', 65, 'pay_1a2e10ce488fc0fcb8abfa244b0d841', 'awaiting_approval', 60000, 'INR', 'main', NULL, 'source', '2027-01-04 14:14:08.444278+00', '2027-01-04 14:14:08.444443+00');
INSERT INTO payments.schedule VALUES
	(true, NULL, NULL, '-infinity');
INSERT INTO payments.secrets VALUES
	('sec_1e469d40922ffd325cbee29653e2bda4', 'e067ae34ca20e792', '\x05c99b52aa47510178d69a84c1e38a92fd4107cc45022e5ddc1665ebc576784ad9ae75ba26ed1f61cb74', false),
	('sec_c89bf2ffb65e6d1738ad6586df06e40b', 'e067ae34ca20e792', '\xc5a3764c92f262fbd0fe2b21019a34c77d3263dcbe6a9f0277aeb9e32a5e64418cf6db61379d77aede5e', false),
	('sec_89643f778d59803a0cd2d8d1029492ca', 'e067ae34ca20e792', '\x784dec760d7adc9751a4dfa9e347cdb45c05a850a0b207cb72dfe894d2573ef86f489b34d1cc50586a35bd6736af33553278ab185de5175146ae48a8a2f0c29c515807500e30582d01937d7ebce6', false);
INSERT INTO payments.seller_lines VALUES
	('s_17', 'pay_1a2e10cdbc13d1398dba30c0c4311ee:1', 238, 'capture', 'INR', 58224, '2027-01-04 14:14:06.042553+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2e10cdbc13d1398dba30c0c4311ee:2', 238, 'refund_accepted', 'INR', -5822, '2027-01-04 14:14:06.120439+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0:1', 208, 'capture', 'INR', 4852, '2027-01-04 14:14:06.215796+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0:2', 208, 'refund_accepted', 'INR', -4852, '2027-01-04 14:14:06.277041+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2e10cdd442afc636c11ff1faec27b:1', 123, 'capture', 'INR', 2911, '2027-01-04 14:14:06.409575+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_18', 'pay_1a2e10cdbc13d1398dba30c0c4311ee:1', 238, 'capture', 'INR', 38816, '2027-01-04 14:14:06.042553+00', 'po_d4996049d9e5b977d068000000001cf'),
	('s_18', 'pay_1a2e10cdbc13d1398dba30c0c4311ee:2', 238, 'refund_accepted', 'INR', -3882, '2027-01-04 14:14:06.120439+00', 'po_d4996049d9e5b977d068000000001cf'),
	('s_17', 'po_74984aa23fd6e988c74b6000000015e:1', 94, 'payout_sent', 'INR', -55313, '2027-01-04 14:14:08.043888+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_18', 'po_d4996049d9e5b977d068000000001cf:1', 207, 'payout_sent', 'INR', -34934, '2027-01-04 14:14:08.044189+00', 'po_d4996049d9e5b977d068000000001cf'),
	('s_17', 'pay_1a2e10ce3e6b2ae6a57d94096e1be33:1', 51, 'capture', 'INR', 97040, '2027-01-04 14:14:08.11283+00', NULL),
	('s_17', 'pay_1a2e10ce488fc0fcb8abfa244b0d841:1', 65, 'capture', 'INR', 97040, '2027-01-04 14:14:08.273278+00', NULL),
	('s_17', 'pay_1a2e10ce4c0b72135c841a2204f38df:1', 223, 'capture', 'INR', 97040, '2027-01-04 14:14:08.329474+00', NULL),
	('s_17', 'pay_1a2e10ce4c0b72135c841a2204f38df:2', 223, 'dispute_opened', 'INR', -97040, '2027-01-04 14:14:08.411511+00', NULL),
	('s_17', 'pay_1a2e10ce3e6b2ae6a57d94096e1be33:2', 51, 'refund_accepted', 'INR', -1941, '2027-01-04 14:14:08.436458+00', NULL);
INSERT INTO payments.sellers VALUES
	('s_17', 1, 'A Store', NULL, NULL, NULL, false),
	('s_18', 1, 'A Store', NULL, NULL, NULL, false);
INSERT INTO payments.settled_items VALUES
	(1, 1, 238, true, 'pay_1a2e10cdbc13d1398dba30c0c4311ee', 'payment', '', 'ch_93642605a4a105e92e1d29c2'),
	(1, 1, 238, true, 'pay_1a2e10cdbc13d1398dba30c0c4311ee', 'refund', 'rf_1a2e10cdc27f5c7b0abdd507e81dbee', 're_8591269ec1ac1c4051b481ef'),
	(1, 1, 208, true, 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 'payment', '', 'ch_eb5878c74cb270f6273e48f5'),
	(1, 1, 208, true, 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0', 'refund', 'rf_1a2e10cdcc3a72263743e289fa9ced0', 're_845a246963a362541ab07b2e'),
	(1, 1, 217, true, 'pay_1a2e10cdd1fbade112f9969f747bed9', 'payment', '', 'ch_0e7b9d986d674fd433b04fb1');
INSERT INTO payments.settlement_batches OVERRIDING SYSTEM VALUE VALUES
	(1, 'main', 'setl_305bdaaf0d1ad0de', 'INR', '2027-01-04', 'SNDBCN1445866566', '{SNDBCN1445866566}', 5, 99000, 570, 103, DEFAULT, 0, 1, 1, '2027-01-04 14:14:07.910288+00', false, 1, '[["bank",98327,""],["gateway_fees",570,""],["gst_input",103,""],["gateway_receivable:main",-99000,""]]', NULL);
INSERT INTO payments.settlement_lines VALUES
	(1, 1, 1, 2, 100000, 500, 90, 50, 'payment', 'ch_93642605a4a105e92e1d29c2', 'pay_1a2e10cdbc13d1398dba30c0c4311ee', NULL, NULL),
	(1, 1, 1, 3, -10000, 0, 0, 102, 'refund', 're_8591269ec1ac1c4051b481ef', 'rf_1a2e10cdc27f5c7b0abdd507e81dbee', NULL, NULL),
	(1, 1, 1, 4, 5000, 25, 5, 53, 'payment', 'ch_eb5878c74cb270f6273e48f5', 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0', NULL, NULL),
	(1, 1, 1, 5, -5000, 0, 0, 101, 'refund', 're_845a246963a362541ab07b2e', 'rf_1a2e10cdcc3a72263743e289fa9ced0', NULL, NULL),
	(1, 1, 1, 6, 9000, 45, 8, 49, 'payment', 'ch_0e7b9d986d674fd433b04fb1', 'pay_1a2e10cdd1fbade112f9969f747bed9', NULL, NULL);
INSERT INTO payments.source_chunks VALUES
	(1, 1, 1, '\x7801ad903d6e1c310c46fb9c456b9012f5c3364e93660be700038aa49200f6da18cfc2d9db47b37152b95aa42101e223f8f85e7ddb1efdc94fdbf2d3c2795bc3eb7562cbf3296c97170fab0f5ffda41ebecbe66f72d983f2f47c3e6d61b8874d7e053daf7be4f2692e3f2e09723791018662601ebe1dbf7cbe3f22516ea5e4524284580f8007a0f02297fdfade1794e8086a5d3119266ed625818252429ca7f4c7c2a9502c908504213bcf058bac312000dc0184bc17b863085f8f0f37f0cc77cf270bebf847a3b18eacb58374b30cd51b5a9f34ab2f2d33c6c2ae288a4a90b153431fe13071fe805c6966b98de6233b5a98c5b14e053d390c646e6ab0dbf19e5b6d5a497bac304aacc9a98d1cf23b4dccd30de41b693e70a3496a8c25554a1e1b0f61f5c9b2bba12c910a9724a9c44c281d6a8f1e0e7f61febf1ac3d1c51c310ee6c2a352ed6ebcab01af9d8d5bb1526918a5d48146c7c0ef6ae8aaa65dd5fc064af2e011'),
	(2, 1, 1, '\x78015590d15283301045dff315fb010b840a58794b033a8e923a80621f5388961143a561d4bf3785b1da7dd97b33c93d9b2da46eb6fd17aca47e23acaefb511b103dc4215dd053f9848fc3a074fd0df1adc849228d422187419ab6d7c8771fae97ab1757f42e3ec96e549018ac5ab36b06f9293b60efc6c544edfb436b66c33babf5abe57652d78ad0c0a3beb7b844915e97c073a710c96ae6fb4ec1ac593fc30d2bd38a6d202d78beae9c8ce57769f970cf783a5de7c20f827019456114e1f1fdd9c1898057cb0bd792e6464851dad82c1525148f99cddc00c40e59ef95fe37206232003f6e07f9af48d4b63507eb5533f5bf2f11ea528a48d1c7499d137f009087693a');
INSERT INTO payments.source_files OVERRIDING SYSTEM VALUE VALUES
	(1, '\x1dc6c846468290cdb37521d332911a953067b9d6d46da8add3862a138b81d618', 'main', 'settlement.csv', 790, 5, 5, '2027-01-04 14:14:06.783471+00', 'cli:root'),
	(2, '\xabb41d228b3ce2486705d7d807e6df1a0b8da4c8a470433f58bd6621259fdc1a', NULL, 'bank.csv', 372, 1, 1, '2027-01-04 14:14:07.359336+00', 'cli:root');
INSERT INTO payments.statement_accounts VALUES
	(1, '50200000000001', 'INR', 0, 98327, '2027-01-04', '2027-01-04');
INSERT INTO payments.webhook_deliveries VALUES
	('whe_1a2e10cdac1ddb9c7c572b492edd8a9', 'whd_1a2e10cdc68cf52712f1a7f20efdba9', 169, 'pay_1a2e10cdbc13d1398dba30c0c4311ee-4-1', 'order.paid', '\x7b226964223a227061795f316132653130636462633133643133393864626133306330633433313165652d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73706c6974222c2274696d65223a22323032372d30312d30345431343a31343a30362e3034323535335a222c2264617461223a7b226964223a226f72645f73706c6974222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063646263313364313339386462613330633063343331316565222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3031373534325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 14:14:06.184409+00', '2027-01-04 14:14:06.184409+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T14:14:06.207801Z\",\"url\":\"http://127.0.0.1:20077/orders\",\"duration_ms\":1,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2e10cdac1ddb9c7c572b492edd8a9', 'whd_1a2e10cdc93eba9ae491739cef5e0a9', 169, 'pay_1a2e10cdc699ae17a4ab3e0f1998cd0-4-1', 'order.paid', '\x7b226964223a227061795f316132653130636463363939616531376134616233653066313939386364302d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f72657475726e6564222c2274696d65223a22323032372d30312d30345431343a31343a30362e3231353739365a222c2264617461223a7b226964223a226f72645f72657475726e6564222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270616964222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063646336393961653137613461623365306631393938636430222c22706169645f616d6f756e74223a353030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3138363038345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 14:14:06.227794+00', '2027-01-04 14:14:06.227794+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T14:14:06.256268Z\",\"url\":\"http://127.0.0.1:20077/orders\",\"duration_ms\":1,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2e10cdac1ddb9c7c572b492edd8a9', 'whd_1a2e10cdd559d8013cce906e91a25a9', 169, 'pay_1a2e10cdd442afc636c11ff1faec27b-2-1', 'order.paid', '\x7b226964223a227061795f316132653130636464343432616663363336633131666631666165633237622d322d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f77616c6c6574222c2274696d65223a22323032372d30312d30345431343a31343a30362e3430393537355a222c2264617461223a7b226964223a226f72645f77616c6c6574222c226f726465725f6964223a226f72645f77616c6c6574222c22737461747573223a2270616964222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063646434343261666336333663313166663166616563323762222c22706169645f616d6f756e74223a333030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30362e3430343830325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 14:14:06.421541+00', '2027-01-04 14:14:06.421541+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T14:14:06.424574Z\",\"url\":\"http://127.0.0.1:20077/orders\",\"duration_ms\":1,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2e10cdac1ddb9c7c572b492edd8a9', 'whd_1a2e10ce4058caf4d8eb3bbb1293aa9', 169, 'pay_1a2e10ce3e6b2ae6a57d94096e1be33-4-1', 'order.paid', '\x7b226964223a227061795f316132653130636533653662326165366135376439343039366531626533332d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73616c65222c2274696d65223a22323032372d30312d30345431343a31343a30382e3131323833305a222c2264617461223a7b226964223a226f72645f73616c65222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063653365366232616536613537643934303936653162653333222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3130323234395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 14:14:08.13379+00', '2027-01-04 14:14:08.13379+00', 1, 'retrying', '2027-01-04 15:16:23.116183+00', '{"{\"at\":\"2027-01-04T14:14:08.137385Z\",\"url\":\"http://127.0.0.1:20077/orders\",\"duration_ms\":1,\"status\":503,\"detail\":\"said 503\"}"}'),
	('whe_1a2e10cdac1ddb9c7c572b492edd8a9', 'whd_1a2e10ce4a5894bb9ce8e72a221d2a9', 169, 'pay_1a2e10ce488fc0fcb8abfa244b0d841-4-1', 'order.paid', '\x7b226964223a227061795f316132653130636534383866633066636238616266613234346230643834312d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6c61726765222c2274696d65223a22323032372d30312d30345431343a31343a30382e3237333237385a222c2264617461223a7b226964223a226f72645f6c61726765222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063653438386663306663623861626661323434623064383431222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3236343332385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 14:14:08.293629+00', '2027-01-04 14:14:08.293629+00', 1, 'retrying', '2027-01-04 15:18:55.403603+00', '{"{\"at\":\"2027-01-04T14:14:08.308202Z\",\"url\":\"http://127.0.0.1:20077/orders\",\"duration_ms\":1,\"status\":503,\"detail\":\"said 503\"}"}'),
	('whe_1a2e10cdac1ddb9c7c572b492edd8a9', 'whd_1a2e10ce4de4cb205f7bff6baae8da9', 169, 'pay_1a2e10ce4c0b72135c841a2204f38df-4-1', 'order.paid', '\x7b226964223a227061795f316132653130636534633062373231333563383431613232303466333864662d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6469737075746564222c2274696d65223a22323032372d30312d30345431343a31343a30382e3332393437345a222c2264617461223a7b226964223a226f72645f6469737075746564222c226f726465725f6964223a226f72645f6469737075746564222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613265313063653463306237323133356338343161323230346633386466222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345431343a31343a30382e3332303738385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 14:14:08.350229+00', '2027-01-04 14:14:08.350229+00', 1, 'retrying', '2027-01-04 15:11:46.849637+00', '{"{\"at\":\"2027-01-04T14:14:08.353066Z\",\"url\":\"http://127.0.0.1:20077/orders\",\"duration_ms\":0,\"status\":503,\"detail\":\"said 503\"}"}');
INSERT INTO payments.webhook_endpoints VALUES
	('whe_1a2e10cdac1ddb9c7c572b492edd8a9', '', 'http://127.0.0.1:20077/orders', '{order.paid}', NULL, 'disabled', '2027-01-04 14:14:05.761761+00', '2027-01-04 14:14:05.761761+00', 'sec_89643f778d59803a0cd2d8d1029492ca', NULL, NULL, '2027-01-04 14:14:08.453204+00');
INSERT INTO payments.webhook_feed VALUES
	(true, NULL);
SELECT pg_catalog.setval('payments.audit_log_id_seq', 12, true);
SELECT pg_catalog.setval('payments.bank_lines_id_seq', 1, true);
SELECT pg_catalog.setval('payments.rate_rules_id_seq', 1, false);
SELECT pg_catalog.setval('payments.schedule_runs_id_seq', 1, false);
SELECT pg_catalog.setval('payments.settlement_batches_id_seq', 1, true);
SELECT pg_catalog.setval('payments.source_files_id_seq', 2, true);
SELECT pg_catalog.setval('payments.unmatched_parts_part_seq', 1, true);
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
