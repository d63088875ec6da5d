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
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0.02');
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
ALTER TABLE ONLY payments.outbox ALTER COLUMN events SET STORAGE EXTERNAL;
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
	('bank', 'INR', 0, 98327),
	('gateway_fees', 'INR', 0, 570),
	('gst_input', 'INR', 0, 103),
	('gateway_receivable:main', 'INR', 0, -99000),
	('bank', 'INR', 2, -55313),
	('refunds_payable', 'INR', 3, -2000),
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
	(1, 4, '\xeca1405da7a6117fb91f980f9ac6290008993194728da0a5643f3dda7eb6cf76', '2027-01-04 01:48:06.370858+00'),
	(3, 6, '\xa49bd2e39c7a06b1a96960f84d2f999eb7a6c84622b361c9b2ef5c73a491a45a', '2027-01-04 01:48:06.421069+00'),
	(2, 5, '\x4c251868e105f9f16a9aedd6deef81e8963e72a96f830429a7feeb7fe8adabea', '2027-01-04 01:48:06.102741+00'),
	(0, 4, '\x09712acff43301d8576694d486b354fb8ca75bc0488c5beda67a04a7b064a504', '2027-01-04 01:48:05.595543+00');
INSERT INTO ledger.migrations VALUES
	('001_ledger.sql', '2027-01-04 01:48:02.70035+00'),
	('002_closing_and_archive.sql', '2027-01-04 01:48:02.70035+00');
INSERT INTO ledger.movements VALUES
	('gateway_receivable:main', 'INR', 2, '2027-01-04 01:48:03.361101+00', 1, '{1}', 100000),
	('seller_payable:s_17', 'INR', 2, '2027-01-04 01:48:03.361101+00', 1, '{1}', -58224),
	('fee_income', 'INR', 2, '2027-01-04 01:48:03.361101+00', 1, '{1}', -2000),
	('gst_payable', 'INR', 2, '2027-01-04 01:48:03.361101+00', 1, '{1}', -360),
	('tcs_payable', 'INR', 2, '2027-01-04 01:48:03.361101+00', 1, '{1}', -500),
	('tds_payable', 'INR', 2, '2027-01-04 01:48:03.361101+00', 1, '{1}', -100),
	('seller_payable:s_18', 'INR', 2, '2027-01-04 01:48:03.361101+00', 1, '{1}', -38816),
	('seller_payable:s_17', 'INR', 2, '2027-01-04 01:48:03.429619+00', 2, '{2}', -52402),
	('fee_income', 'INR', 2, '2027-01-04 01:48:03.429619+00', 2, '{2}', -1800),
	('gst_payable', 'INR', 2, '2027-01-04 01:48:03.429619+00', 2, '{2}', -324),
	('tcs_payable', 'INR', 2, '2027-01-04 01:48:03.429619+00', 2, '{2}', -450),
	('tds_payable', 'INR', 2, '2027-01-04 01:48:03.429619+00', 2, '{2}', -90),
	('seller_payable:s_18', 'INR', 2, '2027-01-04 01:48:03.429619+00', 2, '{2}', -34934),
	('refunds_payable', 'INR', 2, '2027-01-04 01:48:03.429619+00', 2, '{2}', -10000),
	('gateway_receivable:main', 'INR', 2, '2027-01-04 01:48:03.457658+00', 3, '{3}', 90000),
	('refunds_payable', 'INR', 2, '2027-01-04 01:48:03.457658+00', 3, '{3}', 0),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 01:48:03.546975+00', 1, '{1}', 5000),
	('seller_payable:s_17', 'INR', 0, '2027-01-04 01:48:03.546975+00', 1, '{1}', -4852),
	('fee_income', 'INR', 0, '2027-01-04 01:48:03.546975+00', 1, '{1}', -100),
	('gst_payable', 'INR', 0, '2027-01-04 01:48:03.546975+00', 1, '{1}', -18),
	('tcs_payable', 'INR', 0, '2027-01-04 01:48:03.546975+00', 1, '{1}', -25),
	('tds_payable', 'INR', 0, '2027-01-04 01:48:03.546975+00', 1, '{1}', -5),
	('refunds_payable', 'INR', 0, '2027-01-04 01:48:03.602928+00', 2, '{2}', -5000),
	('seller_payable:s_17', 'INR', 0, '2027-01-04 01:48:03.602928+00', 2, '{2}', 0),
	('fee_income', 'INR', 0, '2027-01-04 01:48:03.602928+00', 2, '{2}', 0),
	('gst_payable', 'INR', 0, '2027-01-04 01:48:03.602928+00', 2, '{2}', 0),
	('tcs_payable', 'INR', 0, '2027-01-04 01:48:03.602928+00', 2, '{2}', 0),
	('tds_payable', 'INR', 0, '2027-01-04 01:48:03.602928+00', 2, '{2}', 0),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 01:48:03.623821+00', 3, '{3}', 0),
	('refunds_payable', 'INR', 0, '2027-01-04 01:48:03.623821+00', 3, '{3}', 0),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 01:48:03.763563+00', 1, '{1}', 9000),
	('wallet:b_1', 'INR', 1, '2027-01-04 01:48:03.763563+00', 1, '{1}', -9000),
	('wallet:b_1', 'INR', 1, '2027-01-04 01:48:03.766912+00', 2, '{2}', -6000),
	('gateway_receivable:wallet', 'INR', 1, '2027-01-04 01:48:03.766912+00', 2, '{2}', -3000),
	('gateway_receivable:wallet', 'INR', 3, '2027-01-04 01:48:03.83243+00', 1, '{1}', 3000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:48:03.83243+00', 1, '{1}', -2911),
	('fee_income', 'INR', 3, '2027-01-04 01:48:03.83243+00', 1, '{1}', -60),
	('gst_payable', 'INR', 3, '2027-01-04 01:48:03.83243+00', 1, '{1}', -11),
	('tcs_payable', 'INR', 3, '2027-01-04 01:48:03.83243+00', 1, '{1}', -15),
	('tds_payable', 'INR', 3, '2027-01-04 01:48:03.83243+00', 1, '{1}', -3),
	('bank', 'INR', 0, '2027-01-04 01:48:05.595543+00', 4, '{4}', 98327),
	('gateway_fees', 'INR', 0, '2027-01-04 01:48:05.595543+00', 4, '{4}', 570),
	('gst_input', 'INR', 0, '2027-01-04 01:48:05.595543+00', 4, '{4}', 103),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 01:48:05.595543+00', 4, '{4}', -99000),
	('bank', 'INR', 2, '2027-01-04 01:48:05.844788+00', 4, '{4}', -55313),
	('payouts_in_transit', 'INR', 2, '2027-01-04 01:48:05.844788+00', 4, '{4}', 55313),
	('gateway_receivable:main', 'INR', 3, '2027-01-04 01:48:05.896057+00', 2, '{2}', 100000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:48:05.896057+00', 2, '{2}', -99951),
	('fee_income', 'INR', 3, '2027-01-04 01:48:05.896057+00', 2, '{2}', -2060),
	('gst_payable', 'INR', 3, '2027-01-04 01:48:05.896057+00', 2, '{2}', -371),
	('tcs_payable', 'INR', 3, '2027-01-04 01:48:05.896057+00', 2, '{2}', -515),
	('tds_payable', 'INR', 3, '2027-01-04 01:48:05.896057+00', 2, '{2}', -103),
	('seller_payable:s_17', 'INR', 2, '2027-01-04 01:48:06.102741+00', 5, '{5}', 2911),
	('payouts_in_transit', 'INR', 2, '2027-01-04 01:48:06.102741+00', 5, '{5}', 0),
	('seller_payable:s_18', 'INR', 3, '2027-01-04 01:48:06.102712+00', 3, '{3}', 34934),
	('payouts_in_transit', 'INR', 3, '2027-01-04 01:48:06.102712+00', 3, '{3}', -34934),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 01:48:06.185778+00', 3, '{3}', 109000),
	('seller_payable:s_17', 'INR', 1, '2027-01-04 01:48:06.185778+00', 3, '{3}', -97040),
	('fee_income', 'INR', 1, '2027-01-04 01:48:06.185778+00', 3, '{3}', -2000),
	('gst_payable', 'INR', 1, '2027-01-04 01:48:06.185778+00', 3, '{3}', -360),
	('tcs_payable', 'INR', 1, '2027-01-04 01:48:06.185778+00', 3, '{3}', -500),
	('tds_payable', 'INR', 1, '2027-01-04 01:48:06.185778+00', 3, '{3}', -100),
	('gateway_receivable:main', 'INR', 3, '2027-01-04 01:48:06.279806+00', 4, '{4}', 200000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:48:06.279806+00', 4, '{4}', -196991),
	('fee_income', 'INR', 3, '2027-01-04 01:48:06.279806+00', 4, '{4}', -4060),
	('gst_payable', 'INR', 3, '2027-01-04 01:48:06.279806+00', 4, '{4}', -731),
	('tcs_payable', 'INR', 3, '2027-01-04 01:48:06.279806+00', 4, '{4}', -1015),
	('tds_payable', 'INR', 3, '2027-01-04 01:48:06.279806+00', 4, '{4}', -203),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 01:48:06.370858+00', 4, '{4}', 208000),
	('suspense', 'INR', 1, '2027-01-04 01:48:06.370858+00', 4, '{4}', -99000),
	('disputes_held', 'INR', 3, '2027-01-04 01:48:06.370878+00', 5, '{5}', -100000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:48:06.370878+00', 5, '{5}', -99951),
	('fee_income', 'INR', 3, '2027-01-04 01:48:06.370878+00', 5, '{5}', -2060),
	('gst_payable', 'INR', 3, '2027-01-04 01:48:06.370878+00', 5, '{5}', -371),
	('tcs_payable', 'INR', 3, '2027-01-04 01:48:06.370878+00', 5, '{5}', -515),
	('tds_payable', 'INR', 3, '2027-01-04 01:48:06.370878+00', 5, '{5}', -103),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:48:06.421069+00', 6, '{6}', -98010),
	('fee_income', 'INR', 3, '2027-01-04 01:48:06.421069+00', 6, '{6}', -2020),
	('gst_payable', 'INR', 3, '2027-01-04 01:48:06.421069+00', 6, '{6}', -364),
	('tcs_payable', 'INR', 3, '2027-01-04 01:48:06.421069+00', 6, '{6}', -505),
	('tds_payable', 'INR', 3, '2027-01-04 01:48:06.421069+00', 6, '{6}', -101),
	('refunds_payable', 'INR', 3, '2027-01-04 01:48:06.421069+00', 6, '{6}', -2000);
INSERT INTO ledger.postings VALUES
	(2, 1, 'pay_1a2de61d56709e573b715fb61f214ee:1', 'capture', 238, 'INR', '2027-01-04 01:48:03.322583+00', '2027-01-04 01:48:03.361101+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,seller_payable:s_18,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-58224,-1200,-216,-300,-60,-38816,-800,-144,-200,-40}', '{"",s_17,s_17,s_17,s_17,s_17,s_18,s_18,s_18,s_18,s_18}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps', '\xb0d66c4046cd923d18d6868722f070b6a8cf312137e8ea7d0bcaa689b619e903'),
	(2, 2, 'pay_1a2de61d56709e573b715fb61f214ee:2', 'refund_accepted', 238, 'INR', '2027-01-04 01:48:03.3974+00', '2027-01-04 01:48:03.429619+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,seller_payable:s_18,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{5822,120,22,30,6,3882,80,14,20,4,-10000}', '{s_17,s_17,s_17,s_17,s_17,s_18,s_18,s_18,s_18,s_18,""}', 'rf_1a2de61d5c486dcebf956f401157eee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps', '\xe35705940a3c9103082a19af0ea0e05cf6448c1c74a312a63ca41d9d74650983'),
	(2, 3, 'pay_1a2de61d56709e573b715fb61f214ee:3', 'refund_succeeded', 238, 'INR', '2027-01-04 01:48:03.423045+00', '2027-01-04 01:48:03.457658+00', '{gateway_receivable:main,refunds_payable}', '{-10000,10000}', '{"",""}', 'rf_1a2de61d5c486dcebf956f401157eee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps', '\x50562df074c851a4d14a68488e57682150a51dbc3e87c354af30212717e66c66'),
	(0, 1, 'pay_1a2de61d6116242c8fec240a45532d0:1', 'capture', 208, 'INR', '2027-01-04 01:48:03.494279+00', '2027-01-04 01:48:03.546975+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{5000,-4852,-100,-18,-25,-5}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xc287e860f00d1398cfe0e17b7c35bc967e8c366a261f39bfc96d7efb4b19ccd1'),
	(0, 2, 'pay_1a2de61d6116242c8fec240a45532d0:2', 'refund_accepted', 208, 'INR', '2027-01-04 01:48:03.57374+00', '2027-01-04 01:48:03.602928+00', '{refunds_payable,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{-5000,4852,100,18,25,5}', '{"",s_17,s_17,s_17,s_17,s_17}', 'rf_1a2de61d675f2f2af270b03027c8dd0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xd83751a62e06fbfd746cebe23a13db54e8e01bb6fe9d77d096e15bef274ee3ed'),
	(0, 3, 'pay_1a2de61d6116242c8fec240a45532d0:3', 'refund_succeeded', 208, 'INR', '2027-01-04 01:48:03.595024+00', '2027-01-04 01:48:03.623821+00', '{gateway_receivable:main,refunds_payable}', '{-5000,5000}', '{"",""}', 'rf_1a2de61d675f2f2af270b03027c8dd0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x1063f4074b03b44b053607a280523634bcf07ea5970ffa58827c0b856bf1e8ba'),
	(1, 1, 'pay_1a2de61d6ebf8f26a3774f77a9144d9:1', 'topup', 217, 'INR', '2027-01-04 01:48:03.745371+00', '2027-01-04 01:48:03.763563+00', '{gateway_receivable:main,wallet:b_1}', '{9000,-9000}', '{"",""}', '', '\x505ae71bfabccda470e794a681a11d22ceed8d85b75e9da080e3c0a7d462d18c'),
	(1, 2, 'pay_1a2de61d72fe3925d1dae73f2a4d37b:wallet', 'wallet_debit', 217, 'INR', '2027-01-04 01:48:03.761534+00', '2027-01-04 01:48:03.766912+00', '{wallet:b_1,gateway_receivable:wallet}', '{3000,-3000}', '{"",""}', '', '\x5433a7f60c69fb9fa9b92939e1f64470e34a1ee4763f127b9eb8700d8184016d'),
	(3, 1, 'pay_1a2de61d72fe3925d1dae73f2a4d37b:1', 'capture', 123, 'INR', '2027-01-04 01:48:03.771018+00', '2027-01-04 01:48:03.83243+00', '{gateway_receivable:wallet,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{3000,-2911,-60,-11,-15,-3}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xd3c086fafa29816405d1a0dfeee5c28b64bd701ac4d5c32ba5eba9ffa04e82e7'),
	(0, 4, 'settlement:1:1', 'settlement', 116, 'INR', '2027-01-04 01:48:05.518386+00', '2027-01-04 01:48:05.595543+00', '{bank,gateway_fees,gst_input,gateway_receivable:main}', '{98327,570,103,-99000}', '{"","","",""}', 'main setl_751015a8d26cc8c6 of 2027-01-04', '\x09712acff43301d8576694d486b354fb8ca75bc0488c5beda67a04a7b064a504'),
	(2, 4, 'po_74984aa23fd6e988c74b6000000015e:2', 'payout_paid', 94, 'INR', '2027-01-04 01:48:05.807896+00', '2027-01-04 01:48:05.844788+00', '{bank,payouts_in_transit}', '{-55313,55313}', '{"",""}', 'SNDBXN8527369722', '\x327ffcae9304c7d11ab4f5ff09a9e921aad2c80406adcf12cdf11bef3a9dc8ce'),
	(3, 2, 'pay_1a2de61df471e9a7aaf43fc7a3c7333:1', 'capture', 51, 'INR', '2027-01-04 01:48:05.847197+00', '2027-01-04 01:48:05.896057+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x27040dd0a33b5884ce8ae4e4f5285ad273fc660fb5951c23feb656bd1d6947f2'),
	(2, 5, 'po_74984aa23fd6e988c74b6000000015e:1', 'payout_sent', 94, 'INR', '2027-01-04 01:48:05.729275+00', '2027-01-04 01:48:06.102741+00', '{seller_payable:s_17,payouts_in_transit}', '{55313,-55313}', '{s_17,""}', '', '\x4c251868e105f9f16a9aedd6deef81e8963e72a96f830429a7feeb7fe8adabea'),
	(3, 3, 'po_d4996049d9e5b977d068000000001cf:1', 'payout_sent', 207, 'INR', '2027-01-04 01:48:05.729492+00', '2027-01-04 01:48:06.102712+00', '{seller_payable:s_18,payouts_in_transit}', '{34934,-34934}', '{s_18,""}', '', '\xb9530a8f0cbcdf7b631e4af1f4aeef8828cb85bd21d98345715f840434ab4d87'),
	(1, 3, 'pay_1a2de61e0699c1c26fadeac833d1141:1', 'capture', 65, 'INR', '2027-01-04 01:48:06.136792+00', '2027-01-04 01:48:06.185778+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x02a57478bf64d41186c0a72d024f8ee99fbf370c02bc44ee8d86c653789b8da1'),
	(3, 4, 'pay_1a2de61e0be919eb207643c835ab9df:1', 'capture', 223, 'INR', '2027-01-04 01:48:06.226875+00', '2027-01-04 01:48:06.279806+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x9cb4ac9a9a7969c4fdb2f050b213e030ebceaf909b19bbeaedb3599990a90a62'),
	(1, 4, 'pay_1a2de61e11d500de87ae2bffe24fce5:1', 'held_capture', 229, 'INR', '2027-01-04 01:48:06.328871+00', '2027-01-04 01:48:06.370858+00', '{gateway_receivable:main,suspense}', '{99000,-99000}', '{"",""}', '', '\xeca1405da7a6117fb91f980f9ac6290008993194728da0a5643f3dda7eb6cf76'),
	(3, 5, 'pay_1a2de61e0be919eb207643c835ab9df:2', 'dispute_opened', 223, 'INR', '2027-01-04 01:48:06.316218+00', '2027-01-04 01:48:06.370878+00', '{disputes_held,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{-100000,97040,2000,360,500,100}', '{"",s_17,s_17,s_17,s_17,s_17}', 'dp_1a2de61e12c26d1e5fcd1e4467eeedf; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x39fda16f529b08baaf6226891016848c4b946dad1c1e24f20c26532310fbdce0'),
	(3, 6, 'pay_1a2de61df471e9a7aaf43fc7a3c7333:2', 'refund_accepted', 51, 'INR', '2027-01-04 01:48:06.376227+00', '2027-01-04 01:48:06.421069+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{1941,40,7,10,2,-2000}', '{s_17,s_17,s_17,s_17,s_17,""}', 'rf_1a2de61e16725a49195909673df9633 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xa49bd2e39c7a06b1a96960f84d2f999eb7a6c84622b361c9b2ef5c73a491a45a');
INSERT INTO payments.aliases VALUES
	('dp_42c2222b4b36ba829587208d', 'main', 165, 'pay_1a2de61e0be919eb207643c835ab9df');
INSERT INTO payments.api_keys VALUES
	('key_2c4dceafa035886f', '\x8df351c5ff416ea9bc9bb7dea44ba979314cd23f0077a55847848968cba4511d', 'finance', 'finance', NULL, '2027-01-04 01:48:02.999137+00', NULL),
	('key_c125c23eb81762a2', '\x37ac7a0a017681f39ccc73af8914ae2416b0ae6afa0af4914a3208c9a2876370', 'service', 'service', NULL, '2027-01-04 01:48:03.041729+00', NULL),
	('key_b7cb1bfab3f953b5', '\xcc169668aa2ed638caa9da02e668c281684129d6fd26b958b5e6fe9a39d011eb', 'admin', 'admin', NULL, '2027-01-04 01:48:06.528117+00', NULL);
INSERT INTO payments.audit_log OVERRIDING SYSTEM VALUE VALUES
	(1, '2027-01-04 01:48:02.999137+00', 'test', 'key.created', 'key_2c4dceafa035886f', '{"name":"finance","role":"finance","seller_id":null}'),
	(2, '2027-01-04 01:48:03.030237+00', 'finance', 'seller.registered', 's_17', '{"name":["","A Store"]}'),
	(3, '2027-01-04 01:48:03.030237+00', 'finance', 'bank_account.registered', 's_17', '{"id":"ba_1a2de61d451297e7e1124691b21295e","account_last4":"4321","ifsc":"HDFC0000053","asked_by":"finance","asked_at":"2027-01-04T01:48:03.025578Z","effective_at":"2027-01-04T01:48:03.025578Z","approved_by":null}'),
	(4, '2027-01-04 01:48:03.041168+00', 'finance', 'seller.registered', 's_18', '{"name":["","A Store"]}'),
	(5, '2027-01-04 01:48:03.041168+00', 'finance', 'bank_account.registered', 's_18', '{"id":"ba_1a2de61d4609db2bce578766cbf6fcf","account_last4":"4321","ifsc":"HDFC0000053","asked_by":"finance","asked_at":"2027-01-04T01:48:03.040535Z","effective_at":"2027-01-04T01:48:03.040535Z","approved_by":null}'),
	(6, '2027-01-04 01:48:03.041729+00', 'test', 'key.created', 'key_c125c23eb81762a2', '{"name":"service","role":"service","seller_id":null}'),
	(7, '2027-01-04 01:48:03.047659+00', 'service', 'webhook_endpoint.created', 'whe_1a2de61d467f0f9973846333957b8cd', '{"url":"http://127.0.0.1:17204/orders","event_types":["order.paid"],"description":null,"seller_id":null}'),
	(8, '2027-01-04 01:48:04.282343+00', 'cli:root', 'file imported', 'file:1', '{"id":1,"sha256":"413c0d0feb3f9a628af260a39f70aaf365f5b96534ac7537af49da640c98fbc6","gateway":"main","name":"settlement.csv","size":790,"lines":5,"new_lines":5,"imported_at":"2027-01-04T01:48:04.282343Z","imported_by":"cli:root"}'),
	(9, '2027-01-04 01:48:05.032485+00', 'cli:root', 'file imported', 'file:2', '{"id":2,"sha256":"c0c824d8c563556e303ca9ce818bc6664bffd9112bb75ecbe5b079273960edfe","gateway":null,"name":"bank.csv","size":372,"lines":1,"new_lines":1,"imported_at":"2027-01-04T01:48:05.032485Z","imported_by":"cli:root"}'),
	(10, '2027-01-04 01:48:06.340255+00', 'finance', 'journal.requested', 'jrn_1a2de61e14143e2275eab7202b3676a', '{"id":"jrn_1a2de61e14143e2275eab7202b3676a","kind":"journal","status":"awaiting_approval","currency":"INR","memo":"goodwill","amount":500,"digest":"5ebf8b4832d226ea47293798225e3d848200ddc688131ef5300fa3c97c8ef82e","reverses":null,"parts":1,"parts_posted":0,"asked_by":"finance","asked_at":"2027-01-04T01:48:06.337724Z","decided_by":null,"decided_at":null,"reason":null,"version":1}'),
	(11, '2027-01-04 01:48:06.404301+00', 'service', 'webhook_endpoint.disabled', 'whe_1a2de61d467f0f9973846333957b8cd', '{"seller_id":null}'),
	(12, '2027-01-04 01:48:06.528117+00', 'test', 'key.created', 'key_b7cb1bfab3f953b5', '{"name":"admin","role":"admin","seller_id":null}');
INSERT INTO payments.bank_accounts VALUES
	('s_17', 1, 'ba_1a2de61d451297e7e1124691b21295e', 'sec_661b41b518ba8160d412eba99a74fa76', '4321', 'HDFC0000053', 'finance', '2027-01-04 01:48:03.025578+00', '2027-01-04 01:48:03.025578+00', NULL, NULL),
	('s_18', 1, 'ba_1a2de61d4609db2bce578766cbf6fcf', 'sec_8e91c189a783ff0d631d97087d4fe228', '4321', 'HDFC0000053', 'finance', '2027-01-04 01:48:03.040535+00', '2027-01-04 01:48:03.040535+00', NULL, NULL);
INSERT INTO payments.bank_line_keys VALUES
	(1, '2027-01-04/INR/98327/98327/1', 133);
INSERT INTO payments.bank_lines OVERRIDING SYSTEM VALUE VALUES
	(1, 133, 1, 2, 5, '2027-01-04', 98327, 'INR', 'NEFT CR-SNDB0000001-SANDBOX GATEWAY ESCROW-MARKETPLACE-SNDBCN4281988422', 'SNDBCN4281988422', '{CR,ESCROW,GATEWAY,MARKETPLACE,NEFT,SANDBOX,SNDB0000001,SNDBCN4281988422}', 'settlement', NULL);
INSERT INTO payments.batch_credits VALUES
	(1, 1, 98327, NULL);
INSERT INTO payments.cases VALUES
	('case_1a2de61e12c852ecefca7afa03f9455', 85, 'dispute', 'dp_1a2de61e12c26d1e5fcd1e4467eeedf', 'pay_1a2de61e0be919eb207643c835ab9df', '₹1,000.00 is disputed: answer it at main', '2027-01-04 01:48:06.316218+00', '2027-01-06 01:48:06.316218+00', NULL, NULL, NULL, NULL, 1),
	('case_1a2de61e1380dee134257989e02759e', 158, 'wrong_amount', 'pay_1a2de61e11d500de87ae2bffe24fce5', 'pay_1a2de61e11d500de87ae2bffe24fce5', 'main took ₹990.00 where we asked for ₹1,000.00', '2027-01-04 01:48:06.328871+00', '2027-01-09 01:48:06.301325+00', NULL, NULL, NULL, NULL, 1);
INSERT INTO payments.catch_ups VALUES
	('main', '2027-01-04 01:48:02.983278+00', '2027-01-04 02:48:02.983278+00');
INSERT INTO payments.history VALUES
	('pay_1a2de61d56709e573b715fb61f214ee', 238, 1, '2027-01-04 01:48:03.303173+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de61d56709e573b715fb61f214ee', 238, 2, '2027-01-04 01:48:03.308114+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f323162343734623930313361373531383330653336623430222c227265666572656e6365223a227061795f31613264653631643536373039653537336237313566623631663231346565222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636832316234373462393031336137353138333065333662343026616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de61d56709e573b715fb61f214ee', 238, 4, '2027-01-04 01:48:03.322583+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f323162343734623930313361373531383330653336623430222c227265666572656e6365223a227061795f31613264653631643536373039653537336237313566623631663231346565222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22333134363133353830303133227d'),
	('pay_1a2de61d56709e573b715fb61f214ee', 238, 5, '2027-01-04 01:48:03.332934+00', 'captured', 'webhook:main', 'event evt_1f8d4c141e80867c99f8ba87', '\x7b226576656e745f6964223a226576745f316638643463313431653830383637633939663862613837222c2273656e745f6174223a313739393032373238332c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f323162343734623930313361373531383330653336623430222c227265666572656e6365223a227061795f31613264653631643536373039653537336237313566623631663231346565222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22333134363133353830303133227d7d'),
	('pay_1a2de61d56709e573b715fb61f214ee', 238, 6, '2027-01-04 01:48:03.3974+00', 'captured', 'api:service', 'refund rf_1a2de61d5c486dcebf956f401157eee of ₹100.00 requested', '\x'),
	('pay_1a2de61d56709e573b715fb61f214ee', 238, 10, '2027-01-04 01:48:03.423045+00', 'partially_refunded', 'lookup:main', '', '\x7b226964223a2272655f616631663139386462636238313065303864363739373239222c227265666572656e6365223a2272665f31613264653631643563343836646365626639353666343031313537656565222c22737461747573223a22737563636565646564222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613264653631643536373039653537336237313566623631663231346565227d'),
	('pay_1a2de61d56709e573b715fb61f214ee', 238, 11, '2027-01-04 01:48:03.432602+00', 'partially_refunded', 'webhook:main', 'event evt_bf962ed7d7f16c39885bb035', '\x7b226576656e745f6964223a226576745f626639363265643764376631366333393838356262303335222c2273656e745f6174223a313739393032373238332c2274797065223a22726566756e64222c2264617461223a7b226964223a2272655f616631663139386462636238313065303864363739373239222c227265666572656e6365223a2272665f31613264653631643563343836646365626639353666343031313537656565222c22737461747573223a22737563636565646564222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613264653631643536373039653537336237313566623631663231346565227d7d'),
	('pay_1a2de61d6116242c8fec240a45532d0', 208, 1, '2027-01-04 01:48:03.473422+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de61d6116242c8fec240a45532d0', 208, 2, '2027-01-04 01:48:03.483249+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f386639616666303535343839363032353538633635343337222c227265666572656e6365223a227061795f31613264653631643631313632343263386665633234306134353533326430222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838663961666630353534383936303235353863363534333726616d3d35302e30302663753d494e52227d7d'),
	('pay_1a2de61d6116242c8fec240a45532d0', 208, 4, '2027-01-04 01:48:03.494279+00', 'captured', 'webhook:main', 'event evt_ada6ad3dbe228d7d869a59ee', '\x7b226576656e745f6964223a226576745f616461366164336462653232386437643836396135396565222c2273656e745f6174223a313739393032373238332c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f386639616666303535343839363032353538633635343337222c227265666572656e6365223a227061795f31613264653631643631313632343263386665633234306134353533326430222c22737461747573223a226361707475726564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a353030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22303437353038333838383730227d7d'),
	('pay_1a2de61d6116242c8fec240a45532d0', 208, 6, '2027-01-04 01:48:03.57374+00', 'captured', 'api:service', 'refund rf_1a2de61d675f2f2af270b03027c8dd0 of ₹50.00 requested', '\x'),
	('pay_1a2de61d6116242c8fec240a45532d0', 208, 10, '2027-01-04 01:48:03.595024+00', 'refunded', 'lookup:main', '', '\x7b226964223a2272655f323665656137323031643036666633653363356531386636222c227265666572656e6365223a2272665f31613264653631643637356632663261663237306230333032376338646430222c22737461747573223a22737563636565646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613264653631643631313632343263386665633234306134353533326430227d'),
	('pay_1a2de61d6116242c8fec240a45532d0', 208, 11, '2027-01-04 01:48:03.599019+00', 'refunded', 'webhook:main', 'event evt_60edd6c314c8465602bdbba6', '\x7b226576656e745f6964223a226576745f363065646436633331346338343635363032626462626136222c2273656e745f6174223a313739393032373238332c2274797065223a22726566756e64222c2264617461223a7b226964223a2272655f323665656137323031643036666633653363356531386636222c227265666572656e6365223a2272665f31613264653631643637356632663261663237306230333032376338646430222c22737461747573223a22737563636565646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613264653631643631313632343263386665633234306134353533326430227d7d'),
	('pay_1a2de61d6b9ddd83188c46cb9df8932', 50, 1, '2027-01-04 01:48:03.641352+00', 'pending', 'api:service', 'routed to main: issued the token', '\x'),
	('pay_1a2de61d6b9ddd83188c46cb9df8932', 50, 2, '2027-01-04 01:48:03.643946+00', 'failed', 'reply:main', '', '\x7b226964223a2263685f393238333030383238303533386335633134313563336162222c227265666572656e6365223a227061795f31613264653631643662396464643833313838633436636239646638393332222c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c226661696c7572655f726561736f6e223a226465636c696e6564227d'),
	('pay_1a2de61d6c6e898156b8a5896f4eb51', 81, 1, '2027-01-04 01:48:03.654246+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de61d6c6e898156b8a5896f4eb51', 81, 2, '2027-01-04 01:48:03.66862+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f633539323066663463346232396135343566303163643130222c227265666572656e6365223a227061795f31613264653631643663366538393831353662386135383936663465623531222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636863353932306666346334623239613534356630316364313026616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de61d6c6e898156b8a5896f4eb51', 81, 3, '2027-01-04 01:48:03.677912+00', 'pending', 'api:service', 'void requested', '\x'),
	('pay_1a2de61d6b9ddd83188c46cb9df8932', 50, 3, '2027-01-04 01:48:03.682774+00', 'failed', 'webhook:main', 'event evt_cd0a119c5cc5b0b2dc8930e2', '\x7b226576656e745f6964223a226576745f636430613131396335636335623062326463383933306532222c2273656e745f6174223a313739393032373238332c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f393238333030383238303533386335633134313563336162222c227265666572656e6365223a227061795f31613264653631643662396464643833313838633436636239646638393332222c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c226661696c7572655f726561736f6e223a226465636c696e6564227d7d'),
	('pay_1a2de61d6c6e898156b8a5896f4eb51', 81, 4, '2027-01-04 01:48:03.684246+00', 'voided', 'reply:main', '', '\x7b226964223a2263685f633539323066663463346232396135343566303163643130222c227265666572656e6365223a227061795f31613264653631643663366538393831353662386135383936663465623531222c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963227d'),
	('pay_1a2de61d6c6e898156b8a5896f4eb51', 81, 5, '2027-01-04 01:48:03.703017+00', 'voided', 'webhook:main', 'event evt_0914d1fe6cab42ab5e24aacc', '\x7b226576656e745f6964223a226576745f303931346431666536636162343261623565323461616363222c2273656e745f6174223a313739393032373238332c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f633539323066663463346232396135343566303163643130222c227265666572656e6365223a227061795f31613264653631643663366538393831353662386135383936663465623531222c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963227d7d'),
	('pay_1a2de61d6ebf8f26a3774f77a9144d9', 217, 1, '2027-01-04 01:48:03.703045+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de61d6ebf8f26a3774f77a9144d9', 217, 2, '2027-01-04 01:48:03.724479+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f303139623761616631646162633033393735653561383066222c227265666572656e6365223a227061795f31613264653631643665626638663236613337373466373761393134346439222c22737461747573223a2270656e64696e67222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830313962376161663164616263303339373565356138306626616d3d39302e30302663753d494e52227d7d'),
	('pay_1a2de61d6ebf8f26a3774f77a9144d9', 217, 3, '2027-01-04 01:48:03.745371+00', 'captured', 'webhook:main', 'event evt_f98c3addee224b678fb51819', '\x7b226576656e745f6964223a226576745f663938633361646465653232346236373866623531383139222c2273656e745f6174223a313739393032373238332c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f303139623761616631646162633033393735653561383066222c227265666572656e6365223a227061795f31613264653631643665626638663236613337373466373761393134346439222c22737461747573223a226361707475726564222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a393030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22373236353430343730393137227d7d'),
	('pay_1a2de61d72fe3925d1dae73f2a4d37b', 123, 1, '2027-01-04 01:48:03.759921+00', 'pending', 'api:service', 'routed to wallet: only choice', '\x'),
	('pay_1a2de61d72fe3925d1dae73f2a4d37b', 123, 2, '2027-01-04 01:48:03.771018+00', 'captured', 'reply:wallet', '', '\x'),
	('po_74984aa23fd6e988c74b6000000015e', 94, 1, '2027-01-04 01:48:05.729275+00', 'pending', 'finance-1', '', '\x'),
	('po_d4996049d9e5b977d068000000001cf', 207, 1, '2027-01-04 01:48:05.729492+00', 'pending', 'finance-1', '', '\x'),
	('po_74984aa23fd6e988c74b6000000015e', 94, 4, '2027-01-04 01:48:05.807896+00', 'paid', 'webhook', '', '\x7b226576656e745f6964223a226576745f366135333737656639373931376633373766633336363765222c2273656e745f6174223a313739393032373238352c2274797065223a227061796f7574222c2264617461223a7b226964223a22706f5f643339636138393233613630383762656337316135376662222c227265666572656e6365223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c22737461747573223a2270616964222c22616d6f756e74223a35353331332c2263757272656e6379223a22494e52222c22757472223a22534e4442584e38353237333639373232227d7d'),
	('pay_1a2de61df471e9a7aaf43fc7a3c7333', 51, 1, '2027-01-04 01:48:05.831259+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de61df471e9a7aaf43fc7a3c7333', 51, 2, '2027-01-04 01:48:05.835872+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f613863646635323534343732323833373938616661613362222c227265666572656e6365223a227061795f31613264653631646634373165396137616166343366633761336337333333222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861386364663532353434373232383337393861666161336226616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de61e0be919eb207643c835ab9df', 223, 1, '2027-01-04 01:48:06.206597+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de61e0be919eb207643c835ab9df', 223, 2, '2027-01-04 01:48:06.215123+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f386537363433633063326265326235363961363836656434222c227265666572656e6365223a227061795f31613264653631653062653931396562323037363433633833356162396466222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838653736343363306332626532623536396136383665643426616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de61e11d500de87ae2bffe24fce5', 229, 1, '2027-01-04 01:48:06.301325+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de61e11d500de87ae2bffe24fce5', 229, 2, '2027-01-04 01:48:06.307138+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f316261643135353964346539366139353434623933303364222c227265666572656e6365223a227061795f31613264653631653131643530306465383761653262666665323466636535222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636831626164313535396434653936613935343462393330336426616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de61e0be919eb207643c835ab9df', 223, 6, '2027-01-04 01:48:06.316218+00', 'captured', 'webhook:main', 'event evt_49d023a9fb29fdfbaaa03672; dispute dp_1a2de61e12c26d1e5fcd1e4467eeedf of ₹1,000.00 opened; ₹1,000.00 is disputed: answer it at main', '\x7b226576656e745f6964223a226576745f343964303233613966623239666466626161613033363732222c2273656e745f6174223a313739393032373238362c2274797065223a2264697370757465222c2264617461223a7b226964223a2264705f343263323232326234623336626138323935383732303864222c227265666572656e6365223a6e756c6c2c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613264653631653062653931396562323037363433633833356162396466227d7d'),
	('pay_1a2de61e11d500de87ae2bffe24fce5', 229, 3, '2027-01-04 01:48:06.328871+00', 'unknown', 'webhook:main', 'event evt_b82371514216f6571d1aa681; main took ₹990.00 where we asked for ₹1,000.00', '\x7b226576656e745f6964223a226576745f623832333731353134323136663635373164316161363831222c2273656e745f6174223a313739393032373238362c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f316261643135353964346539366139353434623933303364222c227265666572656e6365223a227061795f31613264653631653131643530306465383761653262666665323466636535222c22737461747573223a226361707475726564222c22616d6f756e74223a39393030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a39393030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22323838323833393837313230227d7d'),
	('pay_1a2de61e14b323f6dd16be533692ae7', 231, 1, '2027-01-04 01:48:06.347927+00', 'pending', 'api:service', 'routed to main: issued the token', '\x'),
	('pay_1a2de61e14b323f6dd16be533692ae7', 231, 2, '2027-01-04 01:48:06.353822+00', 'authorized', 'reply:main', '', '\x7b226964223a2263685f373164653133313334313763643831373331653132643563222c227265666572656e6365223a227061795f31613264653631653134623332336636646431366265353333363932616537222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2272726e223a22393433343734363837393236227d'),
	('pay_1a2de61e1578bd2055fe3cdb28cb5b2', 178, 1, '2027-01-04 01:48:06.359368+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de61df471e9a7aaf43fc7a3c7333', 51, 4, '2027-01-04 01:48:05.847197+00', 'captured', 'webhook:main', 'event evt_5f1a21cb40d999f39f7a55aa', '\x7b226576656e745f6964223a226576745f356631613231636234306439393966333966376135356161222c2273656e745f6174223a313739393032373238352c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f613863646635323534343732323833373938616661613362222c227265666572656e6365223a227061795f31613264653631646634373165396137616166343366633761336337333333222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22303636313230353638393435227d7d'),
	('pay_1a2de61e0699c1c26fadeac833d1141', 65, 4, '2027-01-04 01:48:06.136792+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f613235633538643830353462666166353532656564653361222c227265666572656e6365223a227061795f31613264653631653036393963316332366661646561633833336431313431222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22343834343832323234383437227d'),
	('pay_1a2de61e0699c1c26fadeac833d1141', 65, 5, '2027-01-04 01:48:06.138958+00', 'captured', 'webhook:main', 'event evt_afc848752b6609f3e50d241f', '\x7b226576656e745f6964223a226576745f616663383438373532623636303966336535306432343166222c2273656e745f6174223a313739393032373238362c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f613235633538643830353462666166353532656564653361222c227265666572656e6365223a227061795f31613264653631653036393963316332366661646561633833336431313431222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22343834343832323234383437227d7d'),
	('pay_1a2de61e0be919eb207643c835ab9df', 223, 4, '2027-01-04 01:48:06.226875+00', 'captured', 'webhook:main', 'event evt_e3458556a52b8948f25fae7c', '\x7b226576656e745f6964223a226576745f653334353835353661353262383934386632356661653763222c2273656e745f6174223a313739393032373238362c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f386537363433633063326265326235363961363836656434222c227265666572656e6365223a227061795f31613264653631653062653931396562323037363433633833356162396466222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22373432323430383930383736227d7d'),
	('pay_1a2de61e0699c1c26fadeac833d1141', 65, 1, '2027-01-04 01:48:06.121599+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de61e0699c1c26fadeac833d1141', 65, 2, '2027-01-04 01:48:06.127147+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f613235633538643830353462666166353532656564653361222c227265666572656e6365223a227061795f31613264653631653036393963316332366661646561633833336431313431222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861323563353864383035346266616635353265656465336126616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de61e1578bd2055fe3cdb28cb5b2', 178, 2, '2027-01-04 01:48:06.369251+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f363561353764396131363436343864653437643034353936222c227265666572656e6365223a227061795f31613264653631653135373862643230353566653363646232386362356232222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636836356135376439613136343634386465343764303435393626616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de61e14b323f6dd16be533692ae7', 231, 3, '2027-01-04 01:48:06.369727+00', 'authorized', 'webhook:main', 'event evt_f04d5641aeb074850f6460e9', '\x7b226576656e745f6964223a226576745f663034643536343161656230373438353066363436306539222c2273656e745f6174223a313739393032373238362c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f373164653133313334313763643831373331653132643563222c227265666572656e6365223a227061795f31613264653631653134623332336636646431366265353333363932616537222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2272726e223a22393433343734363837393236227d7d'),
	('pay_1a2de61df471e9a7aaf43fc7a3c7333', 51, 6, '2027-01-04 01:48:06.376227+00', 'captured', 'api:service', 'refund rf_1a2de61e16725a49195909673df9633 of ₹20.00 requested', '\x'),
	('pay_1a2de61e0699c1c26fadeac833d1141', 65, 6, '2027-01-04 01:48:06.395065+00', 'captured', 'api:service', 'refund rf_1a2de61e1787aceee33dbe23ef2d241 of ₹600.00 requested', '\x');
INSERT INTO payments.idempotency_keys VALUES
	('\x889203e79a7725dec864a73c1b3ef3be', 136, '\xa267d2f2900bd4b736536ce751003f46', 'pay_1a2de61d56709e573b715fb61f214ee', 'pay_1a2de61d56709e573b715fb61f214ee', '2027-01-04 01:48:03.303274+00', 201, '\x7b226964223a227061795f31613264653631643536373039653537336237313566623631663231346565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636832316234373462393031336137353138333065333662343026616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323162343734623930313361373531383330653336623430222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3330333137335a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3330333137335a222c2276657273696f6e223a327d'),
	('\x2174e65b150250b265b9a739a059cba3', 33, '\x95dff9df427918c402e44060cb285bcb', 'pay_1a2de61d56709e573b715fb61f214ee', 'rf_1a2de61d5c486dcebf956f401157eee', '2027-01-04 01:48:03.39767+00', 201, '\x7b226964223a2272665f31613264653631643563343836646365626639353666343031313537656565222c227061796d656e745f6964223a227061795f31613264653631643536373039653537336237313566623631663231346565222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270656e64696e67222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a363030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a343030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f616631663139386462636238313065303864363739373239222c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3339373430305a222c2276657273696f6e223a317d'),
	('\x87ff1dd16bc9b167ec7bec0d9b8dd39b', 135, '\x1ad2f6bb3d2138d04a49b6cefb1d8853', 'pay_1a2de61d6116242c8fec240a45532d0', 'pay_1a2de61d6116242c8fec240a45532d0', '2027-01-04 01:48:03.473488+00', 201, '\x7b226964223a227061795f31613264653631643631313632343263386665633234306134353533326430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838663961666630353534383936303235353863363534333726616d3d35302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386639616666303535343839363032353538633635343337222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3437333432325a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3437333432325a222c2276657273696f6e223a327d'),
	('\xe2c8544d044a562c04de249ed758595d', 226, '\xc9e4d9b68211ddc291f375e604059874', 'pay_1a2de61d6116242c8fec240a45532d0', 'rf_1a2de61d675f2f2af270b03027c8dd0', '2027-01-04 01:48:03.573952+00', 201, '\x7b226964223a2272665f31613264653631643637356632663261663237306230333032376338646430222c227061796d656e745f6964223a227061795f31613264653631643631313632343263386665633234306134353533326430222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f323665656137323031643036666633653363356531386636222c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3537333734305a222c2276657273696f6e223a317d'),
	('\xdff635fd25de51e92abcb6cef8577493', 223, '\x774e00b18a91ac02021e2a0a1ef7f159', 'pay_1a2de61d6b9ddd83188c46cb9df8932', 'pay_1a2de61d6b9ddd83188c46cb9df8932', '2027-01-04 01:48:03.641419+00', 201, '\x7b226964223a227061795f31613264653631643662396464643833313838633436636239646638393332222c226f726465725f6964223a226f72645f6465636c696e6564222c22617474656d7074223a312c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a226465636c696e6564222c2262757965725f6d657373616765223a2254686973207061796d656e7420646964206e6f7420676f207468726f7567682e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2070617920796f7572206f72646572206f722062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393238333030383238303533386335633134313563336162222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3634313335325a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3634313335325a222c2276657273696f6e223a327d'),
	('\x6fad38f8cdb910a571ef1e2fd1aaaccb', 111, '\x82d017d41c5fe2ba10acf194456df247', 'pay_1a2de61d6c6e898156b8a5896f4eb51', 'pay_1a2de61d6c6e898156b8a5896f4eb51', '2027-01-04 01:48:03.65429+00', 201, '\x7b226964223a227061795f31613264653631643663366538393831353662386135383936663465623531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636863353932306666346334623239613534356630316364313026616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633539323066663463346232396135343566303163643130222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3635343234365a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3635343234365a222c2276657273696f6e223a327d'),
	('\xae655def5db970fd294365d5f631a95d', 174, '\x39de5955d45450500102be834aead1d4', 'pay_1a2de61d6c6e898156b8a5896f4eb51', 'pay_1a2de61d6c6e898156b8a5896f4eb51', '2027-01-04 01:48:03.677945+00', 200, '\x7b226964223a227061795f31613264653631643663366538393831353662386135383936663465623531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2254686973207061796d656e74207761732063616e63656c6c65642e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633539323066663463346232396135343566303163643130222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3635343234365a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3635343234365a222c2276657273696f6e223a337d'),
	('\x986569bde3b388c051d81e54b6930d8c', 152, '\x723ce5ff8d97295135e6b37160d13721', 'pay_1a2de61d6ebf8f26a3774f77a9144d9', 'pay_1a2de61d6ebf8f26a3774f77a9144d9', '2027-01-04 01:48:03.703091+00', 201, '\x7b226964223a227061795f31613264653631643665626638663236613337373466373761393134346439222c226f726465725f6964223a2277616c6c65743a625f31222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830313962376161663164616263303339373565356138306626616d3d39302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f303139623761616631646162633033393735653561383066222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3730333034355a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3730333034355a222c2276657273696f6e223a327d'),
	('\x735c66dfb807b4510053d5c4b52dc8d7', 115, '\xa42ea5ed6cbe3604ca06bc154189e159', 'pay_1a2de61d72fe3925d1dae73f2a4d37b', 'pay_1a2de61d72fe3925d1dae73f2a4d37b', '2027-01-04 01:48:03.759965+00', 201, '\x7b226964223a227061795f31613264653631643732666533393235643164616537336632613464333762222c226f726465725f6964223a226f72645f77616c6c6574222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c226d6574686f64223a2277616c6c6574222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a333030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a2277616c6c6574222c22676174657761795f6964223a227061795f31613264653631643732666533393235643164616537336632613464333762222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3735393932315a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3735393932315a222c2276657273696f6e223a327d'),
	('\x9387864b2104003ef377b337e991b5de', 147, '\xa25c7fcb402fba1ac472b872920e2fa6', 'pay_1a2de61df471e9a7aaf43fc7a3c7333', 'pay_1a2de61df471e9a7aaf43fc7a3c7333', '2027-01-04 01:48:05.831312+00', 201, '\x7b226964223a227061795f31613264653631646634373165396137616166343366633761336337333333222c226f726465725f6964223a226f72645f73616c65222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861386364663532353434373232383337393861666161336226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613863646635323534343732323833373938616661613362222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30352e3833313235395a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30352e3833313235395a222c2276657273696f6e223a327d'),
	('\x84f66ca19b03eb850ef9f05d4955d627', 132, '\x44f7a75a600015bf8cbe9ac742a174c7', 'pay_1a2de61e0699c1c26fadeac833d1141', 'pay_1a2de61e0699c1c26fadeac833d1141', '2027-01-04 01:48:06.121669+00', 201, '\x7b226964223a227061795f31613264653631653036393963316332366661646561633833336431313431222c226f726465725f6964223a226f72645f6c61726765222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861323563353864383035346266616635353265656465336126616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613235633538643830353462666166353532656564653361222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3132313539395a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3132313539395a222c2276657273696f6e223a327d'),
	('\x373869bf08f8574c4defd0f5ef22786f', 55, '\x60fa71a7ebb2e371856abe7cfbead256', 'pay_1a2de61df471e9a7aaf43fc7a3c7333', 'rf_1a2de61e16725a49195909673df9633', '2027-01-04 01:48:06.37641+00', 201, '\x7b226964223a2272665f31613264653631653136373235613439313935393039363733646639363333222c227061796d656e745f6964223a227061795f31613264653631646634373165396137616166343366633761336337333333222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270656e64696e67222c22616d6f756e74223a323030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a323030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f306463333735613930343931666139613066306138306365222c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3337363232375a222c2276657273696f6e223a317d'),
	('\x0dc1a9a595e8f46d8e02d281703d08d5', 13, '\x701c9f0856c1bb764470169b91e4155b', 'pay_1a2de61e0699c1c26fadeac833d1141', 'rf_1a2de61e1787aceee33dbe23ef2d241', '2027-01-04 01:48:06.395134+00', 201, '\x7b226964223a2272665f31613264653631653137383761636565653333646265323365663264323431222c227061796d656e745f6964223a227061795f31613264653631653036393963316332366661646561633833336431313431222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a226177616974696e675f617070726f76616c222c22616d6f756e74223a36303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3339353036355a222c2276657273696f6e223a317d'),
	('\xb0002a37f605d3ea59832825421c32ae', 176, '\xd70d7940128fa7bb01041d0c8155dbfa', 'pay_1a2de61e0be919eb207643c835ab9df', 'pay_1a2de61e0be919eb207643c835ab9df', '2027-01-04 01:48:06.206639+00', 201, '\x7b226964223a227061795f31613264653631653062653931396562323037363433633833356162396466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838653736343363306332626532623536396136383665643426616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386537363433633063326265326235363961363836656434222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3230363539375a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3230363539375a222c2276657273696f6e223a327d'),
	('\x00b7d2a325d18960ca48ef43ed047d25', 0, '\xb068a9056b6d3b3e0e31259ba65e4ecf', 'pay_1a2de61e11d500de87ae2bffe24fce5', 'pay_1a2de61e11d500de87ae2bffe24fce5', '2027-01-04 01:48:06.301373+00', 201, '\x7b226964223a227061795f31613264653631653131643530306465383761653262666665323466636535222c226f726465725f6964223a226f72645f77726f6e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636831626164313535396434653936613935343462393330336426616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316261643135353964346539366139353434623933303364222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3330313332355a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3330313332355a222c2276657273696f6e223a327d'),
	('\xdc361dd74c037351d4bbab7f3473c774', 220, '\x4e05f7889b82685ec75c7876d114510c', '', '', '2027-01-04 01:48:06.33776+00', 201, '\x7b226964223a226a726e5f31613264653631653134313433653232373565616237323032623336373661222c226b696e64223a226a6f75726e616c222c22737461747573223a226177616974696e675f617070726f76616c222c2263757272656e6379223a22494e52222c226d656d6f223a22676f6f6477696c6c222c22616d6f756e74223a3530302c22646967657374223a2235656266386234383332643232366561343732393337393832323565336438343832303064646336383831333165663533303066613363393763386566383265222c227265766572736573223a6e756c6c2c227061727473223a312c2270617274735f706f73746564223a302c2261736b65645f6279223a2266696e616e6365222c2261736b65645f6174223a22323032372d30312d30345430313a34383a30362e3333373732345a222c22646563696465645f6279223a6e756c6c2c22646563696465645f6174223a6e756c6c2c22726561736f6e223a6e756c6c2c2276657273696f6e223a317d'),
	('\x450d9bec22630ed7687aa29ac6e0c158', 69, '\xa87a95270beb27a9cb064ee655a23dc7', 'pay_1a2de61e14b323f6dd16be533692ae7', 'pay_1a2de61e14b323f6dd16be533692ae7', '2027-01-04 01:48:06.34797+00', 201, '\x7b226964223a227061795f31613264653631653134623332336636646431366265353333363932616537222c226f726465725f6964223a226f72645f68656c64222c22617474656d7074223a312c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22393433343734363837393236222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f75722062616e6b2068617320736574207468697320616d6f756e7420617369646520666f7220796f7572206f726465722e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373164653133313334313763643831373331653132643563222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3334373932375a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3334373932375a222c2276657273696f6e223a327d'),
	('\xe15e0500af23c98c68513e54e957e233', 225, '\x9ecaae0c89e7bdbe6cd1be830981d657', 'pay_1a2de61e1578bd2055fe3cdb28cb5b2', 'pay_1a2de61e1578bd2055fe3cdb28cb5b2', '2027-01-04 01:48:06.359391+00', 201, '\x7b226964223a227061795f31613264653631653135373862643230353566653363646232386362356232222c226f726465725f6964223a226f72645f70656e64696e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636836356135376439613136343634386465343764303435393626616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363561353764396131363436343864653437643034353936222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3335393336385a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3335393336385a222c2276657273696f6e223a327d');
INSERT INTO payments.journal_parts VALUES
	('jrn_1a2de61e14143e2275eab7202b3676a', 1, '[[["write_offs",500,""],["seller_payable:s_17",-500,"s_17"]]]');
INSERT INTO payments.journals VALUES
	('jrn_1a2de61e14143e2275eab7202b3676a', 1, 'awaiting_approval', NULL, '{"id":"jrn_1a2de61e14143e2275eab7202b3676a","kind":"journal","status":"awaiting_approval","currency":"INR","memo":"goodwill","amount":500,"digest":"5ebf8b4832d226ea47293798225e3d848200ddc688131ef5300fa3c97c8ef82e","reverses":null,"parts":1,"parts_posted":0,"asked_by":"finance","asked_at":"2027-01-04T01:48:06.337724Z","decided_by":null,"decided_at":null,"reason":null,"version":1}');
INSERT INTO payments.key_in_force VALUES
	(true, 'e067ae34ca20e792');
INSERT INTO payments.last_known_whole VALUES
	('726');
INSERT INTO payments.match_tallies VALUES
	(1, '2027-01-04', 'refund', 2, -15000, -15000),
	(1, '2027-01-04', 'payment', 3, 114000, 114000);
INSERT INTO payments.migrations VALUES
	('001_payments.sql', '2027-01-04 01:48:02.110315+00'),
	('002_operators.sql', '2027-01-04 01:48:02.110315+00'),
	('003_back_office.sql', '2027-01-04 01:48:02.110315+00'),
	('004_webhooks.sql', '2027-01-04 01:48:02.110315+00'),
	('005_recon.sql', '2027-01-04 01:48:02.110315+00'),
	('006_payouts.sql', '2027-01-04 01:48:02.110315+00'),
	('007_archive.sql', '2027-01-04 01:48:02.110315+00'),
	('008_schedule.sql', '2027-01-04 01:48:02.110315+00'),
	('009_cluster.sql', '2027-01-04 01:48:02.110315+00'),
	('010_restore.sql', '2027-01-04 01:48:02.110315+00'),
	('011_monitoring.sql', '2027-01-04 01:48:02.110315+00'),
	('012_console.sql', '2027-01-04 01:48:02.110315+00');
INSERT INTO payments.money_events VALUES
	('pay_1a2de61d56709e573b715fb61f214ee:1', 238, '["pay_1a2de61d56709e573b715fb61f214ee:1","capture",238,"INR","2027-01-04T01:48:03.322583Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-58224,"s_17"],["fee_income",-1200,"s_17"],["gst_payable",-216,"s_17"],["tcs_payable",-300,"s_17"],["tds_payable",-60,"s_17"],["seller_payable:s_18",-38816,"s_18"],["fee_income",-800,"s_18"],["gst_payable",-144,"s_18"],["tcs_payable",-200,"s_18"],["tds_payable",-40,"s_18"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61d56709e573b715fb61f214ee:2', 238, '["pay_1a2de61d56709e573b715fb61f214ee:2","refund_accepted",238,"INR","2027-01-04T01:48:03.397400Z",[["seller_payable:s_17",5822,"s_17"],["fee_income",120,"s_17"],["gst_payable",22,"s_17"],["tcs_payable",30,"s_17"],["tds_payable",6,"s_17"],["seller_payable:s_18",3882,"s_18"],["fee_income",80,"s_18"],["gst_payable",14,"s_18"],["tcs_payable",20,"s_18"],["tds_payable",4,"s_18"],["refunds_payable",-10000,""]],"rf_1a2de61d5c486dcebf956f401157eee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61d56709e573b715fb61f214ee:3', 238, '["pay_1a2de61d56709e573b715fb61f214ee:3","refund_succeeded",238,"INR","2027-01-04T01:48:03.423045Z",[["gateway_receivable:main",-10000,""],["refunds_payable",10000,""]],"rf_1a2de61d5c486dcebf956f401157eee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61d6116242c8fec240a45532d0:1', 208, '["pay_1a2de61d6116242c8fec240a45532d0:1","capture",208,"INR","2027-01-04T01:48:03.494279Z",[["gateway_receivable:main",5000,""],["seller_payable:s_17",-4852,"s_17"],["fee_income",-100,"s_17"],["gst_payable",-18,"s_17"],["tcs_payable",-25,"s_17"],["tds_payable",-5,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61d6116242c8fec240a45532d0:2', 208, '["pay_1a2de61d6116242c8fec240a45532d0:2","refund_accepted",208,"INR","2027-01-04T01:48:03.573740Z",[["refunds_payable",-5000,""],["seller_payable:s_17",4852,"s_17"],["fee_income",100,"s_17"],["gst_payable",18,"s_17"],["tcs_payable",25,"s_17"],["tds_payable",5,"s_17"]],"rf_1a2de61d675f2f2af270b03027c8dd0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61d6116242c8fec240a45532d0:3', 208, '["pay_1a2de61d6116242c8fec240a45532d0:3","refund_succeeded",208,"INR","2027-01-04T01:48:03.595024Z",[["gateway_receivable:main",-5000,""],["refunds_payable",5000,""]],"rf_1a2de61d675f2f2af270b03027c8dd0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61d6ebf8f26a3774f77a9144d9:1', 217, '["pay_1a2de61d6ebf8f26a3774f77a9144d9:1","topup",217,"INR","2027-01-04T01:48:03.745371Z",[["gateway_receivable:main",9000,""],["wallet:b_1",-9000,""]],""]'),
	('pay_1a2de61d72fe3925d1dae73f2a4d37b:1', 123, '["pay_1a2de61d72fe3925d1dae73f2a4d37b:1","capture",123,"INR","2027-01-04T01:48:03.771018Z",[["gateway_receivable:wallet",3000,""],["seller_payable:s_17",-2911,"s_17"],["fee_income",-60,"s_17"],["gst_payable",-11,"s_17"],["tcs_payable",-15,"s_17"],["tds_payable",-3,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('settlement:1:1', 116, '["settlement:1:1","settlement",116,"INR","2027-01-04T01:48:05.518386Z",[["bank",98327,""],["gateway_fees",570,""],["gst_input",103,""],["gateway_receivable:main",-99000,""]],"main setl_751015a8d26cc8c6 of 2027-01-04"]'),
	('po_74984aa23fd6e988c74b6000000015e:1', 94, '["po_74984aa23fd6e988c74b6000000015e:1","payout_sent",94,"INR","2027-01-04T01:48:05.729275Z",[["seller_payable:s_17",55313,"s_17"],["payouts_in_transit",-55313,""]],""]'),
	('po_d4996049d9e5b977d068000000001cf:1', 207, '["po_d4996049d9e5b977d068000000001cf:1","payout_sent",207,"INR","2027-01-04T01:48:05.729492Z",[["seller_payable:s_18",34934,"s_18"],["payouts_in_transit",-34934,""]],""]'),
	('po_74984aa23fd6e988c74b6000000015e:2', 94, '["po_74984aa23fd6e988c74b6000000015e:2","payout_paid",94,"INR","2027-01-04T01:48:05.807896Z",[["bank",-55313,""],["payouts_in_transit",55313,""]],"SNDBXN8527369722"]'),
	('pay_1a2de61df471e9a7aaf43fc7a3c7333:1', 51, '["pay_1a2de61df471e9a7aaf43fc7a3c7333:1","capture",51,"INR","2027-01-04T01:48:05.847197Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61e0699c1c26fadeac833d1141:1', 65, '["pay_1a2de61e0699c1c26fadeac833d1141:1","capture",65,"INR","2027-01-04T01:48:06.136792Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61e0be919eb207643c835ab9df:1', 223, '["pay_1a2de61e0be919eb207643c835ab9df:1","capture",223,"INR","2027-01-04T01:48:06.226875Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61e0be919eb207643c835ab9df:2', 223, '["pay_1a2de61e0be919eb207643c835ab9df:2","dispute_opened",223,"INR","2027-01-04T01:48:06.316218Z",[["disputes_held",-100000,""],["seller_payable:s_17",97040,"s_17"],["fee_income",2000,"s_17"],["gst_payable",360,"s_17"],["tcs_payable",500,"s_17"],["tds_payable",100,"s_17"]],"dp_1a2de61e12c26d1e5fcd1e4467eeedf; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de61e11d500de87ae2bffe24fce5:1', 229, '["pay_1a2de61e11d500de87ae2bffe24fce5:1","held_capture",229,"INR","2027-01-04T01:48:06.328871Z",[["gateway_receivable:main",99000,""],["suspense",-99000,""]],""]'),
	('pay_1a2de61df471e9a7aaf43fc7a3c7333:2', 51, '["pay_1a2de61df471e9a7aaf43fc7a3c7333:2","refund_accepted",51,"INR","2027-01-04T01:48:06.376227Z",[["seller_payable:s_17",1941,"s_17"],["fee_income",40,"s_17"],["gst_payable",7,"s_17"],["tcs_payable",10,"s_17"],["tds_payable",2,"s_17"],["refunds_payable",-2000,""]],"rf_1a2de61e16725a49195909673df9633 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]');
INSERT INTO payments.orders VALUES
	('ord_split', 238, 2, 'paid', '{"id":"ord_split","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":60000,"taxable_amount":60000},{"seller_id":"s_18","amount":40000,"taxable_amount":40000}],"created_at":"2027-01-04T01:48:03.303173Z","status":"paid","attempts":1,"paid_by":"pay_1a2de61d56709e573b715fb61f214ee","paid_amount":100000,"version":2,"revision":2}'),
	('ord_returned', 208, 2, 'paid', '{"id":"ord_returned","amount":5000,"currency":"INR","splits":[{"seller_id":"s_17","amount":5000,"taxable_amount":5000}],"created_at":"2027-01-04T01:48:03.473422Z","status":"paid","attempts":1,"paid_by":"pay_1a2de61d6116242c8fec240a45532d0","paid_amount":5000,"version":2,"revision":2}'),
	('ord_declined', 50, 2, 'open', '{"id":"ord_declined","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:48:03.641352Z","attempts":1,"revision":2}'),
	('ord_voided', 81, 2, 'open', '{"id":"ord_voided","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:48:03.654246Z","attempts":1,"revision":2}'),
	('wallet:b_1', 217, 2, 'open', '{"id":"wallet:b_1","amount":0,"currency":"INR","splits":[],"created_at":"2027-01-04T01:48:03.703045Z","attempts":1,"revision":2}'),
	('ord_wallet', 123, 2, 'paid', '{"id":"ord_wallet","amount":3000,"currency":"INR","splits":[{"seller_id":"s_17","amount":3000,"taxable_amount":3000}],"created_at":"2027-01-04T01:48:03.759921Z","status":"paid","attempts":1,"paid_by":"pay_1a2de61d72fe3925d1dae73f2a4d37b","paid_amount":3000,"version":2,"revision":2}'),
	('ord_sale', 51, 2, 'paid', '{"id":"ord_sale","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:48:05.831259Z","status":"paid","attempts":1,"paid_by":"pay_1a2de61df471e9a7aaf43fc7a3c7333","paid_amount":100000,"version":2,"revision":2}'),
	('ord_large', 65, 2, 'paid', '{"id":"ord_large","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:48:06.121599Z","status":"paid","attempts":1,"paid_by":"pay_1a2de61e0699c1c26fadeac833d1141","paid_amount":100000,"version":2,"revision":2}'),
	('ord_disputed', 223, 2, 'paid', '{"id":"ord_disputed","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:48:06.206597Z","status":"paid","attempts":1,"paid_by":"pay_1a2de61e0be919eb207643c835ab9df","paid_amount":100000,"version":2,"revision":2}'),
	('ord_wrong', 229, 1, 'open', '{"id":"ord_wrong","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:48:06.301325Z","attempts":1,"live_payment_id":"pay_1a2de61e11d500de87ae2bffe24fce5","revision":1}'),
	('ord_held', 231, 1, 'open', '{"id":"ord_held","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:48:06.347927Z","attempts":1,"live_payment_id":"pay_1a2de61e14b323f6dd16be533692ae7","revision":1}'),
	('ord_pending', 178, 1, 'open', '{"id":"ord_pending","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:48:06.359368Z","attempts":1,"live_payment_id":"pay_1a2de61e1578bd2055fe3cdb28cb5b2","revision":1}');
INSERT INTO payments.outbox VALUES
	('obx_1a2de61d56c0b985714fac1f379b213', 19, '{"\\x7b226964223a227061795f316132646536316435363730396535373362373135666236316632313465652d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653631643536373039653537336237313566623631663231346565222c2274696d65223a22323032372d30312d30345430313a34383a30332e3330383131345a222c2264617461223a7b226964223a227061795f31613264653631643536373039653537336237313566623631663231346565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636832316234373462393031336137353138333065333662343026616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323162343734623930313361373531383330653336623430222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3330333137335a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3330333137335a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.308437+00'),
	('obx_1a2de61d57ab09bc2a88438999db7c3', 195, '{"\\x7b226964223a227061795f316132646536316435363730396535373362373135666236316632313465652d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653631643536373039653537336237313566623631663231346565222c2274696d65223a22323032372d30312d30345430313a34383a30332e3332323538335a222c2264617461223a7b226964223a227061795f31613264653631643536373039653537336237313566623631663231346565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22333134363133353830303133222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323162343734623930313361373531383330653336623430222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3330333137335a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3330333137335a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646536316435363730396535373362373135666236316632313465652d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73706c6974222c2274696d65223a22323032372d30312d30345430313a34383a30332e3332323538335a222c2264617461223a7b226964223a226f72645f73706c6974222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631643536373039653537336237313566623631663231346565222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3330333137335a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.330896+00'),
	('obx_1a2de61d5c598889a46e1bcd5d5bcf6', 246, '{"\\x7b226964223a227061795f316132646536316435363730396535373362373135666236316632313465652d362d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613264653631643563343836646365626639353666343031313537656565222c2274696d65223a22323032372d30312d30345430313a34383a30332e3339373430305a222c2264617461223a7b226964223a2272665f31613264653631643563343836646365626639353666343031313537656565222c227061796d656e745f6964223a227061795f31613264653631643536373039653537336237313566623631663231346565222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270656e64696e67222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a363030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a343030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3339373430305a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.397909+00'),
	('obx_1a2de61d721ae6c53108e58c24d3102', 2, '{"\\x7b226964223a227061795f316132646536316436656266386632366133373734663737613931343464392d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653631643665626638663236613337373466373761393134346439222c2274696d65223a22323032372d30312d30345430313a34383a30332e3734353337315a222c2264617461223a7b226964223a227061795f31613264653631643665626638663236613337373466373761393134346439222c226f726465725f6964223a2277616c6c65743a625f31222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a393030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22373236353430343730393137222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f303139623761616631646162633033393735653561383066222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3730333034355a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3730333034355a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.745658+00'),
	('obx_1a2de61d5df225a7da6310731207660', 96, '{"\\x7b226964223a227061795f316132646536316435363730396535373362373135666236316632313465652d31302d30222c2274797065223a22726566756e642e737563636565646564222c227375626a656374223a2272665f31613264653631643563343836646365626639353666343031313537656565222c2274696d65223a22323032372d30312d30345430313a34383a30332e3432333034355a222c2264617461223a7b226964223a2272665f31613264653631643563343836646365626639353666343031313537656565222c227061796d656e745f6964223a227061795f31613264653631643536373039653537336237313566623631663231346565222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a22737563636565646564222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a363030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a343030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f616631663139386462636238313065303864363739373239222c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3339373430305a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646536316435363730396535373362373135666236316632313465652d31302d31222c2274797065223a227061796d656e742e7061727469616c6c795f726566756e646564222c227375626a656374223a227061795f31613264653631643536373039653537336237313566623631663231346565222c2274696d65223a22323032372d30312d30345430313a34383a30332e3432333034355a222c2264617461223a7b226964223a227061795f31613264653631643536373039653537336237313566623631663231346565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a227061727469616c6c795f726566756e646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a31303030302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22333134363133353830303133222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2250617274206f6620796f7572207061796d656e7420686173206265656e20726566756e6465642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323162343734623930313361373531383330653336623430222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3330333137335a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3330333137335a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.423413+00'),
	('obx_1a2de61d61ba8a8d1a4ea29dfe8986d', 109, '{"\\x7b226964223a227061795f316132646536316436313136323432633866656332343061343535333264302d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653631643631313632343263386665633234306134353533326430222c2274696d65223a22323032372d30312d30345430313a34383a30332e3438333234395a222c2264617461223a7b226964223a227061795f31613264653631643631313632343263386665633234306134353533326430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838663961666630353534383936303235353863363534333726616d3d35302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386639616666303535343839363032353538633635343337222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3437333432325a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3437333432325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.483447+00'),
	('obx_1a2de61d626260369c16d76b0e50fc8', 200, '{"\\x7b226964223a227061795f316132646536316436313136323432633866656332343061343535333264302d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653631643631313632343263386665633234306134353533326430222c2274696d65223a22323032372d30312d30345430313a34383a30332e3439343237395a222c2264617461223a7b226964223a227061795f31613264653631643631313632343263386665633234306134353533326430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a353030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22303437353038333838383730222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386639616666303535343839363032353538633635343337222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3437333432325a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3437333432325a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646536316436313136323432633866656332343061343535333264302d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f72657475726e6564222c2274696d65223a22323032372d30312d30345430313a34383a30332e3439343237395a222c2264617461223a7b226964223a226f72645f72657475726e6564222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270616964222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631643631313632343263386665633234306134353533326430222c22706169645f616d6f756e74223a353030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3437333432325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.494536+00'),
	('obx_1a2de61d675eb25f36c24e73b3b8088', 136, '{"\\x7b226964223a227061795f316132646536316436313136323432633866656332343061343535333264302d362d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613264653631643637356632663261663237306230333032376338646430222c2274696d65223a22323032372d30312d30345430313a34383a30332e3537333734305a222c2264617461223a7b226964223a2272665f31613264653631643637356632663261663237306230333032376338646430222c227061796d656e745f6964223a227061795f31613264653631643631313632343263386665633234306134353533326430222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3537333734305a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.574106+00'),
	('obx_1a2de61d68bb86501ecfffce0a353f4', 244, '{"\\x7b226964223a227061795f316132646536316436313136323432633866656332343061343535333264302d31302d30222c2274797065223a22726566756e642e737563636565646564222c227375626a656374223a2272665f31613264653631643637356632663261663237306230333032376338646430222c2274696d65223a22323032372d30312d30345430313a34383a30332e3539353032345a222c2264617461223a7b226964223a2272665f31613264653631643637356632663261663237306230333032376338646430222c227061796d656e745f6964223a227061795f31613264653631643631313632343263386665633234306134353533326430222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a22737563636565646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f323665656137323031643036666633653363356531386636222c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3537333734305a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646536316436313136323432633866656332343061343535333264302d31302d31222c2274797065223a227061796d656e742e726566756e646564222c227375626a656374223a227061795f31613264653631643631313632343263386665633234306134353533326430222c2274696d65223a22323032372d30312d30345430313a34383a30332e3539353032345a222c2264617461223a7b226964223a227061795f31613264653631643631313632343263386665633234306134353533326430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a22726566756e646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a353030302c22726566756e6465645f616d6f756e74223a353030302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22303437353038333838383730222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420686173206265656e20726566756e6465642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386639616666303535343839363032353538633635343337222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3437333432325a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3437333432325a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.595312+00'),
	('obx_1a2de61d6bc58f1a6266858adc02b0d', 13, '{"\\x7b226964223a227061795f316132646536316436623964646438333138386334366362396466383933322d322d30222c2274797065223a227061796d656e742e6661696c6564222c227375626a656374223a227061795f31613264653631643662396464643833313838633436636239646638393332222c2274696d65223a22323032372d30312d30345430313a34383a30332e3634333934365a222c2264617461223a7b226964223a227061795f31613264653631643662396464643833313838633436636239646638393332222c226f726465725f6964223a226f72645f6465636c696e6564222c22617474656d7074223a312c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a226465636c696e6564222c2262757965725f6d657373616765223a2254686973207061796d656e7420646964206e6f7420676f207468726f7567682e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2070617920796f7572206f72646572206f722062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f393238333030383238303533386335633134313563336162222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3634313335325a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3634313335325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.644173+00'),
	('obx_1a2de61d6d438decdb349f873129372', 114, '{"\\x7b226964223a227061795f316132646536316436633665383938313536623861353839366634656235312d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653631643663366538393831353662386135383936663465623531222c2274696d65223a22323032372d30312d30345430313a34383a30332e3636383632305a222c2264617461223a7b226964223a227061795f31613264653631643663366538393831353662386135383936663465623531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636863353932306666346334623239613534356630316364313026616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633539323066663463346232396135343566303163643130222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3635343234365a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3635343234365a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.668799+00'),
	('obx_1a2de61d6e4989a80100a7345cb9109', 9, '{"\\x7b226964223a227061795f316132646536316436633665383938313536623861353839366634656235312d342d30222c2274797065223a227061796d656e742e766f69646564222c227375626a656374223a227061795f31613264653631643663366538393831353662386135383936663465623531222c2274696d65223a22323032372d30312d30345430313a34383a30332e3638343234365a222c2264617461223a7b226964223a227061795f31613264653631643663366538393831353662386135383936663465623531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2254686973207061796d656e74207761732063616e63656c6c65642e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633539323066663463346232396135343566303163643130222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3635343234365a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3635343234365a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.690635+00'),
	('obx_1a2de61d70c176c982ed467c0c41479', 121, '{"\\x7b226964223a227061795f316132646536316436656266386632366133373734663737613931343464392d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653631643665626638663236613337373466373761393134346439222c2274696d65223a22323032372d30312d30345430313a34383a30332e3732343437395a222c2264617461223a7b226964223a227061795f31613264653631643665626638663236613337373466373761393134346439222c226f726465725f6964223a2277616c6c65743a625f31222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636830313962376161663164616263303339373565356138306626616d3d39302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f303139623761616631646162633033393735653561383066222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3730333034355a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3730333034355a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.734182+00'),
	('obx_1a2de61e06fb0bdd7796ec00e8955dc', 220, '{"\\x7b226964223a227061795f316132646536316530363939633163323666616465616338333364313134312d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653631653036393963316332366661646561633833336431313431222c2274696d65223a22323032372d30312d30345430313a34383a30362e3132373134375a222c2264617461223a7b226964223a227061795f31613264653631653036393963316332366661646561633833336431313431222c226f726465725f6964223a226f72645f6c61726765222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861323563353864383035346266616635353265656465336126616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613235633538643830353462666166353532656564653361222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3132313539395a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3132313539395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.127325+00'),
	('obx_1a2de61d73b2ef6c4d830d878249196', 150, '{"\\x7b226964223a227061795f316132646536316437326665333932356431646165373366326134643337622d322d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653631643732666533393235643164616537336632613464333762222c2274696d65223a22323032372d30312d30345430313a34383a30332e3737313031385a222c2264617461223a7b226964223a227061795f31613264653631643732666533393235643164616537336632613464333762222c226f726465725f6964223a226f72645f77616c6c6574222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c226d6574686f64223a2277616c6c6574222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a333030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a2277616c6c6574222c22676174657761795f6964223a227061795f31613264653631643732666533393235643164616537336632613464333762222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3735393932315a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30332e3735393932315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646536316437326665333932356431646165373366326134643337622d322d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f77616c6c6574222c2274696d65223a22323032372d30312d30345430313a34383a30332e3737313031385a222c2264617461223a7b226964223a226f72645f77616c6c6574222c226f726465725f6964223a226f72645f77616c6c6574222c22737461747573223a2270616964222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631643732666533393235643164616537336632613464333762222c22706169645f616d6f756e74223a333030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3735393932315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:03.771297+00'),
	('obx_1a2de61df32510f0598b3c5e7d36660', 96, '{"\\x7b226964223a22706f5f373439383461613233666436653938386337346236303030303030303135652d32222c2274797065223a227061796f75742e70616964222c227375626a656374223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2274696d65223a22323032372d30312d30345430313a34383a30352e3830373839365a222c2264617461223a7b226964223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2273656c6c65725f6964223a22735f3137222c22646179223a22323032372d30312d3034222c22616d6f756e74223a35353331332c2263757272656e6379223a22494e52222c22737461747573223a2270616964222c22726573657276655f6b657074223a302c22726573657276655f72656c6561736564223a302c226163636f756e745f6c61737434223a2234333231222c2269667363223a224844464330303030303533222c2267617465776179223a226d61696e222c22676174657761795f6964223a22706f5f643339636138393233613630383762656337316135376662222c22757472223a22534e4442584e38353237333639373232222c226661696c7572655f726561736f6e223a6e756c6c2c2273656e745f6174223a22323032372d30312d30345430313a34383a30352e3737313337325a222c22637265617465645f6174223a22323032372d30312d30345430313a34383a30352e3732393237355a222c22757064617465645f6174223a22323032372d30312d30345430313a34383a30352e3830373839365a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:05.811753+00'),
	('obx_1a2de61df4b41744e27e3bbc8af34ee', 238, '{"\\x7b226964223a227061795f316132646536316466343731653961376161663433666337613363373333332d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653631646634373165396137616166343366633761336337333333222c2274696d65223a22323032372d30312d30345430313a34383a30352e3833353837325a222c2264617461223a7b226964223a227061795f31613264653631646634373165396137616166343366633761336337333333222c226f726465725f6964223a226f72645f73616c65222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861386364663532353434373232383337393861666161336226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613863646635323534343732323833373938616661613362222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30352e3833313235395a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30352e3833313235395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:05.836032+00'),
	('obx_1a2de61dee1fad08af2d79c557083f7', 247, '{"\\x7b226964223a22706f5f373439383461613233666436653938386337346236303030303030303135652d31222c2274797065223a227061796f75742e70656e64696e67222c227375626a656374223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2274696d65223a22323032372d30312d30345430313a34383a30352e3732393237355a222c2264617461223a7b226964223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2273656c6c65725f6964223a22735f3137222c22646179223a22323032372d30312d3034222c22616d6f756e74223a35353331332c2263757272656e6379223a22494e52222c22737461747573223a2270656e64696e67222c22726573657276655f6b657074223a302c22726573657276655f72656c6561736564223a302c226163636f756e745f6c61737434223a2234333231222c2269667363223a224844464330303030303533222c2267617465776179223a226d61696e222c22676174657761795f6964223a6e756c6c2c22757472223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2273656e745f6174223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30352e3732393237355a222c22757064617465645f6174223a22323032372d30312d30345430313a34383a30352e3732393237355a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22706f5f643439393630343964396535623937376430363830303030303030303163662d31222c2274797065223a227061796f75742e70656e64696e67222c227375626a656374223a22706f5f64343939363034396439653562393737643036383030303030303030316366222c2274696d65223a22323032372d30312d30345430313a34383a30352e3732393439325a222c2264617461223a7b226964223a22706f5f64343939363034396439653562393737643036383030303030303030316366222c2273656c6c65725f6964223a22735f3138222c22646179223a22323032372d30312d3034222c22616d6f756e74223a33343933342c2263757272656e6379223a22494e52222c22737461747573223a2270656e64696e67222c22726573657276655f6b657074223a302c22726573657276655f72656c6561736564223a302c226163636f756e745f6c61737434223a2234333231222c2269667363223a224844464330303030303533222c2267617465776179223a226d61696e222c22676174657761795f6964223a6e756c6c2c22757472223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2273656e745f6174223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30352e3732393439325a222c22757064617465645f6174223a22323032372d30312d30345430313a34383a30352e3732393439325a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:05.738923+00'),
	('obx_1a2de61df57e0f8b6a53b4053aff0a0', 160, '{"\\x7b226964223a227061795f316132646536316466343731653961376161663433666337613363373333332d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653631646634373165396137616166343366633761336337333333222c2274696d65223a22323032372d30312d30345430313a34383a30352e3834373139375a222c2264617461223a7b226964223a227061795f31613264653631646634373165396137616166343366633761336337333333222c226f726465725f6964223a226f72645f73616c65222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22303636313230353638393435222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613863646635323534343732323833373938616661613362222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30352e3833313235395a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30352e3833313235395a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646536316466343731653961376161663433666337613363373333332d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73616c65222c2274696d65223a22323032372d30312d30345430313a34383a30352e3834373139375a222c2264617461223a7b226964223a226f72645f73616c65222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631646634373165396137616166343366633761336337333333222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30352e3833313235395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:05.847488+00'),
	('obx_1a2de61e078949daca285dde53d3520', 32, '{"\\x7b226964223a227061795f316132646536316530363939633163323666616465616338333364313134312d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653631653036393963316332366661646561633833336431313431222c2274696d65223a22323032372d30312d30345430313a34383a30362e3133363739325a222c2264617461223a7b226964223a227061795f31613264653631653036393963316332366661646561633833336431313431222c226f726465725f6964223a226f72645f6c61726765222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22343834343832323234383437222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613235633538643830353462666166353532656564653361222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3132313539395a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3132313539395a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646536316530363939633163323666616465616338333364313134312d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6c61726765222c2274696d65223a22323032372d30312d30345430313a34383a30362e3133363739325a222c2264617461223a7b226964223a226f72645f6c61726765222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631653036393963316332366661646561633833336431313431222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3132313539395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.13749+00'),
	('obx_1a2de61e0c767c284d5a9d587f7e6ed', 237, '{"\\x7b226964223a227061795f316132646536316530626539313965623230373634336338333561623964662d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653631653062653931396562323037363433633833356162396466222c2274696d65223a22323032372d30312d30345430313a34383a30362e3231353132335a222c2264617461223a7b226964223a227061795f31613264653631653062653931396562323037363433633833356162396466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636838653736343363306332626532623536396136383665643426616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386537363433633063326265326235363961363836656434222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3230363539375a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3230363539375a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.215308+00'),
	('obx_1a2de61e0d3cfc723eb73509fdd38af', 175, '{"\\x7b226964223a227061795f316132646536316530626539313965623230373634336338333561623964662d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653631653062653931396562323037363433633833356162396466222c2274696d65223a22323032372d30312d30345430313a34383a30362e3232363837355a222c2264617461223a7b226964223a227061795f31613264653631653062653931396562323037363433633833356162396466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22373432323430383930383736222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386537363433633063326265326235363961363836656434222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3230363539375a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3230363539375a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646536316530626539313965623230373634336338333561623964662d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6469737075746564222c2274696d65223a22323032372d30312d30345430313a34383a30362e3232363837355a222c2264617461223a7b226964223a226f72645f6469737075746564222c226f726465725f6964223a226f72645f6469737075746564222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631653062653931396562323037363433633833356162396466222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3230363539375a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.227598+00'),
	('obx_1a2de61e1234c88ec3d46f575207f54', 84, '{"\\x7b226964223a227061795f316132646536316531316435303064653837616532626666653234666365352d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653631653131643530306465383761653262666665323466636535222c2274696d65223a22323032372d30312d30345430313a34383a30362e3330373133385a222c2264617461223a7b226964223a227061795f31613264653631653131643530306465383761653262666665323466636535222c226f726465725f6964223a226f72645f77726f6e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636831626164313535396434653936613935343462393330336426616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316261643135353964346539366139353434623933303364222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3330313332355a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3330313332355a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.307398+00'),
	('obx_1a2de61e12ce48e5e7def82167c6a55', 85, '{"\\x7b226964223a227061795f316132646536316530626539313965623230373634336338333561623964662d362d30222c2274797065223a22646973707574652e6f70656e6564222c227375626a656374223a2264705f31613264653631653132633236643165356663643165343436376565656466222c2274696d65223a22323032372d30312d30345430313a34383a30362e3331363231385a222c2264617461223a7b226964223a2264705f31613264653631653132633236643165356663643165343436376565656466222c227061796d656e745f6964223a227061795f31613264653631653062653931396562323037363433633833356162396466222c226f726465725f6964223a226f72645f6469737075746564222c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030307d5d2c22676174657761795f6964223a2264705f343263323232326234623336626138323935383732303864222c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3331363231385a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646536316530626539313965623230373634336338333561623964662d362d31222c2274797065223a227061796d656e742e75706461746564222c227375626a656374223a227061795f31613264653631653062653931396562323037363433633833356162396466222c2274696d65223a22323032372d30312d30345430313a34383a30362e3331363231385a222c2264617461223a7b226964223a227061795f31613264653631653062653931396562323037363433633833356162396466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a3130303030302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22373432323430383930383736222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f386537363433633063326265326235363961363836656434222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3230363539375a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3230363539375a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613264653631653132633835326563656663613761666130336639343535222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613264653631653132633835326563656663613761666130336639343535222c2274696d65223a22323032372d30312d30345430313a34383a30362e3331363231385a222c2264617461223a7b226964223a22636173655f31613264653631653132633835326563656663613761666130336639343535222c226b696e64223a2264697370757465222c227375626a6563745f6964223a2264705f31613264653631653132633236643165356663643165343436376565656466222c2264657461696c223a22e282b9312c3030302e30302069732064697370757465643a20616e73776572206974206174206d61696e222c226f70656e65645f6174223a22323032372d30312d30345430313a34383a30362e3331363231385a222c226475655f6174223a22323032372d30312d30365430313a34383a30362e3331363231385a222c227061796d656e745f6964223a227061795f31613264653631653062653931396562323037363433633833356162396466222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.316996+00'),
	('obx_1a2de61e1384d0cd20ef58a7269a41b', 27, '{"\\x7b226964223a227061795f316132646536316531316435303064653837616532626666653234666365352d332d30222c2274797065223a227061796d656e742e756e6b6e6f776e222c227375626a656374223a227061795f31613264653631653131643530306465383761653262666665323466636535222c2274696d65223a22323032372d30312d30345430313a34383a30362e3332383837315a222c2264617461223a7b226964223a227061795f31613264653631653131643530306465383761653262666665323466636535222c226f726465725f6964223a226f72645f77726f6e67222c22617474656d7074223a312c22737461747573223a22756e6b6e6f776e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a2273757370656e7365222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22323838323833393837313230222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2257652068617665207265636569766564206d6f6e657920666f722074686973207061796d656e7420616e642061726520636865636b696e672069742e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316261643135353964346539366139353434623933303364222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3330313332355a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3330313332355a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613264653631653133383064656531333432353739383965303237353965222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613264653631653133383064656531333432353739383965303237353965222c2274696d65223a22323032372d30312d30345430313a34383a30362e3332383837315a222c2264617461223a7b226964223a22636173655f31613264653631653133383064656531333432353739383965303237353965222c226b696e64223a2277726f6e675f616d6f756e74222c227375626a6563745f6964223a227061795f31613264653631653131643530306465383761653262666665323466636535222c2264657461696c223a226d61696e20746f6f6b20e282b93939302e30302077686572652077652061736b656420666f7220e282b9312c3030302e3030222c226f70656e65645f6174223a22323032372d30312d30345430313a34383a30362e3332383837315a222c226475655f6174223a22323032372d30312d30395430313a34383a30362e3330313332355a222c227061796d656e745f6964223a227061795f31613264653631653131643530306465383761653262666665323466636535222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.330837+00'),
	('obx_1a2de61e1510818ef7da464aa721cb4', 180, '{"\\x7b226964223a227061795f316132646536316531346233323366366464313662653533333639326165372d322d30222c2274797065223a227061796d656e742e617574686f72697a6564222c227375626a656374223a227061795f31613264653631653134623332336636646431366265353333363932616537222c2274696d65223a22323032372d30312d30345430313a34383a30362e3335333832325a222c2264617461223a7b226964223a227061795f31613264653631653134623332336636646431366265353333363932616537222c226f726465725f6964223a226f72645f68656c64222c22617474656d7074223a312c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22393433343734363837393236222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f75722062616e6b2068617320736574207468697320616d6f756e7420617369646520666f7220796f7572206f726465722e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373164653133313334313763643831373331653132643563222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3334373932375a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3334373932375a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.353984+00'),
	('obx_1a2de61e161da767c9e7c88ade26b85', 133, '{"\\x7b226964223a227061795f316132646536316531353738626432303535666533636462323863623562322d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653631653135373862643230353566653363646232386362356232222c2274696d65223a22323032372d30312d30345430313a34383a30362e3336393235315a222c2264617461223a7b226964223a227061795f31613264653631653135373862643230353566653363646232386362356232222c226f726465725f6964223a226f72645f70656e64696e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636836356135376439613136343634386465343764303435393626616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363561353764396131363436343864653437643034353936222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3335393336385a222c22657870697265735f6174223a22323032372d30312d30345430323a31383a30362e3335393336385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.369865+00'),
	('obx_1a2de61e16a2b39d77829b84dff3eca', 202, '{"\\x7b226964223a227061795f316132646536316466343731653961376161663433666337613363373333332d362d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613264653631653136373235613439313935393039363733646639363333222c2274696d65223a22323032372d30312d30345430313a34383a30362e3337363232375a222c2264617461223a7b226964223a2272665f31613264653631653136373235613439313935393039363733646639363333222c227061796d656e745f6964223a227061795f31613264653631646634373165396137616166343366633761336337333333222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270656e64696e67222c22616d6f756e74223a323030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a323030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3337363232375a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.378379+00'),
	('obx_1a2de61e17b57b54478227f3499df36', 54, '{"\\x7b226964223a227061795f316132646536316530363939633163323666616465616338333364313134312d362d30222c2274797065223a22726566756e642e6177616974696e675f617070726f76616c222c227375626a656374223a2272665f31613264653631653137383761636565653333646265323365663264323431222c2274696d65223a22323032372d30312d30345430313a34383a30362e3339353036355a222c2264617461223a7b226964223a2272665f31613264653631653137383761636565653333646265323365663264323431222c227061796d656e745f6964223a227061795f31613264653631653036393963316332366661646561633833336431313431222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a226177616974696e675f617070726f76616c222c22616d6f756e74223a36303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3339353036355a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:48:06.395387+00');
INSERT INTO payments.payments VALUES
	('pay_1a2de61d56709e573b715fb61f214ee', 238, 'ord_split', 1, 'upi', 100000, 'INR', '2027-01-04 01:48:03.303173+00', 11, 'partially_refunded', 'main', 'ch_21b474b9013a751830e36b40', '314613580013', 'order', 100000, 'INR', 10000, '2027-01-04 01:48:03.322583+00', NULL, '{"id":"pay_1a2de61d56709e573b715fb61f214ee","order_id":"ord_split","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":60000,"taxable_amount":60000},{"seller_id":"s_18","amount":40000,"taxable_amount":40000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:48:03.303173Z","updated_at":"2027-01-04T01:48:03.432602Z","expires_at":"2027-01-04T02:18:03.303173Z","errand":["2027-01-04T01:48:03.303173Z",null,2,1,"2027-01-04T01:48:03.303173Z","2027-01-04T01:48:03.303173Z"],"status":"partially_refunded","metadata":{"note":"दिवाली ''sale''"},"gateway":"main","route_reason":"only choice","gateway_id":"ch_21b474b9013a751830e36b40","rrn":"314613580013","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T01:48:03.322583Z","shares":[["s_17",60000,[1200,216,300,60],[200,1800,50,10],6000,0],["s_18",40000,[800,144,200,40],[200,1800,50,10],4000,0]],"refunds":[{"id":"rf_1a2de61d5c486dcebf956f401157eee","amount":10000,"status":"succeeded","errand":["2027-01-04T01:48:03.397400Z",null,1,6,"2027-01-04T01:48:03.397400Z","2027-01-04T01:48:03.397400Z"],"requested_by":"service","parts":[6000,4000],"moved":10000,"gateway_id":"re_af1f198dbcb810e08d679729","changed_in":10,"version":2}],"booked":[["gateway_receivable:main",90000,""],["seller_payable:s_17",-52402,"s_17"],["fee_income",-1080,"s_17"],["gst_payable",-194,"s_17"],["tcs_payable",-270,"s_17"],["tds_payable",-54,"s_17"],["seller_payable:s_18",-34934,"s_18"],["fee_income",-720,"s_18"],["gst_payable",-130,"s_18"],["tcs_payable",-180,"s_18"],["tds_payable",-36,"s_18"]],"postings":3,"seen_events":["evt_1f8d4c141e80867c99f8ba87","evt_bf962ed7d7f16c39885bb035"],"version":4,"revision":11}'),
	('pay_1a2de61d6116242c8fec240a45532d0', 208, 'ord_returned', 1, 'upi', 5000, 'INR', '2027-01-04 01:48:03.473422+00', 11, 'refunded', 'main', 'ch_8f9aff055489602558c65437', '047508388870', 'order', 5000, 'INR', 5000, '2027-01-04 01:48:03.494279+00', NULL, '{"id":"pay_1a2de61d6116242c8fec240a45532d0","order_id":"ord_returned","attempt":1,"amount":5000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":5000,"taxable_amount":5000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:48:03.473422Z","updated_at":"2027-01-04T01:48:03.599019Z","expires_at":"2027-01-04T02:18:03.473422Z","errand":["2027-01-04T01:48:03.473422Z",null,2,1,"2027-01-04T01:48:03.473422Z","2027-01-04T01:48:03.473422Z"],"status":"refunded","gateway":"main","route_reason":"only choice","gateway_id":"ch_8f9aff055489602558c65437","rrn":"047508388870","funds":"order","taken":5000,"taken_currency":"INR","captured_at":"2027-01-04T01:48:03.494279Z","shares":[["s_17",5000,[100,18,25,5],[200,1800,50,10],5000,0]],"refunds":[{"id":"rf_1a2de61d675f2f2af270b03027c8dd0","amount":5000,"status":"succeeded","errand":["2027-01-04T01:48:03.573740Z",null,1,6,"2027-01-04T01:48:03.573740Z","2027-01-04T01:48:03.573740Z"],"requested_by":"service","parts":[5000],"moved":5000,"gateway_id":"re_26eea7201d06ff3e3c5e18f6","changed_in":10,"version":2}],"postings":3,"seen_events":["evt_ada6ad3dbe228d7d869a59ee","evt_60edd6c314c8465602bdbba6"],"version":4,"revision":11}'),
	('pay_1a2de61d6b9ddd83188c46cb9df8932', 50, 'ord_declined', 1, 'card', 100000, 'INR', '2027-01-04 01:48:03.641352+00', 13, 'failed', 'main', 'ch_9283008280538c5c1415c3ab', NULL, NULL, 0, '', 0, NULL, '2027-01-04 01:48:06.528089+00', '{"id":"pay_1a2de61d6b9ddd83188c46cb9df8932","order_id":"ord_declined","attempt":1,"amount":100000,"currency":"INR","method":"card","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"token":"tok_declined"},"created_at":"2027-01-04T01:48:03.641352Z","updated_at":"2027-01-04T01:48:03.682774Z","expires_at":"2027-01-04T02:18:03.641352Z","errand":["2027-01-04T01:48:03.641352Z","2027-01-04T01:48:06.528089Z",5,1,"2027-01-04T01:48:03.641352Z","2027-01-04T01:48:03.641352Z"],"status":"failed","gateway":"main","route_reason":"issued the token","gateway_id":"ch_9283008280538c5c1415c3ab","failure_reason":"declined","closed_at":"2027-01-04T01:48:03.643946Z","seen_events":["evt_cd0a119c5cc5b0b2dc8930e2"],"version":2,"revision":13}'),
	('pay_1a2de61d6c6e898156b8a5896f4eb51', 81, 'ord_voided', 1, 'upi', 100000, 'INR', '2027-01-04 01:48:03.654246+00', 15, 'voided', 'main', 'ch_c5920ff4c4b29a545f01cd10', NULL, NULL, 0, '', 0, NULL, '2027-01-04 01:48:06.514611+00', '{"id":"pay_1a2de61d6c6e898156b8a5896f4eb51","order_id":"ord_voided","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:48:03.654246Z","updated_at":"2027-01-04T01:48:03.703017Z","expires_at":"2027-01-04T02:18:03.654246Z","errand":["2027-01-04T01:48:03.654246Z","2027-01-04T01:48:06.514611Z",5,1,"2027-01-04T01:48:03.654246Z","2027-01-04T01:48:03.654246Z"],"status":"voided","gateway":"main","route_reason":"only choice","gateway_id":"ch_c5920ff4c4b29a545f01cd10","next_action":{"type":"upi_intent","url":"upi://pay?pa=hisaab@sandbox&pn=Hisaab%20Sandbox&mc=5399&tr=chc5920ff4c4b29a545f01cd10&am=1000.00&cu=INR"},"closing_as":"voided","closed_at":"2027-01-04T01:48:03.684246Z","seen_events":["evt_0914d1fe6cab42ab5e24aacc"],"version":3,"revision":15}'),
	('pay_1a2de61d6ebf8f26a3774f77a9144d9', 217, 'wallet:b_1', 1, 'upi', 9000, 'INR', '2027-01-04 01:48:03.703045+00', 3, 'captured', 'main', 'ch_019b7aaf1dabc03975e5a80f', '726540470917', 'topup', 9000, 'INR', 0, '2027-01-04 01:48:03.745371+00', NULL, '{"id":"pay_1a2de61d6ebf8f26a3774f77a9144d9","order_id":"wallet:b_1","attempt":1,"amount":9000,"currency":"INR","method":"upi","splits":[],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:48:03.703045Z","updated_at":"2027-01-04T01:48:03.745371Z","expires_at":"2027-01-04T02:18:03.703045Z","errand":["2027-01-04T01:48:03.703045Z",null,0,1,"2027-01-04T01:48:03.703045Z","2027-01-04T01:48:03.703045Z"],"status":"captured","buyer_id":"b_1","gateway":"main","route_reason":"only choice","gateway_id":"ch_019b7aaf1dabc03975e5a80f","rrn":"726540470917","funds":"topup","taken":9000,"taken_currency":"INR","captured_at":"2027-01-04T01:48:03.745371Z","shares":[["",9000,[0,0,0,0],[0,0,0,0],0,0]],"booked":[["gateway_receivable:main",9000,""],["wallet:b_1",-9000,""]],"postings":1,"seen_events":["evt_f98c3addee224b678fb51819"],"version":3,"revision":3}'),
	('pay_1a2de61d72fe3925d1dae73f2a4d37b', 123, 'ord_wallet', 1, 'wallet', 3000, 'INR', '2027-01-04 01:48:03.759921+00', 2, 'captured', 'wallet', 'pay_1a2de61d72fe3925d1dae73f2a4d37b', NULL, 'order', 3000, 'INR', 0, '2027-01-04 01:48:03.771018+00', NULL, '{"id":"pay_1a2de61d72fe3925d1dae73f2a4d37b","order_id":"ord_wallet","attempt":1,"amount":3000,"currency":"INR","method":"wallet","splits":[{"seller_id":"s_17","amount":3000,"taxable_amount":3000}],"instrument":{},"created_at":"2027-01-04T01:48:03.759921Z","updated_at":"2027-01-04T01:48:03.771018Z","expires_at":"2027-01-04T02:18:03.759921Z","errand":["2027-01-04T01:48:03.759921Z",null,0,1,"2027-01-04T01:48:03.759921Z","2027-01-04T01:48:03.759921Z"],"status":"captured","buyer_id":"b_1","gateway":"wallet","route_reason":"only choice","gateway_id":"pay_1a2de61d72fe3925d1dae73f2a4d37b","funds":"order","taken":3000,"taken_currency":"INR","captured_at":"2027-01-04T01:48:03.771018Z","shares":[["s_17",3000,[60,11,15,3],[200,1800,50,10],0,0]],"booked":[["gateway_receivable:wallet",3000,""],["seller_payable:s_17",-2911,"s_17"],["fee_income",-60,"s_17"],["gst_payable",-11,"s_17"],["tcs_payable",-15,"s_17"],["tds_payable",-3,"s_17"]],"postings":1,"version":2,"revision":2}'),
	('pay_1a2de61e0699c1c26fadeac833d1141', 65, 'ord_large', 1, 'upi', 100000, 'INR', '2027-01-04 01:48:06.121599+00', 6, 'captured', 'main', 'ch_a25c58d8054bfaf552eede3a', '484482224847', 'order', 100000, 'INR', 0, '2027-01-04 01:48:06.136792+00', NULL, '{"id":"pay_1a2de61e0699c1c26fadeac833d1141","order_id":"ord_large","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:48:06.121599Z","updated_at":"2027-01-04T01:48:06.395065Z","expires_at":"2027-01-04T02:18:06.121599Z","errand":["2027-01-04T01:48:06.121599Z",null,1,1,"2027-01-04T01:48:06.121599Z","2027-01-04T01:48:06.121599Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_a25c58d8054bfaf552eede3a","rrn":"484482224847","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T01:48:06.136792Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"refunds":[{"id":"rf_1a2de61e1787aceee33dbe23ef2d241","amount":60000,"status":"awaiting_approval","errand":["2027-01-04T01:48:06.395065Z",null,0,0,null,null],"requested_by":"service","changed_in":6,"version":1}],"booked":[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"postings":1,"seen_events":["evt_afc848752b6609f3e50d241f"],"version":3,"revision":6}'),
	('pay_1a2de61e0be919eb207643c835ab9df', 223, 'ord_disputed', 1, 'upi', 100000, 'INR', '2027-01-04 01:48:06.206597+00', 6, 'captured', 'main', 'ch_8e7643c0c2be2b569a686ed4', '742240890876', 'order', 100000, 'INR', 0, '2027-01-04 01:48:06.226875+00', NULL, '{"id":"pay_1a2de61e0be919eb207643c835ab9df","order_id":"ord_disputed","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:48:06.206597Z","updated_at":"2027-01-04T01:48:06.316218Z","expires_at":"2027-01-04T02:18:06.206597Z","errand":["2027-01-04T01:48:06.206597Z",null,1,1,"2027-01-04T01:48:06.206597Z","2027-01-04T01:48:06.206597Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_8e7643c0c2be2b569a686ed4","aliases":["dp_42c2222b4b36ba829587208d"],"rrn":"742240890876","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T01:48:06.226875Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"disputes":[{"id":"dp_1a2de61e12c26d1e5fcd1e4467eeedf","gateway_id":"dp_42c2222b4b36ba829587208d","amount":100000,"status":"open","created_at":"2027-01-04T01:48:06.316218Z","version":1}],"booked":[["gateway_receivable:main",100000,""],["disputes_held",-100000,""]],"postings":2,"alerts":["disputedp_1a2de61e12c26d1e5fcd1e4467eeedf"],"seen_events":["evt_e3458556a52b8948f25fae7c","evt_49d023a9fb29fdfbaaa03672"],"version":4,"revision":6}'),
	('pay_1a2de61e14b323f6dd16be533692ae7', 231, 'ord_held', 1, 'card', 100000, 'INR', '2027-01-04 01:48:06.347927+00', 3, 'authorized', 'main', 'ch_71de1313417cd81731e12d5c', '943474687926', NULL, 0, '', 0, NULL, '2027-01-04 01:48:06.647927+00', '{"id":"pay_1a2de61e14b323f6dd16be533692ae7","order_id":"ord_held","attempt":1,"amount":100000,"currency":"INR","method":"card","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"token":"tok_ok"},"created_at":"2027-01-04T01:48:06.347927Z","updated_at":"2027-01-04T01:48:06.369727Z","expires_at":"2027-01-04T02:18:06.347927Z","errand":["2027-01-04T01:48:06.347927Z","2027-01-04T01:48:06.647927Z",0,1,"2027-01-04T01:48:06.347927Z","2027-01-04T01:48:06.347927Z"],"status":"authorized","capture":"manual","gateway":"main","route_reason":"issued the token","gateway_id":"ch_71de1313417cd81731e12d5c","rrn":"943474687926","authorized_at":"2027-01-04T01:48:06.353822Z","seen_events":["evt_f04d5641aeb074850f6460e9"],"version":2,"revision":3}'),
	('pay_1a2de61e11d500de87ae2bffe24fce5', 229, 'ord_wrong', 1, 'upi', 100000, 'INR', '2027-01-04 01:48:06.301325+00', 3, 'unknown', 'main', 'ch_1bad1559d4e96a9544b9303d', '288283987120', 'suspense', 99000, 'INR', 0, '2027-01-04 01:48:06.328871+00', NULL, '{"id":"pay_1a2de61e11d500de87ae2bffe24fce5","order_id":"ord_wrong","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:48:06.301325Z","updated_at":"2027-01-04T01:48:06.328871Z","expires_at":"2027-01-04T02:18:06.301325Z","errand":["2027-01-04T01:48:06.301325Z",null,0,1,"2027-01-04T01:48:06.301325Z","2027-01-04T01:48:06.301325Z"],"status":"unknown","gateway":"main","route_reason":"only choice","gateway_id":"ch_1bad1559d4e96a9544b9303d","rrn":"288283987120","funds":"suspense","taken":99000,"taken_currency":"INR","captured_at":"2027-01-04T01:48:06.328871Z","shares":[["",99000,[0,0,0,0],[0,0,0,0],0,0]],"booked":[["gateway_receivable:main",99000,""],["suspense",-99000,""]],"postings":1,"alerts":["wrong_amount"],"seen_events":["evt_b82371514216f6571d1aa681"],"version":3,"revision":3}'),
	('pay_1a2de61e1578bd2055fe3cdb28cb5b2', 178, 'ord_pending', 1, 'upi', 100000, 'INR', '2027-01-04 01:48:06.359368+00', 2, 'pending', 'main', 'ch_65a57d9a164648de47d04596', NULL, NULL, 0, '', 0, NULL, '2027-01-04 01:48:06.659368+00', '{"id":"pay_1a2de61e1578bd2055fe3cdb28cb5b2","order_id":"ord_pending","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:48:06.359368Z","updated_at":"2027-01-04T01:48:06.369251Z","expires_at":"2027-01-04T02:18:06.359368Z","errand":["2027-01-04T01:48:06.359368Z","2027-01-04T01:48:06.659368Z",0,1,"2027-01-04T01:48:06.359368Z","2027-01-04T01:48:06.359368Z"],"gateway":"main","route_reason":"only choice","gateway_id":"ch_65a57d9a164648de47d04596","next_action":{"type":"upi_intent","url":"upi://pay?pa=hisaab@sandbox&pn=Hisaab%20Sandbox&mc=5399&tr=ch65a57d9a164648de47d04596&am=1000.00&cu=INR"},"version":2,"revision":2}'),
	('pay_1a2de61df471e9a7aaf43fc7a3c7333', 51, 'ord_sale', 1, 'upi', 100000, 'INR', '2027-01-04 01:48:05.831259+00', 7, 'captured', 'main', 'ch_a8cdf5254472283798afaa3b', '066120568945', 'order', 100000, 'INR', 2000, '2027-01-04 01:48:05.847197+00', '2027-01-04 01:48:06.676227+00', '{"id":"pay_1a2de61df471e9a7aaf43fc7a3c7333","order_id":"ord_sale","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:48:05.831259Z","updated_at":"2027-01-04T01:48:06.376227Z","expires_at":"2027-01-04T02:18:05.831259Z","errand":["2027-01-04T01:48:05.831259Z",null,1,1,"2027-01-04T01:48:05.831259Z","2027-01-04T01:48:05.831259Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_a8cdf5254472283798afaa3b","rrn":"066120568945","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T01:48:05.847197Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],2000,0]],"refunds":[{"id":"rf_1a2de61e16725a49195909673df9633","amount":2000,"status":"pending","errand":["2027-01-04T01:48:06.376227Z","2027-01-04T01:48:06.676227Z",0,6,"2027-01-04T01:48:06.376227Z","2027-01-04T01:48:06.376227Z"],"requested_by":"service","parts":[2000],"gateway_id":"re_0dc375a90491fa9a0f0a80ce","changed_in":6,"version":1}],"booked":[["gateway_receivable:main",100000,""],["seller_payable:s_17",-95099,"s_17"],["fee_income",-1960,"s_17"],["gst_payable",-353,"s_17"],["tcs_payable",-490,"s_17"],["tds_payable",-98,"s_17"],["refunds_payable",-2000,""]],"postings":2,"seen_events":["evt_5f1a21cb40d999f39f7a55aa"],"version":3,"revision":7}');
INSERT INTO payments.payouts VALUES
	('po_d4996049d9e5b977d068000000001cf', 207, 's_18', 1, '2027-01-04', 34934, 'INR', 'main', '2027-01-04 01:48:05.729492+00', 5, 'pending', 'po_ce404ce6ac1b27a1ef62c6f7', NULL, '2027-01-04 01:48:05.771435+00', '2027-01-04 01:48:06.548274+00', '{"id":"po_d4996049d9e5b977d068000000001cf","seller_id":"s_18","sequence":1,"day":"2027-01-04","amount":34934,"currency":"INR","reserve_kept":0,"reserve_released":0,"gateway":"main","account":["A Store","sec_8e91c189a783ff0d631d97087d4fe228","4321","HDFC0000053"],"created_at":"2027-01-04T01:48:05.729492Z","updated_at":"2027-01-04T01:48:05.729492Z","errand":["2027-01-04T01:48:05.729492Z","2027-01-04T01:48:06.548274Z",1,2,"2027-01-04T01:48:05.771435Z","2027-01-04T01:48:05.771435Z"],"gateway_id":"po_ce404ce6ac1b27a1ef62c6f7","revision":5,"version":1,"booked":[["seller_payable:s_18",34934,"s_18"],["payouts_in_transit",-34934,""]],"postings":1}'),
	('po_74984aa23fd6e988c74b6000000015e', 94, 's_17', 1, '2027-01-04', 55313, 'INR', 'main', '2027-01-04 01:48:05.729275+00', 6, 'paid', 'po_d39ca8923a6087bec71a57fb', 'SNDBXN8527369722', '2027-01-04 01:48:05.771372+00', '2027-01-04 01:48:07.151566+00', '{"id":"po_74984aa23fd6e988c74b6000000015e","seller_id":"s_17","sequence":1,"day":"2027-01-04","amount":55313,"currency":"INR","reserve_kept":0,"reserve_released":0,"gateway":"main","account":["A Store","sec_661b41b518ba8160d412eba99a74fa76","4321","HDFC0000053"],"created_at":"2027-01-04T01:48:05.729275Z","updated_at":"2027-01-04T01:48:05.807896Z","errand":["2027-01-04T01:48:05.729275Z","2027-01-04T01:48:07.151566Z",1,2,"2027-01-04T01:48:05.771372Z","2027-01-04T01:48:05.771372Z"],"status":"paid","gateway_id":"po_d39ca8923a6087bec71a57fb","utr":"SNDBXN8527369722","moved":55313,"revision":6,"version":2,"changed_in":4,"ended_at":"2027-01-04T01:48:05.807896Z","booked":[["seller_payable:s_17",55313,"s_17"],["bank",-55313,""]],"postings":2}');
INSERT INTO payments.recon_progress VALUES
	('main', '2027-01-01 18:30:00+00');
INSERT INTO payments.refunds VALUES
	('rf_1a2de61d5c486dcebf956f401157eee', 238, 'pay_1a2de61d56709e573b715fb61f214ee', 'succeeded', 10000, 'INR', 'main', 're_af1f198dbcb810e08d679729', 'source', '2027-01-04 01:48:03.3974+00', '2027-01-04 01:48:03.423257+00'),
	('rf_1a2de61d675f2f2af270b03027c8dd0', 208, 'pay_1a2de61d6116242c8fec240a45532d0', 'succeeded', 5000, 'INR', 'main', 're_26eea7201d06ff3e3c5e18f6', 'source', '2027-01-04 01:48:03.57374+00', '2027-01-04 01:48:03.595195+00'),
	('rf_1a2de61e16725a49195909673df9633', 51, 'pay_1a2de61df471e9a7aaf43fc7a3c7333', 'pending', 2000, 'INR', 'main', 're_0dc375a90491fa9a0f0a80ce', 'source', '2027-01-04 01:48:06.376227+00', '2027-01-04 01:48:06.385593+00'),
	('rf_1a2de61e1787aceee33dbe23ef2d241', 65, 'pay_1a2de61e0699c1c26fadeac833d1141', 'awaiting_approval', 60000, 'INR', 'main', NULL, 'source', '2027-01-04 01:48:06.395065+00', '2027-01-04 01:48:06.395146+00');
INSERT INTO payments.schedule VALUES
	(true, NULL, NULL, '-infinity');
INSERT INTO payments.secrets VALUES
	('sec_661b41b518ba8160d412eba99a74fa76', 'e067ae34ca20e792', '\x9124626c82476797ce839088512d8ba7c3ce50f65dcfae6a4ef723858f82f28396b8aa216cbb4f2d06e3', false),
	('sec_8e91c189a783ff0d631d97087d4fe228', 'e067ae34ca20e792', '\xab839e341f9ecce6b26f4625c1a4df0c14f25c52fa77270a99997c2905523e2589aaa38ac2607b4365f0', false),
	('sec_ea47fe5c20c10aa2e2caf77e3b6f633b', 'e067ae34ca20e792', '\x8c30b71f2cc26e8d6afbd205c2c0866a038771c5a3c3c4f763afdd08df77c83905aa44c4830e37d77e0b3c82a26aa8607eacb1a55487058e0fac2127ed10c7fded3615acb4d724f3413fa566cc64', false);
INSERT INTO payments.seller_lines VALUES
	('s_17', 'pay_1a2de61d56709e573b715fb61f214ee:1', 238, 'capture', 'INR', 58224, '2027-01-04 01:48:03.322583+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2de61d56709e573b715fb61f214ee:2', 238, 'refund_accepted', 'INR', -5822, '2027-01-04 01:48:03.3974+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2de61d6116242c8fec240a45532d0:1', 208, 'capture', 'INR', 4852, '2027-01-04 01:48:03.494279+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2de61d6116242c8fec240a45532d0:2', 208, 'refund_accepted', 'INR', -4852, '2027-01-04 01:48:03.57374+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2de61d72fe3925d1dae73f2a4d37b:1', 123, 'capture', 'INR', 2911, '2027-01-04 01:48:03.771018+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_18', 'pay_1a2de61d56709e573b715fb61f214ee:1', 238, 'capture', 'INR', 38816, '2027-01-04 01:48:03.322583+00', 'po_d4996049d9e5b977d068000000001cf'),
	('s_18', 'pay_1a2de61d56709e573b715fb61f214ee:2', 238, 'refund_accepted', 'INR', -3882, '2027-01-04 01:48:03.3974+00', 'po_d4996049d9e5b977d068000000001cf'),
	('s_17', 'po_74984aa23fd6e988c74b6000000015e:1', 94, 'payout_sent', 'INR', -55313, '2027-01-04 01:48:05.729275+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_18', 'po_d4996049d9e5b977d068000000001cf:1', 207, 'payout_sent', 'INR', -34934, '2027-01-04 01:48:05.729492+00', 'po_d4996049d9e5b977d068000000001cf'),
	('s_17', 'pay_1a2de61df471e9a7aaf43fc7a3c7333:1', 51, 'capture', 'INR', 97040, '2027-01-04 01:48:05.847197+00', NULL),
	('s_17', 'pay_1a2de61e0699c1c26fadeac833d1141:1', 65, 'capture', 'INR', 97040, '2027-01-04 01:48:06.136792+00', NULL),
	('s_17', 'pay_1a2de61e0be919eb207643c835ab9df:1', 223, 'capture', 'INR', 97040, '2027-01-04 01:48:06.226875+00', NULL),
	('s_17', 'pay_1a2de61e0be919eb207643c835ab9df:2', 223, 'dispute_opened', 'INR', -97040, '2027-01-04 01:48:06.316218+00', NULL),
	('s_17', 'pay_1a2de61df471e9a7aaf43fc7a3c7333:2', 51, 'refund_accepted', 'INR', -1941, '2027-01-04 01:48:06.376227+00', NULL);
INSERT INTO payments.sellers VALUES
	('s_17', 1, 'A Store', NULL, NULL, NULL, false),
	('s_18', 1, 'A Store', NULL, NULL, NULL, false);
INSERT INTO payments.settled_items VALUES
	(1, 1, 238, true, 'pay_1a2de61d56709e573b715fb61f214ee', 'payment', '', 'ch_21b474b9013a751830e36b40'),
	(1, 1, 238, true, 'pay_1a2de61d56709e573b715fb61f214ee', 'refund', 'rf_1a2de61d5c486dcebf956f401157eee', 're_af1f198dbcb810e08d679729'),
	(1, 1, 208, true, 'pay_1a2de61d6116242c8fec240a45532d0', 'payment', '', 'ch_8f9aff055489602558c65437'),
	(1, 1, 208, true, 'pay_1a2de61d6116242c8fec240a45532d0', 'refund', 'rf_1a2de61d675f2f2af270b03027c8dd0', 're_26eea7201d06ff3e3c5e18f6'),
	(1, 1, 217, true, 'pay_1a2de61d6ebf8f26a3774f77a9144d9', 'payment', '', 'ch_019b7aaf1dabc03975e5a80f');
INSERT INTO payments.settlement_batches OVERRIDING SYSTEM VALUE VALUES
	(1, 'main', 'setl_751015a8d26cc8c6', 'INR', '2027-01-04', 'SNDBCN4281988422', '{SNDBCN4281988422}', 5, 99000, 570, 103, DEFAULT, 0, 1, 1, '2027-01-04 01:48:05.52918+00', false, 1, '[["bank",98327,""],["gateway_fees",570,""],["gst_input",103,""],["gateway_receivable:main",-99000,""]]', NULL);
INSERT INTO payments.settlement_lines VALUES
	(1, 1, 1, 2, 100000, 500, 90, 48, 'payment', 'ch_21b474b9013a751830e36b40', 'pay_1a2de61d56709e573b715fb61f214ee', NULL, NULL),
	(1, 1, 1, 3, -10000, 0, 0, 57, 'refund', 're_af1f198dbcb810e08d679729', 'rf_1a2de61d5c486dcebf956f401157eee', NULL, NULL),
	(1, 1, 1, 4, 5000, 25, 5, 55, 'payment', 'ch_8f9aff055489602558c65437', 'pay_1a2de61d6116242c8fec240a45532d0', NULL, NULL),
	(1, 1, 1, 5, -5000, 0, 0, 54, 'refund', 're_26eea7201d06ff3e3c5e18f6', 'rf_1a2de61d675f2f2af270b03027c8dd0', NULL, NULL),
	(1, 1, 1, 6, 9000, 45, 8, 102, 'payment', 'ch_019b7aaf1dabc03975e5a80f', 'pay_1a2de61d6ebf8f26a3774f77a9144d9', NULL, NULL);
INSERT INTO payments.source_chunks VALUES
	(1, 1, 1, '\x7801b592cd6e54310c46f73c8ba7b29d384eb6940d9b599407b8ca8f0d48edb4babda3326f4fee50c4025623b171a4c8918fcf9757dbb6477bb2d3b67c1f70de5678bdde8ce5f904dbe5c56035b7d54edde06bddecad5ef6c6faf47c3e6de066b0d51fd0cfebde72f9301f3f2e2a8424350f4ebde79ee0cbf1d3c7fb63e44c25e7c80c8cac07a4034678a9977dfa7e2e547958a22149b19868684ae22d9133c539aa7f5b985ad4d80a52a8734e0e6821b5884088788708b217bc2b089f8f0f37f0cc75cfa701abffa1e931a7d1ad7991e41189446dd2acb654279f3b8dd65b2634cc2369512e709838bf40ae34b3dc46f32f3b892871e49edd3a47ac5124f0c0dd4ef652dd5124e6929045a67d894141de6958a61b941b69fe7693549c9dabb362c33063ed794c96e986935955461a98dc83852e46d9131c7ec3fc073533a4ec9c6a508dae5a0bc538caae06a934ad33b0515bc750546c7e517428ef6ae2554dbeaaf909f5cbd9e8'),
	(2, 1, 1, '\x78015590d15283301045dff315fb010b04c491f29606741c253880621f5388961143a561d4bf3785b1da7dd97b33c93d9b2da56eb7c317aca57e23ac6986491b1003c49734a0a7f2099fc651e9e61be25b5190441a85428ea334dda091ef3e5caf502fae185c7c92fda42031587766d78ef253f6c0de8d8b89da0f87ce2c86f756eb57cbeda56e14a1a1477d2fb842915e57c00ba714c97ae1fb4ec9acc99fe1865569cd369096bcc86b2763c55d5a3ddc339eced7b90883c85f45511804787c7f767022e02aba702d69698494958dcd525141f998d9cc0d40ec907caff4bf01119311f8713bc87f45a2b69d3958afdab9ff7d89509752448a3eceea9cf8038d446934');
INSERT INTO payments.source_files OVERRIDING SYSTEM VALUE VALUES
	(1, '\x413c0d0feb3f9a628af260a39f70aaf365f5b96534ac7537af49da640c98fbc6', 'main', 'settlement.csv', 790, 5, 5, '2027-01-04 01:48:04.282343+00', 'cli:root'),
	(2, '\xc0c824d8c563556e303ca9ce818bc6664bffd9112bb75ecbe5b079273960edfe', NULL, 'bank.csv', 372, 1, 1, '2027-01-04 01:48:05.032485+00', 'cli:root');
INSERT INTO payments.statement_accounts VALUES
	(1, '50200000000001', 'INR', 0, 98327, '2027-01-04', '2027-01-04');
INSERT INTO payments.webhook_deliveries VALUES
	('whe_1a2de61d467f0f9973846333957b8cd', 'whd_1a2de61d6176bf7af3c43bff112afcd', 205, 'pay_1a2de61d56709e573b715fb61f214ee-4-1', 'order.paid', '\x7b226964223a227061795f316132646536316435363730396535373362373135666236316632313465652d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73706c6974222c2274696d65223a22323032372d30312d30345430313a34383a30332e3332323538335a222c2264617461223a7b226964223a226f72645f73706c6974222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631643536373039653537336237313566623631663231346565222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3330333137335a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:48:03.479683+00', '2027-01-04 01:48:03.479683+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T01:48:03.504473Z\",\"url\":\"http://127.0.0.1:17204/orders\",\"duration_ms\":1,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2de61d467f0f9973846333957b8cd', 'whd_1a2de61d63b24af9ef847f3b12e7acd', 205, 'pay_1a2de61d6116242c8fec240a45532d0-4-1', 'order.paid', '\x7b226964223a227061795f316132646536316436313136323432633866656332343061343535333264302d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f72657475726e6564222c2274696d65223a22323032372d30312d30345430313a34383a30332e3439343237395a222c2264617461223a7b226964223a226f72645f72657475726e6564222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270616964222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631643631313632343263386665633234306134353533326430222c22706169645f616d6f756e74223a353030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3437333432325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:48:03.515123+00', '2027-01-04 01:48:03.515123+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T01:48:03.547406Z\",\"url\":\"http://127.0.0.1:17204/orders\",\"duration_ms\":0,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2de61d467f0f9973846333957b8cd', 'whd_1a2de61d76169a03bd8530ce2c53acd', 205, 'pay_1a2de61d72fe3925d1dae73f2a4d37b-2-1', 'order.paid', '\x7b226964223a227061795f316132646536316437326665333932356431646165373366326134643337622d322d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f77616c6c6574222c2274696d65223a22323032372d30312d30345430313a34383a30332e3737313031385a222c2264617461223a7b226964223a226f72645f77616c6c6574222c226f726465725f6964223a226f72645f77616c6c6574222c22737461747573223a2270616964222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631643732666533393235643164616537336632613464333762222c22706169645f616d6f756e74223a333030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30332e3735393932315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:48:03.809712+00', '2027-01-04 01:48:03.809712+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T01:48:03.833400Z\",\"url\":\"http://127.0.0.1:17204/orders\",\"duration_ms\":0,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2de61d467f0f9973846333957b8cd', 'whd_1a2de61df706f261ab5a668f20964cd', 205, 'pay_1a2de61df471e9a7aaf43fc7a3c7333-4-1', 'order.paid', '\x7b226964223a227061795f316132646536316466343731653961376161663433666337613363373333332d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73616c65222c2274696d65223a22323032372d30312d30345430313a34383a30352e3834373139375a222c2264617461223a7b226964223a226f72645f73616c65222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631646634373165396137616166343366633761336337333333222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30352e3833313235395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:48:05.872546+00', '2027-01-04 01:48:05.872546+00', 1, 'retrying', '2027-01-04 02:48:57.868322+00', '{"{\"at\":\"2027-01-04T01:48:05.891194Z\",\"url\":\"http://127.0.0.1:17204/orders\",\"duration_ms\":1,\"status\":503,\"detail\":\"said 503\"}"}'),
	('whe_1a2de61d467f0f9973846333957b8cd', 'whd_1a2de61e0948647784e25ba1fdd54cd', 205, 'pay_1a2de61e0699c1c26fadeac833d1141-4-1', 'order.paid', '\x7b226964223a227061795f316132646536316530363939633163323666616465616338333364313134312d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6c61726765222c2274696d65223a22323032372d30312d30345430313a34383a30362e3133363739325a222c2264617461223a7b226964223a226f72645f6c61726765222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631653036393963316332366661646561633833336431313431222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3132313539395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:48:06.164139+00', '2027-01-04 01:48:06.164139+00', 1, 'retrying', '2027-01-04 02:53:38.695057+00', '{"{\"at\":\"2027-01-04T01:48:06.182387Z\",\"url\":\"http://127.0.0.1:17204/orders\",\"duration_ms\":0,\"status\":503,\"detail\":\"said 503\"}"}'),
	('whe_1a2de61d467f0f9973846333957b8cd', 'whd_1a2de61e0e98ca7eceecfdcd5cf3fcd', 205, 'pay_1a2de61e0be919eb207643c835ab9df-4-1', 'order.paid', '\x7b226964223a227061795f316132646536316530626539313965623230373634336338333561623964662d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6469737075746564222c2274696d65223a22323032372d30312d30345430313a34383a30362e3232363837355a222c2264617461223a7b226964223a226f72645f6469737075746564222c226f726465725f6964223a226f72645f6469737075746564222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653631653062653931396562323037363433633833356162396466222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a34383a30362e3230363539375a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:48:06.249229+00', '2027-01-04 01:48:06.249229+00', 1, 'retrying', '2027-01-04 02:46:37.377522+00', '{"{\"at\":\"2027-01-04T01:48:06.256653Z\",\"url\":\"http://127.0.0.1:17204/orders\",\"duration_ms\":0,\"status\":503,\"detail\":\"said 503\"}"}');
INSERT INTO payments.webhook_endpoints VALUES
	('whe_1a2de61d467f0f9973846333957b8cd', '', 'http://127.0.0.1:17204/orders', '{order.paid}', NULL, 'disabled', '2027-01-04 01:48:03.047914+00', '2027-01-04 01:48:03.047914+00', 'sec_ea47fe5c20c10aa2e2caf77e3b6f633b', NULL, NULL, NULL);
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
