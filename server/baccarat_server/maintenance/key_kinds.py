"""Every kind of key, by what a backup does with it. A key is its kind, or "kind:name"."""

# Copied before the backup's moment, and patched from the ledger up to it.
CHANGED_BY_LEDGER = frozenset({"players", "accounts", "positions", "recent", "standings"})
# Small, and read in the one script that fixes the moment.
READ_AT_ONCE = frozenset({"house", "leaders", "secrets", "table", "tail", "bettors", "open"})
# Only ever added to, so they are copied afterwards, up to the moment.
APPEND_ONLY = frozenset(
    {"ledger", "history", "boards", "shoes", "paid", "refused", "checkpoint", "contests"}
)
# They decide no money, so they are copied afterwards as they then are.
COPIED_LAST = frozenset({"nets", "guests", "banned", "visited", "rebuys", "hidden"})

SORTED_SETS = frozenset({"standings", "visited"})

BACKED_UP = COPIED_LAST | CHANGED_BY_LEDGER | READ_AT_ONCE | APPEND_ONLY

# A restore makes `tokens` from `players`. The rest mean nothing without the processes that ran.
LEFT_OUT = frozenset(
    {
        *("tokens", "revocations", "feed", "lane", "done", "newcomers"),
        *("processes", "seats", "online", "present", "watchers", "ready", "publisher"),
        *("cutters", "away", "graces", "awaiting", "attended", "lobby", "led"),
        *("knocks", "bots", "orders", "started", "tv"),
        *("squeezers", "renames", "device_code"),
    }
)


def kind_of(key: str) -> str:
    return key.partition(":")[0]
