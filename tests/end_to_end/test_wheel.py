"""The built wheel, installed outside the checkout, on a machine with no Redis on PATH."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.client.console import Command
from tests.harness import server as harness
from tests.harness.server import CONFIG
from tests.web import build

ROOT = Path(__file__).parents[2]
UV = ROOT / ".tools" / "bin" / "uv"
PACKAGES = ("server/baccarat_server", "client/baccarat_client", "protocol/baccarat_protocol")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A new virtual environment with the wheel, which is built by way of the source archive."""
    folder = tmp_path_factory.mktemp("wheel")
    venv, pins = folder / "venv", folder / "pins.txt"
    build.refresh()
    run(UV, "build", "--out-dir", folder, "--python", sys.executable, ROOT)
    (wheel,) = folder.glob("*.whl")
    # The wheel alone decides what is installed. The lock only keeps the versions steady.
    run(UV, "export", "--frozen", "--no-hashes", "--no-emit-project", "-o", pins, cwd=ROOT)
    run(UV, "venv", "--python", sys.executable, venv, cwd=folder)
    run(UV, "pip", "install", "--python", venv, "--constraints", pins, wheel, cwd=folder)
    return venv


@pytest.fixture
def installed(environment, tmp_path, monkeypatch):
    """The installed command, with nothing else on PATH and the checkout out of reach."""
    command = str(environment / "bin" / "baccarat")
    monkeypatch.setattr(harness, "BACCARAT", command)
    monkeypatch.setenv("PATH", str(environment / "bin"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    assert shutil.which("redis-server") is None
    return command


def test_the_wheel_has_every_file_of_the_packages(environment):
    (site,) = environment.glob("lib/python*/site-packages")
    for package in (ROOT / name for name in PACKAGES):
        assert files_in(site / package.name) == files_in(package)


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder) for path in files}


def test_it_serves_pages_and_a_table_that_its_terminal_can_play(installed, serve):
    server = serve(f'{CONFIG}cards = ["9H", "2S", "KD", "3C"]\n')
    for page in ("/", "/table/main", "/board/main", "/history/main", "/round/main/1"):
        status, html = server.get(page)
        files = re.findall(r'"(/static/[^"]+\.(?:js|css))"', html)
        assert status == 200 and files
        assert {server.get(file)[0] for file in files} == {200}
    with Command("play", server.url, "--name", "Ada", program=installed) as terminal:
        terminal.sees("Place your bets")
        terminal.type("pd")
        terminal.sees("You won $5.")
        terminal.type("q")
        assert terminal.status() == 0


@pytest.mark.parametrize("arguments", [[], ["serve"], ["play"]])
def test_help_imports_nothing_heavy(installed, arguments):
    def imported(*command):
        log = run(*command, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
        return set(re.findall(r"\| +(\w+)[\w.]*$", log, re.MULTILINE))

    modules = imported(installed, *arguments, "--help") - imported("python", "-c", "")
    ours = {Path(package).name for package in PACKAGES}
    # The standard library's `copy` looks for Jython's `org`.
    assert modules - sys.stdlib_module_names - {"org"} == ours
    assert not modules & {"asyncio", "ssl", "multiprocessing"}
