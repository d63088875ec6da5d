"""A bank statement from a table. Every row is a line, a figure to check, or text that holds no money."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Literal, TypeVar

from adapters.files.bank_columns import Mapping
from adapters.files.cells import amount, currency_in_heading, intact, is_blank, moment, name_of
from adapters.files.tables import Table, columns_of, is_rule, refuse_overflow, width_of
from domain.money import display
from domain.statements import BankLine, ControlTotal, Measure, RefusedFileError, Statement, faults, total_faults

# Banks do post a line a few days late. Exchanging day and month moves a date by 27 days or more.
MAX_DAYS_OUT_OF_ORDER = 20

T = TypeVar("T")
Label = Measure | Literal["opening", "closing", "total"]
_LABELS: dict[Label, str] = {
    "opening": r"(openingbal(ance)?|(balance)?(bf|broughtforward))((as)?on\d\w*)?",
    "closing": r"closingbal(ance)?((as)?on\d\w*)?",
    "debits": "(total)?(debits|withdrawals)",
    "credits": "(total)?(credits|deposits)",
    "debit count": "drcount",
    "credit count": "crcount",
    "total": "(grand|transaction)?totals?(drcr)?",
}
_ACCOUNT = re.compile(
    r"(?:\b(?:account|a/c) *(?:no|number)\b|transactions list.{0,200}-)[\s.:_'-]*([0-9X*]{6,}|\d\.\d+E\+\d+)", re.I
)
_CURRENCY = re.compile(r"(?i:\bcurrency)[\s:-]*([A-Z]{3})\b")
_MARKS = {"dr": -1, "d": -1, "debit": -1, "cr": 1, "c": 1, "credit": 1}


def read_statement(table: Table, mapping: Mapping) -> Statement:
    reader = _Reader(table, mapping)
    for rows, take in ((table.titles, reader.take_title), (table.rows, reader.take_row)):
        for number, cells in rows:
            try:
                take(number, cells)
            except ValueError as error:
                raise RefusedFileError(error, number) from None
    return reader.statement()


def _label(text: str) -> Label | None:
    name = name_of(text)
    return next((label for label, pattern in _LABELS.items() if re.fullmatch(pattern, name)), None)


def _attempt(read: Callable[..., T], *arguments: object) -> T | None:
    with suppress(ValueError):
        return read(*arguments)
    return None


def _split_mark(text: str) -> tuple[str, int | None]:
    """'1,000.00 Dr' as '1,000.00' and -1."""
    match = re.search(r"\(?([CD]R)\.?\)?$", text, re.I)
    return (text[: match.start()], _MARKS[match[1].lower()]) if match else (text, None)


class _Reader:
    def __init__(self, table: Table, mapping: Mapping) -> None:
        self.table, self.columns, self.width = table, columns_of(table.header), width_of(table.header)
        self.places = {field: self.columns[name] for field, name in mapping.names.items()}
        for name in mapping.names.values():
            if f"{name}#2" not in mapping.names.values():
                table.place(name)
        self.account, self.currency = mapping.account, mapping.currency or self._printed_currency()
        self.lines: list[BankLine] = []
        self.moments: list[datetime] = []
        self.debits: list[int] = []
        self.credits: list[int] = []
        self.balances: dict[str, list[tuple[int, int]]] = {"opening": [], "closing": []}
        self.totals: list[ControlTotal] = []
        self.labels_above: dict[int, Label] = {}  # a summary's headings, whose figures come on the next row
        self.follows_line = False
        self.open_frame = False  # HDFC draws a row of asterisks above the lines and another below
        self.last_number = table.header_line_number

    def _printed_currency(self) -> str:
        titled = (match[1] for _, cells in self.table.titles if (match := _CURRENCY.search(" ".join(cells))))
        headed = (currency_in_heading(self.table.header[place]) for place in self.places.values())
        return next(filter(None, (*headed, *titled)), "INR")

    def take_title(self, number: int, cells: list[str]) -> None:
        if not self.account and (match := _ACCOUNT.search(" ".join(cells))):
            self.account = intact(match[1], "account number")
        if _attempt(self._line, number, cells):
            raise ValueError("this line lies above the header: was the file sorted?")
        if "refnochequeno" in self.columns:  # SBI's name for the opening balance; elsewhere it may be today's
            cells = [re.sub(r"(?i)^ *balance (as )?on\b[^:]*", "Opening Balance", cell) for cell in cells]
        self._take_figures(number, cells)

    def take_row(self, number: int, cells: list[str]) -> None:
        if is_rule(cells):
            if "***" in "".join(cells):
                self.open_frame = not self.lines and self.last_number == self.table.header_line_number
            self.follows_line = False
            return
        self.last_number = number
        row = self._fields(cells)
        dated = None if self.labels_above else _attempt(moment, row["date"])
        moves_money = not all(is_blank(row.get(field, "")) for field in ("debit", "credit", "amount"))
        if dated and moves_money:
            line, debit, credit = self._line(number, cells)
            if line.amount not in (0, line.balance) or _label(line.narration) not in self.balances:
                self.lines.append(line)
                self.moments.append(dated)
                self.debits += [debit] * bool(debit)
                self.credits += [credit] * bool(credit)
                self.follows_line = True
                return
        if self._take_figures(number, cells) or columns_of(cells) == self.columns:
            self.follows_line = False
        elif dated or self._may_be_a_line(cells, row):
            self._line(number, cells)  # names what is wrong with it
            raise ValueError("the row is neither a line nor a total")
        elif self.follows_line and row.get("narration") and sum(not is_blank(cell) for cell in cells) == 1:
            self.lines[-1] = self.lines[-1]._replace(narration=f"{self.lines[-1].narration}\n{row['narration']}")
        else:
            self.follows_line = False

    def _fields(self, cells: list[str]) -> dict[str, str]:
        return {field: cells[place].strip() if place < len(cells) else "" for field, place in self.places.items()}

    def _may_be_a_line(self, cells: list[str], row: dict[str, str]) -> bool:
        """Of a row without a date: it has money in it, or is the stump of a line, or a line that was not split."""
        if self.lines and any(number > self.lines[-1].line_number for _, number in self.balances["closing"]):
            return False  # the closing balance proves the lines, and a footer may hold any number
        first = next(cell.strip() for cell in cells if cell.strip())
        starts_like_a_line = re.match(r"\d(?!\d*[.)] )", first) and first != row.get("narration")  # "1. " is a legend
        figures = (_attempt(self._signed, row.get(field, "")) for field in ("debit", "credit", "amount", "balance"))
        return any(figure is not None for figure in figures) or bool(
            starts_like_a_line and (self.follows_line or re.search(r"\d\.\d\d", " ".join(cells)))
        )

    def _line(self, number: int, cells: list[str]) -> tuple[BankLine, int, int]:
        """The line, and what it adds to the bank's totals of debits and of credits."""
        refuse_overflow(cells, self.width)
        if len(cells) <= max(self.places.values()):
            raise ValueError(f"the row has {len(cells)} cells and the header {self.width}: is the file cut short?")
        row = self._fields(cells)
        booked_on = moment(row["date"]).date()
        if "amount" in row:
            if "direction" in row and is_blank(row["direction"]):
                raise ValueError("the amount is marked neither Dr nor Cr")
            signed = self._signed(row["amount"], row.get("direction", ""))
            debit, credit = max(-signed, 0), max(signed, 0)
        else:
            if is_blank(row["debit"]) and is_blank(row["credit"]):
                raise ValueError("the row has a date but no amount")
            debit, credit = self._side(row["debit"], -1), self._side(row["credit"], 1)
            if debit and credit:
                raise ValueError("the row has both a debit and a credit: have its columns shifted?")
        balance = None
        if not is_blank(row.get("balance", "")):
            balance = self._signed(row["balance"], row.get("balance_direction", ""))
        reference = intact(row.get("reference", ""), "reference")
        return BankLine(booked_on, credit - debit, row.get("narration", ""), reference, balance, number), debit, credit

    def _signed(self, text: str, direction: str = "") -> int:
        figure, suffix = _split_mark(text.strip())
        mark = suffix if is_blank(direction) else _MARKS.get(name_of(direction))
        if not is_blank(direction) and (not mark or suffix not in (None, mark)):
            raise ValueError(f"{direction[:40]!r} does not say whether {text[:40]!r} is Dr or Cr")
        value = amount(figure, self.currency)
        return -abs(value) if mark == -1 else value

    def _side(self, text: str, side: int) -> int:
        """A minus sign in a debit or credit column is a reversal."""
        figure, suffix = _split_mark(text)
        if suffix == -side:
            raise ValueError(f"{text[:40]!r} is in the wrong column")
        return 0 if is_blank(text) else amount(figure, self.currency)

    def _take_figures(self, number: int, cells: list[str]) -> bool:
        """Notes the balances and totals that a row states, beside their labels or below them."""
        if self.labels_above and not is_rule(cells):
            labels, self.labels_above = self.labels_above, {}
            for place, label in labels.items():
                self._note(label, "".join(cells[place : place + 1]), number)
            return True
        if len(filled := [cell for cell in cells if cell.strip()]) == 1:
            cells = filled[0].rsplit(":", 1)  # "Opening Balance : 1,000.00" in one cell
        labelled = {place: found for place, cell in enumerate(cells) if (found := _label(cell))}
        figures = [place for place, cell in enumerate(cells) if _attempt(self._signed, cell) is not None]
        if len(labelled) > 1 and not figures and columns_of(cells) != self.columns:
            self.labels_above = labelled
        for (place, label), (end, _) in pairwise([*labelled.items(), (len(cells), "total")]):
            if label == "total":
                self._note_total_row(self._fields(cells), number)
            elif beside := [figure for figure in figures if place < figure < end]:
                at = self.places["balance"] if self.places.get("balance") in beside else beside[0]
                after = "".join(cells[at + 1 : at + 2])
                self._note(label, cells[at], number, after if name_of(after) in _MARKS else "")
        return bool(labelled)

    def _note(self, label: Label, text: str, number: int, direction: str = "") -> None:
        if label in ("opening", "closing"):
            self.balances[label].append((self._signed(text, direction), number))
        elif label in ("debit count", "credit count"):
            self.totals.append(ControlTotal(label, amount(text, "JPY"), number))  # a whole number, as yen are
        elif label != "total":
            self.totals.append(ControlTotal(label, abs(self._signed(text)), number))

    def _note_total_row(self, row: dict[str, str], number: int) -> None:
        debits, credits = row.get("debit", ""), row.get("credit", "")
        if "/" in row.get("amount", ""):
            debits, _, credits = row["amount"].partition("/")
        elif not is_blank(row.get("amount", "")):
            self.totals.append(
                ControlTotal("turnover" if "direction" in row else "net", self._signed(row["amount"]), number)
            )
        if not is_blank(debits):
            self._note("debits", debits, number)
        if not is_blank(credits):
            self._note("credits", credits, number)

    def statement(self) -> Statement:
        if self.labels_above or (self.open_frame and not self.balances["closing"]):
            raise RefusedFileError("the statement's summary is missing: is the file cut short?", self.last_number)
        as_printed = self._statement(self.lines)
        if len(self.lines) < 2:
            return as_printed
        turned = self._statement(self.lines[::-1])
        first, last = self.moments[0], self.moments[-1]
        printed_faults, turned_faults = (sum(1 for _ in faults(reading)) for reading in (as_printed, turned))
        if printed_faults != turned_faults:
            return as_printed if printed_faults < turned_faults else turned
        # Only Kotak marks its balances, and only Kotak is known to print in either order.
        undecided = first == last and not printed_faults and as_printed.opening != turned.opening
        if undecided and "balance_direction" in self.places:
            raise RefusedFileError(
                "the lines add up both oldest and newest first: download more days", self.last_number
            )
        return turned if first > last else as_printed

    def _statement(self, lines: list[BankLine]) -> Statement:
        moved = zip(lines, accumulate(line.amount for line in lines), strict=True)
        implied = next((line.balance - so_far for line, so_far in moved if line.balance is not None), None)
        opening = self.balances["opening"][0][0] if self.balances["opening"] else implied
        end = (lines[-1].balance, lines[-1].line_number) if lines else (None, self.last_number)
        closing, closing_number = self.balances["closing"][-1] if self.balances["closing"] else end
        doubts = list(total_faults(self.totals, debits=self.debits, credits=self.credits, currency=self.currency))
        doubts += [
            f"line {number}: the {label} balance is {display(value, self.currency)} here, and different elsewhere"
            for label, used in (("opening", opening), ("closing", closing))
            for value, number in self.balances[label]
            if value != used
        ]
        doubts += [
            f"line {later.line_number}: {later.booked_on} follows {earlier.booked_on}: are day and month exchanged?"
            for earlier, later in pairwise(lines)
            if (earlier.booked_on - later.booked_on).days > MAX_DAYS_OUT_OF_ORDER
        ]
        return Statement(
            account=self.account,
            currency=self.currency,
            opening=opening,
            closing=closing,
            lines=tuple(lines),
            closing_line_number=closing_number,
            doubts=tuple(doubts),
        )
