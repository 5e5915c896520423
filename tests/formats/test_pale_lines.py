"""Grey walls beside a watermark or a ruling of their own shade."""

import sys

import numpy as np
import pytest
from PIL import Image

import anahori
from anahori import Maze, MazeError
from drawing import Drawing, caption, flat, lit, opened, read, round_maze, turned

GREY = 170
UNCLEAR = r"a wall near|no way between"


def with_grey_walls(drawing, tiles):
    floor = drawing.maze.floor.copy()
    floor[tuple(np.transpose(tiles))] = False
    shut = Drawing(**vars(drawing) | {"maze": Maze(floor)})
    return Image.blend(drawing.image(), shut.image(), 1 - GREY / 255)


def gaps_on_route(maze):
    path = anahori.solve(maze).path[2:-2]
    return path[path.sum(axis=1) % 2 == 1]


def watermarked(image):
    mark = Image.new("RGB", image.size, "white")
    caption(mark, "DRAFT", (image.width // 6, image.height // 3), image.width // 4, (GREY,) * 3)
    return Image.fromarray(np.minimum(mark, image))


def lined(image, axis=0):
    pixels = np.array(image)
    lines = pixels.swapaxes(0, axis)[1::30]
    np.minimum(lines, GREY, out=lines)
    return Image.fromarray(pixels)


def squared(image):
    return lined(lined(image), axis=1)


@pytest.mark.parametrize("light", [lit, lambda image: image], ids=["photo", "scan"])
@pytest.mark.parametrize("ground", [watermarked, lined, squared])
@pytest.mark.parametrize("warp", [flat, turned(6, (225, 270))], ids=["upright", "askew"])
def test_a_grey_wall_is_told_from_other_lines_of_its_shade(warp, ground, light):
    drawing = Drawing(opened(seed=3), 30, 4, 89, warp=warp)
    assert drawing.follows(anahori.solve(read(light(ground(drawing.image())))))
    gaps = gaps_on_route(drawing.maze)
    for gap in gaps[0], gaps[3], gaps[-1]:
        with pytest.raises(MazeError, match=UNCLEAR):
            read(light(ground(with_grey_walls(drawing, [gap]))))


def test_a_grey_wall_beside_a_watermark_needs_no_lattice(monkeypatch):
    drawing = round_maze(1)
    with pytest.raises(MazeError, match=UNCLEAR):
        read(watermarked(with_grey_walls(drawing, gaps_on_route(drawing.maze)[:1])))
    monkeypatch.setitem(sys.modules, "anahori.readers.picture.lattice", None)
    drawing = Drawing(opened(seed=3), 30, 4, 89)
    with pytest.raises(MazeError, match=UNCLEAR):
        read(watermarked(with_grey_walls(drawing, gaps_on_route(drawing.maze)[:1])))


@pytest.mark.parametrize("step", [1, 2])
@pytest.mark.parametrize("pitch", [16, 34])
def test_thick_grey_walls_in_a_photo_are_not_taken_for_the_paper(pitch, step):
    drawing = Drawing(opened((8, 7), seed=3), pitch, pitch // 2, 60)
    gaps = np.argwhere(drawing.maze.floor[1:-1, 1:-1]) + 1
    with pytest.raises(MazeError, match=UNCLEAR):
        read(lit(with_grey_walls(drawing, gaps[gaps.sum(axis=1) % 2 == 1][::step])))
