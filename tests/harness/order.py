"""The order of the test files that keeps every core busy to the end of a parallel run."""

# A folder's files start before the next one's, so no worker is left with a long file at the end.
_FOLDERS = ("faults", "release", "deploy", "end_to_end", "benchmarks")
_LONG_FOR_THEIR_SIZE = ("test_growth.py", "test_house_bots.py", "test_audit.py")
# Most files wait for timers and leases. A browser's computes, so it fills the gaps of so many.
_FILES_PER_BROWSER_FILE = 3


def running_order(paths):
    """Within a folder, the size of a file stands in for the time that it takes."""
    largest_first = sorted(set(paths), key=lambda path: (-path.stat().st_size, path))
    in_browser = [path for path in largest_first if path.parent.name == "web"]
    order = sorted((path for path in largest_first if path not in in_browser), key=_stage)
    for number, path in enumerate(in_browser):
        order.insert(number * (_FILES_PER_BROWSER_FILE + 1), path)
    return order


def _stage(path):
    if path.name in _LONG_FOR_THEIR_SIZE:
        return 0
    return _FOLDERS.index(path.parent.name) if path.parent.name in _FOLDERS else len(_FOLDERS)
