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
	('bank', 'INR', 0, 98327),
	('gateway_fees', 'INR', 0, 570),
	('gst_input', 'INR', 0, 103),
	('gateway_receivable:main', 'INR', 0, -99000),
	('seller_payable:s_17', 'INR', 2, 2911),
	('payouts_in_transit', 'INR', 2, 0),
	('seller_payable:s_18', 'INR', 3, 34934),
	('payouts_in_transit', 'INR', 3, -34934),
	('refunds_payable', 'INR', 3, -2000),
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
	(0, 4, '\x7696bf14bc0ed445a1944208c91cd11d107fff7af3155cee16dc2cd7cd475c1c', '2027-01-04 01:19:42.555056+00'),
	(2, 5, '\x91e3e2820217e2426556fc4434ba47130b624b413be170ea763ee082bd48f6a8', '2027-01-04 01:19:42.555084+00'),
	(1, 4, '\x7e32ea864d604f813d77ed68cd6ec89894479eab29bc7831d6181225bbcbe873', '2027-01-04 01:19:42.836441+00'),
	(3, 6, '\xb32632ffa881fd689c679826838a2ea8210f1c088ba188963053aaa493f24f53', '2027-01-04 01:19:42.893839+00');
INSERT INTO ledger.migrations VALUES
	('001_ledger.sql', '2027-01-04 01:19:39.715442+00'),
	('002_closing_and_archive.sql', '2027-01-04 01:19:39.715442+00');
INSERT INTO ledger.movements VALUES
	('gateway_receivable:main', 'INR', 2, '2027-01-04 01:19:40.389191+00', 1, '{1}', 100000),
	('seller_payable:s_17', 'INR', 2, '2027-01-04 01:19:40.389191+00', 1, '{1}', -58224),
	('fee_income', 'INR', 2, '2027-01-04 01:19:40.389191+00', 1, '{1}', -2000),
	('gst_payable', 'INR', 2, '2027-01-04 01:19:40.389191+00', 1, '{1}', -360),
	('tcs_payable', 'INR', 2, '2027-01-04 01:19:40.389191+00', 1, '{1}', -500),
	('tds_payable', 'INR', 2, '2027-01-04 01:19:40.389191+00', 1, '{1}', -100),
	('seller_payable:s_18', 'INR', 2, '2027-01-04 01:19:40.389191+00', 1, '{1}', -38816),
	('seller_payable:s_17', 'INR', 2, '2027-01-04 01:19:40.462686+00', 2, '{2}', -52402),
	('fee_income', 'INR', 2, '2027-01-04 01:19:40.462686+00', 2, '{2}', -1800),
	('gst_payable', 'INR', 2, '2027-01-04 01:19:40.462686+00', 2, '{2}', -324),
	('tcs_payable', 'INR', 2, '2027-01-04 01:19:40.462686+00', 2, '{2}', -450),
	('tds_payable', 'INR', 2, '2027-01-04 01:19:40.462686+00', 2, '{2}', -90),
	('seller_payable:s_18', 'INR', 2, '2027-01-04 01:19:40.462686+00', 2, '{2}', -34934),
	('refunds_payable', 'INR', 2, '2027-01-04 01:19:40.462686+00', 2, '{2}', -10000),
	('gateway_receivable:main', 'INR', 2, '2027-01-04 01:19:40.49979+00', 3, '{3}', 90000),
	('refunds_payable', 'INR', 2, '2027-01-04 01:19:40.49979+00', 3, '{3}', 0),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 01:19:40.590159+00', 1, '{1}', 5000),
	('seller_payable:s_17', 'INR', 0, '2027-01-04 01:19:40.590159+00', 1, '{1}', -4852),
	('fee_income', 'INR', 0, '2027-01-04 01:19:40.590159+00', 1, '{1}', -100),
	('gst_payable', 'INR', 0, '2027-01-04 01:19:40.590159+00', 1, '{1}', -18),
	('tcs_payable', 'INR', 0, '2027-01-04 01:19:40.590159+00', 1, '{1}', -25),
	('tds_payable', 'INR', 0, '2027-01-04 01:19:40.590159+00', 1, '{1}', -5),
	('seller_payable:s_17', 'INR', 0, '2027-01-04 01:19:40.645047+00', 2, '{2}', 0),
	('fee_income', 'INR', 0, '2027-01-04 01:19:40.645047+00', 2, '{2}', 0),
	('gst_payable', 'INR', 0, '2027-01-04 01:19:40.645047+00', 2, '{2}', 0),
	('tcs_payable', 'INR', 0, '2027-01-04 01:19:40.645047+00', 2, '{2}', 0),
	('tds_payable', 'INR', 0, '2027-01-04 01:19:40.645047+00', 2, '{2}', 0),
	('refunds_payable', 'INR', 0, '2027-01-04 01:19:40.645047+00', 2, '{2}', -5000),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 01:19:40.668588+00', 3, '{3}', 0),
	('refunds_payable', 'INR', 0, '2027-01-04 01:19:40.668588+00', 3, '{3}', 0),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 01:19:40.756878+00', 1, '{1}', 9000),
	('wallet:b_1', 'INR', 1, '2027-01-04 01:19:40.756878+00', 1, '{1}', -9000),
	('wallet:b_1', 'INR', 1, '2027-01-04 01:19:40.762352+00', 2, '{2}', -6000),
	('gateway_receivable:wallet', 'INR', 1, '2027-01-04 01:19:40.762352+00', 2, '{2}', -3000),
	('gateway_receivable:wallet', 'INR', 3, '2027-01-04 01:19:40.806448+00', 1, '{1}', 3000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:19:40.806448+00', 1, '{1}', -2911),
	('fee_income', 'INR', 3, '2027-01-04 01:19:40.806448+00', 1, '{1}', -60),
	('gst_payable', 'INR', 3, '2027-01-04 01:19:40.806448+00', 1, '{1}', -11),
	('tcs_payable', 'INR', 3, '2027-01-04 01:19:40.806448+00', 1, '{1}', -15),
	('tds_payable', 'INR', 3, '2027-01-04 01:19:40.806448+00', 1, '{1}', -3),
	('bank', 'INR', 2, '2027-01-04 01:19:42.496091+00', 4, '{4}', -55313),
	('payouts_in_transit', 'INR', 2, '2027-01-04 01:19:42.496091+00', 4, '{4}', 55313),
	('bank', 'INR', 0, '2027-01-04 01:19:42.555056+00', 4, '{4}', 98327),
	('gateway_fees', 'INR', 0, '2027-01-04 01:19:42.555056+00', 4, '{4}', 570),
	('gst_input', 'INR', 0, '2027-01-04 01:19:42.555056+00', 4, '{4}', 103),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 01:19:42.555056+00', 4, '{4}', -99000),
	('seller_payable:s_17', 'INR', 2, '2027-01-04 01:19:42.555084+00', 5, '{5}', 2911),
	('payouts_in_transit', 'INR', 2, '2027-01-04 01:19:42.555084+00', 5, '{5}', 0),
	('seller_payable:s_18', 'INR', 3, '2027-01-04 01:19:42.555345+00', 2, '{2}', 34934),
	('payouts_in_transit', 'INR', 3, '2027-01-04 01:19:42.555345+00', 2, '{2}', -34934),
	('gateway_receivable:main', 'INR', 3, '2027-01-04 01:19:42.564987+00', 3, '{3}', 100000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:19:42.564987+00', 3, '{3}', -99951),
	('fee_income', 'INR', 3, '2027-01-04 01:19:42.564987+00', 3, '{3}', -2060),
	('gst_payable', 'INR', 3, '2027-01-04 01:19:42.564987+00', 3, '{3}', -371),
	('tcs_payable', 'INR', 3, '2027-01-04 01:19:42.564987+00', 3, '{3}', -515),
	('tds_payable', 'INR', 3, '2027-01-04 01:19:42.564987+00', 3, '{3}', -103),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 01:19:42.65276+00', 3, '{3}', 109000),
	('seller_payable:s_17', 'INR', 1, '2027-01-04 01:19:42.65276+00', 3, '{3}', -97040),
	('fee_income', 'INR', 1, '2027-01-04 01:19:42.65276+00', 3, '{3}', -2000),
	('gst_payable', 'INR', 1, '2027-01-04 01:19:42.65276+00', 3, '{3}', -360),
	('tcs_payable', 'INR', 1, '2027-01-04 01:19:42.65276+00', 3, '{3}', -500),
	('tds_payable', 'INR', 1, '2027-01-04 01:19:42.65276+00', 3, '{3}', -100),
	('gateway_receivable:main', 'INR', 3, '2027-01-04 01:19:42.740745+00', 4, '{4}', 200000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:19:42.740745+00', 4, '{4}', -196991),
	('fee_income', 'INR', 3, '2027-01-04 01:19:42.740745+00', 4, '{4}', -4060),
	('gst_payable', 'INR', 3, '2027-01-04 01:19:42.740745+00', 4, '{4}', -731),
	('tcs_payable', 'INR', 3, '2027-01-04 01:19:42.740745+00', 4, '{4}', -1015),
	('tds_payable', 'INR', 3, '2027-01-04 01:19:42.740745+00', 4, '{4}', -203),
	('gateway_receivable:main', 'INR', 1, '2027-01-04 01:19:42.836441+00', 4, '{4}', 208000),
	('suspense', 'INR', 1, '2027-01-04 01:19:42.836441+00', 4, '{4}', -99000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:19:42.838995+00', 5, '{5}', -99951),
	('fee_income', 'INR', 3, '2027-01-04 01:19:42.838995+00', 5, '{5}', -2060),
	('gst_payable', 'INR', 3, '2027-01-04 01:19:42.838995+00', 5, '{5}', -371),
	('tcs_payable', 'INR', 3, '2027-01-04 01:19:42.838995+00', 5, '{5}', -515),
	('tds_payable', 'INR', 3, '2027-01-04 01:19:42.838995+00', 5, '{5}', -103),
	('disputes_held', 'INR', 3, '2027-01-04 01:19:42.838995+00', 5, '{5}', -100000),
	('seller_payable:s_17', 'INR', 3, '2027-01-04 01:19:42.893839+00', 6, '{6}', -98010),
	('fee_income', 'INR', 3, '2027-01-04 01:19:42.893839+00', 6, '{6}', -2020),
	('gst_payable', 'INR', 3, '2027-01-04 01:19:42.893839+00', 6, '{6}', -364),
	('tcs_payable', 'INR', 3, '2027-01-04 01:19:42.893839+00', 6, '{6}', -505),
	('tds_payable', 'INR', 3, '2027-01-04 01:19:42.893839+00', 6, '{6}', -101),
	('refunds_payable', 'INR', 3, '2027-01-04 01:19:42.893839+00', 6, '{6}', -2000);
INSERT INTO ledger.postings VALUES
	(2, 1, 'pay_1a2de47d9174b1182f2311fc865fbee:1', 'capture', 238, 'INR', '2027-01-04 01:19:40.346977+00', '2027-01-04 01:19:40.389191+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,seller_payable:s_18,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-58224,-1200,-216,-300,-60,-38816,-800,-144,-200,-40}', '{"",s_17,s_17,s_17,s_17,s_17,s_18,s_18,s_18,s_18,s_18}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps', '\xfa03186c44113a14f51504df7f892d9d3370ada2d5b848d3d884a4f3b31e8f48'),
	(2, 2, 'pay_1a2de47d9174b1182f2311fc865fbee:2', 'refund_accepted', 238, 'INR', '2027-01-04 01:19:40.432698+00', '2027-01-04 01:19:40.462686+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,seller_payable:s_18,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{5822,120,22,30,6,3882,80,14,20,4,-10000}', '{s_17,s_17,s_17,s_17,s_17,s_18,s_18,s_18,s_18,s_18,""}', 'rf_1a2de47d990d1c4c74cd95309211bee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps', '\xee2ad855500aca802e4af294cde3c4a5f968cf42d0065f1c4b52c2ef1cf3879f'),
	(2, 3, 'pay_1a2de47d9174b1182f2311fc865fbee:3', 'refund_succeeded', 238, 'INR', '2027-01-04 01:19:40.462491+00', '2027-01-04 01:19:40.49979+00', '{gateway_receivable:main,refunds_payable}', '{-10000,10000}', '{"",""}', 'rf_1a2de47d990d1c4c74cd95309211bee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps', '\xf37583ee125f7ca5fdae8e347b21de4051f733d05f4273fec09e6d685e979f7a'),
	(0, 1, 'pay_1a2de47d9e771bd32c4613a95a009d0:1', 'capture', 208, 'INR', '2027-01-04 01:19:40.54736+00', '2027-01-04 01:19:40.590159+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{5000,-4852,-100,-18,-25,-5}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xe807c84cfd4d1a0ffa84072d79999ff27e440bf37a741e4fd5a97228d1af3e87'),
	(0, 2, 'pay_1a2de47d9e771bd32c4613a95a009d0:2', 'refund_accepted', 208, 'INR', '2027-01-04 01:19:40.599856+00', '2027-01-04 01:19:40.645047+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{4852,100,18,25,5,-5000}', '{s_17,s_17,s_17,s_17,s_17,""}', 'rf_1a2de47da37ad74f9a9e2ea3e5125d0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x14b8530e4d197d8dc026db87da6aa820abe7ab6badad8de6a4b0c1d3b6557dda'),
	(0, 3, 'pay_1a2de47d9e771bd32c4613a95a009d0:3', 'refund_succeeded', 208, 'INR', '2027-01-04 01:19:40.633259+00', '2027-01-04 01:19:40.668588+00', '{gateway_receivable:main,refunds_payable}', '{-5000,5000}', '{"",""}', 'rf_1a2de47da37ad74f9a9e2ea3e5125d0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x3b6682f54f2c2329bb81142eb15510986b80c06a79c5a3b9e06bbc0b2bccdbba'),
	(1, 1, 'pay_1a2de47daa9db6c5a48614286700ed9:1', 'topup', 217, 'INR', '2027-01-04 01:19:40.735393+00', '2027-01-04 01:19:40.756878+00', '{gateway_receivable:main,wallet:b_1}', '{9000,-9000}', '{"",""}', '', '\x4e0fef999cbb07de8e3e9f32e2d328e32fb63932303daada53437a888787a45e'),
	(1, 2, 'pay_1a2de47dad1f19cf03419fdcc8d7a7b:wallet', 'wallet_debit', 217, 'INR', '2027-01-04 01:19:40.756242+00', '2027-01-04 01:19:40.762352+00', '{wallet:b_1,gateway_receivable:wallet}', '{3000,-3000}', '{"",""}', '', '\xdd02c04ae0e11197bad225e8b5bbcdcde15c81f9745d207c9bbbf5a553991e6b'),
	(3, 1, 'pay_1a2de47dad1f19cf03419fdcc8d7a7b:1', 'capture', 123, 'INR', '2027-01-04 01:19:40.764023+00', '2027-01-04 01:19:40.806448+00', '{gateway_receivable:wallet,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{3000,-2911,-60,-11,-15,-3}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\x4759c724b2a1a563d9352340c2ca66eb052ab41ea929c5a04e64e0e4b02889d4'),
	(2, 4, 'po_74984aa23fd6e988c74b6000000015e:2', 'payout_paid', 94, 'INR', '2027-01-04 01:19:42.459078+00', '2027-01-04 01:19:42.496091+00', '{bank,payouts_in_transit}', '{-55313,55313}', '{"",""}', 'SNDBXN0246888387', '\x3e0951f469f34fb6ea682dd7e07285081b48e58927986a0ef46494e6ac451010'),
	(0, 4, 'settlement:1:1', 'settlement', 116, 'INR', '2027-01-04 01:19:42.210645+00', '2027-01-04 01:19:42.555056+00', '{bank,gateway_fees,gst_input,gateway_receivable:main}', '{98327,570,103,-99000}', '{"","","",""}', 'main setl_aca27bb0dec3c76f of 2027-01-04', '\x7696bf14bc0ed445a1944208c91cd11d107fff7af3155cee16dc2cd7cd475c1c'),
	(2, 5, 'po_74984aa23fd6e988c74b6000000015e:1', 'payout_sent', 94, 'INR', '2027-01-04 01:19:42.392614+00', '2027-01-04 01:19:42.555084+00', '{seller_payable:s_17,payouts_in_transit}', '{55313,-55313}', '{s_17,""}', '', '\x91e3e2820217e2426556fc4434ba47130b624b413be170ea763ee082bd48f6a8'),
	(3, 2, 'po_d4996049d9e5b977d068000000001cf:1', 'payout_sent', 207, 'INR', '2027-01-04 01:19:42.392863+00', '2027-01-04 01:19:42.555345+00', '{seller_payable:s_18,payouts_in_transit}', '{34934,-34934}', '{s_18,""}', '', '\x99c0f376f6efabb3defb4b11419bf95487dc5e81781dd6a1508300d50b85b0dc'),
	(3, 3, 'pay_1a2de47e18a186240f7e28d26258d33:1', 'capture', 51, 'INR', '2027-01-04 01:19:42.494724+00', '2027-01-04 01:19:42.564987+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xfc13235508d0f352fbf90767aa40649116461f106c909df540b6ab8b9aa77613'),
	(1, 3, 'pay_1a2de47e1f9d8954e37d800d855c041:1', 'capture', 65, 'INR', '2027-01-04 01:19:42.603613+00', '2027-01-04 01:19:42.65276+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xad574a9b3f6d0d894c6a2d89bf4386a679afaac9e81218b2dea22964a7ed28c7'),
	(3, 4, 'pay_1a2de47e253bcb4f315bfcc2b7392df:1', 'capture', 223, 'INR', '2027-01-04 01:19:42.693265+00', '2027-01-04 01:19:42.740745+00', '{gateway_receivable:main,seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable}', '{100000,-97040,-2000,-360,-500,-100}', '{"",s_17,s_17,s_17,s_17,s_17}', 's_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xb8b2f1ed6aebf2d1e25c8fef0e34f904f70ca9341355b9c6437dd2daa13ecb41'),
	(1, 4, 'pay_1a2de47e2b04fc72b4e88b72427cbe5:1', 'held_capture', 229, 'INR', '2027-01-04 01:19:42.803511+00', '2027-01-04 01:19:42.836441+00', '{gateway_receivable:main,suspense}', '{99000,-99000}', '{"",""}', '', '\x7e32ea864d604f813d77ed68cd6ec89894479eab29bc7831d6181225bbcbe873'),
	(3, 5, 'pay_1a2de47e253bcb4f315bfcc2b7392df:2', 'dispute_opened', 223, 'INR', '2027-01-04 01:19:42.780146+00', '2027-01-04 01:19:42.838995+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,disputes_held}', '{97040,2000,360,500,100,-100000}', '{s_17,s_17,s_17,s_17,s_17,""}', 'dp_1a2de47e2bc8afd07862661376b8fdf; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xac22add8b8b425eaa9b29d7e5e5f3fc4a26e35747797ef879c2ddbe480169404'),
	(3, 6, 'pay_1a2de47e18a186240f7e28d26258d33:2', 'refund_accepted', 51, 'INR', '2027-01-04 01:19:42.834943+00', '2027-01-04 01:19:42.893839+00', '{seller_payable:s_17,fee_income,gst_payable,tcs_payable,tds_payable,refunds_payable}', '{1941,40,7,10,2,-2000}', '{s_17,s_17,s_17,s_17,s_17,""}', 'rf_1a2de47e2f1fa0aa63aef58b0077933 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps', '\xb32632ffa881fd689c679826838a2ea8210f1c088ba188963053aaa493f24f53');
INSERT INTO payments.aliases VALUES
	('dp_3477bfdaaaf8135853f35723', 'main', 46, 'pay_1a2de47e253bcb4f315bfcc2b7392df');
INSERT INTO payments.api_keys VALUES
	('key_31b2d372dee118b7', '\x91039a47c5d0e3ab867c24a46c8b35c201bd76260797fd3162e4f8631d08a945', 'finance', 'finance', NULL, '2027-01-04 01:19:39.979517+00', NULL),
	('key_b537e627f127ab40', '\xdcefee56ba114295c242120959745a527a959b92bae9565aac105f3fb1744c4f', 'service', 'service', NULL, '2027-01-04 01:19:40.044391+00', NULL),
	('key_a8451d3023a3d614', '\xe1d238204492632015def3a03873d1302827d826392360b11a2271fe429ed2b7', 'admin', 'admin', NULL, '2027-01-04 01:19:42.965415+00', NULL);
INSERT INTO payments.audit_log OVERRIDING SYSTEM VALUE VALUES
	(1, '2027-01-04 01:19:39.979517+00', 'test', 'key.created', 'key_31b2d372dee118b7', '{"name":"finance","role":"finance","seller_id":null}'),
	(2, '2027-01-04 01:19:40.032501+00', 'finance', 'seller.registered', 's_17', '{"name":["","A Store"]}'),
	(3, '2027-01-04 01:19:40.032501+00', 'finance', 'bank_account.registered', 's_17', '{"id":"ba_1a2de47d7f20d60270bdc11118d095e","account_last4":"4321","ifsc":"HDFC0000053","asked_by":"finance","asked_at":"2027-01-04T01:19:40.018005Z","effective_at":"2027-01-04T01:19:40.018005Z","approved_by":null}'),
	(4, '2027-01-04 01:19:40.043097+00', 'finance', 'seller.registered', 's_18', '{"name":["","A Store"]}'),
	(5, '2027-01-04 01:19:40.043097+00', 'finance', 'bank_account.registered', 's_18', '{"id":"ba_1a2de47d80841c59db12c17d814e4cf","account_last4":"4321","ifsc":"HDFC0000053","asked_by":"finance","asked_at":"2027-01-04T01:19:40.040462Z","effective_at":"2027-01-04T01:19:40.040462Z","approved_by":null}'),
	(6, '2027-01-04 01:19:40.044391+00', 'test', 'key.created', 'key_b537e627f127ab40', '{"name":"service","role":"service","seller_id":null}'),
	(7, '2027-01-04 01:19:40.052151+00', 'service', 'webhook_endpoint.created', 'whe_1a2de47d814b59aa9fec76a18282a40', '{"url":"http://127.0.0.1:25487/orders","event_types":["order.paid"],"description":null,"seller_id":null}'),
	(8, '2027-01-04 01:19:41.107852+00', 'cli:root', 'file imported', 'file:1', '{"id":1,"sha256":"77f5e04f9ff851b8d063bbe3ee202e19016e580debc1c5aab50573e9cfe7966e","gateway":"main","name":"settlement.csv","size":790,"lines":5,"new_lines":5,"imported_at":"2027-01-04T01:19:41.107852Z","imported_by":"cli:root"}'),
	(9, '2027-01-04 01:19:41.617516+00', 'cli:root', 'file imported', 'file:2', '{"id":2,"sha256":"72ef9caad6ddb6f72ea77d891b04fae9c439ebd2a48457cbef000c6a4be92284","gateway":null,"name":"bank.csv","size":372,"lines":1,"new_lines":1,"imported_at":"2027-01-04T01:19:41.617516Z","imported_by":"cli:root"}'),
	(10, '2027-01-04 01:19:42.811961+00', 'finance', 'journal.requested', 'jrn_1a2de47e2db791a50840893e0617f5a', '{"id":"jrn_1a2de47e2db791a50840893e0617f5a","kind":"journal","status":"awaiting_approval","currency":"INR","memo":"goodwill","amount":500,"digest":"5ebf8b4832d226ea47293798225e3d848200ddc688131ef5300fa3c97c8ef82e","reverses":null,"parts":1,"parts_posted":0,"asked_by":"finance","asked_at":"2027-01-04T01:19:42.811767Z","decided_by":null,"decided_at":null,"reason":null,"version":1}'),
	(11, '2027-01-04 01:19:42.867097+00', 'service', 'webhook_endpoint.disabled', 'whe_1a2de47d814b59aa9fec76a18282a40', '{"seller_id":null}'),
	(12, '2027-01-04 01:19:42.965415+00', 'test', 'key.created', 'key_a8451d3023a3d614', '{"name":"admin","role":"admin","seller_id":null}');
INSERT INTO payments.bank_accounts VALUES
	('s_17', 1, 'ba_1a2de47d7f20d60270bdc11118d095e', 'sec_85c4855bec1802c93473ed43efca0774', '4321', 'HDFC0000053', 'finance', '2027-01-04 01:19:40.018005+00', '2027-01-04 01:19:40.018005+00', NULL, NULL),
	('s_18', 1, 'ba_1a2de47d80841c59db12c17d814e4cf', 'sec_ac56c46da388579b7678c24c70d12889', '4321', 'HDFC0000053', 'finance', '2027-01-04 01:19:40.040462+00', '2027-01-04 01:19:40.040462+00', NULL, NULL);
INSERT INTO payments.bank_line_keys VALUES
	(1, '2027-01-04/INR/98327/98327/1', 133);
INSERT INTO payments.bank_lines OVERRIDING SYSTEM VALUE VALUES
	(1, 133, 1, 2, 5, '2027-01-04', 98327, 'INR', 'NEFT CR-SNDB0000001-SANDBOX GATEWAY ESCROW-MARKETPLACE-SNDBCN4664546785', 'SNDBCN4664546785', '{CR,ESCROW,GATEWAY,MARKETPLACE,NEFT,SANDBOX,SNDB0000001,SNDBCN4664546785}', 'settlement', NULL);
INSERT INTO payments.batch_credits VALUES
	(1, 1, 98327, NULL);
INSERT INTO payments.cases VALUES
	('case_1a2de47e2bcaa511c840386df70a63f', 63, 'dispute', 'dp_1a2de47e2bc8afd07862661376b8fdf', 'pay_1a2de47e253bcb4f315bfcc2b7392df', '₹1,000.00 is disputed: answer it at main', '2027-01-04 01:19:42.780146+00', '2027-01-06 01:19:42.780146+00', NULL, NULL, NULL, NULL, 1),
	('case_1a2de47e2d3c9775c18a21272dab5ab', 171, 'wrong_amount', 'pay_1a2de47e2b04fc72b4e88b72427cbe5', 'pay_1a2de47e2b04fc72b4e88b72427cbe5', 'main took ₹990.00 where we asked for ₹1,000.00', '2027-01-04 01:19:42.803511+00', '2027-01-09 01:19:42.768424+00', NULL, NULL, NULL, NULL, 1);
INSERT INTO payments.catch_ups VALUES
	('main', '2027-01-04 01:19:39.963049+00', '2027-01-04 02:19:39.963049+00');
INSERT INTO payments.history VALUES
	('pay_1a2de47d9174b1182f2311fc865fbee', 238, 1, '2027-01-04 01:19:40.31143+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de47d9174b1182f2311fc865fbee', 238, 2, '2027-01-04 01:19:40.323248+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f373932393933616666383762313135383065353334333435222c227265666572656e6365223a227061795f31613264653437643931373462313138326632333131666338363566626565222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636837393239393361666638376231313538306535333433343526616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de47d9174b1182f2311fc865fbee', 238, 4, '2027-01-04 01:19:40.346977+00', 'captured', 'webhook:main', 'event evt_265bf12e171ffaa89848f414', '\x7b226576656e745f6964223a226576745f323635626631326531373166666161383938343866343134222c2273656e745f6174223a313739393032353538302c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f373932393933616666383762313135383065353334333435222c227265666572656e6365223a227061795f31613264653437643931373462313138326632333131666338363566626565222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22303134363832343031383331227d7d'),
	('pay_1a2de47d9174b1182f2311fc865fbee', 238, 6, '2027-01-04 01:19:40.432698+00', 'captured', 'api:service', 'refund rf_1a2de47d990d1c4c74cd95309211bee of ₹100.00 requested', '\x'),
	('pay_1a2de47d9174b1182f2311fc865fbee', 238, 10, '2027-01-04 01:19:40.462491+00', 'partially_refunded', 'lookup:main', '', '\x7b226964223a2272655f383236383066636630323366633139623264393432383163222c227265666572656e6365223a2272665f31613264653437643939306431633463373463643935333039323131626565222c22737461747573223a22737563636565646564222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613264653437643931373462313138326632333131666338363566626565227d'),
	('pay_1a2de47d9174b1182f2311fc865fbee', 238, 11, '2027-01-04 01:19:40.475416+00', 'partially_refunded', 'webhook:main', 'event evt_8adad1a5fc0a380f71fb7cc0', '\x7b226576656e745f6964223a226576745f386164616431613566633061333830663731666237636330222c2273656e745f6174223a313739393032353538302c2274797065223a22726566756e64222c2264617461223a7b226964223a2272655f383236383066636630323366633139623264393432383163222c227265666572656e6365223a2272665f31613264653437643939306431633463373463643935333039323131626565222c22737461747573223a22737563636565646564222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613264653437643931373462313138326632333131666338363566626565227d7d'),
	('pay_1a2de47d9e771bd32c4613a95a009d0', 208, 1, '2027-01-04 01:19:40.519356+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de47d9e771bd32c4613a95a009d0', 208, 2, '2027-01-04 01:19:40.530221+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f656464383631646432346664303437343733343662376566222c227265666572656e6365223a227061795f31613264653437643965373731626433326334363133613935613030396430222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636865646438363164643234666430343734373334366237656626616d3d35302e30302663753d494e52227d7d'),
	('pay_1a2de47d9e771bd32c4613a95a009d0', 208, 4, '2027-01-04 01:19:40.54736+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f656464383631646432346664303437343733343662376566222c227265666572656e6365223a227061795f31613264653437643965373731626433326334363133613935613030396430222c22737461747573223a226361707475726564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a353030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22303833333631313330323032227d'),
	('pay_1a2de47d9e771bd32c4613a95a009d0', 208, 5, '2027-01-04 01:19:40.556777+00', 'captured', 'webhook:main', 'event evt_b7e9ec868fa0e51ccf82f144', '\x7b226576656e745f6964223a226576745f623765396563383638666130653531636366383266313434222c2273656e745f6174223a313739393032353538302c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f656464383631646432346664303437343733343662376566222c227265666572656e6365223a227061795f31613264653437643965373731626433326334363133613935613030396430222c22737461747573223a226361707475726564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a353030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22303833333631313330323032227d7d'),
	('pay_1a2de47d9e771bd32c4613a95a009d0', 208, 6, '2027-01-04 01:19:40.599856+00', 'captured', 'api:service', 'refund rf_1a2de47da37ad74f9a9e2ea3e5125d0 of ₹50.00 requested', '\x'),
	('pay_1a2de47d9e771bd32c4613a95a009d0', 208, 9, '2027-01-04 01:19:40.633259+00', 'refunded', 'webhook:main', 'event evt_bdc79996303e80fedf333094', '\x7b226576656e745f6964223a226576745f626463373939393633303365383066656466333333303934222c2273656e745f6174223a313739393032353538302c2274797065223a22726566756e64222c2264617461223a7b226964223a2272655f383139363137326539323837343065656565316136613965222c227265666572656e6365223a2272665f31613264653437646133376164373466396139653265613365353132356430222c22737461747573223a22737563636565646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613264653437643965373731626433326334363133613935613030396430227d7d'),
	('pay_1a2de47da8f80468cff6c906b4f7732', 50, 1, '2027-01-04 01:19:40.687403+00', 'pending', 'api:service', 'routed to main: issued the token', '\x'),
	('pay_1a2de47da8f80468cff6c906b4f7732', 50, 2, '2027-01-04 01:19:40.690164+00', 'failed', 'reply:main', '', '\x7b226964223a2263685f316562303634323566393531646338626231303161373031222c227265666572656e6365223a227061795f31613264653437646138663830343638636666366339303662346637373332222c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c226661696c7572655f726561736f6e223a226465636c696e6564227d'),
	('pay_1a2de47da94062fcb8c9fa405582051', 81, 1, '2027-01-04 01:19:40.692821+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de47da8f80468cff6c906b4f7732', 50, 3, '2027-01-04 01:19:40.695649+00', 'failed', 'webhook:main', 'event evt_26f6ad70e210a326e8f3347f', '\x7b226576656e745f6964223a226576745f323666366164373065323130613332366538663333343766222c2273656e745f6174223a313739393032353538302c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f316562303634323566393531646338626231303161373031222c227265666572656e6365223a227061795f31613264653437646138663830343638636666366339303662346637373332222c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c226661696c7572655f726561736f6e223a226465636c696e6564227d7d'),
	('pay_1a2de47da94062fcb8c9fa405582051', 81, 2, '2027-01-04 01:19:40.699101+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f613833656565623066333134666639396132313836383132222c227265666572656e6365223a227061795f31613264653437646139343036326663623863396661343035353832303531222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861383365656562306633313466663939613231383638313226616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de47da94062fcb8c9fa405582051', 81, 3, '2027-01-04 01:19:40.703706+00', 'pending', 'api:service', 'void requested', '\x'),
	('pay_1a2de47da94062fcb8c9fa405582051', 81, 4, '2027-01-04 01:19:40.709044+00', 'voided', 'reply:main', '', '\x7b226964223a2263685f613833656565623066333134666639396132313836383132222c227265666572656e6365223a227061795f31613264653437646139343036326663623863396661343035353832303531222c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963227d'),
	('pay_1a2de47da94062fcb8c9fa405582051', 81, 5, '2027-01-04 01:19:40.716115+00', 'voided', 'webhook:main', 'event evt_c5840228c3b19ea1f573f4ee', '\x7b226576656e745f6964223a226576745f633538343032323863336231396561316635373366346565222c2273656e745f6174223a313739393032353538302c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f613833656565623066333134666639396132313836383132222c227265666572656e6365223a227061795f31613264653437646139343036326663623863396661343035353832303531222c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963227d7d'),
	('pay_1a2de47daa9db6c5a48614286700ed9', 217, 1, '2027-01-04 01:19:40.723028+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de47daa9db6c5a48614286700ed9', 217, 2, '2027-01-04 01:19:40.727031+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f646437316137323661303530383261323238383934373536222c227265666572656e6365223a227061795f31613264653437646161396462366335613438363134323836373030656439222c22737461747573223a2270656e64696e67222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636864643731613732366130353038326132323838393437353626616d3d39302e30302663753d494e52227d7d'),
	('pay_1a2de47daa9db6c5a48614286700ed9', 217, 3, '2027-01-04 01:19:40.735393+00', 'captured', 'webhook:main', 'event evt_09c1c41c34d0d4a42a993aa9', '\x7b226576656e745f6964223a226576745f303963316334316333346430643461343261393933616139222c2273656e745f6174223a313739393032353538302c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f646437316137323661303530383261323238383934373536222c227265666572656e6365223a227061795f31613264653437646161396462366335613438363134323836373030656439222c22737461747573223a226361707475726564222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a393030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22323832333838333730393930227d7d'),
	('pay_1a2de47dad1f19cf03419fdcc8d7a7b', 123, 1, '2027-01-04 01:19:40.753812+00', 'pending', 'api:service', 'routed to wallet: only choice', '\x'),
	('pay_1a2de47dad1f19cf03419fdcc8d7a7b', 123, 2, '2027-01-04 01:19:40.764023+00', 'captured', 'reply:wallet', '', '\x'),
	('po_74984aa23fd6e988c74b6000000015e', 94, 1, '2027-01-04 01:19:42.392614+00', 'pending', 'finance-1', '', '\x'),
	('po_d4996049d9e5b977d068000000001cf', 207, 1, '2027-01-04 01:19:42.392863+00', 'pending', 'finance-1', '', '\x'),
	('pay_1a2de47e18a186240f7e28d26258d33', 51, 1, '2027-01-04 01:19:42.474161+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de47e1f9d8954e37d800d855c041', 65, 1, '2027-01-04 01:19:42.585818+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('po_74984aa23fd6e988c74b6000000015e', 94, 4, '2027-01-04 01:19:42.459078+00', 'paid', 'webhook', '', '\x7b226576656e745f6964223a226576745f656635373632646534366631386130313239643363343262222c2273656e745f6174223a313739393032353538322c2274797065223a227061796f7574222c2264617461223a7b226964223a22706f5f323965613163626264366563633030333464306538306331222c227265666572656e6365223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c22737461747573223a2270616964222c22616d6f756e74223a35353331332c2263757272656e6379223a22494e52222c22757472223a22534e4442584e30323436383838333837227d7d'),
	('pay_1a2de47e1f9d8954e37d800d855c041', 65, 4, '2027-01-04 01:19:42.603613+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f396662373637343931303366636139633733333665336533222c227265666572656e6365223a227061795f31613264653437653166396438393534653337643830306438353563303431222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22363138383930363232303038227d'),
	('pay_1a2de47e1f9d8954e37d800d855c041', 65, 5, '2027-01-04 01:19:42.610532+00', 'captured', 'webhook:main', 'event evt_9b6c1136a4ab5d4216ca15b1', '\x7b226576656e745f6964223a226576745f396236633131333661346162356434323136636131356231222c2273656e745f6174223a313739393032353538322c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f396662373637343931303366636139633733333665336533222c227265666572656e6365223a227061795f31613264653437653166396438393534653337643830306438353563303431222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22363138383930363232303038227d7d'),
	('pay_1a2de47e253bcb4f315bfcc2b7392df', 223, 1, '2027-01-04 01:19:42.675069+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de47e253bcb4f315bfcc2b7392df', 223, 2, '2027-01-04 01:19:42.683117+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f373832346266623833376461376337313132633134333365222c227265666572656e6365223a227061795f31613264653437653235336263623466333135626663633262373339326466222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636837383234626662383337646137633731313263313433336526616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de47e18a186240f7e28d26258d33', 51, 2, '2027-01-04 01:19:42.483074+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f323037613633303736323130393663383164616266663462222c227265666572656e6365223a227061795f31613264653437653138613138363234306637653238643236323538643333222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636832303761363330373632313039366338316461626666346226616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de47e18a186240f7e28d26258d33', 51, 4, '2027-01-04 01:19:42.494724+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f323037613633303736323130393663383164616266663462222c227265666572656e6365223a227061795f31613264653437653138613138363234306637653238643236323538643333222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22363134303035303532353934227d'),
	('pay_1a2de47e18a186240f7e28d26258d33', 51, 5, '2027-01-04 01:19:42.504508+00', 'captured', 'webhook:main', 'event evt_0887f6930df4f39c58bbee11', '\x7b226576656e745f6964223a226576745f303838376636393330646634663339633538626265653131222c2273656e745f6174223a313739393032353538322c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f323037613633303736323130393663383164616266663462222c227265666572656e6365223a227061795f31613264653437653138613138363234306637653238643236323538643333222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22363134303035303532353934227d7d'),
	('pay_1a2de47e253bcb4f315bfcc2b7392df', 223, 4, '2027-01-04 01:19:42.693265+00', 'captured', 'webhook:main', 'event evt_99ce4caf8fe9c6ceefb2c9fe', '\x7b226576656e745f6964223a226576745f393963653463616638666539633663656566623263396665222c2273656e745f6174223a313739393032353538322c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f373832346266623833376461376337313132633134333365222c227265666572656e6365223a227061795f31613264653437653235336263623466333135626663633262373339326466222c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3130303030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22373234333639303431313531227d7d'),
	('pay_1a2de47e2b04fc72b4e88b72427cbe5', 229, 3, '2027-01-04 01:19:42.803511+00', 'unknown', 'webhook:main', 'event evt_0010c1e70f568e123def7394; main took ₹990.00 where we asked for ₹1,000.00', '\x7b226576656e745f6964223a226576745f303031306331653730663536386531323364656637333934222c2273656e745f6174223a313739393032353538322c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f363437613562303064626566656238376637643337623338222c227265666572656e6365223a227061795f31613264653437653262303466633732623465383862373234323763626535222c22737461747573223a226361707475726564222c22616d6f756e74223a39393030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a39393030302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2272726e223a22333232333330343235383039227d7d'),
	('pay_1a2de47e2e09b3cec36bddb289545e7', 231, 1, '2027-01-04 01:19:42.816586+00', 'pending', 'api:service', 'routed to main: issued the token', '\x'),
	('pay_1a2de47e2e09b3cec36bddb289545e7', 231, 2, '2027-01-04 01:19:42.820747+00', 'authorized', 'reply:main', '', '\x7b226964223a2263685f363962373164633939663736613937656563343831636636222c227265666572656e6365223a227061795f31613264653437653265303962336365633336626464623238393534356537222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2272726e223a22363638353436343634353031227d'),
	('pay_1a2de47e2e77cae754dc7f14c1627b2', 178, 1, '2027-01-04 01:19:42.823501+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de47e2e09b3cec36bddb289545e7', 231, 3, '2027-01-04 01:19:42.823733+00', 'authorized', 'webhook:main', 'event evt_ece9970f1c9af2de7baad68b', '\x7b226576656e745f6964223a226576745f656365393937306631633961663264653762616164363862222c2273656e745f6174223a313739393032353538322c2274797065223a22636861726765222c2264617461223a7b226964223a2263685f363962373164633939663736613937656563343831636636222c227265666572656e6365223a227061795f31613264653437653265303962336365633336626464623238393534356537222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2272726e223a22363638353436343634353031227d7d'),
	('pay_1a2de47e2e77cae754dc7f14c1627b2', 178, 2, '2027-01-04 01:19:42.831225+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f633238363538343735643366646539386233643162633430222c227265666572656e6365223a227061795f31613264653437653265373763616537353464633766313463313632376232222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636863323836353834373564336664653938623364316263343026616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de47e18a186240f7e28d26258d33', 51, 6, '2027-01-04 01:19:42.834943+00', 'captured', 'api:service', 'refund rf_1a2de47e2f1fa0aa63aef58b0077933 of ₹20.00 requested', '\x'),
	('pay_1a2de47e1f9d8954e37d800d855c041', 65, 2, '2027-01-04 01:19:42.594218+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f396662373637343931303366636139633733333665336533222c227265666572656e6365223a227061795f31613264653437653166396438393534653337643830306438353563303431222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636839666237363734393130336663613963373333366533653326616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de47e2b04fc72b4e88b72427cbe5', 229, 1, '2027-01-04 01:19:42.768424+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2de47e2b04fc72b4e88b72427cbe5', 229, 2, '2027-01-04 01:19:42.779323+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f363437613562303064626566656238376637643337623338222c227265666572656e6365223a227061795f31613264653437653262303466633732623465383862373234323763626535222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636836343761356230306462656665623837663764333762333826616d3d313030302e30302663753d494e52227d7d'),
	('pay_1a2de47e253bcb4f315bfcc2b7392df', 223, 6, '2027-01-04 01:19:42.780146+00', 'captured', 'webhook:main', 'event evt_671b7105dd813bff233dffd7; dispute dp_1a2de47e2bc8afd07862661376b8fdf of ₹1,000.00 opened; ₹1,000.00 is disputed: answer it at main', '\x7b226576656e745f6964223a226576745f363731623731303564643831336266663233336466666437222c2273656e745f6174223a313739393032353538322c2274797065223a2264697370757465222c2264617461223a7b226964223a2264705f333437376266646161616638313335383533663335373233222c227265666572656e6365223a6e756c6c2c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226368617267655f7265666572656e6365223a227061795f31613264653437653235336263623466333135626663633262373339326466227d7d'),
	('pay_1a2de47e1f9d8954e37d800d855c041', 65, 6, '2027-01-04 01:19:42.862096+00', 'captured', 'api:service', 'refund rf_1a2de47e30ad8719ac8f8612b223b41 of ₹600.00 requested', '\x');
INSERT INTO payments.idempotency_keys VALUES
	('\x6dda2fe754e8f5c502f3075a5a081799', 109, '\xa267d2f2900bd4b736536ce751003f46', 'pay_1a2de47d9174b1182f2311fc865fbee', 'pay_1a2de47d9174b1182f2311fc865fbee', '2027-01-04 01:19:40.311526+00', 201, '\x7b226964223a227061795f31613264653437643931373462313138326632333131666338363566626565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636837393239393361666638376231313538306535333433343526616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373932393933616666383762313135383065353334333435222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3331313433305a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3331313433305a222c2276657273696f6e223a327d'),
	('\x2613633d35dc278822a11eae2733560a', 38, '\xa92d6916a6481fa8bdc844b7e6d90843', 'pay_1a2de47d9174b1182f2311fc865fbee', 'rf_1a2de47d990d1c4c74cd95309211bee', '2027-01-04 01:19:40.432933+00', 201, '\x7b226964223a2272665f31613264653437643939306431633463373463643935333039323131626565222c227061796d656e745f6964223a227061795f31613264653437643931373462313138326632333131666338363566626565222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270656e64696e67222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a363030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a343030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f383236383066636630323366633139623264393432383163222c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3433323639385a222c2276657273696f6e223a317d'),
	('\xe8b7ddae35a34ba73cffdd427284dc90', 232, '\x1ad2f6bb3d2138d04a49b6cefb1d8853', 'pay_1a2de47d9e771bd32c4613a95a009d0', 'pay_1a2de47d9e771bd32c4613a95a009d0', '2027-01-04 01:19:40.51941+00', 201, '\x7b226964223a227061795f31613264653437643965373731626433326334363133613935613030396430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636865646438363164643234666430343734373334366237656626616d3d35302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656464383631646432346664303437343733343662376566222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3531393335365a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3531393335365a222c2276657273696f6e223a327d'),
	('\x50b7007262e1c35d2d00d30093367230', 80, '\xd9beb6bdda29fa19a5ac2450f708378c', 'pay_1a2de47d9e771bd32c4613a95a009d0', 'rf_1a2de47da37ad74f9a9e2ea3e5125d0', '2027-01-04 01:19:40.600039+00', 201, '\x7b226964223a2272665f31613264653437646133376164373466396139653265613365353132356430222c227061796d656e745f6964223a227061795f31613264653437643965373731626433326334363133613935613030396430222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f383139363137326539323837343065656565316136613965222c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3539393835365a222c2276657273696f6e223a317d'),
	('\x29a0702b9885539d74dbaa663d5b86d4', 41, '\x774e00b18a91ac02021e2a0a1ef7f159', 'pay_1a2de47da8f80468cff6c906b4f7732', 'pay_1a2de47da8f80468cff6c906b4f7732', '2027-01-04 01:19:40.687454+00', 201, '\x7b226964223a227061795f31613264653437646138663830343638636666366339303662346637373332222c226f726465725f6964223a226f72645f6465636c696e6564222c22617474656d7074223a312c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a226465636c696e6564222c2262757965725f6d657373616765223a2254686973207061796d656e7420646964206e6f7420676f207468726f7567682e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2070617920796f7572206f72646572206f722062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316562303634323566393531646338626231303161373031222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3638373430335a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3638373430335a222c2276657273696f6e223a327d'),
	('\xab47ed12739dc845bff2731bb8de02b6', 171, '\x82d017d41c5fe2ba10acf194456df247', 'pay_1a2de47da94062fcb8c9fa405582051', 'pay_1a2de47da94062fcb8c9fa405582051', '2027-01-04 01:19:40.692855+00', 201, '\x7b226964223a227061795f31613264653437646139343036326663623863396661343035353832303531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861383365656562306633313466663939613231383638313226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613833656565623066333134666639396132313836383132222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3639323832315a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3639323832315a222c2276657273696f6e223a327d'),
	('\x079e33686ccaba902d784c6fa2e9d954', 7, '\x31538650af7a1d037f5bb22ec63b2f26', 'pay_1a2de47da94062fcb8c9fa405582051', 'pay_1a2de47da94062fcb8c9fa405582051', '2027-01-04 01:19:40.703727+00', 200, '\x7b226964223a227061795f31613264653437646139343036326663623863396661343035353832303531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2254686973207061796d656e74207761732063616e63656c6c65642e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613833656565623066333134666639396132313836383132222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3639323832315a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3639323832315a222c2276657273696f6e223a337d'),
	('\xd7af9f26bcb2146f842ed53de4a5f77c', 215, '\xd70d7940128fa7bb01041d0c8155dbfa', 'pay_1a2de47e253bcb4f315bfcc2b7392df', 'pay_1a2de47e253bcb4f315bfcc2b7392df', '2027-01-04 01:19:42.675113+00', 201, '\x7b226964223a227061795f31613264653437653235336263623466333135626663633262373339326466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636837383234626662383337646137633731313263313433336526616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373832346266623833376461376337313132633134333365222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3637353036395a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3637353036395a222c2276657273696f6e223a327d'),
	('\x5c0c6bcdd7c417493f3187b6a29a024d', 92, '\x723ce5ff8d97295135e6b37160d13721', 'pay_1a2de47daa9db6c5a48614286700ed9', 'pay_1a2de47daa9db6c5a48614286700ed9', '2027-01-04 01:19:40.723065+00', 201, '\x7b226964223a227061795f31613264653437646161396462366335613438363134323836373030656439222c226f726465725f6964223a2277616c6c65743a625f31222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636864643731613732366130353038326132323838393437353626616d3d39302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f646437316137323661303530383261323238383934373536222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3732333032385a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3732333032385a222c2276657273696f6e223a327d'),
	('\x795af167075c06f486850d783fd5536b', 121, '\xa42ea5ed6cbe3604ca06bc154189e159', 'pay_1a2de47dad1f19cf03419fdcc8d7a7b', 'pay_1a2de47dad1f19cf03419fdcc8d7a7b', '2027-01-04 01:19:40.753851+00', 201, '\x7b226964223a227061795f31613264653437646164316631396366303334313966646363386437613762222c226f726465725f6964223a226f72645f77616c6c6574222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c226d6574686f64223a2277616c6c6574222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a333030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a2277616c6c6574222c22676174657761795f6964223a227061795f31613264653437646164316631396366303334313966646363386437613762222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3735333831325a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3735333831325a222c2276657273696f6e223a327d'),
	('\x5a343654a8feb2e92c742ba658e57bdf', 90, '\xa25c7fcb402fba1ac472b872920e2fa6', 'pay_1a2de47e18a186240f7e28d26258d33', 'pay_1a2de47e18a186240f7e28d26258d33', '2027-01-04 01:19:42.474215+00', 201, '\x7b226964223a227061795f31613264653437653138613138363234306637653238643236323538643333222c226f726465725f6964223a226f72645f73616c65222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636832303761363330373632313039366338316461626666346226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323037613633303736323130393663383164616266663462222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3437343136315a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3437343136315a222c2276657273696f6e223a327d'),
	('\x56c2d20312af5d15f27772c1048ae904', 86, '\x4e05f7889b82685ec75c7876d114510c', '', '', '2027-01-04 01:19:42.811807+00', 201, '\x7b226964223a226a726e5f31613264653437653264623739316135303834303839336530363137663561222c226b696e64223a226a6f75726e616c222c22737461747573223a226177616974696e675f617070726f76616c222c2263757272656e6379223a22494e52222c226d656d6f223a22676f6f6477696c6c222c22616d6f756e74223a3530302c22646967657374223a2235656266386234383332643232366561343732393337393832323565336438343832303064646336383831333165663533303066613363393763386566383265222c227265766572736573223a6e756c6c2c227061727473223a312c2270617274735f706f73746564223a302c2261736b65645f6279223a2266696e616e6365222c2261736b65645f6174223a22323032372d30312d30345430313a31393a34322e3831313736375a222c22646563696465645f6279223a6e756c6c2c22646563696465645f6174223a6e756c6c2c22726561736f6e223a6e756c6c2c2276657273696f6e223a317d'),
	('\x3deb996ca5c914fd31f69e97d2d88335', 61, '\xa87a95270beb27a9cb064ee655a23dc7', 'pay_1a2de47e2e09b3cec36bddb289545e7', 'pay_1a2de47e2e09b3cec36bddb289545e7', '2027-01-04 01:19:42.816632+00', 201, '\x7b226964223a227061795f31613264653437653265303962336365633336626464623238393534356537222c226f726465725f6964223a226f72645f68656c64222c22617474656d7074223a312c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363638353436343634353031222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f75722062616e6b2068617320736574207468697320616d6f756e7420617369646520666f7220796f7572206f726465722e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363962373164633939663736613937656563343831636636222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3831363538365a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3831363538365a222c2276657273696f6e223a327d'),
	('\x92ac10c3d44aa015fd45223338146999', 146, '\x44f7a75a600015bf8cbe9ac742a174c7', 'pay_1a2de47e1f9d8954e37d800d855c041', 'pay_1a2de47e1f9d8954e37d800d855c041', '2027-01-04 01:19:42.585881+00', 201, '\x7b226964223a227061795f31613264653437653166396438393534653337643830306438353563303431222c226f726465725f6964223a226f72645f6c61726765222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636839666237363734393130336663613963373333366533653326616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f396662373637343931303366636139633733333665336533222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3538353831385a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3538353831385a222c2276657273696f6e223a327d'),
	('\x4df5c86a8e9b5fff0f742c87b05f8fba', 77, '\xb068a9056b6d3b3e0e31259ba65e4ecf', 'pay_1a2de47e2b04fc72b4e88b72427cbe5', 'pay_1a2de47e2b04fc72b4e88b72427cbe5', '2027-01-04 01:19:42.768462+00', 201, '\x7b226964223a227061795f31613264653437653262303466633732623465383862373234323763626535222c226f726465725f6964223a226f72645f77726f6e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636836343761356230306462656665623837663764333762333826616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363437613562303064626566656238376637643337623338222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3736383432345a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3736383432345a222c2276657273696f6e223a327d'),
	('\xe9968f4114254b53bc6c399e2dbd77a2', 233, '\x57723e22695d5463d7a4338d68d700e3', 'pay_1a2de47e1f9d8954e37d800d855c041', 'rf_1a2de47e30ad8719ac8f8612b223b41', '2027-01-04 01:19:42.862171+00', 201, '\x7b226964223a2272665f31613264653437653330616438373139616338663836313262323233623431222c227061796d656e745f6964223a227061795f31613264653437653166396438393534653337643830306438353563303431222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a226177616974696e675f617070726f76616c222c22616d6f756e74223a36303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3836323039365a222c2276657273696f6e223a317d'),
	('\xe8eb71e300f53ef09d6f4c50f506c142', 232, '\x9ecaae0c89e7bdbe6cd1be830981d657', 'pay_1a2de47e2e77cae754dc7f14c1627b2', 'pay_1a2de47e2e77cae754dc7f14c1627b2', '2027-01-04 01:19:42.82353+00', 201, '\x7b226964223a227061795f31613264653437653265373763616537353464633766313463313632376232222c226f726465725f6964223a226f72645f70656e64696e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636863323836353834373564336664653938623364316263343026616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633238363538343735643366646539386233643162633430222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3832333530315a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3832333530315a222c2276657273696f6e223a327d'),
	('\x5abd180e8ed7270f58f6e49b9c0818a0', 90, '\x40068339de927d8b2a6ad16f7967c3cd', 'pay_1a2de47e18a186240f7e28d26258d33', 'rf_1a2de47e2f1fa0aa63aef58b0077933', '2027-01-04 01:19:42.835096+00', 201, '\x7b226964223a2272665f31613264653437653266316661306161363361656635386230303737393333222c227061796d656e745f6964223a227061795f31613264653437653138613138363234306637653238643236323538643333222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270656e64696e67222c22616d6f756e74223a323030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a323030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f633832326338383365643736313766396537613763643763222c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3833343934335a222c2276657273696f6e223a317d');
INSERT INTO payments.journal_parts VALUES
	('jrn_1a2de47e2db791a50840893e0617f5a', 1, '[[["write_offs",500,""],["seller_payable:s_17",-500,"s_17"]]]');
INSERT INTO payments.journals VALUES
	('jrn_1a2de47e2db791a50840893e0617f5a', 1, 'awaiting_approval', NULL, '{"id":"jrn_1a2de47e2db791a50840893e0617f5a","kind":"journal","status":"awaiting_approval","currency":"INR","memo":"goodwill","amount":500,"digest":"5ebf8b4832d226ea47293798225e3d848200ddc688131ef5300fa3c97c8ef82e","reverses":null,"parts":1,"parts_posted":0,"asked_by":"finance","asked_at":"2027-01-04T01:19:42.811767Z","decided_by":null,"decided_at":null,"reason":null,"version":1}');
INSERT INTO payments.key_in_force VALUES
	(true, 'e067ae34ca20e792');
INSERT INTO payments.last_known_whole VALUES
	('726');
INSERT INTO payments.match_tallies VALUES
	(1, '2027-01-04', 'refund', 2, -15000, -15000),
	(1, '2027-01-04', 'payment', 3, 114000, 114000);
INSERT INTO payments.migrations VALUES
	('001_payments.sql', '2027-01-04 01:19:39.363361+00'),
	('002_operators.sql', '2027-01-04 01:19:39.363361+00'),
	('003_back_office.sql', '2027-01-04 01:19:39.363361+00'),
	('004_webhooks.sql', '2027-01-04 01:19:39.363361+00'),
	('005_recon.sql', '2027-01-04 01:19:39.363361+00'),
	('006_payouts.sql', '2027-01-04 01:19:39.363361+00'),
	('007_archive.sql', '2027-01-04 01:19:39.363361+00'),
	('008_schedule.sql', '2027-01-04 01:19:39.363361+00'),
	('009_cluster.sql', '2027-01-04 01:19:39.363361+00'),
	('010_restore.sql', '2027-01-04 01:19:39.363361+00'),
	('011_monitoring.sql', '2027-01-04 01:19:39.363361+00');
INSERT INTO payments.money_events VALUES
	('pay_1a2de47d9174b1182f2311fc865fbee:1', 238, '["pay_1a2de47d9174b1182f2311fc865fbee:1","capture",238,"INR","2027-01-04T01:19:40.346977Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-58224,"s_17"],["fee_income",-1200,"s_17"],["gst_payable",-216,"s_17"],["tcs_payable",-300,"s_17"],["tds_payable",-60,"s_17"],["seller_payable:s_18",-38816,"s_18"],["fee_income",-800,"s_18"],["gst_payable",-144,"s_18"],["tcs_payable",-200,"s_18"],["tds_payable",-40,"s_18"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47d9174b1182f2311fc865fbee:2', 238, '["pay_1a2de47d9174b1182f2311fc865fbee:2","refund_accepted",238,"INR","2027-01-04T01:19:40.432698Z",[["seller_payable:s_17",5822,"s_17"],["fee_income",120,"s_17"],["gst_payable",22,"s_17"],["tcs_payable",30,"s_17"],["tds_payable",6,"s_17"],["seller_payable:s_18",3882,"s_18"],["fee_income",80,"s_18"],["gst_payable",14,"s_18"],["tcs_payable",20,"s_18"],["tds_payable",4,"s_18"],["refunds_payable",-10000,""]],"rf_1a2de47d990d1c4c74cd95309211bee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47d9174b1182f2311fc865fbee:3', 238, '["pay_1a2de47d9174b1182f2311fc865fbee:3","refund_succeeded",238,"INR","2027-01-04T01:19:40.462491Z",[["gateway_receivable:main",-10000,""],["refunds_payable",10000,""]],"rf_1a2de47d990d1c4c74cd95309211bee requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps; s_18: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47d9e771bd32c4613a95a009d0:1', 208, '["pay_1a2de47d9e771bd32c4613a95a009d0:1","capture",208,"INR","2027-01-04T01:19:40.547360Z",[["gateway_receivable:main",5000,""],["seller_payable:s_17",-4852,"s_17"],["fee_income",-100,"s_17"],["gst_payable",-18,"s_17"],["tcs_payable",-25,"s_17"],["tds_payable",-5,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47d9e771bd32c4613a95a009d0:2', 208, '["pay_1a2de47d9e771bd32c4613a95a009d0:2","refund_accepted",208,"INR","2027-01-04T01:19:40.599856Z",[["seller_payable:s_17",4852,"s_17"],["fee_income",100,"s_17"],["gst_payable",18,"s_17"],["tcs_payable",25,"s_17"],["tds_payable",5,"s_17"],["refunds_payable",-5000,""]],"rf_1a2de47da37ad74f9a9e2ea3e5125d0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47d9e771bd32c4613a95a009d0:3', 208, '["pay_1a2de47d9e771bd32c4613a95a009d0:3","refund_succeeded",208,"INR","2027-01-04T01:19:40.633259Z",[["gateway_receivable:main",-5000,""],["refunds_payable",5000,""]],"rf_1a2de47da37ad74f9a9e2ea3e5125d0 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47daa9db6c5a48614286700ed9:1', 217, '["pay_1a2de47daa9db6c5a48614286700ed9:1","topup",217,"INR","2027-01-04T01:19:40.735393Z",[["gateway_receivable:main",9000,""],["wallet:b_1",-9000,""]],""]'),
	('pay_1a2de47dad1f19cf03419fdcc8d7a7b:1', 123, '["pay_1a2de47dad1f19cf03419fdcc8d7a7b:1","capture",123,"INR","2027-01-04T01:19:40.764023Z",[["gateway_receivable:wallet",3000,""],["seller_payable:s_17",-2911,"s_17"],["fee_income",-60,"s_17"],["gst_payable",-11,"s_17"],["tcs_payable",-15,"s_17"],["tds_payable",-3,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('settlement:1:1', 116, '["settlement:1:1","settlement",116,"INR","2027-01-04T01:19:42.210645Z",[["bank",98327,""],["gateway_fees",570,""],["gst_input",103,""],["gateway_receivable:main",-99000,""]],"main setl_aca27bb0dec3c76f of 2027-01-04"]'),
	('po_74984aa23fd6e988c74b6000000015e:1', 94, '["po_74984aa23fd6e988c74b6000000015e:1","payout_sent",94,"INR","2027-01-04T01:19:42.392614Z",[["seller_payable:s_17",55313,"s_17"],["payouts_in_transit",-55313,""]],""]'),
	('po_d4996049d9e5b977d068000000001cf:1', 207, '["po_d4996049d9e5b977d068000000001cf:1","payout_sent",207,"INR","2027-01-04T01:19:42.392863Z",[["seller_payable:s_18",34934,"s_18"],["payouts_in_transit",-34934,""]],""]'),
	('po_74984aa23fd6e988c74b6000000015e:2', 94, '["po_74984aa23fd6e988c74b6000000015e:2","payout_paid",94,"INR","2027-01-04T01:19:42.459078Z",[["bank",-55313,""],["payouts_in_transit",55313,""]],"SNDBXN0246888387"]'),
	('pay_1a2de47e18a186240f7e28d26258d33:1', 51, '["pay_1a2de47e18a186240f7e28d26258d33:1","capture",51,"INR","2027-01-04T01:19:42.494724Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47e1f9d8954e37d800d855c041:1', 65, '["pay_1a2de47e1f9d8954e37d800d855c041:1","capture",65,"INR","2027-01-04T01:19:42.603613Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47e253bcb4f315bfcc2b7392df:1', 223, '["pay_1a2de47e253bcb4f315bfcc2b7392df:1","capture",223,"INR","2027-01-04T01:19:42.693265Z",[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47e253bcb4f315bfcc2b7392df:2', 223, '["pay_1a2de47e253bcb4f315bfcc2b7392df:2","dispute_opened",223,"INR","2027-01-04T01:19:42.780146Z",[["seller_payable:s_17",97040,"s_17"],["fee_income",2000,"s_17"],["gst_payable",360,"s_17"],["tcs_payable",500,"s_17"],["tds_payable",100,"s_17"],["disputes_held",-100000,""]],"dp_1a2de47e2bc8afd07862661376b8fdf; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]'),
	('pay_1a2de47e2b04fc72b4e88b72427cbe5:1', 229, '["pay_1a2de47e2b04fc72b4e88b72427cbe5:1","held_capture",229,"INR","2027-01-04T01:19:42.803511Z",[["gateway_receivable:main",99000,""],["suspense",-99000,""]],""]'),
	('pay_1a2de47e18a186240f7e28d26258d33:2', 51, '["pay_1a2de47e18a186240f7e28d26258d33:2","refund_accepted",51,"INR","2027-01-04T01:19:42.834943Z",[["seller_payable:s_17",1941,"s_17"],["fee_income",40,"s_17"],["gst_payable",7,"s_17"],["tcs_payable",10,"s_17"],["tds_payable",2,"s_17"],["refunds_payable",-2000,""]],"rf_1a2de47e2f1fa0aa63aef58b0077933 requested by service; s_17: fee 200 gst 1800 tcs 50 tds 10 bps"]');
INSERT INTO payments.orders VALUES
	('ord_split', 238, 2, 'paid', '{"id":"ord_split","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":60000,"taxable_amount":60000},{"seller_id":"s_18","amount":40000,"taxable_amount":40000}],"created_at":"2027-01-04T01:19:40.311430Z","status":"paid","attempts":1,"paid_by":"pay_1a2de47d9174b1182f2311fc865fbee","paid_amount":100000,"version":2,"revision":2}'),
	('ord_returned', 208, 2, 'paid', '{"id":"ord_returned","amount":5000,"currency":"INR","splits":[{"seller_id":"s_17","amount":5000,"taxable_amount":5000}],"created_at":"2027-01-04T01:19:40.519356Z","status":"paid","attempts":1,"paid_by":"pay_1a2de47d9e771bd32c4613a95a009d0","paid_amount":5000,"version":2,"revision":2}'),
	('ord_declined', 50, 2, 'open', '{"id":"ord_declined","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:19:40.687403Z","attempts":1,"revision":2}'),
	('ord_voided', 81, 2, 'open', '{"id":"ord_voided","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:19:40.692821Z","attempts":1,"revision":2}'),
	('wallet:b_1', 217, 2, 'open', '{"id":"wallet:b_1","amount":0,"currency":"INR","splits":[],"created_at":"2027-01-04T01:19:40.723028Z","attempts":1,"revision":2}'),
	('ord_wallet', 123, 2, 'paid', '{"id":"ord_wallet","amount":3000,"currency":"INR","splits":[{"seller_id":"s_17","amount":3000,"taxable_amount":3000}],"created_at":"2027-01-04T01:19:40.753812Z","status":"paid","attempts":1,"paid_by":"pay_1a2de47dad1f19cf03419fdcc8d7a7b","paid_amount":3000,"version":2,"revision":2}'),
	('ord_sale', 51, 2, 'paid', '{"id":"ord_sale","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:19:42.474161Z","status":"paid","attempts":1,"paid_by":"pay_1a2de47e18a186240f7e28d26258d33","paid_amount":100000,"version":2,"revision":2}'),
	('ord_large', 65, 2, 'paid', '{"id":"ord_large","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:19:42.585818Z","status":"paid","attempts":1,"paid_by":"pay_1a2de47e1f9d8954e37d800d855c041","paid_amount":100000,"version":2,"revision":2}'),
	('ord_disputed', 223, 2, 'paid', '{"id":"ord_disputed","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:19:42.675069Z","status":"paid","attempts":1,"paid_by":"pay_1a2de47e253bcb4f315bfcc2b7392df","paid_amount":100000,"version":2,"revision":2}'),
	('ord_wrong', 229, 1, 'open', '{"id":"ord_wrong","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:19:42.768424Z","attempts":1,"live_payment_id":"pay_1a2de47e2b04fc72b4e88b72427cbe5","revision":1}'),
	('ord_held', 231, 1, 'open', '{"id":"ord_held","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:19:42.816586Z","attempts":1,"live_payment_id":"pay_1a2de47e2e09b3cec36bddb289545e7","revision":1}'),
	('ord_pending', 178, 1, 'open', '{"id":"ord_pending","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T01:19:42.823501Z","attempts":1,"live_payment_id":"pay_1a2de47e2e77cae754dc7f14c1627b2","revision":1}');
INSERT INTO payments.outbox VALUES
	('obx_1a2de47d9235a554aef84c7dd093679', 121, '{"\\x7b226964223a227061795f316132646534376439313734623131383266323331316663383635666265652d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653437643931373462313138326632333131666338363566626565222c2274696d65223a22323032372d30312d30345430313a31393a34302e3332333234385a222c2264617461223a7b226964223a227061795f31613264653437643931373462313138326632333131666338363566626565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636837393239393361666638376231313538306535333433343526616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373932393933616666383762313135383065353334333435222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3331313433305a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3331313433305a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.323582+00'),
	('obx_1a2de47d93b506e5e7287eea9254576', 118, '{"\\x7b226964223a227061795f316132646534376439313734623131383266323331316663383635666265652d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653437643931373462313138326632333131666338363566626565222c2274696d65223a22323032372d30312d30345430313a31393a34302e3334363937375a222c2264617461223a7b226964223a227061795f31613264653437643931373462313138326632333131666338363566626565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22303134363832343031383331222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373932393933616666383762313135383065353334333435222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3331313433305a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3331313433305a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646534376439313734623131383266323331316663383635666265652d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73706c6974222c2274696d65223a22323032372d30312d30345430313a31393a34302e3334363937375a222c2264617461223a7b226964223a226f72645f73706c6974222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437643931373462313138326632333131666338363566626565222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3331313433305a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.354829+00'),
	('obx_1a2de47d99006e76de23350227dd2a2', 162, '{"\\x7b226964223a227061795f316132646534376439313734623131383266323331316663383635666265652d362d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613264653437643939306431633463373463643935333039323131626565222c2274696d65223a22323032372d30312d30345430313a31393a34302e3433323639385a222c2264617461223a7b226964223a2272665f31613264653437643939306431633463373463643935333039323131626565222c227061796d656e745f6964223a227061795f31613264653437643931373462313138326632333131666338363566626565222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270656e64696e67222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a363030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a343030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3433323639385a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.433147+00'),
	('obx_1a2de47e17b75a4105515a8bc924df5', 245, '{"\\x7b226964223a22706f5f373439383461613233666436653938386337346236303030303030303135652d32222c2274797065223a227061796f75742e70616964222c227375626a656374223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2274696d65223a22323032372d30312d30345430313a31393a34322e3435393037385a222c2264617461223a7b226964223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2273656c6c65725f6964223a22735f3137222c22646179223a22323032372d30312d3034222c22616d6f756e74223a35353331332c2263757272656e6379223a22494e52222c22737461747573223a2270616964222c22726573657276655f6b657074223a302c22726573657276655f72656c6561736564223a302c226163636f756e745f6c61737434223a2234333231222c2269667363223a224844464330303030303533222c2267617465776179223a226d61696e222c22676174657761795f6964223a22706f5f323965613163626264366563633030333464306538306331222c22757472223a22534e4442584e30323436383838333837222c226661696c7572655f726561736f6e223a6e756c6c2c2273656e745f6174223a22323032372d30312d30345430313a31393a34322e3432303239395a222c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3339323631345a222c22757064617465645f6174223a22323032372d30312d30345430313a31393a34322e3435393037385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.460247+00'),
	('obx_1a2de47e20b5ee76b608f4d75417d73', 115, '{"\\x7b226964223a227061795f316132646534376531663964383935346533376438303064383535633034312d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653437653166396438393534653337643830306438353563303431222c2274696d65223a22323032372d30312d30345430313a31393a34322e3630333631335a222c2264617461223a7b226964223a227061795f31613264653437653166396438393534653337643830306438353563303431222c226f726465725f6964223a226f72645f6c61726765222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363138383930363232303038222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f396662373637343931303366636139633733333665336533222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3538353831385a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3538353831385a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646534376531663964383935346533376438303064383535633034312d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6c61726765222c2274696d65223a22323032372d30312d30345430313a31393a34322e3630333631335a222c2264617461223a7b226964223a226f72645f6c61726765222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437653166396438393534653337643830306438353563303431222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3538353831385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.603859+00'),
	('obx_1a2de47d9ae997a0c9c0b9630c0ee01', 1, '{"\\x7b226964223a227061795f316132646534376439313734623131383266323331316663383635666265652d31302d30222c2274797065223a22726566756e642e737563636565646564222c227375626a656374223a2272665f31613264653437643939306431633463373463643935333039323131626565222c2274696d65223a22323032372d30312d30345430313a31393a34302e3436323439315a222c2264617461223a7b226964223a2272665f31613264653437643939306431633463373463643935333039323131626565222c227061796d656e745f6964223a227061795f31613264653437643931373462313138326632333131666338363566626565222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a22737563636565646564222c22616d6f756e74223a31303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a363030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a343030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f383236383066636630323366633139623264393432383163222c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3433323639385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646534376439313734623131383266323331316663383635666265652d31302d31222c2274797065223a227061796d656e742e7061727469616c6c795f726566756e646564222c227375626a656374223a227061795f31613264653437643931373462313138326632333131666338363566626565222c2274696d65223a22323032372d30312d30345430313a31393a34302e3436323439315a222c2264617461223a7b226964223a227061795f31613264653437643931373462313138326632333131666338363566626565222c226f726465725f6964223a226f72645f73706c6974222c22617474656d7074223a312c22737461747573223a227061727469616c6c795f726566756e646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a31303030302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22303134363832343031383331222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2250617274206f6620796f7572207061796d656e7420686173206265656e20726566756e6465642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373932393933616666383762313135383065353334333435222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a7b226e6f7465223a22e0a4a6e0a4bfe0a4b5e0a4bee0a4b2e0a580202773616c6527227d2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3331313433305a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3331313433305a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.463012+00'),
	('obx_1a2de47d9f2f6583d4781a0e6c5cb40', 64, '{"\\x7b226964223a227061795f316132646534376439653737316264333263343631336139356130303964302d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653437643965373731626433326334363133613935613030396430222c2274696d65223a22323032372d30312d30345430313a31393a34302e3533303232315a222c2264617461223a7b226964223a227061795f31613264653437643965373731626433326334363133613935613030396430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636865646438363164643234666430343734373334366237656626616d3d35302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656464383631646432346664303437343733343662376566222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3531393335365a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3531393335365a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.530431+00'),
	('obx_1a2de47da38052ae0d2bedccdff8654', 84, '{"\\x7b226964223a227061795f316132646534376439653737316264333263343631336139356130303964302d362d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613264653437646133376164373466396139653265613365353132356430222c2274696d65223a22323032372d30312d30345430313a31393a34302e3539393835365a222c2264617461223a7b226964223a2272665f31613264653437646133376164373466396139653265613365353132356430222c227061796d656e745f6964223a227061795f31613264653437643965373731626433326334363133613935613030396430222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270656e64696e67222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3539393835365a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.600171+00'),
	('obx_1a2de47da9257c5c7bf7ba119e46513', 19, '{"\\x7b226964223a227061795f316132646534376461386638303436386366663663393036623466373733322d322d30222c2274797065223a227061796d656e742e6661696c6564222c227375626a656374223a227061795f31613264653437646138663830343638636666366339303662346637373332222c2274696d65223a22323032372d30312d30345430313a31393a34302e3639303136345a222c2264617461223a7b226964223a227061795f31613264653437646138663830343638636666366339303662346637373332222c226f726465725f6964223a226f72645f6465636c696e6564222c22617474656d7074223a312c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a226465636c696e6564222c2262757965725f6d657373616765223a2254686973207061796d656e7420646964206e6f7420676f207468726f7567682e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2070617920796f7572206f72646572206f722062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f316562303634323566393531646338626231303161373031222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3638373430335a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3638373430335a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.690372+00'),
	('obx_1a2de47daa540b546a5dd20299e2103', 3, '{"\\x7b226964223a227061795f316132646534376461393430363266636238633966613430353538323035312d342d30222c2274797065223a227061796d656e742e766f69646564222c227375626a656374223a227061795f31613264653437646139343036326663623863396661343035353832303531222c2274696d65223a22323032372d30312d30345430313a31393a34302e3730393034345a222c2264617461223a7b226964223a227061795f31613264653437646139343036326663623863396661343035353832303531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a22766f69646564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2254686973207061796d656e74207761732063616e63656c6c65642e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613833656565623066333134666639396132313836383132222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3639323832315a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3639323832315a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.709396+00'),
	('obx_1a2de47da032d0b15030682afaece8e', 142, '{"\\x7b226964223a227061795f316132646534376439653737316264333263343631336139356130303964302d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653437643965373731626433326334363133613935613030396430222c2274696d65223a22323032372d30312d30345430313a31393a34302e3534373336305a222c2264617461223a7b226964223a227061795f31613264653437643965373731626433326334363133613935613030396430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a353030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22303833333631313330323032222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656464383631646432346664303437343733343662376566222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3531393335365a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3531393335365a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646534376439653737316264333263343631336139356130303964302d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f72657475726e6564222c2274696d65223a22323032372d30312d30345430313a31393a34302e3534373336305a222c2264617461223a7b226964223a226f72645f72657475726e6564222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270616964222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437643965373731626433326334363133613935613030396430222c22706169645f616d6f756e74223a353030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3531393335365a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.555056+00'),
	('obx_1a2de47da59b4fffb5933a5fb45d07c', 124, '{"\\x7b226964223a227061795f316132646534376439653737316264333263343631336139356130303964302d392d30222c2274797065223a22726566756e642e737563636565646564222c227375626a656374223a2272665f31613264653437646133376164373466396139653265613365353132356430222c2274696d65223a22323032372d30312d30345430313a31393a34302e3633333235395a222c2264617461223a7b226964223a2272665f31613264653437646133376164373466396139653265613365353132356430222c227061796d656e745f6964223a227061795f31613264653437643965373731626433326334363133613935613030396430222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a22737563636565646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a2272655f383139363137326539323837343065656565316136613965222c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3539393835365a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646534376439653737316264333263343631336139356130303964302d392d31222c2274797065223a227061796d656e742e726566756e646564222c227375626a656374223a227061795f31613264653437643965373731626433326334363133613935613030396430222c2274696d65223a22323032372d30312d30345430313a31393a34302e3633333235395a222c2264617461223a7b226964223a227061795f31613264653437643965373731626433326334363133613935613030396430222c226f726465725f6964223a226f72645f72657475726e6564222c22617474656d7074223a312c22737461747573223a22726566756e646564222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a353030302c22726566756e6465645f616d6f756e74223a353030302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22303833333631313330323032222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420686173206265656e20726566756e6465642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656464383631646432346664303437343733343662376566222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3531393335365a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3531393335365a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.634553+00'),
	('obx_1a2de47da9bacea9a83039b2d2371c2', 194, '{"\\x7b226964223a227061795f316132646534376461393430363266636238633966613430353538323035312d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653437646139343036326663623863396661343035353832303531222c2274696d65223a22323032372d30312d30345430313a31393a34302e3639393130315a222c2264617461223a7b226964223a227061795f31613264653437646139343036326663623863396661343035353832303531222c226f726465725f6964223a226f72645f766f69646564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636861383365656562306633313466663939613231383638313226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f613833656565623066333134666639396132313836383132222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3639323832315a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3639323832315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.699273+00'),
	('obx_1a2de47dab7af85c8a0c190448fb996', 150, '{"\\x7b226964223a227061795f316132646534376461613964623663356134383631343238363730306564392d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653437646161396462366335613438363134323836373030656439222c2274696d65223a22323032372d30312d30345430313a31393a34302e3732373033315a222c2264617461223a7b226964223a227061795f31613264653437646161396462366335613438363134323836373030656439222c226f726465725f6964223a2277616c6c65743a625f31222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636864643731613732366130353038326132323838393437353626616d3d39302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f646437316137323661303530383261323238383934373536222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3732333032385a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3732333032385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.727176+00'),
	('obx_1a2de47dabf222140a0d9de18fa3216', 22, '{"\\x7b226964223a227061795f316132646534376461613964623663356134383631343238363730306564392d332d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653437646161396462366335613438363134323836373030656439222c2274696d65223a22323032372d30312d30345430313a31393a34302e3733353339335a222c2264617461223a7b226964223a227061795f31613264653437646161396462366335613438363134323836373030656439222c226f726465725f6964223a2277616c6c65743a625f31222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a393030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a393030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22323832333838333730393930222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f646437316137323661303530383261323238383934373536222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3732333032385a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3732333032385a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.735832+00'),
	('obx_1a2de47dadcb5b138f7c8e27b35c88b', 139, '{"\\x7b226964223a227061795f316132646534376461643166313963663033343139666463633864376137622d322d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653437646164316631396366303334313966646363386437613762222c2274696d65223a22323032372d30312d30345430313a31393a34302e3736343032335a222c2264617461223a7b226964223a227061795f31613264653437646164316631396366303334313966646363386437613762222c226f726465725f6964223a226f72645f77616c6c6574222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c226d6574686f64223a2277616c6c6574222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a333030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c2262757965725f6964223a22625f31222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a2277616c6c6574222c22676174657761795f6964223a227061795f31613264653437646164316631396366303334313966646363386437613762222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3735333831325a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34302e3735333831325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646534376461643166313963663033343139666463633864376137622d322d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f77616c6c6574222c2274696d65223a22323032372d30312d30345430313a31393a34302e3736343032335a222c2264617461223a7b226964223a226f72645f77616c6c6574222c226f726465725f6964223a226f72645f77616c6c6574222c22737461747573223a2270616964222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437646164316631396366303334313966646363386437613762222c22706169645f616d6f756e74223a333030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3735333831325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:40.764301+00'),
	('obx_1a2de47e1381fba536a8fbfbb344336', 54, '{"\\x7b226964223a22706f5f373439383461613233666436653938386337346236303030303030303135652d31222c2274797065223a227061796f75742e70656e64696e67222c227375626a656374223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2274696d65223a22323032372d30312d30345430313a31393a34322e3339323631345a222c2264617461223a7b226964223a22706f5f37343938346161323366643665393838633734623630303030303030313565222c2273656c6c65725f6964223a22735f3137222c22646179223a22323032372d30312d3034222c22616d6f756e74223a35353331332c2263757272656e6379223a22494e52222c22737461747573223a2270656e64696e67222c22726573657276655f6b657074223a302c22726573657276655f72656c6561736564223a302c226163636f756e745f6c61737434223a2234333231222c2269667363223a224844464330303030303533222c2267617465776179223a226d61696e222c22676174657761795f6964223a6e756c6c2c22757472223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2273656e745f6174223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3339323631345a222c22757064617465645f6174223a22323032372d30312d30345430313a31393a34322e3339323631345a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22706f5f643439393630343964396535623937376430363830303030303030303163662d31222c2274797065223a227061796f75742e70656e64696e67222c227375626a656374223a22706f5f64343939363034396439653562393737643036383030303030303030316366222c2274696d65223a22323032372d30312d30345430313a31393a34322e3339323836335a222c2264617461223a7b226964223a22706f5f64343939363034396439653562393737643036383030303030303030316366222c2273656c6c65725f6964223a22735f3138222c22646179223a22323032372d30312d3034222c22616d6f756e74223a33343933342c2263757272656e6379223a22494e52222c22737461747573223a2270656e64696e67222c22726573657276655f6b657074223a302c22726573657276655f72656c6561736564223a302c226163636f756e745f6c61737434223a2234333231222c2269667363223a224844464330303030303533222c2267617465776179223a226d61696e222c22676174657761795f6964223a6e756c6c2c22757472223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2273656e745f6174223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3339323836335a222c22757064617465645f6174223a22323032372d30312d30345430313a31393a34322e3339323836335a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.403689+00'),
	('obx_1a2de47e1937fc9a4d9f9490946add8', 216, '{"\\x7b226964223a227061795f316132646534376531386131383632343066376532386432363235386433332d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653437653138613138363234306637653238643236323538643333222c2274696d65223a22323032372d30312d30345430313a31393a34322e3438333037345a222c2264617461223a7b226964223a227061795f31613264653437653138613138363234306637653238643236323538643333222c226f726465725f6964223a226f72645f73616c65222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636832303761363330373632313039366338316461626666346226616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323037613633303736323130393663383164616266663462222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3437343136315a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3437343136315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.483237+00'),
	('obx_1a2de47e19e6ec19202095fe294d981', 129, '{"\\x7b226964223a227061795f316132646534376531386131383632343066376532386432363235386433332d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653437653138613138363234306637653238643236323538643333222c2274696d65223a22323032372d30312d30345430313a31393a34322e3439343732345a222c2264617461223a7b226964223a227061795f31613264653437653138613138363234306637653238643236323538643333222c226f726465725f6964223a226f72645f73616c65222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363134303035303532353934222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f323037613633303736323130393663383164616266663462222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3437343136315a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3437343136315a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646534376531386131383632343066376532386432363235386433332d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73616c65222c2274696d65223a22323032372d30312d30345430313a31393a34322e3439343732345a222c2264617461223a7b226964223a226f72645f73616c65222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437653138613138363234306637653238643236323538643333222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3437343136315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.494974+00'),
	('obx_1a2de47e265078b21687be89c602856', 86, '{"\\x7b226964223a227061795f316132646534376532353362636234663331356266636332623733393264662d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613264653437653235336263623466333135626663633262373339326466222c2274696d65223a22323032372d30312d30345430313a31393a34322e3639333236355a222c2264617461223a7b226964223a227061795f31613264653437653235336263623466333135626663633262373339326466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22373234333639303431313531222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373832346266623833376461376337313132633134333365222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3637353036395a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3637353036395a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646534376532353362636234663331356266636332623733393264662d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6469737075746564222c2274696d65223a22323032372d30312d30345430313a31393a34322e3639333236355a222c2264617461223a7b226964223a226f72645f6469737075746564222c226f726465725f6964223a226f72645f6469737075746564222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437653235336263623466333135626663633262373339326466222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3637353036395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.693784+00'),
	('obx_1a2de47e202535cf05e2d34fc748e11', 17, '{"\\x7b226964223a227061795f316132646534376531663964383935346533376438303064383535633034312d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653437653166396438393534653337643830306438353563303431222c2274696d65223a22323032372d30312d30345430313a31393a34322e3539343231385a222c2264617461223a7b226964223a227061795f31613264653437653166396438393534653337643830306438353563303431222c226f726465725f6964223a226f72645f6c61726765222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636839666237363734393130336663613963373333366533653326616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f396662373637343931303366636139633733333665336533222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3538353831385a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3538353831385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.594408+00'),
	('obx_1a2de47e2bbd9be4cb53836ea4d9856', 86, '{"\\x7b226964223a227061795f316132646534376532623034666337326234653838623732343237636265352d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653437653262303466633732623465383862373234323763626535222c2274696d65223a22323032372d30312d30345430313a31393a34322e3737393332335a222c2264617461223a7b226964223a227061795f31613264653437653262303466633732623465383862373234323763626535222c226f726465725f6964223a226f72645f77726f6e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636836343761356230306462656665623837663764333762333826616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363437613562303064626566656238376637643337623338222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3736383432345a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3736383432345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.779706+00'),
	('obx_1a2de47e25bef0018d3f75070d8df69', 105, '{"\\x7b226964223a227061795f316132646534376532353362636234663331356266636332623733393264662d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653437653235336263623466333135626663633262373339326466222c2274696d65223a22323032372d30312d30345430313a31393a34322e3638333131375a222c2264617461223a7b226964223a227061795f31613264653437653235336263623466333135626663633262373339326466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636837383234626662383337646137633731313263313433336526616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373832346266623833376461376337313132633134333365222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3637353036395a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3637353036395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.683315+00'),
	('obx_1a2de47e2d3f16dbc107f966b268832', 50, '{"\\x7b226964223a227061795f316132646534376532623034666337326234653838623732343237636265352d332d30222c2274797065223a227061796d656e742e756e6b6e6f776e222c227375626a656374223a227061795f31613264653437653262303466633732623465383862373234323763626535222c2274696d65223a22323032372d30312d30345430313a31393a34322e3830333531315a222c2264617461223a7b226964223a227061795f31613264653437653262303466633732623465383862373234323763626535222c226f726465725f6964223a226f72645f77726f6e67222c22617474656d7074223a312c22737461747573223a22756e6b6e6f776e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a2273757370656e7365222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22333232333330343235383039222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a2257652068617665207265636569766564206d6f6e657920666f722074686973207061796d656e7420616e642061726520636865636b696e672069742e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363437613562303064626566656238376637643337623338222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3736383432345a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3736383432345a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613264653437653264336339373735633138613231323732646162356162222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613264653437653264336339373735633138613231323732646162356162222c2274696d65223a22323032372d30312d30345430313a31393a34322e3830333531315a222c2264617461223a7b226964223a22636173655f31613264653437653264336339373735633138613231323732646162356162222c226b696e64223a2277726f6e675f616d6f756e74222c227375626a6563745f6964223a227061795f31613264653437653262303466633732623465383862373234323763626535222c2264657461696c223a226d61696e20746f6f6b20e282b93939302e30302077686572652077652061736b656420666f7220e282b9312c3030302e3030222c226f70656e65645f6174223a22323032372d30312d30345430313a31393a34322e3830333531315a222c226475655f6174223a22323032372d30312d30395430313a31393a34322e3736383432345a222c227061796d656e745f6964223a227061795f31613264653437653262303466633732623465383862373234323763626535222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.803814+00'),
	('obx_1a2de47e2e4d46d07eec6f6c088a6c5', 197, '{"\\x7b226964223a227061795f316132646534376532653039623363656333366264646232383935343565372d322d30222c2274797065223a227061796d656e742e617574686f72697a6564222c227375626a656374223a227061795f31613264653437653265303962336365633336626464623238393534356537222c2274696d65223a22323032372d30312d30345430313a31393a34322e3832303734375a222c2264617461223a7b226964223a227061795f31613264653437653265303962336365633336626464623238393534356537222c226f726465725f6964223a226f72645f68656c64222c22617474656d7074223a312c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226d616e75616c222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22363638353436343634353031222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f75722062616e6b2068617320736574207468697320616d6f756e7420617369646520666f7220796f7572206f726465722e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f363962373164633939663736613937656563343831636636222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3831363538365a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3831363538365a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.82097+00'),
	('obx_1a2de47e2ef8bbf3f98aa9e7624b038', 56, '{"\\x7b226964223a227061795f316132646534376532653737636165373534646337663134633136323762322d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613264653437653265373763616537353464633766313463313632376232222c2274696d65223a22323032372d30312d30345430313a31393a34322e3833313232355a222c2264617461223a7b226964223a227061795f31613264653437653265373763616537353464633766313463313632376232222c226f726465725f6964223a226f72645f70656e64696e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a7b2274797065223a227570695f696e74656e74222c2275726c223a227570693a2f2f7061793f70613d6869736161624073616e64626f7826706e3d48697361616225323053616e64626f78266d633d353339392674723d636863323836353834373564336664653938623364316263343026616d3d313030302e30302663753d494e52227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633238363538343735643366646539386233643162633430222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3832333530315a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3832333530315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.831402+00'),
	('obx_1a2de47e2f3724de2e7bec711b8ffaf', 175, '{"\\x7b226964223a227061795f316132646534376531386131383632343066376532386432363235386433332d362d30222c2274797065223a22726566756e642e70656e64696e67222c227375626a656374223a2272665f31613264653437653266316661306161363361656635386230303737393333222c2274696d65223a22323032372d30312d30345430313a31393a34322e3833343934335a222c2264617461223a7b226964223a2272665f31613264653437653266316661306161363361656635386230303737393333222c227061796d656e745f6964223a227061795f31613264653437653138613138363234306637653238643236323538643333222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270656e64696e67222c22616d6f756e74223a323030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a323030307d5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3833343934335a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.835229+00'),
	('obx_1a2de47e2be1cabeb39051961872063', 99, '{"\\x7b226964223a227061795f316132646534376532353362636234663331356266636332623733393264662d362d30222c2274797065223a22646973707574652e6f70656e6564222c227375626a656374223a2264705f31613264653437653262633861666430373836323636313337366238666466222c2274696d65223a22323032372d30312d30345430313a31393a34322e3738303134365a222c2264617461223a7b226964223a2264705f31613264653437653262633861666430373836323636313337366238666466222c227061796d656e745f6964223a227061795f31613264653437653235336263623466333135626663633262373339326466222c226f726465725f6964223a226f72645f6469737075746564222c22737461747573223a226f70656e222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030307d5d2c22676174657761795f6964223a2264705f333437376266646161616638313335383533663335373233222c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3738303134365a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a227061795f316132646534376532353362636234663331356266636332623733393264662d362d31222c2274797065223a227061796d656e742e75706461746564222c227375626a656374223a227061795f31613264653437653235336263623466333135626663633262373339326466222c2274696d65223a22323032372d30312d30345430313a31393a34322e3738303134365a222c2264617461223a7b226964223a227061795f31613264653437653235336263623466333135626663633262373339326466222c226f726465725f6964223a226f72645f6469737075746564222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3130303030302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a3130303030302c2266756e6473223a226f72646572222c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a6e756c6c2c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22373234333639303431313531222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f373832346266623833376461376337313132633134333365222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3637353036395a222c22657870697265735f6174223a22323032372d30312d30345430313a34393a34322e3637353036395a222c2276657273696f6e223a347d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d","\\x7b226964223a22636173655f31613264653437653262636161353131633834303338366466373061363366222c2274797065223a22616c6572742e726169736564222c227375626a656374223a22636173655f31613264653437653262636161353131633834303338366466373061363366222c2274696d65223a22323032372d30312d30345430313a31393a34322e3738303134365a222c2264617461223a7b226964223a22636173655f31613264653437653262636161353131633834303338366466373061363366222c226b696e64223a2264697370757465222c227375626a6563745f6964223a2264705f31613264653437653262633861666430373836323636313337366238666466222c2264657461696c223a22e282b9312c3030302e30302069732064697370757465643a20616e73776572206974206174206d61696e222c226f70656e65645f6174223a22323032372d30312d30345430313a31393a34322e3738303134365a222c226475655f6174223a22323032372d30312d30365430313a31393a34322e3738303134365a222c227061796d656e745f6964223a227061795f31613264653437653235336263623466333135626663633262373339326466222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.783652+00'),
	('obx_1a2de47e30e8f6692d2291b586347c1', 193, '{"\\x7b226964223a227061795f316132646534376531663964383935346533376438303064383535633034312d362d30222c2274797065223a22726566756e642e6177616974696e675f617070726f76616c222c227375626a656374223a2272665f31613264653437653330616438373139616338663836313262323233623431222c2274696d65223a22323032372d30312d30345430313a31393a34322e3836323039365a222c2264617461223a7b226964223a2272665f31613264653437653330616438373139616338663836313262323233623431222c227061796d656e745f6964223a227061795f31613264653437653166396438393534653337643830306438353563303431222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a226177616974696e675f617070726f76616c222c22616d6f756e74223a36303030302c2263757272656e6379223a22494e52222c22746f223a22736f75726365222c226f726967696e223a2272657175657374222c2273656c6c65725f6964223a6e756c6c2c2273706c697473223a5b5d2c22726561736f6e223a6e756c6c2c227265717565737465645f6279223a2273657276696365222c22646563696465645f6279223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c22676174657761795f6964223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3836323039365a222c2276657273696f6e223a317d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 01:19:42.862349+00');
INSERT INTO payments.payments VALUES
	('pay_1a2de47d9174b1182f2311fc865fbee', 238, 'ord_split', 1, 'upi', 100000, 'INR', '2027-01-04 01:19:40.31143+00', 11, 'partially_refunded', 'main', 'ch_792993aff87b11580e534345', '014682401831', 'order', 100000, 'INR', 10000, '2027-01-04 01:19:40.346977+00', NULL, '{"id":"pay_1a2de47d9174b1182f2311fc865fbee","order_id":"ord_split","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":60000,"taxable_amount":60000},{"seller_id":"s_18","amount":40000,"taxable_amount":40000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:19:40.311430Z","updated_at":"2027-01-04T01:19:40.475416Z","expires_at":"2027-01-04T01:49:40.311430Z","errand":["2027-01-04T01:19:40.311430Z",null,2,1,"2027-01-04T01:19:40.311430Z","2027-01-04T01:19:40.311430Z"],"status":"partially_refunded","metadata":{"note":"दिवाली ''sale''"},"gateway":"main","route_reason":"only choice","gateway_id":"ch_792993aff87b11580e534345","rrn":"014682401831","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T01:19:40.346977Z","shares":[["s_17",60000,[1200,216,300,60],[200,1800,50,10],6000,0],["s_18",40000,[800,144,200,40],[200,1800,50,10],4000,0]],"refunds":[{"id":"rf_1a2de47d990d1c4c74cd95309211bee","amount":10000,"status":"succeeded","errand":["2027-01-04T01:19:40.432698Z",null,1,6,"2027-01-04T01:19:40.432698Z","2027-01-04T01:19:40.432698Z"],"requested_by":"service","parts":[6000,4000],"moved":10000,"gateway_id":"re_82680fcf023fc19b2d94281c","changed_in":10,"version":2}],"booked":[["gateway_receivable:main",90000,""],["seller_payable:s_17",-52402,"s_17"],["fee_income",-1080,"s_17"],["gst_payable",-194,"s_17"],["tcs_payable",-270,"s_17"],["tds_payable",-54,"s_17"],["seller_payable:s_18",-34934,"s_18"],["fee_income",-720,"s_18"],["gst_payable",-130,"s_18"],["tcs_payable",-180,"s_18"],["tds_payable",-36,"s_18"]],"postings":3,"seen_events":["evt_265bf12e171ffaa89848f414","evt_8adad1a5fc0a380f71fb7cc0"],"version":4,"revision":11}'),
	('pay_1a2de47d9e771bd32c4613a95a009d0', 208, 'ord_returned', 1, 'upi', 5000, 'INR', '2027-01-04 01:19:40.519356+00', 11, 'refunded', 'main', 'ch_edd861dd24fd04747346b7ef', '083361130202', 'order', 5000, 'INR', 5000, '2027-01-04 01:19:40.54736+00', NULL, '{"id":"pay_1a2de47d9e771bd32c4613a95a009d0","order_id":"ord_returned","attempt":1,"amount":5000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":5000,"taxable_amount":5000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:19:40.519356Z","updated_at":"2027-01-04T01:19:40.633259Z","expires_at":"2027-01-04T01:49:40.519356Z","errand":["2027-01-04T01:19:40.519356Z",null,2,1,"2027-01-04T01:19:40.519356Z","2027-01-04T01:19:40.519356Z"],"status":"refunded","gateway":"main","route_reason":"only choice","gateway_id":"ch_edd861dd24fd04747346b7ef","rrn":"083361130202","funds":"order","taken":5000,"taken_currency":"INR","captured_at":"2027-01-04T01:19:40.547360Z","shares":[["s_17",5000,[100,18,25,5],[200,1800,50,10],5000,0]],"refunds":[{"id":"rf_1a2de47da37ad74f9a9e2ea3e5125d0","amount":5000,"status":"succeeded","errand":["2027-01-04T01:19:40.599856Z",null,1,6,"2027-01-04T01:19:40.599856Z","2027-01-04T01:19:40.599856Z"],"requested_by":"service","parts":[5000],"moved":5000,"gateway_id":"re_8196172e928740eeee1a6a9e","changed_in":9,"version":2}],"postings":3,"seen_events":["evt_b7e9ec868fa0e51ccf82f144","evt_bdc79996303e80fedf333094"],"version":4,"revision":11}'),
	('pay_1a2de47da8f80468cff6c906b4f7732', 50, 'ord_declined', 1, 'card', 100000, 'INR', '2027-01-04 01:19:40.687403+00', 11, 'failed', 'main', 'ch_1eb06425f951dc8bb101a701', NULL, NULL, 0, '', 0, NULL, '2027-01-04 01:19:43.243088+00', '{"id":"pay_1a2de47da8f80468cff6c906b4f7732","order_id":"ord_declined","attempt":1,"amount":100000,"currency":"INR","method":"card","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"token":"tok_declined"},"created_at":"2027-01-04T01:19:40.687403Z","updated_at":"2027-01-04T01:19:40.695649Z","expires_at":"2027-01-04T01:49:40.687403Z","errand":["2027-01-04T01:19:40.687403Z","2027-01-04T01:19:43.243088Z",4,1,"2027-01-04T01:19:40.687403Z","2027-01-04T01:19:40.687403Z"],"status":"failed","gateway":"main","route_reason":"issued the token","gateway_id":"ch_1eb06425f951dc8bb101a701","failure_reason":"declined","closed_at":"2027-01-04T01:19:40.690164Z","seen_events":["evt_26f6ad70e210a326e8f3347f"],"version":2,"revision":11}'),
	('pay_1a2de47da94062fcb8c9fa405582051', 81, 'ord_voided', 1, 'upi', 100000, 'INR', '2027-01-04 01:19:40.692821+00', 13, 'voided', 'main', 'ch_a83eeeb0f314ff99a2186812', NULL, NULL, 0, '', 0, NULL, '2027-01-04 01:19:43.236768+00', '{"id":"pay_1a2de47da94062fcb8c9fa405582051","order_id":"ord_voided","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:19:40.692821Z","updated_at":"2027-01-04T01:19:40.716115Z","expires_at":"2027-01-04T01:49:40.692821Z","errand":["2027-01-04T01:19:40.692821Z","2027-01-04T01:19:43.236768Z",4,1,"2027-01-04T01:19:40.692821Z","2027-01-04T01:19:40.692821Z"],"status":"voided","gateway":"main","route_reason":"only choice","gateway_id":"ch_a83eeeb0f314ff99a2186812","next_action":{"type":"upi_intent","url":"upi://pay?pa=hisaab@sandbox&pn=Hisaab%20Sandbox&mc=5399&tr=cha83eeeb0f314ff99a2186812&am=1000.00&cu=INR"},"closing_as":"voided","closed_at":"2027-01-04T01:19:40.709044Z","seen_events":["evt_c5840228c3b19ea1f573f4ee"],"version":3,"revision":13}'),
	('pay_1a2de47e253bcb4f315bfcc2b7392df', 223, 'ord_disputed', 1, 'upi', 100000, 'INR', '2027-01-04 01:19:42.675069+00', 6, 'captured', 'main', 'ch_7824bfb837da7c7112c1433e', '724369041151', 'order', 100000, 'INR', 0, '2027-01-04 01:19:42.693265+00', NULL, '{"id":"pay_1a2de47e253bcb4f315bfcc2b7392df","order_id":"ord_disputed","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:19:42.675069Z","updated_at":"2027-01-04T01:19:42.780146Z","expires_at":"2027-01-04T01:49:42.675069Z","errand":["2027-01-04T01:19:42.675069Z",null,1,1,"2027-01-04T01:19:42.675069Z","2027-01-04T01:19:42.675069Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_7824bfb837da7c7112c1433e","aliases":["dp_3477bfdaaaf8135853f35723"],"rrn":"724369041151","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T01:19:42.693265Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"disputes":[{"id":"dp_1a2de47e2bc8afd07862661376b8fdf","gateway_id":"dp_3477bfdaaaf8135853f35723","amount":100000,"status":"open","created_at":"2027-01-04T01:19:42.780146Z","version":1}],"booked":[["gateway_receivable:main",100000,""],["disputes_held",-100000,""]],"postings":2,"alerts":["disputedp_1a2de47e2bc8afd07862661376b8fdf"],"seen_events":["evt_99ce4caf8fe9c6ceefb2c9fe","evt_671b7105dd813bff233dffd7"],"version":4,"revision":6}'),
	('pay_1a2de47daa9db6c5a48614286700ed9', 217, 'wallet:b_1', 1, 'upi', 9000, 'INR', '2027-01-04 01:19:40.723028+00', 3, 'captured', 'main', 'ch_dd71a726a05082a228894756', '282388370990', 'topup', 9000, 'INR', 0, '2027-01-04 01:19:40.735393+00', NULL, '{"id":"pay_1a2de47daa9db6c5a48614286700ed9","order_id":"wallet:b_1","attempt":1,"amount":9000,"currency":"INR","method":"upi","splits":[],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:19:40.723028Z","updated_at":"2027-01-04T01:19:40.735393Z","expires_at":"2027-01-04T01:49:40.723028Z","errand":["2027-01-04T01:19:40.723028Z",null,0,1,"2027-01-04T01:19:40.723028Z","2027-01-04T01:19:40.723028Z"],"status":"captured","buyer_id":"b_1","gateway":"main","route_reason":"only choice","gateway_id":"ch_dd71a726a05082a228894756","rrn":"282388370990","funds":"topup","taken":9000,"taken_currency":"INR","captured_at":"2027-01-04T01:19:40.735393Z","shares":[["",9000,[0,0,0,0],[0,0,0,0],0,0]],"booked":[["gateway_receivable:main",9000,""],["wallet:b_1",-9000,""]],"postings":1,"seen_events":["evt_09c1c41c34d0d4a42a993aa9"],"version":3,"revision":3}'),
	('pay_1a2de47dad1f19cf03419fdcc8d7a7b', 123, 'ord_wallet', 1, 'wallet', 3000, 'INR', '2027-01-04 01:19:40.753812+00', 2, 'captured', 'wallet', 'pay_1a2de47dad1f19cf03419fdcc8d7a7b', NULL, 'order', 3000, 'INR', 0, '2027-01-04 01:19:40.764023+00', NULL, '{"id":"pay_1a2de47dad1f19cf03419fdcc8d7a7b","order_id":"ord_wallet","attempt":1,"amount":3000,"currency":"INR","method":"wallet","splits":[{"seller_id":"s_17","amount":3000,"taxable_amount":3000}],"instrument":{},"created_at":"2027-01-04T01:19:40.753812Z","updated_at":"2027-01-04T01:19:40.764023Z","expires_at":"2027-01-04T01:49:40.753812Z","errand":["2027-01-04T01:19:40.753812Z",null,0,1,"2027-01-04T01:19:40.753812Z","2027-01-04T01:19:40.753812Z"],"status":"captured","buyer_id":"b_1","gateway":"wallet","route_reason":"only choice","gateway_id":"pay_1a2de47dad1f19cf03419fdcc8d7a7b","funds":"order","taken":3000,"taken_currency":"INR","captured_at":"2027-01-04T01:19:40.764023Z","shares":[["s_17",3000,[60,11,15,3],[200,1800,50,10],0,0]],"booked":[["gateway_receivable:wallet",3000,""],["seller_payable:s_17",-2911,"s_17"],["fee_income",-60,"s_17"],["gst_payable",-11,"s_17"],["tcs_payable",-15,"s_17"],["tds_payable",-3,"s_17"]],"postings":1,"version":2,"revision":2}'),
	('pay_1a2de47e18a186240f7e28d26258d33', 51, 'ord_sale', 1, 'upi', 100000, 'INR', '2027-01-04 01:19:42.474161+00', 7, 'captured', 'main', 'ch_207a6307621096c81dabff4b', '614005052594', 'order', 100000, 'INR', 2000, '2027-01-04 01:19:42.494724+00', '2027-01-04 01:19:43.134943+00', '{"id":"pay_1a2de47e18a186240f7e28d26258d33","order_id":"ord_sale","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:19:42.474161Z","updated_at":"2027-01-04T01:19:42.834943Z","expires_at":"2027-01-04T01:49:42.474161Z","errand":["2027-01-04T01:19:42.474161Z",null,1,1,"2027-01-04T01:19:42.474161Z","2027-01-04T01:19:42.474161Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_207a6307621096c81dabff4b","rrn":"614005052594","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T01:19:42.494724Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],2000,0]],"refunds":[{"id":"rf_1a2de47e2f1fa0aa63aef58b0077933","amount":2000,"status":"pending","errand":["2027-01-04T01:19:42.834943Z","2027-01-04T01:19:43.134943Z",0,6,"2027-01-04T01:19:42.834943Z","2027-01-04T01:19:42.834943Z"],"requested_by":"service","parts":[2000],"gateway_id":"re_c822c883ed7617f9e7a7cd7c","changed_in":6,"version":1}],"booked":[["gateway_receivable:main",100000,""],["seller_payable:s_17",-95099,"s_17"],["fee_income",-1960,"s_17"],["gst_payable",-353,"s_17"],["tcs_payable",-490,"s_17"],["tds_payable",-98,"s_17"],["refunds_payable",-2000,""]],"postings":2,"seen_events":["evt_0887f6930df4f39c58bbee11"],"version":3,"revision":7}'),
	('pay_1a2de47e2e09b3cec36bddb289545e7', 231, 'ord_held', 1, 'card', 100000, 'INR', '2027-01-04 01:19:42.816586+00', 3, 'authorized', 'main', 'ch_69b71dc99f76a97eec481cf6', '668546464501', NULL, 0, '', 0, NULL, '2027-01-04 01:19:43.116586+00', '{"id":"pay_1a2de47e2e09b3cec36bddb289545e7","order_id":"ord_held","attempt":1,"amount":100000,"currency":"INR","method":"card","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"token":"tok_ok"},"created_at":"2027-01-04T01:19:42.816586Z","updated_at":"2027-01-04T01:19:42.823733Z","expires_at":"2027-01-04T01:49:42.816586Z","errand":["2027-01-04T01:19:42.816586Z","2027-01-04T01:19:43.116586Z",0,1,"2027-01-04T01:19:42.816586Z","2027-01-04T01:19:42.816586Z"],"status":"authorized","capture":"manual","gateway":"main","route_reason":"issued the token","gateway_id":"ch_69b71dc99f76a97eec481cf6","rrn":"668546464501","authorized_at":"2027-01-04T01:19:42.820747Z","seen_events":["evt_ece9970f1c9af2de7baad68b"],"version":2,"revision":3}'),
	('pay_1a2de47e1f9d8954e37d800d855c041', 65, 'ord_large', 1, 'upi', 100000, 'INR', '2027-01-04 01:19:42.585818+00', 6, 'captured', 'main', 'ch_9fb76749103fca9c7336e3e3', '618890622008', 'order', 100000, 'INR', 0, '2027-01-04 01:19:42.603613+00', NULL, '{"id":"pay_1a2de47e1f9d8954e37d800d855c041","order_id":"ord_large","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:19:42.585818Z","updated_at":"2027-01-04T01:19:42.862096Z","expires_at":"2027-01-04T01:49:42.585818Z","errand":["2027-01-04T01:19:42.585818Z",null,1,1,"2027-01-04T01:19:42.585818Z","2027-01-04T01:19:42.585818Z"],"status":"captured","gateway":"main","route_reason":"only choice","gateway_id":"ch_9fb76749103fca9c7336e3e3","rrn":"618890622008","funds":"order","taken":100000,"taken_currency":"INR","captured_at":"2027-01-04T01:19:42.603613Z","shares":[["s_17",100000,[2000,360,500,100],[200,1800,50,10],0,0]],"refunds":[{"id":"rf_1a2de47e30ad8719ac8f8612b223b41","amount":60000,"status":"awaiting_approval","errand":["2027-01-04T01:19:42.862096Z",null,0,0,null,null],"requested_by":"service","changed_in":6,"version":1}],"booked":[["gateway_receivable:main",100000,""],["seller_payable:s_17",-97040,"s_17"],["fee_income",-2000,"s_17"],["gst_payable",-360,"s_17"],["tcs_payable",-500,"s_17"],["tds_payable",-100,"s_17"]],"postings":1,"seen_events":["evt_9b6c1136a4ab5d4216ca15b1"],"version":3,"revision":6}'),
	('pay_1a2de47e2b04fc72b4e88b72427cbe5', 229, 'ord_wrong', 1, 'upi', 100000, 'INR', '2027-01-04 01:19:42.768424+00', 3, 'unknown', 'main', 'ch_647a5b00dbefeb87f7d37b38', '322330425809', 'suspense', 99000, 'INR', 0, '2027-01-04 01:19:42.803511+00', NULL, '{"id":"pay_1a2de47e2b04fc72b4e88b72427cbe5","order_id":"ord_wrong","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:19:42.768424Z","updated_at":"2027-01-04T01:19:42.803511Z","expires_at":"2027-01-04T01:49:42.768424Z","errand":["2027-01-04T01:19:42.768424Z",null,0,1,"2027-01-04T01:19:42.768424Z","2027-01-04T01:19:42.768424Z"],"status":"unknown","gateway":"main","route_reason":"only choice","gateway_id":"ch_647a5b00dbefeb87f7d37b38","rrn":"322330425809","funds":"suspense","taken":99000,"taken_currency":"INR","captured_at":"2027-01-04T01:19:42.803511Z","shares":[["",99000,[0,0,0,0],[0,0,0,0],0,0]],"booked":[["gateway_receivable:main",99000,""],["suspense",-99000,""]],"postings":1,"alerts":["wrong_amount"],"seen_events":["evt_0010c1e70f568e123def7394"],"version":3,"revision":3}'),
	('pay_1a2de47e2e77cae754dc7f14c1627b2', 178, 'ord_pending', 1, 'upi', 100000, 'INR', '2027-01-04 01:19:42.823501+00', 2, 'pending', 'main', 'ch_c28658475d3fde98b3d1bc40', NULL, NULL, 0, '', 0, NULL, '2027-01-04 01:19:43.123501+00', '{"id":"pay_1a2de47e2e77cae754dc7f14c1627b2","order_id":"ord_pending","attempt":1,"amount":100000,"currency":"INR","method":"upi","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"flow":"intent"},"created_at":"2027-01-04T01:19:42.823501Z","updated_at":"2027-01-04T01:19:42.831225Z","expires_at":"2027-01-04T01:49:42.823501Z","errand":["2027-01-04T01:19:42.823501Z","2027-01-04T01:19:43.123501Z",0,1,"2027-01-04T01:19:42.823501Z","2027-01-04T01:19:42.823501Z"],"gateway":"main","route_reason":"only choice","gateway_id":"ch_c28658475d3fde98b3d1bc40","next_action":{"type":"upi_intent","url":"upi://pay?pa=hisaab@sandbox&pn=Hisaab%20Sandbox&mc=5399&tr=chc28658475d3fde98b3d1bc40&am=1000.00&cu=INR"},"version":2,"revision":2}');
INSERT INTO payments.payouts VALUES
	('po_74984aa23fd6e988c74b6000000015e', 94, 's_17', 1, '2027-01-04', 55313, 'INR', 'main', '2027-01-04 01:19:42.392614+00', 6, 'paid', 'po_29ea1cbbd6ecc0034d0e80c1', 'SNDBXN0246888387', '2027-01-04 01:19:42.420299+00', '2027-01-04 01:19:44.066481+00', '{"id":"po_74984aa23fd6e988c74b6000000015e","seller_id":"s_17","sequence":1,"day":"2027-01-04","amount":55313,"currency":"INR","reserve_kept":0,"reserve_released":0,"gateway":"main","account":["A Store","sec_85c4855bec1802c93473ed43efca0774","4321","HDFC0000053"],"created_at":"2027-01-04T01:19:42.392614Z","updated_at":"2027-01-04T01:19:42.459078Z","errand":["2027-01-04T01:19:42.392614Z","2027-01-04T01:19:44.066481Z",1,2,"2027-01-04T01:19:42.420299Z","2027-01-04T01:19:42.420299Z"],"status":"paid","gateway_id":"po_29ea1cbbd6ecc0034d0e80c1","utr":"SNDBXN0246888387","moved":55313,"revision":6,"version":2,"changed_in":4,"ended_at":"2027-01-04T01:19:42.459078Z","booked":[["seller_payable:s_17",55313,"s_17"],["bank",-55313,""]],"postings":2}'),
	('po_d4996049d9e5b977d068000000001cf', 207, 's_18', 1, '2027-01-04', 34934, 'INR', 'main', '2027-01-04 01:19:42.392863+00', 5, 'pending', 'po_2d79f6078825f095e893f1e8', NULL, '2027-01-04 01:19:42.420355+00', '2027-01-04 01:19:43.022222+00', '{"id":"po_d4996049d9e5b977d068000000001cf","seller_id":"s_18","sequence":1,"day":"2027-01-04","amount":34934,"currency":"INR","reserve_kept":0,"reserve_released":0,"gateway":"main","account":["A Store","sec_ac56c46da388579b7678c24c70d12889","4321","HDFC0000053"],"created_at":"2027-01-04T01:19:42.392863Z","updated_at":"2027-01-04T01:19:42.392863Z","errand":["2027-01-04T01:19:42.392863Z","2027-01-04T01:19:43.022222Z",1,2,"2027-01-04T01:19:42.420355Z","2027-01-04T01:19:42.420355Z"],"gateway_id":"po_2d79f6078825f095e893f1e8","revision":5,"version":1,"booked":[["seller_payable:s_18",34934,"s_18"],["payouts_in_transit",-34934,""]],"postings":1}');
INSERT INTO payments.recon_progress VALUES
	('main', '2027-01-01 18:30:00+00');
INSERT INTO payments.refunds VALUES
	('rf_1a2de47d990d1c4c74cd95309211bee', 238, 'pay_1a2de47d9174b1182f2311fc865fbee', 'succeeded', 10000, 'INR', 'main', 're_82680fcf023fc19b2d94281c', 'source', '2027-01-04 01:19:40.432698+00', '2027-01-04 01:19:40.462766+00'),
	('rf_1a2de47da37ad74f9a9e2ea3e5125d0', 208, 'pay_1a2de47d9e771bd32c4613a95a009d0', 'succeeded', 5000, 'INR', 'main', 're_8196172e928740eeee1a6a9e', 'source', '2027-01-04 01:19:40.599856+00', '2027-01-04 01:19:40.633396+00'),
	('rf_1a2de47e2f1fa0aa63aef58b0077933', 51, 'pay_1a2de47e18a186240f7e28d26258d33', 'pending', 2000, 'INR', 'main', 're_c822c883ed7617f9e7a7cd7c', 'source', '2027-01-04 01:19:42.834943+00', '2027-01-04 01:19:42.847376+00'),
	('rf_1a2de47e30ad8719ac8f8612b223b41', 65, 'pay_1a2de47e1f9d8954e37d800d855c041', 'awaiting_approval', 60000, 'INR', 'main', NULL, 'source', '2027-01-04 01:19:42.862096+00', '2027-01-04 01:19:42.86218+00');
INSERT INTO payments.schedule VALUES
	(true, NULL, NULL, '-infinity');
INSERT INTO payments.secrets VALUES
	('sec_85c4855bec1802c93473ed43efca0774', 'e067ae34ca20e792', '\x2af1bff0ffd5772120b848333b7360f1b517dab6da147f0ae358e31e339e294e9a85e6d022156fc736c4', false),
	('sec_ac56c46da388579b7678c24c70d12889', 'e067ae34ca20e792', '\xb504f1290f8a797b8bfb6a53c350d6564d9f025ddeca36159cdab371ab6230ba1fcd56cf3a0a0a3d32a2', false),
	('sec_d7426f8b2c7ebedabb5c1a23d3af04de', 'e067ae34ca20e792', '\xaf8798b03859adaca9d20e08df80c999e030f6490e0d79fd4ba2e935858651b2f9cd9430af6050b6038a678be2722a40567b11a4425d86bfd61d57aedc9d174df3d054395a7797031482e8c3f666', false);
INSERT INTO payments.seller_lines VALUES
	('s_17', 'pay_1a2de47d9174b1182f2311fc865fbee:1', 238, 'capture', 'INR', 58224, '2027-01-04 01:19:40.346977+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2de47d9174b1182f2311fc865fbee:2', 238, 'refund_accepted', 'INR', -5822, '2027-01-04 01:19:40.432698+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2de47d9e771bd32c4613a95a009d0:1', 208, 'capture', 'INR', 4852, '2027-01-04 01:19:40.54736+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2de47d9e771bd32c4613a95a009d0:2', 208, 'refund_accepted', 'INR', -4852, '2027-01-04 01:19:40.599856+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_17', 'pay_1a2de47dad1f19cf03419fdcc8d7a7b:1', 123, 'capture', 'INR', 2911, '2027-01-04 01:19:40.764023+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_18', 'pay_1a2de47d9174b1182f2311fc865fbee:1', 238, 'capture', 'INR', 38816, '2027-01-04 01:19:40.346977+00', 'po_d4996049d9e5b977d068000000001cf'),
	('s_18', 'pay_1a2de47d9174b1182f2311fc865fbee:2', 238, 'refund_accepted', 'INR', -3882, '2027-01-04 01:19:40.432698+00', 'po_d4996049d9e5b977d068000000001cf'),
	('s_17', 'po_74984aa23fd6e988c74b6000000015e:1', 94, 'payout_sent', 'INR', -55313, '2027-01-04 01:19:42.392614+00', 'po_74984aa23fd6e988c74b6000000015e'),
	('s_18', 'po_d4996049d9e5b977d068000000001cf:1', 207, 'payout_sent', 'INR', -34934, '2027-01-04 01:19:42.392863+00', 'po_d4996049d9e5b977d068000000001cf'),
	('s_17', 'pay_1a2de47e18a186240f7e28d26258d33:1', 51, 'capture', 'INR', 97040, '2027-01-04 01:19:42.494724+00', NULL),
	('s_17', 'pay_1a2de47e1f9d8954e37d800d855c041:1', 65, 'capture', 'INR', 97040, '2027-01-04 01:19:42.603613+00', NULL),
	('s_17', 'pay_1a2de47e253bcb4f315bfcc2b7392df:1', 223, 'capture', 'INR', 97040, '2027-01-04 01:19:42.693265+00', NULL),
	('s_17', 'pay_1a2de47e253bcb4f315bfcc2b7392df:2', 223, 'dispute_opened', 'INR', -97040, '2027-01-04 01:19:42.780146+00', NULL),
	('s_17', 'pay_1a2de47e18a186240f7e28d26258d33:2', 51, 'refund_accepted', 'INR', -1941, '2027-01-04 01:19:42.834943+00', NULL);
INSERT INTO payments.sellers VALUES
	('s_17', 1, 'A Store', NULL, NULL, NULL, false),
	('s_18', 1, 'A Store', NULL, NULL, NULL, false);
INSERT INTO payments.settled_items VALUES
	(1, 1, 238, true, 'pay_1a2de47d9174b1182f2311fc865fbee', 'payment', '', 'ch_792993aff87b11580e534345'),
	(1, 1, 238, true, 'pay_1a2de47d9174b1182f2311fc865fbee', 'refund', 'rf_1a2de47d990d1c4c74cd95309211bee', 're_82680fcf023fc19b2d94281c'),
	(1, 1, 208, true, 'pay_1a2de47d9e771bd32c4613a95a009d0', 'payment', '', 'ch_edd861dd24fd04747346b7ef'),
	(1, 1, 208, true, 'pay_1a2de47d9e771bd32c4613a95a009d0', 'refund', 'rf_1a2de47da37ad74f9a9e2ea3e5125d0', 're_8196172e928740eeee1a6a9e'),
	(1, 1, 217, true, 'pay_1a2de47daa9db6c5a48614286700ed9', 'payment', '', 'ch_dd71a726a05082a228894756');
INSERT INTO payments.settlement_batches OVERRIDING SYSTEM VALUE VALUES
	(1, 'main', 'setl_aca27bb0dec3c76f', 'INR', '2027-01-04', 'SNDBCN4664546785', '{SNDBCN4664546785}', 5, 99000, 570, 103, DEFAULT, 0, 1, 1, '2027-01-04 01:19:42.226769+00', false, 1, '[["bank",98327,""],["gateway_fees",570,""],["gst_input",103,""],["gateway_receivable:main",-99000,""]]', NULL);
INSERT INTO payments.settlement_lines VALUES
	(1, 1, 1, 2, 100000, 500, 90, 53, 'payment', 'ch_792993aff87b11580e534345', 'pay_1a2de47d9174b1182f2311fc865fbee', NULL, NULL),
	(1, 1, 1, 3, -10000, 0, 0, 99, 'refund', 're_82680fcf023fc19b2d94281c', 'rf_1a2de47d990d1c4c74cd95309211bee', NULL, NULL),
	(1, 1, 1, 4, 5000, 25, 5, 102, 'payment', 'ch_edd861dd24fd04747346b7ef', 'pay_1a2de47d9e771bd32c4613a95a009d0', NULL, NULL),
	(1, 1, 1, 5, -5000, 0, 0, 101, 'refund', 're_8196172e928740eeee1a6a9e', 'rf_1a2de47da37ad74f9a9e2ea3e5125d0', NULL, NULL),
	(1, 1, 1, 6, 9000, 45, 8, 54, 'payment', 'ch_dd71a726a05082a228894756', 'pay_1a2de47daa9db6c5a48614286700ed9', NULL, NULL);
INSERT INTO payments.source_chunks VALUES
	(1, 1, 1, '\x7801ad923d6e1c310c46fb9c456b90d40fc5364e93660bfb00038e482501ecb1319e85bdb78f66e320855d2da28212844fe0d3935e7cdb1efcd1976dfa65e1b4ade1e5b263d3d312b6f3b387d5bbafbe340f3f74f3573def417d7c3a2d5be8ee61d3b7d04eeb1e397f19871f266d4a3ccf60de62e3d2c3fdf1dbd7db632a25e554b8e640407c003c400acf7adebbeff3844ae6894d90d38c58a95344ecad96dce7d1aafd9c5848246aef95472257f01c534c392000dc0084bc17b81108df8f7757f08ceb9e160b6bff472360d852e3d44c720421c49d66f5a952a9d05b078abda1cc6492a8620b8781f307e44233ca75349fda71669c2d524b05a34a560031d8edb8592d6846a91b244e1c5399d97bc8ef3494871bc857d27c74a391d538755171728d9e91f260d9dda0146472a1ca097c0cd43262e1f017e6ffab51159b4bcb9a8686f1128501dc645763c6a84c4521432525aa5512e712e45dcdf84363552f6a7e0376d0de57'),
	(2, 1, 1, '\x78015590d15283301045dff315fb010b844a69cb5b1ad07194e0005afb98d2681931d4348cfaf7a665ac765ff6de4c72cf662ba9b79bfe0b9652bf11d634fda02d881e92299dd07385840fc628dd7c43722b4a924aab504863a46d7b8d7cf7e107a57af145efe393ec0605a9c5556b775b233f6507ecddfa98aa7d7f68ed6878e7b47e75dc4eea46111a05340c263314d9750dbcf42a912e477ee855cc99e2196e589dadd81ab28a97c5cacb597997d50ff78c67a7eb5c44711c4da378369fe2f1fdc5c199808bf995ef486323a4aa5d6c9e891aaac7dc65ae01128f147ba5ff0d88981ae0c7ed20ff15a9dab4f6e0bcda9efadf9708f52945a418e2495d127f00956f6942');
INSERT INTO payments.source_files OVERRIDING SYSTEM VALUE VALUES
	(1, '\x77f5e04f9ff851b8d063bbe3ee202e19016e580debc1c5aab50573e9cfe7966e', 'main', 'settlement.csv', 790, 5, 5, '2027-01-04 01:19:41.107852+00', 'cli:root'),
	(2, '\x72ef9caad6ddb6f72ea77d891b04fae9c439ebd2a48457cbef000c6a4be92284', NULL, 'bank.csv', 372, 1, 1, '2027-01-04 01:19:41.617516+00', 'cli:root');
INSERT INTO payments.statement_accounts VALUES
	(1, '50200000000001', 'INR', 0, 98327, '2027-01-04', '2027-01-04');
INSERT INTO payments.webhook_deliveries VALUES
	('whe_1a2de47d814b59aa9fec76a18282a40', 'whd_1a2de47d9ac2a58195c97f92eeb7c40', 64, 'pay_1a2de47d9174b1182f2311fc865fbee-4-1', 'order.paid', '\x7b226964223a227061795f316132646534376439313734623131383266323331316663383635666265652d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73706c6974222c2274696d65223a22323032372d30312d30345430313a31393a34302e3334363937375a222c2264617461223a7b226964223a226f72645f73706c6974222c226f726465725f6964223a226f72645f73706c6974222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a36303030302c2274617861626c655f616d6f756e74223a36303030307d2c7b2273656c6c65725f6964223a22735f3138222c22616d6f756e74223a34303030302c2274617861626c655f616d6f756e74223a34303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437643931373462313138326632333131666338363566626565222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3331313433305a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:19:40.460366+00', '2027-01-04 01:19:40.460366+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T01:19:40.496632Z\",\"url\":\"http://127.0.0.1:25487/orders\",\"duration_ms\":1,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2de47d814b59aa9fec76a18282a40', 'whd_1a2de47da12007f59ef49ef5a19b340', 64, 'pay_1a2de47d9e771bd32c4613a95a009d0-4-1', 'order.paid', '\x7b226964223a227061795f316132646534376439653737316264333263343631336139356130303964302d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f72657475726e6564222c2274696d65223a22323032372d30312d30345430313a31393a34302e3534373336305a222c2264617461223a7b226964223a226f72645f72657475726e6564222c226f726465725f6964223a226f72645f72657475726e6564222c22737461747573223a2270616964222c22616d6f756e74223a353030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a353030302c2274617861626c655f616d6f756e74223a353030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437643965373731626433326334363133613935613030396430222c22706169645f616d6f756e74223a353030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3531393335365a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:19:40.562412+00', '2027-01-04 01:19:40.562412+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T01:19:40.571415Z\",\"url\":\"http://127.0.0.1:25487/orders\",\"duration_ms\":0,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2de47d814b59aa9fec76a18282a40', 'whd_1a2de47daeb34fac6bf17508dbb1040', 64, 'pay_1a2de47dad1f19cf03419fdcc8d7a7b-2-1', 'order.paid', '\x7b226964223a227061795f316132646534376461643166313963663033343139666463633864376137622d322d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f77616c6c6574222c2274696d65223a22323032372d30312d30345430313a31393a34302e3736343032335a222c2264617461223a7b226964223a226f72645f77616c6c6574222c226f726465725f6964223a226f72645f77616c6c6574222c22737461747573223a2270616964222c22616d6f756e74223a333030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a333030302c2274617861626c655f616d6f756e74223a333030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437646164316631396366303334313966646363386437613762222c22706169645f616d6f756e74223a333030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34302e3735333831325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:19:40.77983+00', '2027-01-04 01:19:40.77983+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T01:19:40.791177Z\",\"url\":\"http://127.0.0.1:25487/orders\",\"duration_ms\":0,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2de47d814b59aa9fec76a18282a40', 'whd_1a2de47e1b9adaee3981b654bb4f140', 64, 'pay_1a2de47e18a186240f7e28d26258d33-4-1', 'order.paid', '\x7b226964223a227061795f316132646534376531386131383632343066376532386432363235386433332d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f73616c65222c2274696d65223a22323032372d30312d30345430313a31393a34322e3439343732345a222c2264617461223a7b226964223a226f72645f73616c65222c226f726465725f6964223a226f72645f73616c65222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437653138613138363234306637653238643236323538643333222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3437343136315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:19:42.521035+00', '2027-01-04 01:19:42.521035+00', 1, 'retrying', '2027-01-04 02:15:00.791426+00', '{"{\"at\":\"2027-01-04T01:19:42.535275Z\",\"url\":\"http://127.0.0.1:25487/orders\",\"duration_ms\":1,\"status\":503,\"detail\":\"said 503\"}"}'),
	('whe_1a2de47d814b59aa9fec76a18282a40', 'whd_1a2de47e22625b2344848ddfb26c040', 64, 'pay_1a2de47e1f9d8954e37d800d855c041-4-1', 'order.paid', '\x7b226964223a227061795f316132646534376531663964383935346533376438303064383535633034312d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6c61726765222c2274696d65223a22323032372d30312d30345430313a31393a34322e3630333631335a222c2264617461223a7b226964223a226f72645f6c61726765222c226f726465725f6964223a226f72645f6c61726765222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437653166396438393534653337643830306438353563303431222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3538353831385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:19:42.630963+00', '2027-01-04 01:19:42.630963+00', 1, 'retrying', '2027-01-04 02:18:38.818705+00', '{"{\"at\":\"2027-01-04T01:19:42.638010Z\",\"url\":\"http://127.0.0.1:25487/orders\",\"duration_ms\":0,\"status\":503,\"detail\":\"said 503\"}"}'),
	('whe_1a2de47d814b59aa9fec76a18282a40', 'whd_1a2de47e27a2aed7ea5f169090e5840', 64, 'pay_1a2de47e253bcb4f315bfcc2b7392df-4-1', 'order.paid', '\x7b226964223a227061795f316132646534376532353362636234663331356266636332623733393264662d342d31222c2274797065223a226f726465722e70616964222c227375626a656374223a226f72645f6469737075746564222c2274696d65223a22323032372d30312d30345430313a31393a34322e3639333236355a222c2264617461223a7b226964223a226f72645f6469737075746564222c226f726465725f6964223a226f72645f6469737075746564222c22737461747573223a2270616964222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c22617474656d707473223a312c227061796d656e745f6964223a227061795f31613264653437653235336263623466333135626663633262373339326466222c22706169645f616d6f756e74223a3130303030302c22637265617465645f6174223a22323032372d30312d30345430313a31393a34322e3637353036395a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 01:19:42.714655+00', '2027-01-04 01:19:42.714655+00', 1, 'retrying', '2027-01-04 02:16:36.993058+00', '{"{\"at\":\"2027-01-04T01:19:42.727631Z\",\"url\":\"http://127.0.0.1:25487/orders\",\"duration_ms\":0,\"status\":503,\"detail\":\"said 503\"}"}');
INSERT INTO payments.webhook_endpoints VALUES
	('whe_1a2de47d814b59aa9fec76a18282a40', '', 'http://127.0.0.1:25487/orders', '{order.paid}', NULL, 'disabled', '2027-01-04 01:19:40.052386+00', '2027-01-04 01:19:40.052386+00', 'sec_d7426f8b2c7ebedabb5c1a23d3af04de', NULL, NULL, NULL);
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
