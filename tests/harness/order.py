"""How the test files are shared out, so that every core is busy to the end of a parallel run."""

from itertools import cycle

# A folder's files start before the next one's, so no worker is left with a long file at the end.
_FOLDERS = ("web", "faults", "release", "deploy", "end_to_end", "benchmarks")
_LONG_FOR_THEIR_SIZE = ("test_growth.py", "test_house_bots.py", "test_audit.py")
# A browser is slow until it is warm, so few workers start one. They compute while the rest wait.
_BROWSERS = ("browser1", "browser2", "browser3")


def share_out(paths):
    """Each file's group, which runs on one worker, in running order.

    Within a folder, the size of a file stands in for the time that it takes.
    """
    ordered = sorted(set(paths), key=lambda path: (_stage(path), -path.stat().st_size, path))
    browsers = cycle([*_BROWSERS, *reversed(_BROWSERS)])
    return {
        path: next(browsers) if path.parent.name == "web" else f"file{number}"
        for number, path in enumerate(ordered)
    }


def _stage(path):
    if path.name in _LONG_FOR_THEIR_SIZE:
        return 1
    return _FOLDERS.index(path.parent.name) if path.parent.name in _FOLDERS else len(_FOLDERS)
