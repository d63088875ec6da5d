"""Judges a finished run from the outside. It imports nothing of Hisaab's, and never reads a payment's stored state."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

_SALE = ("seller_payable", "fee_income", "gst_payable", "tcs_payable", "tds_payable")
_ENDS = {
    "payment": ("captured", "partially_refunded", "refunded", "failed", "voided"),
    "refund": ("succeeded", "failed", "rejected"),
    "dispute": ("won", "lost"),
    "payout": ("paid", "failed", "reversed"),
    "order": ("paid", "cancelled"),
}
# What people are rightly left with. Any other open case is work that did not settle.
_LASTING_CASES = (
    "buyer_debt",
    "wallet_over_cap",
    "paid_back_twice",
    "gateway_refund_failed",
    "order_refunded_by_gateway",
    "payout_failed",
)


@dataclass(slots=True)
class Line:
    """A charge, refund, dispute or payout in a gateway's own book."""

    gateway: str
    kind: str
    id: str
    reference: str  # Hisaab's, if Hisaab asked for it
    payment_id: str
    amount: int
    statuses: list[str]

    @property
    def status(self) -> str:
        return self.statuses[-1]


@dataclass(kw_only=True)
class Evidence:
    lines: list[Line]
    postings: list[tuple[str, list[tuple[str, int, str]]]]  # the ledger: a reference, with accounts, debits and sellers
    answers: list[tuple[str, Json]]  # each 2xx that a caller saw, with its key
    events: list[Json]  # as subscribers saw them
    committed_events: list[str]
    open_cases: list[tuple[str, str]]  # kind and subject
    fee_bps: int


def audit(evidence: Evidence) -> list[str]:
    """Each finding starts with the promise that was broken."""
    auditor = _Auditor(evidence)
    return [*auditor.requests(), *auditor.news(), *auditor.providers(), *auditor.ledger(), *auditor.money()]


class _Auditor:
    def __init__(self, evidence: Evidence) -> None:
        self.seen = evidence
        self.events = {event["id"]: event for event in evidence.events}
        self.last: dict[str, dict[str, Json]] = {kind: {} for kind in _ENDS}  # the last word on each thing
        for event in sorted(self.events.values(), key=lambda each: each["data"]["version"]):
            if (kind := event["type"].partition(".")[0]) in _ENDS:
                self.last[kind][event["subject"]] = event["data"]
        self.made: defaultdict[str, list[Line]] = defaultdict(list)
        self.of_payment: defaultdict[str, list[Line]] = defaultdict(list)
        for line in evidence.lines:
            self.made[line.reference].append(line)
            self.of_payment[line.payment_id].append(line)

    def requests(self) -> Iterator[str]:
        first: dict[str, Json] = {}
        for key, answer in self.seen.answers:
            if first.setdefault(key, answer) != answer:
                yield f"one answer a key: {key} got {first[key]} and {answer}"
            last = next((things[answer["id"]] for things in self.last.values() if answer["id"] in things), None)
            if last is None or last["version"] < answer["version"]:
                yield f"acknowledged is kept: {key} got {answer}, and the last word is {last}"
            elif answer.get("captured_amount") and answer["captured_amount"] != last["captured_amount"]:
                yield f"acknowledged is kept: {key} was told of a capture, and the last word is {last}"
        keys = [each["metadata"]["key"] for each in self.last["payment"].values()]
        keys += [each["reason"] for each in self.last["refund"].values() if each["reason"]]
        yield from (f"once a key: {key} was carried out {n} times" for key, n in Counter(keys).items() if n > 1)

    def news(self) -> Iterator[str]:
        for event in self.seen.events:
            if event != self.events[event["id"]]:
                yield f"one history: two events are called {event['id']}"
        versions = Counter((each["subject"], each["data"]["version"]) for each in self.events.values())
        yield from (f"one history: {of} has version {version} twice" for (of, version), n in versions.items() if n > 1)
        if wrong := sorted(self.events.keys() ^ set(self.seen.committed_events)):
            yield f"events go out: {wrong} were committed or published, and not both"
        for kind, things in self.last.items():
            for name, view in things.items():
                if view["status"] not in _ENDS[kind]:
                    yield f"everything settles: {name} is {view['status']}"
        for kind, subject in self.seen.open_cases:
            if kind not in _LASTING_CASES:
                yield f"everything settles: the case {kind} of {subject} is open"
        for event in self.events.values():
            for line in self.made[event["subject"]] if event["type"].endswith(".failed") else ():
                is_returned = event["data"]["failure_reason"] == "wrong_amount"
                if not is_returned and {"failed", "unpaid", "voided", "reversed"}.isdisjoint(line.statuses):
                    yield f"silence is not failure: {event['subject']} was failed, and the provider has {line}"

    def providers(self) -> Iterator[str]:
        for reference, lines in self.made.items():
            if reference and len(lines) > 1:
                yield f"sent once: {reference} was carried out as {lines}"
        for line in self.seen.lines:
            if line.status in ("pending", "authorized", "open"):
                yield f"everything settles: the provider is left with {line}"
            if line.reference and line.reference not in self.last[line.kind.replace("charge", "payment")]:
                yield f"intent comes first: we know nothing of {line}"
        for kind in ("refund", "payout"):
            for name, view in self.last[kind].items():
                if view.get("origin") != "gateway" and view.get("to") != "wallet":
                    truth = self.made[name][0].status if self.made[name] else "failed"
                    if truth != view["status"].replace("rejected", "failed"):
                        yield f"the provider's word: {name} is {view['status']} here, and {truth} there"

    def ledger(self) -> Iterator[str]:
        references = Counter(reference for reference, _ in self.seen.postings)
        yield from (f"booked once: {each} is in the ledger {n} times" for each, n in references.items() if n > 1)
        wallets: Counter[str] = Counter()
        for reference, entries in self.seen.postings:
            if sum(amount for _, amount, _ in entries):
                yield f"postings balance: {reference} is {entries}"
            for account, amount, _ in entries:
                if account.startswith("wallet:"):
                    wallets[account] -= amount
                    if wallets[account] < 0:
                        yield f"no wallet below zero: {reference} leaves {account} with {wallets[account]}"

    def money(self) -> Iterator[str]:
        """Works out from the providers' books what each account must hold for each payment and payout."""
        booked: defaultdict[str, Counter[str]] = defaultdict(Counter)  # credits are positive
        for reference, entries in self.seen.postings:
            if reference.endswith(":setoff"):  # between one buyer's wallet and debt, whichever payment caused it
                continue
            owner = reference.partition(":")[0]
            owner = self.last["refund"].get(owner, {}).get("payment_id", owner)
            for account, amount, _ in entries:
                booked[owner][account] -= amount
        from_wallet = {
            reference.removesuffix(":wallet"): entries[0][1]
            for reference, entries in self.seen.postings
            if reference.endswith(":wallet") and entries
        }
        to_wallet: Counter[str] = Counter()
        for refund in self.last["refund"].values():
            if (refund["to"], refund["status"]) == ("wallet", "succeeded"):
                to_wallet[refund["payment_id"]] += refund["amount"]

        for name, view in self.last["payment"].items():
            yield from self._payment(view, booked.pop(name, Counter()), from_wallet.get(name, 0), to_wallet[name])
        for name, view in self.last["payout"].items():
            paid = sum(line.amount for line in self.made[name] if line.status == "paid")
            due = {"bank": paid, f"seller_payable:{view['seller_id']}": -paid}
            yield from _compare(name, booked.pop(name, Counter()), due)
        yield from (f"the books agree: {owner} is nobody's, and has {held}" for owner, held in booked.items())

    def _payment(self, view: Json, booked: Counter[str], from_wallet: int, to_wallet: int) -> Iterator[str]:
        name, lines, order = view["id"], self.of_payment[view["id"]], self.last["order"].get(view["order_id"], {})
        moved: Counter[str] = Counter()
        due: Counter[str] = Counter()
        for line in lines:
            if sign := {"captured": 1, "succeeded": -1, "lost": -1}.get(line.status):
                moved[line.kind] += line.amount
                due[f"gateway_receivable:{line.gateway}"] -= sign * line.amount
        taken, refunded = moved["charge"] + from_wallet, moved["refund"] + to_wallet
        left, pays = taken - refunded - moved["dispute"], order.get("payment_id") == name
        is_topup = view["order_id"].startswith("wallet:")

        # A refund that the provider once called failed may rightly have been replaced.
        ours = to_wallet + sum(each.amount for each in lines if each.statuses[1:] == ["succeeded"] and each.reference)
        if ours > taken:
            yield f"refunds within the capture: {name} took {taken}, and we gave back {ours}"
        if left > 0 and not pays and not is_topup:
            yield f"charged once: {name} does not pay its order, and keeps {left} of the buyer's"
        if pays and not 0 < order["paid_amount"] == taken <= order["amount"]:
            yield f"paid means taken: {name} took {taken} for {order}"
        told = view["captured_amount"], view["refunded_amount"], view["disputed_amount"]
        if told != (taken if view["status"] not in ("failed", "voided") else 0, refunded, moved["dispute"]) or (
            left > 0 and not view["captured_amount"]
        ):
            yield f"callers are told the truth: {name} is {view['status']} with {told}, against {lines}"
        taken_back = min(max(-left, 0), to_wallet)
        left, to_wallet = left + taken_back, to_wallet - taken_back
        if left < 0 and ("paid_back_twice", name) not in self.seen.open_cases:
            yield f"a difference is a case: {name} has paid back {-left} too much"

        sale = {account: booked.pop(account) for account in list(booked) if account.startswith(_SALE)}
        booked["sale"], due["sale"], due["suspense"] = sum(sale.values()), max(left, 0) * pays, min(left, 0)
        due[f"wallet:{view['buyer_id']}"] = to_wallet - from_wallet + max(left, 0) * is_topup
        yield from _compare(name, booked, due)
        most = {f"seller_payable:{split['seller_id']}": split["amount"] for split in view["splits"]}
        fee_error = abs(sale.get("fee_income", 0) * 10_000 - booked["sale"] * self.seen.fee_bps)
        if fee_error > 10_000 * len(most) or not all(
            0 <= held <= (most.get(account, 0) if ":" in account else taken) for account, held in sale.items()
        ):
            yield f"each gets their share: {name} is booked as {sale}, of {most}"


def _compare(owner: str, booked: Counter[str], due: dict[str, int]) -> Iterator[str]:
    for account in sorted({*booked, *due}):
        if booked[account] != due.get(account, 0):
            yield f"the books agree: {owner} has {booked[account]} in {account}, and should have {due.get(account, 0)}"
