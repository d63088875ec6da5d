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
INSERT INTO ledger.archived_months VALUES
	('2025-03', '2025-03-31', '2025-03-31 18:30:00+00', '/srv/hisaab-archive/2025-03', 'd4ef705ebd329c2c3671cf938e5142a5635b73228224cfd0714ba3f8e84223f1', '{1,0,0,0}', '{"\\x9d4191d75a85eb433909679a98d3d556407cfb600f8de46434a14a3f993bd46a","\\x0000000000000000000000000000000000000000000000000000000000000000","\\x0000000000000000000000000000000000000000000000000000000000000000","\\x0000000000000000000000000000000000000000000000000000000000000000"}', 969348848541220910);
INSERT INTO ledger.archived_references VALUES
	('pay_195e5504e53622214ab8f168a2828ec:1', 0, 1, 'topup');
INSERT INTO ledger.balances VALUES
	('gateway_receivable:main', 'INR', 0, 1800),
	('wallet:b_7', 'INR', 0, -1800);
INSERT INTO ledger.cleared_months VALUES
	('2025-03');
INSERT INTO ledger.closed_days VALUES
	('2025-03-30', '2025-03-29 18:30:00+00', '2025-03-30 18:30:00+00', '{2,1,1,1}', '2025-04-02 04:30:00.013396+00', 'finance-1', '[{"section":"booked","item":"topup","currency":"INR","count":1,"amount":900},{"section":"balance","item":"gateway_receivable:main","currency":"INR","count":null,"amount":900},{"section":"balance","item":"wallet:*","currency":"INR","count":null,"amount":900},{"section":"cover","item":"cash","currency":"INR","count":null,"amount":0},{"section":"cover","item":"receivables","currency":"INR","count":null,"amount":900},{"section":"cover","item":"sellers","currency":"INR","count":null,"amount":0},{"section":"cover","item":"wallets","currency":"INR","count":null,"amount":900},{"section":"cover","item":"refunds","currency":"INR","count":null,"amount":0},{"section":"cover","item":"disputes","currency":"INR","count":null,"amount":0},{"section":"cover","item":"suspense","currency":"INR","count":null,"amount":0},{"section":"cover","item":"tax","currency":"INR","count":null,"amount":0},{"section":"cover","item":"surplus","currency":"INR","count":null,"amount":0}]'),
	('2025-03-31', '2025-03-30 18:30:00+00', '2025-03-31 18:30:00+00', '{3,2,2,2}', '2025-04-02 04:30:00.140935+00', 'finance-1', '[{"section":"balance","item":"gateway_receivable:main","currency":"INR","count":null,"amount":900},{"section":"balance","item":"wallet:*","currency":"INR","count":null,"amount":900},{"section":"cover","item":"cash","currency":"INR","count":null,"amount":0},{"section":"cover","item":"receivables","currency":"INR","count":null,"amount":900},{"section":"cover","item":"sellers","currency":"INR","count":null,"amount":0},{"section":"cover","item":"wallets","currency":"INR","count":null,"amount":900},{"section":"cover","item":"refunds","currency":"INR","count":null,"amount":0},{"section":"cover","item":"disputes","currency":"INR","count":null,"amount":0},{"section":"cover","item":"suspense","currency":"INR","count":null,"amount":0},{"section":"cover","item":"tax","currency":"INR","count":null,"amount":0},{"section":"cover","item":"surplus","currency":"INR","count":null,"amount":0}]'),
	('2025-04-01', '2025-03-31 18:30:00+00', '2025-04-01 18:30:00+00', '{4,3,3,3}', '2025-04-02 04:30:00.162062+00', 'finance-1', '[{"section":"balance","item":"gateway_receivable:main","currency":"INR","count":null,"amount":900},{"section":"balance","item":"wallet:*","currency":"INR","count":null,"amount":900},{"section":"cover","item":"cash","currency":"INR","count":null,"amount":0},{"section":"cover","item":"receivables","currency":"INR","count":null,"amount":900},{"section":"cover","item":"sellers","currency":"INR","count":null,"amount":0},{"section":"cover","item":"wallets","currency":"INR","count":null,"amount":900},{"section":"cover","item":"refunds","currency":"INR","count":null,"amount":0},{"section":"cover","item":"disputes","currency":"INR","count":null,"amount":0},{"section":"cover","item":"suspense","currency":"INR","count":null,"amount":0},{"section":"cover","item":"tax","currency":"INR","count":null,"amount":0},{"section":"cover","item":"surplus","currency":"INR","count":null,"amount":0}]');
INSERT INTO ledger.lanes VALUES
	(0, 5, '\x7783ad302034f50f16ee39b1ad968da11b89f562066b81fad68d98e941ceb6e0', '2027-01-04 17:55:22.132082+00'),
	(1, 3, '\x67fed55ed8d9758eae55ba07831f82cf1a57e9f58f3849b7c31e39dff382d954', '2025-04-02 04:30:00.164177+00'),
	(2, 3, '\x0c75b7f4f53e5cbdeb762457faf6b69395601862790f5be5cfe85c6aff26ce16', '2025-04-02 04:30:00.164186+00'),
	(3, 3, '\x89e7194206fe948001cdea7ff4c3fd18a7c9a9d759363c262011840a74a16690', '2025-04-02 04:30:00.164194+00');
INSERT INTO ledger.migrations VALUES
	('001_ledger.sql', '2027-01-04 17:55:18.733789+00'),
	('002_closing_and_archive.sql', '2027-01-04 17:55:18.733789+00');
INSERT INTO ledger.movements VALUES
	('gateway_receivable:main', 'INR', 0, '2025-03-30 04:30:00.658432+00', 1, '{1}', 900),
	('wallet:b_7', 'INR', 0, '2025-03-30 04:30:00.658432+00', 1, '{1}', -900),
	('gateway_receivable:main', 'INR', 0, '2027-01-04 17:55:22.132082+00', 5, '{5}', 1800),
	('wallet:b_7', 'INR', 0, '2027-01-04 17:55:22.132082+00', 5, '{5}', -1800);
INSERT INTO ledger.postings VALUES
	(0, 2, 'day:2025-03-30:1830:0', 'day_close', 0, 'INR', '2025-03-30 18:30:00+00', '2025-04-02 04:30:00.042766+00', '{}', '{}', '{}', '', '\x5088bf6ecbc28f9586abbe872056cdc3ac64f326b90fffeaf278e0452d461296'),
	(1, 1, 'day:2025-03-30:1830:1', 'day_close', 1, 'INR', '2025-03-30 18:30:00+00', '2025-04-02 04:30:00.050736+00', '{}', '{}', '{}', '', '\x256af2beadecb2d4312baf54ae9181f20453b87917db7174d6a8ef4f12d0039e'),
	(2, 1, 'day:2025-03-30:1830:2', 'day_close', 2, 'INR', '2025-03-30 18:30:00+00', '2025-04-02 04:30:00.069973+00', '{}', '{}', '{}', '', '\xc1a15763872ae65570f9f50c3007651da9b0a3caaec26722aa1d3204359071b4'),
	(3, 1, 'day:2025-03-30:1830:3', 'day_close', 3, 'INR', '2025-03-30 18:30:00+00', '2025-04-02 04:30:00.085552+00', '{}', '{}', '{}', '', '\xe91c160251151e85af90b481d2ae8e61cde2a94c4602634864a08c40b711b349'),
	(0, 3, 'day:2025-03-31:1830:0', 'day_close', 0, 'INR', '2025-03-31 18:30:00+00', '2025-04-02 04:30:00.1527+00', '{}', '{}', '{}', '', '\x6d9db6356892d829a84cbe96757b40dae4a0da5b18cb3bca55c0efa299d7f11c'),
	(1, 2, 'day:2025-03-31:1830:1', 'day_close', 1, 'INR', '2025-03-31 18:30:00+00', '2025-04-02 04:30:00.152767+00', '{}', '{}', '{}', '', '\x094415369a655b83954eb7c9d8e2956c37758c27e97960c67525eb7ccc26af1a'),
	(2, 2, 'day:2025-03-31:1830:2', 'day_close', 2, 'INR', '2025-03-31 18:30:00+00', '2025-04-02 04:30:00.152779+00', '{}', '{}', '{}', '', '\xb596254b06a992c72233ef2d35ed5bb009d22f026b22effe540646a5579745c8'),
	(3, 2, 'day:2025-03-31:1830:3', 'day_close', 3, 'INR', '2025-03-31 18:30:00+00', '2025-04-02 04:30:00.152788+00', '{}', '{}', '{}', '', '\x1718272e56949e2c3a29fc6b70732fefc21ecbcb0fb60e830802b2c099fd3380'),
	(0, 4, 'day:2025-04-01:1830:0', 'day_close', 0, 'INR', '2025-04-01 18:30:00+00', '2025-04-02 04:30:00.16413+00', '{}', '{}', '{}', '', '\x76319ecd3ba3d3b4368ae9784203f09024815cc0e0a11afc73cbfd635991b1b3'),
	(1, 3, 'day:2025-04-01:1830:1', 'day_close', 1, 'INR', '2025-04-01 18:30:00+00', '2025-04-02 04:30:00.164177+00', '{}', '{}', '{}', '', '\x67fed55ed8d9758eae55ba07831f82cf1a57e9f58f3849b7c31e39dff382d954'),
	(2, 3, 'day:2025-04-01:1830:2', 'day_close', 2, 'INR', '2025-04-01 18:30:00+00', '2025-04-02 04:30:00.164186+00', '{}', '{}', '{}', '', '\x0c75b7f4f53e5cbdeb762457faf6b69395601862790f5be5cfe85c6aff26ce16'),
	(3, 3, 'day:2025-04-01:1830:3', 'day_close', 3, 'INR', '2025-04-01 18:30:00+00', '2025-04-02 04:30:00.164194+00', '{}', '{}', '{}', '', '\x89e7194206fe948001cdea7ff4c3fd18a7c9a9d759363c262011840a74a16690'),
	(0, 5, 'pay_1a2e1d76da21491ec21627fb7840dec:1', 'topup', 236, 'INR', '2027-01-04 17:55:22.086199+00', '2027-01-04 17:55:22.132082+00', '{gateway_receivable:main,wallet:b_7}', '{900,-900}', '{"",""}', '', '\x7783ad302034f50f16ee39b1ad968da11b89f562066b81fad68d98e941ceb6e0');
INSERT INTO payments.api_keys VALUES
	('key_1aef5465acf20759', '\x6e67824585b2f316dfd88445f11f25f7cdc49a18b53dbabf8cc81dc79df468e2', 'finance-1', 'finance', NULL, '2027-01-04 17:55:19.06901+00', NULL),
	('key_a4f3bc2035826c33', '\x600620c6d385723b8f6381619cff6769231180eec5e1fd3b8f284f884939c2fc', 'service', 'service', NULL, '2027-01-04 17:55:19.112532+00', NULL),
	('key_2c8201fdfacbb0d7', '\xb8930e44d54e800d23b3071d9fe587ba7f0ed6a9eee0c03c02636c4f479adaa2', 'finance', 'finance', NULL, '2027-01-04 17:55:19.144667+00', NULL);
INSERT INTO payments.audit_log OVERRIDING SYSTEM VALUE VALUES
	(1, '2027-01-04 17:55:19.06901+00', 'test', 'key.created', 'key_1aef5465acf20759', '{"name":"finance-1","role":"finance","seller_id":null}'),
	(2, '2027-01-04 17:55:19.110444+00', 'finance-1', 'seller.registered', 's_17', '{"name":["","Kaveri Looms"],"pan":[null,"******939F"],"gstin":[null,"27AAPFU0939F1ZV"]}'),
	(3, '2027-01-04 17:55:19.110444+00', 'finance-1', 'bank_account.registered', 's_17', '{"id":"ba_195e5504e4895cc1c917148dd7dd95e","account_last4":"0123","ifsc":"HDFC0000001","asked_by":"finance-1","asked_at":"2025-03-30T04:30:00.264575Z","effective_at":"2025-03-30T04:30:00.264575Z","approved_by":null}'),
	(4, '2027-01-04 17:55:19.112532+00', 'test', 'key.created', 'key_a4f3bc2035826c33', '{"name":"service","role":"service","seller_id":null}'),
	(5, '2027-01-04 17:55:19.144667+00', 'test', 'key.created', 'key_2c8201fdfacbb0d7', '{"name":"finance","role":"finance","seller_id":null}'),
	(6, '2027-01-04 17:55:20.484168+00', 'cli:root', 'file imported', 'file:1', '{"id":1,"sha256":"3d87f785b732d9f11574e842e4af2f7adb5686b2bd825b86c5d357c9d01d7853","gateway":"main","name":"with-contacts.csv","size":251,"lines":1,"new_lines":1,"imported_at":"2027-01-04T17:55:20.484168Z","imported_by":"cli:root"}'),
	(7, '2027-01-04 17:55:21.366151+00', 'service', 'webhook_endpoint.created', 'whe_1a2e1d76c96f471ac9e8887164c03c0', '{"url":"http://127.0.0.1:22701/hook","event_types":["payment.pending"],"description":null,"seller_id":null}'),
	(8, '2027-01-04 17:55:23.075407+00', 'cli:root', 'file imported', 'file:2', '{"id":2,"sha256":"77024a12161b52e8fc1ecac26b0c32a6cd6ad90372182e3d14adba84cbcbab47","gateway":"main","name":"with-contacts.csv","size":414,"lines":2,"new_lines":1,"imported_at":"2027-01-04T17:55:23.075407Z","imported_by":"cli:root"}'),
	(9, '2027-01-04 17:55:23.367428+00', 'service', 'webhook_endpoint.disabled', 'whe_1a2e1d76c96f471ac9e8887164c03c0', '{"seller_id":null}');
INSERT INTO payments.bank_accounts VALUES
	('s_17', 1, 'ba_195e5504e4895cc1c917148dd7dd95e', 'sec_3fd8b2a48ff1115b2aa5460d96d75f30', '0123', 'HDFC0000001', 'finance-1', '2025-03-30 04:30:00.264575+00', '2025-03-30 04:30:00.264575+00', NULL, NULL);
INSERT INTO payments.catch_ups VALUES
	('main', '2025-03-30 04:30:00.100898+00', '2025-03-30 05:30:00.100898+00');
INSERT INTO payments.history VALUES
	('pay_1a2e1d76da21491ec21627fb7840dec', 236, 1, '2027-01-04 17:55:21.653578+00', 'pending', 'api:service', 'routed to main: only choice', '\x'),
	('pay_1a2e1d76da21491ec21627fb7840dec', 236, 2, '2027-01-04 17:55:21.67779+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f376664376230643435313236363231313562333837393165222c227265666572656e6365223a227061795f31613265316437366461323134393165633231363237666237383430646563222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3930302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c227061796572223a7b226d6f62696c65223a222b393139383132333435363730222c2261646472657373223a223230332e302e3131332e3737227d7d'),
	('pay_1a2e1d76da21491ec21627fb7840dec', 236, 4, '2027-01-04 17:55:22.086199+00', 'captured', 'lookup:main', '', '\x7b226964223a2263685f376664376230643435313236363231313562333837393165222c227265666572656e6365223a227061795f31613265316437366461323134393165633231363237666237383430646563222c22737461747573223a226361707475726564222c22616d6f756e74223a3930302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a3930302c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c227061796572223a7b226d6f62696c65223a222b393139383132333435363730222c2261646472657373223a223230332e302e3131332e3737227d2c2272726e223a22393334343131343031363939227d'),
	('pay_1a2e1d76f831a4ace7f6a46933e2254', 84, 1, '2027-01-04 17:55:22.115331+00', 'pending', 'api:service', 'routed to main: issued the token', '\x'),
	('pay_1a2e1d76f831a4ace7f6a46933e2254', 84, 2, '2027-01-04 17:55:22.129712+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f656134663263363861616462316234356331653734616462222c227265666572656e6365223a227061795f31613265316437366638333161346163653766366134363933336532323534222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c227061796572223a7b226d6f62696c65223a222b393139383132333435363730222c2261646472657373223a223230332e302e3131332e3737227d7d'),
	('pay_1a2e1d76f831a4ace7f6a46933e2254', 84, 4, '2027-01-04 17:55:22.502237+00', 'failed', 'lookup:main', '', '\x7b226964223a2263685f656134663263363861616462316234356331653734616462222c227265666572656e6365223a227061795f31613265316437366638333161346163653766366134363933336532323534222c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c227061796572223a7b226d6f62696c65223a222b393139383132333435363730222c2261646472657373223a223230332e302e3131332e3737227d2c226661696c7572655f726561736f6e223a22746f6b5f617368613451783831206465636c696e656420666f722039383132333435363730227d'),
	('pay_1a2e1d77445e8da99b9d8a60cf0f7b2', 178, 1, '2027-01-04 17:55:23.333982+00', 'pending', 'api:service', 'routed to main: issued the token', '\x'),
	('pay_1a2e1d77445e8da99b9d8a60cf0f7b2', 178, 2, '2027-01-04 17:55:23.34161+00', 'pending', 'reply:main', '', '\x7b226964223a2263685f656435366236316566343662303336353562373037363634222c227265666572656e6365223a227061795f31613265316437373434356538646139396239643861363063663066376232222c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c2263617074757265645f616d6f756e74223a302c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c227061796572223a7b226d6f62696c65223a222b393139383132333435363730222c2261646472657373223a223230332e302e3131332e3737227d7d');
INSERT INTO payments.idempotency_keys VALUES
	('\x4def71dfa76bedacec82127eab705168', 77, '\xa6cbd65129ae48317b2614a12fce6789', 'pay_195e5504e53622214ab8f168a2828ec', 'pay_195e5504e53622214ab8f168a2828ec', '2025-03-30 04:30:00.291654+00', 201, '\x7b226964223a227061795f31393565353530346535333632323231346162386631363861323832386563222c226f726465725f6964223a2277616c6c65743a625f37222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3930302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633361353361666439343931656633366232366132623963222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032352d30332d33305430343a33303a30302e3239313530345a222c22657870697265735f6174223a22323032352d30332d33305430353a30303a30302e3239313530345a222c2276657273696f6e223a327d'),
	('\xaf1723833eb0241d5eede88a7f76931d', 175, '\xab8471596bdc142b7f3e78d374e1865d', 'pay_195e5504fbe359cabf99ab9152630f4', 'pay_195e5504fbe359cabf99ab9152630f4', '2025-03-30 04:30:00.639421+00', 201, '\x7b226964223a227061795f31393565353530346662653335396361626639396162393135323633306634222c226f726465725f6964223a226f72645f6661696c65645f6f6c64222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f346663323864633965313736666265643938616437323962222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032352d30332d33305430343a33303a30302e3633393134355a222c22657870697265735f6174223a22323032352d30332d33305430353a30303a30302e3633393134355a222c2276657273696f6e223a327d'),
	('\x1a48c9af8737e3609598ea2171e7690f', 26, '\xa6cbd65129ae48317b2614a12fce6789', 'pay_1a2e1d76da21491ec21627fb7840dec', 'pay_1a2e1d76da21491ec21627fb7840dec', '2027-01-04 17:55:21.653704+00', 201, '\x7b226964223a227061795f31613265316437366461323134393165633231363237666237383430646563222c226f726465725f6964223a2277616c6c65743a625f37222c22617474656d7074223a322c22737461747573223a2270656e64696e67222c22616d6f756e74223a3930302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f376664376230643435313236363231313562333837393165222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32312e3635333537385a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32312e3635333537385a222c2276657273696f6e223a327d'),
	('\xb9816ab8316b9d2b8f9c675001d954fe', 185, '\x5d19e9dd446eb02283bf65dbf1f2f475', 'pay_1a2e1d77445e8da99b9d8a60cf0f7b2', 'pay_1a2e1d77445e8da99b9d8a60cf0f7b2', '2027-01-04 17:55:23.334066+00', 201, '\x7b226964223a227061795f31613265316437373434356538646139396239643861363063663066376232222c226f726465725f6964223a226f72645f70656e64696e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656435366236316566343662303336353562373037363634222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32332e3333333938325a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32332e3333333938325a222c2276657273696f6e223a327d'),
	('\xd56540f9051788a727bf3dfc548dee80', 213, '\x86dcdc03f9ec2636248509fed6177a0f', 'pay_1a2e1d76f831a4ace7f6a46933e2254', 'pay_1a2e1d76f831a4ace7f6a46933e2254', '2027-01-04 17:55:22.115409+00', 201, '\x7b226964223a227061795f31613265316437366638333161346163653766366134363933336532323534222c226f726465725f6964223a226f72645f6661696c65645f6e6577222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656134663263363861616462316234356331653734616462222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32322e3131353333315a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32322e3131353333315a222c2276657273696f6e223a327d');
INSERT INTO payments.key_in_force VALUES
	(true, 'b8e92b2c02e10c00');
INSERT INTO payments.last_known_whole VALUES
	('726');
INSERT INTO payments.migrations VALUES
	('001_payments.sql', '2027-01-04 17:55:18.524163+00'),
	('002_operators.sql', '2027-01-04 17:55:18.524163+00'),
	('003_back_office.sql', '2027-01-04 17:55:18.524163+00'),
	('004_webhooks.sql', '2027-01-04 17:55:18.524163+00'),
	('005_recon.sql', '2027-01-04 17:55:18.524163+00'),
	('006_payouts.sql', '2027-01-04 17:55:18.524163+00'),
	('007_archive.sql', '2027-01-04 17:55:18.524163+00'),
	('008_schedule.sql', '2027-01-04 17:55:18.524163+00'),
	('009_cluster.sql', '2027-01-04 17:55:18.524163+00'),
	('010_restore.sql', '2027-01-04 17:55:18.524163+00'),
	('011_monitoring.sql', '2027-01-04 17:55:18.524163+00'),
	('012_console.sql', '2027-01-04 17:55:18.524163+00');
INSERT INTO payments.money_events VALUES
	('pay_195e5504e53622214ab8f168a2828ec:1', 236, 'null'),
	('pay_1a2e1d76da21491ec21627fb7840dec:1', 236, '["pay_1a2e1d76da21491ec21627fb7840dec:1","topup",236,"INR","2027-01-04T17:55:22.086199Z",[["gateway_receivable:main",900,""],["wallet:b_7",-900,""]],""]');
INSERT INTO payments.orders VALUES
	('ord_failed_old', 244, 2, 'open', '{"id":"ord_failed_old","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2025-03-30T04:30:00.639145Z","attempts":1,"revision":2}'),
	('wallet:b_7', 236, 4, 'open', '{"id":"wallet:b_7","amount":0,"currency":"INR","splits":[],"created_at":"2025-03-30T04:30:00.291504Z","attempts":2,"revision":4}'),
	('ord_failed_new', 84, 2, 'open', '{"id":"ord_failed_new","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T17:55:22.115331Z","attempts":1,"revision":2}'),
	('ord_pending', 178, 1, 'open', '{"id":"ord_pending","amount":100000,"currency":"INR","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"created_at":"2027-01-04T17:55:23.333982Z","attempts":1,"live_payment_id":"pay_1a2e1d77445e8da99b9d8a60cf0f7b2","revision":1}');
INSERT INTO payments.outbox VALUES
	('obx_195e5504e6bfb01bb88ba1256ad1f94', 148, '{"\\x7b226964223a227061795f313935653535303465353336323232313461623866313638613238323865632d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31393565353530346535333632323231346162386631363861323832386563222c2274696d65223a22323032352d30332d33305430343a33303a30302e3239393735325a222c2264617461223a7b226964223a227061795f31393565353530346535333632323231346162386631363861323832386563222c226f726465725f6964223a2277616c6c65743a625f37222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3930302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633361353361666439343931656633366232366132623963222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032352d30332d33305430343a33303a30302e3239313530345a222c22657870697265735f6174223a22323032352d30332d33305430353a30303a30302e3239313530345a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:55:19.139261+00'),
	('obx_195e5504fb03cd045ad065f7e50fa7d', 125, '{"\\x7b226964223a227061795f313935653535303465353336323232313461623866313638613238323865632d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31393565353530346535333632323231346162386631363861323832386563222c2274696d65223a22323032352d30332d33305430343a33303a30302e3632343539335a222c2264617461223a7b226964223a227061795f31393565353530346535333632323231346162386631363861323832386563222c226f726465725f6964223a2277616c6c65743a625f37222c22617474656d7074223a312c22737461747573223a226361707475726564222c22616d6f756e74223a3930302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3930302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22303831383331303137323736222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f633361353361666439343931656633366232366132623963222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032352d30332d33305430343a33303a30302e3239313530345a222c22657870697265735f6174223a22323032352d30332d33305430353a30303a30302e3239313530345a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:55:19.468619+00'),
	('obx_195e5504fc4563a552a27fc6a73afb6', 182, '{"\\x7b226964223a227061795f313935653535303466626533353963616266393961623931353236333066342d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31393565353530346662653335396361626639396162393135323633306634222c2274696d65223a22323032352d30332d33305430343a33303a30302e3634343732375a222c2264617461223a7b226964223a227061795f31393565353530346662653335396361626639396162393135323633306634222c226f726465725f6964223a226f72645f6661696c65645f6f6c64222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f346663323864633965313736666265643938616437323962222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032352d30332d33305430343a33303a30302e3633393134355a222c22657870697265735f6174223a22323032352d30332d33305430353a30303a30302e3633393134355a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:55:19.484066+00'),
	('obx_195e5505141f37ee74f41f850924b9c', 156, '{"\\x7b226964223a227061795f313935653535303466626533353963616266393961623931353236333066342d342d30222c2274797065223a227061796d656e742e6661696c6564222c227375626a656374223a227061795f31393565353530346662653335396361626639396162393135323633306634222c2274696d65223a22323032352d30332d33305430343a33303a30312e3032353137315a222c2264617461223a7b226964223a227061795f31393565353530346662653335396361626639396162393135323633306634222c226f726465725f6964223a226f72645f6661696c65645f6f6c64222c22617474656d7074223a312c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a22746f6b5f617368613451783831206465636c696e656420666f722039383132333435363730222c2262757965725f6d657373616765223a2254686973207061796d656e7420646964206e6f7420676f207468726f7567682e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2070617920796f7572206f72646572206f722062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f346663323864633965313736666265643938616437323962222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032352d30332d33305430343a33303a30302e3633393134355a222c22657870697265735f6174223a22323032352d30332d33305430353a30303a30302e3633393134355a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:55:19.86496+00'),
	('obx_1a2e1d76dcd8981cf253161ce00e6d3', 211, '{"\\x7b226964223a227061795f316132653164373664613231343931656332313632376662373834306465632d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265316437366461323134393165633231363237666237383430646563222c2274696d65223a22323032372d30312d30345431373a35353a32312e3637373739305a222c2264617461223a7b226964223a227061795f31613265316437366461323134393165633231363237666237383430646563222c226f726465725f6964223a2277616c6c65743a625f37222c22617474656d7074223a322c22737461747573223a2270656e64696e67222c22616d6f756e74223a3930302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f376664376230643435313236363231313562333837393165222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32312e3635333537385a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32312e3635333537385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:55:21.678112+00'),
	('obx_1a2e1d76f66d5c765f09dbcb69c1836', 54, '{"\\x7b226964223a227061795f316132653164373664613231343931656332313632376662373834306465632d342d30222c2274797065223a227061796d656e742e6361707475726564222c227375626a656374223a227061795f31613265316437366461323134393165633231363237666237383430646563222c2274696d65223a22323032372d30312d30345431373a35353a32322e3038363139395a222c2264617461223a7b226964223a227061795f31613265316437366461323134393165633231363237666237383430646563222c226f726465725f6964223a2277616c6c65743a625f37222c22617474656d7074223a322c22737461747573223a226361707475726564222c22616d6f756e74223a3930302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a3930302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a22746f707570222c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a22393334343131343031363939222c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e74207761732072656365697665642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f376664376230643435313236363231313562333837393165222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32312e3635333537385a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32312e3635333537385a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:55:22.086556+00'),
	('obx_1a2e1d76f915094c6c12191b7e25d9e', 158, '{"\\x7b226964223a227061795f316132653164373666383331613461636537663661343639333365323235342d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265316437366638333161346163653766366134363933336532323534222c2274696d65223a22323032372d30312d30345431373a35353a32322e3132393731325a222c2264617461223a7b226964223a227061795f31613265316437366638333161346163653766366134363933336532323534222c226f726465725f6964223a226f72645f6661696c65645f6e6577222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656134663263363861616462316234356331653734616462222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32322e3131353333315a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32322e3131353333315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:55:22.130025+00'),
	('obx_1a2e1d77106cb0cf873da69a0f5c588', 136, '{"\\x7b226964223a227061795f316132653164373666383331613461636537663661343639333365323235342d342d30222c2274797065223a227061796d656e742e6661696c6564222c227375626a656374223a227061795f31613265316437366638333161346163653766366134363933336532323534222c2274696d65223a22323032372d30312d30345431373a35353a32322e3530323233375a222c2264617461223a7b226964223a227061795f31613265316437366638333161346163653766366134363933336532323534222c226f726465725f6964223a226f72645f6661696c65645f6e6577222c22617474656d7074223a312c22737461747573223a226661696c6564222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a22746f6b5f617368613451783831206465636c696e656420666f722039383132333435363730222c2262757965725f6d657373616765223a2254686973207061796d656e7420646964206e6f7420676f207468726f7567682e204966206d6f6e6579206c65667420796f7572206163636f756e742c2069742077696c6c2070617920796f7572206f72646572206f722062652072657475726e65642e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656134663263363861616462316234356331653734616462222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32322e3131353333315a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32322e3131353333315a222c2276657273696f6e223a337d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:55:22.502598+00'),
	('obx_1a2e1d7744da61d4dc74d0ff0d4f67e', 126, '{"\\x7b226964223a227061795f316132653164373734343565386461393962396438613630636630663762322d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265316437373434356538646139396239643861363063663066376232222c2274696d65223a22323032372d30312d30345431373a35353a32332e3334313631305a222c2264617461223a7b226964223a227061795f31613265316437373434356538646139396239643861363063663066376232222c226f726465725f6964223a226f72645f70656e64696e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656435366236316566343662303336353562373037363634222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32332e3333333938325a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32332e3333333938325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d"}', NULL, NULL, '2027-01-04 17:55:23.341862+00');
INSERT INTO payments.payments VALUES
	('pay_195e5504e53622214ab8f168a2828ec', 236, 'wallet:b_7', 1, 'upi', 900, 'INR', '2025-03-30 04:30:00.291504+00', 5, 'captured', 'main', 'ch_c3a53afd9491ef36b26a2b9c', '081831017276', 'topup', 900, 'INR', 0, '2025-03-30 04:30:00.624593+00', NULL, '{"archived":"2025-03"}'),
	('pay_195e5504fbe359cabf99ab9152630f4', 244, 'ord_failed_old', 1, 'card', 100000, 'INR', '2025-03-30 04:30:00.639145+00', 9, 'failed', 'main', 'ch_4fc28dc9e176fbed98ad729b', NULL, NULL, 0, '', 0, NULL, NULL, '{"archived":"2025-03"}'),
	('pay_1a2e1d76da21491ec21627fb7840dec', 236, 'wallet:b_7', 2, 'upi', 900, 'INR', '2027-01-04 17:55:21.653578+00', 4, 'captured', 'main', 'ch_7fd7b0d4512662115b38791e', '934411401699', 'topup', 900, 'INR', 0, '2027-01-04 17:55:22.086199+00', NULL, '{"id":"pay_1a2e1d76da21491ec21627fb7840dec","order_id":"wallet:b_7","attempt":2,"amount":900,"currency":"INR","method":"upi","splits":[],"instrument":{"flow":"collect","vpa":"asha.verma@okbank","email":"Asha.Verma@example.in","phone":"+919812345670","return_url":"https://shop.example/thanks/asha-7731","ip":"203.0.113.77","user_agent":"Kirana/7.1"},"created_at":"2027-01-04T17:55:21.653578Z","updated_at":"2027-01-04T17:55:22.086199Z","expires_at":"2027-01-04T18:25:21.653578Z","errand":["2027-01-04T17:55:21.653578Z",null,1,1,"2027-01-04T17:55:21.653578Z","2027-01-04T17:55:21.653578Z"],"status":"captured","buyer_id":"b_7","gateway":"main","route_reason":"only choice","gateway_id":"ch_7fd7b0d4512662115b38791e","rrn":"934411401699","funds":"topup","taken":900,"taken_currency":"INR","captured_at":"2027-01-04T17:55:22.086199Z","shares":[["",900,[0,0,0,0],[0,0,0,0],0,0]],"booked":[["gateway_receivable:main",900,""],["wallet:b_7",-900,""]],"postings":1,"version":3,"revision":4}'),
	('pay_1a2e1d77445e8da99b9d8a60cf0f7b2', 178, 'ord_pending', 1, 'card', 100000, 'INR', '2027-01-04 17:55:23.333982+00', 2, 'pending', 'main', 'ch_ed56b61ef46b03655b707664', NULL, NULL, 0, '', 0, NULL, '2027-01-04 17:55:23.633982+00', '{"id":"pay_1a2e1d77445e8da99b9d8a60cf0f7b2","order_id":"ord_pending","attempt":1,"amount":100000,"currency":"INR","method":"card","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"token":"tok_asha4Qx81","email":"Asha.Verma@example.in","phone":"+919812345670","return_url":"https://shop.example/thanks/asha-7731","ip":"203.0.113.77","user_agent":"Kirana/7.1"},"created_at":"2027-01-04T17:55:23.333982Z","updated_at":"2027-01-04T17:55:23.341610Z","expires_at":"2027-01-04T18:25:23.333982Z","errand":["2027-01-04T17:55:23.333982Z","2027-01-04T17:55:23.633982Z",0,1,"2027-01-04T17:55:23.333982Z","2027-01-04T17:55:23.333982Z"],"buyer_id":"b_7","gateway":"main","route_reason":"issued the token","gateway_id":"ch_ed56b61ef46b03655b707664","next_action":{"type":"redirect","url":"https://pay.example/?back=https%3A%2F%2Fshop.example%2Fthanks%2Fasha-7731"},"version":2,"revision":2}'),
	('pay_1a2e1d76f831a4ace7f6a46933e2254', 84, 'ord_failed_new', 1, 'card', 100000, 'INR', '2027-01-04 17:55:22.115331+00', 8, 'failed', 'main', 'ch_ea4f2c68aadb1b45c1e74adb', NULL, NULL, 0, '', 0, NULL, '2027-01-04 17:55:23.590614+00', '{"id":"pay_1a2e1d76f831a4ace7f6a46933e2254","order_id":"ord_failed_new","attempt":1,"amount":100000,"currency":"INR","method":"card","splits":[{"seller_id":"s_17","amount":100000,"taxable_amount":100000}],"instrument":{"token":"tok_asha4Qx81","email":"Asha.Verma@example.in","phone":"+919812345670","return_url":"https://shop.example/thanks/asha-7731","ip":"203.0.113.77","user_agent":"Kirana/7.1"},"created_at":"2027-01-04T17:55:22.115331Z","updated_at":"2027-01-04T17:55:22.502237Z","expires_at":"2027-01-04T18:25:22.115331Z","errand":["2027-01-04T17:55:22.115331Z","2027-01-04T17:55:23.590614Z",3,1,"2027-01-04T17:55:22.115331Z","2027-01-04T17:55:22.115331Z"],"status":"failed","buyer_id":"b_7","gateway":"main","route_reason":"issued the token","gateway_id":"ch_ea4f2c68aadb1b45c1e74adb","next_action":{"type":"redirect","url":"https://pay.example/?back=https%3A%2F%2Fshop.example%2Fthanks%2Fasha-7731"},"failure_reason":"tok_asha4Qx81 declined for 9812345670","closed_at":"2027-01-04T17:55:22.502237Z","version":3,"revision":8}');
INSERT INTO payments.schedule VALUES
	(true, NULL, NULL, '-infinity');
INSERT INTO payments.secrets VALUES
	('sec_3fd8b2a48ff1115b2aa5460d96d75f30', 'b8e92b2c02e10c00', '\x64afae82e18dbb4659468281c70e9cdad31f51f6cf620e87790208b015a525e8ec84d6d82cf6b759c993fa', false),
	('sec_af5ee773db595bd4290a99b4592ec7c9', 'b8e92b2c02e10c00', '\xe78da756d3b728918c2a2159582a3a2bbeb4b6760b72323232d6904b26210c2146007ac8ec205f2e0effc396ef41a28bb378f82c505ff137834af7fafbfcc49f9984b47bdc83eae6e7ab219d75a5', false);
INSERT INTO payments.sellers VALUES
	('s_17', 1, 'Kaveri Looms', 'AAPFU0939F', '27AAPFU0939F1ZV', NULL, false);
INSERT INTO payments.settlement_batches OVERRIDING SYSTEM VALUE VALUES
	(1, 'main', 'setl_c977dcb89cfb4ff1', 'INR', '2027-01-04', 'SNDBCN0890963615', '{SNDBCN0890963615}', 1, 900, 5, 1, DEFAULT, 0, 1, 0, NULL, true, 0, '[]', NULL),
	(3, 'main', 'setl_620f76a7df10d9a7', 'INR', '2027-01-04', 'SNDBCN4777599185', '{SNDBCN4777599185}', 1, 900, 5, 1, DEFAULT, 0, 2, 0, NULL, true, 0, '[]', NULL);
INSERT INTO payments.settlement_lines VALUES
	(1, 1, 1, 2, 900, 5, 1, 99, 'payment', 'ch_c3a53afd9491ef36b26a2b9c', 'pay_195e5504e53622214ab8f168a2828ec', NULL, NULL),
	(3, 2, 2, 3, 900, 5, 1, 101, 'payment', 'ch_7fd7b0d4512662115b38791e', 'pay_1a2e1d76da21491ec21627fb7840dec', NULL, NULL);
INSERT INTO payments.source_chunks VALUES
	(2, 1, 1, '\x78018dcebb6ec3300c05d0bddfc21a222d89d2d6d7d225430b743568896a02c44e602b68fcf7b59bae05ba90c4c5057166adf5a8838eb53b64b8d409e69f2477a711ea725698b4e8a46352f894aa5fb26c45194e97b14251852a57489769ab2ceb31d7d3a0d3ddfae5d8a5c89c531f622abd2d05e17df7f2f4bc33219ae85b8f0ec810df1bbc3716ceb26c8c6d77189d3a67acbad613115ae943411f8402054d90f65d6ac5b55272b411b5b4be272fd4c704b131064c63dc36105e776ff038efa5f9d0699007bdca703e6a73186f444fa6b017ce054d8ec2bf44cbcc2e460c7f13851433fb2c2b6f2524424f5c7a0ed6e41b914be6de64eb90bc2744d7b781d7eaff89df2dbb7db8');
INSERT INTO payments.source_files OVERRIDING SYSTEM VALUE VALUES
	(1, '\x3d87f785b732d9f11574e842e4af2f7adb5686b2bd825b86c5d357c9d01d7853', 'main', 'with-contacts.csv', 251, 1, 1, '2025-03-30 04:30:01.845195+00', 'cli:root'),
	(2, '\x77024a12161b52e8fc1ecac26b0c32a6cd6ad90372182e3d14adba84cbcbab47', 'main', 'with-contacts.csv', 414, 2, 1, '2027-01-04 17:55:23.075407+00', 'cli:root');
INSERT INTO payments.stray_events VALUES
	('main', 'evt_new', 0, '2027-01-04 17:55:22.531853+00', 'unknown_type', '\x7b2274797065223a202270617965722e75706461746564222c202264617461223a207b226d6f62696c65223a20222b393139383132333435363730227d7d');
INSERT INTO payments.unmatched_parts OVERRIDING SYSTEM VALUE VALUES
	(1, 'main'),
	(2, 'main');
INSERT INTO payments.webhook_deliveries VALUES
	('whe_1a2e1d76c96f471ac9e8887164c03c0', 'whd_1a2e1d76ddccd0ae0096a5fa6bca9c0', 192, 'pay_1a2e1d76da21491ec21627fb7840dec-2-0', 'payment.pending', '\x7b226964223a227061795f316132653164373664613231343931656332313632376662373834306465632d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265316437366461323134393165633231363237666237383430646563222c2274696d65223a22323032372d30312d30345431373a35353a32312e3637373739305a222c2264617461223a7b226964223a227061795f31613265316437366461323134393165633231363237666237383430646563222c226f726465725f6964223a2277616c6c65743a625f37222c22617474656d7074223a322c22737461747573223a2270656e64696e67222c22616d6f756e74223a3930302c2263757272656e6379223a22494e52222c226d6574686f64223a22757069222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a6e756c6c2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f376664376230643435313236363231313562333837393165222c22726f7574655f726561736f6e223a226f6e6c792063686f696365222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32312e3635333537385a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32312e3635333537385a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 17:55:21.692359+00', '2027-01-04 17:55:21.692359+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T17:55:21.726090Z\",\"url\":\"http://127.0.0.1:22701/hook\",\"duration_ms\":1,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2e1d76c96f471ac9e8887164c03c0', 'whd_1a2e1d76fa23d8728912ac50c4abec0', 192, 'pay_1a2e1d76f831a4ace7f6a46933e2254-2-0', 'payment.pending', '\x7b226964223a227061795f316132653164373666383331613461636537663661343639333365323235342d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265316437366638333161346163653766366134363933336532323534222c2274696d65223a22323032372d30312d30345431373a35353a32322e3132393731325a222c2264617461223a7b226964223a227061795f31613265316437366638333161346163653766366134363933336532323534222c226f726465725f6964223a226f72645f6661696c65645f6e6577222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656134663263363861616462316234356331653734616462222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32322e3131353333315a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32322e3131353333315a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 17:55:22.146644+00', '2027-01-04 17:55:22.146644+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T17:55:22.172688Z\",\"url\":\"http://127.0.0.1:22701/hook\",\"duration_ms\":1,\"status\":200,\"detail\":\"said 200\"}"}'),
	('whe_1a2e1d76c96f471ac9e8887164c03c0', 'whd_1a2e1d77452058a6f4d99afc02c61c0', 192, 'pay_1a2e1d77445e8da99b9d8a60cf0f7b2-2-0', 'payment.pending', '\x7b226964223a227061795f316132653164373734343565386461393962396438613630636630663762322d322d30222c2274797065223a227061796d656e742e70656e64696e67222c227375626a656374223a227061795f31613265316437373434356538646139396239643861363063663066376232222c2274696d65223a22323032372d30312d30345431373a35353a32332e3334313631305a222c2264617461223a7b226964223a227061795f31613265316437373434356538646139396239643861363063663066376232222c226f726465725f6964223a226f72645f70656e64696e67222c22617474656d7074223a312c22737461747573223a2270656e64696e67222c22616d6f756e74223a3130303030302c2263757272656e6379223a22494e52222c226d6574686f64223a2263617264222c2263617074757265223a226175746f6d61746963222c2263617074757265645f616d6f756e74223a302c22726566756e6465645f616d6f756e74223a302c2264697370757465645f616d6f756e74223a302c2266756e6473223a6e756c6c2c226c617465223a66616c73652c2273706c697473223a5b7b2273656c6c65725f6964223a22735f3137222c22616d6f756e74223a3130303030302c2274617861626c655f616d6f756e74223a3130303030307d5d2c2262757965725f6964223a22625f37222c226e6578745f616374696f6e223a7b2274797065223a227265646972656374222c2275726c223a2268747470733a2f2f7061792e6578616d706c652f3f6261636b3d687474707325334125324625324673686f702e6578616d706c652532467468616e6b73253246617368612d37373331227d2c2272726e223a6e756c6c2c226661696c7572655f726561736f6e223a6e756c6c2c2262757965725f6d657373616765223a22596f7572207061796d656e7420697320696e2070726f67726573732e20506c6561736520646f206e6f742070617920616761696e2e222c2267617465776179223a226d61696e222c22676174657761795f6964223a2263685f656435366236316566343662303336353562373037363634222c22726f7574655f726561736f6e223a226973737565642074686520746f6b656e222c226d65746164617461223a6e756c6c2c22637265617465645f6174223a22323032372d30312d30345431373a35353a32332e3333333938325a222c22657870697265735f6174223a22323032372d30312d30345431383a32353a32332e3333333938325a222c2276657273696f6e223a327d2c227370656376657273696f6e223a22312e30222c22736f75726365223a22686973616162227d', '2027-01-04 17:55:23.346364+00', '2027-01-04 17:55:23.346364+00', 0, 'delivered', NULL, '{"{\"at\":\"2027-01-04T17:55:23.359079Z\",\"url\":\"http://127.0.0.1:22701/hook\",\"duration_ms\":1,\"status\":200,\"detail\":\"said 200\"}"}');
INSERT INTO payments.webhook_endpoints VALUES
	('whe_1a2e1d76c96f471ac9e8887164c03c0', '', 'http://127.0.0.1:22701/hook', '{payment.pending}', NULL, 'disabled', '2027-01-04 17:55:21.372931+00', '2027-01-04 17:55:21.372931+00', 'sec_af5ee773db595bd4290a99b4592ec7c9', NULL, NULL, '2027-01-04 17:55:23.367567+00');
INSERT INTO payments.webhook_feed VALUES
	(true, NULL);
SELECT pg_catalog.setval('payments.audit_log_id_seq', 9, true);
SELECT pg_catalog.setval('payments.bank_lines_id_seq', 1, false);
SELECT pg_catalog.setval('payments.rate_rules_id_seq', 1, false);
SELECT pg_catalog.setval('payments.schedule_runs_id_seq', 1, false);
SELECT pg_catalog.setval('payments.settlement_batches_id_seq', 3, true);
SELECT pg_catalog.setval('payments.source_files_id_seq', 2, true);
SELECT pg_catalog.setval('payments.unmatched_parts_part_seq', 2, true);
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
