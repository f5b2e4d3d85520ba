"""The Dockerfile's and the systemd unit's own commands, with no container engine or systemd."""

import json
import os
import re
import shutil
import subprocess
import sys

from tests.deploy.files import DEPLOY, ROOT, fetch, output_of
from tests.harness.programs import free_port, wait_until
from tests.harness.server import BACCARAT

DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
UNIT = (DEPLOY / "systemd" / "baccarat.service").read_text()


def only(pattern, text):
    (found,) = re.findall(pattern, text, re.MULTILINE)
    return found


def assignments(text):
    return dict(each.split("=", 1) for each in text.split())


def test_what_the_image_copies_installs_and_serves(launch, tmp_path):
    source, installed, port = tmp_path / "src", tmp_path / "opt", free_port()
    source.mkdir()
    let_in = (DEPLOY / "Dockerfile.dockerignore").read_text().split()
    for line in re.findall(r"^COPY (?!--from)(.*)", DOCKERFILE, re.MULTILINE):
        *names, target = line.split()
        for name in names:
            assert f"!{name}" in let_in
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, source / target)
    install = only(r"^RUN (.* uv sync .*)", DOCKERFILE).replace("/opt/baccarat", str(installed))
    tools = {"PATH": f"{ROOT}/.tools/bin:{os.environ['PATH']}", "UV_PYTHON": sys.executable}
    output_of("sh", "-c", install, cwd=source, env=os.environ | tools)
    shutil.rmtree(source)

    variables = os.environ | assignments(only(r"^ENV (.*)", DOCKERFILE))
    variables |= {"PATH": f"{installed}/bin:{os.environ['PATH']}", "XDG_DATA_HOME": str(tmp_path)}
    variables |= {"BACCARAT_HOST": "127.0.0.1", "BACCARAT_PORT": str(port)}
    entrypoint, command, check = (
        json.loads(only(rf"^{instruction} (\[.*)", DOCKERFILE))
        for instruction in ("ENTRYPOINT", "CMD", "HEALTHCHECK .* CMD")
    )

    def is_healthy():
        return subprocess.run(check, env=variables, capture_output=True).returncode == 0

    server = launch("server", entrypoint + command, env=variables, cwd=tmp_path)
    wait_until(is_healthy, "the health check to pass")
    assert fetch(f"http://127.0.0.1:{port}/table/main")[0] == 200
    server.terminate()
    assert server.wait(30) == 0
    assert not is_healthy()
    assert int(only(r"^USER (.*)", DOCKERFILE)) != 0


def test_the_units_command_keeps_its_data_in_the_state_directory(launch, tmp_path):
    command = only(r"^ExecStart=(.*)", UNIT).replace("/opt/baccarat/bin/baccarat", BACCARAT)
    data_home = assignments(only(r"^Environment=(.*)", UNIT))["XDG_DATA_HOME"]
    port = free_port()
    variables = {"XDG_DATA_HOME": f"{tmp_path}{data_home}", "BACCARAT_PORT": str(port)}
    server = launch(
        "server", command.replace("/etc/baccarat", str(DEPLOY)).split(), env=os.environ | variables
    )
    wait_until(lambda: fetch(f"http://127.0.0.1:{port}/readyz")[0] == 200, "the server")
    assert (tmp_path / "var/lib" / only(r"^StateDirectory=(.*)", UNIT) / "appendonlydir").is_dir()
    server.terminate()
    assert server.wait(30) == 0
