"""Metrics and traces, each only if the settings ask for it."""

from hisaab.monitoring.extra import load_tracing
from hisaab.parts import Parts


async def attach(parts: Parts) -> None:
    settings = parts.core.settings
    if settings.metrics.listen:
        from hisaab.monitoring import metrics

        await metrics.serve(parts, settings.metrics.listen)
    if settings.traces.endpoint:
        load_tracing()(parts)
