"""Sends planned payouts, follows them to their end, and serves their routes."""

from functools import partial

from actors.payout_courier import Courier
from adapters.api.payouts import PayoutApi
from hisaab.parts import Parts
from hisaab.payouts import provider_of, terms_today
from hisaab.vault import open_vault
from storage.dues import SendChecks, dues_database

_LOOK_EVERY_S = 0.25


async def attach(parts: Parts) -> None:
    core = parts.core
    if core.settings.payouts.provider is not None:
        provider_of(core)  # a wrong name is refused now, rather than in the night
    database = await parts.stack.enter_async_context(dues_database(core.settings.database.payments))
    terms = partial(terms_today, core)
    api = PayoutApi(core.payouts, parts.idempotency, database, terms)
    parts.api.operations += api.operations()
    courier = Courier(core.payouts, await open_vault(core), "checker", SendChecks(database, terms).read)
    parts.sole_job("payouts", _LOOK_EVERY_S, courier.check_due)
