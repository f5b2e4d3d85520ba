"""An HDR histogram of latencies. The `hdrhistogram` package needs a compiler on Arm Linux."""

import base64
import struct
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

PERCENTILES = {"p50": 50.0, "p90": 90.0, "p95": 95.0, "p99": 99.0, "p99.9": 99.9}

_LONGEST_MICROSECONDS = 3600 * 10**6
_SIGNIFICANT_FIGURES = 3
# Each doubling of the latency is split into 2**10 buckets, which gives those three figures.
_BITS = 10
# What HdrHistogram's version 2 encoding starts with, outside and inside its compression.
_OUTER_COOKIE, _INNER_COOKIE = 0x1C849314, 0x1C849313


class Histogram:
    """Latencies from a microsecond to an hour, to three significant figures."""

    def __init__(self) -> None:
        self._buckets: dict[int, int] = defaultdict(int)

    @property
    def count(self) -> int:
        return sum(self._buckets.values())

    @property
    def encoded(self) -> str:
        """The standard compressed form, in microseconds, which any HdrHistogram library reads."""
        counts, following = bytearray(), 0
        for bucket, count in sorted(self._buckets.items()):
            if empty := bucket - following:  # A run of empty buckets is written negative.
                counts += _zigzag(-empty)
            counts += _zigzag(count)
            following = bucket + 1
        scale = _SIGNIFICANT_FIGURES, 1, _LONGEST_MICROSECONDS, 1.0
        body = zlib.compress(struct.pack(">4i2qd", _INNER_COOKIE, len(counts), 0, *scale) + counts)
        return base64.b64encode(struct.pack(">2i", _OUTER_COOKIE, len(body)) + body).decode()

    def record(self, seconds: float) -> None:
        microseconds = round(seconds * 1e6)
        if not 1 <= microseconds <= _LONGEST_MICROSECONDS:
            microseconds = 1 if microseconds < 1 else _LONGEST_MICROSECONDS
        shift = (microseconds >> (_BITS + 1)).bit_length()
        self._buckets[(shift << _BITS) + (microseconds >> shift)] += 1

    def add(self, other: "Histogram") -> None:
        for bucket, count in other._buckets.items():
            self._buckets[bucket] += count

    def milliseconds_at(self, percentiles: Iterable[float]) -> list[float]:
        buckets = sorted(self._buckets)
        so_far = list(accumulate(self._buckets[bucket] for bucket in buckets))
        ranks = (int(percentile * so_far[-1] / 100 + 0.5) for percentile in percentiles)
        return [_highest_in(buckets[bisect_left(so_far, rank)]) / 1000 for rank in ranks]

    def summary(self) -> dict[str, float]:
        """The usual percentiles and `max`, in milliseconds, and `count`."""
        named = PERCENTILES | {"max": 100.0}
        values = self.milliseconds_at(named.values())
        return {"count": self.count, **dict(zip(named, values, strict=True))}


def _highest_in(bucket: int) -> int:
    shift = max(0, (bucket >> _BITS) - 1)
    return ((bucket - (shift << _BITS) + 1) << shift) - 1


def _zigzag(number: int) -> bytearray:
    """A signed LEB128 varint, with the sign in the lowest bit."""
    rest, encoded = 2 * number if number >= 0 else -2 * number - 1, bytearray()
    while rest > 0x7F:
        encoded.append(0x80 | rest & 0x7F)
        rest >>= 7
    encoded.append(rest)
    return encoded
