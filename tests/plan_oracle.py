"""The rules of many agents, stated afresh: a validator and an exhaustive search.

Nothing here comes from the solver. A position is a (row, col) tuple, or a cell's number.
"""

import heapq
import math
from itertools import product

import numpy as np

from anahori import CellMaze


def steps_of(maze, moves=4, blocked=None, cut_corners=False):
    """For each position, the cost of a step to each other position."""
    if isinstance(maze, CellMaze):
        steps = {cell: {} for cell in range(maze.place_count)}
        for one, other in maze.passages.tolist():
            steps[one][other] = steps[other][one] = 1
        return steps
    is_free = maze.floor if blocked is None else maze.floor & ~blocked
    free = set(map(tuple, np.argwhere(is_free).tolist()))
    steps = {tile: {} for tile in np.ndindex(maze.shape)}
    for (row, col), down, right in product(steps, (-1, 0, 1), (-1, 0, 1)):
        end, sideways, length = (row + down, col + right), right, 1
        if moves == 6 and down:
            sideways = right + (0.5 if row % 2 == 0 else -0.5)
        elif down and right:
            length = math.sqrt(2)
            if moves == 4 or not (cut_corners or {(row, end[1]), (end[0], col)} <= free):
                continue
        ways = down < 0, down > 0, sideways < 0, sideways > 0
        may_leave = maze.exits is None or maze.exits[row, col][list(ways)].all()
        if end in free and (down or right) and abs(sideways) <= 1 and may_leave:
            steps[row, col][end] = length * (1 if maze.costs is None else maze.costs[end])
    for link in maze.links:
        if link.target in free and link.target != link.source:
            known = steps[link.source].get(link.target, math.inf)
            steps[link.source][link.target] = min(known, link.cost)
    return steps


def fault_in(before, after, steps, moves=4):
    """What is wrong with one step of all agents, or None."""
    if len(set(after)) < len(after):
        return "two share a place"
    moved = {(one, other) for one, other in zip(before, after, strict=True) if one != other}
    for one, other in moved:
        if other not in steps[one]:
            return f"no step leads from {one} to {other}"
        if (other, one) in moved:
            return f"two swap {one} and {other}"
        if moves == 8 and abs(one[0] - other[0]) == abs(one[1] - other[1]) == 1:
            sides = (one[0], other[1]), (other[0], one[1])
            if sides in moved or sides[::-1] in moved:
                return f"two cross at {one}"
    return None


def plain(positions):
    return tuple(tuple(each) if np.ndim(each) else each for each in np.asarray(positions).tolist())


def check_plan(plan, maze, starts, goals, moves=4):
    """Assert that the plan is legal, and that its figures are right."""
    steps = steps_of(maze, moves)
    rows = plan.positions.tolist()
    rows = [tuple(map(tuple, row) if maze.position_shape else row) for row in rows]
    assert (plan.found, plan.gave_up) == (True, False)
    assert (rows[0], rows[-1]) == (plain(starts), plain(goals))
    for time in range(1, len(rows)):
        assert fault_in(rows[time - 1], rows[time], steps, moves) is None
    arrivals = [
        max((time + 1 for time, place in enumerate(path) if place != path[-1]), default=0)
        for path in zip(*rows, strict=True)
    ]
    assert (plan.cost, plan.makespan) == (sum(arrivals), max(arrivals, default=0))
    assert plan.lower_bound <= plan.cost


def costs_from(steps, start, unit=False):
    """Dijkstra's algorithm, on costs or with `unit` on steps."""
    known, queue = {}, [(0, start)]
    while queue:
        cost, place = heapq.heappop(queue)
        if place not in known:
            known[place] = cost
            for other, price in steps[place].items():
                heapq.heappush(queue, (cost + (1 if unit else price), other))
    return known


def least_cost(maze, starts, goals, moves=4):
    """The cost of the best plan, or inf. An agent that is done stays, and pays no more."""
    steps, starts, goals = steps_of(maze, moves), plain(starts), plain(goals)
    queue, seen = [(0, starts, (False,) * len(starts))], set()
    while queue:
        cost, now, done = heapq.heappop(queue)
        if now == goals:
            return cost
        if (now, done) in seen:
            continue
        seen.add((now, done))
        for agent in range(len(now)):
            if now[agent] == goals[agent]:
                heapq.heappush(queue, (cost, now, (*done[:agent], True, *done[agent + 1 :])))
        choices = ([at, *([] if stays else steps[at])] for at, stays in zip(now, done, strict=True))
        for after in product(*choices):
            if (after, done) not in seen and fault_in(now, after, steps, moves) is None:
                heapq.heappush(queue, (cost + done.count(False), after, done))
    return math.inf
