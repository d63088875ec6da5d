import gc
import logging

import click

from hisaab import node, running
from hisaab.core import Core


@click.command()
@running.asynchronous
async def serve() -> None:
    """Run a node, until SIGTERM or Ctrl-C drains it."""
    stop = running.stop_signal()
    node.allow_many_connections()
    async with Core.open(running.settings(log_level=logging.INFO), running.config_path()) as core, node.running(core):
        # Payments make little cyclic garbage, and with the default thresholds the collector takes a tenth of the CPU.
        gc.freeze()
        gc.set_threshold(50_000, 20, 20)
        await stop.wait()
