"""Ids and slots. Stored rows are found by these functions, so neither may ever change."""

import re
from collections.abc import Callable
from datetime import datetime
from zlib import crc32

SLOTS = 256
RandomBits = Callable[[int], int]

_ID = re.compile(r"[a-z]{2,5}_[0-9a-f]{31}")


def slot_of(owner: str) -> int:
    return crc32(owner.encode()) % SLOTS


def new_id(prefix: str, slot: int, now: datetime, random_bits: RandomBits) -> str:
    """Milliseconds, 72 random bits and the slot: short enough for every gateway's reference field."""
    return f"{prefix}_{int(now.timestamp() * 1000):011x}{random_bits(72):018x}{slot:02x}"


def is_id(text: str, prefix: str) -> bool:
    return _ID.fullmatch(text) is not None and text[:-32] == prefix


def slot_in(our_id: str) -> int:
    return int(our_id[-2:], 16)


def first_id_at(prefix: str, at: datetime) -> str:
    """Sorts before every id made from `at` on."""
    return f"{prefix}_{max(0, int(at.timestamp() * 1000)):011x}"
