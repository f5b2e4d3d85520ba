"""Sockets in, sockets out: HTTP, websockets, rooms and batches of bets. It keeps nothing."""
