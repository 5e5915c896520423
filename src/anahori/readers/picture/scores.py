"""Scoring the candidate readings of a picture, and choosing one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...images.bitmaps import corridor_width
from ...search.components import Components, are_joined
from .levels import count_pieces, is_perfect
from .outer_wall import SMALLEST_TILE, TILE_WIDTH, UNEVEN, Way, way_through, width_of
from .reading import Reading

_WIDEST_OPENING = 2  # In corridors. A wider one may be a broken wall.
_MAIN_FLOOR = 0.7  # The share of a maze's floor that is in one piece.
_FILLS_BOX = 0.7  # A maze fills this share of its box, unlike a cave.
_THIN, _SOLID, _ALL_BUT_LINES = 1 / 3, 2 / 3, 0.88  # Shares of a maze that are wall.
_CLOSE_CALL = range(-2, 4)  # The points by which the dark shade leads.


class Signs(NamedTuple):
    """What speaks for a reading's shade as wall, or against it."""

    dark: int = False
    box: int = False
    """The outer wall is an upright rectangle."""
    margin: int = False
    main_floor: int = False
    """Most of the floor is one piece."""
    maze_on_ground: int = False
    """Corridors with at most two openings stand in a margin, and are not ragged like a cave."""
    perfect: int = False
    route: int = False
    """The floor joins two marks or two openings."""
    thin: int = False
    solid: int = False
    floor_of_lines: int = False
    """The floor is as sparse as the lines of a drawing."""
    marks_in_walls: int = False


_WEIGHTS = Signs(
    dark=4,
    box=3,
    margin=1,
    main_floor=3,
    maze_on_ground=5,
    perfect=4,
    route=5,
    thin=2,
    solid=-5,
    floor_of_lines=-5,
    marks_in_walls=-5,
)
"""They were fitted to drawings of mazes, caves, dungeons and open fields in both shades."""


class Trust(IntEnum):
    """How far a candidate counts if it is not perfect."""

    NONE = 0
    LOW = 1
    USUAL = 2
    HIGH = 3


class Score(NamedTuple):
    """Of two readings with the same shade as wall, the better has the greater score."""

    is_sure: bool
    is_trusted: bool = True
    has_corridors: bool = True
    fits_lattice: bool = True
    has_ends: bool = True
    trust: Trust = Trust.USUAL
    simplicity: int = 0
    """Fewer pieces of wall and floor are better. Only a drawing has candidates to tell so."""


@dataclass
class Candidate:
    reading: Reading
    trust: Trust = Trust.USUAL

    @cached_property
    def is_perfect(self) -> bool:
        outer = self.reading.outer
        return outer is not None and is_perfect(outer.floor, outer.corridor)

    @cached_property
    def is_perfect_puzzle(self) -> bool:
        reading, outer = self.reading, self.reading.outer
        if outer is None or not (reading.has_ends and reading.has_corridors):
            return False
        if reading.whole_walls and reading.whole_walls.doubtful.any():
            return False
        widest = max(map(width_of, outer.openings), default=0)
        return widest <= _WIDEST_OPENING * outer.corridor and self.is_perfect

    @cached_property
    def signs(self) -> Signs:
        reading, outer = self.reading, self.reading.outer
        signs = Signs(
            dark=reading.has_dark_walls,
            marks_in_walls=has_marks_in_walls(reading),
            route=_joins_marks(reading),
        )
        if outer is None:
            return signs
        areas = Components(outer.floor, corners=False).areas
        has_main_floor = bool(areas.max(initial=0) > _MAIN_FLOOR * areas.sum())
        is_maze = has_main_floor and reading.has_corridors and len(outer.openings) <= 2
        sides = zip(outer.box, reading.ink.shape, strict=True)
        has_margin = all(span.start > 0 and span.stop < side for span, side in sides)
        return signs._replace(
            box=outer.is_box,
            margin=has_margin,
            main_floor=has_main_floor,
            maze_on_ground=is_maze and has_margin and bool(outer.inside.mean() > _FILLS_BOX),
            perfect=is_maze and self.is_perfect,
            route=signs.route or (is_maze and way_through(outer) == Way.THROUGH),
            thin=outer.wall_share < _THIN,
            solid=outer.wall_share > _SOLID,
            floor_of_lines=outer.wall_share > _ALL_BUT_LINES,
        )

    @property
    def points(self) -> int:
        """The evidence that its shade is the walls'."""
        return int(np.dot(self.signs, _WEIGHTS))

    @cached_property
    def score(self) -> Score:
        reading, is_photo = self.reading, bool(self.reading.picture.photo)
        is_exact = self.trust == Trust.USUAL and _is_exact(reading)
        if self.trust == Trust.NONE and not self.is_perfect_puzzle:
            return Score(is_sure=False, is_trusted=False)
        if is_exact or self.is_perfect_puzzle:
            return Score(True, has_corridors=reading.has_corridors, has_ends=reading.has_ends)
        return Score(
            is_sure=False,
            has_corridors=reading.has_corridors,
            fits_lattice=not is_photo or reading.whole_walls is not None,
            has_ends=reading.has_ends,
            trust=self.trust,
            simplicity=0 if is_photo else -count_pieces(reading.ink, corridor_width(~reading.ink)),
        )


class Choice(NamedTuple):
    reading: Reading
    is_sure: bool
    """Whether it is perfect with two ends, or leaves no pixel to judge."""
    is_close_call: bool
    """Whether the other shade has nearly as many points."""
    is_ambiguous: bool
    """Whether in such a close call both shades join the ends, and neither alone is perfect."""


def choose(candidates: Sequence[Candidate]) -> Choice:
    """The shade with the most points is wall, and of its readings the best score wins."""
    shades = [
        [each for each in candidates if each.reading.has_dark_walls == dark]
        for dark in (True, False)
    ]
    chosen, is_close, is_ambiguous = shades[0] or shades[1], False, False
    if all(shades):
        dark, light = (max(shade, key=attrgetter("points")) for shade in shades)
        lead = dark.points - light.points
        chosen, is_close = shades[lead < 0], lead in _CLOSE_CALL
        is_ambiguous = is_close and bool(dark.signs.route and light.signs.route)
        is_ambiguous &= dark.signs.perfect == light.signs.perfect
    best = max(chosen, key=attrgetter("score"))
    return Choice(best.reading, best.score.is_sure, is_close, is_ambiguous)


def _is_exact(reading: Reading) -> bool:
    """Whether no pixel is left to judge: there are just two shades, or each pixel is a tile."""
    if reading.picture.threshold.is_two_tone and not reading.marks:
        return True
    if reading.outer is None or reading.outer.corridor > TILE_WIDTH:
        return False
    # Under thick blurred walls, thin lines were taken for the floor.
    return not reading.threshold.is_blurred or corridor_width(reading.ink) <= 2 * TILE_WIDTH


def _joins_marks(reading: Reading) -> bool:
    marks = reading.inner_marks if reading.outer else reading.marks[:2]
    return len(marks) == 2 and are_joined(~reading.ink, [mark.position for mark in marks])


def has_marks_in_walls(reading: Reading) -> bool:
    """Whether the two largest marks lie on cells only if the shades of square tiles are swapped.

    The four tiles diagonal to a cell are wall, and the cells of a block of four are all floor.
    """
    floor, outer = ~reading.ink, reading.outer
    marks = [mark for mark in reading.marks if outer is None or outer.holds(mark.position)]
    if len(marks) < 2 or (tile := corridor_width(floor)) < SMALLEST_TILE:
        return False
    for mark in marks[:2]:
        places = np.add.outer(mark.position, tile * np.arange(-2, 3))
        around = floor[np.ix_(*places.clip(0, np.subtract(floor.shape, 1)[:, None]))]
        cells = around[::2, ::2].copy()
        cells[1, 1] = False
        if not around[1::2, 1::2].all() or sliding_window_view(cells, (2, 2)).any((2, 3)).all():
            return False
    return UNEVEN * corridor_width(reading.ink) > tile
