"""What both ends agree on: the game and the wire. No I/O, clock or asyncio."""
