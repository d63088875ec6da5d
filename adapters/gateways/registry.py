"""Which adapter serves each `kind` of gateway."""

from collections.abc import Callable
from datetime import datetime

from adapters.gateways.bridge import Bridge
from adapters.gateways.cashfree.gateway import Cashfree
from adapters.gateways.razorpay.gateway import Razorpay
from adapters.gateways.stripe.gateway import Stripe
from adapters.gateways.vendor import Vendor
from config.settings import GatewaySettings, SettingsError
from domain.provider import Gateway

KINDS: dict[str, Callable[[GatewaySettings], Gateway]] = {
    "bridge": Bridge,
    "cashfree": Cashfree,
    "razorpay": Razorpay,
    "stripe": Stripe,
}


def connect(name: str, settings: GatewaySettings, now: Callable[[], datetime] | None = None) -> Gateway:
    try:
        if settings.kind not in KINDS:
            raise SettingsError(f"`kind` must be one of {', '.join(KINDS)}")
        keys = settings.api_key + (settings.api_secret or "")
        if not (keys.isascii() and keys.isprintable()):
            raise SettingsError("`api_key` or `api_secret` holds a line break or another character that no key has")
        adapter = KINDS[settings.kind](settings)
        if now and isinstance(adapter, Vendor):
            adapter.now = now
        return adapter
    except SettingsError as error:
        raise SettingsError(f"gateways.{name}: {error}") from None
