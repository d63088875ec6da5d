"""The two-person rule."""

from domain.refusal import Refusal


def require_another_person(first: str | None, second: str) -> None:
    if first is not None and first.casefold().split() == second.casefold().split():
        raise Refusal(403, "second_person_required", f"{first} asked for this, so somebody else must approve it.")
