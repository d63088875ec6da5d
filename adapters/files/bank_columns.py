"""Which column of a bank's table means what: by the headings that Indian banks use, or by the user's mapping."""

from typing import NamedTuple

from adapters.files.cells import currency_code, name_of
from adapters.files.tables import Columns

# HDFC, ICICI, SBI, Axis and Kotak. Portals mix these freely, so any combination serves; the earlier name wins.
_HEADINGS = {
    "date": "Transaction Date, Txn Date, Tran Date, Txn Posted Date, Date",
    "narration": "Narration, Description, Transaction Remarks, Particulars, Details",
    "reference": "Chq./Ref.No., Chq/Ref Number, Ref No./Cheque No., ChequeNo., Cheque Number, CHQNO",
    "debit": "Withdrawal Amt., Withdrawal Amount, Debit Amount, Debit, DR",
    "credit": "Deposit Amt., Deposit Amount, Credit Amount, Credit, CR",
    "amount": "Transaction Amount, Amount",
    "direction": "Cr/Dr, Dr / Cr, Debit/Credit",
    "balance": "Closing Balance, Available Balance, Balance, BAL",
}
_NAMES = {field: [name_of(heading) for heading in headings.split(", ")] for field, headings in _HEADINGS.items()}
FIELDS = (*_HEADINGS, "balance_direction")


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


def _usual_names(columns: Columns) -> dict[str, str]:
    found = {field: [name for name in names if name in columns] for field, names in _NAMES.items()}
    return {field: present[0] for field, present in found.items() if present}


def missing_fields(columns: Columns) -> list[str]:
    names = _usual_names(columns)
    money = ("debit", "credit") if names.keys() & {"debit", "credit"} else ("amount", "direction")
    return [field for field in ("date", "narration", *money, "balance") if field not in names]


def usual_mapping(columns: Columns) -> Mapping:
    """For a header with no missing fields."""
    names = _usual_names(columns)
    # Kotak has a "Dr / Cr" for the balance, whether or not the amount has one too.
    if "debit" in names:
        names.pop("amount", None)
        if (direction := names.pop("direction", None)) and columns[direction] > columns[names["balance"]]:
            names["balance_direction"] = direction
    elif (second := f"{names['direction']}#2") in columns:
        in_order = 1 if columns[names["amount"]] < columns[names["balance"]] else -1
        names["direction"], names["balance_direction"] = (names["direction"], second)[::in_order]
    return Mapping(names)
