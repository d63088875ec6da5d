"""Which column of a bank's table means what: by the meaning of its heading, or by the user's mapping."""

import re
from functools import lru_cache
from typing import NamedTuple

from adapters.files.cells import currency_code, name_of
from adapters.files.tables import Columns

FIELDS = ("date", "narration", "reference", "debit", "credit", "amount", "direction", "balance", "balance_direction")
MARKS = dict.fromkeys(["dr", "d", "db", "debit", "withdrawal"], -1) | dict.fromkeys(["cr", "c", "credit", "deposit"], 1)

Places = dict[str, list[int]]  # each field's columns. Only a narration or a reference has several

_TXN = "(transactions?|trans?|tr?xn|trn|tx|entry)?"
_DATE = "(date|dt|dat|datetime|dateandtime|timestamp|on|at)(ist)?"
_MONEY = "(amount|amt|value|in|inr|rs|rupees|lcy){0,3}"
_DEBIT = "(debit(s|ed)?|dr|withdra?w[a-z]?[a-z]?s?|paidout|moneyout|outflows?|payments?)"
_CREDIT = "(credit(s|ed)?|cr|deposit(s|ed)?|paidin|moneyin|inflows?|receipts?)"
_EITHER = f"({_DEBIT}+(or)?{_CREDIT}+|{_CREDIT}+(or)?{_DEBIT}+|dc|cd)"
_BALANCE = f"bal(ance)?(after{_TXN})?{_MONEY}{_EITHER}?"
# Matched against name_of(heading). A heading has the first meaning that fits, and a field its earliest heading.
_MEANINGS = [
    ("date", f"(?!date){_TXN}date.*|dateof{_TXN}"),
    ("date", f"{_TXN}(post(ed|ing)?|book(ed|ing)?|created|process(ed|ing)?)?{_DATE}"),
    ("date", f"(val(ue)?|effective){_DATE}"),
    ("debit", f"{_TXN}{_MONEY}{_DEBIT}({_MONEY}{_DEBIT})?{_MONEY}"),
    ("credit", f"{_TXN}{_MONEY}{_CREDIT}({_MONEY}{_CREDIT})?{_MONEY}"),
    ("direction", f"{_TXN}(amount|bal(ance)?)?{_EITHER}(indicator|ind|flag|type|mark)|{_TXN}(type)?{_EITHER}"),
    ("type", f"{_TXN}(amount|bal(ance)?)?(type|direction|indicator|nature)"),
    ("amount", f"{_TXN}{_EITHER}?(amount|amt){_MONEY}{_EITHER}?|{_EITHER}{_MONEY}"),
    ("balance", f"(closing|running|ledger|book|closingledger|runningledger){_BALANCE}|runningtotal"),
    ("balance", f"{_TXN}(available|avail|avl|account|current|net|total|end(ing)?)?{_BALANCE}"),
    ("unused", f"(s|sr|sl|srl|serial)?(no|n|number)|.*(date|time|balance|branch|currency).*|ccy|sol|{_MONEY}"),
    ("narration", "(?!chq|cheque|instr).*(narr?ati|desc|particular|remark|detail|memo).*|transactions?"),
    ("reference", ".*(ref(?!und)|chq|cheque|checkn|utr|rrn|instr).*"),
    ("id", f"{_TXN}(id|no|number)"),
]


class Mapping(NamedTuple):
    names: dict[str, str]  # field to column name
    account: str | None = None
    currency: str | None = None


def parse_mapping(text: str) -> Mapping:
    """Reads `date=Posted,narration=Memo,amount=Value,balance=Left`. Raises ValueError."""
    given: dict[str, str] = {}
    for pair in text.split(","):
        field, _, value = (part.strip() for part in pair.partition("="))
        if field.lower() not in (*FIELDS, "account", "currency") or not value or field.lower() in given:
            raise ValueError(
                f"{pair!r} should be FIELD=HEADING, once each for {', '.join(FIELDS)}, account or currency"
            )
        given[field.lower()] = value
    account, currency = given.pop("account", None), given.pop("currency", None)
    money = given.keys() & {"debit", "credit", "amount", "direction"}
    if "date" not in given or money not in ({"debit", "credit"}, {"amount"}, {"amount", "direction"}):
        raise ValueError("name date, and either debit and credit, or amount (with direction if it has no sign)")
    names = {field: name_of(value.removesuffix("#2")) + "#2" * value.endswith("#2") for field, value in given.items()}
    if len(set(names.values())) < len(names):
        raise ValueError("one column cannot serve two fields")
    return Mapping(names, account, currency_code(currency) if currency else None)


@lru_cache(maxsize=1024)
def _rank(name: str) -> int | None:
    return next((rank for rank, (_, pattern) in enumerate(_MEANINGS) if re.fullmatch(pattern, name)), None)


def meanings_of(columns: Columns) -> Places:
    """The columns with each meaning, the likeliest first."""
    found: Places = {}
    ranks = ((_rank(name.partition("#")[0]), place) for name, place in columns.items() if len(name) < 40)
    for rank, place in sorted(ranks, key=lambda pair: pair[0] or 0):
        found.setdefault("other" if rank is None else _MEANINGS[rank][0], []).append(place)
    return found


def places_of(columns: Columns, rows: list[list[str]]) -> Places:
    """`rows` tell a "Type" that says Dr or Cr from one that says NEFT."""
    found = meanings_of(columns)
    places: Places = {
        field: found[field][:1] for field in ("date", "debit", "credit", "amount", "balance") if field in found
    }
    places["narration"] = found.get("narration") or found.get("other", [])
    places["reference"] = found.get("reference") or found.get("id", [])
    marks, balance = found.get("direction", []), places.get("balance", [len(columns)])[0]
    if "debit" in places and "credit" in places:
        places.pop("amount", None)
        places["balance_direction"] = [place for place in marks if place == balance + 1]
    elif "amount" in places:
        places.pop("debit", None)
        places.pop("credit", None)
        types = (at for at in found.get("type", []) if any(name_of("".join(row[at : at + 1])) in MARKS for row in rows))
        # Kotak has one "Dr / Cr" for the amount and another for the balance.
        marks = sorted([*marks, *types][:2], reverse=places["amount"][0] > balance)
        places["direction"], places["balance_direction"] = marks[:1], marks[1:]
    else:
        places["amount"] = marks[:1]  # "Withdrawal (Dr) / Deposit (Cr)" over the amounts themselves
    return {field: columns for field, columns in places.items() if columns}


def missing_fields(columns: Columns) -> list[str]:
    places = places_of(columns, [])
    money = ("debit", "credit") if places.keys() & {"debit", "credit"} else ("amount",)
    missing = [field for field in ("date", "narration", *money, "balance") if field not in places]
    # The file's opening and closing balances may stand in for the column, under headings that leave no doubt.
    is_plain = "narration" in meanings_of(columns) and places.keys() & {"debit", "direction"}
    return [] if missing == ["balance"] and is_plain else missing
