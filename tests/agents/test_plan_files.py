"""`anahori plan`, the files that it writes, and the warehouse example."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import anahori
from anahori.cli import run
from anahori.render.agents import colours_of
from plan_oracle import fault_in, plain, steps_of
from support import ROOT, drawn

BAY = drawn("...../##.##")


@pytest.fixture(autouse=True)
def _files():
    Path("bay.map").write_text("type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n")
    Path("bare.map").write_text("type octile\nheight 2\nwidth 5\nmap\n.....\n@@@@@\n")
    rows = "0 0 4 0", "4 0 0 0", "1 0 0 0"
    Path("a.scen").write_text("version 1\n" + "".join(f"0 m 5 2 {row} 4\n" for row in rows))


def test_a_scenario_as_json(capsys):
    assert run(["plan", "bay.map", "a.scen", "--agents", "2", "-o", "a.json", "--json"]) == 0
    printed, written = json.loads(capsys.readouterr().out), json.loads(Path("a.json").read_text())
    assert printed.items() <= written.items()
    assert (written["cost"], written["lower_bound"], written["optimal"]) == (11, 8, True)
    rows = written["positions"]
    assert rows[0] == written["starts"] == [[0, 0], [0, 4]] == rows[-1][::-1]
    for time in range(written["makespan"]):
        assert fault_in(plain(rows[time]), plain(rows[time + 1]), steps_of(BAY)) is None


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("bare.map a.scen --agents 2 -o a.gif", 1, "no plan exists"),
        ("bay.map a.scen --agents 2 --seconds 1e-9", 2, "gave up.*raise --seconds"),
        ("bay.map a.scen", 2, "agents 1 and 2 have the same goal"),
        ("bay.map a.scen --agents 4", 2, "--agents must be a whole number from 1 to 3"),
        ("bay.map", 2, "how many agents"),
        ("bay.map --agents 7", 2, "room for 6"),
        ("bay.map --agents 2 -o a.png", 2, "use .json, .html or .gif"),
    ],
)
def test_other_endings(words, status, message, capsys):
    assert run(["plan", *words.split()]) == status
    assert re.search(message, "".join(capsys.readouterr()))
    assert not Path("a.gif").exists()


def test_a_seed_repeats_random_ends_and_their_plan():
    anahori.write(anahori.generate("cave", size=21, seed=1), "cave.txt")
    for name in "one.json", "two.json":
        assert run(f"plan cave.txt --agents 30 --seed 5 --work 9 --moves 8 -o {name}".split()) == 0
    assert Path("one.json").read_bytes() == Path("two.json").read_bytes()


def test_in_a_gif_an_agent_glides_to_the_ring_of_its_colour():
    plan = anahori.plan(drawn("..../...."), [(0, 0), (1, 3)], [(0, 3), (1, 0)])
    anahori.write_plan(plan, "a.gif")
    with Image.open("a.gif") as gif:
        tile, middles = gif.width // 4, []
        for frame in range(gif.n_frames):
            gif.seek(frame)
            pixels = np.asarray(gif.convert("RGB"))[:tile].astype(int)
            has_colour = abs(pixels - colours_of(plan)[0]).max(axis=2) < 12
            assert has_colour[:, 3 * tile :].any()
            middles.append(has_colour[tile // 2].argmax() / tile)
    assert np.diff(middles[:10]) == pytest.approx([0.25] * 9, abs=0.04)


@pytest.mark.parametrize("options", [{"grid": "round", "layers": 2}, {"grid": "weave"}], ids=str)
def test_agents_lie_on_the_cells_of_a_gif(options):
    maze = anahori.generate(cells=4, seed=1, **options)
    cells = np.arange(maze.place_count)
    plan = anahori.plan(maze, cells, cells)
    anahori.write_plan(plan, "a.gif")
    with Image.open("a.gif") as gif:
        pixels = np.asarray(gif.convert("RGB")).astype(int)
    for colour in colours_of(plan):
        assert (abs(pixels - colour).max(axis=2) < 16).sum() > 50


def test_there_is_nothing_to_draw_without_a_plan():
    none = anahori.plan(drawn(".#."), [(0, 0)], [(0, 2)])
    with pytest.raises(anahori.MazeError, match="nothing to draw"):
        anahori.write_plan(none, "a.html")
    anahori.write_plan(none, "a.json")
    written = json.loads(Path("a.json").read_text())
    assert (written["positions"], written["cost"], written["lower_bound"]) == ([], None, None)


def test_the_warehouse_example(capsys):
    runpy.run_path(str(ROOT / "examples" / "warehouse.py"), run_name="__main__")
    assert int(re.search(r"(\d+) deliveries", capsys.readouterr().out)[1]) > 500
    assert Path("warehouse.html").exists()
