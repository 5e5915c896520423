"""Depth-first search (Trémaux's method, in Lucas, "Récréations mathématiques", 1882).

The plain versions are `anahori.textbook.dfs` and `dfs_recursive`. The trick here: each tile's byte
holds the move that reached it, and those moves lead back to the start, so it needs no stack.
Its trace is that of the plain version's stack.
"""

from ...model.events import EXPAND, JOIN, LEAVE
from ..grid import GOAL_BIT, NO_MOVE, NOWHERE, OPEN, Grid, arrival, mark_reached, offset
from ..runtime.event_log import Log, record
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import unsigned
from ..runtime.jit import helper, kernel

_WAITING = 4
"""Set, for a trace, on a tile that is on the plain version's stack."""


@kernel
def dfs(
    grid: Grid, stride: int, start: int, log: Log | None, interrupt: Interrupt
) -> tuple[int, int]:
    """Step to the first open neighbour, or back up where there is none, until a goal.

    Returns the goal or `NOWHERE`, and the count of tiles expanded. O(tiles) time.
    """
    tile, move, expanded = start, NO_MOVE, 0
    record(log, start, JOIN)
    while not should_stop(interrupt, expanded):
        mark_reached(grid, tile, move)
        if grid[unsigned(tile)] & GOAL_BIT:
            return tile, expanded
        if log is not None:
            _record_expansion(grid, stride, tile, log)
        expanded += 1
        move = 0
        while not grid[unsigned(tile + offset(move, stride))] & OPEN:
            move += 1
            while move == 4:  # Every move was tried: back up, and go on with the parent's next.
                if tile == start:
                    return NOWHERE, expanded
                move = arrival(grid, tile)
                tile -= offset(move, stride)
                move += 1
        tile += offset(move, stride)
    return NOWHERE, expanded


@helper
def _record_expansion(grid: Grid, stride: int, tile: int, log: Log) -> None:
    """Each open neighbour goes on top of the stack, the first last, even if it already waits."""
    record(log, tile, LEAVE | EXPAND)
    for move in range(3, -1, -1):
        neighbour = tile + offset(move, stride)
        if grid[unsigned(neighbour)] & OPEN:
            record(log, neighbour, JOIN | LEAVE if grid[unsigned(neighbour)] & _WAITING else JOIN)
            grid[unsigned(neighbour)] |= _WAITING
