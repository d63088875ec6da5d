"""The SQL of a group commit, for each kind of row that a change can hold."""

from storage.batching import Rows


def fence_guard(name: str, table: str) -> str:
    return f"""
        select item, 'stale' from {name}_in as new left join {table} as old using (id, slot)
        where coalesce(old.revision, 0) <> new.read_at"""


# If another node got in after the guard looked, the revision becomes null, and the table refuses that.
FENCED_REVISION = "revision = case when old.revision = new.read_at then new.revision end"

_ORDER = "id text, slot int2, read_at int4, revision int4, status text, state json"
NEW_ORDERS = Rows(
    "new_orders",
    _ORDER,
    ("insert into orders select id, slot, revision, status, state from new_orders",),
    fence_guard("new_orders", "orders"),
)
CHANGED_ORDERS = Rows(
    "changed_orders",
    _ORDER,
    (
        f"""update orders as old set {FENCED_REVISION}, status = new.status, state = new.state
        from changed_orders as new where (old.id, old.slot) = (new.id, new.slot)""",
    ),
    fence_guard("changed_orders", "orders"),
)

_PAYMENT = """id text, slot int2, revision int4, status text, gateway text, gateway_id text, rrn text, funds text,
    taken int8, taken_currency text, promised int8, captured_at timestamptz, next_check_at timestamptz, state json"""
_CHANGING = [column.split()[0] for column in _PAYMENT.split(",")[3:]]
_ALL = ", ".join(["id, slot, revision, order_id, attempt, method, amount, currency, created_at", *_CHANGING])
NEW_PAYMENTS = Rows(
    "new_payments",
    _PAYMENT + ", order_id text, attempt int4, method text, amount int8, currency text, created_at timestamptz",
    (f"insert into payments ({_ALL}) select {_ALL} from new_payments",),
)
CHANGED_PAYMENTS = Rows(
    "changed_payments",
    _PAYMENT + ", read_at int4",
    (
        f"""update payments as old set {FENCED_REVISION}, {", ".join(f"{name} = new.{name}" for name in _CHANGING)}
        from changed_payments as new where (old.id, old.slot) = (new.id, new.slot)""",
    ),
    fence_guard("changed_payments", "payments"),
)
# It goes to the head of the checker's queue, and any actor that holds a copy of it is fenced off.
WAKES = Rows(
    "wakes",
    "id text, slot int2",
    (
        """update payments as old set revision = old.revision + 1, next_check_at = 'epoch'
        from wakes as new where (old.id, old.slot) = (new.id, new.slot)""",
    ),
)
REFUNDS = Rows(
    "kept_refunds",
    """id text, slot int2, payment_id text, status text, amount int8, currency text, gateway text, gateway_id text,
    destination text, created_at timestamptz, updated_at timestamptz""",
    (
        """insert into refunds
        select id, slot, payment_id, status, amount, currency, gateway, gateway_id, destination, created_at, updated_at
        from kept_refunds
        on conflict (id, slot) do update
        set status = excluded.status, gateway_id = excluded.gateway_id, updated_at = excluded.updated_at
        where (refunds.status, refunds.gateway_id) is distinct from (excluded.status, excluded.gateway_id)""",
    ),
)
ALIASES = Rows(
    "new_aliases",
    "alias text, gateway text, slot int2, payment_id text",
    ("insert into aliases select alias, gateway, slot, payment_id from new_aliases on conflict do nothing",),
)
HISTORY = Rows(
    "new_history",
    "subject_id text, slot int2, revision int4, at timestamptz, status text, source text, note text, message bytea",
    ("insert into history select subject_id, slot, revision, at, status, source, note, message from new_history",),
)

NEW_KEYS = Rows(
    "new_keys",
    """digest bytea, slot int2, fingerprint bytea, owner_id text, subject_id text, created_at timestamptz,
    answer_status int2, answer bytea, kept bool""",
    (
        """insert into idempotency_keys
        select digest, slot, fingerprint, owner_id, subject_id, created_at, answer_status, answer
        from new_keys where kept""",
    ),
    """select item, 'key' from new_keys_in join idempotency_keys using (digest, slot)
    union all select item, 'key' from new_keys_in join kept_keys using (digest, slot)""",
)
ANSWERED_KEYS = Rows(
    "answered_keys",
    "digest bytea, slot int2, answer_status int2, answer bytea",
    (
        """update idempotency_keys as old set answer_status = new.answer_status, answer = new.answer
        from answered_keys as new where (old.digest, old.slot) = (new.digest, new.slot)""",
    ),
    """select item, 'key' from answered_keys_in join idempotency_keys as old using (digest, slot)
    where old.answer_status is not null""",
)

EVENTS = Rows("new_events", "place int4, body bytea")
OUTBOX = Rows(
    "new_outbox",
    "id text, slot int2, due_at timestamptz",
    (
        """insert into outbox (id, slot, events, due_at)
        select id, slot, bodies, due_at from new_outbox, (select array_agg(body) as bodies from new_events) as events
        where bodies is not null""",
    ),
)
MONEY_EVENTS = Rows(
    "new_money",
    "reference text, slot int2, posting json, wallet text, due_at timestamptz",
    (
        "insert into money_events select reference, slot, posting from new_money",
        "insert into unposted select reference, slot, wallet, due_at from new_money",
    ),
)
SELLER_LINES = Rows(
    "new_lines",
    "reference text, slot int2, seller_id text, kind text, currency text, amount int8, occurred_at timestamptz",
    (
        # A payout's own debit is born claimed, or the next payout would take it from the seller again.
        """insert into seller_lines select seller_id, reference, slot, kind, currency, amount, occurred_at,
            case when kind = 'payout_sent' then split_part(reference, ':', 1) end
        from new_lines""",
    ),
)

CASES = Rows(
    "new_cases",
    """subject_id text, slot int2, id text, kind text, payment_id text, detail text, opened_at timestamptz,
    due_at timestamptz""",
    (
        """insert into cases select id, slot, kind, subject_id, payment_id, detail, opened_at, due_at from new_cases
        on conflict do nothing""",
    ),
    """select item, 'twins ' || string_agg(new.id, ' ') from new_cases_in as new
    join cases using (subject_id, kind, slot) where resolved_at is null group by item""",
)
SOLVED_CASES = Rows(
    "solved_cases",
    "subject_id text, slot int2, kind text, why text, at timestamptz",
    (
        """update cases as old set resolved_at = new.at, resolved_by = 'hisaab', resolution = new.why
        from solved_cases as new
        where (old.subject_id, old.kind, old.slot) = (new.subject_id, new.kind, new.slot)
            and old.resolved_at is null""",
    ),
)
