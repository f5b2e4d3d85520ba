"""Holds the short reads of one turn of the loop, and hands them over together after it.

Each system call pushes the interpreter out of the processor's caches. So requests cost less when
they are decoded one after another than each between two reads.
"""

import asyncio
import logging

from baccarat_server.gateway.websocket import Websocket

log = logging.getLogger(__name__)

# A longer read may be one of many from its socket, which must be able to pause them.
_LONGEST_HELD = 512


class Inbox:
    def __init__(self) -> None:
        self._held: list[tuple[Websocket, bytes]] = []

    def add(self, websocket: Websocket, data: bytes) -> None:
        held = self._held
        if not held:
            asyncio.get_running_loop().call_soon(self._hand_over)
        held.append((websocket, data))
        if len(data) > _LONGEST_HELD:
            self._hand_over()

    def _hand_over(self) -> None:
        held, self._held = self._held, []
        for websocket, data in held:
            try:
                websocket.feed(data)
            except Exception:
                log.exception("Could not read a request")
                websocket.abandon()
