"""A `CellMaze` as a figure: its drawing, with its ends, its signs and a key to them."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ...model.cell_maze import CellMaze
from ...model.geometry import CELL
from ...model.signs import SHARED_SHIFT, STAIRS_DOWN, STAIRS_UP, Signs, arrow_length, placed
from ..drawing import (
    Caption,
    Figure,
    FloorTint,
    LineColours,
    Marks,
    MaskMaker,
    Opening,
    StyledLines,
    tints,
)
from ..outlined import Outlined, Plan, has_outline, outlined
from ..palette import Colour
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
    shapes, walls = drawing.floors(tints(scene)), drawing.walls()
    geometry, (width, height), wall = drawing.geometry, drawing.size, drawing.sizes.wall
    sides, reach = geometry.gaps(scene.cell_maze.openings), (wall / 2, wall / 2)
    gaps = {
        cell: Opening(CELL * complex(*geometry.door[side]), complex(*geometry.outward[side]))
        for cell, side in sides.items()
    }
    if outline := _outlined(scene.cell_maze):
        gaps = dict(zip(sides, outline.openings, strict=True))
        shapes += [outline.outside()] * bool(shapes)
        walls, reach = (
            outline.walls(colours, wall) + walls[1:],
            outline.overhang(width, height, wall),
        )
        doors = geometry.door.copy()
        for cell, (middle, _) in gaps.items():
            doors[sides[cell]] = middle.real / CELL, middle.imag / CELL
        geometry = drawing.geometry = geometry._replace(door=doors)
    ends = end_marks(drawing, scene, scene.signs, gaps if outline else {})
    signs = fixed_signs(drawing, scene.signs)
    # Marks that outgrow their cells go under the walls, unless the route has outgrown them too.
    if drawing.sizes.mark > _MARK and drawing.sizes.route < CELL / 2:
        shapes += [drawing.route(scene.route), *ends.shapes, *walls, *signs.shapes]
    else:
        shapes += [*walls, drawing.route(scene.route), *signs.shapes, *ends.shapes]
    across, down = signs.overhang(width, height, ends.overhang(width, height, reach))
    corridor = CELL * (1 - 2 * drawing.geometry.inset) - wall
    no_tint = FloorTint(np.zeros((0, 0), np.uint8), CELL)
    scale = _legible_scale(signs.labels, (width + 2 * across) * (height + 2 * down))
    return Figure(
        *(width, height, (across, down), corridor, no_tint, shapes, signs.labels, scale),
        walls=walls,
        centres=lambda places: CELL * geometry.centres[places],
        doors=CELL * geometry.door[drawing.is_open],
        openings={is_start: gaps[cell] for cell, is_start in scene.ends if cell in gaps},
    )


def masked(maze: CellMaze, mask: MaskMaker, colour: Colour) -> StyledLines | None:
    grid = maze.grid
    if outline := _outlined(maze):
        return outline.filled(colour)
    if grid.geometry.inset:  # The grey between a weave's corridors already shows the mask.
        return None
    cells = np.flatnonzero(mask(grid.tiling.span, grid.tiling.aspect)[grid.mask_positions()])
    return CellDrawing(maze).outlines(cells)._replace(stroke=colour, fill=colour)


def _outlined(maze: CellMaze) -> Outlined | None:
    grid, geometry = maze.grid, maze.grid.geometry
    if not has_outline(maze.origin) or grid.plan.layers > 1 or grid.plan.wrap:
        return None
    numbers = np.flatnonzero(np.isin(grid.tiling.centres() @ (1, 1j), grid.centres @ (1, 1j)))
    openings = [
        (int(numbers[cell]), complex(*geometry.outward[side]))
        for cell, side in geometry.gaps(maze.openings).items()
    ]
    shift = complex(*(geometry.centres[0] - grid.centres[0]))
    return outlined(maze.origin, Plan(grid.tiling, numbers[maze.passages], openings, shift))


def _legible_scale(labels: list[Caption], area: float) -> int:
    """The fewest pixels a tile at which the walls stay apart and the signs can be read."""
    wanted = max((math.ceil(_LEGIBLE_PIXELS / label.size) for label in labels), default=0)
    return max(_LEAST_SCALE, min(wanted, _LARGEST_SCALE, int(math.sqrt(_MOST_PIXELS / area))))


def end_marks(
    drawing: CellDrawing,
    scene: Scene,
    every: Sequence[Signs],
    moved: Mapping[int, Opening] | None = None,
) -> Marks:
    """Each end as its own sign, such as an arrow; else as a disc or a star.

    `moved` are the openings that lie in a true outline.
    """
    geometry, least, marks = drawing.geometry, drawing.sizes.mark, Marks(drawing.colours)
    own = {signs.places.item(): signs for signs in every if signs.look.is_end}
    taken = {cell for signs in every if not signs.look.is_outside for cell in signs.places.tolist()}
    for cell, is_start in scene.ends:
        x, y = (CELL * geometry.centres[cell]).tolist()
        if moved and cell in moved:
            marks.add_arrow(moved[cell], arrow_length(*drawing.size), is_start)
        elif cell in own:
            marks.add_signs(own[cell], (x, y), CELL)
        elif cell in taken:
            marks.add_end(x, y - CELL * SHARED_SHIFT, max(0.34, least), is_start)
        else:
            marks.add_end(x, y, max(_MARK - geometry.inset / 2, least), is_start)
    return marks


def fixed_signs(drawing: CellDrawing, every: Sequence[Signs]) -> Marks:
    """The signs that mark no end, the layers' names, and a key under them all."""
    geometry, plan, marks = drawing.geometry, drawing.maze.grid.plan, Marks(drawing.colours)
    if not geometry.inset and (sides := geometry.wraps & drawing.is_open).any():
        # Dots across each gap keep the maze's outline in view.
        points = np.linspace(geometry.start[sides], geometry.end[sides], 7)[1:-1]
        dots = np.tile(CELL * points.reshape(-1, 2), 2).tolist()
        marks.shapes.append(StyledLines(dots, drawing.colours.wall_fill, drawing.sizes.wall))
    for signs in every:
        if not signs.look.is_end:
            marks.add_signs(signs, CELL * geometry.centres[signs.places], CELL)
    marks.labels += drawing.layer_names()
    width, height = drawing.size
    size = min(max(0.8, width / 60), width / 24)
    x, y = width / 2, height + 1.9 + size
    if plan.layers > 1:
        marks.add_signs(placed(STAIRS_UP, 0, 0.6, (-6.6, -0.29)), (x, y), size)
        marks.add_signs(placed(STAIRS_DOWN, 0, 0.6, (0.8, -0.41)), (x, y), size)
        marks.labels.append(Caption("stairs up", x - 3.6 * size, y, size))
        marks.labels.append(Caption("stairs down", x + 4.5 * size, y, size))
        y += 1.7 * size
    if plan.wrap:
        marks.labels.append(Caption("Go out at a number, and come in at its twin.", x, y, size))
    return marks
