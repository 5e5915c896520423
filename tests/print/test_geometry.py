import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import anahori
from anahori import Maze
from anahori.files.scenes import make_scene
from anahori.render.contours import outlines, pairs, runs
from anahori.render.drawing import COLOUR
from anahori.render.tiles.corridors import find_corridors
from anahori.render.tiles.figure import draw
from support import CASES, drawn

GRIDS = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=9), fill=st.nothing())


def covered(corridors):
    """The tiles that the walls and posts run through."""
    tiles = np.zeros_like(corridors.floor)
    for x0, y0, x1, y1 in corridors.walls() + corridors.lone_posts():
        tiles[y0 : y1 + 1, x0 : x1 + 1] = True
    return tiles


def arrows(maze):
    """The tip and the middle of each arrow, the goal's first."""
    rings = [
        np.reshape(shape.lines, (-1, 2))
        for shape in draw(make_scene(maze), COLOUR).shapes
        if shape.fill
    ]
    return [(ring[3], ring.mean(axis=0)) for ring in rings if len(ring) == 7]


@given(GRIDS)
def test_runs_are_whole_and_cover_the_marks(grid):
    painted = np.zeros_like(grid)
    for row, first, last in runs(grid):
        assert not painted[row, max(first - 1, 0) : last + 2].any()
        painted[row, first : last + 1] = True
    assert np.array_equal(painted, grid)


@given(GRIDS)
def test_outlines_enclose_the_region_and_turn_at_every_point(grid):
    inside = np.zeros_like(grid)
    for ring in outlines(grid, 1):
        points = list(pairs(ring))
        for index, (x, y) in enumerate(points):
            before_x, before_y = points[index - 1]
            assert (x == before_x, y == before_y) == (index % 2 == 0, index % 2 == 1)
            if x == before_x:  # A ray from the left crosses this edge.
                inside[min(y, before_y) : max(y, before_y), x:] ^= True
    assert np.array_equal(inside, grid)


@given(
    st.tuples(st.integers(3, 16), st.integers(3, 16)),
    st.sampled_from(["farthest", "border"]),
    st.sampled_from([0, 1]),
    st.integers(0, 99),
)
def test_lines_are_exactly_the_walls_of_a_corridor_maze(size, ends, braid, seed):
    maze = anahori.generate(size=size, ends=ends, braid=braid, seed=seed)
    without_spare = maze.floor[: (size[0] - 1) | 1, : (size[1] - 1) | 1]
    assert np.array_equal(covered(find_corridors(maze.floor)), ~without_spare)


@pytest.mark.parametrize("turns", range(4))
def test_a_spare_row_may_be_on_any_side(turns):
    floor = anahori.generate(size=(10, 12), ends="border", seed=1).floor
    corridors = find_corridors(np.rot90(floor, turns))
    assert np.array_equal(covered(corridors), ~np.rot90(floor[:9, :11], turns))


def test_a_maze_without_a_border_gets_one():
    floor = anahori.generate(cells=(4, 5), seed=1).floor
    assert np.array_equal(covered(find_corridors(floor[1:-1, 1:-1])), ~floor)


def test_a_masked_maze_has_only_walls_that_touch_its_floor(diamond):
    maze = anahori.generate(mask=diamond, cells=15, ends="border", seed=1)
    floor, ends = maze.floor, (maze.start, *maze.goals)
    cells = np.zeros_like(floor)
    cells[1::2, 1::2] = floor[1::2, 1::2]
    near = np.lib.stride_tricks.sliding_window_view(np.pad(cells, 1), (3, 3)).any(axis=(2, 3))
    assert np.array_equal(covered(find_corridors(floor, ends)), near & ~floor)


def test_each_straight_wall_is_one_line():
    assert find_corridors(drawn("#######/#.....#/#######").floor).walls() == [
        [0, 0, 6, 0],
        [0, 2, 6, 2],
        [0, 0, 0, 2],
        [6, 0, 6, 2],
    ]


@pytest.mark.parametrize("name", ["line-art.txt", "line-art-openings.txt", "micromouse.txt"])
def test_line_art_is_a_corridor_maze(name):
    assert find_corridors(anahori.read(CASES / "forms" / name).floor) is not None


@pytest.mark.parametrize("method", ["cave", "cellular", "dungeon", "rooms"])
def test_caves_and_dungeons_are_not(method):
    assert find_corridors(anahori.generate(method, seed=1).floor) is None


def test_posts_that_stand_by_chance_make_no_corridor_maze():
    assert find_corridors(drawn("S.#../#.#.#/#..../#.###/....G").floor) is None


@pytest.mark.parametrize("rows", ["#S###/#...#/###G#", "#S###/#...#/#...#/###G#"])
@pytest.mark.parametrize("turns", range(4))
def test_arrows_lead_in_and_out_on_every_side(rows, turns):
    tiles = np.rot90(np.array([list(row) for row in rows.split("/")]), turns)
    maze = drawn("/".join("".join(row) for row in tiles))
    figure = draw(make_scene(maze), COLOUR)
    middle = np.array([figure.width, figure.height]) / 2
    (goal_tip, goal_body), (start_tip, start_body) = arrows(maze)
    assert np.hypot(*(start_tip - middle)) < np.hypot(*(start_body - middle))
    assert np.hypot(*(goal_tip - middle)) > np.hypot(*(goal_body - middle))
    assert all((abs(tip - middle) > middle).any() for tip in (start_tip, goal_tip))


@pytest.mark.parametrize("rows", ["#####/#S.G#/#####", "S.../..../...G"])
def test_ends_inside_get_no_arrows(rows):
    assert arrows(drawn(rows)) == []


def test_an_arrow_in_a_notch_stays_within_it():
    mask = np.ones((30, 30), bool)
    mask[15, 15] = False
    floor = anahori.generate(mask=mask, seed=1).floor.copy()
    floor[30, 31] = True
    [(tip, _)] = arrows(Maze(floor, goals=[(30, 31)]))
    assert 30 < tip[1] < 32


def test_marks_do_not_bury_a_long_strip():
    assert draw(make_scene(drawn("S" + "." * 4999 + "G")), COLOUR).size[1] < 4
