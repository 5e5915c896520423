"""One route under rules, beside SciPy on a prebuilt graph of the states, heapq and w9."""

import heapq
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from w9_pathfinding import envs, pf

import anahori
from timing import Row, check, race

MAPS = "8room_000", "random512-10-0", "maze512-32-0"
STEPS = (-1, 0), (0, 1), (1, 0), (0, -1)
"""Clockwise, so that the quarter turns between two are the gap between their numbers."""
EXITS = 0, 3, 1, 2
TURN_COST, LINKS = 4, 20


def _mazes(data: Path) -> Iterator[tuple[str, anahori.Maze]]:
    """Each map with the ends of its longest route."""
    for name in MAPS:
        maze = anahori.read(data / "movingai" / f"{name}.map")
        route = anahori.longest(maze)
        yield name, maze.replace(start=route.start, goals=[route.goal])


def _steps(floor: np.ndarray, way: int) -> tuple[np.ndarray, np.ndarray]:
    """The tiles from which a step leads that way onto floor, and those that it leads to."""
    (down, right), (height, width) = STEPS[way], floor.shape
    beyond = np.pad(floor, 1)[1 + down : 1 + down + height, 1 + right : 1 + right + width]
    tiles = np.flatnonzero(floor & beyond)
    return tiles, tiles + down * width + right


def _quarters(one: int, other: int) -> int:
    return 2 - abs(abs(one - other) - 2)


def _scipy(arcs: list[tuple], count: int, sources: list[int], goals: list[int]):
    tails, heads, costs = map(np.concatenate, zip(*arcs, strict=True))
    graph = sparse.csr_matrix((costs, (tails, heads)), (count, count))
    return lambda: csgraph.dijkstra(graph, indices=sources, min_only=True)[goals].min()


def _heapq(floor: list[list[bool]], start: tuple[int, int], goal: tuple[int, int]) -> float:
    """What a user would write. `floor` has a border of wall."""
    heap, best = [(0, start[0] + 1, start[1] + 1, way) for way in range(4)], {}
    turns = [[TURN_COST * _quarters(one, other) for other in range(4)] for one in range(4)]
    while heap:
        cost, row, col, heading = heapq.heappop(heap)
        if (row - 1, col - 1) == goal:
            return cost
        if cost > best.get((row, col, heading), cost):
            continue
        for way, (down, right) in enumerate(STEPS):
            state, reached = (row + down, col + right, way), cost + 1 + turns[heading][way]
            if floor[state[0]][state[1]] and reached < best.get(state, math.inf):
                best[state] = reached
                heapq.heappush(heap, (reached, *state))
    return math.inf


def _turns(name: str, maze: anahori.Maze) -> Iterator[Row]:
    arcs = []
    for way in range(4):
        tiles, ends = _steps(maze.floor, way)
        for heading in range(4):
            costs = np.full(len(tiles), 1.0 + TURN_COST * _quarters(heading, way))
            arcs.append((4 * tiles + heading, 4 * ends + way, costs))
    first, last = 4 * maze.places_of([maze.start, *maze.goals])[:, None] + np.arange(4)
    scipy = _scipy(arcs, 4 * maze.floor.size, first, last)
    plain = partial(_heapq, np.pad(maze.floor, 1).tolist(), maze.start, maze.goals[0])
    ours = partial(anahori.solve, maze, moves=anahori.Moves(diagonals=False, turn_cost=TURN_COST))
    check(ours().cost == scipy() == plain(), name)
    yield race(f"turn costs, {name}", ours, {"SciPy": scipy}, 5)
    yield race(f"turn costs, {name}", ours, {"heapq": plain}, 80)


def _exits_and_links(name: str, maze: anahori.Maze) -> Row:
    rng = np.random.default_rng(1)
    exits = rng.random((*maze.shape, 4)) < 0.98
    pairs = rng.choice(np.argwhere(maze.floor), (LINKS, 2), replace=False)
    maze = maze.replace(exits=exits, links=[anahori.Link(*pair, 30) for pair in pairs])
    arcs = [(*maze.places_of(pairs).T, np.full(LINKS, 30.0))]
    for way in range(4):
        tiles, ends = _steps(maze.floor, way)
        is_exit = exits[..., EXITS[way]].ravel()[tiles]
        arcs.append((tiles[is_exit], ends[is_exit], np.ones(is_exit.sum())))
    maze = maze.replace(goals=[anahori.farthest(maze).goal])
    scipy = _scipy(arcs, maze.floor.size, *maze.places_of([[maze.start], maze.goals]))
    check(anahori.solve(maze).cost == scipy(), name)
    return race(f"exits and links, {name}", partial(anahori.solve, maze), {"SciPy": scipy}, 3)


def _hexagons(name: str, maze: anahori.Maze) -> Row:
    maze = maze.replace(costs=np.random.default_rng(1).integers(1, 10, maze.shape))
    grid = envs.HexGrid(np.where(maze.floor, maze.costs, -1).tolist(), layout=envs.HexLayout.odd_r)
    ends = maze.start[::-1], maze.goals[0][::-1]
    finders = {"w9 A*": pf.AStar(grid), "w9 Dijkstra": pf.Dijkstra(grid)}
    peers = {title: partial(finder.find_path, *ends) for title, finder in finders.items()}
    ours = partial(anahori.solve, maze, moves=6)
    check({grid.calculate_cost(peer()) for peer in peers.values()} == {ours().cost}, name)
    return race(f"hexagons with costs, {name}", ours, peers, 2)


def routes(data: Path) -> Iterator[Row]:
    for name, maze in _mazes(data):
        yield from _turns(name, maze)
        yield _exits_and_links(name, maze)
        yield _hexagons(name, maze)
