"""Payouts against the bank. Only the provider's word changes a payout, so a difference becomes a case."""

from domain.change import Change
from domain.money import display
from hisaab.recon.job import Job
from storage.recon import payouts


async def compare_payouts(job: Job) -> None:
    """While the case is open, the money of a payout that came back is not paid out again."""
    job.progress("comparing the payouts with the bank")
    await payouts.explain(job.database)
    found, waiting = await payouts.differences(job.database), await payouts.with_open_case(job.database)
    explained = waiting - {each.payout_id for each in found}
    change = Change(solved=tuple((payouts.DIFFERS, each, "the bank now agrees") for each in sorted(explained)))
    for each in found:
        if each.payout_id not in waiting and not each.has_had_case:
            what = f"{'credit' if each.amount > 0 else 'debit'} of {display(abs(each.amount), each.currency)}"
            detail = f"this payout is {each.status}, which does not explain the bank's {what} on line {each.line_id}"
            job.open_case(change, payouts.DIFFERS, each.payout_id, detail)
    if change.cases or change.solved:
        await job.core.stage.changes.commit(change)
