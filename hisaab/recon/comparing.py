"""The steps that compare the books with the bank, which end both a run and a withdrawal."""

from hisaab.recon import bank, batches, payouts
from hisaab.recon.job import Job, terms_of
from storage.desk import Desk
from storage.write_offs import WriteOffs


async def compare_with_bank(job: Job) -> None:
    stage, terms = job.core.stage, terms_of(job.core.settings)
    await bank.release_lines(job)
    await payouts.compare_payouts(job)
    await batches.settle_batches(job, terms)
    await bank.prove(job)
    await WriteOffs(Desk(job.database, stage.changes, stage.now, stage.world.random_bits), terms).reopen_changed()
