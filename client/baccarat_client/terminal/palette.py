"""The colours. Everything that has one also has a word or a shape."""

from rich.color import Color
from rich.terminal_theme import TerminalTheme
from textual.theme import Theme

FELT = "#0c3b2e"
RAIL = "#0a1512"
RAISED = "#272c2a"
SLOT = "#082b21"
IVORY = "#f4efe1"
GOLD = "#e9c46a"
MUTED = "#9db5aa"
FAINT = "#5a6762"
RED = "#ff7b72"
BLUE = "#6cb6ff"
GREEN = "#5fdc9a"
RED_INK = "#c1121f"
BLACK_INK = "#14110f"

SIDES = {"player": BLUE, "banker": RED, "tie": GREEN}
CHIPS = (
    f"{BLACK_INK} on {IVORY}",
    f"{IVORY} on {RED_INK}",
    f"{IVORY} on #1b7f45",
    f"{IVORY} on #3a3a44",
    f"{IVORY} on #7040b0",
)

THEME = Theme(
    "felt",
    primary=GOLD,
    accent=GOLD,
    foreground=IVORY,
    background=RAIL,
    surface=RAISED,
    panel=RAISED,
    success=GREEN,
    error=RED_INK,
    variables={"felt": FELT, "slot": SLOT, "muted": MUTED, "faint": FAINT, **SIDES},
)


def _rgb(colour: str) -> tuple[int, int, int]:
    return Color.parse(colour).get_truecolor()


# The roads are drawn in the named colours, as `baccarat roads` prints them.
NAMED_COLOURS = TerminalTheme(
    _rgb(RAIL),
    _rgb(IVORY),
    [_rgb(colour) for colour in (FAINT, RED, GREEN, GOLD, BLUE, "#d2a8ff", MUTED, IVORY)],
)
