"""The exact maze of square cells that a picture shows."""

import numpy as np

from ...images.bitmaps import dilated, nearest
from ...model.errors import MazeError
from ...model.maze import Floor, Maze, Position
from ...model.messages import Message
from ...model.placement import Placement
from ...search.components import Components
from ...system.extras import require_extra
from .ends import chosen_marks, with_ends
from .outer_wall import NEAR, SAMPLES_A_CELL
from .pale_lines import pale_lines
from .reading import Reading

_DOUBTED = 0.7  # A gap is unclear if this share of its length is in doubt.


def recovered(reading: Reading, is_sure: bool) -> Maze:
    """The (2h+1)×(2w+1) tiles, with their ends and their place in the picture."""
    if (outer := reading.outer) is None:
        raise MazeError(
            "the picture has no outer wall to fit a lattice to; read it without `recover_cells`"
        )
    # A thin line could fall between the lattice's samples.
    picture, doubtful = (
        reading.picture,
        dilated(pale_lines(reading, outer), outer.corridor // SAMPLES_A_CELL),
    )
    if outer.corridor == 1 and _is_lattice(outer.floor) and not doubtful.any():
        floor = outer.floor
        rows, cols = ((span.start, span.stop - 1) for span in outer.box)
        points = np.stack(np.meshgrid(rows, cols, indexing="ij"), axis=-1).astype(np.float64)
    else:
        require_extra("photos", Message("`recover_cells`"), "cv2")
        from .lattice import fit_lattice, tiles_of

        lattice = fit_lattice(outer)
        (floor, unclear), points = tiles_of(lattice), lattice.points.astype(np.float64)
        if not is_sure:
            rims = dilated(reading.ink, outer.corridor // NEAR)
            doubtful |= (reading.faint_pixels() | reading.hidden) & ~rims
            if reading.whole_walls:
                doubtful |= reading.whole_walls.doubtful
        unclear |= floor & (lattice.shares(doubtful) > _DOUBTED)
        if unclear.any():
            row, col = picture.to_original(points[unclear][0]).round().astype(int).tolist()
            raise MazeError(
                "the lattice does not fit the picture near ({}, {}), where a wall is unclear; "
                "use a sharper picture, or read it without `recover_cells`",
                row,
                col,
            )
    if len(outer.openings) > 2 and _has_no_way_through(floor):
        raise MazeError(
            "the maze has several openings and no way joins any two; its outer wall may have the "
            "shade of the page, so give the picture a margin of another shade"
        )
    height, width = floor.shape
    placement = Placement((height, width), points)

    def tile_of(pixel: Position) -> Position:
        return nearest(floor, placement.to_tile(pixel))

    # With no floor outside, a mark there moves to the opening that it points at.
    marks, _ = chosen_marks(reading.marks, outer, np.zeros_like(reading.ink))
    maze = Maze(floor, placement=Placement((height, width), picture.to_original(points)))
    return with_ends(maze, [mark._replace(position=tile_of(mark.position)) for mark in marks])


def _has_no_way_through(floor: Floor) -> bool:
    """Whether the walls are all one piece, as corridors are when the shades are swapped."""
    return len(Components(~floor, corners=False)) == 1


def _is_lattice(floor: Floor) -> bool:
    """Whether tiles are already cells with walls between them, and posts at their corners."""
    is_odd = all(side % 2 for side in floor.shape)
    return is_odd and not floor[::2, ::2].any() and bool(floor[1::2, 1::2].all())
