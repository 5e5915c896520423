"""Which shade of a picture is wall, and which of its outlines is the maze's."""

import numpy as np
import pytest
from PIL import Image, ImageOps

import anahori
from anahori import Maze, MazeError
from drawing import Drawing, opened, read


def tiles(maze, size, margin, *, is_light=False):
    """A square for each tile, with a green start and a red goal, in a margin of floor."""
    pixels = np.dstack([(maze.floor ^ is_light) * np.uint8(255)] * 3)
    pixels[maze.start], pixels[maze.goals[0]] = (0, 200, 0), (230, 0, 0)
    pixels = pixels.repeat(size, axis=0).repeat(size, axis=1)
    sides = (margin, margin), (margin, margin), (0, 0)
    return Image.fromarray(np.pad(pixels, sides, constant_values=255 * (not is_light)))


@pytest.mark.parametrize("margin", [0, 40])
@pytest.mark.parametrize("wall", [2, 10])
@pytest.mark.parametrize("doors", [0, 1, 2])
@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("white", "black")])
def test_a_perfect_maze_is_read_in_either_shade(ink, paper, doors, wall, margin):
    maze = opened(seed=4)
    floor = maze.floor.copy()
    floor[maze.start], floor[maze.goals[0]] = doors > 0, doors > 1
    drawing = Drawing(Maze(floor), 20, wall, margin, ink, paper)
    rows, cols = np.round(drawing.place(*np.indices(floor.shape))).astype(int) - 1
    assert np.array_equal(read(drawing.image()).floor[rows, cols], floor)


def test_a_cave_whose_marks_are_joined_in_both_shades_is_asked_about():
    cave = anahori.generate("cave", size=(31, 41), seed=413)
    image = tiles(cave, 14, 14, is_light=True)
    with pytest.raises(MazeError, match="either shade may be the wall"):
        read(image)
    route = anahori.solve(read(image, wall="light"))
    assert cave.floor[tuple((route.path // 14 - 1).T)].all()


@pytest.mark.parametrize("seed", [786, 1425])
def test_thin_rock_round_a_cave_is_no_frame_across_an_opening(seed):
    maze = read(tiles(anahori.generate("cave", size=(31, 41), seed=seed), 2, 8))
    assert not maze.floor[:10].any()


@pytest.mark.parametrize("seed", range(4))
def test_obstacles_in_a_margin_have_no_outer_wall(seed):
    floor = np.random.default_rng(seed).random((25, 35)) > 0.25
    floor[2:5, 2:5] = floor[20:23, 30:33] = True
    maze = read(tiles(Maze(floor, start=(3, 3), goals=[(21, 31)]), 6, 12))
    assert np.array_equal(maze.floor[14:-12:6, 14:-12:6], floor)
    assert np.array_equal(np.array([maze.start, *maze.goals]) // 6 - 2, [(3, 3), (21, 31)])


@pytest.mark.parametrize("seed", [4, 12])
def test_coloured_obstacles_on_a_dark_board_are_not_taken_for_the_ends(seed):
    floor = np.random.default_rng(seed).random((19, 27)) > 0.25
    floor[8:11, 2:5] = floor[10:13, 22:25] = True
    pixels = np.where(floor[..., None], 0, (33, 55, 240)).astype(np.uint8)
    pixels[9, 3], pixels[11, 23] = (0, 220, 0), (240, 60, 0)
    board = Image.fromarray(pixels.repeat(24, axis=0).repeat(24, axis=1))
    with pytest.raises(MazeError, match="many coloured patches"):
        anahori.solve(read(ImageOps.expand(board, 40, "#e9edf0")))
