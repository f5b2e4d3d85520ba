"""A table's public history as a file: writing it, reading it back and verifying it."""
