"""The baccarat server: tables, their store, and the gateway that clients connect to."""
