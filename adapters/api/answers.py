"""The shapes of answers that are put together as mappings. A test holds real answers to them, field for field."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.fees import RateRule
from domain.journals import Journal
from domain.payments.model import Funds, Method
from domain.tax import TaxFigures
from domain.webhooks import DeliveryStatus, EndpointStatus, Try
from storage.days import Figure


class Problem(Struct):
    """RFC 9457 problem details. Some codes add members of their own, such as `payment_id`."""

    title: str
    status: int
    code: Annotated[str, Meta(description="Stable, for programs to act on")]
    detail: Annotated[str, Meta(description="For people: what to do instead")]
    field: str | UnsetType = UNSET


class SellersPart(Struct, kw_only=True):
    """An order, payment, refund or dispute as a seller sees it. `amount` is the seller's own part."""

    id: str
    order_id: str
    payment_id: str | UnsetType | None = UNSET
    status: str
    currency: str
    method: Method | UnsetType = UNSET
    created_at: datetime
    version: int
    captured_amount: int | UnsetType = UNSET
    refunded_amount: int | UnsetType = UNSET
    seller_id: str
    amount: int
    funds: Funds | None


class WalletView(Struct):
    buyer_id: str
    balance: int
    currency: str


class AccountBalance(Struct):
    """`balance` is positive on the account's normal side."""

    account: str
    currency: str
    balance: int
    at: datetime | None


class CaseView(Struct):
    id: str
    kind: str
    subject_id: str
    payment_id: str | None
    detail: str
    opened_at: datetime
    due_at: datetime
    owner: str | None
    resolved_at: datetime | None
    resolved_by: str | None
    resolution: str | None
    status: Literal["open", "resolved"]
    age_seconds: int
    overdue: bool


class Note(Struct):
    at: datetime
    by: str
    text: str


class CaseWithNotes(CaseView):
    notes: list[Note]


class JournalEntry(Struct):
    account: str
    debit: int
    credit: int
    seller_id: str | None


class JournalWithEntries(Journal, frozen=True, kw_only=True):
    reversal: str | None
    entries: list[JournalEntry]
    next_cursor: str | None


class NumberedRule(RateRule, frozen=True, kw_only=True):
    id: int


class MethodRates(Struct):
    platform_bps: int
    gst_bps: int
    tcs_bps: int
    tds_bps: int


class RatesInForce(Struct):
    seller_id: str | None
    at: datetime
    methods: dict[Method, MethodRates]


class BankAccountView(Struct):
    id: str
    account_last4: str
    ifsc: str
    asked_by: str
    asked_at: datetime
    effective_at: datetime
    approved_by: str | None


class SellerView(Struct):
    id: str
    name: str
    pan: str | None
    gstin: str | None
    state: str | None
    payouts_paused: bool
    rates: Annotated[dict[str, int], Meta(description="Only the rates that are this seller's own")]
    bank_account: BankAccountView | None
    pending_bank_account: BankAccountView | None


class EndpointView(Struct):
    id: str
    seller_id: str | None
    url: str
    event_types: list[str]
    description: str | None
    status: EndpointStatus
    created_at: datetime
    listening_since: datetime
    old_secret_until: datetime | None


class EndpointWithSecret(EndpointView):
    secret: str


class Secret(Struct):
    secret: str


class Deleted(Struct):
    id: str
    deleted: bool


class DeliveryView(Struct):
    id: str
    event_id: str
    event_type: str
    status: DeliveryStatus
    created_at: datetime
    next_try_at: datetime | None
    tries: list[Try]
    event: dict[str, Any]


class Replayed(Struct):
    replayed: int


class _Report(Struct):
    title: str
    notes: list[str]
    next_cursor: str | None


class DayReport(_Report):
    date: date
    closed: bool
    covered: bool
    data: list[Figure]


class TrialBalanceRow(Struct):
    currency: str
    account: str
    debit: int
    credit: int


class TrialBalance(_Report):
    date: date
    closed: bool
    data: list[TrialBalanceRow]


class AccountStatementRow(Struct):
    booked_at: datetime
    occurred_at: datetime
    reference: str
    kind: str
    currency: str
    debit: int
    credit: int
    balance: int
    lane: int
    sequence: int
    memo: str | None


class AccountStatement(_Report):
    account: str
    currency: str
    opening: int
    closing: int
    data: list[AccountStatementRow]


class TaxRow(TaxFigures, kw_only=True):
    seller_id: str
    name: str | None
    gstin: str | None
    pan: str | None
    state: str | None
    currency: str


class TaxReport(_Report):
    month: str
    financial_year: str
    closed: bool
    data: list[TaxRow]


class TrailStep(Struct):
    step: str
    id: str
    at: datetime | None
    status: str | None
    currency: str | None
    amount: int | None
    detail: str | None


class Trail(_Report):
    payment_id: str
    data: list[TrailStep]
