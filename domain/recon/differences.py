"""What batches and payouts have in common when the bank differs from them."""

from typing import Literal

from msgspec import Struct

# Where two people may send a difference.
RestAccount = Literal["suspense", "write_offs", "gateway_fees"]

# A line is taken on its UTR alone only if that looks like one. Files also say "NA" or "1", as many narrations do.
DISTINCT_UTR = r"^(?=.*[0-9]).{6,}$"


class Confirmation(Struct, frozen=True):
    is_booked: bool  # otherwise it waits for a second person to ask for the very same
    difference: int  # what the bank has, less what our books expect
    currency: str


def still_accepted(accepted: int, difference: int) -> int:
    """Money that comes after all undoes what was accepted. A difference that grows needs accepting again."""
    return sorted((0, accepted, difference))[1]
