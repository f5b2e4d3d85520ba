import base64
import zlib

from baccarat_client.load.histogram import Histogram

MICROSECONDS = [1, 3, 2047, 2048, 2049, *[50_000] * 200, 1_234_567, 3600 * 10**6]
# What the `hdrhistogram` package, 0.10.8, makes of them.
ENCODED = "HISTFAAAADJ4nJNpmSzMwMAAwiDADKUZQcS1yUsY7D9ABZgYmb7KM7Fs9JjAvNmL6fd2RiYA180J+g=="
SUMMARY = {"p50": 50.015, "p90": 50.015, "p95": 50.015, "p99": 50.015, "p99.9": 3600809.983}


def histogram(microseconds):
    seen = Histogram()
    for each in microseconds:
        seen.record(each / 1e6)
    return seen


def unpacked(encoded):
    """Builds of zlib compress differently, so this leaves the compression out."""
    raw = base64.b64decode(encoded)
    assert int.from_bytes(raw[4:8]) == len(raw) - 8
    return raw[:4], zlib.decompress(raw[8:])


def encoded_count(encoded):
    """The sum of the counts, which are even varints. Odd ones are runs of empty buckets."""
    total = number = shift = 0
    for byte in unpacked(encoded)[1][40:]:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            total, number, shift = total + (0 if number % 2 else number // 2), 0, 0
    return total


def test_merged_histograms_agree_with_the_reference_library():
    merged = histogram(MICROSECONDS[::2])
    merged.add(histogram(MICROSECONDS[1::2]))
    assert unpacked(merged.encoded) == unpacked(ENCODED)
    assert merged.summary() == {"count": encoded_count(ENCODED), **SUMMARY, "max": 3600809.983}


def test_every_latency_keeps_three_figures():
    for microseconds in (round(1.07**power) for power in range(320)):
        (milliseconds,) = histogram([microseconds]).milliseconds_at([50])
        assert microseconds <= round(milliseconds * 1000) <= microseconds * 1.001


def test_latencies_out_of_range_count_as_the_nearest_in_it():
    assert histogram([-5, 10**12]).milliseconds_at([0, 100]) == [0.001, 3600809.983]
