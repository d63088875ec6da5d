"""Reports over the API, on pools of their own, since they are long queries."""

from adapters.reports.api import ReportApi
from adapters.reports.report import snapshots
from hisaab.core import replica
from hisaab.parts import Parts


async def attach(parts: Parts) -> None:
    settings, now = parts.core.settings, parts.core.stage.now
    books = await parts.stack.enter_async_context(replica(settings, "ledger"))
    payments = await parts.stack.enter_async_context(replica(settings, "payments"))
    reports = ReportApi(lambda: snapshots(books, payments, settings.time_zone, now()), parts.core.keyring)
    parts.api.operations += reports.operations()
