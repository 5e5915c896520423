"""Depth-first search as a function that calls itself: the form to read and to teach."""

from collections.abc import Generator
from typing import Any

from ..kernels.grid import ARRIVAL, GOAL, NO_MOVE, NOWHERE, OPEN
from ..kernels.log import EXPAND, JOIN, LEAVE, append
from .board import Board, Outcome

Call = Generator[Any, Any, int]


def dfs_recursive(board: Board) -> Outcome:
    """Search each open neighbour in turn, and stop at the first that leads to a goal."""
    grid = board.grid.data  # Python indexes a memoryview faster than an array.
    offsets = (-board.stride, board.stride, -1, 1)  # up, down, left, right
    expanded = 0

    def visit(tile: int, arrived_by: int) -> Call:
        nonlocal expanded
        is_goal = grid[tile] & GOAL
        grid[tile] = (arrived_by + 1) << ARRIVAL  # No longer open, and it points the way back.
        if is_goal:
            append(board.log, tile, JOIN)
            return tile
        append(board.log, tile, JOIN | EXPAND)
        expanded += 1
        for move, offset in enumerate(offsets):
            if grid[tile + offset] & OPEN:
                goal: int = yield visit(tile + offset, move)  # Read `yield` as a plain call.
                if goal != NOWHERE:
                    return goal
        append(board.log, tile, LEAVE)
        return NOWHERE

    goal = _run(visit(board.start, NO_MOVE))
    return Outcome(goal, expanded)


def _run(call: Call) -> int:
    """Drive a recursive generator, with its calls on a list, where no recursion limit applies."""
    calls: list[Call] = [call]
    result: Any = None
    while calls:
        try:
            calls.append(calls[-1].send(result))
            result = None
        except StopIteration as returned:
            calls.pop()
            result = returned.value
    return int(result)
