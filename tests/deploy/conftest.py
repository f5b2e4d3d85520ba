import subprocess

import pytest


@pytest.fixture
def launch(tmp_path):
    """Start programs for the length of a test: `launch(name, command)`. Output is in NAME.log."""
    processes = []

    def start(name, command, **options):
        with (tmp_path / f"{name}.log").open("a") as log:
            command = list(map(str, command))
            processes.append(subprocess.Popen(command, stdout=log, stderr=log, **options))
        return processes[-1]

    yield start
    for process in reversed(processes):
        process.terminate()
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
