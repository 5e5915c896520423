"""Finding the maze among frames, captions, arrows and obstacles."""

import numpy as np
from numpy.typing import NDArray

from ...images.bitmaps import Mask, corridor_width, dilated, opened, scan_lines
from ...images.boxes import box_of, middle_of, overlap, touching_edge, within
from ...model.errors import MazeError
from ...search.components import Components
from ..openings import FEW, rim
from .outer_wall import ACROSS, NEAR, OuterWall, Way, rectangle, trace_outer_wall, way_through

_LARGEST = 3
"""So many of the largest pieces of ink may be the maze; the others are banners and captions."""
_WINDING = 3  # A row meets a winding wall so many times, and a frame twice.
_SPECK = 0.01  # A piece whose box is less than this share of the largest is no maze.
_OBSTACLE = 0.02  # Nor is one with less than this share of a picture of obstacles.
_RIVAL_INK = 1 / 8  # A second maze has at least this share of the first one's ink.
_ALL_INK = 0.95  # Shares of the picture's ink that a maze has: nearly all of it,
_MOST_INK = 0.6  # enough among obstacles,
_MUCH_INK = 0.3  # enough on a page of text,
_SOME_INK = 0.15  # and enough beside a caption.
_INTRICATE = 6  # A row and a column across a maze meet more edges than this.
_LINE_CORRIDOR = 6  # The narrowest corridor of line art, in pixels.
_SOLID = 8  # A piece that is so many pixels thick on average may be the table.
_STRAIGHT = 8  # A straight line's box is so many times as long as it is wide.
_LARGE = 0.2  # A large piece spans this share of the picture.
_PART = 3  # What is so many times smaller than a maze, or than the picture, is no equal of it.
_LEAST_FLOOR = 0.25  # The share of a maze that is floor.
_LETTER = 3  # In corridors. No letter or arrow is longer, and no opening wider.
_BRANCH = 2 / 3  # In corridors. A branch reaches farther in from the outer wall.
_THIN, _VERY_THIN = 2, 3  # How many times as wide as its lines the gaps of line art are.


def find_outer_wall(ink: Mask) -> OuterWall | None:
    """The outer wall round the largest piece of `ink` that has one, which may be a frame."""
    whole = rectangle(ink, (slice(0, ink.shape[0]), slice(0, ink.shape[1])))
    if whole and len(whole.openings) > 1:  # No margin, so there is nothing but the maze.
        return whole
    pieces = Components(ink, corners=True)
    # Obstacles are strewn up to the edge of the picture, where a maze has a margin or a wall.
    is_strewn = bool(np.count_nonzero(np.diff(rim(ink))) > 2 * FEW)
    allowed, areas = ~_table_pieces(pieces, ink), pieces.sizes.prod(axis=1)
    least = max(areas.max(initial=0) * _SPECK, is_strewn * ink.size * _OBSTACLE)
    large = np.flatnonzero(allowed & (areas > least))
    for rank, main in enumerate(large[np.argsort(-areas[large], kind="stable")[:_LARGEST]]):
        outer = _outer_wall_around(ink, pieces, main, allowed)
        allowed[main] = False
        # A smaller piece with many openings is one side of the solution, not a whole maze.
        if outer is None or (rank and len(outer.openings) > 2):
            continue
        if _is_maze(outer, ink, pieces, is_strewn):
            if _runs_per_row(pieces)[main] >= _WINDING or _has_branches(outer, pieces, main):
                return outer
            return outer._replace(frame=pieces.mask_of(main))
    return None


def is_framed_by(inner: OuterWall, outer: OuterWall) -> bool:
    """Whether `outer` only stands round the maze in `inner`, which is no island of its walls."""
    if outer.frame is None or len(inner.openings) > 2 or not is_intricate(inner.floor):
        return False
    margins = (
        min(own.start - other.start, other.stop - own.stop)
        for own, other in zip(inner.box, outer.box, strict=True)
    )
    if outer.openings and min(margins) <= inner.corridor:
        return False
    # A wall leads up to an island. A window's border may touch a maze, but along a whole side.
    contact = dilated(outer.frame, inner.corridor // NEAR)[inner.box] & inner.inside
    return not 0 < max(contact.any(axis).mean() for axis in (0, 1)) < 0.5


def has_rival(ink: Mask, outer: OuterWall) -> bool:
    """Whether another maze, not much smaller, lies beside the one in `outer`."""
    own = np.count_nonzero(ink[outer.box])
    if np.count_nonzero(ink) - own < _RIVAL_INK * own:
        return False
    rest = ink.copy()
    rest[outer.box] &= ~outer.inside
    other = find_outer_wall(rest)
    # A frame lies round the maze, and a heading or a browser's bar is too low to be one.
    if other is None or other.holds(middle_of(outer.box)):
        return False
    if _PART * min(other.floor.shape) < min(outer.floor.shape) or other.floor.mean() < _LEAST_FLOOR:
        return False
    return len(other.openings) <= 2 and (
        is_intricate(other.floor) or way_through(other) == Way.THROUGH
    )


def check_open_field(ink: Mask) -> None:
    """Refuse long, winding walls with no outer wall, where a route could go round their outside."""
    pieces = Components(ink, corners=True)
    is_long = _PART * pieces.extents > pieces.extents.max(initial=min(ink.shape))
    walls = is_long & (_runs_per_row(pieces) > _WINDING) & ~touching_edge(pieces.boxes, ink.shape)
    # Obstacles that are strewn up to the edge may wind too, but they are no thin lines.
    if walls.any() and (not rim(ink).any() or _is_line_art(pieces.mask(walls), _VERY_THIN)):
        raise MazeError(
            "the outer wall of the maze has too many gaps to tell its inside from its outside; "
            "use a sharper picture, or crop this one to the maze"
        )


def _outer_wall_around(ink: Mask, pieces: Components, main: int, allowed: Mask) -> OuterWall | None:
    """The outer wall of the walls that belong with the piece `main`."""
    corridor = corridor_width(~ink[box_of(pieces.boxes[[main]])])
    # Openings cut the outer wall into long pieces. Letters and arrows are short.
    longest = pieces.extents[main]
    long = max(longest / _PART, min(ACROSS * corridor, longest / 2))
    # A straight line that is longer than the maze is ruled on the page, or is a book's fold.
    is_straight = pieces.sizes.min(axis=1) < np.maximum(corridor, pieces.extents / _STRAIGHT)
    is_ruled = is_straight & (pieces.sizes > pieces.sizes[main] + _LETTER * corridor).any(axis=1)
    allowed = allowed & ~is_ruled

    def gathered(reach: int, beside: float, inside: int) -> Mask:
        """`main`, and the pieces within `reach` of it or inside it that have these lengths."""
        walls: Mask = np.arange(len(pieces)) == main
        joinable = allowed & (pieces.extents >= beside)
        for _ in range(FEW):
            walls |= joinable & overlap(pieces.boxes, box_of(pieces.boxes[walls], reach))
        among = within(pieces.boxes, box_of(pieces.boxes[walls], corridor // 2))
        walls |= allowed & among & (pieces.extents >= inside)
        return walls

    def traced(walls: Mask) -> OuterWall | None:
        return trace_outer_wall(ink, pieces, walls, corridor)

    reach = int(ACROSS * corridor) + 1
    usual = gathered(reach, long, _LETTER * corridor)
    best = traced(usual)
    widths = [len(opening.tiles) for opening in best.openings] if best else []
    if best and best.is_box and len(widths) <= 2 and max(widths, default=0) <= _LETTER * corridor:
        return best
    near = within(pieces.boxes, box_of(pieces.boxes[usual], corridor))  # Unlike clip art.
    # Without a piece that has cracked off the outer wall, an opening would seem to lie deeper.
    cracked = pieces.touching(ink & dilated(pieces.mask(usual), corridor // NEAR))
    cracked &= near & allowed & ~usual & (pieces.extents >= corridor)
    candidates = [traced(usual | cracked), best] if cracked.any() else [best]
    # A short piece may be the wall between two close openings, and a long one a ruled line.
    # One that stands farther out must be longer than the letters of a caption.
    is_in_reach = within(pieces.boxes, box_of(pieces.boxes[usual], 2 * reach))
    near |= is_in_reach & (pieces.extents > _LETTER * corridor)
    if max(map(way_through, candidates)) < Way.THROUGH:
        for rule in (reach, long, 0), (0, long, _LETTER * corridor), (reach, corridor, 0):
            if not np.array_equal(walls := gathered(*rule), usual) and near[walls].all():
                candidates.append(traced(walls))
    return max(filter(None, candidates), key=way_through, default=None)


def _is_maze(outer: OuterWall, ink: Mask, pieces: Components, is_strewn: bool) -> bool:
    """Whether `outer` is more than a cluster of obstacles in an open field."""
    share = float(pieces.areas[within(pieces.boxes, outer.box)].sum() / pieces.areas.sum())
    doors = len(outer.openings)
    # In a margin, obstacles show by their ragged outline, and by having no large piece.
    is_strewn |= doors > FEW and pieces.areas.max() < _SOME_INK * pieces.areas.sum()
    if is_strewn and not outer.is_box:
        # On a page of text the maze has little of the ink, but it is drawn in lines.
        stands_out = share > _MUCH_INK or _is_line_art(ink[outer.box], _THIN)
        return doors <= 2 and (share > _ALL_INK or (stands_out and is_intricate(outer.floor)))
    is_large = _PART * outer.floor.size > ink.size
    is_small_maze = (
        doors == 2
        and share > (_MOST_INK if rim(ink).any() else _SOME_INK)
        and min(outer.floor.shape) > 2 * outer.corridor + 2
    )
    return is_large or is_small_maze or is_intricate(outer.floor)


def _is_line_art(ink: Mask, ratio: int) -> bool:
    """Whether the gaps in `ink` are `ratio` times as wide as its strokes, or wider."""
    return corridor_width(~ink) >= max(_LINE_CORRIDOR, ratio * corridor_width(ink))


def _table_pieces(pieces: Components, ink: Mask) -> Mask:
    """The pieces at the picture's edge that are solid, or apart from a whole maze within it."""
    runs = _runs_per_row(pieces)
    at_edge = touching_edge(pieces.boxes, ink.shape)
    is_large = pieces.extents > _LARGE * min(ink.shape)
    is_solid = (runs < _WINDING - 0.5) & (pieces.areas > _SOLID * pieces.extents)
    is_table: Mask = at_edge & is_solid & (is_large & ~at_edge & (runs > _WINDING + 0.5)).any()
    is_winding = is_large & ~at_edge & (runs > _WINDING - 0.5)
    if not (is_winding.any() and (is_large & at_edge & ~is_table).any()):
        return is_table
    inner = _outer_wall_around(ink, pieces, int((pieces.extents * is_winding).argmax()), ~at_edge)
    if inner is None or way_through(inner) < Way.THROUGH:
        return is_table
    maze = inner.inside_in(ink.shape)
    # An island of walls is only a corridor away from the rest of its maze, which is no broader.
    is_near = pieces.touching(ink & dilated(maze, inner.corridor + inner.blur + 1))
    is_broad: Mask = is_solid & pieces.touching(opened(ink, 2 * corridor_width(inner.walls)))
    return is_table | at_edge & (is_broad | ~is_near)


def _runs_per_row(pieces: Components) -> NDArray[np.float64]:
    return pieces.run_counts / pieces.sizes[:, 0]


def _has_branches(outer: OuterWall, pieces: Components, piece: int) -> bool:
    """Whether `piece` is an outer wall between two openings, from which walls reach inwards."""
    if way_through(outer) < Way.THROUGH:
        return False
    own = pieces.mask_of(piece)[outer.box]
    return bool((own & ~outer.near_outside(int(_BRANCH * outer.corridor) + 1)).any())


def is_intricate(floor: Mask) -> bool:
    """Whether a line across `floor` meets several corridors, as in a maze and not in a frame."""
    edges = (np.count_nonzero(np.diff(lines)) / len(lines) for lines in scan_lines(floor))
    return bool(sum(edges) > _INTRICATE)
