"""Keeps clients off the last of a process's open files, which Redis and the rest will need.

A new file always gets the lowest free number. So a socket's own number shows how full the
process is, whatever else holds files, and nothing has to be counted.
"""

import logging
import resource
import time
from enum import Enum, auto

from baccarat_server import metrics

log = logging.getLogger(__name__)

_RESERVED_FILES = 64
_SECONDS_BETWEEN_WARNINGS = 60

_next_warning = 0.0


class Vacancy(Enum):
    TO_STAY = auto()
    FOR_ONE_REQUEST = auto()
    NONE = auto()


def vacancy_at(descriptor: int) -> Vacancy:
    """A quarter of the reserve is lent out briefly, to answer probes and to refuse politely."""
    limit = _limit()
    reserve = min(_RESERVED_FILES, limit // 4)
    if descriptor < limit - reserve:
        return Vacancy.TO_STAY
    return Vacancy.FOR_ONE_REQUEST if descriptor < limit - reserve * 3 // 4 else Vacancy.NONE


def note_refusal() -> None:
    global _next_warning
    metrics.EVICTIONS.labels("full").inc()
    if time.monotonic() < _next_warning:
        return
    _next_warning = time.monotonic() + _SECONDS_BETWEEN_WARNINGS
    log.warning(
        "Turning connections away: this process may open only %s files. Raise its limit "
        "(ulimit -n, or LimitNOFILE in systemd), or add --workers",
        f"{_limit():,}",
    )


def _limit() -> int:
    """Read each time, since `prlimit` can raise it under a running server."""
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
