"""Writes each sheet of a workbook to a folder, one JSON row a line. workbooks.py runs it as a program."""

import resource
import sys
from datetime import date
from decimal import Context, Decimal
from pathlib import Path

import msgspec
from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum

_EXCEL_PRECISION = Context(prec=15)  # Excel keeps 15 digits; what lies beyond them is binary noise


def dump(path: Path, folder: Path, room_bytes: int) -> list[tuple[str, int]]:
    """The name and width of each sheet, whose rows are in a file named by its place in this list."""
    sheets: list[tuple[str, int]] = []
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:  # from_path would trust the name
        for name in (sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.height:
                with (folder / str(len(sheets))).open("wb") as rows:
                    for values in sheet.iter_rows(preserve_errors=True):
                        line = msgspec.json.encode(list(map(_text, values))) + b"\n"
                        if (room_bytes := room_bytes - len(line)) < 0:
                            sys.exit("its cells hold far more than its size suggests: download it as CSV")
                        rows.write(line)
                sheets.append((name, sheet.width))
    return sheets


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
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


if __name__ == "__main__":
    workbook, target, room, memory_bytes, cpu_s = sys.argv[1:]
    for limit, most in ((resource.RLIMIT_AS, memory_bytes), (resource.RLIMIT_CPU, cpu_s), (resource.RLIMIT_CORE, "0")):
        ceiling = resource.getrlimit(limit)[1]
        resource.setrlimit(limit, (int(most) if ceiling == resource.RLIM_INFINITY else min(int(most), ceiling),) * 2)
    try:
        sys.stdout.buffer.write(msgspec.json.encode(dump(Path(workbook), Path(target), int(room))))
    except PasswordError:
        sys.exit("it has a password: save a copy without one")
