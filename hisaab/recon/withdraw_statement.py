"""Withdraws a bank statement."""

from domain.recon.withdrawal import Effects
from domain.refusal import conflict
from hisaab.recon.job import Job
from storage.database import Connection
from storage.recon.files import SourceFile


async def effects(connection: Connection, file: SourceFile) -> Effects:
    raise conflict("not_withdrawable", "A bank statement cannot be withdrawn.")


async def undo(job: Job, file: SourceFile) -> None:
    raise NotImplementedError
