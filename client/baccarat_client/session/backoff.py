"""How long to wait before trying again."""

import random
from collections.abc import Iterator


def backoff(first: float = 0.25, longest: float = 5.0) -> Iterator[float]:
    """Growing pauses, jittered so that clients dropped together do not return together."""
    ceiling = first
    while True:
        yield random.uniform(ceiling / 4, ceiling)
        ceiling = min(longest, ceiling * 2)
