"""`baccarat serve`"""

import argparse

from baccarat_protocol.errors import UsageError
from baccarat_server.commands import Commands, flags
from baccarat_server.commands.flags import add_flag, whole_number

_DEFAULT_BUDGET = 256 * 2**20
# An empty Redis takes a third of this.
_LEAST_BUDGET = 4 * 2**20


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "serve",
        help="run the tables",
        description="Run the tables. Without --redis, they are kept by a private Redis in --data, "
        "which is your user's data folder unless given.",
        epilog=flags.VARIABLES_NOTE,
    )
    add_flag(parser, "--config", metavar="FILE", help="tables and limits, in TOML")
    add_flag(parser, "--host", metavar="H", help="the address to listen on (default: 127.0.0.1)")
    add_flag(parser, "--port", 8765, type=whole_number(0, 65535), metavar="N", help="default: 8765")
    add_flag(
        parser,
        "--lan",
        False,
        nargs="?",
        const=True,
        type=flags.switch,
        metavar="yes|no",
        help="let this network in, and print the address and a QR code",
    )
    flags.add_store_flags(parser)
    add_flag(
        parser,
        "--memory-budget",
        type=_budget,
        metavar="SIZE",
        help="past this, the oldest shoes are archived into --data (default: 256MB; 0 is never)",
    )
    add_flag(parser, "--mqtt", metavar="URL", help="publish the public tables to this broker")
    add_flag(
        parser, "--workers", 1, type=whole_number(1, 256), metavar="N", help="processes to run"
    )
    add_flag(
        parser,
        "--bots",
        0,
        type=whole_number(0, 100),
        metavar="N",
        help="bots at each public table that a person has open",
    )
    add_flag(
        parser,
        "--log-format",
        "text",
        type=flags.one_of("text", "json"),
        metavar="text|json",
        help="default: text",
    )
    add_flag(
        parser,
        "--accept-data-loss",
        (),
        type=lambda text: tuple(name.strip() for name in text.split(",")),
        metavar="SETTING,...",
        help="use an outside Redis although these settings could lose acknowledged bets",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    import uvloop

    from baccarat_server.config import load_config
    from baccarat_server.redis_link.admission import RISKS
    from baccarat_server.serving.logs import start_logging
    from baccarat_server.serving.serve import serve
    from baccarat_server.tasks import interruptible

    start_logging(arguments.log_format)
    if unknown := set(arguments.accept_data_loss) - set(RISKS):
        valid = ", ".join(RISKS)
        raise UsageError(f"--accept-data-loss does not know {min(unknown)!r}; it takes {valid}")
    config, location = load_config(arguments.config), flags.store_location(arguments)
    if arguments.memory_budget is None:
        arguments.memory_budget = _DEFAULT_BUDGET
    elif arguments.memory_budget and isinstance(location, str):
        raise UsageError(
            "--memory-budget is for the embedded Redis; with --redis, run "
            "`baccarat admin archive FILE --keep-size SIZE` on a schedule"
        )
    serving = serve(arguments, config, location, arguments.web_folder, arguments.seat_bots)
    uvloop.run(interruptible(serving))
    return 0


def _budget(text: str) -> int:
    if 0 < (budget := flags.size(text)) < _LEAST_BUDGET:
        raise argparse.ArgumentTypeError(f"{text!r} is too little; the least is 4MB")
    return budget
