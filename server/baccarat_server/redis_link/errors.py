from baccarat_protocol.errors import BaccaratError, UsageError


class StoreError(BaccaratError):
    """Redis cannot be reached, or cannot be used as it is."""


class StoreUnavailable(StoreError):
    """A call was not sent, or was refused whole: it changed nothing."""


class UnfitStore(StoreError, UsageError):
    """This Redis answers, but must not be used as it is."""


class NewerFormat(UnfitStore):
    """A later release has written here, and this one will never be able to go on."""
