"""Refusing a picture in which the reading did not find one whole maze."""

import numpy as np

from ...images.bitmaps import Mask, corridor_width, dilated, is_clear_between, opened
from ...images.boxes import square
from ...model.errors import MazeError
from ...search.components import Components
from ..openings import FEW
from .clean_picture import PhotoMasks
from .locate import check_open_field, has_rival
from .outer_wall import NEAR, OuterWall, width_of
from .reading import Reading

_SHOWN_IF_SURE, _SHOWN = 0.15, 0.5  # The least share of a photo's maze inside its outer wall.
_WIDE_OPENING = 1.4  # In corridors.
_MANY, _FILLED = 8, 0.1  # Obstacles are more patches than this, over this share of a maze.
_SCRAP = 0.02  # A patch with less than this share of the largest does not count.
_AROUND = 1.5  # In corridors. Something that is so near to an opening may have made it.


def check_whole(reading: Reading, is_sure: bool) -> None:
    outer, photo = reading.outer, reading.picture.photo
    if photo and outer and _is_wiped(outer, photo):
        raise MazeError(
            "glare may hide the outer wall of the maze; take the photo again from another angle, "
            "without a flash"
        )
    if photo and not (
        outer
        and _is_unbroken(outer, photo, _SHOWN_IF_SURE if is_sure else _SHOWN)
        and (reading.whole_walls or not has_shadow_as_wall(outer, photo.hidden))
    ):
        raise MazeError(
            "the outer wall of the maze does not show in the photo; take it again with the whole "
            "maze in view, in even light"
        )
    if not is_sure and _has_coloured_obstacles(reading):
        raise MazeError(
            "the maze has many coloured patches, which may be obstacles or floor; "
            "use a picture whose walls are darker or lighter than all of its floor"
        )
    if outer is None:
        check_open_field(reading.ink)
    elif has_rival(reading.ink, outer):
        raise MazeError("the picture holds more than one maze; crop it to the one to solve")
    elif photo and (len(outer.openings) > 2 or not outer.is_box):
        last = np.subtract(reading.ink.shape, 1)
        if any(((gap.tiles <= 1) | (gap.tiles >= last - 1)).any() for gap in outer.openings):
            raise MazeError("the maze runs off the edge of the photo; take it again from farther")


def _has_coloured_obstacles(reading: Reading) -> bool:
    """Whether the colour that was taken for floor is many patches that fill much of the maze."""
    if (coloured := reading.threshold.coloured) is None:
        return False
    lifted = coloured & ~reading.ink
    if outer := reading.outer:
        lifted = lifted[outer.box] & outer.inside
    areas = Components(lifted, corners=True).areas
    count = np.count_nonzero(areas > _SCRAP * areas.max(initial=0))
    return bool(count > _MANY and areas.sum() > _FILLED * lifted.size)


def _is_unbroken(outer: OuterWall, photo: PhotoMasks, share: float) -> bool:
    """Whether `outer` has only true openings, and goes round that `share` of the photo's maze."""
    middles = [outer.local(gap.middle) for gap in outer.openings]
    # Two that face each other are the ends of a bare lane, as between a caption and the maze.
    if len(middles) > FEW or (len(middles) == 2 and is_clear_between(outer.floor, *middles)):
        return False
    for gap in outer.openings:
        is_wide = width_of(gap) > _WIDE_OPENING * outer.corridor
        if is_wide and photo.hidden[square(gap.middle, int(_AROUND * outer.corridor))].any():
            return False
        # Beyond the walls that were found first, the outer wall may have faded or been wiped off.
        if not photo.maze[square(gap.middle, outer.corridor // (NEAR if is_wide else 1))].any():
            return False
    return bool(np.count_nonzero(outer.inside & photo.maze[outer.box]) > share * photo.maze.sum())


def _is_wiped(outer: OuterWall, photo: PhotoMasks) -> bool:
    """Whether glare may have wiped the true outer wall away, so that corridors pass for openings.

    Then `outer` goes round the glare, or has an opening beside it.
    """
    if not photo.glare.any():
        return False
    inside, half = outer.inside_in(photo.glare.shape), outer.corridor // 2
    # White that is apart from the maze is clip art.
    glare = Components(photo.glare, corners=True).reaching(photo.glare & dilated(inside, half))
    cut_off = glare & photo.maze & ~inside
    is_beside = any(photo.glare[square(gap.middle, half)].any() for gap in outer.openings)
    return is_beside or bool(opened(cut_off, half // 2).any())


def has_shadow_as_wall(outer: OuterWall, hidden: Mask) -> bool:
    """Whether something far thicker than a wall, and no known object, passes for the outer wall."""
    radius = max(outer.corridor // 2, 2 * corridor_width(outer.walls))
    broad = opened(np.pad(outer.walls & ~hidden[outer.box], 1), radius)
    return bool((broad[1:-1, 1:-1] & outer.near_outside(1)).any())
