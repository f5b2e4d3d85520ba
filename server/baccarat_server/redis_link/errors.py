from baccarat_protocol.errors import BaccaratError


class StoreError(BaccaratError):
    """Redis cannot be reached, or cannot be used as it is."""


class StoreUnavailable(StoreError):
    """A call was not sent, or was refused whole: it changed nothing."""
