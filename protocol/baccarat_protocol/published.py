"""Objects that must be hashed or passed on exactly as their sender wrote them."""

from functools import cached_property
from typing import Any

from msgspec import Struct, to_builtins


class Published(Struct, frozen=True, dict=True):
    """Decoding drops the fields that this version lacks, and fills in those the sender lacked."""

    @cached_property
    def published(self) -> dict[str, Any]:
        """The fields as they were received, or for an object made here, as they will be sent."""
        fields: dict[str, Any] = to_builtins(self)
        return fields

    def received_as(self, fields: dict[str, Any]) -> None:
        vars(self)["published"] = fields
