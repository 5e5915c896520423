"""Draw docs/images/agents.gif."""

from pathlib import Path

import numpy as np

import anahori

rows, cols = np.indices((11, 31))
floor = (rows % 10 > 0) & (cols % 30 > 0) & ((cols % 10 > 0) | (rows % 4 == 3))
tiles, rng = np.argwhere(floor), np.random.default_rng(1)
starts, goals = (rng.permutation(tiles)[:60] for _ in range(2))
plan = anahori.plan(anahori.Maze(floor), starts, goals, work=500)
anahori.write_plan(plan, Path(__file__).parent.parent / "images" / "agents.gif")
