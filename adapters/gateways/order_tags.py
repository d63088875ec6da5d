"""Our order id in a vendor's notes, tags or metadata, from which a restore can learn it again."""

import base64
import re

KEY = "hisaab_order"
# Cashfree takes 255 characters a value and Razorpay 256, and neither says which characters. An order id may be any
# 128, so one that is not plain goes as base64, in up to three values.
_PLAIN = re.compile(r"[A-Za-z0-9_:-]+")
_PART_KEYS = tuple(f"{KEY}_base64_{number}" for number in (1, 2, 3))
_PART = 240


def tags_for(order_id: str) -> dict[str, str]:
    if _PLAIN.fullmatch(order_id):
        return {KEY: order_id}
    encoded = base64.urlsafe_b64encode(order_id.encode()).decode().rstrip("=")
    return {_PART_KEYS[start // _PART]: encoded[start : start + _PART] for start in range(0, len(encoded), _PART)}


def order_id_in(tags: object) -> str | None:
    """Staff can edit tags on a dashboard, so unreadable ones mean only that the order is not known."""
    if not isinstance(tags, dict):
        return None
    if isinstance(plain := tags.get(KEY), str):
        return plain
    try:
        return base64.urlsafe_b64decode("".join(tags.get(key, "") for key in _PART_KEYS) + "==").decode() or None
    except (ValueError, TypeError):
        return None
