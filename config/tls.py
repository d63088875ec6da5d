"""The TLS contexts that the settings describe."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from config.settings import Http, Nats, SettingsError


@contextmanager
def _named(section: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SettingsError(f"a `tls_` file of `{section}` cannot be used: {error}") from None


def for_http(settings: Http) -> ssl.SSLContext | None:
    if settings.tls_certificate is None:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    with _named("http"):
        context.load_cert_chain(settings.tls_certificate, settings.tls_key)
    return context


def for_nats(settings: Nats) -> ssl.SSLContext | None:
    if not (settings.tls_ca or settings.tls_certificate or any(url.startswith("tls:") for url in settings.servers)):
        return None
    with _named("nats"):
        context = ssl.create_default_context(cafile=settings.tls_ca)
        if settings.tls_certificate:
            context.load_cert_chain(settings.tls_certificate, settings.tls_key)
    return context
