"""Lets only so many tasks go on in each turn of the loop, so that a stampede cannot fill a turn."""

import asyncio
from collections import deque


class Turnstile:
    def __init__(self, per_turn: int) -> None:
        self._per_turn = self._places = per_turn
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def pass_through(self) -> None:
        loop = asyncio.get_running_loop()
        if self._places == self._per_turn:
            loop.call_soon(self._begin_turn)
        if self._places:
            self._places -= 1
        else:
            self._waiting.append(place := loop.create_future())
            await place

    def _begin_turn(self) -> None:
        self._places = self._per_turn
        while self._places and self._waiting:
            self._places -= 1
            if not (place := self._waiting.popleft()).cancelled():
                place.set_result(None)
        if self._places < self._per_turn:
            asyncio.get_running_loop().call_soon(self._begin_turn)
