"""Each batch against the bank: a paid one is posted, and one that should have been paid becomes a case."""

from collections.abc import Sequence

from domain.change import Change
from domain.money import display
from domain.recon.batches import Bank, Batch, Credit, finding, posting
from domain.recon.terms import Terms
from domain.refusal import conflict
from hisaab.recon.job import Job
from storage.recon import batches, files, statements


async def settle_batches(job: Job, terms: dict[str, Terms]) -> None:
    job.progress("comparing the batches with the bank")
    await batches.take_recalls(job.database)
    await batches.drop_needless_waivers(job.database)
    waiting = [batch for batch in await batches.open_batches(job.database) if batch.gateway in terms]
    bank = Bank(await batches.candidates(job.database, waiting))
    for batch in waiting:
        if not batch.due:
            await _post(job, [batch], ())
    for group, credits in bank.pay(waiting):
        await _post(job, group, credits)
    reach = await statements.reach(job.database)
    for batch in waiting:
        if batch.due:
            if batch.booked and not batch.paid_file_id:  # it has been recalled
                await _post(job, [batch], ())
            await _keep_case(job, batch, finding(batch, bank, terms[batch.gateway].cycle, reach.get(batch.currency)))


async def _post(job: Job, group: Sequence[Batch], credits: Sequence[Credit]) -> None:
    change, rows = Change(), list(map(batches.credited, credits))
    for batch in group:
        if new := posting(batch, job.core.stage.now()):
            change.postings.append(new)
        if batch.case_kind and not batch.due:
            change.solved += ((batch.case_kind, batch.subject_id, "the bank has paid it"),)
        rows.append(batches.booked(batch, posts=new is not None))
    await job.core.stage.changes.commit(change, rows)


async def _keep_case(job: Job, batch: Batch, found: tuple[str, str] | None) -> None:
    kind, detail = found or (None, "")
    if kind == batch.case_kind:
        return
    change = Change()
    if batch.case_kind:
        change.solved = ((batch.case_kind, batch.subject_id, f"it is now {kind or 'on its way'}"),)
    if kind:
        job.open_case(change, kind, batch.subject_id, detail)
    await job.core.stage.changes.commit(change, [batches.found(batch, kind)])


async def confirm(job: Job, batch_id: int, line_id: int | None, *, rest_to_suspense: bool, by: str) -> bool:
    """A person says that this bank line paid the batch, or that a negative batch was recovered in another way.

    Returns whether it is paid. Money goes to suspense only once a second person has asked for the very same.
    """
    async with files.alone(job.database) as connection:
        batch = next((each for each in await batches.open_batches(job.database) if each.id == batch_id), None)
        if batch is None or not batch.due:
            raise conflict("not_waiting", f"Batch {batch_id} is not waiting for the bank. Run `hisaab recon run`.")
        line = await batches.unexplained_line(connection, line_id) if line_id else None
        if line_id and (line is None or line.currency != batch.currency):
            raise conflict("no_such_line", f"No unexplained bank line in {batch.currency} has the id {line_id}.")
        grew_into_excess = line is None and batch.credited >= batch.net  # its credit is in already
        if batch.due > 0 and not grew_into_excess and (line is None or line.amount <= 0):
            raise conflict("no_credit", "Name the bank's credit that paid this batch; see `hisaab recon unexplained`.")
        rest = batch.due - (line.amount if line else 0)
        if rest and not rest_to_suspense:
            detail = f"That leaves {display(rest, batch.currency)} of the batch. To accept it, add --rest-to-suspense."
            raise conflict("amounts_differ", detail)
        asked_by = await batches.first_to_waive(connection, batch, line, rest, by=by) if rest else None
        if rest and asked_by is None:
            return False
        await batches.confirm(connection, batch, line, waived=rest, by=by, asked_by=asked_by)
    async with files.alone(job.database):
        for batch in await batches.open_batches(job.database):
            if batch.id == batch_id and not batch.due:
                await _post(job, [batch], ())
    return True
