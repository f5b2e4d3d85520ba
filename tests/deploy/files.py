"""The files in deploy/, and the few changes that put them on a test's own ports."""

import contextlib
import subprocess
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


def copy_with(source, target, changes):
    text = source.read_text()
    for old, new in changes.items():
        assert text.count(old) == 1, f"{source} should have {old!r} once"
        text = text.replace(old, new)
    target.write_text(text)
    return target


def output_of(*command, **options):
    run = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def fetch(url, tls=None, headers=None):
    """The status and body of a page, or (None, "") while nothing listens."""
    request = urllib.request.Request(url, headers=headers or {})
    with contextlib.suppress(OSError):
        try:
            with urllib.request.urlopen(request, timeout=30, context=tls) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()
    return None, ""
