"""The store's clock, as seen from here."""

import time


class StoreClock:
    """Runs on the monotonic clock, so a wrong or changed wall clock does not matter."""

    def __init__(self) -> None:
        self._offset = time.time() * 1000 - time.monotonic() * 1000

    def now(self) -> float:
        """Unix milliseconds."""
        return time.monotonic() * 1000 + self._offset

    def set(self, reading: int, asked: float, answered: float) -> None:
        """Take a reading to have been made midway between two monotonic times."""
        self._offset = reading - (asked + answered) * 500

    def has_passed(self, reading: int) -> None:
        """A time that the server has already reported cannot lie in the future."""
        self._offset += max(0.0, reading - self.now())

    def to_monotonic(self, store_time: float) -> float:
        return (store_time - self._offset) / 1000
