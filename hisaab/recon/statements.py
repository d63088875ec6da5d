"""Stores the lines of a file of bank statements that its accounts do not have yet."""

import asyncio
from pathlib import Path

from msgspec.structs import replace

from adapters.files.bank_columns import Mapping
from adapters.files.reader import read_file
from config.settings import Settings
from domain.progress import Progress
from domain.recon import accounts
from domain.statements import BankLine, RefusedFileError, SettlementReport, Statement, identified_lines, utr_candidates
from storage.database import Connection
from storage.recon import statements


async def store_statements(
    connection: Connection,
    file_id: int,
    *,
    settings: Settings,
    path: Path,
    account: str | None,
    columns: Mapping | None,
    progress: Progress,
) -> tuple[int, int]:
    """Returns how many lines the file has, and how many of them are new."""
    count = added = 0
    for statement, lines in await asyncio.to_thread(_read_statements, path, columns):
        number = accounts.number_of(statement, given=account, usual=settings.recon.bank_account)
        count, added = count + len(lines), added + await _store_statement(connection, file_id, statement, number, lines)
        progress(f"{count:,} lines read")
    return count, added


def _read_statements(
    path: Path, columns: Mapping | None
) -> list[tuple[Statement, list[tuple[str, BankLine, list[str]]]]]:
    content = read_file(path, columns)
    if isinstance(content, SettlementReport):
        raise RefusedFileError("this is a settlement file: import it with --gateway")
    return [
        (statement, [(identity, line, sorted(utr_candidates(line))) for identity, line in lines.items()])
        for statement, lines in identified_lines(content)
    ]


async def _store_statement(
    connection: Connection,
    file_id: int,
    statement: Statement,
    number: str | None,
    lines: list[tuple[str, BankLine, list[str]]],
) -> int:
    known = await statements.accounts(connection)
    before = accounts.account_of(number, statement.currency, known)
    account = before or accounts.stretch_of(statement, len(known) + 1, number)
    new = await statements.claim_lines(connection, account.id, [line[0] for line in lines])
    if before:
        account = accounts.extended(before, statement, [line[0] not in new for line in lines])
    await statements.keep_account(connection, replace(account, number=accounts.fuller(account.number, number)))
    await statements.add_lines(connection, account, file_id, [line for line in lines if line[0] in new])
    return len(new)
