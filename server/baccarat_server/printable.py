"""Stored text, made safe for a terminal."""


def printable(text: str) -> str:
    """Control and invisible characters are spelled out, so that they can neither act nor hide."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
