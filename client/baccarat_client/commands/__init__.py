"""The client's commands.

Each module has `register(commands)`, which adds its parser and sets `run`. `run` takes the parsed
arguments and returns the exit status, and imports what it needs so that `--help` stays quick.
"""

import argparse
from pathlib import Path
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

WEB_FOLDER = Path(__file__).parent.parent / "pages"


def register(commands: Commands) -> None:
    from baccarat_client.commands import export, load, play, roads, simulate, verify, watch

    for command in (play, watch, load, simulate, roads, export, verify):
        command.register(commands)
