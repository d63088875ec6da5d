"""What a provider says of a charge, refund, dispute or payout, in our words. Adapters make these."""

import re
from typing import Any, Literal

from msgspec import Struct

from domain.ids import is_id, slot_in, slot_of
from domain.masking import mask
from domain.money import MAX_AMOUNT

_CURRENCY = re.compile(r"[A-Z]{3}")
_ORDER_ID = re.compile(r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{1,128}")
MAX_TEXT = 255


class _Report(Struct, kw_only=True, tag=True, omit_defaults=True):
    """Raises ValueError for what could not be booked or stored, so that it is treated as an unreadable answer."""

    gateway_id: str  # the provider's id for this charge, refund, dispute or payout
    amount: int
    currency: str
    reason: str | None = None  # why it failed

    def __post_init__(self) -> None:
        if type(self.amount) is not int or not 0 <= self.amount <= MAX_AMOUNT:
            raise ValueError(f"{self.amount!r} is not an amount")
        if not _CURRENCY.fullmatch(self.currency):
            raise ValueError(f"{self.currency[:20]!r} is not a currency")
        if not _storable(self.gateway_id):
            raise ValueError("the provider's id is empty, too long or not printable")
        if self.reason is not None:
            self.reason = _cleaned(self.reason)


def _storable(text: str) -> bool:
    return 0 < len(text) <= MAX_TEXT and text.isprintable()


def _cleaned(text: str) -> str:
    return mask("".join(filter(str.isprintable, text[: 2 * MAX_TEXT])))[:MAX_TEXT]


class _AboutPayment(_Report, kw_only=True):
    payment_id: str | None  # our reference, if the provider echoed it
    aliases: tuple[str, ...] = ()  # the provider's ids for the payment; a later report may carry only one of these

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.aliases and not all(map(_storable, self.aliases)):
            raise ValueError("an alias is empty, too long or not printable")


GatewayMethod = Literal["upi", "card", "netbanking"]
ChargeStatus = Literal[
    "pending",  # waiting for the buyer or the bank
    "unpaid",  # no try is running and none succeeded, but the provider's order can still be paid
    "authorized",
    "captured",
    "returned",  # the provider took the money and gave it back by itself
    "failed",
    "voided",
]


class ChargeReport(_AboutPayment, kw_only=True):
    """Once captured, `amount` is what was really taken, and `gateway_id` names that one debit."""

    status: ChargeStatus
    next_action: dict[str, Any] | None = None
    rrn: str | None = None
    data: dict[str, str] | None = None  # kept in `Payment.gateway_data` for the adapter's later calls
    order_id: str | None = None  # ours, if the provider echoed it; a restore may have no other record of it
    method: GatewayMethod | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.status == "captured" and self.amount == 0:
            raise ValueError("a capture of nothing")
        if self.rrn is not None and not _storable(self.rrn):
            self.rrn = None
        if self.order_id is not None and not _may_be_order_of(self.payment_id or "", self.order_id):
            self.order_id = None


def _may_be_order_of(payment_id: str, order_id: str) -> bool:
    """A payment's id ends in the slot of its order. A bridge's `order_id` may be its bank's, which seldom fits."""
    return is_id(payment_id, "pay") and bool(_ORDER_ID.fullmatch(order_id)) and slot_of(order_id) == slot_in(payment_id)


class RefundReport(_AboutPayment, kw_only=True):
    status: Literal["pending", "succeeded", "failed"]
    refund_id: str | None  # ours; None for a refund made on the provider's side
    charge_id: str | None = None  # the `gateway_id` of the debit that it returns, if the provider says
    automatic: bool = False  # the provider undid a late, second or uncaptured debit by itself


class DisputeReport(_AboutPayment, kw_only=True):
    status: Literal["open", "won", "lost"]


class PayoutReport(_Report, kw_only=True):
    status: Literal["pending", "paid", "failed", "reversed"]
    payout_id: str | None
    utr: str | None = None
    account_last4: str | None = None  # of the payee, if the provider says; a whole or masked number is cut to this

    def __post_init__(self) -> None:
        super().__post_init__()
        last4 = (self.account_last4 or "")[-4:]
        self.account_last4 = last4 if re.fullmatch(r"[0-9A-Za-z]{4}", last4) and last4.upper() != "XXXX" else None
        if self.utr is not None and not _storable(self.utr):
            self.utr = None


PaymentReport = ChargeReport | RefundReport | DisputeReport
Report = PaymentReport | PayoutReport
