"""The rules for typed mazes."""

import subprocess
import sys

import numpy as np
import pytest

import anahori
from anahori import Maze, MazeError, parse
from anahori.system.reporting import Listener, listening
from support import drawn

ROWS = ["#######", "#S..#.#", "###.#.#", "#....G#", "#######"]
PLAIN = "\n".join(ROWS)
SPACES = PLAIN.replace(".", " ")
MAZE = drawn("/".join(ROWS))
DIGITS = PLAIN.translate(str.maketrans("#.SG", "1023"))


def each(form, text=PLAIN):
    return "\n".join(form(row) for row in text.split("\n"))


class Notes(Listener, list):
    note = list.append


SAME = {
    **{f"line end {end!r}": PLAIN.replace("\n", end) for end in ("\r", "\r\n", "\r\r\n", "\u2028")},
    "byte order mark": "\ufeff" + PLAIN,
    "tab indent": each("\t{}".format, SPACES),
    "uneven indent": " " + PLAIN,
    "trailing spaces": each("{}  ".format, SPACES),
    "no-break spaces": SPACES.replace(" ", "\xa0"),
    "spaced, with blank floor": each(" ".join, SPACES),
    "spaced unevenly": each(" ".join).replace("S ", "S  "),
    "full-width commas": each("，".join),
    "comma and space": each(", ".join),
    "quoted cells": each(lambda row: ",".join(f'"{tile}"' for tile in row)),
    "spreadsheet": "Plan,,\n,,\n" + each(lambda row: "," + ",".join(row), SPACES).replace(" ", ""),
    "empty tab cells": each("\t".join, SPACES).replace(" ", ""),
    "title of mark letters": "Stage 1\n" + PLAIN,
    "title of mark letters only": "Eggs\n" + SPACES,
    "markdown": "# My maze\n\n```\n" + SPACES + "\n```\n",
    "underlined title": "The cellar\n----------\n" + SPACES,
    "Japanese title": "迷路 No.1\n" + PLAIN,
    "footer": PLAIN + "\n\nS = start, G = goal\n",
    "contest lines": "5 7\n2 2\n4 6\n" + PLAIN,
    "digits": DIGITS,
    "digits under a size": "5 7\n" + each(" ".join, DIGITS),
    "digits under two sizes": "7\n5\n" + DIGITS,
    "digits under a title of digits": "Stage 1-1\n" + DIGITS,
    "digits under a size and two ends": "5 7\n1 1\n3 3\n" + each(" ".join, DIGITS),
    "a rule as wide as the maze": "Cellars\n-------\n" + PLAIN,
    "padded blank lines": f"{' ' * 7}\n{SPACES}\n{' ' * 7}",
    "spaced line art": "+ - + - + - +\n| S     |   |\n+ - +   +   +\n|         G |\n+ - + - + - +",
    "line art without idle posts": "+-----+--+\n|S    |  |\n+--+  +  |\n|       G|\n+--------+",
    "numpy.savetxt": each(lambda row: " ".join(f"{int(tile):.18e}" for tile in row), DIGITS),
    "decimal cells": each(lambda row: ",".join(f"{tile}.0" for tile in row), DIGITS),
    "line art": "+--+--+--+\n|S    |  |\n+--+  +  +\n|       G|\n+--+--+--+",
    "narrow line art": "Maze\n+-+-+-+\n|S  | |\n+-+ + +\n|    G|\n+-+-+-+",
}


@pytest.mark.parametrize("form", SAME)
def test_forms_of_one_maze(form):
    assert parse(SAME[form]) == MAZE


@pytest.mark.parametrize(
    ("wall", "floor"),
    [("🧱", "⬜️"), ("👨‍🌾", "👍🏽"), ("🇯🇵", "🇫🇷"), ("Ｘ", "_"), (" ", ","), (".", "#")],
)
def test_symbols_of_the_user(wall, floor):
    rows = ["S" + wall + floor, floor + floor + "G"]
    assert parse("\n".join(rows), wall=wall, floor=floor) == drawn("S#./..G")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\t\n", "empty"),
        ("\f", "maze"),
        ("2,02\n1000\n0112,12\n010\n\n2\n ", "line 3 has 7 tiles"),
        ("S?G", r"'\?' at line 1, column 2"),
        ("Title\n\n  S.#\n  .猫G", "'猫' at line 4, column 4"),
        (PLAIN.replace("#S.", "#S,"), "',' at line 2, column 3"),
        (PLAIN[:-1] + "x", "'x' at line 5, column 7"),
        (PLAIN[1:], "line 1 has 6 tiles where other rows have 7"),
        (PLAIN[:-3], "line 5 has 4 tiles"),
        (SPACES.replace("#S", "#S "), "line 2 has 8 tiles"),
        (PLAIN.replace("#S.", "#S "), "line 2 has a blank for tile 3"),
        (each(" ".join).replace("S .", "S  "), "line 2 has 6 tiles"),
        ("#,#,#\nS,..,G", r"'\.\.' at line 2, column 3"),
        ("#DIV/0!" + each(",".join, DIGITS)[1:], "'#DIV/0!' at line 1, column 1"),
        (",1,1\n0,0,", "line 1 has a blank for tile 1"),
        (each(",".join, DIGITS)[1:], "line 1 has a blank for tile 1"),
        ("S.G\n\n...", "line 2 is blank"),
        ("S.G\n.s.", "two starts, at line 1, column 1 and at line 2, column 2"),
        (DIGITS.replace("10000", "13000"), "whether '3' at line 4"),
        ("000\n010\n000", "`wall"),
        ("10111\n10101\n11101", "`wall"),
        ("S.G\n.o.\n..o", "'o' at line 2, column 2.*`wall"),
        ("S*G\n#*#\n#*#", r"`wall='\*'`"),
        ("S.#G\n.o#.\n..#.", "`wall"),
        ("S...\n.o..\n..#G", "`wall"),
        ("S.&", "two starts"),
        ("S*.G", "`wall"),
        ("S*G\n.*.\n#..", "`wall"),
        ("S-#G\n--#-\n---", "line 3 has 3 tiles"),
        ("+--+--+\n| S |G|\n+--+--+", "line 2 is out of step"),
        ("+--+--+\n|S   G|\n+--+- +", "line 3 is out of step"),
        ("+--+--+\n|S   G|", "line 2 is out of step"),
        ("#" * 40_000 + "\n#" * 40_000, "past the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text)


@pytest.mark.parametrize(
    "rows", ["S..G", "S/./G", "G.S..G", "...", "#", "S", "S#/#G", "../..", "S../...", "#.#.#"]
)
def test_any_shape(rows):
    assert parse(rows.replace("/", "\n")) == drawn(rows)


@pytest.mark.parametrize(
    ("rows", "start", "goals"),
    [
        ("#...###/#.....#/#####.#", (0, 2), [(2, 5)]),
        ("####/#.../..##/####", (1, 3), [(2, 0)]),
        ("..###/....#/###.#", (0, 0), [(2, 3)]),
        ("#####/#S.../#####", (1, 1), [(1, 4)]),
        ("#####/#G.../#####", (1, 4), [(1, 1)]),
        ("#####/S..../#####", (1, 0), [(1, 4)]),
        ("#.###/#.S../#####", (1, 2), []),
        ("#.#.#/#..../#####", None, []),
        ("#.###/#...#/#####", None, []),
    ],
)
def test_openings_stand_for_missing_ends(rows, start, goals):
    maze = parse(rows.replace("/", "\n"))
    assert (maze.start, list(maze.goals)) == (start, goals)


@pytest.mark.parametrize(
    ("text", "start", "goals"),
    [
        ("&", (0, 0), [(0, 0)]),
        ("G.&", (0, 2), [(0, 0), (0, 2)]),
        ("###\n#S#\n###", (1, 1), [(1, 1)]),
    ],
)
def test_a_start_that_is_also_a_goal(text, start, goals):
    maze = parse(text)
    assert (maze.start, list(maze.goals)) == (start, goals)


def test_marks_under_their_key_are_floor():
    with listening(notes := Notes()):
        assert parse("S*G\n**o\nKey: * route, o visited\n") == drawn("S.G/...")
    assert notes == []


@pytest.mark.parametrize("text", ["*" * 35, SAME["line art"], "*******\n" * 5])
def test_max_tiles_is_checked_before_the_tiles_are_looked_at(text):
    with pytest.raises(MazeError, match="limit of 34 tiles"):
        parse(text, max_tiles=34)


def test_a_trimmed_row_of_spaces_is_a_corridor():
    with pytest.raises(MazeError, match=r"line 2 is blank.*`floor=' '`"):
        parse("#####\n\n#####")
    assert parse("#####\n\n#####", floor=" ") == drawn("#####/S...G/#####")


def test_a_full_row_of_spaces_is_the_edge_of_an_open_field():
    assert parse("S#G\n # \n   \n") == drawn("S#G/.#./...")


def test_a_cheapest_route_that_passes_its_goal_diagonally():
    assert parse(".G*\nS.*\n.*.") == drawn(".G./S../...")


def test_a_size_line_of_ones_over_symbols_of_the_user():
    assert parse("2\n10\nS  XXX   G\nXX     XXX", wall="X") == drawn("S..###...G/##.....###")


def test_micromouse_with_several_goals():
    maze = parse("o---o---o\n| G   G |\no   o---o\n| S     |\no---o---o")
    assert maze == drawn("#####/#G.G#/#.###/#S..#/#####")


def test_one_digit_named_gives_the_other():
    zero_is_wall = drawn("S#/.G")
    assert parse("20\n13", wall="0") == parse("20\n13", floor="1") == zero_is_wall


def test_a_size_line_made_of_maze_digits():
    assert parse("3 3\n010\n010\n000", wall="1") == drawn(".#./.#./...")


def test_skipped_lines_are_noted():
    with listening(notes := Notes()):
        parse("Level 3\n\n" + PLAIN + "\nthe end")
    assert notes == ["Skipped as not part of the maze: line 1 ('Level 3'), line 8 ('the end')."]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp932"])
def test_other_encodings_are_asked_for(tmp_path, encoding):
    path = tmp_path / "maze"
    path.write_bytes(("めいろ\n" * (encoding == "cp932") + PLAIN).encode(encoding))
    with pytest.raises(MazeError, match="`encoding`"):
        anahori.read(path)
    with pytest.raises(MazeError, match="unknown `encoding`"):
        anahori.read(path, encoding="klingon")
    assert anahori.read(path, encoding=encoding) == MAZE


@pytest.mark.parametrize("options", [{"wall": 1}, {"wall": "x", "floor": "xy"}])
def test_bad_options(options):
    with pytest.raises(MazeError, match="wall"):
        parse(PLAIN, **options)


def test_long_text_outside_ascii():
    maze = Maze(np.random.default_rng(1).random((700, 700)) < 0.6)
    assert parse(str(maze).replace("#", "■").replace(".", "□")) == maze


@pytest.mark.processes
def test_plain_text_loads_no_heavy_library():
    code = "import anahori, sys; anahori.parse('S.G'); print({'PIL', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_long_rows_of_one_number():
    assert parse(("1.000000e+00 " * 50 + "\n") * 20, floor="1").floor.shape == (20, 50)
