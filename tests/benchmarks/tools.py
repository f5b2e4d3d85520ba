"""Installs and builds what a run needs, the first time that it is needed."""

import asyncio
import os
import shutil
import subprocess
from functools import cache
from hashlib import sha256
from pathlib import Path

import platformdirs

from baccarat_protocol.errors import BaccaratError
from baccarat_server.embedded.programs import install_program

HERE = Path(__file__).parent
PEERS = HERE / "peers"


@cache
def node():
    """conda-forge's Node 24, whatever is on PATH, with the locked packages beside the peers."""
    program = asyncio.run(install_program("node", "nodejs=24"))
    lock, installed = PEERS / "package-lock.json", PEERS / "node_modules" / ".installed-lock"
    if not installed.exists() or installed.read_bytes() != lock.read_bytes():
        path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
        command = [program.with_name("npm"), "ci", "--ignore-scripts"]
        _run(command, cwd=PEERS, env={**os.environ, "PATH": path})
        shutil.copyfile(lock, installed)
    return program


def driver_program():
    return _compile("driver", *sorted((HERE / "driver").iterdir()))


def floor_program():
    return _compile("floor", PEERS / "floor.c")


def _compile(name, *sources):
    digest = sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
    program = platformdirs.user_cache_path("baccarat") / "benchmarks" / f"{name}-{digest}"
    if not program.exists():
        if not shutil.which("cc"):
            raise BaccaratError("the benchmark needs a C compiler on PATH as cc; install gcc")
        program.parent.mkdir(parents=True, exist_ok=True)
        unfinished = program.with_suffix(f".{os.getpid()}")
        units = [source for source in sources if source.suffix == ".c"]
        _run(["cc", "-O2", "-flto", "-Wall", "-Wextra", "-o", unfinished, *units])
        unfinished.rename(program)
    return program


def _run(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise BaccaratError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
