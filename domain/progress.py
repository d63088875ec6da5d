"""How a long job says where it is."""

from collections.abc import Callable

Progress = Callable[[str], None]


def silent(_: str) -> None:
    pass
