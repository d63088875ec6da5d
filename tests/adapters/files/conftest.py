import pytest

from adapters.files.bank_columns import parse_mapping
from adapters.files.reader import read_file
from domain.statements import SettlementReport


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "download.xls"  # the name must not matter
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    """A file's statements, or all of its settlement lines."""

    def read_all(content, columns=None):
        found = read_file(saved(content), parse_mapping(columns) if columns else None)
        return list(found.lines) if isinstance(found, SettlementReport) else found

    return read_all
