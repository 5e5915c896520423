"""The one-way tiles, ice, portals and locks that a legend types."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from ...model.errors import MazeError
from ...model.messages import AND, listed
from ...model.reading import Legend, door_of
from ...model.rooms import Lock
from ...model.rules import DIRECTIONS, Link

if TYPE_CHECKING:
    from .grid import Grid


def rules_of(grid: Grid, legend: Legend) -> dict[str, Any]:
    """The keywords of `Maze` for those rules that occur in `grid`."""
    rules: dict[str, Any] = {"links": [*_links(grid, legend)], "locks": [*_locks(grid, legend)]}
    if symbols := grid.having(legend, "ice"):
        rules["ice"] = grid.where(symbols)
    if any(grid.having(legend, direction) for direction in DIRECTIONS):
        arrows = np.stack([grid.where(grid.having(legend, way)) for way in DIRECTIONS], axis=-1)
        rules["exits"] = arrows | ~arrows.any(axis=-1, keepdims=True)
    return rules


def _links(grid: Grid, legend: Legend) -> Iterator[Link]:
    for symbol in _in_order(grid, legend):
        if legend[symbol] == "portal":
            if grid.counts[symbol] != 2:
                raise MazeError(
                    "the portal {!r} needs two tiles and has {:,}; "
                    "give each pair of portals a symbol of its own",
                    grid.name(symbol),
                    grid.counts[symbol],
                )
            one, other = grid.positions(symbol)
            yield from (Link(one, other), Link(other, one))


def _locks(grid: Grid, legend: Legend) -> Iterator[Lock]:
    """A key whose doors do not occur opens nothing, and so is plain floor."""
    for door in _in_order(grid, legend):
        name = grid.name(door)
        if not (keys := [symbol for symbol in legend if door_of(legend[symbol]) == name]):
            continue
        if legend[door] == "wall":
            raise MazeError("{!r} is both a door and wall; take it out of `legend`", name)
        if (count := sum(grid.counts.get(key, 0) for key in keys)) != 1:
            raise MazeError(
                "the doors {0!r} need one key, and the maze has {1:,} of {2}; "
                "draw just one, or make {0!r} wall or floor without a key",
                name,
                count,
                listed([repr(grid.name(key)) for key in keys], AND),
            )
        yield Lock(tuple(grid.positions(door)), grid.positions(keys)[0])


def _in_order(grid: Grid, legend: Legend) -> list[str]:
    """The symbols that occur, in the legend's order."""
    return [symbol for symbol in legend if symbol in grid.counts]
