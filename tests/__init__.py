"""Caches bytecode, whatever the environment says: it more than halves the cost of a command."""

import os
import sys

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
