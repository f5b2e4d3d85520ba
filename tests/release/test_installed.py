"""The other tests here mean nothing unless they run the release, and not today's code."""

import subprocess

import pytest

from tests.release.installed import COMMIT, Release


def test_its_python_imports_its_own_packages(release, tmp_path):
    script = tmp_path / "where.py"
    for package in ("baccarat_protocol", "baccarat_server", "baccarat_client"):
        script.write_text(f"import {package}; print({package}.__file__)")
        assert release.run_script(script).startswith(str(release.source))


def test_a_clone_without_the_commit_is_told_what_to_fetch(tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path / "clone"], check=True)
    with pytest.raises(pytest.fail.Exception, match=f"commit {COMMIT}.*git fetch --unshallow"):
        Release(tmp_path, tmp_path / "clone")
