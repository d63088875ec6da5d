import gc
import logging
import shutil
import tempfile
import time
from pathlib import Path

import click

from domain.refusal import Unavailable
from hisaab import logs, node, running
from sandbox.chaos.callers import SaleError
from sandbox.chaos.run import Report, run
from sandbox.servers import ServerError
from sandbox.stack import stop_signal, unless_stopped


@click.command()
@click.option("--payments", type=click.IntRange(100, 1_000_000), default=5000, show_default=True)
@click.option("--faults", type=click.IntRange(0, 1000), default=20, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="Chooses the buyers and the faults.")
@running.json_option
@running.asynchronous
async def chaos(payments: int, faults: int, seed: int, as_json: bool) -> None:
    """Run a sale on throw-away servers while they fail, and account for every paisa."""
    stop, began, reports = stop_signal(), time.monotonic(), list[Report]()
    logs.configure([], level=logging.ERROR)
    node.allow_many_connections()
    gc.set_threshold(100_000, 20, 100)  # the record of the sale only grows, and collecting it would stall the buyers
    folder = Path(tempfile.mkdtemp(prefix="hisaab-chaos-"))

    def say(text: str) -> None:
        click.echo(f"{time.monotonic() - began:4.0f} s  {text}", err=True)

    async def play() -> None:
        reports.append(await run(folder, payments=payments, faults=faults, seed=seed, say=say))

    try:
        await unless_stopped(stop, play())
    except* (SaleError, ServerError, Unavailable) as errors:
        raise click.ClickException(f"{_first(errors)}\nThe logs and data are in {folder}") from None
    if stop.is_set() or not reports[0].findings:
        shutil.rmtree(folder)
    if stop.is_set():
        raise click.Abort
    (running.print_json if as_json else _print)(reports[0])
    if reports[0].findings:
        raise click.ClickException(f"The books do not hold. The logs and data are in {folder}")


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _print(report: Report) -> None:
    if report.faults:
        running.print_table(("fault", "times"), sorted(report.faults_by_kind.items()))
        click.echo()
    answered = 10_000 * report.requests_answered // report.requests  # rounded down, so that 100% means all
    running.print_table(
        ("payments", "faults", "double charges", "paise unexplained", "requests answered", "longest pause"),
        [(
            report.payments, report.faults, report.double_charges, report.paise_unexplained,
            f"{answered / 100:.2f}%", f"{report.longest_pause_s} s",
        )],
    )  # fmt: skip
    click.echo("\n".join([f"\nAlso {report.refunds} refunds and {report.payouts} payouts.", *report.findings]))
