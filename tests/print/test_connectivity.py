"""What is connected in a picture is what is connected in the maze."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image, ImageChops, ImageDraw
from scipy import ndimage

import anahori
from anahori import Maze
from anahori.files.scenes import make_scene
from anahori.files.writing import encode
from anahori.render import palette
from anahori.render.contours import enclosed
from anahori.render.panel_layout import compose
from anahori.render.tiles.corridors import find_corridors
from support import CASES, drawn

SCALE = 12
GRIDS = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=7), fill=st.nothing())
PLAIN = anahori.read(CASES / "forms" / "plain.txt").floor


def edited(floor, *tiles):
    floor = floor.copy()
    for tile in tiles:
        floor[tile] ^= True
    return floor


@st.composite
def edited_mazes(draw):
    """Corridor mazes of any size and turn, with tiles flipped and with cells filled in."""
    size = draw(st.tuples(st.integers(5, 10), st.integers(5, 10)))
    ends, seed = draw(st.sampled_from(["farthest", "border"])), draw(st.integers(0, 99))
    tiles = st.tuples(*(st.integers(0, side - 1) for side in size))
    floor = anahori.generate(size=size, ends=ends, seed=seed).floor
    floor = edited(floor, *draw(st.lists(tiles, max_size=2)))
    for row, col in draw(st.lists(tiles, max_size=2)):
        floor[row & ~1 : (row | 1) + 2, col & ~1 : (col | 1) + 2] = False
    return np.rot90(floor[draw(st.integers(0, 1)) :], draw(st.integers(0, 3)))


def from_png(data, layout):
    [(x, y, _)] = layout.figures
    return Image.open(io.BytesIO(data)), (round(y * SCALE), round(x * SCALE))


def from_pdf(data, layout):
    with pypdfium2.PdfDocument(data) as document:
        page = document[0]
        unit, _, _, _, x, y = next(page.get_objects()).get_matrix().get()
        zoom = SCALE / unit
        return page.render(zoom).to_pil(), ((page.get_height() - y) * zoom, x * zoom)


def from_svg(data, layout):
    """Paint the paths as the SVG standard says. Without ends, all have straight sides."""
    [(x, y, _)] = layout.figures
    size = round(layout.width * SCALE), round(layout.height * SCALE)
    image = Image.new("RGB", size, "white")
    for path in ElementTree.fromstring(data).iterfind(".//{*}path"):
        inside, strokes = Image.new("1", size), Image.new("1", size)
        for commands in path.get("d").split("M")[1:]:
            first, *moves = re.findall(r"[hv]?[-0-9. ]+", commands)
            points = [np.add(np.array(first.split(), float), (x, y))]
            for move in moves:
                points.append(points[-1] + np.eye(2)["hv".index(move[0])] * float(move[1:]))
            points = np.array(points + points[:1] * commands.endswith("z")) * SCALE
            ring = Image.new("1", size)
            ImageDraw.Draw(ring).polygon(points.ravel().tolist(), 1)
            inside = ImageChops.logical_xor(inside, ring)
            half = float(path.get("stroke-width", 0)) * SCALE / 2
            for ends in np.stack([points[:-1], points[1:]], axis=1):
                box = *ends.min(axis=0) - half, *ends.max(axis=0) + half
                ImageDraw.Draw(strokes).rectangle(box, 1)
        for paint, mask in (path.get("fill"), inside), (path.get("stroke", "none"), strokes):
            if paint != "none":
                image.paste(paint, mask=mask)
    return image, (y * SCALE, x * SCALE)


def seen(floor, suffix, style):
    """Which pixels within the outer wall are blank, and the pixel at the middle of each tile."""
    maze, name = Maze(floor), f"a.{suffix}"
    data = encode(maze, name, style=style, scale=SCALE)[name]
    middles = np.indices(floor.shape) + 0.5
    if suffix == "png" and style != "lines":
        pixels = np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))
        return (pixels == palette.FLOOR).all(axis=2), (middles * SCALE).astype(int)
    layout = compose(make_scene(maze, style=style))
    image, corner = {"png": from_png, "pdf": from_pdf, "svg": from_svg}[suffix](data, layout)
    figure, (top, left) = layout.figures[0][2], map(round, corner)
    box = np.s_[top : top + int(figure.height * SCALE), left : left + int(figure.width * SCALE)]
    # Ink is widened by a pixel, so that a thin wall is found wherever it was rounded to.
    blank = ndimage.minimum_filter(np.asarray(image.convert("L")), 3)[box] > 245
    if style != "tiles" and (corridors := find_corridors(floor)):
        middles -= np.reshape([corridors.top, corridors.left], (2, 1, 1)) + 0.5
    return blank, np.clip(middles * SCALE, 0, np.reshape(blank.shape, (2, 1, 1)) - 1).astype(int)


@pytest.mark.parametrize("style", ["auto", "lines", "tiles"])
@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
@settings(max_examples=40)
@given(floor=GRIDS | edited_mazes() | edited_mazes())
@example(floor=edited(PLAIN, (1, 3)))
@example(floor=edited(PLAIN, (1, 1), (0, 1)))
@example(floor=edited(PLAIN, (3, 5), (2, 5), (4, 5)))
@example(floor=drawn("#####/#...#/#.###/###.#").floor)
def test_a_picture_connects_what_the_maze_connects(floor, suffix, style):
    blank, middles = seen(floor, suffix, style)
    areas, regions = ndimage.label(blank)[0], ndimage.label(floor)[0]
    shown = areas[tuple(middles)]
    pairs = set(zip(regions[floor].tolist(), shown[floor].tolist(), strict=True))
    assert shown[floor].all()
    assert len(pairs) == regions.max() == len(set(shown[floor]))
    # A wall tile is inked, or it is part of the page around the maze.
    around = np.concatenate([areas[[0, -1]], areas[:, [0, -1]]], axis=None)
    assert set(shown[~floor]) <= {0, *around} - set(shown[floor])


@given(GRIDS)
def test_enclosed_parts_are_the_holes_that_scipy_fills(region):
    assert np.array_equal(enclosed(region), ndimage.binary_fill_holes(~region) & region)


@pytest.mark.parametrize("scale", [1, 2, 3, 4])
def test_a_small_picture_keeps_its_corridors_open(scale):
    floor = edited(PLAIN, (1, 3))
    data = encode(Maze(floor), "a.png", style="lines", scale=scale)["a.png"]
    blank = np.asarray(Image.open(io.BytesIO(data)).convert("L")) > 245
    assert ndimage.label(blank)[1] == ndimage.label(floor)[1] + 1


@st.composite
def mazes_with_ends_beside_solid_cells(draw):
    """Corridor mazes with cells filled in, whose ends are stubs of passage that stop at those."""
    inside = draw(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=5), fill=st.nothing()))
    assume(inside.any())
    floor = anahori.generate(mask=inside, seed=draw(st.integers(0, 9))).floor.copy()
    cells = np.zeros_like(floor)
    cells[1::2, 1::2] = inside
    stubs = ndimage.convolve(
        cells.astype(int), ndimage.generate_binary_structure(2, 1), mode="constant"
    )
    places = st.sampled_from(np.argwhere((stubs == 1) & ~cells).tolist())
    start, goal = map(tuple, draw(st.lists(places, min_size=2, max_size=2, unique_by=tuple)))
    floor[start] = floor[goal] = True
    return Maze(floor, start=start, goals=[goal])


@settings(max_examples=200)
@given(mazes_with_ends_beside_solid_cells())
@example(drawn("#########/#.S###G.#/#.#####.#/#.#.....#/#########"))
@example(drawn("#######/#.S####/#.#####/#.#####/#.###G#/#.....#/#######"))
def test_an_end_is_drawn_as_an_opening_only_where_it_faces_away_from_the_maze(maze):
    [(_, _, figure)] = compose(make_scene(maze)).figures
    if figure.corridor == 1:  # Filled shapes show every tile of wall.
        return
    pieces = ndimage.label(maze.floor[1::2, 1::2])[0]
    doors = []
    for end in np.array([maze.start, *maze.goals]):
        for step in np.array([(-1, 0), (1, 0), (0, -1), (0, 1)]):
            cell = end - step
            if (cell % 2).all() and (cell > 0).all() and (cell < maze.shape).all():
                doors += [(end, step, pieces[tuple(cell // 2)])] * int(maze.floor[tuple(cell)])
    cells = 2 * np.argwhere(np.isin(pieces, [piece for _, _, piece in doors])) + 1
    holes = np.pad(ndimage.binary_fill_holes(pieces > 0), 1)  # They are drawn filled.
    for end, step, _ in doors:
        if holes[tuple((end + step) // 2 + 1)]:
            continue
        assert not ((cells - end) @ step > abs((cells - end) @ step[::-1])).any()


def test_only_an_end_may_open_onto_a_solid_cell():
    floor = drawn("#######/#...###/#.#.###/#.#..##/#######").floor
    assert find_corridors(floor) is None
    assert find_corridors(floor, [(3, 4)]) is not None


def test_decoration_beside_an_opening_does_not_cost_a_mask_its_thin_walls():
    maze = anahori.generate(mask=["#..", "...", "###", "###"], ends="border", seed=1)
    assert find_corridors(maze.floor, [maze.start, *maze.goals]) is not None


@pytest.mark.parametrize("search", [anahori.solve, anahori.longest])
def test_a_masked_maze_keeps_thin_walls_and_a_blank_outside(diamond, search):
    maze = anahori.generate(mask=diamond, cells=15, ends="border", seed=1)
    [(_, _, figure)] = compose(make_scene(maze, search(maze))).figures
    assert figure.corridor > 1
    assert not any(shape.lines for shape in figure.shapes if shape.region)
