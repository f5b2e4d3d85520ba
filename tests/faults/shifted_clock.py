"""A Redis whose clock can be set while it runs, as NTP or a person would set its machine's."""

import os
import struct
import subprocess
from pathlib import Path

from tests.harness.programs import program


class ShiftedClock:
    """Start Redis with `environment`."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        library, self._file, self._seconds = folder / "clock.so", folder / "shift", 0
        source = Path(__file__).with_suffix(".c")
        subprocess.run([program("gcc"), "-shared", "-fPIC", "-o", library, source], check=True)
        self._file.write_bytes(bytes(8))
        self.environment = os.environ | {"LD_PRELOAD": str(library), "CLOCK_SHIFT": str(self._file)}

    def step(self, seconds):
        self._seconds += seconds
        with self._file.open("r+b") as file:
            file.write(struct.pack("q", self._seconds))
