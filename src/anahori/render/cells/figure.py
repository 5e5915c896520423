"""A `CellMaze` as a figure: its drawing, with its ends, its signs and a key to them."""

import math
from collections.abc import Sequence

import numpy as np

from ...model.geometry import CELL
from ...model.signs import SHARED_SHIFT, STAIRS_DOWN, STAIRS_UP, Signs, placed
from ..drawing import (
    Caption,
    Figure,
    FloorTint,
    LineColours,
    StyledLines,
    end_mark,
    overhang,
    sign_shapes,
    tints,
)
from ..scene import Scene
from .drawing import CellDrawing

_MARK = 0.58
"""The radius of a start or a goal that stays within its cell."""
_LEAST_SCALE, _LARGEST_SCALE = 4, 32
_LEGIBLE_PIXELS = 11
"""The size of the smallest text that is easy to read."""
_MOST_PIXELS = 16_000_000
"""By default a picture grows no further than this for the sake of its text."""


def draw(scene: Scene, colours: LineColours) -> Figure:
    drawing = CellDrawing(scene.cell_maze, colours)
    path = np.empty(0, np.int32) if scene.route is None else scene.route.path
    ends = end_marks(drawing, scene, scene.signs)
    signs, labels = fixed_signs(drawing, scene.signs)
    shapes = drawing.floors(tints(scene))
    # Marks that outgrow their cells go under the walls, unless the route has outgrown them too.
    if drawing.sizes.mark > _MARK and drawing.sizes.route < CELL / 2:
        shapes += [drawing.route(path), *ends, *drawing.walls(), *signs]
    else:
        shapes += [*drawing.walls(), drawing.route(path), *signs, *ends]
    (width, height), wall = drawing.size, drawing.sizes.wall
    across, down = overhang([*signs, *ends], width, height, wall / 2)
    for label in labels:
        down = max(down, label.size - label.y, label.y + label.size / 3 - height)
    corridor = CELL * (1 - 2 * drawing.geometry.inset) - wall
    no_tint = FloorTint(np.zeros((0, 0), np.uint8), CELL)
    scale = _legible_scale(labels, (width + 2 * across) * (height + 2 * down))
    return Figure(width, height, (across, down), corridor, no_tint, shapes, labels, scale)


def _legible_scale(labels: list[Caption], area: float) -> int:
    """The fewest pixels a tile at which the walls stay apart and the signs can be read."""
    wanted = max((math.ceil(_LEGIBLE_PIXELS / label.size) for label in labels), default=0)
    return max(_LEAST_SCALE, min(wanted, _LARGEST_SCALE, int(math.sqrt(_MOST_PIXELS / area))))


def end_marks(drawing: CellDrawing, scene: Scene, every: Sequence[Signs]) -> list[StyledLines]:
    """Each end as its own sign, such as an arrow; else as a disc or a star."""
    geometry, sizes, shapes = drawing.geometry, drawing.sizes, []
    own = {signs.places.item(): signs for signs in every if signs.look.is_end}
    taken = {cell for signs in every if not signs.look.is_outside for cell in signs.places.tolist()}
    for cell, is_start in scene.ends:
        x, y = (CELL * geometry.centres[cell]).tolist()
        if cell in own:
            shapes += sign_shapes(own[cell], np.array([x, y]), CELL, drawing.colours)[0]
        elif cell in taken:
            y, size = y - CELL * SHARED_SHIFT, max(0.34, sizes.mark)
            shapes += end_mark(x, y, size, is_start, drawing.colours)
        else:
            size = max(_MARK - geometry.inset / 2, sizes.mark)
            shapes += end_mark(x, y, size, is_start, drawing.colours)
    return shapes


def fixed_signs(
    drawing: CellDrawing, every: Sequence[Signs]
) -> tuple[list[StyledLines], list[Caption]]:
    """The signs that mark no end, the layers' names, and a key under them all."""
    geometry, shapes = drawing.geometry, []
    if not geometry.inset and (sides := geometry.wraps & drawing.is_open).any():
        # Dots across each gap keep the maze's outline in view.
        points = np.linspace(geometry.start[sides], geometry.end[sides], 7)[1:-1]
        dots = np.tile(CELL * points.reshape(-1, 2), 2).tolist()
        shapes.append(StyledLines(dots, drawing.colours.wall_fill, drawing.sizes.wall))
    parts = [
        sign_shapes(signs, CELL * geometry.centres[signs.places], CELL, drawing.colours)
        for signs in every
        if not signs.look.is_end
    ]
    parts += [([], drawing.layer_names()), _key(drawing)]
    shapes += (shape for some, _ in parts for shape in some)
    return shapes, [label for _, labels in parts for label in labels]


def _key(drawing: CellDrawing) -> tuple[list[StyledLines], list[Caption]]:
    (width, height), plan = drawing.size, drawing.maze.grid.plan
    size = min(max(0.8, width / 60), width / 24)
    x, y = width / 2, height + 1.9 + size
    shapes, words = [], []
    if plan.layers > 1:
        for look, offset in (STAIRS_UP, (-6.6, -0.29)), (STAIRS_DOWN, (0.8, -0.41)):
            sample = placed(look, 0, 0.6, offset)
            shapes += sign_shapes(sample, np.array([x, y]), size, drawing.colours)[0]
        words.append(Caption("stairs up", x - 3.6 * size, y, size))
        words.append(Caption("stairs down", x + 4.5 * size, y, size))
        y += 1.7 * size
    if plan.wrap:
        words.append(Caption("Go out at a number, and come in at its twin.", x, y, size))
    return shapes, words
