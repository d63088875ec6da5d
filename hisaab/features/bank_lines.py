"""Explaining ordinary bank lines over the API."""

from adapters.api import bank_lines
from hisaab.parts import Parts
from hisaab.recon.explaining import Explaining

_WAIT_FOR_A_RUN_S = 5


async def attach(parts: Parts) -> None:
    explaining = Explaining(parts.core, wait_s=_WAIT_FOR_A_RUN_S)
    parts.api.operations += bank_lines.operations(explaining, parts.core.database)
