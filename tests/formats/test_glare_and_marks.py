"""Photos with a reflection that wipes walls away, and with marks that nearly fill a corridor."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import anahori
from anahori import Maze, MazeError
from anahori.readers.picture.worksheets import worksheet_reading
from drawing import Drawing, lit, opened, read, turned


def in_glare(drawing, tile, radius, strength):
    pixels = np.array(lit(drawing.image()), float)
    rows, cols = np.indices(pixels.shape[:2]) - np.reshape(drawing.place(*tile), (2, 1, 1))
    pixels += strength * np.exp(-(rows**2 + cols**2) / radius**2)[..., None]
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize("wall", [3, 6])
@pytest.mark.parametrize("radius", [12, 18, 25])
def test_a_reflection_on_the_outer_wall_is_no_second_opening(radius, wall):
    floor = opened((8, 9)).floor.copy()
    floor[-1] = False
    with pytest.raises(MazeError, match=r"only one opening|glare may hide"):
        anahori.solve(read(in_glare(Drawing(Maze(floor), 30, wall, 70), (9, 0), radius, 300)))


@pytest.mark.parametrize(
    ("seed", "tile", "radius", "strength"),
    [(101, (16, 17), 70, 300), (1131, (1.3, 8.7), 40, 500), (1291, (8.9, 11.9), 18, 300)],
    ids=["on a corner", "on the outer wall", "on an inner wall"],
)
def test_a_reflection_gives_no_false_route(seed, tile, radius, strength):
    drawing = Drawing(opened((8, 9), seed), 30, 3, 70)
    with suppress(MazeError):
        assert drawing.follows(anahori.solve(read(in_glare(drawing, tile, radius, strength))))


@pytest.mark.parametrize("wall", [3, 15])
def test_an_opening_shows_in_glare_that_leaves_the_walls_beside_it(wall):
    drawing = Drawing(opened((8, 9)), 30, wall, 70)
    assert drawing.follows(anahori.solve(read(in_glare(drawing, drawing.maze.goals[0], 90, 100))))


@pytest.mark.parametrize("wall", [3, 7])
def test_a_white_page_round_a_shaded_floor_is_no_glare(wall):
    drawing = Drawing(opened((8, 9)), 40, wall, 100)
    pixels = np.array(drawing.image(), float)
    floor = pixels[102:-102, 102:-102]
    floor *= np.linspace(0.7, 0.93, len(floor))[:, None, None]
    assert drawing.follows(anahori.solve(read(Image.fromarray(np.uint8(pixels)))))


@pytest.mark.parametrize("share", [0.36, 0.4, 0.44])
@pytest.mark.parametrize("wall", [3, 8, 20])
def test_a_mark_that_nearly_fills_a_corridor_does_not_shut_it(wall, share):
    floor = anahori.generate("backtracker", cells=(8, 9), seed=1).floor
    maze = Maze(floor, start=(3, 5), goals=[(13, 11)])
    drawing = Drawing(maze, 40, wall, 70, ink="#555", warp=turned(4, (230, 250)))
    image = drawing.image()
    for tile, colour in (maze.start, "#0a0"), (maze.goals[0], "#d00"):
        ImageDraw.Draw(image).circle(drawing.place(*tile)[::-1], share * (40 - wall), colour)
    assert drawing.follows(anahori.solve(read(lit(image.filter(ImageFilter.GaussianBlur(1.5))))))


def test_a_photo_on_a_colourful_table_is_no_worksheet():
    page = Drawing(opened(), 30, 3, 70, paper="#ccc").image()
    assert worksheet_reading(ImageOps.expand(page, 90, "#c84")) is None
    assert worksheet_reading(Drawing(opened(), 30, 3, 70, paper="#fc6").image())


@pytest.mark.parametrize("name", ["hexagon-by-a-mark.jpg", "square-by-a-mark.jpg"])
def test_a_grey_wall_beside_a_mark_is_not_taken_for_its_rim(name):
    """In these simulated photos, a grey wall shuts the green mark's cell."""
    with pytest.raises(MazeError, match=r"a wall near|no way between"):
        anahori.read(Path(__file__).parents[1] / "cases" / "grey-walls" / name)


@pytest.mark.parametrize(
    "name", ["by-a-shadow.jpg", "shaken.jpg", "warm-light.jpg", "thin-by-a-mark.png"]
)
def test_a_grey_wall_that_is_hard_to_follow_gives_no_route(name):
    """In these simulated pictures, a grey wall shuts the only way."""
    with pytest.raises(MazeError, match=r"a wall near|only one opening"):
        anahori.solve(anahori.read(Path(__file__).parents[1] / "cases" / "grey-walls" / name))


@pytest.mark.parametrize("pitch", [26, 44])
def test_marks_with_an_outline_in_a_photo(pitch):
    maze = anahori.generate("wilson", cells=8, seed=2).replace(start=(1, 1), goals=[(13, 11)])
    drawing = Drawing(maze, pitch, 3, 90)
    image = drawing.image()
    for tile, colour in (maze.start, "#0a0"), (maze.goals[0], "#d00"):
        drawing.dot(image, tile, colour, outline="black", width=2)
    assert drawing.follows(anahori.solve(read(lit(image.filter(ImageFilter.GaussianBlur(1))))))


@pytest.mark.parametrize("scale", [20, 28, 36])
def test_a_photo_of_our_own_print_with_its_star(scale, tmp_path):
    maze = anahori.generate("wilson", cells=8, seed=2).replace(start=(1, 1), goals=[(13, 11)])
    anahori.write(maze, tmp_path / "maze.png", style="lines", scale=scale)
    with Image.open(tmp_path / "maze.png") as printed:
        page = ImageOps.expand(printed.convert("RGB"), 90, "white")
    page = page.rotate(2, Image.Resampling.BICUBIC, fillcolor="white")
    photo = lit(page.filter(ImageFilter.GaussianBlur(0.8)))
    assert anahori.solve(read(photo)).found
    assert read(photo, recover_cells=True) == maze
