"""A table's rounds: the dealer, a pure state machine, and the coordinator that drives it."""
