"""Dial's algorithm: a flood with costs that needs no heap."""

import numpy as np
from numpy.typing import NDArray

from .grid import COL_STEP, NO_MOVE, OPEN, ROW_STEP, Grid, Tiles, offset, reach, split
from .intrinsics import at, signed
from .jit import grown, kernel
from .log import EXPAND, JOIN, LEAVE, Log, record
from .pulse import Pulse, stopped
from .rules import Costs, Rules, cost_at, is_legal

MAX_SPREAD = 1000
"""Where the dearest step costs more cheapest steps than this, too many buckets stand empty."""
_SETTLED = 4


@kernel
def flood(
    grid: Grid,
    stride: int,
    rules: Rules,
    costs: Costs | None,
    step_range: tuple[float, float],
    sources: Tiles,
    backward: bool,
    field: NDArray[np.float64],
    log: Log | None,
    pulse: Pulse,
) -> int:
    """Write into `field` the cost from `sources` to each tile, or `backward` from it to them.

    Tiles wait in buckets that are no wider than the cheapest step. No tile can improve another in
    its own bucket, so a bucket needs no order. Returns the tiles expanded. O(tiles) time.
    """
    cheapest, dearest = step_range
    per_cost, width = 1 / cheapest, stride - 2
    mask = 3  # The buckets form a wheel, as only the next few can hold anything.
    while mask < dearest * per_cost + 2:
        mask = 2 * mask + 1
    # Each bucket is a linked list in one pool. An entry is (the next entry << 32) | tile.
    heads, pool = np.zeros(mask + 1, np.int64), np.empty(len(sources) + 1024, np.int64)
    used = free = waiting = bucket = expanded = 0
    for source in sources:
        if grid[source] & OPEN:
            row, col = split(signed(source), stride)
            field[(row - 1) * width + col - 1] = 0.0
            reach(grid, signed(source), NO_MOVE)
            record(log, signed(source), JOIN)
            used, waiting = used + 1, waiting + 1
            pool[used], heads[0] = (heads[0] << 32) | signed(source), used
    while waiting and not stopped(pulse, expanded):
        if used + 8 * waiting >= len(pool):
            pool = grown(pool, used + 8 * waiting)
        entry, heads[bucket & mask] = heads[bucket & mask], 0
        while entry:
            tile, following = pool[at(entry)] & 0xFFFFFFFF, pool[at(entry)] >> 32
            pool[at(entry)], free, entry, waiting = free << 32, entry, following, waiting - 1
            if grid[at(tile)] & _SETTLED:
                continue  # It was listed again at a lower cost.
            grid[at(tile)] |= _SETTLED
            record(log, tile, LEAVE | EXPAND)
            expanded += 1
            row, col = split(tile, stride)
            here = (row - 1) * width + col - 1
            so_far = field[at(here)]
            for move in range(8):
                if move == rules[0]:
                    break
                neighbour = tile + offset(move, stride)
                state = grid[at(neighbour)]
                if state & _SETTLED or not is_legal(grid, stride, rules, tile, move):
                    continue
                down, right = (0, 0) if backward else (ROW_STEP[move], COL_STEP[move])
                price = cost_at(costs, row + down, col + right)
                cost = so_far + (price if move < 4 else price * rules[1])
                there = at(here + offset(move, width))
                if state & OPEN:
                    record(log, neighbour, JOIN)
                elif cost >= field[there]:
                    continue
                field[there] = cost
                reach(grid, neighbour, move)
                if free:
                    new, free = free, pool[at(free)] >> 32
                else:
                    new = used = used + 1
                place = at(max(bucket + 1, signed(cost * per_cost)) & mask)
                pool[at(new)], heads[place] = (heads[place] << 32) | neighbour, new
                waiting += 1
        bucket += 1
    return expanded
