"""The sandbox gateway of a chaos run."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

import aiohttp

from sandbox.chaos.callers import PATIENCE_S, SaleError
from sandbox.gateway import Record, SandboxGateway, Timing
from sandbox.gateway.wire import NewPayout

TAKES_S = 0.4  # a buyer to approve, and a bank to move money


class Gateway(SandboxGateway):
    def __init__(self, book: Path, key: str, seed: int) -> None:
        timing = Timing(approve_after=TAKES_S, settle_refunds_after=TAKES_S, settle_payouts_after=TAKES_S)
        super().__init__(book, api_key=key, webhook_secret=key, timing=timing, seed=seed)
        self.book.run("PRAGMA synchronous = OFF")  # it lives as long as the run, and a sync would stall the buyers
        self.faults.retry_after = 5
        self.transfers: dict[str, tuple[float, str]] = {}  # when each payout was taken on, and for which account

    async def open_payout(self, reference: str, asked: NewPayout) -> Record:
        self.transfers.setdefault(reference, (time.monotonic(), asked.account_number))
        return await super().open_payout(reference, asked)

    async def insist(self, kind: str, data: Record) -> None:
        """Sends a webhook, true or not, until it is acknowledged."""
        give_up_at = time.monotonic() + PATIENCE_S
        while time.monotonic() < give_up_at:
            with suppress(aiohttp.ClientError, TimeoutError):
                if await self.tell(kind, data) < 300:
                    return
            await asyncio.sleep(0.1)
        raise SaleError(f"a webhook has not been acknowledged for {PATIENCE_S} s: {data}")
