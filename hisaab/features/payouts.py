"""Sends planned payouts, follows them to their end, and serves their routes."""

from functools import partial

from actors.payout_courier import Courier
from adapters.api.payouts import PayoutApi
from hisaab.parts import Parts
from hisaab.payouts import provider_of, terms_today
from hisaab.vault import open_vault
from storage.dues import dues_database

_LOOK_EVERY_S = 0.25


async def attach(parts: Parts) -> None:
    core = parts.core
    if core.settings.payouts.provider is not None:
        provider_of(core)  # a wrong name is refused now, rather than in the night
    database = await parts.stack.enter_async_context(dues_database(core.settings.database.payments))
    api = PayoutApi(core.payouts, parts.idempotency, database, partial(terms_today, core))
    parts.api.operations += api.operations()
    parts.sole_job("payouts", _LOOK_EVERY_S, Courier(core.payouts, await open_vault(core), "checker").check_due)
