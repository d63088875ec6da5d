"""Takes in settlement files and bank statements. Each is stored whole, with its bytes, or not at all."""

import asyncio
import hashlib
import zlib
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Iterator
from contextlib import aclosing
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TypeVar

from msgspec import Struct

from adapters.files.bank_columns import Mapping
from adapters.files.reader import read_file
from config.settings import Settings
from domain.progress import Progress, silent
from domain.recon.terms import habits_of
from domain.statements import RefusedFileError, SettlementLine, SettlementReport
from hisaab.recon.statements import store_statements
from storage import audit
from storage.database import Connection, Database
from storage.recon import files
from storage.recon.files import SourceFile
from storage.recon.settlements import SettlementWriter

PART_LINES = 20_000
CHUNK_BYTES = 4 * 2**20

Source = Path | bytes
Item = TypeVar("Item")


class Imported(Struct, frozen=True):
    file: SourceFile
    added: int  # lines; 0 for a repeat


async def import_settlement_file(
    database: Database, settings: Settings, gateway: str, path: Path, *, by: str, progress: Progress = silent
) -> Imported:
    """`database` is one for long jobs. Raises RefusedFileError."""
    content, kind = await asyncio.to_thread(read_file, path), settings.gateways[gateway].kind
    if not isinstance(content, SettlementReport):
        raise RefusedFileError("this is a bank statement: import it with --bank")
    if content.gateway_kind != kind:
        raise RefusedFileError(f"this is a {content.gateway_kind} settlement, and {gateway} is a {kind} gateway")
    return await import_settlement(
        database, settings, gateway, content.lines, source=path, name=path.name, by=by, progress=progress
    )


async def import_settlement(
    database: Database,
    settings: Settings,
    gateway: str,
    lines: Iterable[SettlementLine],
    *,
    source: Source,
    name: str,
    by: str,
    progress: Progress = silent,
) -> Imported:
    """`lines` are read off the event loop, each with a line number of its own. `source` is what they came from."""
    habits, remaining = habits_of(settings.gateways[gateway].kind), iter(lines)

    async def store(connection: Connection, file_id: int) -> tuple[int, int]:
        writer, count, added = SettlementWriter(connection, gateway, file_id, tax_in_fee=habits.tax_in_fee), 0, 0
        await writer.begin()
        async with aclosing(_ahead(lambda: list(islice(remaining, PART_LINES)))) as parts:
            async for part in parts:
                count, added = count + len(part), added + await writer.add(part)
                progress(f"{count:,} lines read")
        return count, added

    return await _import(database, source, store, gateway=gateway, name=name, by=by)


async def import_bank_file(
    database: Database,
    settings: Settings,
    path: Path,
    *,
    by: str,
    account: str | None = None,
    columns: Mapping | None = None,
    progress: Progress = silent,
) -> Imported:
    store = partial(store_statements, settings=settings, path=path, account=account, columns=columns, progress=progress)
    return await _import(database, path, store, gateway=None, name=path.name, by=by)


async def _import(
    database: Database,
    source: Source,
    store: Callable[[Connection, int], Awaitable[tuple[int, int]]],
    *,
    gateway: str | None,
    name: str,
    by: str,
) -> Imported:
    stamp = _stamp(source)
    sha256, size = await asyncio.to_thread(_measure, source)
    name = "".join(filter(str.isprintable, name))
    async with files.alone(database) as connection:
        if known := await files.with_hash(connection, sha256):
            if known.gateway != gateway and known.lines:
                raise RefusedFileError(f"this is file {known.id}, which was imported for {known.gateway or 'the bank'}")
            return Imported(known, 0)
        for unfinished in await files.not_yet_undone(connection):
            if gateway is None and unfinished.gateway is None:  # a settlement's lines go in one commit
                raise RefusedFileError(f"first finish what was cut short: `hisaab recon withdraw {unfinished.id}`")
        file_id = await files.add(connection, sha256, gateway=gateway, name=name, size=size, by=by)
        count, added = await store(connection, file_id)
        with _open(source) as file:
            async with aclosing(_ahead(partial(next, _compressed(file), b""))) as chunks:
                number = 0
                async for chunk in chunks:
                    await files.add_chunk(connection, file_id, number := number + 1, chunk)
        if _stamp(source) != stamp:
            raise RefusedFileError("the file changed while it was read: wait until its download has finished")
        stored = await files.finish(connection, file_id, lines=count, new_lines=added)
        await audit.record(connection, by=by, action="file imported", subject=f"file:{file_id}", detail=stored)
        return Imported(stored, added)


def _open(source: Source) -> BinaryIO:
    return source.open("rb") if isinstance(source, Path) else BytesIO(source)


def _stamp(source: Source) -> tuple[int, ...]:
    if isinstance(source, bytes):
        return ()
    if not source.is_file():
        raise RefusedFileError("this is not a regular file: save it first")
    status = source.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _measure(source: Source) -> tuple[bytes, int]:
    digest = hashlib.sha256()
    with _open(source) as file:
        while chunk := file.read(CHUNK_BYTES):
            digest.update(chunk)
        return digest.digest(), file.tell()


def _compressed(file: BinaryIO) -> Iterator[bytes]:
    while chunk := file.read(CHUNK_BYTES):
        yield zlib.compress(chunk, 1)


async def _ahead(read: Callable[[], Item]) -> AsyncGenerator[Item, None]:
    """Calls `read` in a thread until it gives nothing, always one call ahead of whoever takes the results."""
    reading = asyncio.ensure_future(asyncio.to_thread(read))
    try:
        while item := await reading:
            reading = asyncio.ensure_future(asyncio.to_thread(read))
            yield item
    finally:
        await asyncio.gather(reading, return_exceptions=True)
