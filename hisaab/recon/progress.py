"""How a long job says where it is."""

import time
from collections.abc import Callable

import click

PROGRESS_EVERY_S = 2
Progress = Callable[[str], None]


def silent(_: str) -> None:
    pass


def on_terminal() -> Progress:
    shown_at = time.monotonic()

    def show(text: str) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at >= PROGRESS_EVERY_S:
            shown_at = time.monotonic()
            click.echo(text, err=True)

    return show
