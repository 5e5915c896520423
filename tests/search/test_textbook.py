"""The textbook searches as the kernels' twins, and any function as a method."""

import pickle
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anahori
from anahori import MazeError, Moves, solve, textbook
from oracle import COSTS, RULES, check_route, mazes, true_costs
from support import drawn


def views(trace):
    return [part.tolist() for part in (trace.visited, trace.frontier, trace.entered, trace.left)]


@given(mazes())
def test_bfs_does_just_what_its_kernel_does(maze):
    kernel, twin = (solve(maze, method=method, trace=True) for method in ("bfs", textbook.bfs))
    assert twin.path.tolist() == kernel.path.tolist()
    assert (twin.cost, twin.expanded) == (kernel.cost, kernel.expanded)
    assert views(twin.trace) == views(kernel.trace)


@pytest.mark.parametrize("function", [textbook.dfs, textbook.dfs_recursive])
@given(maze=mazes())
def test_dfs_visits_what_its_kernel_visits(function, maze):
    kernel, twin = (solve(maze, method=method, trace=True) for method in ("dfs", function))
    assert twin.path.tolist() == kernel.path.tolist()
    assert twin.trace.visited.tolist() == kernel.trace.visited.tolist()


@given(mazes(most_goals=3))
def test_the_recursive_method_visits_what_the_dfs_kernel_visits(maze):
    kernel, twin = (solve(maze, method=method, trace=True) for method in ("dfs", "dfs-recursive"))
    assert twin.path.tolist() == kernel.path.tolist()
    assert twin.trace.visited.tolist() == kernel.trace.visited.tolist()


@pytest.mark.parametrize("moves", RULES, ids=repr)
@given(maze=mazes("whole", side=10))
@settings(max_examples=10)
def test_dijkstra_expands_in_the_order_of_its_kernel(moves, maze):
    moves = Moves(diagonal_cost=1.5, cut_corners=moves.cut_corners, diagonals=moves.diagonals)
    kernel, twin = (
        solve(maze, method=method, moves=moves, trace=True)
        for method in ("dijkstra", textbook.dijkstra)
    )
    assert twin.path.tolist() == kernel.path.tolist()
    assert views(twin.trace) == views(kernel.trace)


@pytest.mark.parametrize("moves", RULES, ids=repr)
@given(maze=st.sampled_from(list(COSTS)).flatmap(lambda costs: mazes(costs, 3, side=9)))
@settings(max_examples=20)
def test_functions_run_under_any_moves_costs_and_goals(moves, maze):
    best = min(true_costs(maze, [maze.start], moves)[goal] for goal in maze.goals)
    for name in "bfs", "dfs", "dfs_recursive", "dijkstra", "astar":
        route = solve(maze, method=getattr(textbook, name), moves=moves)
        assert (route.found, route.method, route.trace) == (best < np.inf, name, None)
        if route.found:
            check_route(route, maze.start, maze.goals, moves)
        if name in ("dijkstra", "astar"):
            kernel = solve(maze, method=name, moves=moves)
            assert route.cost == pytest.approx(best, rel=1e-10) == kernel.cost


def test_the_estimate_spares_astar_work():
    room = anahori.Maze(np.ones((9, 9), bool), start=(0, 0), goals=[(8, 8)])
    runs = anahori.compare(room, [textbook.astar, textbook.dijkstra])
    assert [run.route.expanded for run in runs] == [16, 80]


def test_a_function_is_given_each_goal_as_a_plain_position():
    goals = []

    def mine(graph, start, goal):
        goals.append(goal)
        return reversed(textbook.bfs(graph, goal, start))

    route = solve(drawn("G....S.G"), method=mine)
    assert (goals, route.goal, route.steps, route.method) == ([(0, 0), (0, 7)], (0, 7), 2, "mine")


def test_the_graph_lists_neighbours_in_order_and_prices_steps():
    def look(graph, start, goal):
        straight, diagonal = [(0, 1), (2, 1), (1, 0), (1, 2)], [(0, 0), (0, 2), (2, 0), (2, 2)]
        assert graph.neighbours(np.array(start)) == straight + diagonal
        assert [graph.cost(start, to) for to in ((0, 1), (2, 2))] == [3, 15]
        assert graph.estimate((0, 0), (1, 2)) == 5

    maze = drawn(".../.S./..G", np.arange(2, 11).reshape(3, 3))
    assert solve(maze, method=look, moves=Moves(diagonal_cost=1.5)).expanded == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda graph: graph.neighbours((0, 1)), "graph.neighbours.* on a wall"),
        (lambda graph: graph.neighbours((0, -1)), "graph.neighbours.* outside"),
        (lambda graph: graph.cost((0, 0), (0, 2)), "not one step"),
        (lambda graph: graph.estimate(3, (0, 2)), "whole numbers"),
    ],
)
def test_the_graph_refuses_bad_positions(call, cause):
    with pytest.raises(MazeError, match=cause):
        solve(drawn("S#G"), method=lambda graph, start, goal: call(graph))


@pytest.mark.parametrize(
    ("path", "moves", "cause"),
    [
        ([(0, 0), (0, 1), (0, 2), (5, 5)], 4, r"step 1 .* \(0, 0\) to \(0, 1\), enters a wall"),
        ([(0, 0), (1, 0), (1, 2), (0, 2)], 4, r"step 2 .* \(1, 0\) to \(1, 2\), is not one move"),
        ([(0, 0), (0, 0)], 8, "step 1 .* not one move"),
        ([(0, 0), (0, -1), (0, 2)], 4, "step 1 .* leaves the maze"),
        ([(0, 0), (2**32 + 1, 0)], 4, "step 1 .* leaves the maze"),
        ([(0, 0), (1, 1), (0, 2)], 4, "step 1 .* diagonal"),
        ([(0, 0), (1, 0), (1, 1), (0, 2)], 8, "step 3 .* cuts a corner"),
        ([(0, 2), (1, 2), (1, 1), (1, 0), (0, 0)], 4, r"begins at \(0, 2\)"),
        ([(0, 0), (1, 0)], 4, r"ends at \(1, 0\)"),
        ([(0, 0), None], 4, "must be a list"),
        ([(0.0, 0.0)], 4, "must be a list"),
        ({(0, 0): None}, 4, "must be a list"),
        (([(0, 0)], 0), 4, "must be a list"),
        (True, 4, "must be a list"),
    ],
)
def test_an_illegal_path_is_refused_at_its_first_fault(path, moves, cause):
    with pytest.raises(MazeError, match=cause):
        solve(drawn("S#G/..."), method=lambda *_: path, moves=moves)


def test_compare_takes_any_callable():
    maze = drawn("S.G")
    runs = anahori.compare(maze, ["bfs", partial(textbook.astar)], goal=iter((0, 1)), trace=True)
    assert [(run.route.method, run.route.steps) for run in runs] == [("bfs", 1), ("astar", 1)]
    ((route, _),) = anahori.compare(maze, textbook.dfs, trace=True)
    assert pickle.loads(pickle.dumps(route)).trace.visited.tolist() == [[0, 0], [0, 1]]
