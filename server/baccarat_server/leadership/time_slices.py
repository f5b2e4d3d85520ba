"""Shares the event loop between the tables and everything else."""

import asyncio
from time import monotonic

_SECONDS_PER_TURN = 0.02


class TimeSlices:
    """A shuffle takes 2 ms, so a thousand in one loop turn would hold up bets and the lease."""

    def __init__(self) -> None:
        self._ends_at: float | None = None

    async def take(self) -> None:
        """Returns at once unless the tables have used up their share of this loop turn."""
        while self._ends_at is not None and monotonic() > self._ends_at:
            await asyncio.sleep(0)
        if self._ends_at is None:
            self._ends_at = monotonic() + _SECONDS_PER_TURN
            asyncio.get_running_loop().call_soon(self._begin_again)

    def _begin_again(self) -> None:
        self._ends_at = None
