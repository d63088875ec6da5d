"""The `hisaab` command."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import click

from hisaab import commands


class _Commands(click.Group):
    """Imports only the command that is run, so that each starts quickly."""

    def list_commands(self, context: click.Context) -> list[str]:
        return [module.name for module in iter_modules(commands.__path__) if "_" not in module.name]

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(context):
            return None
        command: click.Command = getattr(import_module(f"{commands.__name__}.{name}"), name)
        return command


@click.group(cls=_Commands)
@click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="HISAAB_CONFIG",
    help="The settings file. By default, the one that `hisaab up` wrote.",
)
@click.version_option(package_name="hisaab")
@click.pass_context
def main(context: click.Context, config: Path | None) -> None:
    """An open payment system for marketplaces."""
    context.obj = config
