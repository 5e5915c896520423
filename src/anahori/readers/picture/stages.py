"""The stages from a picture to a maze, in their order."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

from ...images.bitmaps import corridor_width, nearest, shrunk
from ...model.doubts import MASKS, Doubts
from ...model.errors import MazeError
from ...model.maze import Floor, Maze
from ...model.messages import Message
from ...model.placement import Placement
from ...search.components import are_joined
from ...search.doubts import check_ends
from ...search.problem import ends_of
from ...system.reporting import listener
from ..options import ReadOptions
from .candidates import best_reading
from .cells import recovered
from .doubts import doubts_in_field, doubts_of
from .ends import Ends, ends_in
from .floor_mask import floor_of
from .levels import count_parts
from .refusals import check_whole
from .ruled_tiles import ruled_maze
from .shades import note_shade, walls_are_dark

_LEAST_FLOOR = 0.25  # The share of an open field that is floor, or its ends must be joined.
_NARROWEST = 4  # The tiles that a corridor keeps when a picture is reduced.


def maze_in(image: Image.Image, options: ReadOptions) -> Maze:
    """The maze in a grey, palette or RGB `image`. A route between known ends is checked at once."""
    dark, recover_cells = walls_are_dark(options), options.recover_cells
    maze = ruled_maze(image, dark, recover_cells) or _walled_maze(image, dark, recover_cells)
    if not recover_cells and image.width * image.height > options.max_tiles:
        maze = _reduced(maze, options.max_tiles)
    if maze.doubts:
        try:
            start, goals = ends_of(maze.replace(doubts=None), options.start, options.goals or None)
        except MazeError:  # An end is still to be given, or `read` will refuse the one that was.
            _warn_of_doubts(maze.floor, maze.doubts)
        else:
            check_ends(maze, start, goals)
    return maze.replace(backdrop=image)


def _walled_maze(image: Image.Image, dark: bool | None, recover_cells: bool) -> Maze:
    reading, is_sure, is_close_call, is_ambiguous = best_reading(image, dark)
    if is_ambiguous:
        raise MazeError(
            "either shade may be the wall, as both give a way between the ends; "
            "give `wall='dark'` or `wall='light'`"
        )
    picture, outer = reading.picture, reading.outer
    if dark is None:
        note_shade(reading.has_dark_walls, is_close_call)
    if reading.has_lines:
        listener().note(Message("The coloured lines in the picture are taken as floor."))
    check_whole(reading, is_sure)
    if recover_cells:
        return recovered(reading, is_sure)

    floor = floor_of(reading, outer) if outer else ~reading.ink
    # Colour beside a photographed maze may be the table's, so it does not move an end outside.
    ends = ends_in(reading.marks, outer, np.zeros_like(floor) if picture.photo else floor)
    # A mark may be a false one, and closing cracks may have shut a narrow way.
    is_parted = bool(
        reading.marks and ends.start and not are_joined(floor, [ends.start, *ends.goals])
    )
    if outer and is_sure and reading.threshold.is_blurred:
        is_sure = count_parts(floor[outer.box] & outer.floor, outer.corridor // 2) <= 1
    shape = image.height, image.width
    if outer is None:
        listener().note(Message("The maze has no outer wall, so the whole picture counts."))
        # Marks are cleared from the walls, so on a dark ground taken for wall each is an island.
        if dark is None and is_parted and floor.mean() < _LEAST_FLOOR:
            raise MazeError(
                "the picture is nearly all one shade, and no way joins its ends; "
                "crop it to the maze"
            )
        doubts = doubts_in_field(reading)
    else:
        doubts = doubts_of(floor, reading, outer, is_sure and not is_parted)
    if doubts:
        masks: dict[str, Any] = {
            name: picture.spread(getattr(doubts, name), shape) for name in MASKS
        }
        corridor = doubts.corridor * picture.factor
        doubts = replace(doubts, **masks, corridor=corridor, block=picture.factor)
    del reading, outer
    return Maze(picture.spread(floor, shape), doubts=doubts, **ends.moved(picture.pixel)._asdict())


def _warn_of_doubts(floor: Floor, doubts: Doubts) -> None:
    """With no ends to check, warn if any two parts of the maze are joined or parted in doubt."""
    floors = floor, floor & ~doubts.maybe_wall, floor | doubts.maybe_floor
    counts = {count_parts(each, doubts.corridor) for each in floors}
    if len(counts) > 1 or (doubts.may_hide_way and counts != {1}):
        listener().warn(
            Message(
                "Some walls in the picture are unclear, so a route that depends on one will be "
                "refused."
            )
        )


def _reduced(maze: Maze, max_tiles: int) -> Maze:
    """`maze` with a tile for each block of pixels. No wall is lost, however thin."""
    block = min(math.ceil(math.sqrt(maze.floor.size / max_tiles)), *maze.shape)
    if corridor_width(maze.floor) < _NARROWEST * block:
        raise MazeError(
            "the picture is past the limit of tiles, and its corridors are too narrow to read it "
            "at a reduced size; use a smaller maze"
        )
    floor = shrunk(maze.floor, block)
    ends = Ends.of(maze).moved(lambda pixel: nearest(floor, (pixel[0] // block, pixel[1] // block)))
    if doubts := maze.doubts:
        doubts = replace(
            doubts,
            maybe_wall=~shrunk(~doubts.maybe_wall, block),
            maybe_floor=shrunk(maze.floor | doubts.maybe_floor, block) & ~floor,
            shadow_edges=~shrunk(~doubts.shadow_edges, block),
            corridor=max(1, doubts.corridor // block),
            block=1,
        )
    height, width = floor.shape
    placement = Placement.scaled((height, width), (height * block, width * block))
    return Maze(floor, placement=placement, doubts=doubts, **ends._asdict())
