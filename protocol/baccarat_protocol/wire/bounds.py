"""Bounds on requests that the command line also states. It must start without msgspec."""

MAX_BOTS = 8
MAX_CONTEST_HANDS = 1000
USUAL_HIDDEN_HANDS = 3
