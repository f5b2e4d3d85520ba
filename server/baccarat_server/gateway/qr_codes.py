"""QR codes for join links. Anyone can ask for one, so they get a fixed share of our time."""

import time

import segno

_SHARE_OF_TIME = 0.05
_MOST_SECONDS_OWED = 10
_MOST_REMEMBERED = 256


class QrCodes:
    def __init__(self) -> None:
        self._drawn: dict[str, list[str]] = {}
        self._paid_until = 0.0

    def rows(self, url: str) -> list[str] | None:
        """The modules as 0s and 1s, or None if too many new codes are being asked for."""
        if url not in self._drawn:
            now, started = time.monotonic(), time.thread_time()
            if self._paid_until - now > _MOST_SECONDS_OWED:
                return None
            if len(self._drawn) >= _MOST_REMEMBERED:
                self._drawn.clear()
            # Choosing the best of the eight masks takes most of the time, and any of them scans.
            matrix = segno.make_qr(url, mask=2).matrix
            self._drawn[url] = ["".join(map(str, row)) for row in matrix]
            cost = (time.thread_time() - started) / _SHARE_OF_TIME
            self._paid_until = max(now, self._paid_until) + cost
        return self._drawn[url]
