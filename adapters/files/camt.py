"""camt.053, any version: elements are matched by their local names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from adapters.files.cells import attempt, currency_code, day, minor_units
from domain.statements import BankLine, ControlTotal, Measure, RefusedFileError, Statement, total_faults

MAX_DEPTH = 64
MAX_ELEMENTS = 1_000_000  # held at once; an entry that has been read counts as one

_REFERENCES = (
    "AcctSvcrRef",
    "NtryRef",
    "NtryDtls/TxDtls/Refs/*",
    "NtryDtls/TxDtls/Refs/Prtry/Ref",
    ".//CdtrRefInf/Ref",
)
_NARRATIONS = ("NtryDtls/TxDtls/RmtInf/Ustrd", "NtryDtls/TxDtls/AddtlTxInf", "AddtlNtryInf")
_SUMMARY: dict[str, tuple[Measure, Measure]] = {
    "TtlNtries": ("count", "turnover"),
    "TtlDbtNtries": ("debit count", "debits"),
    "TtlCdtNtries": ("credit count", "credits"),
}


class _Entry(NamedTuple):
    line: BankLine
    currency: str
    is_credit: bool  # which a zero amount does not show


def read_camt(path: Path) -> list[Statement]:
    entries: dict[Element, _Entry | None] = {}
    statements = _parse(path, entries).findall(".//BkToCstmrStmt/Stmt")
    if not statements:
        raise RefusedFileError("this XML holds no camt.053 statement (BkToCstmrStmt/Stmt)")
    return [_statement(statement, [entries[entry] for entry in statement.iterfind("Ntry")]) for statement in statements]


def _parse(path: Path, entries: dict[Element, _Entry | None]) -> Element:
    """ElementTree's own parser keeps no line numbers and has no way to refuse a DOCTYPE."""
    parser, builder = expat.ParserCreate(), TreeBuilder()  # resolving namespaces would copy a long one into every name
    depth = elements = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        if depth > MAX_DEPTH or elements > MAX_ELEMENTS:
            cause = f"the XML is nested over {MAX_DEPTH} deep or has over {MAX_ELEMENTS:,} elements"
            raise RefusedFileError(cause, parser.CurrentLineNumber)
        tag = name.rpartition(":")[2]
        if tag in ("Stmt", "Bal", "Ntry", "TxsSummry"):
            attributes["line"] = str(parser.CurrentLineNumber)
        builder.start(tag, attributes)

    def end(name: str) -> None:
        nonlocal depth, elements
        depth -= 1
        element = builder.end(name.rpartition(":")[2])
        if element.tag == "Ntry":  # read at once and emptied, since a day's tree would take gigabytes
            entries[element] = _entry(element)
            elements -= len(list(element.iter())) - 1
            element.clear()

    def refuse_doctype(*_: object) -> None:
        raise RefusedFileError("a DOCTYPE is not allowed in camt.053", parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, refuse_doctype
    try:
        parser.Parse(path.read_bytes(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise RefusedFileError(f"the XML is damaged or cut short ({error})", parser.ErrorLineNumber) from None
    return builder.close()


@contextmanager
def _at(element: Element) -> Iterator[int]:
    number = int(element.attrib["line"])
    try:
        yield number
    except ValueError as error:
        raise RefusedFileError(error, number) from None


def _texts(element: Element, *paths: str) -> list[str]:
    return [text for path in paths for found in element.iterfind(path) if (text := (found.text or "").strip())]


def _text(element: Element, *paths: str) -> str:
    return next(iter(_texts(element, *paths)), "")


def _day(text: str) -> date:
    return day(text if "T" in text else text[:10])  # even a bare date may carry an offset


def _period(statement: Element) -> tuple[date, date] | None:
    ends = (each for each in statement.iterfind("Bal") if _text(each, "Tp/CdOrPrtry/Cd") in ("OPBD", "PRCD", "CLBD"))
    texts = _texts(statement, "FrToDt/*") or [_text(each, "Dt/*") for each in ends]
    days = [found for text in texts if (found := attempt(_day, text[:10]))]  # the bank's own days, whatever its zone
    return (min(days), max(days)) if days else None


def _figure(text: str, currency: str) -> int:
    if not re.fullmatch(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)", text):
        raise ValueError(f"{text[:40]!r} is not an amount")
    return minor_units(Decimal(text), currency)


def _money(element: Element) -> tuple[int, str]:
    """The signed amount and its currency. A reversal already carries the direction in which the money moved."""
    figures, direction = element.findall("Amt"), _text(element, "CdtDbtInd")
    if len(figures) != 1 or direction not in ("CRDT", "DBIT"):
        raise ValueError(f"a {element.tag} needs one Amt, and a CdtDbtInd of CRDT or DBIT")
    currency = currency_code(figures[0].get("Ccy", ""))
    return _figure(_text(element, "Amt"), currency) * (1 if direction == "CRDT" else -1), currency


def _balance(statement: Element, *codes: str) -> tuple[int, str, int] | None:
    for code in codes:
        for balance in statement.iterfind("Bal"):
            if _text(balance, "Tp/CdOrPrtry/Cd") == code:
                with _at(balance) as number:
                    return *_money(balance), number
    return None


def _totals(statement: Element, currency: str) -> Iterator[ControlTotal]:
    for summary in statement.iterfind("TxsSummry"):
        with _at(summary) as number:
            for tag, (count, total) in _SUMMARY.items():
                for text in _texts(summary, f"{tag}/NbOfNtries"):
                    yield ControlTotal(count, int(text), number)
                for text in _texts(summary, f"{tag}/Sum"):
                    yield ControlTotal(total, _figure(text, currency), number)


def _entry(entry: Element) -> _Entry | None:
    """None for an entry that the bank has not booked."""
    with _at(entry) as number:
        status = _text(entry, "Sts/Cd", "Sts")
        if status in ("PDNG", "INFO", "FUTR"):
            return None
        if status != "BOOK":
            raise ValueError(f"the entry's status is {status[:40]!r}, so it may or may not be booked")
        signed, currency = _money(entry)
        booked_on = _day(_text(entry, "BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm"))
    references = dict.fromkeys(text for text in _texts(entry, *_REFERENCES) if text != "NOTPROVIDED")
    line = BankLine(booked_on, signed, "\n".join(_texts(entry, *_NARRATIONS)), " ".join(references), None, number)
    return _Entry(line, currency, _text(entry, "CdtDbtInd") == "CRDT")


def _statement(statement: Element, entries: list[_Entry | None]) -> Statement:
    opening, closing = _balance(statement, "OPBD", "PRCD"), _balance(statement, "CLBD")
    with _at(statement) as start:
        currency = currency_code(next((b[1] for b in (closing, opening) if b), _text(statement, "Acct/Ccy")))
    doubts = []
    if opening and opening[1] != currency:
        doubts.append(f"line {opening[2]}: the statement opens in {opening[1]} and closes in {currency}")
    booked = [entry for entry in entries if entry]
    doubts += (
        f"line {entry.line.line_number}: the entry is in {entry.currency}, but the statement in {currency}"
        for entry in booked
        if entry.currency != currency
    )
    debits = [-entry.line.amount for entry in booked if not entry.is_credit]
    credits = [entry.line.amount for entry in booked if entry.is_credit]
    totals = list(_totals(statement, currency))
    doubts += total_faults(totals, debits=debits, credits=credits, currency=currency)
    opened = opening[0] if opening else None
    if closing and not opening and {total.measure for total in totals} >= {"debits", "credits"}:
        opened = closing[0] - sum(credits) + sum(debits)  # here the bank's totals are the proof
    return Statement(
        account=_text(statement, "Acct/Id/IBAN", "Acct/Id/Othr/Id") or None,
        currency=currency,
        opening=opened,
        closing=closing[0] if closing else None,
        lines=tuple(sorted((entry.line for entry in booked), key=lambda line: line.booked_on)),
        closing_line_number=closing[2] if closing else start,
        doubts=tuple(doubts),
        period=_period(statement),
        unbooked=len(entries) - len(booked),
    )
