"""The baccarat server: tables, their store, and the gateway that clients connect to."""

__version__ = "0.2.0"
