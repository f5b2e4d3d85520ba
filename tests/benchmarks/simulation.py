"""Measures `baccarat simulate`, start-up included, and prints the table in docs/simulating.md."""

import argparse
import os
import subprocess
import time
from pathlib import Path

from tests.harness.server import BACCARAT

COUNT = f"{Path(__file__).parents[2]}/client/examples/dragon_count.py:dragon_count"
RUNS = {
    "`flat`": ["flat"],
    "`flat`, shuffled every hand": ["flat", "--rules", "six-deck"],
    "`follow-the-road`, which reads the roads": ["follow-the-road"],
    "`dragon_count`, which reads `seen`": [COUNT, "--rules", "ez"],
    "`flat --csv`": ["flat", "--csv", os.devnull],
    "`follow-the-road --workers 2`": ["follow-the-road", "--workers", "2"],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2_000_000)
    hands = parser.parse_args().hands
    print("| run | hands a second | for each CPU second | largest process |\n|---|---|---|---|")
    for name, flags in RUNS.items():
        started = time.monotonic()
        command = [BACCARAT, "simulate", *flags, "--hands", str(hands)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, used = os.wait4(process.pid, 0)
        assert status == 0, command
        wall, cpu = time.monotonic() - started, used.ru_utime + used.ru_stime
        rates = " | ".join(f"{round(hands / seconds, -3):,.0f}" for seconds in (wall, cpu))
        print(f"| {name} | {rates} | {used.ru_maxrss / 1024:.0f} MiB |", flush=True)


if __name__ == "__main__":
    main()
