"""What is waiting to be told of table talk and peels, merged so that it stays small."""

from collections import Counter

from baccarat_protocol.wire.notices import Peeled, Talk

Chatter = Talk | Peeled

MOST_REACTIONS = 12
MOST_LINES = 8


class Backlog(dict[tuple[str, type], Chatter]):
    """At most one notice of each kind for each table."""

    def add(self, news: Chatter) -> None:
        key = news.table, type(news)
        earlier = self.get(key)
        if isinstance(earlier, Talk) and isinstance(news, Talk):
            news = _merged(earlier, news)
        self[key] = news

    def has_room_for_a_line(self, table: str) -> bool:
        waiting = self.get((table, Talk))
        return not isinstance(waiting, Talk) or len(waiting.lines) < MOST_LINES


def _merged(earlier: Talk, later: Talk) -> Talk:
    reactions, crowd = earlier.reactions + later.reactions, Counter(earlier.crowd)
    crowd.update(later.crowd)
    crowd.update(each.emote for each in reactions[MOST_REACTIONS:])
    lines = (earlier.lines + later.lines)[:MOST_LINES]
    return Talk(earlier.table, reactions[:MOST_REACTIONS], dict(crowd), lines)
