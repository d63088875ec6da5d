import re

import click
from nats.aio.msg import Msg

from hisaab import running
from messaging.bus import Bus
from messaging.subjects import EVENTS


@click.command()
@click.argument("pattern", default=">")
@running.asynchronous
async def tail(pattern: str) -> None:
    """Follow events, one JSON object a line.

    PATTERN is the start of a subject, with or without `hisaab.events.`: `payment`, `order.paid`, `*.failed`.
    """
    subject = EVENTS + pattern.removeprefix(EVENTS)
    if not re.fullmatch(r"((\*|[\w~-]+)\.)*(\*|>|[\w~-]+)", subject, re.ASCII) or len(subject) > 300:
        raise click.BadParameter("must be a NATS subject, such as payment.captured.>", param_hint="PATTERN")
    stop, bus = running.stop_signal(), Bus(running.settings().nats)

    async def show(event: Msg) -> None:
        try:
            click.echo(event.data)
        except BrokenPipeError:
            stop.set()

    await bus.connect()
    try:
        for each in [subject] if subject.endswith(">") else [subject, subject + ".>"]:
            await bus.client.subscribe(each, cb=show)
        await bus.client.flush()
        click.echo(f"Following {subject}", err=True)
        await stop.wait()
    finally:
        await bus.close()
