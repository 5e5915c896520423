"""Grey walls beside a watermark or a ruling of their own shade."""

import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

import anahori
from anahori import Maze, MazeError
from drawing import Drawing, caption, flat, lit, opened, read, round_maze, turned

GREY = 170
UNCLEAR = r"a wall near|no way between"


def with_grey_walls(drawing, tiles, grey=GREY):
    floor = drawing.maze.floor.copy()
    floor[tuple(np.transpose(tiles))] = False
    shut = Drawing(**vars(drawing) | {"maze": Maze(floor)})
    return Image.blend(drawing.image(), shut.image(), 1 - grey / 255)


def gaps_on_route(maze):
    path = anahori.solve(maze).path[2:-2]
    return path[path.sum(axis=1) % 2 == 1]


def watermarked(image, grey=GREY):
    mark = Image.new("RGB", image.size, "white")
    caption(mark, "DRAFT", (image.width // 6, image.height // 3), image.width // 4, (grey,) * 3)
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


def test_a_faint_wall_shows_in_a_clean_photo():
    drawing = Drawing(opened(seed=3), 30, 4, 89)
    with pytest.raises(MazeError, match=UNCLEAR):
        read(lit(with_grey_walls(drawing, gaps_on_route(drawing.maze)[3:4], grey=200)))


@pytest.mark.parametrize("step", [10, 15])
@pytest.mark.parametrize("has_loops", [False, True])
def test_paper_with_squares_finer_than_the_corridors(has_loops, step):
    maze = opened(seed=5)
    floor = maze.floor.copy()
    floor[2:-1:4, 3::6] |= has_loops
    drawing = Drawing(Maze(floor, start=maze.start, goals=maze.goals), 30, 3, 89)
    paper = np.full((*drawing.image().size[::-1], 3), 251, np.uint8)
    paper[::step] = paper[:, ::step] = 195
    route = anahori.solve(read(Image.fromarray(np.minimum(paper, drawing.image()))))
    plain = anahori.solve(read(drawing.image()))
    assert (route.start, route.goal, route.steps) == (plain.start, plain.goal, plain.steps)


@pytest.mark.parametrize("light", [lit, lambda image: image], ids=["photo", "scan"])
@pytest.mark.parametrize(("wall", "ruling"), [(2, 1), (3, 2), (5, 2)])
@pytest.mark.parametrize("every", [1, 100], ids=["all passages", "one"])
def test_a_grey_wall_on_a_thinner_ruled_line(every, wall, ruling, light):
    drawing = Drawing(opened(seed=3), 30, wall, 90)
    paper = np.full((*drawing.image().size[::-1], 3), 255, np.uint8)
    for line in range(ruling):
        paper[line::30] = paper[:, line::30] = GREY
    plain = Image.fromarray(np.minimum(paper, drawing.image()))
    assert drawing.follows(anahori.solve(read(light(plain))))
    shut = with_grey_walls(drawing, gaps_on_route(drawing.maze)[::every])
    with pytest.raises(MazeError, match=UNCLEAR):
        read(light(Image.fromarray(np.minimum(paper, shut))))


def test_thick_grey_walls_that_touch_a_watermark():
    drawing = Drawing(opened((6, 6), seed=3), 40, 20, 20)
    for gap in gaps_on_route(drawing.maze):
        with pytest.raises(MazeError, match=UNCLEAR):
            read(watermarked(with_grey_walls(drawing, [gap], grey=180), grey=180))


@pytest.mark.parametrize(
    ("seed", "tile"), [(0, (2, 35)), (2, (1, 18))], ids=["at the opening", "a thick spoke"]
)
def test_grey_walls_of_a_round_maze(seed, tile):
    drawing = round_maze(seed)
    assert drawing.follows(anahori.solve(read(watermarked(drawing.image()))))
    with pytest.raises(MazeError, match=UNCLEAR):
        read(watermarked(with_grey_walls(drawing, [tile])))


@pytest.mark.parametrize("light", [lit, lambda image: image], ids=["photo", "scan"])
def test_a_wall_as_short_as_a_hexagons_side_is_no_speck(light):
    drawing = Drawing(opened(seed=3), 24, 2, 60)
    for gap in gaps_on_route(drawing.maze)[:4]:
        image = with_grey_walls(drawing, [gap], grey=0)
        top, left = (round(place) - 5 for place in drawing.place(*gap))
        box = left, top, left + 10, top + 10
        image.paste(with_grey_walls(drawing, [gap]).crop(box), box)
        with pytest.raises(MazeError, match=UNCLEAR):
            read(light(image))


@pytest.mark.parametrize("ground", [lambda image: image, lit, watermarked, lined])
@pytest.mark.parametrize(
    "drawing", [Drawing(opened(seed=3), 30, 4, 89), round_maze(1)], ids=["square", "round"]
)
def test_a_grey_stretch_of_the_outer_wall_is_no_opening(drawing, ground):
    with pytest.raises(MazeError, match=f"{UNCLEAR}|only one opening|no goal"):
        anahori.solve(read(ground(with_grey_walls(drawing, [drawing.maze.start], grey=160))))


@pytest.mark.parametrize("step", [10, 15, 20])
@pytest.mark.parametrize("has_marks", [False, True])
def test_blue_squared_paper_is_no_board_of_tiles(step, has_marks):
    drawing = Drawing(opened(seed=3), 30, 3, 90)
    paper = np.full((*drawing.image().size[::-1], 3), 255, np.uint8)
    paper[6::step] = paper[:, 6::step] = 170, 200, 230

    def on_paper(image):
        image = Image.fromarray(np.minimum(paper, image))
        for tile, colour in zip(
            (drawing.maze.start, *drawing.maze.goals), ("green", "red") * has_marks, strict=False
        ):
            drawing.dot(image, tile, colour)
        return image

    assert drawing.follows(anahori.solve(read(on_paper(drawing.image()))))
    for gap in gaps_on_route(drawing.maze)[:4]:
        with pytest.raises(MazeError, match=UNCLEAR):
            read(on_paper(with_grey_walls(drawing, [gap])))


def test_every_fifth_line_of_squared_paper_may_be_bold():
    drawing = Drawing(opened(seed=3), 30, 3, 90)
    paper = np.full((*drawing.image().size[::-1], 3), 255, np.uint8)
    paper[7::12] = paper[:, 7::12] = paper[8::60] = paper[:, 8::60] = 190
    assert drawing.follows(anahori.solve(read(Image.fromarray(np.minimum(paper, drawing.image())))))


def test_thick_light_grey_walls_in_a_photo_are_no_noise():
    drawing = Drawing(opened((8, 7), seed=3), 24, 12, 60)
    gaps = np.argwhere(drawing.maze.floor[1:-1, 1:-1]) + 1
    with pytest.raises(MazeError, match=UNCLEAR):
        read(lit(with_grey_walls(drawing, gaps[gaps.sum(axis=1) % 2 == 1][::2], grey=195)))


def test_a_grey_wall_over_a_blue_ruled_line():
    drawing = Drawing(opened(seed=3), 30, 3, 90)
    for gap in gaps_on_route(drawing.maze)[:4]:
        pixels = np.array(with_grey_walls(drawing, [gap]))
        is_ruled = np.zeros(pixels.shape[:2], bool)
        is_ruled[3::15] = is_ruled[:, 3::15] = True
        pixels[is_ruled & (pixels.min(axis=2) == 255)] = 170, 200, 230
        with pytest.raises(MazeError, match=UNCLEAR):
            read(Image.fromarray(pixels))


def test_a_grey_crack_in_a_wall_is_no_way():
    drawing = Drawing(opened(seed=3), 12, 2, 24, warp=turned(3, (80, 100)))
    for gap in gaps_on_route(drawing.maze)[:4]:
        image = with_grey_walls(drawing, [gap], grey=0)
        (y, x), (tall, wide) = map(round, drawing.place(*gap)), (5, 2) if gap[1] % 2 else (2, 5)
        box = x - wide, y - tall, x + wide, y + tall
        image.paste(with_grey_walls(drawing, [gap], grey=160).crop(box), box)
        with pytest.raises(MazeError, match=UNCLEAR):
            read(image)


@pytest.mark.parametrize("grey", range(220, 232, 2))
def test_a_watermark_that_barely_passes_the_noise_of_a_photo(grey):
    drawing = Drawing(opened(seed=3), 30, 4, 89, ink="#777")
    image = lit(watermarked(drawing.image(), grey), least=0.1)
    assert drawing.follows(anahori.solve(read(image)))


def test_a_bold_watermark_may_be_half_as_dark_as_blurred_thin_walls():
    drawing = Drawing(opened(seed=3), 20, 1, 40)
    blur = ImageFilter.GaussianBlur(1)
    assert drawing.follows(anahori.solve(read(watermarked(drawing.image(), 190).filter(blur))))


def test_a_curved_grey_wall_between_the_words_of_a_tiled_watermark():
    with pytest.raises(MazeError, match=UNCLEAR):
        anahori.read(Path(__file__).parents[1] / "cases/grey-walls/curve-by-a-watermark.png")
