"""Talking to Redis: where it is, whether it is fit to use, and calls that are never in doubt."""
