"""Standard output or error for an event loop, which must not wait for whoever reads it."""

import atexit
import contextlib
import io
import logging
import os
import queue
import select
import stat
import threading
from typing import TextIO

log = logging.getLogger(__name__)

_MOST_WAITING = 2000
_EXIT_SECONDS = 2


class QueuedOutput(io.TextIOBase):
    """A thread does the writing. What does not fit the queue, or cannot be written, is dropped."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
        # An event in the queue is set once all that came before it has been written.
        self._waiting: queue.Queue[str | threading.Event] = queue.Queue(_MOST_WAITING)
        self._dropped = 0
        threading.Thread(target=self._write_forever, daemon=True).start()
        atexit.register(self._finish)

    def write(self, text: str) -> int:
        # A file never blocks on a reader. Writing it directly keeps the last lines before a kill.
        if self._is_file:
            self._write_whole(text)
            return len(text)
        try:
            self._waiting.put_nowait(text)
        except queue.Full:
            self._dropped += text.count("\n")
        return len(text)

    def _write_forever(self) -> None:
        while True:
            text = self._waiting.get()
            if isinstance(text, threading.Event):
                text.set()
            elif not self._write_whole(text):
                self._dropped += text.count("\n")
            elif self._dropped and self._waiting.empty():
                count, self._dropped = self._dropped, 0
                log.warning("Dropped %d lines of output that could not be written", count)

    def _write_whole(self, text: str) -> bool:
        # Not through the stream, whose lock a blocked write would still hold when Python exits.
        rest = text.encode(self._stream.encoding, "backslashreplace")
        while rest:
            try:
                rest = rest[os.write(self._stream.fileno(), rest) :]
            except BlockingIOError:
                select.select([], [self._stream], [])
            except OSError:
                return False
        return True

    def _finish(self) -> None:
        written = threading.Event()
        with contextlib.suppress(queue.Full):
            self._waiting.put(written, timeout=_EXIT_SECONDS)
            written.wait(_EXIT_SECONDS)
