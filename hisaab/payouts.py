"""The day's payout run, for the command and for the scheduler."""

from functools import partial

from actors.payout_courier import Courier
from actors.payout_planner import Planner, Run, Tally
from config.settings import SettingsError
from domain.payouts.dues import Terms
from domain.periods import day_of
from hisaab.core import Core
from hisaab.vault import open_vault
from storage.dues import SendChecks, dues_database
from storage.payouts import Payouts


def terms_today(core: Core) -> Terms:
    settings, zone = core.settings.payouts, core.settings.zone
    return Terms(
        day=day_of(core.stage.now(), zone),
        zone=zone,
        hold_days=settings.hold_days,
        reserve_bps=settings.reserve_bps,
        reserve_days=settings.reserve_days,
        min_amount=settings.min_amount,
    )


def provider_of(core: Core) -> str:
    name = core.settings.payouts.provider
    able = [each for each, gateway in core.gateways.items() if gateway.abilities.payouts]
    if name is None or name not in able:
        fault = "is not set" if name is None else f"is {name!r}, which is no gateway that makes payouts"
        remedy = f"choose from: {', '.join(able)}" if able else "add a bridge, or Razorpay with a `payout_account`"
        raise SettingsError(f"`payouts.provider` {fault}; {remedy}")
    return name


def _quietly(step: str, done: int, total: int) -> None:
    pass


async def plan_payouts(core: Core, *, by: str, dry_run: bool = False, progress: Tally = _quietly) -> Run:
    """Claims what is due today. Any node will send what this plans."""
    gateway = provider_of(core)
    await core.require_clocks_to_agree()
    async with dues_database(core.settings.database.payments) as database:
        terms, lock_wait_s = terms_today(core), core.database.timeout_s
        planner = Planner(core.stage, database, terms, gateway, by=by, dry_run=dry_run, lock_wait_s=lock_wait_s)
        return await planner.plan(progress)


async def run_payouts(core: Core, *, by: str, dry_run: bool = False, progress: Tally = _quietly) -> Run:
    """Plans, then sends whatever has not left, also of earlier runs. It needs no node, and is safe to repeat."""
    if dry_run:
        return await plan_payouts(core, by=by, dry_run=True, progress=progress)
    vault = await open_vault(core)  # first: without the keys nothing could be sent
    run = await plan_payouts(core, by=by, progress=progress)
    async with dues_database(core.settings.database.payments) as database:
        store = Payouts(database)
        courier = Courier(core.payouts, vault, by, SendChecks(database, partial(terms_today, core)).read)
        ids = await store.under_way()
        counter = iter(range(1, len(ids) + 1))
        await courier.check(ids, lambda: progress("sending", next(counter), len(ids)))
        run.statuses = await store.count_by_status(list({*ids, *(each.id for each in run.payouts)}))
    return run
