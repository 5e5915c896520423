"""A plain search under all the rules, written from the manual. It shares no code with ours."""

import heapq
import math
from collections import defaultdict

import numpy as np
from hypothesis import strategies as st

from anahori import Link, Lock, Maze, Moves

FACING = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1), "down-left": (1, -1)}
KNIGHT = [(a * x, b * (3 - x)) for x in (1, 2) for a in (-1, 1) for b in (-1, 1)]


def ways(moves, row):
    """Each step from `row`: its offset, its direction as (down, right), and its length."""
    if moves.hexagonal:
        slanted = [(down, right) for down in (-1, 1) for right in (-1, 1)]
        return [((0, right), (0, right), 1) for right in (-1, 1)] + [
            ((down, (right + (row % 2) * 2 - 1) // 2), (down * 3**0.5, right), 1)
            for down, right in slanted
        ]
    if moves.offsets:
        return [(step, step, 1) for step in moves.offsets]
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    lengths = [moves.diagonal_cost if all(step) else 1 for step in steps]
    every = zip(steps, steps, lengths, strict=True)
    return [way for way in every if moves.diagonals or not all(way[0])]


def quarter_turns(one, other):
    cross, dot = one[0] * other[1] - one[1] * other[0], one[0] * other[0] + one[1] * other[1]
    return abs(math.atan2(cross, dot)) / (math.pi / 2)


def successors(maze, moves, state):
    """A state is the tile, the direction, whether it slides, and the marked tiles so far."""
    (row, col), facing, slides, seen = state

    def is_open(tile):
        is_inside = 0 <= tile[0] < maze.height and 0 <= tile[1] < maze.width
        is_shut = any(tile in lock.doors and lock.key not in seen for lock in maze.locks)
        return is_inside and maze.floor[tile] and not is_shut

    steps = []
    for (down, right), way, length in ways(moves, row):
        tile, needs = (row + down, col + right), [way[0] < 0, way[0] > 0, way[1] < 0, way[1] > 0]
        if not is_open(tile) or (maze.exits is not None and not maze.exits[row, col][needs].all()):
            continue
        sides = is_open((row + down, col)) and is_open((row, col + right))
        if moves.diagonals and down and right and not (moves.cut_corners or sides):
            continue
        cost = length * (1 if maze.costs is None else maze.costs[tile])
        cost += moves.turn_cost * quarter_turns(facing, way) if facing else 0
        steps.append((tile, way, maze.ice is not None and bool(maze.ice[tile]), cost))
    if slides and (onward := [step for step in steps if step[1] == facing]):
        return onward
    links = [link for link in maze.links if link.source == (row, col) and is_open(link.target)]
    return steps + [(link.target, facing, False, link.cost) for link in links]


def explore(maze, moves, sources, heading=None, visit=(), along=None):
    """The least cost of each (tile, whether all of `visit` is done). `along` allows only a path."""
    marked = {lock.key for lock in maze.locks} | set(visit)
    facing = FACING.get(heading, ())
    if moves.hexagonal and facing and all(facing):
        facing = facing[0] * 3**0.5, facing[1]
    heap = [(0.0, 0, tile, facing, False, tuple(marked & {tile})) for tile in sources]
    done, best = set(), defaultdict(lambda: math.inf)
    while heap:
        cost, step, *state = heapq.heappop(heap)
        if (key := (step, *state)) in done:
            continue
        done.add(key)
        if along is None or step == len(along) - 1:
            result = state[0], set(visit) <= set(state[3])
            best[result] = min(best[result], cost)
        for tile, way, slides, price in successors(maze, moves, state):
            if along is None or along[step + 1 : step + 2] == [tile]:
                seen = tuple(sorted({*state[3], *marked & {tile}}))
                after = tile, way if moves.turn_cost or slides else (), slides, seen
                heapq.heappush(heap, (cost + price, step + (along is not None), *after))
    return best


def least_cost(maze, moves, heading=None, visit_all=False, path=None):
    along = None if path is None else [tuple(tile) for tile in path.tolist()]
    best = explore(maze, moves, [maze.start], heading, maze.goals * visit_all, along)
    return min(best[goal, True] for goal in maze.goals)


def field(maze, moves, sources, heading=None):
    best = explore(maze, moves, sources, heading)
    return np.reshape([best[tile, True] for tile in np.ndindex(maze.shape)], maze.shape)


@st.composite
def ruled(draw, side=6):
    """A maze, its moves and a heading, with any mix of rules."""
    rng = np.random.default_rng(draw(st.integers(0, 10**9)))
    shape = tuple(rng.integers(2, side + 1, 2).tolist())
    floor = rng.random(shape) < 0.85
    floor[0, 0] = True

    def tiles(count):
        return [tuple(tile) for tile in rng.choice(np.argwhere(floor), count).tolist()]

    def maybe(value, otherwise=None):
        return value if rng.random() < 0.45 else otherwise

    prices = [1] if rng.random() < 0.4 else [0, 0.3, 1, 7]
    maze = Maze(
        floor,
        start=tiles(1)[0],
        goals=tiles(rng.integers(1, 4)),
        costs=maybe(rng.choice([0.2, 1, 1, 2, 5.5], shape)),
        exits=maybe(rng.random((*shape, 4)) < 0.85),
        ice=maybe(rng.random(shape) < 0.5),
        links=maybe([Link(*tiles(2), rng.choice(prices)) for _ in range(3)], ()),
        locks=maybe([Lock(tiles(2), *tiles(1)) for _ in range(rng.integers(1, 4))], ()),
    )
    kinds = [
        *[{"diagonals": False}] * 3,
        {},
        {"cut_corners": True, "diagonal_cost": rng.choice([0.6, 1, 2.5])},
        {"hexagonal": True},
        {"offsets": KNIGHT},
        {"offsets": [(0, 1), (0, -2), (2, 0), (-1, 0), (1, 1)]},
    ]
    moves = Moves(**kinds[rng.integers(len(kinds))], turn_cost=maybe(rng.choice([0.5, 4]), 0))
    return maze, moves, maybe(str(rng.choice(list(FACING))))
