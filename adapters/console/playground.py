"""What the console can do besides, under `hisaab up`."""

from collections.abc import Mapping
from typing import Literal, Protocol

from domain.people import Caller

BuyerChoice = Literal["approve", "decline", "lose"]


class Playground(Protocol):
    """Its methods raise Refusal."""

    people: Mapping[str, Caller]  # by name. Any of them may become any other

    async def key_of(self, name: str) -> str: ...

    def instrument(self, method: str, *, by_hand: bool) -> dict[str, object]:
        """A payment's fields for a buyer who waits to be played, or who decides by chance."""

    async def play(self, payment_id: str, choice: BuyerChoice) -> None: ...

    async def settle(self) -> str:
        """Says what was settled."""

    def files(self) -> Mapping[str, str]:
        """The gateway's settlement file and the bank's statement, by name."""
