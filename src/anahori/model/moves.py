"""The rules of movement."""

import math
from dataclasses import dataclass
from numbers import Real

from .errors import MazeError


@dataclass(frozen=True, kw_only=True)
class Moves:
    """How to move. `Moves()` is `moves=8`, and `Moves(diagonals=False)` is `moves=4`.

    Attributes:
        diagonal_cost: A diagonal step costs this many times the tile that it enters.
        cut_corners: Whether a diagonal step may pass a wall. Otherwise both tiles beside it must
            be floor.
        diagonals: Whether diagonal steps are allowed at all.

    >>> from anahori import parse, solve
    >>> solve(parse("S#\\n#G"), moves=Moves(diagonal_cost=1, cut_corners=True)).cost
    1.0
    """

    diagonal_cost: float = math.sqrt(2)
    cut_corners: bool = False
    diagonals: bool = True

    def __post_init__(self) -> None:
        cost: object = self.diagonal_cost
        if not (isinstance(cost, Real) and 1e-50 <= float(cost) <= 1e50):
            raise MazeError(
                "`diagonal_cost` must be positive and finite (1e-50 to 1e50), not {!r}", cost
            )
        # One type each, so that a kernel is compiled once.
        vars(self).update(diagonal_cost=float(cost), cut_corners=bool(self.cut_corners))


FOUR_WAY = Moves(diagonals=False)
EIGHT_WAY = Moves()


def as_moves(moves: int | Moves) -> Moves:
    """The rules that 4, 8 or a `Moves` stands for."""
    if isinstance(moves, Moves):
        return moves
    if moves not in (4, 8):
        raise MazeError("`moves` must be 4 or 8, not {!r}", moves)
    return FOUR_WAY if moves == 4 else EIGHT_WAY
