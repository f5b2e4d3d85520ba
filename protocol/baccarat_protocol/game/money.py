"""Amounts are integer cents, and stakes are whole dollars."""

DOLLAR = 100


def dollars(cents: int) -> str:
    """An amount as people write it: $5, $9.75, -$1,200."""
    whole, part = divmod(abs(cents), DOLLAR)
    return f"{'-' if cents < 0 else ''}${whole:,}{f'.{part:02}' if part else ''}"
