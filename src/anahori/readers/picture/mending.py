"""A second reading of a photographed maze of square cells, by whole walls. This needs OpenCV.

Shadows, glare and shake take pieces out of walls. On a lattice a wall is there from post to post or
not at all, so such a piece can be put back, and only whole walls are in doubt.
"""

import numpy as np

from ...images.bitmaps import Mask, closed, dilated
from ...model.errors import MazeError
from ...search.components import Components
from .lattice import Lattice, fit_lattice
from .outer_wall import CRACK
from .reading import Reading, WholeWalls

_TRACE, _PART, _MOST, _WHOLE = 0.15, 0.4, 0.6, 0.8  # Shares of a wall's length.


def mended(reading: Reading) -> Reading:
    """`reading` with its broken walls made whole and its doubtful ones noted, if a lattice fits."""
    if (outer := reading.outer) is None or (photo := reading.picture.photo) is None:
        return reading
    try:
        lattice = fit_lattice(outer)
    except MazeError:
        return reading
    faint, covered = reading.faint_pixels() & ~photo.hidden, photo.shadow_edges | photo.hidden
    marks = sum(outer.holds(mark.position) for mark in reading.marks)
    tiles = _whole_walls(lattice, faint, covered, marks)
    walls, plain, doubtful = (lattice.drawn(each, reading.ink.shape) for each in tiles)
    slack = outer.corridor // CRACK + 1  # So far may a wall be from the lattice's line.
    ink = reading.ink | closed(reading.ink | walls, 1) & dilated(walls, slack // 2)
    return reading.with_ink(ink)._replace(whole_walls=WholeWalls(plain, dilated(doubtful, slack)))


def _whole_walls(
    lattice: Lattice, faint: Mask, covered: Mask, marks: int
) -> tuple[Mask, Mask, Mask]:
    """The tiles that are wall, those of them that are no watermark, and those that may be wall."""
    share, faint_share, covered_share = map(lattice.shares, (None, faint, covered))
    # A watermark is broad, so it shows in the cells beside the line too.
    is_line = ~_beside(faint_share > 0.5)
    is_faint, is_covered = is_line & (faint_share > _MOST), covered_share > _WHOLE
    is_partial = share > _PART
    possible = (share > _TRACE) | is_line & (faint_share > _PART) | (covered_share > _MOST)
    # The edge of a shadow leaves a faint line of its own.
    walls, doubtful = decided(share > _WHOLE, is_partial | is_faint & ~is_covered, possible)
    if (walls & (share <= _TRACE)).any():  # A wall with no ink may as well be under a weaker edge.
        possible |= covered_share > 2 * _TRACE
        walls, doubtful = decided(share > _WHOLE, is_partial, possible)
    # So much of a wall is in doubt even if it would shut a part off: another may be the false one.
    doubtful |= is_line & is_partial
    if len(Components(~walls[1:-1, 1:-1], corners=False)) > 1:  # False walls may hide any loop.
        doubtful |= is_covered
    gaps = ~walls
    gaps[1:-1, 1:-1] = gaps[::2, ::2] = False
    is_plain = gaps & ~possible
    if np.count_nonzero(is_plain) + marks == 2:  # Then the other gaps are no openings.
        walls |= gaps & ~is_plain
    return walls, walls & is_line, doubtful & ~walls


def _beside(cells: Mask) -> Mask:
    """The tiles next to those of `cells` that are in an odd row and an odd column."""
    chosen = np.zeros_like(cells)
    chosen[1::2, 1::2] = cells[1::2, 1::2]
    return dilated(chosen, 1)


def decided(walls: Mask, likely: Mask, possible: Mask) -> tuple[Mask, Mask]:
    """The tiles that are wall, and those that may be, given the plain `walls` and the unclear ones.

    An unclear wall is absent if it would shut a part off. The `likely` ones are put back first and
    then the `possible` ones, and they stay only if that leaves the maze perfect.
    """
    solid = walls.copy()
    solid[::2, ::2] = solid[[0, -1]] = solid[:, [0, -1]] = True
    unclear = _in_loop(solid) & (likely | possible)
    more = unclear & likely
    more |= unclear & _in_loop(solid | more)
    pieces = [len(Components(mask, corners=False)) for mask in (solid | more, ~(solid | more))]
    if pieces == [1, len(Components(~solid, corners=False))]:
        return walls | more, np.zeros_like(walls)
    return walls, unclear


def _in_loop(walls: Mask) -> Mask:
    """The gaps that a wall could fill and shut nothing off, as their two posts are not joined."""
    posts, gaps = Components(walls, corners=False).labels()[::2, ::2], np.zeros_like(walls)
    gaps[::2, 1::2], gaps[1::2, ::2] = posts[:, 1:] != posts[:, :-1], posts[1:] != posts[:-1]
    return gaps
