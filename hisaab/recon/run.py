"""One run of reconciliation. Each step commits as it goes, so a run that is killed is finished by the next."""

from collections import Counter
from datetime import datetime

from msgspec import Struct

from domain.progress import Progress, silent
from hisaab.core import Core, database
from hisaab.recon import lines, missing
from hisaab.recon.comparing import compare_with_bank
from hisaab.recon.job import Job, terms_of
from hisaab.recon.withdrawal import finish_withdrawals
from storage.recon import files, open_lines, statements
from storage.recon.missing import count_overdue


class Counts(Struct, frozen=True, kw_only=True):
    """The first five are of payments and refunds, as found before this run's fixes."""

    matched: int  # on this business day
    missing_internal: int
    missing_external: int
    mismatched: int
    not_yet_due: int
    open_cases: int  # of every kind, after the fixes
    unexplained_bank_lines: int


async def reconcile(core: Core, *, progress: Progress = silent, now: datetime | None = None) -> Counts:
    """Waits for any import or run that is under way. `now` decides what is due."""
    async with database(core.settings, "payments", for_long_jobs=True) as long, files.alone(long):
        job = Job(core, long, progress, now or core.stage.now())
        await finish_withdrawals(job)
        return await run_steps(job)


async def run_steps(job: Job) -> Counts:
    """A preview rehearses these too. So they do one thing at a time, and reach actors only through `job.fixer`."""
    long, terms = job.database, terms_of(job.core.settings)
    for each in terms.values():
        await lines.match_plain_lines(job, each)
    await open_lines.recall_reopened(long)
    found = Counter(matched=await open_lines.matched_on(long, job.today))
    for each in terms.values():
        found += await lines.settle_open_lines(job, each)
        found["not_yet_due"] += await missing.find_missing(job, each)
    await compare_with_bank(job)
    return Counts(
        matched=found["matched"],
        missing_internal=found["missing_internal"],
        missing_external=await count_overdue(long),
        mismatched=found["mismatched"],
        not_yet_due=found["not_yet_due"],
        open_cases=await long.value("select count(*) from cases where resolved_at is null"),
        unexplained_bank_lines=await statements.count_unexplained(long),
    )
