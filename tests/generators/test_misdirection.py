import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anahori import analyze, generate
from anahori.kernels.graph.bfs import bfs
from anahori.kernels.graph.misdirection import wasted_cells
from anahori.search.cell_graph import CellGraph
from anahori.search.state_graph import run_search
from support import drawn
from walker import wasted_steps

SEEDS = st.integers(0, 10**6)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("S...G/#.###", 0),
        ("S..#..G/.#####./.......", 4),  # Two tiles in and out, from either end.
        ("S...#.G/.#####./.......", 2),  # Backwards is the easier.
        ("S..##G/.####./......", 0),  # Backwards there is no wrong way.
        ("S#G", None),
    ],
)
def test_small_mazes(rows, expected):
    assert analyze(drawn(rows)).misdirection == expected


@given(st.sampled_from(["prim", "backtracker", "cave", "dungeon"]), st.booleans(), SEEDS)
def test_tiles_agree_with_a_plain_walker(method, has_loops, seed):
    braid = {"braid": 0.6 * has_loops} if method in ("prim", "backtracker") else {}
    maze = generate(method, size=(17, 23), ends="random", seed=seed, **braid)
    assert analyze(maze).misdirection == wasted_steps(maze)


@pytest.mark.parametrize("grid", ["hex", "triangle", "round", "weave"])
@given(braid=st.sampled_from([0, 0.6]), layers=st.integers(1, 2), seed=SEEDS)
def test_cells_agree_with_a_plain_walker(grid, braid, layers, seed):
    maze = generate(grid=grid, cells=5, layers=layers, braid=braid, ends="random", seed=seed)
    assert analyze(maze).misdirection == wasted_steps(maze)


def test_of_several_goals_the_walker_heads_for_the_nearest_by_route():
    maze = drawn("S...#.G/.#####./......./.######/......./######./#####..")
    assert analyze(maze.replace(goals=[(6, 5), (0, 6)])).misdirection == 2


@given(st.sampled_from(["hex", "round", "weave"]), SEEDS)
def test_adding_up_branches_equals_the_walk(grid, seed):
    maze = generate(grid=grid, cells=6, ends="random", seed=seed)
    graph, points = CellGraph(maze).passages, np.column_stack((maze.centres, maze.layer))
    tree = run_search(bfs, graph, [0])[0]
    order, pairs = np.argsort(-tree.steps).astype(np.int32), np.int32([[maze.start, *maze.goals]])
    [(likely, certain)] = wasted_cells(graph, points, tree, order, pairs)
    assert 2 * certain <= 2 * likely == wasted_steps(maze)
