"""The store's clock, as read from here."""

import time
from collections import deque

_SMALLEST_STEP_MS = 500
_STALE_SECONDS = 3


class Clock:
    def __init__(self) -> None:
        self._samples: deque[tuple[float, float]] = deque(maxlen=8)
        self._offset_ms = (time.time() - time.monotonic()) * 1000
        self._sampled_at = time.monotonic()

    @property
    def is_stale(self) -> bool:
        """A server reads it at each renewal of its lease, so this means that Redis is silent."""
        return time.monotonic() - self._sampled_at > _STALE_SECONDS

    def now(self) -> int:
        """Unix milliseconds."""
        return int(time.monotonic() * 1000 + self._offset_ms)

    def sample(self, asked_at: float, store_ms: int) -> None:
        """Take a reading asked for at this monotonic time. The quickest recent one is trusted."""
        self._sampled_at = time.monotonic()
        round_trip = self._sampled_at - asked_at
        offset_ms = store_ms - (asked_at + round_trip / 2) * 1000
        if abs(offset_ms - self._offset_ms) > _SMALLEST_STEP_MS + round_trip * 500:
            # The store's clock has been set, so earlier readings are of no use.
            self._samples.clear()
        self._samples.append((round_trip, offset_ms))
        self._offset_ms = min(self._samples)[1]
