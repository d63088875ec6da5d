"""A node's memory with payments in flight, and once they are all paid."""

import asyncio
import time

import click

from benchmarks.harness import benchmark, open_bench
from sandbox.load.buyers import closed_loop


@benchmark(__doc__, "payments", 100_000)
@click.option("--rest", type=click.IntRange(0, 600), default=30, help="Seconds between the last payment and the end.")
async def main(payments: int, rest: int) -> None:
    async with open_bench() as bench:
        buyers, made = bench.buyers, list[str]()

        def show(when: str, field: str = "VmRSS") -> None:
            click.echo(f"{bench.node_memory(field) / 1e6:4.0f} MB {when}")

        async def create(number: int) -> None:
            made.append((await buyers.create(buyers.order(), time.monotonic()))["id"])

        show("at the start")
        await closed_loop(create, payments)
        show(f"with {payments} payments in flight")
        await bench.until_booked(closed_loop(lambda number: bench.site.gateways.approve(made[number]), payments))
        show("once they are paid")
        await asyncio.gather(bench.check_books(), asyncio.sleep(rest))
        show(f"{rest} s later")
        show("at the most", "VmHWM")


if __name__ == "__main__":
    main()
