"""Punto banco: cards, hands, rules, payouts, the shoe and its proofs, roads and odds."""
