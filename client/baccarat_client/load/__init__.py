"""`baccarat load`: crowds of bots in several processes, and what they measured."""
