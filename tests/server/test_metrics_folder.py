"""Where workers keep their metrics, and what a killed server leaves there."""

import tempfile
from pathlib import Path

from baccarat_server.serving.metrics_folder import metrics_folder
from tests.harness.server import CONFIG


def test_a_start_removes_a_killed_servers_folder_and_no_other(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)

    def folders():
        return set(tmp_path.glob("baccarat-metrics-*"))

    server = serve(CONFIG, "--workers", 2)
    (servers,) = folders()
    of_an_older_release = Path(tempfile.mkdtemp(prefix="baccarat-metrics-"))
    with metrics_folder() as ours:
        assert folders() == {servers, of_an_older_release, Path(ours)}
    server.close()
    with metrics_folder() as ours:
        assert folders() == {of_an_older_release, Path(ours)}
    assert folders() == {of_an_older_release}
