"""Rows of text cells from delimited text or an HTML table, and the search for their header."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from html.parser import HTMLParser
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from adapters.files.cells import name_of
from domain.statements import RefusedFileError

MAX_LINE_LENGTH = 65_536
MAX_TITLE_ROWS = 200
MAX_COLUMNS = 1024

Row = tuple[int, list[str]]  # the line number and the cells
Columns = dict[str, int]  # each heading's place, by name_of; a heading's second appearance is "name#2"
IsHeader = Callable[[Columns], bool]

_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")


class Table(NamedTuple):
    titles: list[Row]
    header_line_number: int
    header: list[str]
    rows: Iterator[Row]

    def place(self, name: str) -> int | None:
        """Where a column is. Two columns of one name would make the file ambiguous."""
        columns = columns_of(self.header)
        if f"{name}#2" in columns:
            raise RefusedFileError(f"two columns are named {self.header[columns[name]]!r}", self.header_line_number)
        return columns.get(name)


def columns_of(header: list[str]) -> Columns:
    columns: Columns = {}
    seen: Counter[str] = Counter()
    for place, name in enumerate(map(name_of, header[:MAX_COLUMNS])):
        if name:
            seen[name] += 1
            columns[name if seen[name] == 1 else f"{name}#{seen[name]}"] = place
    return columns


def width_of(cells: list[str]) -> int:
    return max((place + 1 for place, cell in enumerate(cells) if cell.strip()), default=0)


def is_rule(cells: list[str]) -> bool:
    """A blank row, or a line drawn across the page."""
    return not "".join(cells).strip(" \t\r\n\xa0\x1a*-=_")


def refuse_overflow(cells: list[str], width: int) -> None:
    if len(cells) > width and width_of(cells) > width:
        raise ValueError(
            f"the row has {width_of(cells)} cells and the header {width}: is a comma in a text or an amount unquoted?"
        )


def find_table(rows: Iterator[Row], is_header: IsHeader) -> Table | None:
    titles: list[Row] = []
    for number, cells in islice(rows, MAX_TITLE_ROWS):
        if is_header(columns_of(cells)):
            return Table(titles, number, cells, rows)
        titles.append((number, cells))
    return None


def delimited_table(path: Path, is_header: IsHeader) -> Table | None:
    """The delimiter is the one under which some line is a header that we know."""
    lines = text_lines(path)
    titles: list[str] = []
    for line in islice(lines, MAX_TITLE_ROWS):
        for delimiter in ",;\t|":
            if delimiter in line and is_header(columns_of(header := _split(line, delimiter))):
                above = [(number, _split(title, delimiter)) for number, title in enumerate(titles, 1)]
                return Table(above, len(titles) + 1, header, _delimited_rows(lines, delimiter, len(titles) + 2))
        titles.append(line)
    return None


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _delimited_rows(lines: Iterator[str], delimiter: str, first: int) -> Iterator[Row]:
    # Without `strict`, one stray quotation mark would swallow the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = first
    try:
        for cells in reader:
            yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        raise RefusedFileError(
            f"a quotation mark is out of place, or the file is cut short ({error})", number
        ) from None


def text_lines(path: Path) -> Iterator[str]:
    return chain.from_iterable(_blocks_of_lines(path))


def _blocks_of_lines(path: Path) -> Iterator[list[str]]:
    """Checking a block at a time keeps the checks out of the cost of a line."""
    lines_before = 0
    # Bad bytes are let in as surrogates only so that the refusal can name their line.
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
        while block := file.read(MAX_LINE_LENGTH) + file.readline(MAX_LINE_LENGTH + 1):
            if ("\0" in block or not block.isascii()) and (bad := _NOT_UTF8.search(block)):
                number = lines_before + block.count("\n", 0, bad.start()) + 1
                raise RefusedFileError("this is not UTF-8 text: save the file as CSV UTF-8, or as .xlsx", number)
            lines = StringIO(block).readlines()
            if len(longest := max(lines, key=len)) > MAX_LINE_LENGTH:
                number = lines_before + lines.index(longest) + 1
                raise RefusedFileError(f"the line is longer than {MAX_LINE_LENGTH:,} characters", number)
            lines_before += len(lines)
            yield lines


def html_rows(text: str) -> Iterable[Row]:
    page = _Page()
    try:
        page.feed(text)
    except AssertionError as error:  # the parser's way to report a malformed declaration
        raise RefusedFileError(f"the HTML is damaged ({error})", page.getpos()[0]) from None
    if page.open_tables:
        raise RefusedFileError("the HTML table never ends: the file is cut short", page.getpos()[0])
    return (
        (number, ["\n".join(map(str.strip, "".join(cell).split("\n"))) for cell in row]) for number, row in page.rows
    )


class _Page(HTMLParser):
    """The rows of all the tables as one list, since banks nest tables only to lay out the page."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[int, list[list[str]]]] = []
        self.open_tables = 0
        self._cell: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.open_tables += 1
        elif tag == "tr":
            self.rows.append((self.getpos()[0], []))
        elif tag == "br":
            self._cell.append("\n")
        elif tag in ("td", "th") and self.rows:
            span = dict(attrs).get("colspan") or ""
            self._cell = []
            self.rows[-1][1].extend([self._cell] + [[]] * (int(span) - 1 if re.fullmatch("[0-9]{1,2}", span) else 0))

    def handle_endtag(self, tag: str) -> None:
        if tag == "table":
            self.open_tables = max(0, self.open_tables - 1)
        if tag in ("td", "th", "tr", "table"):
            self._cell = []

    def handle_data(self, data: str) -> None:
        self._cell.append(re.sub(r"\s+", " ", data))
