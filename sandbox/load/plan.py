"""When buyers come, and what they do."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

MIX = {"upi": 70, "card": 15, "wallet": 5, "refund": 5, "double_tap": 5}
_QUIET = 0.1  # of a flash sale's peak


def _flash(gone: float) -> float:
    """Quiet for a fifth of the time, at the peak for the next fifth, and then fading."""
    return _QUIET if gone < 0.2 else _QUIET + (1 - _QUIET) * math.exp(-8 * max(gone - 0.4, 0))


# The share of the peak rate, by the share of the time that has gone.
SHAPES: dict[str, Callable[[float], float]] = {"steady": lambda gone: 1, "ramp": lambda gone: gone, "flash": _flash}


@dataclass(frozen=True)
class Plan:
    shape: str
    rate: int  # buyers a second, at the peak
    seconds: int
    mix: dict[str, int]
    approve_after: tuple[float, float]
    over: str
    seed: int

    def arrivals(self) -> Iterator[float]:
        """Seconds from the start. Buyers come independently of each other, so they bunch as real ones do."""
        dice, shape, at = Random(f"arrivals {self.seed}"), SHAPES[self.shape], 0.0
        while (at := at + dice.expovariate(self.rate)) < self.seconds:
            if dice.random() < shape(at / self.seconds):
                yield at
