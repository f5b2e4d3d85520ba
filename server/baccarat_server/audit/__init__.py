"""Recomputes a house's books from its ledger and its cards."""
