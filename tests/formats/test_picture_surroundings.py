"""Mazes among other things, such as a plot's axes, text or a finger, and in unusual inks."""

import colorsys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import anahori
from anahori import MazeError
from anahori.readers.picture.axes import inside_axes
from drawing import Drawing, caption, lit, on_table, opened, read, saved, turned


def plotted(ink, paper):
    """A maze as Matplotlib's `imshow` shows it: square tiles in a thin frame with ticks."""
    drawing = Drawing(opened(), 32, 16, 50, ink, paper)
    tiles = drawing.image()
    right, bottom = np.subtract(tiles.size, 50).tolist()
    image = ImageOps.expand(tiles.crop((50, 50, right, bottom)), 50, "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((49, 49, right, bottom), None, "black")
    for number, place in enumerate(range(58, bottom, 80)):
        pen.line((44, place, 49, place), "black")
        pen.line((place, bottom, place, bottom + 5), "black")
        caption(image, str(5 * number), (24, place - 7), 12)
        caption(image, str(5 * number), (place - 4, bottom + 8), 12)
    return drawing, image


@pytest.mark.parametrize("colours", [("black", "white"), ("#fde725", "#440154")])
def test_the_frame_of_a_plot_is_no_wall(colours):
    drawing, image = plotted(*colours)
    assert drawing.follows(anahori.solve(read(image)))
    assert read(image, recover_cells=True) == drawing.maze


@pytest.mark.parametrize("wall", [1, 3, 10])
def test_an_outer_wall_is_no_frame(wall):
    closed = anahori.generate("wilson", cells=(9, 12), seed=1)
    assert inside_axes(Drawing(closed, 20, wall).image()) is None


def test_a_plot_without_axes_keeps_its_light_outer_wall():
    drawing = Drawing(opened(), 32, 16, 50, "#fde725", "#440154")
    image = ImageOps.expand(ImageOps.crop(drawing.image(), 50), 50, "white")
    assert drawing.follows(anahori.solve(read(image)))
    assert read(image, recover_cells=True) == drawing.maze


def test_cells_are_refused_where_the_outer_wall_is_as_white_as_the_page():
    tiles = ImageOps.crop(Drawing(opened(), 32, 16, 50, "white", "black").image(), 50)
    with pytest.raises(MazeError, match="shade of the page"):
        read(ImageOps.expand(tiles, 50, "white"), recover_cells=True)


def test_a_maze_that_lies_askew_has_no_axes():
    closed = anahori.generate("wilson", cells=(12, 7), seed=1)
    for degrees in range(-3, 4):
        drawing = Drawing(closed, 24, 12, 40, warp=turned(degrees, (260, 150)))
        assert inside_axes(drawing.image()) is None


@pytest.mark.parametrize("margin", [4, 50])
def test_thick_light_walls_in_a_dark_window(margin):
    drawing = Drawing(anahori.generate("wilson", cells=(9, 12), seed=1), 24, 12, 90, "#8bf", "#123")
    image = drawing.image()
    ImageDraw.Draw(image).rectangle((0, 0, *np.subtract(image.size, 1)), None, "#eee", 90 - margin)
    for tile, colour in (drawing.maze.start, "#0c0"), (drawing.maze.goals[0], "red"):
        drawing.dot(image, tile, colour)
    assert read(image, recover_cells=True) == drawing.maze


def test_thin_light_walls_in_a_window_with_a_light_border():
    """The picture is a simulated screenshot of 14×9 cells, with a mark in two corners."""
    maze = anahori.read(Path(__file__).with_name("window.png"), recover_cells=True)
    assert (maze.shape, maze.start, maze.goals) == ((29, 19), (27, 17), ((1, 1),))


def test_marks_beside_obstacles_do_not_swap_the_shades():
    floor = np.pad(np.random.default_rng(1).random((19, 29)) > 0.25, 1)
    floor[2:5, 2:5] = floor[14:17, 24:27] = True
    floor[3, 4] = floor[15, 24] = False
    drawing = Drawing(anahori.Maze(floor), 24, 12)
    image = drawing.image()
    drawing.dot(image, (3, 3), "#0c0")
    drawing.dot(image, (15, 25), "red")
    assert not read(image).floor[tuple(map(round, drawing.place(3, 4)))]


def test_coloured_walls_in_a_black_frame():
    drawing = Drawing(opened((7, 10)), 50, 4, 200, "#1a5fb4")
    image = drawing.image()
    ImageDraw.Draw(image).rectangle((9, 9, *np.subtract(image.size, 9)), None, "black", 5)
    caption(image, "Help the mouse get home!", (90, 30), 44)
    assert drawing.follows(anahori.solve(read(image)))
    assert read(image, recover_cells=True) == drawing.maze


def test_clip_art_beside_the_outer_wall_is_no_end():
    drawing = Drawing(opened(), 40, 4, 140, warp=turned(1, (320, 380)))
    image = drawing.image()
    y, x = drawing.place(9, 24)
    ImageDraw.Draw(image).rectangle((x + 9, y - 40, x + 110, y + 40), "gold", "black", 3)
    assert drawing.follows(anahori.solve(read(image)))


def test_the_gaps_on_either_side_of_clip_art_are_no_ends():
    drawing = Drawing(opened(doors=((0, 11), (18, 13))), 40, 5, 140, warp=turned(2, (320, 380)))
    image = drawing.image()
    for tile, offset in (drawing.maze.start, -64), (drawing.maze.goals[0], 46):
        y, x = drawing.place(*tile)
        ImageDraw.Draw(image).circle((x, y + offset), 50, None, "black", 3)
    with pytest.raises(MazeError, match="no start"):  # The lower one shuts its opening.
        anahori.solve(read(image))


def test_a_spot_on_clip_art_does_not_mean_that_there_is_no_route():
    drawing = Drawing(opened(doors=((0, 11), (18, 13))), 40, 4, 140)
    image, (y, x) = drawing.image(), drawing.place(18, 13)
    ImageDraw.Draw(image).circle((x, y + 40), 50, "#444")
    ImageDraw.Draw(image).circle((x, y + 50), 8, "red")
    with pytest.raises(MazeError, match="no way between the ends"):
        read(image)


def test_dust_is_no_part_of_a_wall():
    drawing = Drawing(opened(), 40, 2)
    image = drawing.image()
    for tile in np.argwhere(drawing.maze.floor)[::5]:
        ImageDraw.Draw(image).circle(drawing.place(*tile)[::-1], 2, "black")
    assert read(image, recover_cells=True) == drawing.maze


def test_a_photo_on_a_grainy_table():
    drawing, page = Drawing(opened(), 20, 2, 250), (200, 200, 540, 480)
    grain = np.random.default_rng(1).normal(100, 25, (340, 370)).clip(0, 255).astype(np.uint8)
    image = Image.fromarray(grain).resize((740, 680), Image.Resampling.NEAREST).convert("RGB")
    image.paste(drawing.image().crop(page), page)
    shade = np.where(np.hypot(*np.indices((680, 740)) - 400) < 80, 0.5, 0.9)[..., None]
    assert drawing.follows(anahori.solve(read(Image.fromarray(np.uint8(image * shade)))))


def test_a_table_close_beside_the_maze_is_no_outer_wall():
    drawing = Drawing(opened((7, 9), 37), 24, 3, 59, warp=turned(2, (170, 190)))
    image = drawing.image()
    ImageDraw.Draw(image).rectangle((0, 0, image.width + 40, image.height - 1), None, "#222", 35)
    assert drawing.follows(anahori.solve(read(image)))


def test_a_maze_on_a_page_of_text():
    drawing, page = Drawing(opened(), 20, 2, 400), Image.new("RGB", (1200, 1200), "white")
    for top in range(0, 1200, 18):
        caption(page, "Find the way from one side to the other. " * 6, (5, top), 14)
    box = 380, 380, 660, 600
    page.paste(drawing.image().crop(box), box)
    assert drawing.follows(anahori.solve(read(page)))


@pytest.mark.parametrize("ink", ["#6b3e1e", "#2e8b57"])
def test_coloured_walls_under_much_black_text(ink):
    drawing = Drawing(opened((7, 9)), 44, 4, 200, ink)
    image = drawing.image()
    for top in 10, 50, 90, 600, 640:
        caption(image, "Help the mouse to find its way home for tea!", (20, top), 36)
    assert drawing.follows(anahori.solve(read(saved(image, "JPEG", quality=80))))


def test_a_drawn_route_is_no_wall():
    drawing = Drawing(opened((6, 20)), 20, 1, 14.5)
    image = drawing.image().point(lambda grey: 255 * (grey > 128))
    line = [drawing.place(*tile)[::-1] for tile in anahori.solve(drawing.maze).path]
    ImageDraw.Draw(image).line(line, "red", 5)
    assert read(image, recover_cells=True) == drawing.maze
    ImageDraw.Draw(image := drawing.image()).line(line, "#333", 2)
    with pytest.raises(MazeError, match="lattice"):
        read(image, recover_cells=True)


def test_walls_in_all_colours():
    drawing = Drawing(opened(), 24, 4)
    walls = ImageOps.invert(drawing.image().convert("L"))
    hues = [colorsys.hsv_to_rgb(col / walls.width, 1, 240) for col in range(walls.width)]
    rainbow = Image.fromarray(np.tile(np.uint8(hues), (walls.height, 1, 1)))
    image = Image.composite(rainbow, Image.new("RGB", walls.size, "white"), walls)
    assert drawing.follows(anahori.solve(read(image)))


@pytest.mark.parametrize("seed", range(3))
def test_corridors_drawn_as_pipes(seed):
    drawing = Drawing(opened(seed=seed), 40, 15, 30)
    floor = ImageOps.crop(drawing.image().convert("L"), 30)
    sides = np.asarray(floor.filter(ImageFilter.MaxFilter(5))) & ~np.asarray(floor)
    image = ImageOps.expand(Image.fromarray(~sides), 30, "white")
    assert drawing.follows(anahori.solve(read(image)))


def test_a_gap_under_a_finger_is_no_opening():
    drawing, image = on_table(opened())
    pen = ImageDraw.Draw(image)
    (y, x), (_, middle) = drawing.place(18, 23), drawing.place(18, 9)
    pen.line((x - 20, y, x + 20, y), "black", 3)  # The true exit is out of sight.
    pen.line((middle, y, middle, image.height), "#e0a888", 36)
    pen.circle((middle, y), 18, "#e0a888")
    with pytest.raises(MazeError):
        anahori.solve(read(lit(image)))


@pytest.mark.parametrize("grid", ["hex", "triangle"])
def test_cells_are_refused_on_other_grids(grid, tmp_path):
    anahori.write(anahori.generate("wilson", grid=grid, seed=1), tmp_path / "maze.png")
    pixels = np.asarray(Image.open(tmp_path / "maze.png").convert("L"))
    with pytest.raises(MazeError, match="lattice"):
        read(ImageOps.expand(Image.fromarray(pixels), 5, int(pixels[0, 0])), recover_cells=True)


def test_cells_are_refused_for_bricks():
    """Pointed hexagons look so to a lattice, with two of its cells in each."""
    floor = np.ones((21, 41), bool)
    floor[::2] = floor[:, [0, -1]] = False
    floor[1::4, ::4] = floor[3::4, 2::4] = False
    floor[1:-1, 1:-1] |= np.random.default_rng(1).random((19, 39)) < 0.4
    floor[::2, ::2] = False
    with pytest.raises(MazeError, match="lattice"):
        read(Drawing(anahori.Maze(floor)).image(), recover_cells=True)


@pytest.mark.parametrize("text", ["Find the way out!", "START HERE"])
@pytest.mark.parametrize("gap", [14, 24, 34])
@pytest.mark.parametrize("degrees", [0, 3])
def test_the_lane_under_a_title_is_no_way_through(text, gap, degrees):
    floor = opened((8, 10)).floor.copy()
    floor[-1] = False
    image = Drawing(anahori.Maze(floor), 24, 2, 96).image()
    caption(image, text, (100, 70 - gap), 26)
    with pytest.raises(MazeError, match="only one opening"):
        anahori.solve(read(image.rotate(degrees, Image.Resampling.BICUBIC, fillcolor="white")))
