"""Exits, links and ice in files, in pipes and in a legend."""

import json
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import anahori
from anahori import Link, Lock, Maze, MazeError, Moves
from anahori.cli.outputs import Destination

VERSION_3 = Path(__file__).parents[1] / "cases" / "version-3"


def ruled(*names):
    exits = (np.arange(16).reshape(4, 4, 1) & [1, 2, 4, 8] != 0)[::-1, ::-1]
    links = [Link((0, 0), (3, 3), 0), Link((1, 2), (0, 1), 2.5)]
    rules = {"exits": exits, "links": links, "ice": np.eye(4, dtype=bool)}
    kept = {name: rules[name] for name in names or rules}
    return Maze(np.ones((4, 4), bool), start=(0, 0), goals=[(3, 3)], **kept)


@pytest.mark.parametrize("suffix", ["json", "png", "svg", "pdf"])
@pytest.mark.parametrize("names", [("exits",), ("links",), ("ice",), ()])
def test_rules_read_back(tmp_path, suffix, names):
    anahori.write(ruled(*names), path := tmp_path / f"maze.{suffix}")
    assert anahori.read(path) == ruled(*names) != Maze(ruled().floor, start=(0, 0), goals=[(3, 3)])
    if suffix == "json":
        assert json.loads(path.read_text())["version"] == 3


@pytest.mark.parametrize("suffix", ["json", "png"])
def test_files_of_version_3(suffix):
    assert anahori.read(VERSION_3 / f"rules.{suffix}") == ruled()


def test_rules_that_change_nothing_are_not_stored(tmp_path):
    plain = anahori.parse("S.G")
    anahori.write(plain, tmp_path / "a.json")
    idle = plain.replace(exits=np.ones((1, 3, 4), bool), ice=np.zeros((1, 3), bool))
    anahori.write(idle, tmp_path / "b.json")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"exits": ["...."] * 3}, '"exits" must be 4 rows'),
        ({"ice": [".x.."] * 4}, r'"ice" must be 4 rows of 4 symbols, each \. or ~'),
        ({"ice": 1}, "wrong value"),
        ({"links": [{"source": [0, 0]}]}, "lacks 'target'"),
        ({"links": [{"source": [0, 0], "target": [9, 9]}]}, "outside the maze"),
        ({"links": [{"source": [0, 0], "target": [1, 1], "cost": -1}]}, "link's cost"),
    ],
)
def test_damaged_rules(tmp_path, change, message):
    parts = json.loads((VERSION_3 / "rules.json").read_text())
    (path := tmp_path / "maze.json").write_text(json.dumps(parts | change))
    with pytest.raises(MazeError, match=message):
        anahori.read(path)


@pytest.mark.parametrize("suffix", ["txt", "npy", "tmj"])
def test_a_format_without_rules_says_so(tmp_path, suffix):
    with pytest.warns(UserWarning, match="the one-way tiles, the links and the ice"):
        anahori.write(ruled(), tmp_path / f"maze.{suffix}")


def test_an_edited_picture_is_not_read_without_its_rules(tmp_path):
    anahori.write(ruled(), path := tmp_path / "maze.svg")
    path.write_bytes(path.read_bytes().replace(b"<title>", b"<title>my "))
    with pytest.raises(MazeError, match="its rules cannot be read"):
        anahori.read(path)


@pytest.mark.parametrize(
    "maze", [ruled("ice"), anahori.parse("S..G").replace(locks=[Lock(((0, 2),), (0, 1))])]
)
def test_a_pipe_keeps_the_rules(tmp_path, capfdbinary, maze):
    with warnings.catch_warnings(action="error"):
        Destination((), None).send(maze)
    (path := tmp_path / "piped").write_bytes(capfdbinary.readouterr().out)
    assert anahori.read(path) == maze


def test_a_route_is_checked_under_its_own_rules(tmp_path):
    maze, path = anahori.parse("G.S.G"), tmp_path / "maze.json"
    jump = anahori.solve(maze, moves=Moves(offsets=[(0, 2)]))
    anahori.write(maze, path, route=jump)
    with pytest.raises(MazeError, match="step 1"):
        anahori.write(maze, path, route=replace(jump, moves=Moves()))
    with pytest.raises(MazeError, match="misses the goal"):
        anahori.write(maze, path, route=replace(jump, visit_all=True))


LEGEND = {"~": "ice", ">": "right", "^": "up", "*": "portal", "a": "key:A", "b": "key:B", "m": 5}


@pytest.mark.parametrize("form", [str, lambda text: text.replace("\n", "\r\n"), str.split])
def test_a_legend_types_every_rule(form):
    maze = anahori.parse(form("S>~*#A\na^m#*A\n.....G"), legend=LEGEND)
    assert maze.links == (Link((0, 3), (1, 4)), Link((1, 4), (0, 3)))
    assert maze.locks == (Lock(((0, 5), (1, 5)), (1, 0)),)
    assert np.argwhere(maze.ice).tolist() == [[0, 2]]
    assert maze.exits[:2, 1].tolist() == [[False, False, False, True], [True, False, False, False]]
    assert np.count_nonzero(~maze.exits) == 6
    assert np.count_nonzero(~maze.floor) == 2
    assert maze.costs[1, 2] == 5


def test_doors_may_be_words_or_take_a_usual_symbol():
    maze = anahori.parse([["S", "key", "gate", "G"]], legend={"key": "key:gate"})
    assert maze.locks == (Lock(((0, 2),), (0, 1)),)
    maze = anahori.parse("SgG$", legend={"g": "key:G", "$": "goal"})
    assert (maze.goals, maze.locks) == (((0, 3),), (Lock(((0, 2),), (0, 1)),))


def test_a_key_without_doors_is_floor():
    assert anahori.parse("S.b.G", legend=LEGEND) == anahori.parse("S...G")


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        ("S*..G", {}, "needs two tiles and has 1"),
        ("S***G", {}, "needs two tiles and has 3"),
        ("SaaAG", {}, "need one key, and the maze has 2 of 'a'"),
        ("SacAG", {"c": "key:A"}, "has 2 of 'a' and 'c'"),
        ("S..AG", {}, "has 0 of 'a'"),
        ("Sa.AG", {"A": "wall"}, "both a door and wall"),
        ("Sa.AG", {"a": "key"}, "'key:X' for the key"),
    ],
)
def test_an_unclear_rule_is_refused(text, more, message):
    with pytest.raises(MazeError, match=message):
        anahori.parse(text, legend=LEGEND | more)
