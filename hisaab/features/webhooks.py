"""Outgoing webhooks, for the marketplace's services and for sellers."""

from actors import webhook_feed
from actors.notifier import Notifiers
from adapters.api.webhook_endpoints import WebhookApi
from adapters.webhook_sender import Sender
from domain.webhooks import KEEP_DELIVERIES
from hisaab.core import seconds
from hisaab.parts import Parts
from hisaab.vault import open_vault
from storage.webhook_deliveries import Deliveries
from storage.webhook_endpoints import Endpoints


async def attach(parts: Parts) -> None:
    core, settings, now = parts.core, parts.core.settings.webhooks, parts.core.stage.now
    # A claim, the reading of the secret, the call and the recording of its result each have their time-out.
    lease = seconds(settings.timeout + 3 * core.settings.database.timeout)
    vault, sender = await open_vault(core), Sender(settings, now)
    parts.stack.push_async_callback(sender.close)
    endpoints, deliveries = Endpoints(core.database, vault, now), Deliveries(core.database, now, lease)
    notifiers = Notifiers(core.stage, endpoints, deliveries, vault, sender.send, settings.delays)
    parts.stack.push_async_callback(notifiers.stop)

    async def forget() -> None:
        await endpoints.forget_old_secrets()
        while await deliveries.forget_some(now() - KEEP_DELIVERIES):
            pass

    parts.api.operations += WebhookApi(core.stage, endpoints, deliveries, sender).operations()
    parts.shared_job("webhook feed", webhook_feed.LOOK_EVERY_S, webhook_feed.Feed(parts.bus, notifiers).run)
    parts.shared_job("notifiers", 0, notifiers.wake_due)
    parts.sole_job("old webhooks", 60, forget)
