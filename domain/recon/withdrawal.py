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

    def __str__(self) -> str:
        waits = "waits for a second person to ask for the same; nothing is undone yet"
        heading = f"file {self.file} {'is withdrawn' if self.status == 'withdrawn' else waits}"
        return "\n  ".join([heading, *self.undoes])
