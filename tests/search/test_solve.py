from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings

import anahori
from anahori import Maze, Moves, solve
from anahori.catalog.searches import SEARCHES
from anahori.search.graphs import graph_for
from anahori.search.solving import why_unsupported
from oracle import COSTS, RULES, STRAIGHT, check_route, mazes, random_maze, true_costs


def check_every_method(maze, moves):
    best = min(true_costs(maze, [maze.start], moves)[goal] for goal in maze.goals)
    graph = graph_for(maze, moves)
    able = [name for name, entry in SEARCHES.items() if not why_unsupported(entry, graph)]
    for method in ["auto", *able]:
        route = solve(maze, method=method, moves=moves)
        if method != "wall-follower" or not route.gave_up:
            assert route.found == (best < np.inf), method
        if route.found:
            check_route(route, maze.start, maze.goals, moves)
        if method == "auto" or SEARCHES[method].optimal:
            assert route.cost == pytest.approx(best, rel=1e-10), method


@pytest.mark.parametrize("costs", COSTS)
@pytest.mark.parametrize("moves", RULES, ids=repr)
def test_every_method_agrees_with_scipy(moves, costs):
    settings(max_examples=25)(
        given(mazes(costs, most_goals=3))(lambda maze: check_every_method(maze, moves))
    )()


@pytest.mark.parametrize("moves", RULES[:2], ids=repr)
def test_larger_grids_agree_with_scipy(moves):
    rng = np.random.default_rng(7)
    for wall_share in [0.02, 0.1, 0.2, 0.3, 0.38] * 6:
        check_every_method(random_maze(rng, (60, 90), wall_share), moves)


def test_frontiers_that_outgrow_their_first_buffers():
    maze = random_maze(np.random.default_rng(3), (700, 700), 0.2)
    floor = maze.floor.copy()
    floor[650, :-1] = False
    floor[0, 0] = floor[-1, 0] = floor[649:652, -1] = True
    maze = Maze(floor, start=(0, 0), goals=[(699, 0)])
    for moves, method in (RULES[0], "astar"), (RULES[1], "astar"), (RULES[1], "jps"):
        best = true_costs(maze, [maze.start], moves)[maze.goals[0]]
        assert solve(maze, method=method, moves=moves).cost == pytest.approx(best)
        assert best < np.inf


def simulate(maze, depth_first):
    """Each expanded tile, with the queue or stack as it stands just after."""
    seen, frontier, history = {maze.start}, deque([maze.start]), []

    def unseen(tile):
        around = ((tile[0] + down, tile[1] + right) for down, right in STRAIGHT)
        inside = (t for t in around if 0 <= t[0] < maze.height and 0 <= t[1] < maze.width)
        return [t for t in inside if maze.floor[t] and t not in seen]

    while frontier and (tile := frontier[-1 if depth_first else 0]) not in maze.goals:
        if depth_first:
            history.append((tile, list(frontier)))
            while frontier and not unseen(frontier[-1]):
                frontier.pop()
            frontier.extend(unseen(frontier[-1])[:1] if frontier else [])
        else:
            frontier.extend(unseen(frontier.popleft()))
            history.append((tile, list(frontier)))
        seen.update(frontier)
    return history


@pytest.mark.parametrize("method", ["bfs", "dfs-recursive"])
@given(maze=mazes(side=9))
def test_the_trace_gives_the_queue_or_stack_at_every_step(method, maze):
    trace, history = solve(maze, method=method, trace=True).trace, simulate(maze, method != "bfs")
    assert list(map(tuple, trace.visited.tolist())) == [tile for tile, _ in history]
    for time, (_, frontier) in enumerate(history, 1):
        waiting = trace.frontier[(trace.entered <= time) & (time < trace.left)]
        assert list(map(tuple, waiting.tolist())) == frontier


@pytest.mark.parametrize(
    ("method", "moves"), [("dijkstra", 8), ("astar", 4), ("astar", 8), ("jps", 8)]
)
@given(maze=mazes())
def test_a_trace_changes_nothing_and_lists_each_tile_once(method, moves, maze):
    plain, traced = (solve(maze, method=method, moves=moves, trace=on) for on in (False, True))
    trace = traced.trace
    assert plain.trace is None
    assert np.array_equal(plain.path, traced.path)
    assert len(np.unique(trace.visited, axis=0)) == len(trace.visited) == plain.expanded
    assert len(np.unique(trace.frontier, axis=0)) == len(trace.frontier)
    assert np.array_equal(trace.frontier[np.argsort(trace.left)][: plain.expanded], trace.visited)
    assert (trace.entered < trace.left).all()


@given(mazes("whole"))
def test_dijkstra_expands_in_order_of_cost(maze):
    visited = solve(maze, method="dijkstra", trace=True).trace.visited
    assert (np.diff(true_costs(maze, [maze.start])[tuple(visited.T)]) >= 0).all()


@pytest.mark.parametrize("moves", [4, 8, Moves(diagonal_cost=1)], ids=repr)
@pytest.mark.parametrize("goal", [(40, 90), (47, 99), (0, 3), (79, 60), (5, 50)])
def test_astar_keeps_to_the_straight_line_in_the_open(moves, goal):
    route = solve(
        Maze(np.ones((80, 100), bool)), start=(40, 50), goal=goal, method="astar", moves=moves
    )
    rise, run = np.subtract(goal, (40, 50))
    assert abs((route.path - (40, 50)) @ (run, -rise)).max() / np.hypot(rise, run) <= 1
    assert route.expanded == route.steps


def test_jps_expands_far_fewer_tiles_than_astar():
    cave = anahori.generate("cellular", size=120, seed=1)
    jps, astar = (solve(cave, method=method, moves=8).expanded for method in ("jps", "astar"))
    assert jps * 4 < astar


def test_threads_get_the_same_answers():
    caves = [anahori.generate("cave", size=80, seed=seed) for seed in range(24)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda cave: solve(cave).steps, caves)) == [
            true_costs(cave, [cave.start]).take(np.dot(cave.goals[0], (80, 1))) for cave in caves
        ]


def test_compare_runs_each_method_that_applies():
    maze = anahori.generate("cave", size=30, seed=2)
    runs = anahori.compare(maze, moves=8, trace=True)
    assert [run.route.method for run in runs] == ["dijkstra", "astar", "jps"]
    assert all(run.route.cost == pytest.approx(runs[0].route.cost) for run in runs)
    assert all(run.seconds > 0 and run.route.trace is not None for run in runs)


def test_astar_is_as_direct_on_a_decimal_cost_as_on_1():
    field = Maze(np.ones((90, 90), bool), costs=np.full((90, 90), 0.1))
    assert solve(field, (0, 0), (50, 89)).expanded == 139


@pytest.mark.parametrize("wall_share", [0, 0.0005, 0.005, 0.05])
def test_jps_across_its_scan_limit(wall_share):
    rng = np.random.default_rng(1)
    maze = random_maze(rng, (290, 300), wall_share, goal_count=40)
    truth = true_costs(maze, [maze.start], Moves())
    for goal in maze.goals:
        assert solve(maze, goal=goal, method="jps", moves=8).cost == pytest.approx(truth[goal])
