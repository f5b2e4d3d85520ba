"""Clients of the baccarat table: the SDK, bots, the load test, the terminal and the pages."""
