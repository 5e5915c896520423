"""Photos: each stage alone, whole readings, their checks, and the recovered cells."""

import io
import json
import pickle
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import anahori
from anahori import Maze, MazeError
from anahori.files.writing import encode
from anahori.readers.picture.clean_picture import CleanPicture, PhotoMasks
from anahori.readers.picture.doubts import may_hide_wall_end
from anahori.readers.picture.outer_wall import OuterWall
from anahori.readers.picture.photo import cleaned
from anahori.readers.picture.photo.lighting import darkness, false_colour
from anahori.readers.picture.photo.page import find_maze, find_page
from anahori.readers.picture.photo.region import MazeRegion
from anahori.readers.picture.reading import Reading
from anahori.readers.picture.threshold import is_photo
from anahori.render import palette
from drawing import Drawing, lit, on_table, opened, read, round_maze, saved, turned

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases" / "pictures"
EXPECTED = json.loads((CASES / "expected.json").read_text())
PHOTOS = [name for name in EXPECTED if name.endswith(".jpg")]


def with_floor(maze, *tiles, is_floor=True):
    floor = maze.floor.copy()
    floor[tuple(np.transpose(tiles))] = is_floor
    return Maze(floor, start=maze.start, goals=maze.goals)


def shortcut(maze):
    """The wall whose removal shortens the route the most."""
    start, goal = (anahori.distances(maze, [end]) for end in (maze.start, *maze.goals))
    walls = [(row, col) for row in range(2, maze.height - 1, 2) for col in range(5, 20, 2)]
    return min(
        (tile for tile in walls if not maze.floor[tile]),
        key=lambda tile: start[tile[0] - 1, tile[1]] + goal[tile[0] + 1, tile[1]],
    )


@pytest.mark.parametrize("name", PHOTOS)
def test_a_photo_is_solved_through_the_true_cells(name):
    truth = anahori.read(CASES / name.replace(".jpg", ".txt"))
    cells = anahori.read(CASES / name, recover_cells=True)
    assert cells == truth
    route = anahori.solve(anahori.read(CASES / name))
    assert route.start == pytest.approx(EXPECTED[name]["start"], abs=10)
    assert route.goal == pytest.approx(EXPECTED[name]["goal"], abs=10)
    middles = cells.placement.to_pixels(anahori.solve(truth).path)
    gaps = np.abs(middles[:, None] - route.path).max(axis=2)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 30


def test_light_on_dark():
    route = anahori.solve(anahori.read(CASES / "light-on-dark.png"))
    assert (route.start, route.goal, route.steps) == ((134, 74), (54, 94), 264)


def test_a_photo_is_told_from_a_drawing():
    _, image = on_table(opened())
    assert not is_photo(image)
    assert not is_photo(Image.open(io.BytesIO(saved(image, "JPEG", quality=50))))
    assert is_photo(lit(image, 0.85))


def test_darkness_is_the_same_in_and_out_of_a_sharp_shadow():
    grey = np.full((60, 120), 240, np.uint8)
    grey[28:31] = 48
    grey[:, 60:] //= 2
    lines, _ = darkness(grey, 11)
    assert lines[29] == pytest.approx(0.77, abs=0.03)
    assert not lines[:25].any()


@pytest.mark.parametrize("table", ["black", "saddlebrown", "#ccc"])
def test_the_maze_and_its_page_are_found(table):
    _, image = on_table(opened(), table)
    region = find_maze(np.asarray(lit(image).convert("L")), None)
    assert region.hull.min(axis=0) == pytest.approx((90, 90), abs=3)
    assert region.hull.max(axis=0) == pytest.approx(np.subtract(image.size, 91), abs=3)
    assert region.corridor == pytest.approx(27, abs=3)
    page = find_page(np.asarray(lit(image)), region)
    assert page[50:-50, 50:-50].all()
    assert not page[:36].any()


@pytest.mark.parametrize("light", [lit, lambda image: image], ids=["lamp", "even"])
def test_a_page_on_a_dark_table_is_not_solved_round_the_outside(light):
    drawing, image = on_table(opened(), warp=turned(4, (225, 270)))
    table = [(0, 0), (image.width, 0), (0, 70)]
    ImageDraw.Draw(image).polygon(table, "#321")
    start, goal = (tuple(map(round, drawing.place(*tile))) for tile in ((-1, 1), (19, 23)))
    assert drawing.follows(anahori.solve(read(light(image)), start, goal))


@pytest.mark.parametrize(
    "style", [{"wall": 15}, {"ink": "white", "paper": "#243", "table": "#243"}, {"ink": "#999"}]
)
def test_a_sharpened_photo(style):
    drawing, image = on_table(opened(), **style)
    photo = lit(image).filter(ImageFilter.UnsharpMask(2, 80, 0))
    assert drawing.follows(anahori.solve(read(saved(photo, "JPEG"))))


def test_a_photo_of_two_mazes_or_none_is_refused():
    first, second = (Drawing(opened(seed=seed), margin=50).image() for seed in (1, 2))
    with pytest.raises(MazeError, match="more than one maze"):
        read(lit(Image.fromarray(np.hstack([first, second]))))
    with pytest.raises(MazeError, match="no maze was found"):
        read(lit(Image.new("RGB", (400, 300), "white")))


def test_a_blocked_photo_is_not_said_to_have_no_route():
    maze = opened()
    blocked = with_floor(maze, anahori.solve(maze).path[20], is_floor=False)
    with pytest.raises(MazeError, match="no way between the ends"):
        read(lit(on_table(blocked)[1]))


def test_a_blocked_drawing_has_no_route_only_if_it_is_sharp():
    maze = opened()
    blocked = with_floor(maze, anahori.solve(maze).path[20], is_floor=False)
    assert not anahori.solve(read(Drawing(blocked, wall=3).image())).found
    with pytest.raises(MazeError, match="no way between the ends"):
        read(Drawing(blocked, 12.5, 1).image().filter(ImageFilter.GaussianBlur(0.8)))


def test_a_faint_wall_is_kept_or_refused_but_never_crossed():
    def faded(maze):
        drawing, whole = on_table(maze)
        gapped = on_table(with_floor(maze, shortcut(maze)))[1]
        return drawing, lit(Image.blend(gapped, whole, 0.27))

    drawing, photo = faded(opened())
    assert drawing.follows(anahori.solve(read(photo)))
    # With other loops about, the simplest reading is no proof. Either answer is sound.
    for seed in range(4):
        walls = np.argwhere(~opened(seed=seed).floor[1:-1:2, 2:-1:2])[::30] * 2 + (1, 2)
        drawing, photo = faded(with_floor(opened(seed=seed), *walls))
        with suppress(MazeError):
            path = anahori.solve(read(photo)).path
            assert np.abs(path - drawing.place(*shortcut(drawing.maze))).max(axis=1).min() > 1


def test_a_thumb_on_the_route_is_refused():
    drawing, image = on_table(opened())
    y, x = drawing.place(*shortcut(drawing.maze))
    ImageDraw.Draw(image).circle((x, y), 45, "#c98")
    with pytest.raises(MazeError, match=r"wall near|no way|does not show"):
        read(lit(image))


@pytest.mark.parametrize(("width", "is_hidden"), [(14, True), (3, False)])
def test_a_pen_may_hide_walls_but_its_line_does_not(width, is_hidden):
    _, image = on_table(opened())
    ImageDraw.Draw(image).line([(400, 330), (250, 180)], "#eb2", width)
    picture = cleaned(lit(image), None)
    assert picture.spread(picture.photo.hidden, image.size[::-1])[255, 325] == is_hidden


def test_unclear_walls_are_warned_of_until_the_ends_are_known():
    closed = anahori.generate("backtracker", cells=(9, 12), seed=1)
    drawing, image = on_table(closed)
    ImageDraw.Draw(image).line([(90, 225), (450, 235)], "#bbb", 3)
    ImageDraw.Draw(image).line([(90, 135), (450, 138)], "black", 3)
    with pytest.warns(UserWarning, match="walls in the picture are unclear"):
        maze = read(lit(image))
    start, goal = (tuple(map(round, drawing.place(*tile))) for tile in ((1, 1), (17, 23)))
    assert anahori.solve(maze, start, (start[0], start[1] + 5)).steps == 5
    for later in maze, pickle.loads(pickle.dumps(maze)).replace(start=start):
        with pytest.raises(MazeError, match="no way between"):
            anahori.solve(later, start, goal)
    with pytest.raises(MazeError, match="no way between"):
        read(lit(image), start=start, goals=[goal])


@pytest.mark.parametrize("recover_cells", [False, True])
def test_one_opening_is_the_other_end(recover_cells, cli):
    drawing, image = on_table(
        Maze(with_floor(opened().replace(goals=[]), (18, 23), is_floor=False).floor)
    )
    lit(image).save("photo.png")
    place = (lambda *tile: tile) if recover_cells else drawing.place
    inner, door = (tuple(map(round, place(*tile))) for tile in ((9, 11), (0, 1)))
    maze = anahori.read("photo.png", recover_cells=recover_cells)
    assert anahori.solve(maze, goal=inner).start == pytest.approx(door, abs=3)
    assert anahori.solve(maze, start=inner).goal == pytest.approx(door, abs=3)
    flags = ["--recover-cells"] * recover_cells
    assert (
        cli("solve", "photo.png", "--goal", "{},{}".format(*inner), *flags, "-o", "a.png")[0] == 0
    )


@pytest.mark.parametrize("wall", [1, 4, 12])
@pytest.mark.parametrize("cells", [(5, 5), (9, 12), (4, 15)])
def test_cells_are_recovered_from_a_bent_drawing(cells, wall):
    def bent(row, col):
        return row + 6 * np.sin(col / 110), col + row * (200 - col) / 2500

    maze = opened(cells, seed=wall, method="kruskal")
    assert read(Drawing(maze, 24, wall, 50, warp=bent).image(), recover_cells=True) == maze


def test_cells_are_recovered_with_their_marks_and_from_a_pixel_a_tile():
    maze = anahori.generate("prim", cells=(7, 9), seed=3)
    drawing = Drawing(maze)
    image = drawing.image()
    drawing.dot(image, maze.start, "green")
    drawing.dot(image, maze.goals[0], "red")
    assert read(image, recover_cells=True) == maze
    tiles = Image.fromarray(np.pad(opened().floor, 4, constant_values=True))
    assert read(tiles, recover_cells=True) == opened()


def test_cells_are_refused_where_no_lattice_fits():
    cave = Image.fromarray(anahori.generate("cellular", size=61, seed=2).floor).resize((488, 488))
    drawing = Drawing(opened(), pitch=30)
    half = drawing.image()
    y, x = drawing.place(*shortcut(drawing.maze))
    ImageDraw.Draw(half).rectangle((x, y - 4, x + 13, y + 4), "white")
    for image in (round_maze(1).image(), cave, half):
        with pytest.raises(MazeError, match="lattice"):
            read(image, recover_cells=True)


@pytest.mark.parametrize(
    "options", [{"recover_cells": True}, {"max_tiles": 100_000, "max_pixels": 300_000}]
)
def test_the_route_is_drawn_on_the_whole_photo(options):
    drawing, image = on_table(opened())
    maze = read(lit(image), **options)
    assert maze.floor.size <= 100_000
    assert maze.placement.to_tile(drawing.place(0, 1)) == pytest.approx(maze.start, abs=2)
    data = encode(maze, "a.png", route=anahori.solve(maze))["a.png"]
    drawn = Image.open(io.BytesIO(data))
    line = np.argwhere((np.asarray(drawn) == palette.ROUTE).all(axis=2))
    truth = np.array([drawing.place(*tile) for tile in anahori.solve(drawing.maze).path[1:-1]])
    assert drawn.size == image.size
    assert np.abs(truth[:, None] - line).max(axis=2).min(axis=1).max() < 6
    assert read(data) == maze


def test_limits_on_size():
    image = Image.fromarray(opened((100, 100)).floor)
    with pytest.raises(MazeError, match="past the limit"):
        read(image, max_tiles=10_000, max_pixels=20_000)
    with pytest.raises(MazeError, match="too narrow"):
        read(image, max_tiles=10_000, max_pixels=50_000)


def test_only_a_photo_needs_the_extra(monkeypatch):
    monkeypatch.setattr("anahori.system.extras.find_spec", lambda name: None)
    drawing, image = on_table(opened())
    assert drawing.follows(anahori.solve(read(saved(image, "JPEG"))))
    with pytest.raises(MazeError, match="photos extra"):
        read(lit(image))


def test_a_shadows_edge_is_no_mark():
    pixels = np.full((60, 120, 3), (220, 210, 150), np.uint8)
    pixels[25:35, 25:35] //= 2
    pixels[25:35, 85:95] = 140, 200, 100
    coloured = pixels[..., 0] < 220
    found = false_colour(coloured, pixels, ~coloured, MazeRegion(None, 20, 2, 2, True))
    assert (found[30, 30], found[30, 90]) == (True, False)


def test_a_post_that_is_missing_under_glare_is_doubted():
    floor = np.ones((61, 61), bool)
    floor[::20, ::20] = False
    outer = OuterWall(np.s_[:, :], floor, floor, [], 18, True)
    picture = CleanPicture(None, None, photo=PhotoMasks(None, np.ones_like(floor), None, None))
    reading = Reading(picture, None, True, ~floor, [], False)
    assert not may_hide_wall_end(reading, outer)
    floor[20, 20] = True
    assert may_hide_wall_end(reading._replace(ink=~floor), outer)
