class TokenBucket:
    """A rate, with a second's worth as its burst. Times are seconds on any steady clock."""

    def __init__(self, per_second: float, now_s: float) -> None:
        self._per_second, self._burst = per_second, max(per_second, 1)
        self._tokens, self._counted_at = self._burst, now_s

    def take(self, now_s: float) -> bool:
        self._tokens = min(self._burst, self._tokens + (now_s - self._counted_at) * self._per_second)
        self._counted_at = now_s
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    @property
    def refill_s(self) -> float:
        """From the last `take` until there is a token."""
        return max(0, 1 - self._tokens) / self._per_second
