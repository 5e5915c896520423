"""What several test files share."""

import sys
import time
import timeit
from pathlib import Path

import numpy as np

from anahori import Maze

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
ANAHORI = [sys.executable, "-m", "anahori"]


def drawn(rows, costs=None):
    """A maze from rows of `#.SG` split by `/`, built without the text reader."""
    tiles = np.array([list(row) for row in rows.split("/")])
    starts, goals = np.argwhere(tiles == "S"), np.argwhere(tiles == "G")
    return Maze(tiles != "#", start=starts[0] if len(starts) else None, goals=goals, costs=costs)


def dataset_rows(folder):
    """All rows of a dataset by id, as PyArrow alone reads them."""
    import pyarrow.dataset

    return pyarrow.dataset.dataset(folder).to_table().sort_by("id").to_pylist()


def processor_seconds(call):
    """The least of three, on this thread alone and with the garbage collector held."""
    return min(timeit.repeat(call, timer=time.thread_time, number=1, repeat=3))
