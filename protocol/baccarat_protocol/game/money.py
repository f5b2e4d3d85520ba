"""Amounts are integer cents, and stakes are whole dollars."""

DOLLAR = 100
# No balance passes this. It is well below 2**53, where Lua and browsers stop counting exactly.
CEILING = 10**13 * DOLLAR


def dollars(cents: int) -> str:
    """An amount as people write it: $5, $9.75, -$1,200."""
    whole, part = divmod(abs(cents), DOLLAR)
    return f"{'-' if cents < 0 else ''}${whole:,}{f'.{part:02}' if part else ''}"
