"""Who may do what, and the two-person rule."""

from typing import Literal

from msgspec import Struct

from domain.refusal import Refusal

Role = Literal["service", "support", "finance", "auditor", "admin", "seller"]


class Caller(Struct, frozen=True):
    name: str
    role: Role
    seller_id: str | None = None


def require_another_person(first: str | None, second: str) -> None:
    if first is not None and first.casefold().split() == second.casefold().split():
        raise Refusal(403, "second_person_required", f"{first} asked for this, so somebody else must approve it.")
