"""The web console, and the operations that it adds to the API."""

from adapters.api import daily_close, overview, search
from adapters.api.uploads import Uploads
from adapters.console.routes import routes
from adapters.console.site import Site
from hisaab.core import database
from hisaab.jobs import Runner
from hisaab.parts import Parts


async def attach(parts: Parts) -> None:
    if "api" not in parts.lease.me.roles:
        return
    core, settings, now = parts.core, parts.core.settings, parts.core.stage.now
    # A pool of its own, so that a room full of open overviews takes no connection from checkout.
    payments = await parts.stack.enter_async_context(database(settings, "payments"))
    runner = Runner(core)
    parts.stack.push_async_callback(runner.stop)
    parts.api.operations += [
        *search.operations(payments, core.stage.payments, core.keyring),
        *overview.operations(payments, settings.gateways, now),
        *daily_close.operations(runner, payments, core.ledger_database, settings, now),
    ]
    site, uploads = Site(parts.api, payments, settings.time_zone, core.playground), Uploads(runner, settings.gateways)
    parts.pages.extend([*routes(site, uploads), uploads.route(parts.api)])
