"""Node, and the npm packages that check the pages."""

import filecmp
import os
import shutil
import subprocess
from pathlib import Path

from tests.harness.programs import program

CLIENT = Path(__file__).parents[2] / "client"


def node():
    return program("node", "nodejs>=20,<25")


def node_modules():
    """The folder of the locked packages, installed afresh when the lock file has changed."""
    lock, folder = CLIENT / "package-lock.json", CLIENT / "node_modules"
    installed = folder / "installed-from.json"
    if not (installed.exists() and filecmp.cmp(lock, installed, shallow=False)):
        path = f"{Path(node()).parent}{os.pathsep}{os.environ['PATH']}"
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(command, cwd=CLIENT, env={**os.environ, "PATH": path}, check=True)
        shutil.copy(lock, installed)
    return folder
