"""The rules of movement."""

import math
import operator
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from .errors import MazeError
from .messages import listed

Offset = tuple[int, int]
"""A step in rows and columns."""

HEADINGS: dict[str, Offset] = {
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
    "up-left": (-1, -1),
    "up-right": (-1, 1),
    "down-left": (1, -1),
    "down-right": (1, 1),
}
MAX_OFFSETS = 60
_FARTHEST = 1_000_000_000


@dataclass(frozen=True, kw_only=True, repr=False)
class Moves:
    """How to move. `Moves()` is `moves=8`, and `Moves(diagonals=False)` is `moves=4`.

    Attributes:
        diagonal_cost: A diagonal step costs this many times the tile that it enters.
        cut_corners: Whether a diagonal step may pass a wall. Otherwise both tiles beside it must
            be floor.
        diagonals: Whether diagonal steps are allowed at all.
        turn_cost: Added for each quarter turn between two steps, so twice for a U-turn.
        offsets: Jumps as (rows, columns), which take the place of the steps. Each leads over
            anything to a floor tile, and costs that tile.
        hexagonal: Whether the tiles are hexagons, with odd rows shifted right. That is `moves=6`.

    >>> from anahori import parse, solve
    >>> solve(parse("S#\\n#G"), moves=Moves(diagonal_cost=1, cut_corners=True)).cost
    1.0
    """

    diagonal_cost: float = math.sqrt(2)
    cut_corners: bool = False
    diagonals: bool = True
    turn_cost: float = 0.0
    offsets: tuple[Offset, ...] | Any = None
    hexagonal: bool = False

    def __post_init__(self) -> None:
        cost, turn = self.diagonal_cost, self.turn_cost
        if not is_between(cost, 1e-50, 1e50):
            raise MazeError(
                "`diagonal_cost` must be positive and finite (1e-50 to 1e50), not {!r}", cost
            )
        if not is_between(turn, 0, 1e100):
            raise MazeError("`turn_cost` must be from 0 to 1e100, not {!r}", turn)
        if self.hexagonal and self.offsets is not None:
            raise MazeError("`offsets` are for square tiles; leave them out on hexagons")
        # One type each, so that a kernel is compiled once.
        vars(self).update(
            diagonal_cost=float(cost),
            cut_corners=bool(self.cut_corners),
            diagonals=bool(self.diagonals) and self.offsets is None and not self.hexagonal,
            turn_cost=float(turn),
            offsets=None if self.offsets is None else _checked_offsets(self.offsets),
            hexagonal=bool(self.hexagonal),
        )

    @property
    def rules(self) -> tuple[str, ...]:
        """What these moves ask beyond steps between squares, as keywords."""
        if not (self.turn_cost or self.offsets or self.hexagonal):
            return ()
        asked = {"turn_cost": self.turn_cost, "offsets": self.offsets, "moves=6": self.hexagonal}
        return tuple(name for name, value in asked.items() if value)

    def steps(self, row: int = 0) -> tuple[Offset, ...]:
        """The steps from a tile in `row`, in the order in which searches try them."""
        if self.hexagonal:
            left, right = row % 2 - 1, row % 2
            return (0, -1), (0, 1), (-1, left), (-1, right), (1, left), (1, right)
        return self.offsets or tuple(HEADINGS.values())[: 8 if self.diagonals else 4]

    def __repr__(self) -> str:
        parts = list(vars(self).items())
        shown = parts[:3] + [(name, value) for name, value in parts[3:] if value]
        return f"Moves({', '.join(f'{name}={value!r}' for name, value in shown)})"


def is_between(value: Any, low: float, high: float) -> bool:
    """Whether `value` is a number in that range. NumPy would round the bounds to its own type."""
    number: Any = value.item() if isinstance(value, np.generic) else value
    is_real = isinstance(number, Real)
    return is_real and low <= number <= high


def _checked_offsets(given: Any) -> tuple[Offset, ...]:
    try:
        pairs = [(operator.index(down), operator.index(right)) for down, right in given]
    except (TypeError, ValueError):
        pairs = []
    offsets = tuple(dict.fromkeys(pairs))
    if not 1 <= len(offsets) <= MAX_OFFSETS or not all(
        0 < max(map(abs, offset)) <= _FARTHEST for offset in offsets
    ):
        raise MazeError(
            "`offsets` must be 1 to {} pairs of whole numbers other than (0, 0), "
            "as in [(1, 2), (2, 1)]",
            MAX_OFFSETS,
        )
    return offsets


FOUR_WAY = Moves(diagonals=False)
SIX_WAY = Moves(hexagonal=True)
EIGHT_WAY = Moves()


def as_moves(moves: int | Moves) -> Moves:
    """The rules that 4, 6, 8 or a `Moves` stands for."""
    if isinstance(moves, Moves):
        return moves
    if getattr(moves, "ndim", 0) or moves not in (4, 6, 8):
        raise MazeError("`moves` must be 4, 6 or 8, not {!r}", moves)
    return FOUR_WAY if moves == 4 else SIX_WAY if moves == 6 else EIGHT_WAY


def check_heading(heading: object) -> None:
    if heading is not None and not (isinstance(heading, str) and heading in HEADINGS):
        raise MazeError("`heading` is one of {}, not {!r:.60}", listed(HEADINGS), heading)
