import random

import numpy as np
import pytest
from hypothesis import given
from scipy import ndimage

from anahori import analyze, generate
from oracle import STRAIGHT, graph, mazes, true_costs
from support import drawn


@given(mazes(most_goals=2))
def test_counts_agree_with_scipy(maze):
    measures, degree = analyze(maze), graph(maze).getnnz(axis=1)
    regions = ndimage.label(maze.floor)[1]
    steps = min(true_costs(maze, [maze.start])[goal] for goal in maze.goals)
    assert measures.floor_share == pytest.approx(maze.floor.mean())
    assert measures.regions == regions
    assert measures.loops == degree.sum() // 2 - maze.floor.sum() + regions
    assert measures.islands == ndimage.label(~np.pad(maze.floor, 1), np.ones((3, 3)))[1] - 1
    assert (measures.dead_ends, measures.junctions) == ((degree == 1).sum(), (degree > 2).sum())
    assert measures.solution_length == (steps if steps < np.inf else None)
    assert measures.difficulty is None if steps == np.inf else measures.difficulty >= steps


@pytest.mark.parametrize(
    ("rows", "decisions", "difficulty"),
    [
        ("S...G", 0, 4),
        ("S...G.......", 0, 4),
        ("....S.G", 1, 2.5),
        (".....S.G", 1, 3.5),
        ("#.#/S.G/#.#", 1, 3),
        ("S#G", None, None),
        ("S..", None, None),
    ],
)
def test_small_mazes(rows, decisions, difficulty):
    measures = analyze(drawn(rows))
    assert (measures.decisions, measures.difficulty) == (decisions, difficulty)


def test_difficulty_is_the_mean_walk_of_the_documented_walker():
    maze, rng = generate("kruskal", cells=6, seed=3, ends="random"), random.Random(1)

    def ways(tile, behind):
        around = [(tile[0] + down, tile[1] + right) for down, right in STRAIGHT]
        return [other for other in around if maze.floor[other] and other != behind]

    def ends_in_sight(tile, behind, sight=4):
        return (
            sight
            and tile not in maze.goals
            and all(ends_in_sight(w, tile, sight - 1) for w in ways(tile, behind))
        )

    def walk(tile, behind):
        """The steps from arriving at `tile` until the goal or until it is given up."""
        steps, onward = 0, ways(tile, behind)
        if tile in maze.goals:
            return 0, True
        for way in rng.sample(onward, len(onward)):
            more, found = (-1, False) if ends_in_sight(way, tile) else walk(way, tile)
            steps += 1 + more + (not found)
            if found:
                return steps, True
        return steps, False

    mean = np.mean([walk(maze.start, None)[0] for _ in range(4000)])
    assert analyze(maze).difficulty == pytest.approx(mean, rel=0.02)
    assert mean > analyze(maze).solution_length + 5


def test_difficulty_tells_sizes_and_textures_apart():
    def mean(method, cells):
        return np.mean(
            [analyze(generate(method, cells=cells, seed=s)).difficulty for s in range(9)]
        )

    assert mean("prim", 10) < mean("backtracker", 10) < mean("prim", 20)
