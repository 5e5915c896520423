"""The arrows at the openings of a puzzle."""

import numpy as np
import pytest

from anahori import generate
from anahori.render.cells.drawing import CellDrawing


@pytest.mark.parametrize("row", range(2, 6))
def test_an_arrow_on_the_jagged_side_of_hexagons_points_straight_across(row):
    maze = generate(grid="hex", cells=8, seed=1)
    start, goal = 8 * row, 8 * row + 7
    drawing = CellDrawing(maze.replace(start=start, goals=[goal], openings=[start, goal]))
    gaps = drawing.is_open & (drawing.geometry.edge < 0)
    assert drawing.geometry.outward[gaps] == pytest.approx(np.array([(-1, 0), (1, 0)]))
