"""Whole commands: how fast one starts, and what a giant maze takes. Linux only."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from timing import Row, best, check

ANAHORI = [sys.executable, "-m", "anahori"]
REFERENCE = Path(__file__).parent.parent / "tests" / "cases" / "reference.txt"
GIANT = 20001
quietly = partial(subprocess.run, check=True, capture_output=True)


def start_up() -> Iterator[Row]:
    ours = best(partial(quietly, [*ANAHORI, "solve", REFERENCE]), 9, 9)
    theirs = best(partial(quietly, [sys.executable, "-c", "import numba"]), 9, 9)
    yield Row("solve the reference maze", ours, "import numba", theirs, ours / theirs, most=3)


def giant() -> Iterator[tuple[str, str, str, str]]:
    """Each command, its seconds, its peak bytes a tile, and its slowest answer to Ctrl-C."""
    for method in "dig", "cave":
        with tempfile.TemporaryDirectory() as folder:
            start = partial(subprocess.Popen, cwd=folder, stderr=subprocess.DEVNULL)
            for command in (
                f"generate {method} --size {{}} --seed 1 -o {method}.txt",
                f"farthest {method}.txt -o {method}.png",
            ):
                start([*ANAHORI, *command.format(21).split()]).wait()  # Warms the cache.
            for command in (
                f"generate {method} --size {GIANT} --seed 1 -o {method}.txt",
                f"farthest {method}.txt -o {method}.png",
            ):
                began = time.perf_counter()
                _, status, usage = os.wait4(start([*ANAHORI, *command.split()]).pid, 0)
                seconds, waits = time.perf_counter() - began, []
                check(status == 0, command)
                for share in 0.1, 0.3, 0.5, 0.7, 0.85:
                    process = start([*ANAHORI, *command.split()])
                    time.sleep(share * seconds)
                    process.send_signal(signal.SIGINT)
                    began = time.perf_counter()
                    process.wait()
                    waits.append(time.perf_counter() - began)
                peak = usage.ru_maxrss * 1024 / GIANT**2
                yield f"`{command}`", f"{seconds:.0f} s", f"{peak:.1f}", f"{max(waits):.2f} s"
