"""A maze of tiles as lines and shapes: with thin walls where those show it truly, else filled."""

from typing import Any

import numpy as np

from ...model.geometry import CELL
from ...model.maze import Floor, Position
from ...model.signs import SHORT_ARROW, arrow, arrow_length, placed
from ..contours import Line, outlines, turns
from ..drawing import (
    Caption,
    Figure,
    FloorTint,
    LineColours,
    Region,
    StrokeSizes,
    StyledLines,
    end_mark,
    overhang,
    sign_shapes,
    tints,
)
from ..palette import Colour
from ..scene import Scene
from .corridors import Corridors, find_corridors


def draw(scene: Scene, colours: LineColours) -> Figure:
    # The maze's own ends are its openings, also where a search had other ends.
    own: Any = (scene.route or scene).maze
    ends = {end for end in (scene.start, *scene.goals, own.start, *own.goals) if end is not None}
    corridors = None if scene.style == "tiles" else find_corridors(scene.maze.floor, ends)
    if corridors is None:
        return _draw_tiles(scene, colours)
    return _draw_corridors(scene, corridors, colours)


def _draw_corridors(scene: Scene, corridors: Corridors, colours: LineColours) -> Figure:
    """Walls run through the middle of their tiles, so a cell is two units wide."""
    height, width = (length - 1 for length in corridors.floor.shape)
    sizes = StrokeSizes.for_size(height, width)
    corner = corridors.top, corridors.left
    shapes = [
        filled(Region(corridors.holes(), 2), colours.wall_fill),
        StyledLines(corridors.walls(), colours.wall, sizes.wall, square=True),
        StyledLines(corridors.lone_posts(), colours.wall, 2 * sizes.wall),
    ]
    if scene.route is not None and scene.route.found:
        path = np.clip(scene.route.path - corner, 0, (height, width))
        shapes.append(StyledLines([turns(path[:, ::-1])], colours.route, sizes.route))
    marks, labels = _signs(scene, (-corridors.left, -corridors.top), 1.4, colours)
    for tile, is_start in scene.ends:
        row, col = np.clip(np.subtract(tile, corner), 0, (height, width)).tolist()
        if step := corridors.way_out((row, col)):
            length = arrow_length(height, width)
            if not corridors.is_clear((row, col), step, 1.3 * length):
                length = min(length, CELL * SHORT_ARROW)
            marks += _arrow(col, row, step, length, is_start, colours)
        else:
            marks += end_mark(col, row, max(0.6, sizes.mark), is_start, colours)
    reach = overhang(marks, width, height, sizes.wall / 2)
    cells = tints(scene)[corridors.top + 1 :: 2, corridors.left + 1 :: 2]
    tint = FloorTint(cells[: height // 2, : width // 2], 2)
    return Figure(width, height, reach, 2 - sizes.wall, tint, shapes + marks, labels)


def _draw_tiles(scene: Scene, colours: LineColours) -> Figure:
    """Walls are filled and outlined, so a tile is one unit wide."""
    floor = scene.maze.floor
    height, width = floor.shape
    sizes = StrokeSizes.for_size(height, width)
    frame: Line = [0, 0, width, 0, width, height, 0, height]
    shapes = [
        StyledLines([frame], colours.wall_fill, sizes.wall / 2, closed=True),
        filled(Region(~floor, 1), colours.wall_fill, colours.wall, sizes.wall * 0.6),
    ]
    if scene.route is not None and scene.route.found:
        shapes.append(
            StyledLines([turns(scene.route.path[:, ::-1] + 0.5)], colours.route, sizes.route)
        )
    marks, labels = _signs(scene, (0.5, 0.5), 1, colours)
    for (row, col), is_start in scene.ends:
        if step := _through_border(floor, row, col):
            x, y = col + (1 + step[1]) / 2, row + (1 + step[0]) / 2
            marks += _arrow(x, y, step, arrow_length(height, width), is_start, colours)
        else:
            marks += end_mark(col + 0.5, row + 0.5, max(0.34, sizes.mark), is_start, colours)
    reach = overhang(marks, width, height, sizes.wall / 2)
    return Figure(width, height, reach, 1, FloorTint(tints(scene), 1), shapes + marks, labels)


def filled(
    region: Region, fill: Colour, stroke: Colour | None = None, width: float = 0
) -> StyledLines:
    return StyledLines(outlines(*region), stroke, width, fill, closed=True, region=region)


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


def _arrow(
    x: float, y: float, step: Position, length: float, is_start: bool, colours: LineColours
) -> list[StyledLines]:
    """Which ends are openings depends on how the walls are drawn, so the maze has no such sign."""
    signs = placed(arrow(complex(*step[::-1]), inward=is_start), 0, length)
    return sign_shapes(signs, np.array([(x, y)]), 1, colours)[0]


def _signs(
    scene: Scene, shift: tuple[float, float], size: float, colours: LineColours
) -> tuple[list[StyledLines], list[Caption]]:
    """`shift` leads from a tile's column and row to its middle."""
    shapes, labels = [], []
    for signs in scene.signs:
        rows, cols = np.divmod(signs.places, scene.tile_maze.width)
        centres = np.column_stack((cols + shift[0], rows + shift[1]))
        more, names = sign_shapes(signs, centres, size, colours)
        shapes += more
        labels += names
    return shapes, labels
