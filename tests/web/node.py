"""Node, and the npm packages that build and check the pages."""

import filecmp
import os
import shutil
import subprocess
from pathlib import Path

from tests.harness.programs import program

CLIENT = Path(__file__).parents[2] / "client"
SOURCE = CLIENT / "web"
OLDEST = {"chrome": 94, "safari": 15, "safari_ios": 15}
TARGET = "--target=chrome{chrome},safari{safari},ios{safari_ios}".format(**OLDEST)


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


def esbuild(folder, *arguments):
    """Run it in `folder`, and return what it printed. Its errors go to standard error."""
    # npm installs one platform's program. The script in front of it would start Node each time.
    (native,) = node_modules().glob("@esbuild/*/bin/esbuild")
    command = [native, *arguments, "--log-level=error"]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout.decode()
