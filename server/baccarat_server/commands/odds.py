"""`baccarat odds`: the exact chance and house edge of each spot."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from baccarat_protocol.errors import UsageError

if TYPE_CHECKING:
    from baccarat_protocol.game.odds import ExactOdds
    from baccarat_protocol.game.rules import Rules


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "count the exact odds and house edge of each spot"
    parser = commands.add_parser("odds", help=summary, description=summary)
    parser.add_argument("--rules", metavar="R", help="a rule set (default: standard)")
    parser.add_argument("--table", metavar="T", help="take the rules of this table instead")
    parser.add_argument("--config", metavar="FILE", type=Path, help="the config that has the table")
    parser.add_argument("--decks", metavar="N", type=int, help="decks in the shoe")
    parser.add_argument(
        "--remove",
        metavar="CARDS",
        nargs="+",
        action="extend",
        default=[],
        help="cards that have left the shoe, such as AS,10h,K♦",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    import msgspec

    from baccarat_protocol.game.cards import DECK, parse_card
    from baccarat_protocol.game.odds import exact_odds
    from baccarat_protocol.game.rules import MAX_DECKS, rule_set

    from_config = arguments.table or arguments.config
    rules = _table_rules(arguments) if from_config else rule_set(arguments.rules)
    if arguments.decks is not None:
        if not 1 <= arguments.decks <= MAX_DECKS:
            raise UsageError(f"--decks takes 1 to {MAX_DECKS}, not {arguments.decks}")
        rules = msgspec.structs.replace(rules, decks=arguments.decks)
    removed = [parse_card(card) for card in re.findall(r"[^\s,]+", " ".join(arguments.remove))]
    odds = exact_odds(rules, [removed.count(card) for card in DECK])
    if arguments.json:
        figures = {
            "rules": rules.name,
            "decks": rules.decks,
            "cards": odds.cards,
            "deals": odds.deals,
            "probability": {spot: each.probability for spot, each in odds.spots.items()},
            "house_edge": {spot: each.house_edge for spot, each in odds.spots.items()},
        }
        print(msgspec.json.encode(figures).decode())
    else:
        _print_table(rules, odds)
    return 0


def _table_rules(arguments: argparse.Namespace) -> "Rules":
    from baccarat_server.config import load_config

    if arguments.rules is not None:
        raise UsageError("a table has its own rules: leave out --rules, or --table and --config")
    tables = load_config(arguments.config).tables
    name = arguments.table or (next(iter(tables)) if len(tables) == 1 else None)
    if name not in tables:
        problem = "name a table" if name is None else f"there is no table {name!r}"
        raise UsageError(f"{problem}: --table takes one of {', '.join(tables)}")
    if tables[name].rules.scripted:
        raise UsageError(f"table {name!r} is scripted: its cards are not random, so it has no odds")
    return tables[name].rules


def _print_table(rules: "Rules", odds: "ExactOdds") -> None:
    print(f"{rules.name}, {rules.decks}-deck shoe, {odds.cards} cards left\n")
    print(f"{'spot':<14}{'wins':>10}{'house edge':>13}")
    for spot, each in odds.spots.items():
        print(f"{spot:<14}{each.probability:>10.4%}{each.house_edge:>13.4%}")
    print(f"\nOf {sum(odds.deals.values()):,} ordered six-card deals:")
    width = len(f"{max(odds.deals.values()):,}")
    for winner, deals in odds.deals.items():
        print(f"{winner:<8}{deals:>{width},}")
