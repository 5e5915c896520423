"""A page's replay under rules: keys, ice, jumps and hexagons."""

import io

import numpy as np
from PIL import Image

import anahori
from anahori.render import palette
from anahori.render.lattice import HEXAGONS
from anahori.render.player import describe_signs

LEGEND = {"~": "ice", ">": "right", "*": "portal", "a": "key:A", "b": "key:B"}


def replayed(visit, tmp_path, text, **options):
    route = anahori.solve(anahori.parse(text, legend=LEGEND), **options)
    anahori.write(route.maze, path := tmp_path / "replay.html", route=route)
    tab = visit(path.as_uri())
    tab.settle()
    return tab


def where(tab, colour):
    shot = Image.open(io.BytesIO(tab.page.locator("canvas").screenshot())).convert("RGB")
    return abs(np.asarray(shot, int) - colour).max(axis=-1) < 4


def test_the_keys_held_are_counted(visit, tmp_path):
    tab = replayed(visit, tmp_path, "bAS.aBG", method="bfs")
    count = tab.page.locator("[data-count=keys]")
    assert (count.text_content(), tab.page.locator(".held i").count()) == ("2", 2)
    assert where(tab, palette.route_ramp()[-1]).sum() > 100
    tab.press("To the beginning")
    seen = [count.text_content()]
    for _ in range(6):
        tab.press("Step forward")
        seen.append(count.text_content())
    assert (seen[0], seen[-1]) == ("0", "1")


def test_ice_shows_and_a_jump_is_dotted(visit, tmp_path):
    tab = replayed(visit, tmp_path, "S~~*#######*G\n#####~#######")
    assert min(where(tab, colour).sum() for colour in (palette.ICE, palette.VISITED_ICE)) > 500
    assert np.count_nonzero(np.diff(where(tab, palette.ROUTE).any(axis=0))) > 20


def test_hexagons_are_drawn_and_pointed_at(visit, tmp_path):
    tab = replayed(visit, tmp_path, "#####\n#S..#\n#..G#\n#####", moves=6)
    rows, cols = np.nonzero(where(tab, palette.WALL))
    height, width = HEXAGONS.extent((4, 5))
    scale = np.ptp(cols) / width
    assert abs(np.ptp(rows) / scale - height) < 0.1
    for tile in (1, 0), (2, 2), (3, 4):
        x, y = scale * (HEXAGONS.centres(tile) + np.array([0.4, 0])) + (cols.min(), rows.min())
        tab.page.locator("canvas").hover(position={"x": x, "y": y})
        tab.settle()
        assert (
            tab.page.locator(".readout").text_content().startswith("row {}, col {}".format(*tile))
        )


def test_a_crowd_of_signs_is_sent_briefly_and_drawn(visit, tmp_path):
    text = "\n".join(["S" + ">" * 58 + "G", *[">" * 60] * 39, *["." * 60] * 5])
    (crowd,) = describe_signs(anahori.parse(text, legend=LEGEND))["signs"]
    assert (len(crowd["places"]), len(crowd["sizes"]), crowd["names"]) == (2398, 1, [""])
    rows, cols = np.nonzero(where(replayed(visit, tmp_path, text), palette.paint("slate")))
    assert abs(np.ptp(rows) / np.ptp(cols) - 40 / 60) < 0.03
