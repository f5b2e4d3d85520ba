"""Players' tokens, passes to tables, and how tokens and invite codes are stored."""

import hmac
import secrets
import unicodedata
from hashlib import sha256

# The sponsors of passes that no player made.
OPERATOR, HOUSE_BOTS = "operator", "bots"


def new_token() -> str:
    """In hex, so that it never starts with a dash on a command line."""
    return secrets.token_hex(20)


def legible_code(length: int) -> str:
    """Without the characters that people mistake for each other."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(length))


def digest(secret: str) -> str:
    """How tokens and invite codes are stored. Ways of typing one code give one digest."""
    return sha256(unicodedata.normalize("NFC", secret).strip().encode()).hexdigest()


def make_pass(key: str, sponsor: str) -> str:
    """What stands for a table's invite code, for as long as its `sponsor` is welcome there."""
    return f"{sponsor}.{hmac.new(key.encode(), sponsor.encode(), sha256).hexdigest()[:32]}"


def sponsor_of(key: str, text: str) -> str | None:
    """None unless this is a pass that was made with this key."""
    sponsor = text.partition(".")[0]
    is_ours = hmac.compare_digest(make_pass(key, sponsor).encode(), text.encode())
    return sponsor if is_ours and key else None
