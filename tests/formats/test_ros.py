"""ROS maps, their frames, and the room that a robot needs."""

import io
import json
import math
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import anahori
from anahori import MazeError
from anahori.files.reading import decode
from anahori.model.frame import Frame
from anahori.readers.clearance import for_robot
from anahori.readers.folder import MemoryFolder
from anahori.readers.options import ReadOptions
from anahori.system.disk import NamedBytes
from support import CASES

ROS = CASES / "ros"
SHADES = np.asarray(Image.open(ROS / "room.pgm"))
FREE = SHADES == 254


def saved(pixels=SHADES, picture="map.png", **settings):
    Image.fromarray(pixels).save(picture)
    usual = {"image": picture, "resolution": 0.5, "origin": [-1, 2, 0], "free_thresh": 0.196}
    lines = (f"{key}: {value}\n" for key, value in (usual | settings).items() if value is not None)
    Path("site.yaml").write_text("".join(lines))
    return "site.yaml"


@pytest.mark.parametrize(
    ("name", "tiles", "steps"),
    [
        ("room.yaml", 43, 12),
        ("room-old-saver.yaml", 43, 12),
        ("room-grey-is-free.yaml", 72, 4),
        ("room.pgm", 43, 12),
    ],
)
def test_the_room(name, tiles, steps):
    maze = anahori.read(ROS / name, start=(3, 3), goals=[(3, 7)])
    assert (maze.floor.sum(), anahori.solve(maze).steps) == (tiles, steps)
    assert maze.frame.to_metres((3, 3)).tolist() == [0.75, 4.75]


@pytest.mark.parametrize(
    ("pixels", "settings"),
    [
        (255 - SHADES, {"negate": 1}),
        (255 - SHADES, {"negate": "true"}),
        (SHADES, {"mode": "scale", "resolution": "5e-1"}),
        (SHADES, {"image": "/home/robot/maps/map.png"}),
        (SHADES.astype(np.uint16) * 257, {}),
        (np.dstack([SHADES] * 3), {}),
        (np.dstack([SHADES * 0 + 255, FREE * np.uint8(55) + 200]), {"mode": "scale"}),
        (np.where(FREE, 0, 100).astype(np.uint8), {"mode": "raw"}),
        (np.where(FREE, 0, 255).astype(np.uint8), {"mode": "raw", "negate": 1}),
        (SHADES, {"free_thresh": "0.250000"}),
        (np.dstack([SHADES] * 3), {"free_thresh": 0.25}),
        (np.where(FREE, 204, 203).astype(np.uint8), {"free_thresh": 0.2}),
        (np.where(FREE, 255, 254).astype(np.uint8), {"free_thresh": 0}),
        (np.where(FREE, 205, 0).astype(np.uint8), {"free_thresh": 0.25, "mode": "scale"}),
    ],
)
def test_settings(pixels, settings):
    maze = anahori.read(saved(pixels, **settings))
    assert np.array_equal(maze.floor, FREE)
    assert maze.frame == Frame(0.5, (-1, 2, 0), 9)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"image": "other.pgm"}, "other.pgm.*missing"),
        ({"resolution": None}, "lacks resolution"),
        ({"resolution": 0}, "above 0"),
        ({"resolution": "0,5"}, "resolution.*'0,5'"),
        ({"origin": [1, 2]}, "x, y, yaw"),
        ({"origin": "[1, 2, nan]"}, "x, y, yaw"),
        ({"origin": "[1, 2"}, "not valid"),
        ({"mode": "binary"}, "trinary"),
        ({"negate": 2}, "0 or 1"),
        ({"free_thresh": 19.6}, "from 0 to 1"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(MazeError, match=message):
        anahori.read(saved(**settings))


def test_a_picture_is_read_through_the_file_that_names_it():
    saved(free_thresh=0.3)
    Path("other.yaml").write_text("resolution: [")
    assert anahori.read("map.png").floor.sum() == 72
    shutil.copy("site.yaml", "twin.yml")
    with pytest.raises(MazeError, match=r"site\.yaml and twin\.yml"):
        anahori.read("map.png")


@pytest.mark.parametrize("name", ["bare.pgm", "bare.png"])
def test_a_bare_picture(name):
    Image.fromarray(SHADES).save(name)
    assert np.array_equal(anahori.read(name).floor, FREE)
    with pytest.raises(MazeError, match=r"\.yaml"):
        anahori.read(name, robot_radius=0.2)


def test_bytes_alone_open_no_path(cli, monkeypatch):
    data = Path(saved(image=Path("map.png").resolve())).read_bytes()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    status, _, err = cli("convert", "-", "-")
    assert (status, "'map.png', which did not come with it" in err) == (2, True)
    uploads = MemoryFolder([NamedBytes("map.png", Path("map.png").read_bytes())])
    assert np.array_equal(decode(data, "site.yaml", ReadOptions(), uploads).floor, FREE)


@given(
    st.integers(0, 999), st.floats(0, 6) | st.sampled_from([0.5, 1, math.sqrt(0.5), 2.5, 5, 1e200])
)
def test_clearance_is_euclidean(seed, radius):
    floor = np.random.default_rng(seed).random((17, 23)) < 0.98
    walls = np.argwhere(~np.pad(floor, 1)) - 1
    gaps = abs(np.indices(floor.shape).reshape(2, -1).T[:, None] - walls) - 0.5
    squared = (gaps.clip(0) ** 2).sum(axis=2).min(axis=1).reshape(floor.shape)
    fits = floor & (squared >= min(radius, 99) ** 2 - 1e-10)
    maze = anahori.Maze(floor, frame=anahori.Frame(0.1, (0, 0, 0), len(floor)))
    if fits.any():
        assert np.array_equal(for_robot(maze, radius * 0.1).floor, fits)
    else:
        with pytest.raises(anahori.MazeError, match="lower `robot_radius`"):
            for_robot(maze, radius * 0.1)


def test_a_robot_does_not_fit_a_narrow_door():
    pixels = np.full((20, 31), 254, np.uint8)
    pixels[:8, 15] = pixels[13:, 15] = 0
    ends = {"start": (10, 5), "goals": [(10, 25)]}
    name = saved(pixels, resolution=0.05)  # The door is 0.25 m wide.
    assert anahori.solve(anahori.read(name, robot_radius=0.125, **ends)).steps == 20
    assert not anahori.solve(anahori.read(name, robot_radius=0.13, **ends)).found


@pytest.mark.parametrize("negate", [0, 1])
@pytest.mark.parametrize("free", [0, 0.196, 0.2, 0.3, 0.4, 0.6, 0.64])
def test_every_shade_is_freed_as_by_nav2(free, negate):
    shades = np.arange(256, dtype=np.uint8).reshape(16, 16)
    light = shades.astype(np.float32) / np.float32(255)  # It computes in single precision.
    expected = (light if negate else 1 - light) <= np.float32(free)
    name = saved(shades, free_thresh=free, negate=negate)
    assert np.array_equal(anahori.read(name).floor, expected)


@pytest.mark.parametrize("floor", ["unknown", "205", "254, 205"])
def test_floor_lets_routes_cross_unknown_space(floor):
    Image.fromarray(SHADES).save("bare.pgm")
    for path in ROS / "room-old-saver.yaml", ROS / "room.yaml", "bare.pgm":
        assert np.array_equal(anahori.read(path, floor=floor).floor, SHADES > 0)


@pytest.mark.parametrize(
    ("mode", "pixels"),
    [("raw", [[0, 50, 100, 255]]), ("scale", [[(254, 255), (150, 255), (0, 255), (205, 0)]])],
)
def test_what_is_partly_occupied_is_not_unknown(mode, pixels):
    name = saved(np.array(pixels, np.uint8), mode=mode)
    assert anahori.read(name, floor="unknown").floor.tolist() == [[True, False, False, True]]


@pytest.mark.parametrize("options", [{"wall": "dark"}, {"floor": "light"}, {"floor": "256"}])
def test_options_that_do_not_suit_a_map(options):
    with pytest.raises(MazeError, match="only unknown, or shades"):
        anahori.read(saved(), **options)


def test_it_notes_that_the_old_savers_grey_stays_unknown(cli):
    assert "--floor" in cli("convert", saved(free_thresh=0.25), "-")[2]
    assert "unknown space" in cli("convert", saved(free_thresh=0.25), "-")[2]
    assert "unknown space" not in cli("convert", "site.yaml", "-", "--floor", "unknown")[2]
    assert "unknown space" not in cli("convert", saved(), "-")[2]


def test_yaw_turns_the_map_about_its_corner():
    frame = Frame(1, (10, 20, math.pi / 2), 4)
    assert frame.to_metres((3, 2)).tolist() == pytest.approx([9.5, 22.5])
    tiles = np.argwhere(np.ones((4, 5)))
    assert np.array_equal(frame.to_tile(frame.to_metres(tiles)), tiles)
    assert Frame(0.05, (0, 0, 0), 4).to_tile((0.15, 0)) == (3, 3)
    with pytest.raises(MazeError, match="x, y"):
        frame.to_tile((1, math.nan))


@pytest.mark.parametrize("name", ["stored.json", "stored.png"])
def test_the_frame_comes_back(name):
    maze = anahori.read(saved(origin=[-1, 2, 0.3]))
    anahori.write(maze, name)
    again = anahori.read(name)
    assert (again, again.frame) == (maze, maze.frame)


def test_the_command_takes_and_prints_metres(cli):
    command = "solve", ROS / "room.yaml", "--metres", "--start", "0.75,4.75", "--goal"
    _, out, err = cli(*command, "2.9,4.6", "--json")
    route = json.loads(out)
    assert (route["metres"], route["start"], route["goal"]) == (6, [0.75, 4.75], [2.75, 4.75])
    assert "6 m in 12 steps from (0.75, 4.75)" in err
    assert cli(*command, "2.9,4.6", "--path")[1].splitlines()[-1] == "2.75,4.75"
    assert "outside the map" in cli(*command, "-5,0")[2]
    assert "--metres" in cli("solve", ROS / "room.yaml", "--start", "0.75,4.75")[2]
    assert ".yaml" in cli("solve", CASES / "reference.txt", "--metres")[2]
