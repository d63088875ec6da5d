"""`recon confirm` and `recon confirm-payout` over the API."""

from functools import partial

from adapters.api.confirmations import operations
from hisaab.parts import Parts
from hisaab.recon.confirming import confirm_batch, confirm_payout


async def attach(parts: Parts) -> None:
    parts.api.operations += operations(partial(confirm_batch, parts.core), partial(confirm_payout, parts.core))
