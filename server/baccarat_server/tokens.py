"""Players' tokens, and how they and invite codes are stored."""

import secrets
import unicodedata
from hashlib import sha256


def new_token() -> str:
    """In hex, so that it never starts with a dash on a command line."""
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """How tokens and invite codes are stored. Ways of typing one code give one digest."""
    return sha256(unicodedata.normalize("NFC", secret).strip().encode()).hexdigest()
