"""Boards of ruled tiles, colourful worksheets, sketches, grey walls, and missing ends."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import anahori
from anahori import Maze, MazeError
from anahori.readers.picture.ruling import find_board
from anahori.search.centre_line import centre_line
from drawing import Drawing, caption, lit, opened, read, saved, turned
from support import CASES

PICTURES = CASES / "pictures"
THEMES = {  # The floor, the walls and the lines.
    "black lines": ("white", "black", "black"),
    "grey walls": ("white", "#808080", "#ccc"),
    "lines that part the walls": ("white", "#0c3547", "#afd8f8"),
    "white gaps": ("#ddd5d5", "#868679", "white"),
    "dark": ("#222", "#ddd", "#555"),
}


def field(seed=1):
    floor = np.random.default_rng(seed).random((11, 17)) > 0.25
    floor[2, 1] = floor[9, 14] = True
    return Maze(floor, start=(9, 14), goals=[(2, 1)])


def board(maze, theme="black lines", extra=(), margin=0):
    """`maze` as tiles of 20 pixels, with the `extra` tiles in their colours."""
    floor, wall, line = THEMES[theme]
    image = Image.new("RGB", [20 * side + 1 + 2 * margin for side in maze.shape[::-1]], floor)
    tiles = {tile: floor if maze.floor[tile] else wall for tile in np.ndindex(maze.shape)}
    marks = zip((maze.start, *maze.goals), ("#0d0", "#e40"), strict=False) if maze.start else ()
    for (row, col), colour in (tiles | dict(extra) | dict(marks)).items():
        left, top = margin + 20 * col, margin + 20 * row
        ImageDraw.Draw(image).rectangle((left, top, left + 20, top + 20), colour, line)
    return image


def test_the_ruled_tiles_of_the_cases():
    truth = anahori.read(PICTURES / "ruled-tiles.txt")
    assert anahori.read(PICTURES / "ruled-tiles.png", recover_cells=True) == truth
    route = anahori.solve(anahori.read(PICTURES / "ruled-tiles.png"))
    assert (*route.start, *route.goal) == pytest.approx((24, 24, 216, 312), abs=1)
    tiles = dict.fromkeys(map(tuple, ((route.path - 1) // 48).tolist()))
    assert [*tiles] == [*map(tuple, anahori.solve(truth).path.tolist())]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    "maze", [field(), anahori.generate("wilson", cells=(5, 7), seed=1)], ids=["field", "maze"]
)
def test_ruled_tiles_are_read_exactly(maze, theme):
    image = board(maze, theme, margin=50)
    caption(image, "Visualize!  Clear the board", (10, 8), 20, "gray")
    zoomed = image.resize([round(1.37 * side) for side in image.size])
    for data in image, saved(zoomed, "JPEG", quality=80):
        assert read(data, recover_cells=True) == maze


def test_a_board_goes_on_where_a_search_has_coloured_whole_rows():
    maze = field()
    visited = [(tile, "#afeeee") for tile in np.ndindex(4, 17) if maze.floor[tile]]
    assert read(board(maze, "grey walls", visited, margin=50), recover_cells=True) == maze


def test_no_route_runs_along_the_lines_between_wall_tiles():
    floor = field().floor.copy()
    floor[:, 8] = False
    blocked = Maze(floor, start=(9, 14), goals=[(2, 1)])
    assert not anahori.solve(read(board(blocked, "lines that part the walls"))).found


def test_a_walled_board_has_its_openings_as_ends_and_no_way_round():
    maze = opened((4, 6))
    image = board(Maze(np.pad(maze.floor, 2, constant_values=True)))
    assert read(image, recover_cells=True) == maze


def test_searched_tiles_are_floor_and_a_grey_one_is_in_doubt():
    maze = anahori.generate("wilson", cells=(5, 7), seed=1)
    path = [*map(tuple, anahori.solve(maze).path.tolist())]
    assert read(board(maze, extra=dict.fromkeys(path[:9], "#afeeee")), recover_cells=True) == maze
    grey = board(maze, extra={path[9]: "#999"})
    with pytest.raises(MazeError, match="a wall near"):
        read(grey)
    with pytest.raises(MazeError, match="neither wall nor floor"):
        read(grey, recover_cells=True)


def test_the_line_that_is_drawn_on_an_open_board_takes_the_routes_way():
    floor = np.ones((24, 40), bool)
    floor[3:18, 15] = floor[8, 15:24] = floor[12:22, 22] = False
    image = board(Maze(floor, start=(12, 10), goals=[(12, 26)])).crop((0, 0, 790, 468))
    line = centre_line(route := anahori.solve(read(image)))
    assert route.maze.floor[tuple(line.round().astype(int).T)].all()
    assert line[:, 0].min() > 8 * 20


def test_thin_walls_on_squared_paper_are_no_ruling():
    drawing = Drawing(opened(), pitch=20, wall=3, margin=19)
    paper = np.full((*drawing.image().size[::-1], 3), 255, np.uint8)
    paper[::20] = paper[:, ::20] = 205
    assert drawing.follows(anahori.solve(read(Image.fromarray(np.minimum(paper, drawing.image())))))


@pytest.mark.parametrize("light", [lit, lambda image: image], ids=["photo", "scan"])
def test_the_lines_of_lined_paper_are_no_walls(light):
    drawing = Drawing(opened(), pitch=30, wall=3, margin=89)
    paper = np.full((*drawing.image().size[::-1], 3), 255, np.uint8)
    paper[::30] = paper[1::30] = 170
    image = light(Image.fromarray(np.minimum(paper, drawing.image())))
    assert drawing.follows(anahori.solve(read(image)))


@pytest.mark.parametrize(("ink", "wall", "ruling"), [("black", 3, 0), ("red", 1, 128)])
def test_walls_that_differ_from_a_ruling_only_in_width_or_hue_are_not_dropped(ink, wall, ruling):
    drawing = Drawing(opened(), pitch=30, wall=wall, margin=30 - wall // 2, ink=ink)
    pixels = np.array(drawing.image())
    is_ruled = (np.indices(pixels.shape[:2]) % 30 == 0).any(axis=0) & (pixels[..., 1] > 128)
    pixels[is_ruled] = ruling
    assert find_board(Image.fromarray(pixels)) is None


def worksheet(ground, ink="#111", arrows=("#e33", "#e33")):
    """A maze with a shaded floor, on stripes of the two colours of `ground`."""
    drawing = Drawing(opened((6, 8)), 36, 4, 80)
    walls = drawing.image().convert("L")
    rows, cols = np.indices(walls.size[::-1])
    pixels = np.array(ground, float)[(rows + cols) // 40 % 2]
    shade = np.hypot(rows - 190, cols - 226)[..., None] / 200
    pixels[82:-82, 82:-82] = ((245, 250, 220) - shade * (70, 25, 110))[82:-82, 82:-82]
    image = Image.composite(
        Image.fromarray(np.uint8(pixels)), Image.new("RGB", walls.size, ink), walls
    )
    for tile, colour in zip(((-1.6, 1), (13.6, 15)), arrows, strict=True):
        drawing.arrow(image, tile, colour)
    return drawing, image


def test_the_worksheet_of_the_cases():
    cells = anahori.read(PICTURES / "worksheet.jpg", recover_cells=True)
    assert cells == anahori.read(PICTURES / "worksheet.txt")
    route = anahori.solve(anahori.read(PICTURES / "worksheet.jpg"))
    assert (*route.start, *route.goal) == pytest.approx((120, 168, 516, 652), abs=6)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("ink", ["#111", "#141e6e"])
@pytest.mark.parametrize(
    "ground", [[(95, 95, 250), (125, 155, 215)], [(220, 60, 65), (255, 135, 110)]]
)
def test_a_worksheet_on_a_vivid_ground(ground, ink, kind):
    drawing, image = worksheet(ground, ink)
    assert drawing.follows(anahori.solve(read(saved(image, kind))))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("ink", ["#1e50c8", "#9628b4"])
def test_bright_walls_on_a_ground_that_fades_from_sky_to_grass(ink, kind):
    drawing = Drawing(opened((9, 9)), 44, 6, 120)
    walls = drawing.image().convert("L")
    fade = np.linspace((120, 200, 255), (140, 220, 110), walls.height)[:, None]
    ground = Image.fromarray(np.uint8(fade.repeat(walls.width, axis=1)))
    image = Image.composite(ground, Image.new("RGB", walls.size, ink), walls)
    assert drawing.follows(anahori.solve(read(saved(image, kind, quality=90))))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("shade", [160, 180])
def test_a_grey_stretch_of_a_worksheets_outer_wall_is_no_opening(shade, kind):
    drawing, image = worksheet([(250, 220, 90)] * 2)
    y, x = drawing.place(0, 1)
    ImageDraw.Draw(image).rectangle((x - 16, y - 2, x + 15, y + 1), (shade,) * 3)
    with pytest.raises(MazeError, match="whether there is a wall"):
        read(saved(image, kind))


def test_a_green_arrow_starts_and_marks_inside_a_worksheet_still_count():
    drawing, image = worksheet([(250, 220, 90)] * 2, arrows=("#e22", "#2a4"))
    assert read(image).start == pytest.approx(drawing.place(12, 15), abs=6)
    drawing.dot(image, (5, 5), "#0a0")
    drawing.dot(image, (7, 11), "red")
    assert read(image).start == pytest.approx(drawing.place(5, 5), abs=6)


@pytest.mark.parametrize(
    ("number", "ends"), [(1, (305, 835, 780, 1835)), (2, (276, 964, 632, 1964))]
)
def test_real_photos_of_a_sketch(data, number, ends):
    path = data / "pictures" / f"sketch-photo-{number}.jpg"
    route = anahori.solve(anahori.read(path))
    assert (*route.start, *route.goal) == pytest.approx(ends, abs=40)  # Model-labelled.
    with Image.open(path) as image:
        walls = np.asarray(image.convert("L").filter(ImageFilter.BoxBlur(12))) < 70
    assert walls.mean() > 0.03  # The blur leaves the walls, and not the pen's stray strokes.
    assert not walls[tuple(route.path.T)].any()


def test_a_thin_frame_round_thick_walls_shuts_no_opening():
    drawing = Drawing(opened((5, 6)), 50, 20, 40)
    image = drawing.image()
    ImageDraw.Draw(image).rectangle((40, 40, image.width - 41, image.height - 41), None, "#222", 2)
    assert drawing.follows(anahori.solve(read(lit(image, 0.7))))


STYLES = {
    "thin": lambda maze: Drawing(maze, wall=3).image(),
    "askew": lambda maze: Drawing(maze, 24, 3, 70, warp=turned(20, (180, 215))).image(),
    "thick": lambda maze: Drawing(maze, 24, 12).image(),
    "a pixel a tile": lambda maze: Image.fromarray(maze.floor).convert("L"),
    "photo": lambda maze: lit(Drawing(maze, 30, 3, 90).image()),
}


@pytest.mark.parametrize("grey", [145, 170, 190])
@pytest.mark.parametrize("style", STYLES)
def test_a_grey_wall_is_not_crossed_though_the_rest_is_perfect(style, grey):
    maze = opened(seed=2)
    path, floor = anahori.solve(maze).path, maze.floor.copy()
    floor[tuple(path[len(path) // 4 * 2])] = False
    image = Image.blend(STYLES[style](maze), STYLES[style](Maze(floor)), 1 - grey / 255)
    with pytest.raises(MazeError, match=r"a wall near|no way between"):
        read(saved(image, "JPEG", quality=70) if style == "thin" else image)


@pytest.mark.parametrize(("grey", "step"), [(150, 6), (190, 6), (170, 2)])
@pytest.mark.parametrize("style", STYLES)
def test_many_grey_walls_are_no_watermark(style, grey, step):
    maze = opened(seed=2)
    floor, gaps = maze.floor.copy(), np.argwhere(maze.floor[1:-1, 1:-1]) + 1
    floor[tuple(gaps[gaps.sum(axis=1) % 2 == 1][::step].T)] = False
    assert not anahori.solve(Maze(floor), maze.start, maze.goals).found
    image = Image.blend(STYLES[style](maze), STYLES[style](Maze(floor)), 1 - grey / 255)
    with pytest.raises(MazeError, match=r"a wall near|no way between"):
        read(image)


def test_recovered_cells_lose_no_pale_hairline():
    maze = opened(seed=2)
    floor = maze.floor.copy()
    floor[tuple(anahori.solve(maze).path[20])] = False
    for degrees in range(4):
        style = {"pitch": 36, "wall": 1, "margin": 40, "warp": turned(degrees, (200, 250))}
        image = Image.blend(*(Drawing(each, **style).image() for each in (maze, Maze(floor))), 0.3)
        with pytest.raises(MazeError, match="a wall is unclear"):
            read(image, recover_cells=True)


@pytest.mark.parametrize("recover_cells", [False, True])
@pytest.mark.parametrize(
    ("doors", "seen"),
    [([], "no opening"), ([(0, 1)], "only one opening"), ([(0, 1), (0, 9), (10, 7)], "3 openings")],
)
def test_a_maze_without_a_start_says_what_was_seen(doors, seen, recover_cells):
    floor = anahori.generate("wilson", cells=(5, 7), seed=1).floor.copy()
    for door in doors:
        floor[door] = True
    maze = read(Drawing(Maze(floor)).image(), recover_cells=recover_cells)
    with pytest.raises(MazeError, match=f"no start, as its outer wall shows {seen};"):
        anahori.solve(maze)


def test_a_pale_obstacle_in_an_open_field_is_not_crossed():
    image = Image.new("RGB", (400, 300), "white")
    draw = ImageDraw.Draw(image)
    for box in (60, 40, 90, 200), (260, 120, 300, 299), (120, 230, 180, 260):
        draw.rectangle(box, "black")
    draw.ellipse((15, 15, 35, 35), "#0c0")
    draw.ellipse((360, 20, 380, 40), "#d00")
    draw.line((230, 0, 230, 299), "#bbb")
    assert anahori.solve(read(image)).found
    draw.rectangle((190, 0, 205, 220), "#bbb")
    with pytest.raises(MazeError, match="a wall near"):
        read(image)


def test_one_mark_beside_two_openings_is_named_as_the_cause():
    image = board(Maze(opened((4, 6)).floor), extra={(3, 3): "#0d0"})
    with pytest.raises(MazeError, match="a coloured mark and 2 other openings"):
        anahori.solve(read(image))
