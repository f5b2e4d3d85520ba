"""The store's clock, as read from here."""

import time
from collections import deque


class Clock:
    def __init__(self) -> None:
        self._samples: deque[tuple[float, float]] = deque(maxlen=8)
        self._offset_ms = (time.time() - time.monotonic()) * 1000

    def now(self) -> int:
        """Unix milliseconds."""
        return int(time.monotonic() * 1000 + self._offset_ms)

    def sample(self, asked_at: float, store_ms: int) -> None:
        """Take a reading asked for at this monotonic time. The quickest recent one is trusted."""
        round_trip = time.monotonic() - asked_at
        self._samples.append((round_trip, store_ms - (asked_at + round_trip / 2) * 1000))
        self._offset_ms = min(self._samples)[1]
