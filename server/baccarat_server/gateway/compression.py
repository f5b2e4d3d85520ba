"""permessage-deflate (RFC 7692), on terms that leave the server no state for each connection."""

from collections.abc import Iterable, Sequence

from websockets.exceptions import NegotiationError
from websockets.extensions import Extension, ServerExtensionFactory
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

_WINDOW_BITS = 14
_LARGEST_WINDOW_BITS = 15
_DICTIONARY_BYTES = 12_000
_MEMORY_LEVEL = 5


class Terms(ServerExtensionFactory):
    """Each request is compressed by itself. An offer that limits the server's side is declined."""

    name = PerMessageDeflate.name

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], Extension]:
        asked = {name for name, _ in params}
        if accepted_extensions or asked - {"client_max_window_bits", "client_no_context_takeover"}:
            raise NegotiationError("broadcasts are compressed in one way for everyone")
        return [("client_no_context_takeover", None)], inflater()


def inflater() -> Extension:
    return PerMessageDeflate(True, True, _LARGEST_WINDOW_BITS, _WINDOW_BITS)


def deflated_frames(payloads: Iterable[bytes], binary: bool, heard: bytes) -> bytes:
    """For any client whose latest compressed messages, end to end, were `heard`."""
    settings = {"zdict": heard[-_DICTIONARY_BYTES:], "memLevel": _MEMORY_LEVEL}
    deflater = [PerMessageDeflate(True, False, _LARGEST_WINDOW_BITS, _WINDOW_BITS, settings)]
    frames = (Frame(Opcode.BINARY if binary else Opcode.TEXT, payload) for payload in payloads)
    return b"".join(each.serialize(mask=False, extensions=deflater) for each in frames)
