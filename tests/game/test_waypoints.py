from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anahori
from anahori import Maze, MazeError, Moves, World, parse, solve
from oracle import RULES, mazes


def touches(a, b, tile):
    """Whether the line from `a` to `b` meets the closed square of `tile`."""
    first, last = Fraction(0), Fraction(1)
    for here, there, middle in zip(a, b, tile, strict=True):
        if here != there:
            edges = [Fraction(2 * (middle - here) + side, 2 * (there - here)) for side in (-1, 1)]
            first, last = max(first, min(edges)), min(last, max(edges))
        elif here != middle:
            return False
    return first <= last


def is_clear(floor, a, b):
    return not any(touches(a, b, wall) for wall in np.argwhere(~floor).tolist())


def price(costs, points):
    """The integral of the costs along the lines, by sampling."""
    shares = (np.arange(4000)[:, None] + 0.5) / 4000
    return sum(
        costs[tuple(np.rint(a + shares * (b - a)).astype(int).T)].mean() * np.hypot(*(b - a))
        for a, b in pairwise(points)
    )


@settings(max_examples=150)
@given(mazes(side=14), st.sampled_from(RULES))
def test_lines_touch_no_wall_and_no_corner_is_needless(maze, moves):
    route = solve(maze, moves=moves)
    if any(not (maze.floor[a[0], b[1]] or maze.floor[b[0], a[1]]) for a, b in pairwise(route.path)):
        with pytest.raises(MazeError, match="slips between two walls"):
            route.waypoints()
        return
    points = route.waypoints().tolist()
    assert points[:1] + points[-1:] == route.path[:1].tolist() + route.path[-1:].tolist()
    assert all(is_clear(maze.floor, a, b) for a, b in pairwise(points))
    assert not any(is_clear(maze.floor, a, b) for a, b in zip(points, points[2:], strict=False))


@given(mazes("whole"), st.sampled_from([4, 8]))
def test_lines_are_no_dearer_than_the_steps(maze, moves):
    route = solve(maze, moves=moves)
    assert price(maze.costs, route.waypoints()) <= price(maze.costs, route.path) * 1.002


def test_open_ground_needs_only_the_ends_and_a_swamp_is_gone_round():
    maze = Maze(np.ones((9, 30), bool), start=(4, 0), goals=[(5, 29)])
    assert solve(maze).waypoints().tolist() == [[4, 0], [5, 29]]
    costs = np.ones((9, 30))
    costs[2:, 10:20] = 50
    points = solve(maze.replace(costs=costs)).waypoints()
    assert len(points) <= 5
    assert price(costs, points) < 32


def test_in_a_world_lines_keep_off_blocked_tiles_and_leave_room_for_the_unit():
    world = World(Maze(np.ones((12, 12), bool)))
    world.blocked[4:7, 4:7] = world.blocked[0, 0] = world.blocked[10, 10] = True
    for size, first in (1, 4), (2, 3):
        clear = np.ones((12, 12), bool)
        clear[first:7, first:7] = False
        points = world.route((0, 0), (10, 10), size=size).waypoints().tolist()
        assert 2 < len(points) < 5
        assert all(is_clear(clear, a, b) for a, b in pairwise(points))


def test_a_cut_corner_is_gone_round():
    route = solve(parse("S#\n.G"), moves=Moves(cut_corners=True))
    assert route.waypoints().tolist() == [[0, 0], [1, 0], [1, 1]]


def test_a_long_route_keeps_its_turns():
    route = solve(anahori.generate("backtracker", size=401, seed=1))
    turns = np.diff(route.path, 2, axis=0).any(axis=1)
    assert route.waypoints()[1:-1].tolist() == route.path[1:-1][turns].tolist()


@pytest.mark.parametrize("moves", [4, 8, Moves(cut_corners=True)], ids=["4", "8", "cutting"])
@pytest.mark.parametrize(("layer", "value"), [("blocked", True), ("floor", False)])
def test_lines_keep_off_a_tile_that_was_shut_after_the_route_was_found(moves, layer, value):
    for tile in list(np.ndindex(5, 9))[1:-1]:
        world = World(Maze(np.ones((5, 9), bool)), moves=moves)
        route = world.route((0, 0), (4, 8))
        getattr(world, layer)[tile] = value
        points = route.waypoints().tolist()
        assert (points[0], points[-1]) == ([0, 0], [4, 8])
        assert not any(touches(a, b, tile) for a, b in pairwise(points))


def test_a_large_unit_goes_round_a_new_block_or_is_refused():
    world = World(Maze(np.ones((5, 9), bool)))
    route = world.route((0, 0), (0, 7), size=2)
    world.blocked[1, 4] = True
    points = route.waypoints().tolist()
    shut = [(row, col) for row in (0, 1) for col in (3, 4)]
    assert not any(touches(a, b, tile) for a, b in pairwise(points) for tile in shut)
    world.blocked[3, 4] = True
    with pytest.raises(MazeError, match="no other leads from"):
        route.waypoints()


def test_an_end_may_be_blocked_but_not_walled_up():
    world = World(parse("...."))
    route = world.route((0, 0), (0, 3))
    world.blocked[0, [0, 3]] = True
    assert route.waypoints().tolist() == [[0, 0], [0, 3]]
    world.floor[0, 3] = False
    with pytest.raises(MazeError, match="blocked since"):
        route.waypoints()
