"""The SQL of reconciliation."""

from typing import Any

from storage.batching import Rows

Row = tuple[Rows, tuple[Any, ...]]  # one row to commit with a `Change`
