"""A table's rounds as a pure state machine, with its settings."""
