"""Short-lived codes that pass a player's token to another device.

The store holds the code's digest, and the token masked under the code. So it never has a usable
token, and since every device ends up with the same one, revoking that revokes them all.
"""

import re
import secrets
from hashlib import shake_256

from baccarat_server.redis_link.link import Store
from baccarat_server.tokens import digest

LIFE_SECONDS = 300
# A login whose reply was lost is sent again.
SECONDS_AFTER_USE = 20

_CODE = re.compile(r"(?P<player>[0-9a-f]{16})[0-9a-f]{32}")


def new_code(player: str) -> str:
    return player + secrets.token_hex(16)


async def offer(store: Store, player: str, code: str, token: str) -> int:
    """Replace the player's code with this one, and return when it expires."""
    expires_at: int = await store.players.script(
        "device_code_offer",
        player=player,
        digest=digest(code),
        masked=_mask(token.encode(), code).hex(),
        seconds=LIFE_SECONDS,
    )
    return expires_at


async def redeem(store: Store, code: str) -> str | None:
    """The token that the code was made for, which may since have been revoked."""
    parts = _CODE.fullmatch(code)
    if parts is None:
        return None
    masked = await store.players.script(
        "device_code_take", player=parts["player"], digest=digest(code), seconds=SECONDS_AFTER_USE
    )
    return None if masked is None else _mask(bytes.fromhex(masked.decode()), code).decode()


def _mask(data: bytes, code: str) -> bytes:
    """Its own inverse. A code is random, and masks only one token."""
    pad = shake_256(code.encode()).digest(len(data))
    return bytes(byte ^ key for byte, key in zip(data, pad, strict=True))
