"""Sliding puzzles, checked by a plain search over whole slides."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anahori
from anahori import MazeError, generate


def slides_from(maze, tile):
    """The tiles of each slide."""
    for down, right in (-1, 0), (1, 0), (0, -1), (0, 1):
        path = [tile]
        while maze.floor[ahead := (path[-1][0] + down, path[-1][1] + right)]:
            path.append(ahead)
            if not maze.ice[ahead]:
                break
        yield path


def fewest_slides(source, ends):
    counts, queue = {source: 0}, [source]
    for stop in queue:
        for end in ends(stop):
            if end not in counts:
                counts[end] = counts[stop] + 1
                queue.append(end)
    return counts


def stops_of(maze):
    return fewest_slides(maze.start, lambda stop: [path[-1] for path in slides_from(maze, stop)])


@settings(max_examples=25)
@given(shape=st.tuples(st.integers(5, 90), st.integers(5, 90)), seed=st.integers(0, 2**64 - 1))
def test_it_is_solved_from_every_stop(shape, seed):
    maze = generate("ice", size=shape, seed=seed)
    assert (maze.shape, maze.floor.sum()) == (shape, maze.floor[1:-1, 1:-1].sum())
    stops = stops_of(maze)
    assert stops[maze.goals[0]] >= min(shape) // 2
    before = {stop: [] for stop in stops}
    for stop in stops:
        for path in slides_from(maze, stop):
            before[path[-1]].append(stop)
    assert fewest_slides(maze.goals[0], before.get).keys() == stops.keys()
    assert anahori.solve(maze).found


def test_it_takes_many_slides_over_open_ice():
    for seed in range(30):
        maze = generate("ice", size=(12, 16), seed=seed)
        assert stops_of(maze)[maze.goals[0]] >= 15
        assert maze.ice[1:-1, 1:-1].mean() > 0.75


def test_the_trace_drops_the_rocks():
    maze = generate("ice", seed=3, trace=True)
    floor = maze.origin.trace.initial.copy()
    assert floor[1:-1, 1:-1].all()
    floor[tuple(maze.origin.trace.tiles.T)] = False
    assert np.array_equal(floor, maze.floor)
    assert maze == generate("ice", seed=3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mask": ["##"]}, "cannot follow a mask"),
        ({"grid": "hex"}, "only on one layer of squares"),
        ({"ends": "random"}, "has no option `ends`"),
        ({"colour": 1}, "has no options"),
        ({"size": 4}, "at least 5×5"),
    ],
)
def test_what_it_cannot_take_is_refused(options, cause):
    with pytest.raises(MazeError, match=cause):
        generate("ice", **options)


def test_what_cannot_hold_it_refuses():
    with pytest.raises(MazeError, match="no place for ice"):
        anahori.write_dataset("mazes", method="ice", count=2)
    with pytest.raises(MazeError, match="corridor mazes, not 'ice'"):
        anahori.write_book("book.pdf", method="ice")
