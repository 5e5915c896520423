"""The studio's old names for what the player's package now has."""

from typing import Any

from ...model.cell_maze import CellMaze
from ..board import board_of
from . import MOST_CELLS, check_cells

__all__ = ["MOST_CELLS", "check_cells", "describe_geometry"]


def describe_geometry(maze: CellMaze, aspect: float) -> dict[str, Any] | None:
    return board_of(maze).page_geometry(maze, aspect)
