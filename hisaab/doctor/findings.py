from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True):
    check: str
    # "fail": Hisaab cannot run, or can lose money without a second fault. "warn": fit for a trial, not for going live.
    status: Literal["ok", "warn", "fail"]
    found: str
    mend: str | None = None


def ok(check: str, found: str) -> Finding:
    return Finding(check, "ok", found)


def warn(check: str, found: str, mend: str) -> Finding:
    return Finding(check, "warn", found, mend)


def fail(check: str, found: str, mend: str) -> Finding:
    return Finding(check, "fail", found, mend)
