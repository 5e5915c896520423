"""How a text was read as a maze: which lines are rows, and what each symbol stands for."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from .errors import MazeError
from .messages import Message, listed

Role = str | float
"""One of `ROLES`, `key:X`, or the cost of a floor tile."""
Legend = dict[str, Role]

ROLES = "wall", "floor", "start", "goal", "ice", "up", "down", "left", "right", "portal"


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


def door_of(role: object) -> str:
    """The X of `key:X`, which is the symbol of the doors that it opens; else nothing."""
    return role[4:] if isinstance(role, str) and role.startswith("key:") else ""


def checked_legend(legend: Any) -> Legend:
    """`legend` with strings for symbols, and a role or a cost for each."""
    if not (isinstance(legend, Mapping) and all(isinstance(key, str | Integral) for key in legend)):
        raise MazeError(
            "`legend` takes a role for each symbol, as in `legend={!r}`, not {!r:.60}",
            {"X": "wall"},
            legend,
        )
    for symbol, role in legend.items():
        is_cost = isinstance(role, Real) and not isinstance(role, bool) and 0 < float(role) < 1e100
        if not (is_cost or (isinstance(role, str) and role in ROLES) or door_of(role)):
            raise MazeError(
                "`legend` gives {!r} the role {!r:.40}; "
                "a role is {}, 'key:X' for the key to the doors X, or a cost above 0",
                symbol,
                role,
                listed(map(repr, ROLES)),
            )
    return {str(symbol): role for symbol, role in legend.items()}
