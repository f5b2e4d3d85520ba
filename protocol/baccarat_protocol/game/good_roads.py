"""Good roads: patterns at the end of the big road that players look for. They predict nothing."""

from functools import lru_cache

# No pattern looks further back.
STREAKS_READ = 5

_DRAGON = 4
_STICKY_STREAKS = 4
_ENDINGS = {
    "ping_pong": ((1, 1, 1, 1),),
    "double_ping_pong": ((2, 2, 2), (2, 2, 2, 1)),
    "one_two": ((1, 2, 1, 2), (2, 1, 2, 1), (2, 1, 2, 1, 1)),
}


@lru_cache(maxsize=4096)
def good_roads(*last: int) -> tuple[str, ...]:
    """The names that hold when the big road ends with streaks of these lengths."""
    names = ["dragon"] if last and last[-1] >= _DRAGON else []
    for name, endings in _ENDINGS.items():
        if any(last[-len(ending) :] == ending for ending in endings):
            names.append(name)
    if len(last) >= _STICKY_STREAKS and min(last[-_STICKY_STREAKS:]) > 1:
        names.append("sticky")
    return tuple(names)
