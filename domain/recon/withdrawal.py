"""What withdrawing an imported file undoes."""

from typing import Literal

from msgspec import Struct


class Effects(Struct, frozen=True):
    booked: bool  # something was booked from the file, so withdrawing it takes two people
    undoes: list[str]  # in plain sentences. Both people must be shown the same


class Withdrawal(Struct, frozen=True):
    file: int
    status: Literal["awaiting_second_person", "withdrawn"]
    undoes: list[str]  # empty if it had been withdrawn before
