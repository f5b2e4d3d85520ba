"""The server's commands.

Each module has `register(commands)`, which adds its parser and sets `run`. `run` takes the parsed
arguments and returns the exit status, and imports what it needs so that `--help` stays quick.
"""

import argparse
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def register(commands: Commands) -> None:
    from baccarat_server.commands import admin, audit, odds, serve

    for command in (serve, odds, audit, admin):
        command.register(commands)
