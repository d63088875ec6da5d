import click

from actors.outbox import keep_streams
from hisaab import core, running
from messaging.bus import Bus
from storage.migrate import migrate as migrate_schema


@click.command()
@running.asynchronous
async def migrate() -> None:
    """Create or upgrade the schemas and streams."""
    settings = running.settings()
    for schema in ("payments", "ledger"):
        async with core.database(settings, schema, for_long_jobs=True) as database:
            applied = await migrate_schema(database, lanes=settings.database.lanes)
        click.echo(f"{schema}: " + (f"applied {', '.join(applied)}" if applied else "up to date"))
    bus = Bus(settings.nats)
    async with running.open_core() as node:
        try:
            await keep_streams(node.stage, bus)
            await bus.create_streams(update=True)
        finally:
            await bus.close()
    click.echo("streams: up to date")
