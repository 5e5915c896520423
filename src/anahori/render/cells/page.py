"""A `CellMaze` in the form that cell-board.js reads."""

import json
from typing import Any

import numpy as np

from ...grids.records import cell_record
from ...model.cell_maze import CellMaze
from ...model.geometry import Geometry, lengths
from ...model.signs import SHORT_ARROW
from ..player import check_cells

_MARGIN = 1.15 * SHORT_ARROW
"""Round each layer, for the outer wall and the signs beyond it."""


def describe_parts(maze: CellMaze) -> dict[str, Any]:
    """The walls and the openings, and as `record` what no edit can change."""
    check_cells(maze.place_count)
    closed = np.zeros_like(maze.is_open)
    rest = maze.replace(is_open=closed, start=None, goals=(), openings=(), costs=None)
    parts = {"count": maze.place_count, "isOpen": maze.is_open, "openings": maze.openings}
    # As text, because JavaScript would round a large seed.
    return parts | {"record": json.dumps(cell_record(rest))}


def describe_geometry(maze: CellMaze, aspect: float) -> dict[str, Any]:
    grid, has_layers = maze.grid, maze.grid.plan.layers > 1
    geometry = grid.laid_out(aspect) if has_layers else grid.geometry
    caption = has_layers * max(1, geometry.size[0] / 40)
    needed = np.add(geometry.size, (2 * _MARGIN, 2 * _MARGIN + caption))
    width, height = size = np.ceil(needed)
    shift = (size - needed) / 2 + (_MARGIN, _MARGIN + caption)
    return {
        "height": int(height),
        "width": int(width),
        "margin": _MARGIN,
        "inset": geometry.inset,
        "room": _room(geometry),
        "layerSize": grid.layer_size,
        "firstStair": grid.first_stair,
        "hasArcs": bool(geometry.bulge.any()),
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
