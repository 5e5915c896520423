"""The rules of a map beside its walls and costs: one-way tiles, links, ice and locks."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import as_array, frozen
from .errors import MazeError
from .messages import Message
from .moves import is_between
from .protocol import MAX_COST
from .rooms import Lock

if TYPE_CHECKING:
    from .maze import Maze

DIRECTIONS = "up", "down", "left", "right"
"""The order of the last axis of `exits`."""
_WITHOUT = {"costs": "None", "exits": "None", "links": "()", "ice": "None", "locks": "()"}


@dataclass(frozen=True)
class Link:
    """One more step that may be taken, one way, from `source` to `target`, at just its own cost.

    It keeps the heading, and starts no slide. A portal or a staircase is two links.
    """

    source: tuple[int, int]
    target: tuple[int, int]
    cost: float = 1.0


def refuse_rules(name: str, *rules: str) -> None:
    """Refuse the first of `rules`, which the call or method of that `name` cannot honour."""
    if not rules:
        return
    if (none := _WITHOUT.get(rules[0])) is None:
        raise MazeError("{} cannot honour `{}`; leave that out, or use solve", name, rules[0])
    raise MazeError(
        "{} cannot honour the maze's `{}`; use solve, or drop them with maze.replace({})",
        name,
        rules[0],
        f"{rules[0]}={none}",
    )


def checked_flags(values: ArrayLike, name: str, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """A read-only copy of `exits` or `ice`."""
    array = as_array(values, name)
    if array.dtype != np.bool_ or array.shape != shape:
        raise MazeError(
            "`{}` must be a bool array of shape {}, not {} of shape {}",
            name,
            shape,
            array.dtype,
            array.shape,
        )
    own: NDArray[np.bool_] = np.not_equal(array.view(np.uint8), 0, order="C")
    return frozen(own)


def checked_links(links: Iterable[Link] | None, maze: Maze) -> tuple[Link, ...]:
    """`links` with plain ends on the maze's floor."""
    source, target = Message("a link's source"), Message("a link's target")
    return tuple(
        Link(maze.locate(link.source, source), maze.locate(link.target, target), link_cost(link))
        for link in _all_of(Link, links, "links")
    )


def link_cost(link: Link) -> float:
    if not is_between(cost := link.cost, 0, MAX_COST):
        raise MazeError("a link's cost must be from 0 to {:g}, not {!r:.60}", MAX_COST, cost)
    return float(cost)


def checked_locks(locks: Iterable[Lock] | None, maze: Maze) -> tuple[Lock, ...]:
    """`locks` with plain positions inside the maze."""
    key = Message("a key")
    return tuple(
        Lock(_checked_doors(lock.doors, maze), maze.inside(lock.key, key))
        for lock in _all_of(Lock, locks, "locks")
    )


def _checked_doors(doors: Any, maze: Maze) -> tuple[tuple[int, int], ...]:
    listed = list(doors) if isinstance(doors, Iterable) else [doors]
    if not all(isinstance(door, Iterable) for door in listed):
        raise MazeError("a lock's `doors` must be a list of positions such as [(1, 2)]")
    return tuple(maze.inside(door, Message("a door")) for door in listed)


def _all_of(kind: type, items: Iterable[Any] | None, name: str) -> list[Any]:
    listed = [] if items is None else list(items) if isinstance(items, Iterable) else [None]
    if not all(isinstance(item, kind) for item in listed):
        raise MazeError("`{}` must be a list of {!r} objects", name, kind.__name__)
    return listed
