"""A `CellMaze` in the form that cell-board.js reads."""

import json
import math
from typing import Any

import numpy as np

from ...grids.records import cell_record
from ...model.cell_maze import CellMaze
from ...model.errors import MazeError
from ...model.geometry import Geometry, lengths
from ..cell_figure import CellDrawing

MOST_CELLS = 500_000


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise MazeError(
            "{:,} cells are past the limit of {:,} for a browser; use a smaller maze",
            count,
            MOST_CELLS,
        )


def describe_cells(maze: CellMaze) -> dict[str, Any]:
    """What an edit can change, and as `record` the rest. The large geometry goes apart."""
    check_cells(maze.grid.count)
    closed = maze.replace(is_open=np.zeros_like(maze.is_open), start=None, goals=())
    return {
        "count": maze.grid.count,
        "isOpen": maze.is_open,
        "start": maze.start,
        "goals": maze.goals,
        "costs": None,
        # As text, because JavaScript would round a large seed.
        "record": json.dumps(cell_record(closed)),
    }


def describe_geometry(maze: CellMaze, aspect: float = 1.6) -> dict[str, Any]:
    """The outlines, with the layers arranged for a frame that is `aspect` times as wide as high."""
    grid = maze.grid
    layers = grid.plan.layers
    across, down = np.ptp(grid.centres, axis=0) + 3
    columns = min(
        range(layers, 0, -1), key=lambda n: max(n * across, aspect * down * math.ceil(layers / n))
    )
    geometry = grid.laid_out(columns)
    # There is room round the maze for its outer wall, the signs on it and the layers' names.
    margin = 0.7 if grid.plan.wrap else 0.1
    caption = (layers > 1) * max(1, geometry.size[0] / 40)
    needed = np.add(geometry.size, (2 * margin, 2 * margin + caption))
    width, height = size = np.ceil(needed)
    shift = (size - needed) / 2 + (margin, margin + caption)
    is_open = CellDrawing(maze, geometry=geometry).is_open
    return {
        "height": int(height),
        "width": int(width),
        "inset": geometry.inset,
        "room": _room(geometry),
        "layerSize": grid.layer_size,
        "firstStair": grid.first_stair,
        "hasArcs": bool(geometry.bulge.any()),
        "gaps": np.flatnonzero(is_open & (geometry.edge < 0)).tolist(),
        "boxes": geometry.boxes + np.tile(shift, 2),
        "poles": geometry.poles + shift,
        "centres": (geometry.centres + shift).astype(np.float32),
        "corners": (geometry.start + shift).astype(np.float32),
        "bulge": geometry.bulge.astype(np.float32),
        "depth": geometry.depth.astype(np.float32),
        "firstSide": geometry.first_side,
        "edge": geometry.edge.astype(np.int32),
        "twin": geometry.twin,
        "wraps": geometry.wraps,
        "tunnels": geometry.tunnels,
    }


def _room(geometry: Geometry) -> float:
    """The clear width of a usual cell, judged from a sample of the sides."""
    sample = slice(None, None, max(1, len(geometry.cell) // 1000))
    reach = lengths(geometry.door[sample] - geometry.turn[sample]) - geometry.depth[sample]
    return 2 * float(np.median(reach)) - 0.25
