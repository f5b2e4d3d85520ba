"""Strategies played offline, on tables built from the rules, payouts and roads of the game."""
