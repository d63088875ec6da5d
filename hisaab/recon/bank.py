"""The end of a run: posts what explains the bank's ordinary lines, and proves the ledger against the bank."""

from collections.abc import Sequence

from domain.change import Change
from domain.recon.explanations import posting
from hisaab.recon.job import Job
from storage.recon import explanations, proof


async def book(job: Job) -> None:
    """Posts the difference between the stored facts and what is booked. The caller holds `files.alone`."""
    stage = job.core.stage
    async with job.database.transaction() as connection:
        await explanations.unlink_reversed_journals(connection)
    for explanation, postings, booked in await explanations.unbooked(job.database):
        change = Change(postings=[posting(explanation, postings=postings, booked=booked, now=stage.now())])
        await stage.changes.commit(change, [explanations.booked(explanation, postings + 1)])
    async with job.database.snapshot() as connection:
        books = await proof.bank_books(connection)
    for each in books.values():
        for account in each.accounts:
            if new := each.assignment(account, stage.now()):
                await stage.changes.commit(Change(postings=[new]), [proof.assigned(account, each.to_assign(account))])


async def undo_lines(job: Job, line_ids: Sequence[int]) -> None:
    """Reverses what people and rules made of these lines. Once they are deleted, `book` moves their account too."""
    async with job.database.transaction() as connection:
        await explanations.forget_lines(connection, line_ids)
    await book(job)
