"""The processes of `baccarat serve`: starting, supervising, logging and stopping."""
