"""Finds a program on PATH, or installs conda-forge's build of it into the user's cache."""

import asyncio
import fcntl
import logging
import shutil
from pathlib import Path

import platformdirs

from baccarat_protocol.errors import BaccaratError

log = logging.getLogger(__name__)


async def find_program(name: str, package: str) -> Path:
    """`package` is a conda match spec, such as "redis-server>=7"."""
    if found := shutil.which(name):
        return Path(found)
    return await install_program(name, package)


async def install_program(name: str, package: str) -> Path:
    prefix = platformdirs.user_cache_path("baccarat", ensure_exists=True) / name
    finished = prefix / "installed"
    with prefix.with_suffix(".lock").open("w") as lock:
        await asyncio.to_thread(fcntl.flock, lock, fcntl.LOCK_EX)
        if not finished.exists():
            log.info("Installing conda-forge's build of %s into %s", name, prefix)
            await _install(package, prefix)
            finished.touch()
    return Path(shutil.which(name, path=f"{prefix}/bin:{prefix}/sbin") or prefix / "bin" / name)


async def _install(package: str, prefix: Path) -> None:
    import rattler

    try:
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [package], virtual_packages=system)
        await rattler.install(records, target_prefix=prefix, show_progress=False)
    except Exception as error:  # py-rattler's errors have no common base.
        raise BaccaratError(
            f"could not install {package} from conda-forge ({error}); install it and put it on PATH"
        ) from error
