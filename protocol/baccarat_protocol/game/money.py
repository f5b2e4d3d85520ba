"""Amounts are integer cents, and stakes are whole dollars."""

import re

DOLLAR = 100
# No balance passes this. It is well below 2**53, where Lua and browsers stop counting exactly.
CEILING = 10**13 * DOLLAR


def dollars(cents: int) -> str:
    """An amount as people write it: $5, $9.75, -$1,200."""
    whole, part = divmod(abs(cents), DOLLAR)
    return f"{'-' if cents < 0 else ''}${whole:,}{f'.{part:02}' if part else ''}"


def parse_dollars(text: str) -> int | None:
    """The cents in an amount like 500, $1,000 or 99.50, or None if it is not one."""
    form = re.fullmatch(
        r"\$?([0-9]{1,15}|[1-9][0-9]{0,2}(?:[,_][0-9]{3}){1,4})(?:\.([0-9]{1,2}))?", text.strip()
    )
    if form is None:
        return None
    return int(form[1].replace(",", "")) * DOLLAR + int((form[2] or "").ljust(2, "0"))
