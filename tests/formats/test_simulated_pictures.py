"""Hard pictures that the benchmark's simulator once drew, and the check that it makes of a route.

They are kept as files, so they stay the same when the simulator changes. Beside each that must be
solved is its truth: the maze, its style, and the tile that every `step`th pixel shows, in 128ths.
"""

import json
from importlib import import_module
from pathlib import Path

import cv2
import numpy as np
import pytest

import anahori
from anahori import Maze, MazeError
from drawing import read
from support import CASES


def pictures(folder):
    paths = sorted((CASES / "hard-pictures" / folder).glob("*g"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@pytest.fixture
def simulated(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return import_module("simulated")


def test_a_route_through_walls_is_wrong(simulated):
    for index in range(2):  # A photo and a drawing.
        shown = simulated.sample(1, index)
        route = anahori.solve(read(shown.data))
        assert simulated.is_right(shown, route)
        no_walls = Maze(np.ones_like(route.maze.floor))
        assert not simulated.is_right(shown, anahori.solve(no_walls, route.start, route.goal))


@pictures("right")
def test_a_harsh_picture_is_read_right(path, simulated):
    route = anahori.solve(anahori.read(path))
    with np.load(path.with_suffix(".npz")) as truth:
        places = simulated.mesh(route.maze.shape) / int(truth["step"])
        tiles = cv2.remap(truth["tiles"] / np.float32(128), places, None, cv2.INTER_LINEAR)
        maze = Maze(truth["floor"], start=truth["ends"][0], goals=truth["ends"][1:])
        shown = simulated.Sample(b"", json.loads(truth["style"].item()), maze, tiles)
    assert simulated.is_right(shown, route)


@pictures("doubtful")
def test_a_shadow_that_leaves_the_route_in_doubt_is_refused(path):
    with pytest.raises(MazeError, match="whether there is a wall"):
        anahori.read(path)


@pictures("false-outer-wall")
def test_a_false_outer_wall_is_refused(path):
    with pytest.raises(MazeError, match="outer wall"):
        anahori.read(path)
