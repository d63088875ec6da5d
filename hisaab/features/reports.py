"""Reports over the API, on pools of their own, since they are long queries."""

from adapters.reports.api import ReportApi
from adapters.reports.report import snapshots
from hisaab.core import database
from hisaab.parts import Parts


async def attach(parts: Parts) -> None:
    settings, now = parts.core.settings, parts.core.stage.now
    books = await parts.stack.enter_async_context(database(settings, "ledger", for_long_jobs=True))
    payments = await parts.stack.enter_async_context(database(settings, "payments", for_long_jobs=True))
    parts.api.operations += ReportApi(lambda: snapshots(books, payments, settings.time_zone, now())).operations()
