"""Slow, plain and independent answers to check the kernels against."""

import math
from itertools import pairwise

import numpy as np
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse import csgraph

from anahori import Maze, Moves

STRAIGHT = [(-1, 0), (1, 0), (0, -1), (0, 1)]
DIAGONAL = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
FOUR = Moves(diagonals=False)
RULES = [
    FOUR,
    Moves(),
    Moves(cut_corners=True),
    Moves(diagonal_cost=1),
    Moves(diagonal_cost=1, cut_corners=True),
    Moves(diagonal_cost=0.4),
    Moves(diagonal_cost=2.5, cut_corners=True),
]
COSTS = {
    "none": lambda rng, shape: None,
    "whole": lambda rng, shape: rng.integers(1, 10, shape),
    "below one": lambda rng, shape: rng.uniform(0.05, 1, shape),
    "decimal": lambda rng, shape: rng.choice([0.1, 0.1, 0.1, 0.2, 0.7], shape),
    "large": lambda rng, shape: rng.integers(2**40, 2**41, shape),
    "uneven": lambda rng, shape: 10 ** rng.uniform(-3, 6, shape),
}


def graph(maze, moves=FOUR):
    """The legal steps between flat indices, with their costs."""
    padded, index = np.pad(maze.floor, 1), np.arange(maze.floor.size).reshape(maze.floor.shape)
    costs = np.ones(index.size) if maze.costs is None else maze.costs.ravel()

    def shifted(down, right):
        return padded[1 + down : maze.height + 1 + down, 1 + right : maze.width + 1 + right]

    froms, tos, prices = [], [], []
    for down, right in STRAIGHT + DIAGONAL * moves.diagonals:
        legal = maze.floor & shifted(down, right)
        if not moves.cut_corners:
            legal &= shifted(down, 0) & shifted(0, right)
        froms.append(index[legal])
        tos.append(index[legal] + down * maze.width + right)
        prices.append(costs[tos[-1]] * (moves.diagonal_cost if down and right else 1))
    entries = np.concatenate(prices), (np.concatenate(froms), np.concatenate(tos))
    return sparse.csr_matrix(entries, shape=(index.size, index.size))


def true_costs(maze, sources, moves=FOUR):
    """The cost to each tile from the nearest source; inf where there is no route."""
    indices = [row * maze.width + col for row, col in sources]
    field = csgraph.dijkstra(graph(maze, moves), indices=indices, min_only=True)
    return field.reshape(maze.floor.shape)


def check_route(route, start, goals, moves=FOUR):
    """The ends are right, each step is legal, and the cost is the path's sum."""
    maze, path = route.maze, route.path
    assert tuple(path[0]) == tuple(start)
    assert tuple(path[-1]) in goals
    assert route.steps == len(path) - 1
    assert ((path >= 0) & (path < maze.floor.shape)).all()
    tiles, steps = path @ (maze.width, 1), graph(maze, moves)
    prices = [steps[here, there] for here, there in pairwise(tiles)]
    assert all(prices), "an illegal step"
    assert math.isclose(route.cost, math.fsum(prices), rel_tol=1e-12)


def random_maze(rng, shape, wall_share, costs="none", goal_count=1):
    floor = rng.random(shape) >= wall_share
    start, *goals = rng.integers(0, shape, (1 + goal_count, 2))
    floor[tuple(np.transpose([start, *goals]))] = True
    return Maze(floor, start=start, goals=goals, costs=COSTS[costs](rng, shape))


@st.composite
def mazes(draw, costs="none", most_goals=1, side=18):
    return random_maze(
        np.random.default_rng(draw(st.integers(0, 2**32))),
        (draw(st.integers(1, side)), draw(st.integers(1, side))),
        draw(st.sampled_from([0, 0.05, 0.15, 0.25, 0.35, 0.45])),
        costs,
        draw(st.integers(1, most_goals)),
    )
