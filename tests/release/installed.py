"""Release 0.1.0, installed from the repository's history with the versions that it locked."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.server import run

COMMIT = "4d15350"
ROOT = Path(__file__).parents[2]
UV = ROOT / ".tools" / "bin" / "uv"
# These run in the release's environment, so they import its modules and not today's.
PROGRAMS = Path(__file__).with_name("programs")


class Release:
    """It is installed into `cache` the first time that it is asked for."""

    def __init__(self, cache, repository=ROOT):
        self.source = cache / f"release-{COMMIT}-{sys.implementation.cache_tag}"
        self.python = self.source / ".venv" / "bin" / "python"
        self.baccarat = self.python.with_name("baccarat")
        finished = self.source / "installed"
        with self.source.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (finished.exists() and self.python.exists()):
                self._install(repository)
                finished.touch()

    def run(self, *arguments):
        """Run one of its commands to the end, and return the CompletedProcess."""
        return run([self.baccarat, *arguments])

    def succeeds(self, *arguments):
        """The standard output of one of its commands that must work."""
        return _output(self.run(*arguments))

    def run_script(self, path, *arguments):
        """The standard output of a Python program that must work with its SDK."""
        return _output(run([self.python, path, *arguments]))

    def _install(self, repository):
        shutil.rmtree(self.source, ignore_errors=True)
        self.source.mkdir()
        archive = self.source / "source.tar"
        done = _run("git", "-C", repository, "archive", "--output", archive, COMMIT)
        if done.returncode:
            pytest.fail(
                f"these tests install the release from commit {COMMIT}, so they need a full clone "
                f"(try `git fetch --unshallow`): {done.stderr}",
                pytrace=False,
            )
        _output(_run("tar", "-xf", archive, cwd=self.source))
        variables = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(self.source / ".venv")}
        flags = ("--frozen", "--no-dev", "--python", sys.executable)
        _output(_run(UV, "sync", *flags, cwd=self.source, env=variables))


def _run(*command, **options):
    command = list(map(str, command))
    return subprocess.run(command, capture_output=True, text=True, timeout=170, **options)


def _output(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
