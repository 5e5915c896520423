"""A maze of tiles as lines and shapes: with thin walls where those show it truly, else filled."""

from fractions import Fraction
from typing import Any

import numpy as np

from ...grids.square import Square
from ...model.geometry import CELL
from ...model.maze import Floor, Maze, Position
from ...model.signs import SHORT_ARROW, Layer, arrow_length
from ...model.tiling import GridPlan
from ..contours import turns
from ..drawing import (
    Figure,
    FloorTint,
    LineColours,
    Marks,
    MaskMaker,
    Opening,
    Region,
    StrokeSizes,
    StyledLines,
    tints,
)
from ..lattice import SQUARES, Lattice
from ..outlined import Outlined, Plan, has_outline, outlined
from ..palette import Colour
from ..scene import Scene
from .corridors import Corridors, find_corridors
from .strands import strands

_FINEST = 150
"""With more tiles than this a side, a texture or the seams between tiles would be a blur."""


def draw(scene: Scene, colours: LineColours) -> Figure:
    # The maze's own ends are its openings, also where a search had other ends.
    own: Any = (scene.route or scene).maze
    ends = {end for end in (scene.start, *scene.goals, own.start, *own.goals) if end is not None}
    maze, roles = scene.tile_maze, tints(scene)
    lattice, is_fine = scene.lattice, max(maze.shape) > _FINEST
    # Thin walls leave no room for the ice or the arrow of a tile between two cells.
    may_be_thin = (
        scene.style != "tiles" and lattice is SQUARES and not {"ice", "exits"} & {*maze.rules}
    )
    if corridors := may_be_thin and find_corridors(maze.floor, ends):
        # Walls run through the middle of their tiles, so a cell is two units wide.
        height, width = (length - 1.0 for length in corridors.floor.shape)
        sizes, shift = (
            StrokeSizes.for_size(height, width),
            np.subtract(-0.5, (corridors.left, corridors.top)),
        )
        clear, sign_size, least_mark = 2 - sizes.wall, 1.4, 0.6
        cells = roles[corridors.top + 1 :: 2, corridors.left + 1 :: 2]
        tint = FloorTint(cells[: int(height) // 2, : int(width) // 2], 2)
        shapes = [
            _filled(Region(corridors.holes(), 2), colours.wall_fill),
            StyledLines(corridors.walls(), colours.wall, sizes.wall, square=True),
            StyledLines(corridors.lone_posts(), colours.wall, 2 * sizes.wall),
        ]
        walls = list(shapes)
        outline, gaps = _outlined(maze, corridors)
        if outline:
            walls = [*outline.walls(colours, sizes.wall), walls[-1]]
            shapes = [outline.outside(), *walls] if cells.any() else list(walls)
    else:  # Walls are filled and outlined, so a tile is one unit wide.
        height, width = lattice.extent(maze.shape)
        outline, gaps = None, {}
        sizes, shift = StrokeSizes.for_size(height, width), np.zeros(2)
        clear, sign_size, least_mark, tint = 1, 1, 0.34, FloorTint(roles, 1, lattice)
        seams = [] if is_fine else [part & maze.floor for part in lattice.seams(maze.shape)]
        rings = [ring for part in seams for ring in lattice.outlines(part, 1)]
        frame = lattice.outlines(np.ones(maze.shape, np.bool_), 1)
        rock = Region(~maze.floor, 1)
        walls = [_filled(rock, colours.wall_fill, colours.wall, sizes.wall * 0.6, lattice)]
        shapes = [
            StyledLines(rings, colours.wall_fill, 0.03, closed=True),
            StyledLines(frame, colours.wall_fill, sizes.wall / 2, closed=True),
            *walls,
        ]

    def points(tiles: Any) -> Any:
        centres = np.clip(shift + lattice.centres(tiles), 0, (width, height))
        for (row, col), (middle, _) in gaps.items():
            centres[(centres == (col, row)).all(axis=-1)] = middle.real, middle.imag
        return centres.astype(int) if corridors and not gaps else centres

    def add_signs(marks: Marks, layer: Layer) -> None:
        for signs in scene.signs:
            if signs.look.layer == layer:
                # One that would be lost on the page grows, as in a bitmap.
                step = max(
                    sign_size, signs.look.least * min(max(height, width), 4 * min(height, width))
                )
                marks.add_signs(signs, points(maze.positions_of(signs.places)), step)

    marks, textures = Marks(colours), Marks(colours)
    if not is_fine:
        add_signs(textures, Layer.FLOOR)
    shapes += textures.shapes
    if scene.route is not None and scene.course is not None:
        room, least = (1.6 if corridors else 1), max(height, width) / 450
        shapes += strands(scene.course, points(scene.route.path), room, least)
    elif scene.route is not None and scene.route.found:
        shapes.append(StyledLines([turns(points(scene.route.path))], colours.route, sizes.route))
    add_signs(marks, Layer.ROUTE)
    openings = {}
    for tile, is_start in scene.ends:
        x, y = points(tile).tolist()
        length = arrow_length(height, width)
        # Which ends are openings depends on how the walls are drawn, so the maze has no such signs.
        if gap := gaps.get((min(tile[0], int(height)), min(tile[1], int(width)))):
            openings[is_start] = gap
            marks.add_arrow(gap, length, is_start)
            continue
        if corridors:
            y, x = int(y), int(x)
            step, to_wall = corridors.way_out((y, x)), 0.0
            if step and not corridors.is_clear((y, x), step, 1.3 * length):
                length = min(length, CELL * SHORT_ARROW)
        else:
            step, to_wall = _through_border(maze.floor, *tile), 0.5
        if step and lattice is SQUARES:
            outward = complex(*step[::-1])
            openings[is_start] = Opening(complex(x, y) + to_wall * outward, outward)
            marks.add_arrow(openings[is_start], length, is_start)
        else:
            marks.add_end(x, y, max(least_mark, sizes.mark), is_start)
    add_signs(marks, Layer.TOP)
    reach = marks.overhang(
        width, height, outline.overhang(width, height, sizes.wall) if outline else sizes.wall / 2
    )
    return Figure(
        *(width, height, reach, clear, tint, shapes + marks.shapes, marks.labels),
        walls=walls,
        centres=lambda places: points(maze.positions_of(places)),
        openings=openings,
    )


def masked(maze: Maze, mask: MaskMaker, colour: Colour) -> StyledLines | None:
    corridors = find_corridors(maze.floor, [end for end in (maze.start, *maze.goals) if end])
    if corridors and (outline := _outlined(maze, corridors)[0]):
        return outline.filled(colour)
    cells = maze.floor[1:-1:2, 1:-1:2]
    inside = mask(cells.shape, Fraction(1))
    return _filled(Region(inside, 2), colour) if cells[inside].all() else None


def _outlined(maze: Maze, corridors: Corridors) -> tuple[Outlined | None, dict[Position, Opening]]:
    """The true outline if the maze has one, and where each opening then lies."""
    floor = corridors.floor
    if not has_outline(maze.origin) or corridors.top or corridors.left:
        return None, {}
    cells = np.pad(floor[1::2, 1::2], 1)
    rows, cols = np.nonzero(floor & (np.indices(floor.shape).sum(axis=0) % 2 == 1))
    before, after = ((rows - 1) // 2, (cols - 1) // 2), (rows // 2, cols // 2)
    tiling = Square(GridPlan("square", (len(floor) // 2, floor.shape[1] // 2)))
    pairs = np.column_stack([row * tiling.span[1] + col for row, col in (before, after)])
    inside = np.column_stack([cells[row + 1, col + 1] for row, col in (before, after)])
    outer = np.flatnonzero(inside.sum(axis=1) == 1)
    ways = np.where(rows % 2, 1, 1j) * np.where(inside[:, 0], 1, -1)
    openings = list(zip(pairs[outer][inside[outer]].tolist(), ways[outer].tolist(), strict=True))
    outline = outlined(maze.origin, Plan(tiling, pairs[inside.all(axis=1)], openings))
    if outline is None:
        return None, {}
    tiles = zip(rows[outer].tolist(), cols[outer].tolist(), strict=True)
    return outline, dict(zip(tiles, outline.openings, strict=True))


def _filled(
    region: Region,
    fill: Colour,
    stroke: Colour | None = None,
    width: float = 0,
    lattice: Lattice = SQUARES,
) -> StyledLines:
    return StyledLines(lattice.outlines(*region), stroke, width, fill, closed=True, region=region)


def _through_border(floor: Floor, row: int, col: int) -> Position | None:
    """The step that leaves the map, if the tile is a gap in an edge that is mostly wall."""
    height, width = floor.shape
    for step, on_edge, edge in (
        ((-1, 0), row == 0, floor[0]),
        ((1, 0), row == height - 1, floor[-1]),
        ((0, -1), col == 0, floor[:, 0]),
        ((0, 1), col == width - 1, floor[:, -1]),
    ):
        if on_edge and edge.mean() < 0.5 and not (edge[0] or edge[-1]):
            return step
    return None
