"""MT940. The mt-940 package reads each field; its whole-file parser loses line numbers and passes over bad fields."""

import re
from datetime import date
from decimal import InvalidOperation
from typing import Any, NamedTuple

import mt940

from adapters.files.cells import currency_code, minor_units
from adapters.files.tables import MAX_LINE_LENGTH
from domain.statements import BankLine, ControlTotal, RefusedFileError, Statement, total_faults

_CONTEXT = mt940.models.Transactions(options=mt940.Options.all())  # by default a reversed credit gets the wrong sign
_ENTRY = mt940.tags.StatementGLS()  # the form that lets a reference run past 16 characters, as a UTR does
_BALANCE = mt940.tags.OpeningBalance()
_TOTAL = mt940.tags.SumCreditEntries()
_FIELD = re.compile(r"(?:.*\{4:)? *:(13|2[0158]|34|6[01245]|86|90|NS)([A-Z]?):(.*)")


class _Field(NamedTuple):
    tag: str
    letter: str
    lines: list[str]
    line_number: int


def read_mt940(text: str) -> list[Statement]:
    statements: list[list[_Field]] = []
    for field in _fields(text):
        if field.tag == "20":
            statements.append([])
        if statements:
            statements[-1].append(field)
        elif field.tag in ("60", "61", "62"):
            raise RefusedFileError(f":{field.tag}: comes before any :20:, so a beginning is lost", field.line_number)
    return [_statement(fields) for fields in statements]


def _fields(text: str) -> list[_Field]:
    fields: list[_Field] = []
    for number, line in enumerate(re.sub("[\0-\x08\x0b-\x1f\ufeff]", "", text).split("\n"), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise RefusedFileError(f"the line is longer than {MAX_LINE_LENGTH:,} characters", number)
        if match := _FIELD.match(line):
            fields.append(_Field(match[1], match[2], [match[3].strip()], number))
        elif fields and line.strip():
            fields[-1].lines.append(line.rstrip())
    return fields


def _statement(fields: list[_Field]) -> Statement:
    account = opening = closing = None
    currency, end = "", fields[-1].line_number
    entries: list[tuple[BankLine, list[str]]] = []
    totals: list[ControlTotal] = []
    days: list[date] = []  # of the two balances
    for field in fields:
        try:
            if field.tag == "25":
                account = field.lines[0]
            elif field.tag == "60" and opening is None:
                opening, currency, *days = _balance(field)
            elif field.tag in ("60", "61", "62") and (opening is None or closing is not None or field.tag == "60"):
                raise ValueError(f":{field.tag}: is out of place: a statement runs :20:, :60:, each :61:, then :62:")
            elif field.tag == "61":
                entries.append(_entry(field, currency))
            elif field.tag in ("86", "NS") and entries and closing is None:
                entries[-1][1].append("\n".join(field.lines))
            elif field.tag == "62":
                (closing, closing_currency, closed_on), end = _balance(field), field.line_number
                days.append(closed_on)
                if closing_currency != currency:
                    raise ValueError(f"the statement opens in {currency} and closes in {closing_currency}")
            elif field.tag == "90" and currency:
                totals.append(_total(field, currency))
        except ValueError as error:
            raise RefusedFileError(error, field.line_number) from None
    if closing is None:
        raise RefusedFileError("the statement has no closing balance (:62F:): is the file cut short?", end)
    lines = [line._replace(narration="\n".join(filter(None, notes))) for line, notes in entries]
    debits = [-line.amount for line in lines if line.amount < 0]
    credits = [line.amount for line in lines if line.amount > 0]
    return Statement(
        account=account,
        currency=currency,
        opening=opening,
        closing=closing,
        lines=tuple(sorted(lines, key=lambda line: line.booked_on)),
        closing_line_number=end,
        doubts=tuple(total_faults(totals, debits=debits, credits=credits, currency=currency)),
        period=(min(days), days[-1]),
    )


def _read(tag: mt940.tags.Tag, text: str) -> tuple[re.Match[str], dict[str, Any]]:
    match = tag.re.match(text)
    # The package would read 100.50 as 100, and drop the digits past its limit.
    if not match or re.match(r"[\d.,]", text[match.end("amount") :]) or not re.fullmatch(r"\d+,?\d*", match["amount"]):
        raise ValueError(f"{text[:60]!r} is not a valid MT940 field")
    values = match.groupdict()
    try:
        if "month" in values:
            values = mt940.processors.date_fixup_pre_processor(_CONTEXT, tag, values)  # 30 February
        return match, tag(_CONTEXT, values)
    except (ValueError, InvalidOperation) as error:
        raise ValueError(f"{text[:60]!r} is not a valid MT940 field: {error}") from None


def _balance(field: _Field) -> tuple[int, str, date]:
    balance = _read(_BALANCE, field.lines[0])[1][_BALANCE.slug]
    currency, on = currency_code(balance.amount.currency), balance.date
    return minor_units(balance.amount.amount, currency), currency, date(on.year, on.month, on.day)


def _entry(field: _Field, currency: str) -> tuple[BankLine, list[str]]:
    text = "\n".join(field.lines)
    match, values = _read(_ENTRY, "\n".join(field.lines[:2]))
    references, _, details = text[match.start("customer_reference") :].partition("\n")
    reference = " ".join(part for part in map(str.strip, references.split("//")) if part not in ("", "NONREF"))
    booked = values.get("entry_date") or values["date"]
    signed = minor_units(values["amount"].amount, currency)
    return BankLine(date(booked.year, booked.month, booked.day), signed, "", reference, None, field.line_number), [
        details
    ]


def _total(field: _Field, currency: str) -> ControlTotal:
    total = _read(_TOTAL, field.lines[0])[1][_TOTAL.slug]
    return ControlTotal(
        "debits" if field.letter == "D" else "credits", minor_units(total.amount, currency), field.line_number
    )
