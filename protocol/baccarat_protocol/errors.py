"""The root of the exception tree. A command prints one of these as a single line."""


class BaccaratError(Exception):
    """A failed check or run, with a message fit to show a person. Exit status 1."""


class UsageError(BaccaratError):
    """A wrong argument or setting. Exit status 2."""
