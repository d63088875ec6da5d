import click

from hisaab import node, running


@click.command()
@running.asynchronous
async def migrate() -> None:
    """Create or upgrade the schemas and streams."""
    await node.upgrade(running.settings(), running.config_path(), click.echo)
