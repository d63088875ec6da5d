"""The names of subjects and streams."""

import hashlib
import re

EVENTS_STREAM = "HISAAB_EVENTS"
WORK_STREAM = "HISAAB_WORK"
EVENTS = "hisaab.events."
WORK = "hisaab.work."
RPC = "hisaab.rpc."

_PLAIN = re.compile(r"[A-Za-z0-9_-]{1,128}")


def token(text: str) -> str:
    """Users' text, such as an order id, may hold dots, wildcards or spaces. Then its hash stands for it."""
    return text if _PLAIN.fullmatch(text) else "~" + hashlib.sha256(text.encode()).hexdigest()[:32]


def event_subject(event_type: str, about: str) -> str:
    return f"{EVENTS}{event_type}.{token(about)}"


def postings_subject(lane: int) -> str:
    return f"{WORK}postings.{lane}"
