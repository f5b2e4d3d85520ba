"""Empties the kernel's queue of new connections at once, and takes them up a few at a time.

uvloop's own server accepts one in each turn of the loop. In a stampede the kernel's queue then
overflows, and those it drops wait seconds for TCP to try again.
"""

import asyncio
import socket
from collections import deque
from collections.abc import Callable
from functools import partial

from baccarat_server.gateway.open_files import Vacancy, vacancy_at

BACKLOG = 16_384

_TAKEN_UP_PER_TURN = 64
_PAUSE_SECONDS = 0.1


class Acceptor:
    """`greet` is given each newcomer's address, and whether the process has a file to spare."""

    def __init__(
        self, listener: socket.socket, greet: Callable[[str, Vacancy], asyncio.Protocol]
    ) -> None:
        self._listener = listener
        self._greet = greet
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[tuple[socket.socket, str, Vacancy]] = deque()
        self._arrived = asyncio.Event()
        self._is_short_of_files = False

    async def run(self) -> None:
        """Until it is cancelled, which closes the listener."""
        self._listener.setblocking(False)
        self._loop.add_reader(self._listener, self._accept)
        try:
            async with asyncio.TaskGroup() as tasks:
                while await self._arrived.wait():
                    for _ in range(min(len(self._waiting), _TAKEN_UP_PER_TURN)):
                        tasks.create_task(self._take_up(*self._waiting.popleft()))
                    if not self._waiting:
                        self._arrived.clear()
                    await asyncio.sleep(0)
        finally:
            self._loop.remove_reader(self._listener)
            self._listener.close()
            for accepted, _, _ in self._waiting:
                accepted.close()

    def _accept(self) -> None:
        while len(self._waiting) < BACKLOG and not (self._is_short_of_files and self._waiting):
            try:
                accepted, (peer, *_) = self._listener.accept()
            except (BlockingIOError, ConnectionAbortedError):
                return
            except OSError:
                # There is no file or memory for it, and the listener would wake us without end.
                self._loop.remove_reader(self._listener)
                self._loop.call_later(_PAUSE_SECONDS, self._listen_again)
                return
            vacancy = vacancy_at(accepted.fileno())
            self._is_short_of_files = vacancy is not Vacancy.TO_STAY
            self._waiting.append((accepted, peer, vacancy))
            self._arrived.set()

    def _listen_again(self) -> None:
        if self._listener.fileno() >= 0:
            self._loop.add_reader(self._listener, self._accept)

    async def _take_up(self, accepted: socket.socket, peer: str, vacancy: Vacancy) -> None:
        try:
            await self._loop.connect_accepted_socket(partial(self._greet, peer, vacancy), accepted)
        except OSError:
            accepted.close()
