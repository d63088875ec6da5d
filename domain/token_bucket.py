class TokenBucket:
    """A rate, with a second's worth as its burst. Times are seconds on any steady clock."""

    def __init__(self, per_second: float, now_s: float) -> None:
        self._per_second, self._burst = per_second, max(per_second, 1)
        self._tokens, self._counted_at = self._burst, now_s

    def take(self, now_s: float) -> bool:
        if not self.has_token(now_s):
            return False
        self._tokens -= 1
        return True

    def has_token(self, now_s: float, *, keeping_half: bool = False) -> bool:
        """With `keeping_half`, only if half of the burst would be left for more urgent work."""
        self._tokens = min(self._burst, self._tokens + (now_s - self._counted_at) * self._per_second)
        self._counted_at = now_s
        return self._tokens >= 1 + (self._burst // 2 if keeping_half else 0)
