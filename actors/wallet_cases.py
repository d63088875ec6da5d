"""Reads wallets from the ledger, and keeps a case open for one that is in debt or over its cap."""

import asyncio

from actors.stage import Stage
from domain import ledger, wallets
from domain.ledger import Posting
from domain.money import display
from domain.wallets import Wallet


async def read_wallet(stage: Stage, account: str, lane: int) -> Wallet:
    balance, credit = await asyncio.gather(
        stage.ledger.wallet(account, lane), stage.ledger.wallet(wallets.debt_account(account), lane)
    )
    return Wallet(balance, -credit)


async def review_wallets(stage: Stage, lane: int, booked: list[Posting]) -> None:
    """It runs before the postings are marked as posted, so that a crash repeats a case and cannot lose it."""
    if not (touching := [(account, posting) for posting in booked if (account := posting.wallet)]):
        return
    set_offs = await stage.ledger.kinds(lane, [wallets.set_off_reference(posting) for _, posting in touching])
    debts_moved = {
        account
        for account, posting in touching
        if wallets.set_off_reference(posting) in set_offs
        or any(entry.account.startswith(ledger.BUYER_DEBT) for entry in posting.entries)
    }
    accounts = dict(touching)
    await asyncio.gather(*(_review(stage, account, lane, debt_moved=account in debts_moved) for account in accounts))


async def _review(stage: Stage, account: str, lane: int, *, debt_moved: bool) -> None:
    wallet, cap = await read_wallet(stage, account, lane), stage.world.policy.wallet_cap
    if wallet.balance > cap:
        detail = f"the wallet holds {display(wallet.balance)}, which is over its cap of {display(cap)}"
        await stage.alerts.open("wallet_over_cap", account, detail)
    while debt_moved:
        debt = wallet.debt
        if debt:
            detail = f"money that was taken back had been spent, so the buyer owes {display(debt)}"
            await stage.alerts.open("buyer_debt", account, detail)
        else:
            await stage.alerts.solve("buyer_debt", account, "the buyer owes nothing more")
        wallet = await read_wallet(stage, account, lane)
        debt_moved = bool(wallet.debt) != bool(debt)  # another node's review may have crossed ours
