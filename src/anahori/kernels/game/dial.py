"""Dijkstra's search, or A*, on a ring of buckets that are one unit of cost wide.

Most steps cost 1 or a little more, so they land in a later bucket, and a bucket needs no order.
A step that lands in the current bucket or beyond the ring goes to a binary heap. A bucket's tiles
come before the heap's, which may then correct them. So any costs give exact values, and no tile is
expanded more than twice.

Source: R. Dial, "Algorithm 360: Shortest-path forest with topological ordering" (1969).
"""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grid import Grid, row_and_col
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper, kernel
from .passages import Passages
from .relaxation import Batch, lower_neighbours
from .terrain import NO_TILE, Field, Terrain, diagonal_table, is_valid_cost
from .units import Unit, survey

_BUCKETS = 2048
_FINER = 2.0
"""A* has this many buckets to a unit of cost, as its priorities rise by less than a step."""
_END = -1
_ROUNDING = 1 + 1e-13
"""A* would expand a tile again for a gain that is only rounding."""
_BATCH = 64
"""Up to this many tiles are lowered before they are queued, in a loop of their own."""
_HUGE = 1e300


class Scratch(NamedTuple):
    """The memory of one query. Each array has an item for each tile; `links` has two."""

    tiles: NDArray[np.int32]
    """The sources. A route's search goes on to list the tiles that it reaches."""
    links: NDArray[np.int32]
    """For each entry of a bucket, its tile and the next entry."""
    queued: Field
    """For each entry, the value with which its tile was queued."""
    values: Field
    """The costs so far of a route's search; inf between queries."""
    marks: Grid
    """1 + the move that reached each tile, or where a crowd stands; 0 between queries."""


class Target(NamedTuple):
    """What makes a search A*."""

    goal: int
    unit: Unit
    least_cost: float
    """No tile costs less. With 0, the goal only ends the search and does not draw it."""
    most_expanded: int
    by_link: float
    """The least that a way to the goal can cost from the start of a link that it takes."""


class Outcome(NamedTuple):
    bad_tile: int
    """A tile whose cost is not valid, or `NO_TILE`."""
    expanded: int
    listed: int
    """The length of `Scratch.tiles`."""


def new_scratch(tiles: int) -> Scratch:
    links, values = np.empty(2 * tiles, np.int32), np.full(tiles, np.inf)
    return Scratch(
        np.empty(tiles, np.int32), links, np.empty(tiles), values, np.zeros(tiles, np.uint8)
    )


@helper
def _length(terrain: Terrain, down: int, across: int) -> float:
    """The shortest way over so many rows and columns of open squares."""
    diagonal = min(terrain.diagonal_cost, 2.0) if terrain.move_count == 8 else 2.0
    return min(diagonal, 1.0) * abs(down - across) + diagonal * min(down, across)


@helper
def estimate(
    terrain: Terrain, passages: Passages | None, tile: int, target: Target | None
) -> float:
    """The least that a way from `tile` to the target can cost."""
    if target is None:
        return 0.0
    row, col = row_and_col(tile, terrain.width)
    down, across = abs(row - target.unit.goal[0]), abs(col - target.unit.goal[1])
    length = _length(terrain, down, across)
    if passages is None:
        return target.least_cost * length
    if passages.is_hexagonal:
        halves = abs(2 * (col - target.unit.goal[1]) + (row & 1) - (target.unit.goal[0] & 1))
        length = max(down, (down + halves) / 2)
    top, left, bottom, right = passages.link_box
    to_link = _length(terrain, max(top - row, row - bottom, 0), max(left - col, col - right, 0))
    return min(target.least_cost * length, target.least_cost * to_link + target.by_link)


@kernel
def spread(
    terrain: Terrain,
    passages: Passages | None,
    values: Field,
    sources: int,
    limit: float,
    target: Target | None,
    scratch: Scratch,
) -> Outcome:
    """Lower `values` outward from the first `sources` of `scratch.tiles`, which have theirs.

    A blocked tile gets a value but passes none on, unless it is a source.
    """
    scale, margin = (1.0, 1.0) if target is None else (_FINER, _ROUNDING)
    firsts = np.full(_BUCKETS, _END, np.int32)
    room = _BATCH + 8 + (0 if passages is None else len(passages.link_ends))
    batch = Batch(np.empty(room, np.int64), np.empty(room), diagonal_table(terrain))
    heap = [(0.0, 0.0, 0) for _ in range(0)]  # Priority, minus the value, and the tile.
    lowest, limit = np.inf, min(limit, _HUGE)
    for index in range(sources):
        lowest = min(lowest, values[scratch.tiles[index]])
    level = np.floor(lowest) - 1  # The least priority of the current bucket.
    bucket = in_ring = used = expanded = lowered = 0
    unused, listed = _END, sources  # `unused` begins a list of entries to use again.
    is_batching = True
    for index in range(sources):
        source = signed(scratch.tiles[index])
        if values[source] - level < _BUCKETS:
            _link(scratch, firsts, signed(values[source] - level), used, source, values[source])
            used, in_ring = used + 1, in_ring + 1
        else:
            heappush(heap, (values[source], -values[source], source))

    while True:
        entry = signed(firsts[unsigned(bucket)])
        if entry != _END:
            value, tile = _unlink(scratch, firsts, bucket, unused)
            unused, in_ring = entry, in_ring - 1
        elif len(heap) and (heap[0][0] - level < 1 or not in_ring):
            priority, value, tile = heappop(heap)
            value, level = -value, level if in_ring else np.floor(priority)
        elif in_ring:
            bucket, level, is_batching = (bucket + 1) & (_BUCKETS - 1), level + 1, True
            continue
        else:
            break

        # A blocked source passes on its start value, even where a lower one has reached it.
        is_due = value <= values[unsigned(tile)] or terrain.blocked[unsigned(tile)] != 0
        if target is not None:
            best = values[unsigned(target.goal)]
            if not lowered and (level >= scale * best or expanded >= target.most_expanded):
                break
            if is_due and best < np.inf:
                is_due = value + estimate(terrain, passages, tile, target) < best
            if is_due and target.unit.size > 1:
                survey(terrain, target.unit, tile)
        if is_due:
            expanded += 1
            expansion = tile, value, margin
            lowered = lower_neighbours(terrain, passages, values, expansion, batch, lowered)
        if is_batching and firsts[unsigned(bucket)] != _END and lowered < _BATCH:
            continue
        # A* adds to the current bucket too. It takes those one by one, to head for the goal.
        is_batching = target is None

        for index in range(lowered):
            near, reached = batch.steps[index] >> 4, batch.values[index]
            if not (is_valid_cost(terrain.costs[unsigned(near)]) and reached >= lowest):
                return Outcome(near, expanded, listed)
            if reached > limit:
                if values[near] > limit:
                    values[near] = np.inf
                continue
            soonest = 1.0
            if target is not None:
                if not scratch.marks[unsigned(near)]:
                    scratch.tiles[unsigned(listed)], listed = near, listed + 1
                    soonest = 0.0  # A step straight at the goal is taken next, without the heap.
                scratch.marks[unsigned(near)] = 1 + (batch.steps[index] & 15)
            if terrain.blocked[unsigned(near)] != 0:
                continue
            priority = scale * (reached + estimate(terrain, passages, near, target))
            if not soonest <= priority - level < _BUCKETS or in_ring == len(scratch.queued):
                heappush(heap, (priority, -reached, near))
                continue
            if unused == _END:
                entry, used = used, used + 1
            else:
                entry, unused = unused, signed(scratch.links[unsigned(2 * unused + 1)])
            _link(scratch, firsts, bucket + signed(priority - level), entry, near, reached)
            in_ring += 1
        lowered = 0
    return Outcome(NO_TILE, expanded, listed)


@helper
def _link(
    scratch: Scratch, firsts: NDArray[np.int32], bucket: int, entry: int, tile: int, value: float
) -> None:
    """Fill in an entry, and put it first in a bucket."""
    slot, links = unsigned(bucket & (_BUCKETS - 1)), scratch.links
    links[unsigned(2 * entry)], links[unsigned(2 * entry + 1)] = tile, firsts[slot]
    scratch.queued[unsigned(entry)], firsts[slot] = value, entry


@helper
def _unlink(
    scratch: Scratch, firsts: NDArray[np.int32], bucket: int, unused: int
) -> tuple[float, int]:
    """Move a bucket's first entry to the front of the unused ones. Returns its value and tile."""
    entry, links = signed(firsts[unsigned(bucket)]), scratch.links
    firsts[unsigned(bucket)] = links[unsigned(2 * entry + 1)]
    links[unsigned(2 * entry + 1)] = unused
    return scratch.queued[unsigned(entry)], signed(links[unsigned(2 * entry)])
