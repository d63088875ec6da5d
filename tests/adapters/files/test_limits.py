"""Small files that would grow enormous, read by a process that may have little memory and disk."""

import subprocess
import sys
import zipfile
from io import BytesIO

from tests.adapters.files.samples import CAMT, GATEWAYS, rows_of, xlsx

ROWS = rows_of(GATEWAYS["bridge"])
CAPPED = """
import pathlib, resource, sys
from adapters.files.reader import read_file
from domain.statements import RefusedFileError
for limit, most in (resource.RLIMIT_AS, 256 << 20), (resource.RLIMIT_FSIZE, 16 << 20), (resource.RLIMIT_CPU, 30):
    resource.setrlimit(limit, (most, most))
for name in sys.argv[1:]:
    try:
        print("read", len(read_file(pathlib.Path(name))))
    except (RefusedFileError, MemoryError) as error:
        print(repr(error))
"""


def with_shared_string(text, uses):
    rows = "".join(f'<row r="{n}">' + '<c t="s"><v>0</v></c>' * 100 + "</row>" for n in range(9, 9 + uses // 100))
    content = BytesIO(xlsx(ROWS, more_xml=rows))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{text}</t></si></sst>")
    return content.getvalue()


def with_cell_at(column, row):
    return xlsx(ROWS, more_xml=f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>')


def test_a_file_that_expands_is_refused_within_a_cap_on_memory_and_disk(tmp_path):
    names = "".join(f"<n{n}/>" for n in range(2000))
    cases = [
        (with_shared_string("x" * 32_000, 1000), "far more than its size suggests"),
        (with_shared_string("x" * 32_000, 16_000), "MiB of memory"),
        (with_shared_string("x" * 20_000_000, 0), "unpacks to over"),
        (with_cell_at("CZ", 40_000), "far more than its size suggests"),
        (with_cell_at("XFD", 5_000), "MiB of memory"),
        ("<table><tr>" + "<td colspan=99>" * 280_000 + "</table>", "span too many"),
        ("<table>" + "<tr><td colspan=99>" * 220_000 + "</table>", "span too many"),
        ("<table>" + "<tr><td rowspan=65000>" * 190_000 + "</table>", "span too many"),
        (CAMT.replace("urn:", "u" * 500_000).replace("<Acct>", names + "<Acct>"), "read 1"),
        ("Date,Narration,Debit,Credit,Balance\n03/02/27,A,1,,1\n" + f",{'x' * 999}\n" * 999, "narration is longer"),
    ]
    for number, (content, _) in enumerate(cases):
        (tmp_path / str(number)).write_bytes(content if isinstance(content, bytes) else content.encode())
    paths = [str(tmp_path / str(number)) for number in range(len(cases))]
    child = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, text=True, check=False)
    assert child.returncode == 0, child.stderr
    said = zip(cases, child.stdout.splitlines(), strict=True)
    assert [(message, line) for (_, message), line in said if message not in line] == []
