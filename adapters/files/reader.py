"""The one way in: judges a file by its bytes and its header, never by its name."""

import re
from pathlib import Path

from adapters.files.bank_columns import Mapping, missing_fields, usual_mapping
from adapters.files.bank_tables import read_statement
from adapters.files.camt import read_camt
from adapters.files.settlement_layouts import DOWNLOADS
from adapters.files.swift import read_mt940
from adapters.files.tables import MAX_TITLE_ROWS, Columns, Table, columns_of, delimited_table, find_table, html_rows
from adapters.files.workbooks import workbook_tables
from domain.statements import RefusedFileError, SettlementReport, Statement

MAX_STREAMED_BYTES = 16 * 2**30  # a crore of Cashfree's wide rows is about 4 GiB
MAX_LOADED_BYTES = 128 * 2**20  # for what is held in memory: any bank statement, workbook or web page


def read_file(path: Path, mapping: Mapping | None = None) -> list[Statement] | SettlementReport:
    """Raises RefusedFileError. A statement that is readable but does not add up is returned: see `require_adds_up`."""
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
        return _read_tables(path, workbook_tables(path, headers.knows), headers)
    if re.match(rb"(?is)(?=<).*?<(html|table)[\s>]", head):
        table = find_table(iter(html_rows(_text(path))), headers.knows)
    elif head.startswith(b"<"):
        _limit(path, MAX_LOADED_BYTES)
        return read_camt(path)
    elif re.search(rb"(?:^|[\x01-\x1f]|\{4:) {0,80}:20:", head):
        return read_mt940(_text(path))
    else:
        _limit(path, MAX_STREAMED_BYTES)
        table = delimited_table(path, headers.knows)
    return _read_tables(path, [table] if table else [], headers)


def _limit(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise RefusedFileError(f"a file of this kind may be {limit >> 20:,} MiB at most: download a shorter period")


def _text(path: Path) -> str:
    """Nobody can save these again as UTF-8. A stray byte shows as U+FFFD, which no amount or date accepts."""
    _limit(path, MAX_LOADED_BYTES)
    return path.read_text(encoding="utf-8-sig", errors="replace")


class _Headers:
    """Recognises a header, and remembers the nearest miss so that a refusal can name the missing columns."""

    def __init__(self, mapping: Mapping | None) -> None:
        self._mapping = mapping
        self._nearest: tuple[str, list[str]] | None = None

    def knows(self, columns: Columns) -> bool:
        return bool(self.gateway_kind(columns) or self.bank_mapping(columns))

    def gateway_kind(self, columns: Columns) -> str | None:
        for kind, download in () if self._mapping else DOWNLOADS.items():
            if not (missing := download.layout.missing(columns)):
                return kind
            if len(missing) <= len(download.layout.headings) // 4:
                self._note_miss(f"a {kind} settlement", missing)
        return None

    def bank_mapping(self, columns: Columns) -> Mapping | None:
        if not self._mapping:
            if not (missing := missing_fields(columns)):
                return usual_mapping(columns)
            if len(missing) <= 2:
                self._note_miss("a bank statement (name other headings with --columns)", missing)
            return None
        if missing := [name for name in self._mapping.names.values() if name not in columns]:
            self._note_miss("the column mapping", missing)
            return None
        return self._mapping

    def _note_miss(self, what: str, missing: list[str]) -> None:
        if not self._nearest or len(missing) < len(self._nearest[1]):
            self._nearest = what, missing

    def refusal(self) -> RefusedFileError:
        if self._nearest:
            return RefusedFileError(f"for {self._nearest[0]}, the header lacks: {', '.join(self._nearest[1])}")
        return RefusedFileError(
            f"the first {MAX_TITLE_ROWS} rows hold no header of a known settlement or bank statement. "
            "A bank's table needs a date, a narration, amounts and a balance: name its columns with --columns"
        )


def _read_tables(path: Path, tables: list[Table], headers: _Headers) -> list[Statement] | SettlementReport:
    if not tables:
        raise headers.refusal()
    statements = []
    for table in tables:
        columns = columns_of(table.header)
        if kind := headers.gateway_kind(columns):
            if len(tables) > 1:
                raise RefusedFileError("several sheets hold lines, perhaps the same ones: save each as its own file")
            return SettlementReport(kind, DOWNLOADS[kind].lines(table, DOWNLOADS[kind].layout))
        if mapping := headers.bank_mapping(columns):
            _limit(path, MAX_LOADED_BYTES)
            statements.append(read_statement(table, mapping))
    return statements
