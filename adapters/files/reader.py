"""The one way in: judges a file by its bytes and its header, never by its name."""

import re
from datetime import date
from pathlib import Path

from adapters.files.bank_columns import Mapping, missing_fields
from adapters.files.bank_tables import read_statement
from adapters.files.camt import read_camt
from adapters.files.settlement_layouts import DOWNLOADS
from adapters.files.settlements import day_first
from adapters.files.swift import read_mt940
from adapters.files.tables import (
    MAX_TITLE_ROWS,
    Columns,
    Table,
    columns_of,
    delimited_table,
    find_table,
    html_rows,
    open_text,
)
from adapters.files.workbooks import workbook_tables
from domain.statements import RefusedFileError, SettlementReport, Statement

MAX_STREAMED_BYTES = 16 * 2**30  # a crore of Cashfree's wide rows is about 4 GiB
MAX_LOADED_BYTES = 128 * 2**20  # for what is held in memory: any bank statement, workbook or web page


def read_file(
    path: Path, mapping: Mapping | None = None, *, today: date | None = None
) -> list[Statement] | SettlementReport:
    """Raises RefusedFileError. A statement that is readable but does not add up is returned: see `require_adds_up`.

    `today` settles a date such as 1/4/2027, when one of its two meanings is in the future.
    """
    if not path.is_file():
        raise RefusedFileError("this is not a regular file: save it first")
    with path.open("rb") as file:
        head = file.read(2**16).removeprefix(b"\xef\xbb\xbf").lstrip()
    if not head:
        raise RefusedFileError("the file is empty")
    if head.startswith((b"%PDF", b"\x1f\x8b")):
        raise RefusedFileError("a PDF or gzip file cannot be read: use the CSV, Excel, MT940 or camt.053 download")

    headers = _Headers(mapping)
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        _limit(path, MAX_LOADED_BYTES)
        return _read_tables(path, workbook_tables(path, headers.knows), headers, today)
    if re.match(rb"(?is)(?=<).*?<(html|table)[\s>]", head):
        table = find_table(html_rows(_text(path)), headers.knows)
    elif head.startswith(b"<"):
        _limit(path, MAX_LOADED_BYTES)
        return read_camt(path)
    elif re.search(rb"(?:^|[\x01-\x1f]|\{4:) {0,80}:20:", head):
        return read_mt940(_text(path))
    else:
        _limit(path, MAX_STREAMED_BYTES)
        table = delimited_table(path, headers.knows)
    return _read_tables(path, [table] if table else [], headers, today)


def _limit(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise RefusedFileError(f"a file of this kind may be {limit >> 20:,} MiB at most: download a shorter period")


def _text(path: Path) -> str:
    _limit(path, MAX_LOADED_BYTES)
    with open_text(path) as file:
        return file.read()


def _gateway_kind(columns: Columns) -> str | None:
    """The gateway whose header this is, or nearly is."""
    missing = {kind: len(layout.missing(columns)) for kind, (layout, _) in DOWNLOADS.items()}
    near = [kind for kind, (layout, _) in DOWNLOADS.items() if missing[kind] <= len(layout.headings) // 4]
    return min(near, key=missing.__getitem__, default=None)


class _Headers:
    """Recognises a header, and remembers the nearest miss so that a refusal can name the missing columns."""

    def __init__(self, mapping: Mapping | None) -> None:
        self.mapping = mapping
        self._nearest: tuple[str, list[str]] | None = None

    def knows(self, columns: Columns) -> bool:
        """A header that is nearly a gateway's is no bank's, though it may have a date, a debit and a credit."""
        if self.mapping:
            missing = [name for name in self.mapping.names.values() if name not in columns]
            return self._lacks_nothing("the column mapping", missing)
        if kind := _gateway_kind(columns):
            return self._lacks_nothing(f"a {kind} settlement", DOWNLOADS[kind].layout.missing(columns))
        missing = missing_fields(columns)
        return len(missing) <= 2 and self._lacks_nothing(
            "a bank statement (name other headings with --columns)", missing
        )

    def _lacks_nothing(self, what: str, missing: list[str]) -> bool:
        if not self._nearest or len(missing) < len(self._nearest[1]):
            self._nearest = what, missing
        return not missing

    def refusal(self) -> RefusedFileError:
        if self._nearest:
            return RefusedFileError(f"for {self._nearest[0]}, the header lacks: {', '.join(self._nearest[1])}")
        return RefusedFileError(
            f"the first {MAX_TITLE_ROWS} rows hold no header of a known settlement or bank statement. "
            "A bank's table needs a date, a narration, amounts and a balance: name its columns with --columns"
        )


def _read_tables(
    path: Path, tables: list[Table], headers: _Headers, today: date | None
) -> list[Statement] | SettlementReport:
    if not tables:
        raise headers.refusal()
    for table in () if headers.mapping else tables:
        if kind := _gateway_kind(columns_of(table.header)):
            if len(tables) > 1:
                raise RefusedFileError("several sheets hold lines, perhaps the same ones: save each as its own file")
            layout, lines = DOWNLOADS[kind]
            return SettlementReport(kind, lines(day_first(table, layout, today), layout))
    _limit(path, MAX_LOADED_BYTES)
    return [read_statement(table, headers.mapping, today) for table in tables]
