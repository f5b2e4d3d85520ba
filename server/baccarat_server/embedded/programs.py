"""Finds a program on PATH, or installs conda-forge's build of it into the user's cache."""

import asyncio
import fcntl
import logging
import os
import re
import shutil
import subprocess
from pathlib import Path

import platformdirs

from baccarat_protocol.errors import BaccaratError

log = logging.getLogger(__name__)

_FINISHED = "installed"


async def find_program(name: str, package: str) -> Path:
    """`package` is a conda match spec, such as "redis-server>=7". PATH's copy must meet it too."""
    oldest = int(package.partition(">=")[2].partition(",")[0] or 0)
    for folder in os.get_exec_path():
        found = shutil.which(name, path=folder)
        if found and (not oldest or _major_version(found) >= oldest):
            return Path(found).absolute()
    return await install_program(name, package)


async def install_program(name: str, package: str, folder: str | None = None) -> Path:
    """A `folder` of the cache, other than `name`, keeps one version apart from another."""
    prefix = platformdirs.user_cache_path("baccarat") / (folder or name)
    if not (prefix / _FINISHED).exists():
        log.warning("Found no %s, so installing conda-forge's build into %s", package, prefix)
        try:
            await _install(package, prefix)
        except Exception as error:  # py-rattler's errors have no common base.
            raise BaccaratError(
                f"could not install {package} from conda-forge ({str(error).strip()}); "
                "install it and put it on PATH"
            ) from error
    return Path(shutil.which(name, path=f"{prefix}/bin:{prefix}/sbin") or prefix / "bin" / name)


def _major_version(program: str) -> int:
    """0 for a program that does not run."""
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return 0
    version = re.search(rb"(\d+)\.\d", said)
    return int(version[1]) if version else 0


async def _install(package: str, prefix: Path) -> None:
    import rattler

    prefix.parent.mkdir(parents=True, exist_ok=True)
    with Path(f"{prefix}.lock").open("w") as lock:
        await asyncio.to_thread(fcntl.flock, lock, fcntl.LOCK_EX)
        if not (prefix / _FINISHED).exists():
            system = rattler.VirtualPackage.detect()
            records = await rattler.solve(["conda-forge"], [package], virtual_packages=system)
            await rattler.install(records, target_prefix=prefix, show_progress=False)
            (prefix / _FINISHED).touch()
