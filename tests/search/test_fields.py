"""`distances`, `farthest`, `nearest_reachable` and `longest`."""

from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csgraph

import anahori
from anahori import Maze, MazeError, distances, farthest, longest, nearest_reachable
from anahori.search.tiles import floods, step_counts
from oracle import COSTS, FOUR, RULES, check_route, graph, mazes, random_maze, true_costs
from support import drawn

every_rule_set = pytest.mark.parametrize(
    ("moves", "costs"), [(moves, costs) for moves in RULES for costs in COSTS], ids=repr
)
briefly = settings(max_examples=15)


@every_rule_set
@briefly
@given(data=st.data())
def test_distances_and_farthest_agree_with_scipy(moves, costs, data):
    maze = data.draw(mazes(costs, most_goals=4))
    field = distances(maze, maze.goals, moves=moves)
    truth = true_costs(maze, maze.goals, moves)
    assert field.dtype == (np.int32 if (moves, costs) == (FOUR, "none") else np.float64)
    np.testing.assert_allclose(field, np.where(truth < np.inf, truth, -1), rtol=1e-13)

    route, truth = farthest(maze, moves=moves), true_costs(maze, [maze.start], moves)
    check_route(route, maze.start, route.goals, moves)
    ties = np.argwhere(np.isclose(truth, truth[truth < np.inf].max(), rtol=1e-11, atol=0))
    assert route.cost == pytest.approx(truth[route.goal], rel=1e-10)
    assert list(route.goal) in ties.tolist()
    if costs == "none" and moves.diagonal_cost != 0.4:
        assert list(route.goal) == ties[0].tolist()
    assert np.array_equal(farthest(maze, moves=moves, trace=True).path, route.path)


@pytest.mark.parametrize(("moves", "costs"), [(FOUR, "none"), (FOUR, "whole"), (RULES[1], "none")])
@pytest.mark.parametrize("shape", [(701, 733), (1022, 510), (3, 170_000), (170_000, 1)])
def test_large_and_thin_grids(shape, moves, costs):
    maze = random_maze(np.random.default_rng(1), shape, 0.2, costs, goal_count=400)
    field = distances(maze, maze.goals, moves=moves, fill=np.inf)
    np.testing.assert_allclose(field, true_costs(maze, maze.goals, moves), rtol=1e-13)
    assert distances(maze, moves=moves).flags.c_contiguous


@given(maze=mazes(side=30), long_run=st.sampled_from([0, 99]), large=st.sampled_from([0, 10**6]))
@settings(max_examples=200)
def test_every_kernel_for_steps_on_any_maze(maze, long_run, large):
    limits = {"_SMALL": 0, "_LONG_RUN": long_run, "_LARGE": large}
    with mock.patch.multiple(step_counts, **limits, has_open_ground=lambda floor: False):
        field = distances(maze)
    truth = true_costs(maze, [maze.start])
    assert np.array_equal(field, np.where(truth < np.inf, truth, -1))


def tree_beside_a_ring():
    floor = np.pad(anahori.generate("prim", size=181, seed=1).floor, ((0, 6), (0, 0)))
    floor[-4:, :4], floor[-1, 9::2] = ring(4, 1), True
    return floor


@pytest.mark.parametrize(
    "floor",
    [
        lambda: np.ones((171, 203), bool),
        lambda: np.ones((1, 40_000), bool),
        lambda: np.ones((40_000, 1), bool),
        lambda: np.random.default_rng(1).random((190, 251)) > 0.02,
        lambda: ring(200, 40),
        lambda: anahori.generate("dig", size=201, seed=1).floor,
        lambda: anahori.generate("dig", size=201, seed=1, braid=0.01).floor,
        tree_beside_a_ring,
    ],
    ids=["open", "row", "column", "pillars", "ring", "tree", "braid", "tree and ring"],
)
def test_steps_over_open_ground_and_through_trees(floor):
    maze = Maze(floor())
    tiles = np.argwhere(maze.floor)
    for source in *tiles[:: len(tiles) // 3 + 7], tiles[-1], tiles[tiles[:, 1].argmin()]:
        truth = true_costs(maze, [source])
        assert np.array_equal(distances(maze, [source], fill=-7), np.nan_to_num(truth, posinf=-7))


def test_fill_and_sources():
    maze = drawn("S.#.")
    assert distances(maze, fill=99).tolist() == [[0, 1, 99, 99]]
    assert distances(maze, fill=2**40).tolist() == [[0, 1, 2**40, 2**40]]
    assert np.isnan(distances(maze, fill=np.nan)).tolist() == [[False, False, True, True]]
    assert distances(maze, np.array([[0, 3], [0, 1], [0, 1]])).tolist() == [[1, 0, -1, 0]]
    for sources, cause in ([], "empty"), ((0, 1), "list of positions"), ([(0, 2)], "on a wall"):
        with pytest.raises(MazeError, match=cause):
            distances(maze, sources)


@pytest.mark.parametrize(
    ("moves", "costs"), [(FOUR, "none"), (RULES[2], "whole"), (FOUR, "uneven")]
)
@given(data=st.data())
def test_nearest_reachable(moves, costs, data):
    maze = data.draw(mazes(costs))
    target = tuple(data.draw(st.integers(0, extent - 1)) for extent in maze.floor.shape)
    truth = true_costs(maze, [maze.start], moves)
    gap, cost = min(
        (((t - target) ** 2).sum(), truth[tuple(t)]) for t in np.argwhere(truth < np.inf)
    )
    route = nearest_reachable(maze, maze.start, target, moves=moves)
    check_route(route, maze.start, route.goals, moves)
    assert (np.subtract(route.goal, target) ** 2).sum() == gap
    assert route.cost == pytest.approx(cost)


def check_longest(maze, moves):
    pairs = csgraph.dijkstra(graph(maze, moves))
    route = longest(maze, moves=moves)
    check_route(route, route.start, route.goals, moves)
    assert route.cost == pytest.approx(pairs[pairs < np.inf].max(), rel=1e-10)
    assert route.cost == pytest.approx(pairs[tuple(route.path[[0, -1]] @ (maze.width, 1))])


@every_rule_set
@briefly
@given(data=st.data())
def test_longest_agrees_with_all_pairs(moves, costs, data):
    check_longest(data.draw(mazes(costs)), moves)


def ring(side, thickness):
    floor = np.ones((side, side), bool)
    floor[thickness:-thickness, thickness:-thickness] = False
    return floor


@pytest.mark.parametrize("costs", ["none", "whole", "below one"])
@pytest.mark.parametrize("moves", RULES[:3], ids=repr)
def test_longest_on_rings_with_twigs_in_several_regions(moves, costs):
    rng = np.random.default_rng(5)
    for thickness in (1, 1, 2, 3):
        floor = np.tile(np.pad(ring(15, thickness), 1), (1, 2)) | (rng.random((17, 34)) < 0.08)
        check_longest(Maze(floor, costs=COSTS[costs](rng, floor.shape)), moves)


@pytest.mark.parametrize(
    "floor",
    [
        lambda: anahori.generate("cave", size=449, seed=1).floor,
        lambda: np.ones((300, 300), bool),
        lambda: ring(400, 1),
        lambda: ring(400, 20),
        lambda: np.tile(np.pad(ring(9, 1), 1), (30, 30)),
    ],
    ids=["cave", "open", "ring", "thick ring", "900 rings"],
)
@pytest.mark.parametrize("moves", [4, 8])
def test_longest_takes_few_searches(floor, moves, monkeypatch):
    flood, calls = floods.flood, []
    monkeypatch.setattr(floods, "flood", lambda *a, **k: calls.append(1) or flood(*a, **k))
    longest(Maze(floor()), moves=moves)
    assert 0 < len(calls) <= 36


def test_longest_of_next_to_nothing():
    assert longest(drawn("#./.#")).steps == 0
    with pytest.raises(MazeError, match="no floor"):
        longest(drawn("##"))


def test_decimal_costs_expand_each_tile_once_and_tie_as_whole_ones_do():
    maze = random_maze(np.random.default_rng(0), (60, 60), 0, "decimal")
    assert farthest(maze, trace=True).expanded == 3600
    tenths = drawn("S../.../...", np.array([[2, 2, 3], [3, 1, 1], [3, 3, 1]]) / 10)
    assert farthest(tenths).goal == (2, 0)
