"""What several test files share."""

from pathlib import Path

import numpy as np

from anahori import Maze

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"


def drawn(rows, costs=None):
    """A maze from rows of `#.SG` split by `/`, built without the text reader."""
    tiles = np.array([list(row) for row in rows.split("/")])
    starts, goals = np.argwhere(tiles == "S"), np.argwhere(tiles == "G")
    return Maze(tiles != "#", start=starts[0] if len(starts) else None, goals=goals, costs=costs)
