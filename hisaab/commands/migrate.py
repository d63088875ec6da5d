import click

from hisaab import core, node, running
from storage import citus


@click.command()
@click.option("--distribute", is_flag=True, help="Also spread the history, events and files over Citus's workers.")
@running.asynchronous
async def migrate(distribute: bool) -> None:
    """Create or upgrade the schemas and streams."""
    settings = running.settings()
    async with core.database(settings, "payments", for_long_jobs=True) as database:
        if distribute:
            await citus.require_workers(database)
        await node.upgrade(settings, running.config_path(), click.echo)
        if distribute:
            tables = await citus.distribute(database)
            click.echo("citus: " + (f"spread {', '.join(tables)}" if tables else "up to date"))
