"""Makes every process of a test run cheaper."""

import gc
import os
import sys

# Cached bytecode more than halves the cost of a command.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# At the default of 700, importing the tests or opening thousands of connections is mostly spent
# in the collector.
gc.set_threshold(50_000, 20, 20)
# Otherwise NumPy starts threads that spin, in every process that imports it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
