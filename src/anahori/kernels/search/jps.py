"""Jump point search (Harabor and Grastien, "Online graph pruning for pathfinding on grid maps",
2011), for 8-way moves of equal cost that cut no corners. The pruning rules for such moves are from
the same authors' "The JPS pathfinding system", 2012.

It is A* (astar.py; the plain version is `anahori.textbook.astar`) in which a tile's successors are
not its neighbours but the next tiles at which a shortest route may turn. jump_points.py finds them.
"""

import numpy as np

from ..grid import NO_MOVE, NOWHERE, arrival_in, row_and_col
from ..runtime.event_log import Log
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper, kernel
from .binary_heap import has_room, new_heap, pop, push, with_room
from .heuristics import Heuristic, estimate, is_goal, is_one_tile, line_to_goal, tie_break
from .jump_points import JumpGrid, list_jumps
from .nodes import Nodes, begin_search, close, is_closed, relax

_MOVE_BY_SIGNS = np.array([[4, 0, 5], [2, NO_MOVE, 3], [6, 1, 7]], np.uint8)


@kernel
def jps(
    graph: JumpGrid,
    start: int,
    heuristic: Heuristic,
    nodes: Nodes,
    log: Log | None,
    interrupt: Interrupt,
) -> tuple[int, int]:
    """Expand the jump point with the least cost so far plus estimate, until a goal or the end.

    Returns the goal or `NOWHERE`, and the count of jump points expanded.
    """
    grid, stride, rules, goals = graph.grid, graph.stride, graph.rules, heuristic.goals
    line = line_to_goal(start, stride, goals)
    most_jumps = 8 * min(stride, len(grid) // stride) + 8  # Two from each tile of four diagonals.
    jumps = np.empty(2 * most_jumps, np.int32)
    search, heap = begin_search(nodes), new_heap(1)
    relax(nodes, search, start, 0.0, start, NO_MOVE, log)
    size, expanded = push(heap, 0, 0.0, 0, start), 0
    while size and not should_stop(interrupt, expanded):
        heap = with_room(heap, size + most_jumps)
        while size and has_room(heap, size + most_jumps) and not should_stop(interrupt, expanded):
            tile, size = pop(heap, size)
            if is_closed(nodes, tile):
                continue  # It was pushed again at a lower cost.
            if is_goal(grid, stride, goals, tile):
                return tile, expanded
            cost_so_far = close(nodes, tile, log)
            expanded += 1
            from_row, from_col = row_and_col(tile, stride)
            arrival = arrival_in(nodes[unsigned(tile)]["mark"])
            goal = (goals.top - from_row, goals.left - from_col) if is_one_tile(goals) else (0, 0)
            for index in range(list_jumps(graph, tile, arrival, goal, jumps)):
                down, right = signed(jumps[2 * index]), signed(jumps[2 * index + 1])
                successor = tile + down * stride + right
                cost = cost_so_far + _length(down, right, rules.diagonal_cost)
                if relax(nodes, search, successor, cost, tile, _last_move(down, right), log):
                    row, col = from_row + down, from_col + right
                    priority = cost + estimate(heuristic, rules, None, row, col)
                    tie = tie_break(line, goals, rules, row, col)
                    size = push(heap, size, priority, tie, successor)
    return NOWHERE, expanded


@helper
def _length(down: int, right: int, diagonal_cost: float) -> float:
    diagonals = min(abs(down), abs(right))
    return abs(down) + abs(right) - 2 * diagonals + diagonals * diagonal_cost


@helper
def _last_move(down: int, right: int) -> int:
    """The final step of a jump, which takes its diagonal steps first."""
    row_step = np.sign(down) * (abs(down) >= abs(right))
    col_step = np.sign(right) * (abs(right) >= abs(down))
    return signed(_MOVE_BY_SIGNS[unsigned(1 + row_step), unsigned(1 + col_step)])
