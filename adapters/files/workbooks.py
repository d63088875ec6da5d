"""Excel sheets as rows of text, so that one set of rules reads them and delimited files alike."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date
from decimal import Context, Decimal
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum

from adapters.files.tables import IsHeader, Row, Table, find_table, width_of
from domain.statements import RefusedFileError

MAX_UNPACKED_BYTES = 512 * 2**20
MAX_CELLS = 10_000_000

_EXCEL_PRECISION = Context(prec=15)  # Excel keeps 15 digits; what lies beyond them is binary noise
_CELL_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,7})([0-9]{1,10})""")


def workbook_tables(path: Path, is_header: IsHeader) -> list[Table]:
    found = [(sheet, find_table(_rows(sheet), is_header)) for sheet in _sheets(path)]
    tables = [table for _, table in found if table]
    for sheet, table in found:
        if tables and not table and sheet.width >= width_of(tables[0].header):
            raise RefusedFileError(f"the sheet {sheet.name!r} may hold more lines, but has no header: add or remove it")
    return tables


def _sheets(path: Path) -> list[CalamineSheet]:
    try:
        with path.open("rb") as file:
            if file.read(2) == b"PK":
                _refuse_oversize(path)
            file.seek(0)
            with CalamineWorkbook.from_filelike(file) as book:  # from_path would trust the file's name
                names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
                sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except PasswordError:
        raise RefusedFileError("the workbook has a password: save a copy without one") from None
    except BaseException as error:
        # A panic in the Rust reader arrives as a BaseException whose class cannot be imported.
        damage = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
        if isinstance(error, damage) or type(error).__name__ == "PanicException":
            raise RefusedFileError(f"the workbook is damaged or cut short ({error})") from None
        raise
    return [sheet for sheet in sheets if sheet.height]


def _refuse_oversize(path: Path) -> None:
    """The reader lays each sheet out whole, so one stray cell far away costs as much as a full sheet."""
    with zipfile.ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise RefusedFileError("this zip file is not an .xlsx workbook: unpack it, or save it as .xlsx or CSV")
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise RefusedFileError(f"the workbook unpacks to over {MAX_UNPACKED_BYTES >> 20} MiB: download it as CSV")
        cells = 0
        for part in archive.infolist():
            width = height = 0
            with archive.open(part) as content:  # reading it also proves the size that the zip declares
                block = b""
                while more := content.read(2**20):
                    block = block[-32:] + more
                    if addresses := _CELL_ADDRESS.findall(block):
                        columns, rows = map(set, zip(*addresses, strict=True))
                        width = max([width, *map(_column_number, columns)])
                        height = max([height, *map(int, rows)])
                    if cells + width * height > MAX_CELLS:
                        raise RefusedFileError(f"the workbook spans over {MAX_CELLS:,} cells: download it as CSV")
            cells += width * height


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, values in enumerate(sheet.iter_rows(preserve_errors=True), 1):
        yield number, [value if isinstance(value, str) else _text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = Decimal(str(value)).normalize(_EXCEL_PRECISION)
        # An id of over 15 digits has lost its end. In this spelling it is refused by name.
        if not -15 < number.adjusted() < 15:
            return f"{number:E}"
        # A fourth decimal shows that the point of 1.234 is no thousands mark.
        return f"{number:.4f}" if number.as_tuple().exponent == -3 else f"{number:f}"
    return str(value)
