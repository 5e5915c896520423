"""How a text was read as a maze: which lines are rows, and what each symbol stands for."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from .errors import MazeError
from .messages import Message

Role = str | float
"""One of `ROLES`, or the cost of a floor tile."""
Legend = dict[str, Role]

ROLES = "wall", "floor", "start", "goal"
_LATER_ROLES = "ice", "up", "down", "left", "right", "portal", "key"


@dataclass(frozen=True)
class Reading:
    """How a text was read. Lines count from 1."""

    rows: tuple[int, ...]
    """The lines that hold the maze."""
    skipped: Mapping[int, str]
    """The text that is no part of it, by line."""
    legend: Mapping[str, Role | None]
    """The role of each symbol in the rows, the commonest first. None is a role that is unclear."""
    inferred: tuple[str, ...]
    """The symbols whose roles came from neither the conventions nor the options."""
    notes: tuple[Message, ...]
    """What the command says of all this."""


class LegendError(MazeError):
    """The roles of a text's symbols are in doubt. Reading it again with a `legend` settles them."""

    legend: dict[str, Role | None]
    """Every symbol in the rows, the commonest first, with its role, or None if that is unclear."""


def checked_legend(legend: Any) -> Legend:
    """`legend` with strings for symbols, and a role or a cost for each."""
    if not (isinstance(legend, Mapping) and all(isinstance(key, str | Integral) for key in legend)):
        raise MazeError(
            "`legend` takes a role for each symbol, as in `legend={!r}`, not {!r:.60}",
            {"X": "wall"},
            legend,
        )
    for symbol, role in legend.items():
        if isinstance(role, str) and role.partition(":")[0] in _LATER_ROLES:
            raise MazeError(
                "the role {!r} is not supported yet; make {!r} wall or floor in `legend`",
                role,
                symbol,
            )
        is_cost = isinstance(role, Real) and not isinstance(role, bool) and 0 < float(role) < 1e100
        if not (is_cost or (isinstance(role, str) and role in ROLES)):
            raise MazeError(
                "`legend` gives {!r} the role {!r:.40}; "
                "a role is 'wall', 'floor', 'start', 'goal' or a cost above 0",
                symbol,
                role,
            )
    return {str(symbol): role for symbol, role in legend.items()}
