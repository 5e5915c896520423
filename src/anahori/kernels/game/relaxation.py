"""The inner step of a search: lowering the values of one tile's neighbours.

The processor cannot predict which neighbours are lowered, so there is no branch on that. Each
neighbour is written to the end of a batch, and the end moves on only if it was lowered.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grid import offset
from ..runtime.bits import lowest_bit
from ..runtime.intrinsics import unsigned
from ..runtime.jit import helper
from ..search.move_rules import step_length
from .passages import BY_LINK, Passages, open_moves, run_of
from .terrain import EVERY_MOVE, Field, Terrain, moves_from

Expansion = tuple[int, float, float]
"""A tile, its value, and the factor by which a neighbour's value must fall to count."""


class Batch(NamedTuple):
    """Tiles that were lowered, and are yet to be checked and queued."""

    steps: NDArray[np.int64]
    """Each is `tile << 4 | move`."""
    values: Field
    diagonals: int
    """The terrain's `diagonal_table`."""


@helper
def lower_neighbours(
    terrain: Terrain,
    passages: Passages | None,
    values: Field,
    expansion: Expansion,
    batch: Batch,
    count: int,
) -> int:
    """Add the tiles that are lowered to a batch that holds `count`, and return its new count."""
    if passages is not None:
        return _lower_through(terrain, passages, values, expansion, batch, count)
    tile = expansion[0]
    if terrain.inward[unsigned(tile)] != EVERY_MOVE:
        legal = moves_from(terrain, tile)
        for move in range(terrain.move_count):
            if legal >> move & 1:
                count += _lower(terrain, values, expansion, (move, True), batch, count)
        return count
    free = 0
    for move in range(4):
        near = unsigned(tile + offset(move, terrain.width))
        is_floor = terrain.floor[near] != 0
        free |= (is_floor & (terrain.blocked[near] == 0)) << move
        count += _lower(terrain, values, expansion, (move, is_floor), batch, count)
    if terrain.move_count == 8:
        allowed = batch.diagonals >> 4 * free << 4
        for move in range(4, 8):
            near = unsigned(tile + offset(move, terrain.width))
            is_legal = (terrain.floor[near] != 0) & (allowed >> move & 1 != 0)
            count += _lower(terrain, values, expansion, (move, is_legal), batch, count)
    return count


@helper
def _lower_through(
    terrain: Terrain,
    passages: Passages,
    values: Field,
    expansion: Expansion,
    batch: Batch,
    count: int,
) -> int:
    tile, value, margin = expansion
    legal = moves_from(terrain, tile) & open_moves(terrain, passages, tile)
    while legal:
        move, legal = lowest_bit(legal), legal & legal - 1
        near = tile + offset(move, terrain.width)
        cost = terrain.costs[unsigned(tile if passages.pays_on_leaving else near)]
        reached = value + step_length(terrain, move) * cost
        count += _offer(values, (near, move, True), reached, margin, batch, count)
    first, last = run_of(passages.link_starts, tile)
    for link in range(first, last):
        near, reached = passages.link_ends[link], value + passages.link_costs[link]
        if _offer(values, (near, BY_LINK, terrain.floor[near] != 0), reached, margin, batch, count):
            passages.arrivals[link], count = reached, count + 1
    return count


@helper
def _lower(
    terrain: Terrain,
    values: Field,
    expansion: Expansion,
    step: tuple[int, bool],
    batch: Batch,
    count: int,
) -> bool:
    """Whether `step`, a move and whether it is legal, lowers the tile that it enters."""
    (tile, value, margin), (move, is_legal) = expansion, step
    near = tile + offset(move, terrain.width)
    reached = value + step_length(terrain, move) * terrain.costs[unsigned(near)]
    return _offer(values, (near, move, is_legal), reached, margin, batch, count)


@helper
def _offer(
    values: Field,
    step: tuple[int, int, bool],
    reached: float,
    margin: float,
    batch: Batch,
    count: int,
) -> bool:
    """Whether `reached` lowers a tile. `step` is that tile, the move, and whether it is legal."""
    near, move, is_legal = step
    before = values[unsigned(near)]
    # A cost of inf or NaN gives NaN here, so the tile joins the batch and is refused there.
    is_lower = is_legal & (not reached * margin - before >= 0)
    values[unsigned(near)] = reached if is_lower else before
    batch.steps[unsigned(count)], batch.values[unsigned(count)] = near << 4 | move, reached
    return is_lower
