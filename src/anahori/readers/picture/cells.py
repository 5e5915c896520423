"""The exact maze of square cells that a picture shows."""

import numpy as np

from ...images.bitmaps import dilated, nearest
from ...model.errors import MazeError
from ...model.maze import Floor, Maze, Position
from ...model.placement import Placement
from ...search.components import Components
from ...system.extras import require_extra
from ..openings import with_openings
from .doubts import faint_pixels
from .ends import chosen_marks, ends_from
from .polarity import Reading
from .sheet import Sheet


def recovered(found: Reading, sheet: Sheet, is_sure: bool) -> Maze:
    """The (2h+1)×(2w+1) tiles, with their ends and their place in the picture."""
    if (outline := found.outline) is None:
        raise MazeError(
            "the picture has no outer wall to fit a lattice to; read it without `recover_cells`"
        )
    if outline.corridor == 1 and _is_lattice(outline.floor):
        floor = outline.floor
        rows, cols = ((span.start, span.stop - 1) for span in outline.box)
        points = np.stack(np.meshgrid(rows, cols, indexing="ij"), axis=-1).astype(np.float64)
    else:
        require_extra("photos", "`recover_cells`", "cv2")
        from .lattice import fit_lattice, tiles_of

        lattice = fit_lattice(outline)
        (floor, unclear), points = tiles_of(lattice), lattice.points.astype(np.float64)
        if not is_sure:
            doubtful = faint_pixels(found, sheet) & ~dilated(found.ink, outline.corridor // 4)
            unclear |= floor & (lattice.shares(doubtful) > 0.7)
            if found.whole_walls:
                unclear |= floor & (lattice.shares(found.whole_walls.doubtful) > 0.7)
        if unclear.any():
            row, col = sheet.to_picture(points[unclear][0]).round().astype(int).tolist()
            raise MazeError(
                "the lattice does not fit the picture near ({}, {}), where a wall is unclear; "
                "use a sharper picture, or read it without `recover_cells`",
                row,
                col,
            )
    if len(outline.openings) > 2 and _has_no_way_through(floor):
        raise MazeError(
            "the maze has several openings and no way joins any two; its outer wall may have the "
            "shade of the page, so give the picture a margin of another shade"
        )
    height, width = floor.shape
    on_sheet = Placement((height, width), points)

    def tile_of(pixel: Position) -> Position:
        return nearest(floor, on_sheet.to_tile(pixel))

    # With no floor outside, a mark there moves to the opening that it points at.
    marks, _ = chosen_marks(found.marks, outline, np.zeros_like(found.ink))
    ends = ends_from([mark._replace(position=tile_of(mark.position)) for mark in marks], [])
    maze = Maze(floor, start=ends.start, goals=ends.goals)
    maze = maze.replace(placement=Placement((height, width), sheet.to_picture(points)))
    return maze if len(marks) > 2 else with_openings(maze)


def _has_no_way_through(floor: Floor) -> bool:
    """Whether the walls are all one piece, as corridors are when the shades are swapped."""
    return len(Components(~floor, corners=False)) == 1


def _is_lattice(floor: Floor) -> bool:
    """Whether tiles are already cells with walls between them, and posts at their corners."""
    is_odd = all(side % 2 for side in floor.shape)
    return is_odd and not floor[::2, ::2].any() and bool(floor[1::2, 1::2].all())
