"""The outer wall of a pictured maze: what is outside it, and where it has openings."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...images.bitmaps import Mask, corridor_width, dilated, is_clear_between, positions
from ...images.boxes import Box, box_of, overlap, square, within
from ...model.maze import Position
from ...search.components import Components
from ..openings import Opening, openings_of

_MOST_OPENINGS = 16
_WALLED = 0.7  # The least share of an outer wall that is no opening.
_LANE = 1 / 3  # A way with less than this share of the main floor is not in the maze.
TILE_WIDTH = 2  # Where corridors have at most so many pixels, a pixel is a tile.
_DOORSTEP = 3  # In widths of an opening.
_SIDE_BY_SIDE = 6  # In corridors.
_DENT = 0.1  # A pocket with less than this share of the main floor may be a dent.
SLIT = 5  # A gap or a strip is no way if a corridor is so many times as wide.
CRACK = 6  # So many times thinner than a corridor, a gap is a crack and a wall is a hairline.
BLUR = 8  # A corridor is so many times as wide as blur and noise reach.
SAMPLES_A_CELL = 12  # A lattice samples each cell so many times each way.
_WIDEST = 2.5  # In corridors. A wider gap is a bay.
SPECK = 3  # A piece is a speck if a corridor is so many times as wide.
NEAR = 4  # So many times nearer than a corridor is wide, two things touch or shade each other.
ACROSS = 1.5  # In corridors. So far apart are two pieces of one wall.
SMALLEST_TILE = 4  # In pixels. A smaller one has no room for a mark or an axis.
UNEVEN = 1.5  # Walls and corridors of tiles differ in width by no more than this factor.
_PIPES = 1.5  # Corridors that are drawn as pipes are so many times as wide as the slits between.


class Way(IntEnum):
    """What joins the openings of an outer wall. The greater, the more it is like a maze's."""

    PAST = -1
    """The way only leads past the maze, as under a caption or a piece of clip art."""
    NO_TWO_OPENINGS = 0
    BLOCKED = 1
    THROUGH = 2


class OuterWall(NamedTuple):
    """`floor` is the floor inside the outer wall, and `inside` that floor with its walls."""

    box: Box
    """The part of the picture that the two masks cover."""
    inside: Mask
    floor: Mask
    openings: list[Opening]
    """In the picture's own rows and columns."""
    corridor: int
    is_box: bool
    frame: Mask | None = None
    """Its main piece, if no walls branch off that, so that it may be the frame of a page."""

    def local(self, position: Position) -> Position:
        """A pixel of the picture as a pixel of the masks."""
        return position[0] - self.box[0].start, position[1] - self.box[1].start

    def holds(self, position: Position) -> bool:
        (row, col), (height, width) = self.local(position), self.inside.shape
        return 0 <= row < height and 0 <= col < width and bool(self.inside[row, col])

    @property
    def blur(self) -> int:
        """How many pixels blur and noise may reach."""
        return self.corridor // BLUR

    @property
    def walls(self) -> Mask:
        return self.inside & ~self.floor

    @property
    def wall_share(self) -> float:
        return 1 - int(np.count_nonzero(self.floor)) / int(np.count_nonzero(self.inside))

    def inside_in(self, shape: tuple[int, ...]) -> Mask:
        """`inside` at its place in a picture of `shape`."""
        inside = np.zeros(shape, np.bool_)
        inside[self.box] = self.inside
        return inside

    def near_outside(self, reach: int) -> Mask:
        return dilated(np.pad(~self.inside, 1, constant_values=True), reach)[1:-1, 1:-1]

    def reach(self, opening: Opening) -> int:
        """How far from `opening` something may be, and still belong to it."""
        return _DOORSTEP * max(len(opening.tiles), self.corridor) + 2


def trace_outer_wall(ink: Mask, pieces: Components, walls: Mask, corridor: int) -> OuterWall | None:
    """The outer wall of the pieces that are `walls`, or None if they enclose nothing."""
    box = box_of(pieces.boxes[walls])
    # What crosses the outline without being part of the wall is an arrow or a caption.
    crossing = ~walls & overlap(pieces.boxes, box) & ~within(pieces.boxes, box)
    if crossing.any():
        ink = ink & ~pieces.mask(crossing)
    if plain := rectangle(ink, box):
        return plain
    shaped = _of_any_shape(ink, pieces, walls, box, corridor)
    wide = rectangle(ink, box, any_gap=True)
    return wide if way_through(wide) == Way.THROUGH != way_through(shaped) else shaped


def way_through(outer: OuterWall | None) -> Way:
    if outer is None or len(outer.openings) != 2:
        return Way.NO_TWO_OPENINGS
    ends = np.array([outer.local(opening.middle) for opening in outer.openings])
    regions = Components(outer.floor, corners=False)
    first, second = regions.labels_at(ends)
    if first != second:
        return Way.BLOCKED
    is_lane = regions.areas[first] < _LANE * regions.areas.max()
    if not (is_lane or outer.is_box):  # The lane under a caption may lead into the maze too.
        is_lane = is_clear_between(outer.floor, *ends) or _are_side_by_side(outer, ends)
    return Way.PAST if is_lane else Way.THROUGH


def width_of(opening: Opening) -> int:
    return int(np.ptp(opening.tiles, axis=0).max())


def _are_side_by_side(outer: OuterWall, ends: NDArray[np.int64]) -> bool:
    """Whether the two `ends` are close together, and joined without a way into the maze."""
    first, last = np.min(ends, axis=0), np.max(ends, axis=0)
    if (last - first).max() > min(_SIDE_BY_SIDE * outer.corridor, max(outer.floor.shape) / 2):
        return False
    top, left = corner = np.maximum(first - outer.corridor, 0)
    bottom, right = last + outer.corridor + 1
    near = Components(outer.floor[top:bottom, left:right], corners=False)
    return len(set(near.labels_at(ends - corner))) == 1


def rectangle(ink: Mask, box: Box, *, any_gap: bool = False) -> OuterWall | None:
    """The outer wall where it runs along the edge of `box`.

    A gap in it may be only a dent or a bay, and then there is none, unless `any_gap` will do.
    """
    if (openings := openings_of(floor := ~ink[box])) is None:
        return None
    corridor = corridor_width(floor)
    is_tiles = corridor <= TILE_WIDTH
    if not (any_gap or is_tiles or all(_is_doorway(gap, floor, corridor) for gap in openings)):
        return None
    if len(openings) > 2:  # Some may be cracks.
        openings = [opening for opening in openings if len(opening.tiles) > corridor // SLIT]
    inside = np.broadcast_to(True, floor.shape)
    return OuterWall(box, inside, floor, _moved(openings, box), corridor, True)


def _is_doorway(opening: Opening, floor: Mask, corridor: int) -> bool:
    """Whether `opening` is straight, about as wide as a corridor, and clear behind."""
    (row, col), length = opening.middle, len(opening.tiles)
    depth = max(1, corridor // SLIT)
    rows, cols = square(opening.middle, depth)
    behind = floor[rows, col] if row in (0, len(floor) - 1) else floor[row, cols]
    is_straight = np.ptp(opening.tiles, axis=0).min() == 0
    return bool(is_straight and behind.all() and length <= _widest_opening(corridor))


def _of_any_shape(
    ink: Mask, pieces: Components, walls: Mask, box: Box, corridor: int
) -> OuterWall | None:
    """The outer wall of any shape: the walls' closing by a square too large for the corridors."""
    radius = _widest_opening(corridor) // 2
    pad = radius + 1
    core = slice(pad, -pad), slice(pad, -pad)
    centres = Components(~dilated(np.pad(pieces.mask(walls)[box], pad), radius), corners=False)
    outside = dilated(centres.mask_of(0), radius)
    outer_ink = np.zeros(ink.shape, np.bool_)
    outer_ink[box] = ink[box] & outside[core]
    floor = ~outside[core] & (~ink[box] | pieces.reaching(outer_ink)[box])
    beside = np.pad(outside, 1)
    edge = (beside[:-2, 1:-1] | beside[2:, 1:-1] | beside[1:-1, :-2] | beside[1:-1, 2:])[core]
    edge &= ~outside[core]
    # The edge runs close along an uneven wall, and leaves it only at a gap.
    gaps = edge & floor & ~dilated(~floor & ~outside[core], corridor // SLIT)
    regions = Components(floor, corners=False)
    if not len(regions):
        return None

    # What is small, or never leaves the wall, is a dent in it.
    at_edge, at_gap = (regions.touching(mask) for mask in (edge & floor, gaps))
    is_small = regions.areas < min(regions.areas.max() * _DENT, _widest_opening(corridor) ** 2)
    dents = at_edge & (is_small | ~at_gap) & (regions.areas < regions.areas.max())
    # A sliver between an uneven wall and the edge would lead from one opening to the next.
    depth = corridor // SLIT + 1
    band = floor & dilated(outside, depth)[core] & ~dilated(gaps, depth + 1)
    slivers = Components(band, corners=False)
    inside = ~(outside[core] | regions.mask(dents) | slivers.reaching(band & edge))
    mouths = positions(gaps & inside)
    if len(mouths) > (1 - _WALLED) * np.count_nonzero(edge):
        return None
    openings = _grouped(mouths, floor.shape, corridor // SPECK)
    wide = [gap for gap in openings if width_of(gap) >= corridor // CRACK]
    if len(wide) == 2:  # Any others are cracks.
        openings = wide
    elif len(wide) > 2:
        # Where corridors are drawn as pipes, the slits between them open to the outside too.
        main = regions.largest()
        doors = [gap for gap in wide if main[gap.middle]]
        if len(doors) == 2 and _PIPES * corridor_width(floor & ~main) <= corridor_width(main):
            openings, inside, corridor = doors, inside & (main | ~floor), corridor_width(main)
    return OuterWall(box, inside, floor & inside, _moved(openings, box), corridor, False)


def _widest_opening(corridor: int) -> int:
    """The width of the widest opening that is told from a bay."""
    return int(_WIDEST * corridor) + 2


def _grouped(mouths: NDArray[np.int64], shape: tuple[int, ...], slack: int) -> list[Opening]:
    """The openings that the pixels `mouths` form, in reading order."""
    step = slack + 1
    coarse = np.zeros([side // step + 1 for side in shape], np.bool_)
    coarse[tuple(mouths.T // step)] = True
    groups = Components(coarse, corners=True).labels_at(mouths // step)
    openings = []
    for group in np.unique(groups)[:_MOST_OPENINGS]:
        tiles = mouths[groups == group]
        openings.append(Opening(central(tiles), tiles))
    return sorted(openings, key=lambda opening: opening.middle)


def central(pixels: NDArray[np.int64]) -> Position:
    """The one of `pixels` that is nearest to their centre."""
    row, col = pixels[np.square(pixels - pixels.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return row, col


def _moved(openings: list[Opening], box: Box) -> list[Opening]:
    top, left = box[0].start, box[1].start
    return [
        Opening((row + top, col + left), np.add(tiles, (top, left)))
        for (row, col), tiles in openings
    ]
