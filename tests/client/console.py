"""A person at the terminal table: through Textual's pilot, or at the real command on a pty."""

import asyncio
import os
import pty
import select
import subprocess
import termios
import time
from contextlib import asynccontextmanager

from baccarat_client.terminal.app import TableApp
from baccarat_client.terminal.joining import JoinOptions, join_table
from tests.harness.server import BACCARAT


class Person:
    def __init__(self, pilot):
        self.app, self.model, self.table = pilot.app, pilot.app.model, pilot.app.model.table
        self.press, self.click, self.resize = pilot.press, pilot.click, pilot.resize_terminal

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.04)

    async def sees(self, *texts):
        def shows_all():
            screen = self.screen
            return all(text in screen for text in texts)

        await self.until(shows_all)

    async def has_staked(self, **dollars):
        wanted = {spot: 100 * amount for spot, amount in dollars.items()}
        await self.until(
            lambda: self.table.stakes == wanted and self.model.betting.answered.is_set()
        )


@asynccontextmanager
async def at_table(
    server, name="Ada", size=(80, 24), playing=True, first_sight="Place your bets", **options
):
    options = JoinOptions(getattr(server, "url", server), playing=playing, name=name, **options)
    async with (
        join_table(options) as model,
        TableApp(model).run_test(size=size, notifications=True) as pilot,
    ):
        person = Person(pilot)
        await person.until(lambda: first_sight in person.screen or model.table.cut_is_due)
        if first_sight != "Your cut":
            model.cut()
        await person.sees(first_sight)
        yield person


class Command:
    """`baccarat` on an 80x24 pseudo-terminal. `output` is all that it wrote, escapes included."""

    def __init__(self, *arguments, program=BACCARAT, **options):
        self._terminal, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        self._process = subprocess.Popen(
            [program, *arguments], start_new_session=True, **streams, **options
        )
        os.close(theirs)
        self.output = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._terminal)

    def type(self, keys):
        os.write(self._terminal, keys.encode())

    def sees(self, text):
        deadline = time.monotonic() + 60
        while text.encode() not in self.output:
            assert time.monotonic() < deadline and self._read(), self.output[-2000:]

    def status(self):
        while self._read():
            pass
        return self._process.wait()

    def _read(self):
        assert select.select([self._terminal], [], [], 60)[0], self.output[-2000:]
        try:
            data = os.read(self._terminal, 65536)
        except OSError:  # Linux's way of saying that the other end has closed.
            return False
        self.output += data
        return bool(data)
