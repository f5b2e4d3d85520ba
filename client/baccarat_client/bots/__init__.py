"""Betting strategies, and the house's own bots."""
