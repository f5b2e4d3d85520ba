"""The release's `baccarat`, except that it freezes once, at an exact point of its start.

The first argument is a script. The second is "fence", to freeze after the connection for it has
been admitted but before it has been fenced, or "call", to freeze just before it is sent.
"""

import os
import signal
import sys

from baccarat_server.__main__ import main
from baccarat_server.store import lane

script, step = sys.argv.pop(1), sys.argv.pop(1)
exchange, command = lane.Lane._exchange, lane.script_command
carriers = set()


def note_and_exchange(self, calls):
    if any(call.script == script for call in calls):
        carriers.add(self._key)
    return exchange(self, calls)


def freeze_and_command(name, prefix, lane_key, generation, *arguments):
    at_fence = name == "lane_fence" and arguments[0] in carriers
    if at_fence if step == "fence" else name == script:
        lane.script_command = command
        os.kill(os.getpid(), signal.SIGSTOP)
    return command(name, prefix, lane_key, generation, *arguments)


lane.Lane._exchange, lane.script_command = note_and_exchange, freeze_and_command
sys.exit(main())
