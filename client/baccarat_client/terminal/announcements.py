"""What an owner or the operator has done to the table, in words."""

from baccarat_protocol.game.money import dollars
from baccarat_protocol.wire.notices import Announcement

_WORDS = {
    "title": "The table is now called {title}.",
    "settings": "The settings change from the next round.",
    "locked": "The table is locked: newcomers must ask to be let in.",
    "unlocked": "The table is open to newcomers again.",
    "paused": "The table pauses after this round.",
    "resumed": "Play goes on.",
    "closing": "The table is closing.",
    "reopened": "The table stays open.",
    "invite": "The invite has changed. Everyone seated may stay.",
    "tvs": "The table's TVs were disconnected.",
    "new_game": "A new game: everyone has the starting chips again.",
    "chat_on": "Chat is on.",
    "chat_off": "Chat is off.",
    "standings": "The standings start afresh.",
    "bots": "Bots at this table: {count}.",
    "owner": "{name} owns the table now.",
    "dealer": "{name} deals the real cards now.",
    "grant": "{name} was given {amount}.",
    "taken": "{amount} was taken back from {name}.",
    "banned": "{name} was removed from the table.",
    "entrant": "{name} was let into the contest.",
    "admitted": "{name} was let in.",
}


def announcement_in_words(news: Announcement) -> str:
    count = news.amount or 0
    words = _WORDS.get("taken" if count < 0 else news.what, "The table was changed.")
    return words.format(title=news.title, name=news.name, count=count, amount=dollars(abs(count)))
