"""QR codes for join links. Anyone can ask for one, so they get a fixed share of our time."""

import time

import segno

_SHARE_OF_TIME = 0.05
_BURST_SECONDS = 10
_MOST_REMEMBERED = 256


class QrCodes:
    def __init__(self) -> None:
        self._drawn: dict[str, list[str]] = {}
        # When the drawing done so far will have come down to its share of the time.
        self._within_share_at = 0.0

    def rows(self, url: str) -> list[str] | None:
        """The modules as 0s and 1s, or None if too many new codes are being asked for."""
        if url not in self._drawn:
            now, started = time.monotonic(), time.thread_time()
            if self._within_share_at - now > _BURST_SECONDS:
                return None
            if len(self._drawn) >= _MOST_REMEMBERED:
                self._drawn.clear()
            # Choosing the best of the eight masks takes most of the time, and any of them scans.
            matrix = segno.make_qr(url, mask=2).matrix
            self._drawn[url] = ["".join(map(str, row)) for row in matrix]
            cost = (time.thread_time() - started) / _SHARE_OF_TIME
            self._within_share_at = max(now, self._within_share_at) + cost
        return self._drawn[url]
