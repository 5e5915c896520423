"""Roles that are read from a maze's structure, and the forms that hold a maze."""

import json
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anahori
from anahori import Maze, MazeError, parse
from anahori.system.reporting import Listener, listening
from support import drawn

ROWS = ["#######", "#S..#.#", "###.#.#", "#....G#", "#######"]
PLAIN = "\n".join(ROWS)
MAZE = drawn("/".join(ROWS))


class Notes(Listener, list):
    note = list.append


def spelt(symbols, text=PLAIN):
    """`text` with other symbols for wall, floor, start and goal."""
    return text.translate(dict(zip(b"#.SG", symbols, strict=True)))


def cells(symbols, text=PLAIN):
    return [[dict(zip("#.SG", symbols, strict=True))[tile] for tile in row] for row in text.split()]


def table(rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows)


DIGITS = cells([1, 0, 2, 3])
SAME = {
    **{
        symbols: spelt(symbols)
        for symbols in (
            *("X.SG", "XOSE", "% P.", "*0AB", "1.SF", "0 SG", ". SG", "#1SG", "#oSG", "o SG"),
            *("# ox", "+-SG", "|_SG", "@.12", "0123", "1029", "▓░☺♥", "壁道始終", "# 12", "#012"),
        )
    },
    "joined emoji": table(cells(["👨‍🌾", "👍🏽", "🐭", "🧀"]), ""),
    "emoji and double spaces": table(cells(["🧱", "  ", "🐭", "🧀"]), ""),
    "a frame of lines": "+-----+\n|S..#.|\n|##.#.|\n|....G|\n+-----+",
    "dots and spaces": "#######\n#S..# #\n###.# #\n#  ..G#\n#######",
    "a route between other marks": "#######\n#A**# #\n###*# #\n#  **B#\n#######",
    "wide spacing": table(cells("B.SG"), "   "),
    "double spaced": spelt("# SG").replace("\n", "\n\n"),
    "titled": "Level 2\n=======\n5 7\n" + spelt("W_SF") + "\nW is wall.",
    "wide numbers": table(cells([255, 0, 10, 20])),
    "aligned numbers": "5 7\n" + table(cells(["-1", " 0", " 5", " 9"]), " "),
    "words": table(cells(["wall", "path", "start", "end"]), ";"),
    "a blank line in a table": table(DIGITS).replace("\n", "\n,,,,,,\n", 1),
    "labels with points": table(
        [["", *map(float, range(7))], *([float(at), *r] for at, r in enumerate(DIGITS))]
    ),
    "header": table([range(7), *DIGITS]),
    "index": table([[at, *row] for at, row in enumerate(DIGITS)], "\t"),
    "header and index of R": table(
        [['""', *(f'"V{n + 1}"' for n in range(7))]]
        + [[f'"{at}"', *row] for at, row in enumerate(DIGITS, 1)]
    ),
    "printed data frame": table(
        [["", *range(7)], *([at, *r] for at, r in enumerate(DIGITS))], "  "
    ),
    "printed array": str(np.array(DIGITS, float)),
    "printed rows": "\n".join(map(str, DIGITS)),
    "indented JSON": json.dumps({"name": "cellar", "grid": DIGITS, "size": [5, 7]}, indent=2),
    "escaped JSON": json.dumps(spelt("█ SG").split("\n")),
    "characters": f"char[][] maze = {cells('# SG')};".replace("[[", "{[").replace("]]", "]}"),
    "program": "moves = [(0, 1), (1, 0)]\nmaze = [  # it's small\n"
    + "".join(f"    {row},  # row {at}\n" for at, row in enumerate(DIGITS))
    + "]\nprint(solve(maze, 1, 1))\n",
    "strings": "const char *maze[] = {\n" + "".join(f'  "{row}",\n' for row in ROWS) + "};",
    "triple quotes": f'import sys\nMAZE = """{PLAIN}"""\nprint(MAZE)\n',
    "fence among others": f"```sh\nmake solve\nmake clean\n```\n\n```text\n{PLAIN}\n```\n",
    "a route in the footer": PLAIN + "\nRoute: [(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 4)]",
    "boxes": "Cellar\n┏━━━━━━━┳━━━┓\n┃ S     ┃   ┃\n┣━━━    ┃   ┃\n┃         G ┃\n┗━━━━━━━━━━━┛",
    "boxes as tiles": "╔═══╦═╗\n║S..║.║\n╠══.║.║\n║....G║\n╚═════╝",
    "tall cells": "+---+---+---+\n| S     |   |\n|       |   |\n+---+   +   +\n"
    "|         G |\n|           |\n+---+---+---+",
    "dotted posts": ".--.--.--.\n|S    |  |\n.--.  .  .\n|       G|\n.--.--.--.",
}


@pytest.mark.parametrize("form", SAME)
def test_forms_of_one_maze(form):
    assert parse(SAME[form]) == MAZE


@pytest.mark.parametrize("marks", ["AB", "P$", "@x", "12", "SF"])
def test_convention_orders_the_ends(marks):
    maze = parse(spelt("#." + marks[::-1]))
    assert (maze.start, maze.goals) == (MAZE.goals[0], (MAZE.start,))


def test_marks_of_the_user():
    swapped = MAZE.replace(start=MAZE.goals[0], goals=[MAZE.start])
    assert parse(spelt("#.AB"), start_mark="B", goal_mark="A") == swapped
    assert parse(PLAIN, start_mark="G", goal_mark="S") == swapped
    assert parse(PLAIN, start_mark="G") == swapped.replace(goals=())
    assert parse("A.S.G.B", start_mark="A", goal_mark="B") == drawn("S.....G")
    assert parse("10,0,0\n99,0,20", wall="99", start_mark="10", goal_mark="20") == drawn("S../#.G")
    with pytest.raises(MazeError, match="no 'Q'"):
        parse(PLAIN, goal_mark="Q")


def test_lists_of_numbers():
    assert parse("0,10,1\n-1,1,0", wall="10,-1", floor="0,1") == drawn(".#./#..")
    assert parse("0,4,1\n5,1,0", wall="4,5", floor="0,1") == drawn(".#./#..")


def test_what_was_inferred_is_noted():
    with listening(notes := Notes()):
        parse(spelt("W_SF"))
        parse(PLAIN)
    assert notes == ["Inferred from the layout: 'W' is wall, '_' is floor, 'F' is the goal."]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (" , , \nS,#,G\n ,#, ", ".../S#G/.#."),
        ("S\t#\tG\n \t#\t \n \t \t \n", "S#G/.#./..."),
        ("Plan,,\n,,\n , , \nS,#,G", ".../S#G"),
        (" ,S, \n ,#,#\n ,G, ", ".S./.##/.G."),
        ("S,#,G,\n,#,,\n,,,", "S#G/.#./..."),
        ('"S","#","G"\n"","#",""\n"","",""', "S#G/.#./..."),
        ("A ##  \n### # \n     G", "S.##../###.#./.....G"),
        ("# Exported: 2018-04-05\n# Source: a sheet\nS,#,G\n,#,\n,,", "S#G/.#./..."),
        ("Plan,,\n,,\nS,#,G\n,,", "S#G/..."),
        ('["S#G", " # ", "   "]', "S#G/.#./..."),
        ("XXX.X\nS...G\nXX.XX", "###.#/S...G/##.##"),
    ],
)
def test_fields_without_a_border(text, rows):
    assert parse(text) == drawn(rows)


LETTER = """Dear Ms. Sato,

Thank you for your order of 3 March. The goods left our works on Monday,
and should reach you by the end of the week.
...
Yours sincerely,
G. Green
"""
SALES = "month,units,price\nJan,10,1.50\nFeb,12,1.75\nMar,101,1.25\nApr,0,1.00\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LETTER, "does not look like a maze"),
        (LETTER.replace("...", ""), "does not look like a maze"),
        ("Hello there", "does not look like a maze"),
        (SALES, "does not look like a maze"),
        (SALES.replace(",", "\t"), "does not look like a maze"),
        (table(np.arange(100, 400).reshape(-1, 6)), "does not look like a maze"),
        ('{"name": "shop", "open": true}', "does not look like a maze"),
        ("OOOOO\nOSXXO\nOOXGO\nOOOOO", "`wall='O'` or `wall='X'`"),
        ("00000\n01110\n00010\n00000", "`wall='1'`"),
        ("#####\n#A.B#\n#..C#\n#####", "`start_mark="),
        ("#.###\n#.?.#\n###.#", r"'\?' at line 2, column 3"),
        (spelt("# SG")[:-2], "line 5 stops short"),
        (spelt("X SG")[:-4] + "\n", "line 5 stops short"),
        ("#######\n#S#  G#\n#   # #\n####\n", "line 4 stops short"),
        ("+--+--+\n|S   G|\n+--+", "line 3 stops short"),
        (SAME["wide numbers"][:-9], "line 5 has 5 tiles"),
        (SAME["header"].replace("1,2,0", "1,2,#N/A"), "'#N/A' at line 3"),
        (f"{table(cells('1000'))}\n\n{table(cells('1000'))}", r"line 7.*`lines=\(1, 5\)`"),
        ("P5\n", "unclear whether"),
        (json.dumps(DIGITS)[:-9], "breaks off"),
        (f"```\n{PLAIN}\n```\n```\n{PLAIN}\n```", "line 1 and another at line 8"),
        (SAME["boxes"].replace("┃ S ", "┃SAB"), "line 3 has text"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text)


def opened(cells, seed):
    floor = anahori.generate("wilson", cells=cells, seed=seed).floor.copy()
    floor[0, 1] = floor[-2, -1] = True
    return Maze(floor, start=(0, 1), goals=[(len(floor) - 2, floor.shape[1] - 1)])


def boxes(floor, pitch, is_compact):
    wall = np.pad(~floor, 1)
    lines = []
    for row in range(1, len(wall) - 1, 1 + is_compact):
        line = ""
        for col in range(1, wall.shape[1] - 1):
            if row % 2 and col % 2:
                arms = wall[[row - 1, row + 1, row, row], [col, col, col - 1, col + 1]]
                line += " ╵╷│╴┘┐┤╶└┌├─┴┬┼"[arms @ (1, 2, 4, 8)]
            else:
                line += (
                    " │"[int(wall[row, col])]
                    if col % 2
                    else " ─"[int(wall[row, col])] * (pitch - 1)
                )
        lines.append(line.rstrip())
    return "\n".join(lines) + "\n"


def underscores(floor, pitch):
    lines = []
    for row in range(0, len(floor), 2):
        bars = np.where(floor[row - 1, ::2] | (row == 0), " ", "|")
        below = np.where(floor[row, 1::2], " " * (pitch - 1), "_" * (pitch - 1))
        lines.append("".join(map(str.__add__, bars, [*below, ""])).rstrip())
    return "\n".join(lines) + "\n"


@given(st.tuples(st.integers(4, 8), st.integers(4, 8)), st.integers(0, 999), st.integers(2, 4))
def test_drawings(cells, seed, pitch):
    maze = opened(cells, seed)
    assert parse(boxes(maze.floor, pitch, False)) == maze
    assert parse(boxes(maze.floor, pitch, True)) == maze
    assert parse(underscores(maze.floor, pitch)) == maze


@pytest.mark.parametrize("height", [40, 70, 100])
def test_tall_mazes_are_told_from_a_sample_of_their_rows(height):
    maze = opened((height, 5), seed=1)
    symbols = np.resize([np.resize(list("+-"), 11), np.resize(list("| "), 11)], maze.shape)
    assert parse(table(np.where(maze.floor, " ", symbols), "") + "\n") == maze
    assert parse(boxes(maze.floor, 4, False)) == parse(spelt("X_AB", str(maze))) == maze


@st.composite
def typed_mazes(draw):
    """A maze, its symbols for wall, floor, start and goal, and the text."""
    seed = draw(st.integers(0, 9999))
    if draw(st.booleans()):
        maze = anahori.generate(cells=(3, 4), seed=seed)
    else:
        floor = np.random.default_rng(seed).random((6, 7)) < 0.65
        floor[0, 0] = floor[-1, -1] = True
        maze = Maze(floor, start=(0, 0), goals=[(5, 6)])
    roles = "#X*%1W■🧱", ".O0_ -⬜", "SAP@", "GBF$"
    symbols = [draw(st.sampled_from(role)) for role in roles]
    separator = draw(st.sampled_from(["", ","]))
    return maze, symbols, table(cells(symbols, str(maze)), separator) + "\n"


@settings(max_examples=200)
@given(typed_mazes())
def test_a_maze_is_read_right_or_the_advice_leads_there(case):
    maze, (wall, floor, *_), text = case
    try:
        read = parse(text)
    except MazeError as error:
        advice = re.findall(r"`(wall|floor)='(.)'`", str(error))
        true = [
            (role, code) for role, code in advice if code == {"wall": wall, "floor": floor}[role]
        ]
        assert true, str(error)  # noqa: PT017
        read = parse(text, **dict(true[:1]))
    assert read == maze


ONES = table(cells([1, 0, 2, 3]), " ")
STRINGS = ",\n".join(map(json.dumps, ROWS))
HELD = {
    "MATLAB": "maze = [" + ONES.replace("\n", ";\n  ") + "];\n",
    "Java": "char[][] m = {\n" + STRINGS.replace('",', '".toCharArray(),') + ".toCharArray()};",
    "JavaScript": f"const maze = `\n{PLAIN}`;\nconsole.log(maze);\n",
    "beside a small array": f"int v[2][3] = {{{{0,1,0}},{{1,0,0}}}};\nchar *m[] = {{{STRINGS}}};",
    "JSON with goals": json.dumps({"goals": [[3, 5]], "grid": DIGITS}),
    "dashes and a dot": spelt("%-P."),
    "a padded size line": "7,5,,,,,\n" + table(cells(["M", "", "S", "G"])),
    "size and positions": f"5 7\n{ONES}\n1 1\n3 5\n",
}


@pytest.mark.parametrize("form", HELD)
def test_more_ways_to_hold_a_maze(form):
    assert parse(HELD[form]) == MAZE


@pytest.mark.parametrize("marks", ["()", " X"])
def test_marks_in_the_two_openings(marks):
    text = "#{}###\n#   #\n# # #\n###{}#\n".format(*marks)
    assert parse(text) == drawn("#S###/#...#/#.#.#/###G#")


def test_a_cut_row_is_no_position():
    with pytest.raises(MazeError, match="line 6"):
        parse("5 7\n" + ONES[:-10])


def test_line_art_without_posts():
    text = " --- ---\n| S     |\n ---\n| G     |\n --- ---\n"
    assert parse(text) == drawn("#####/#S..#/###.#/#G..#/#####")


def test_with_another_wall_the_usual_one_is_floor():
    assert parse(spelt("o#SG"), wall="o") == MAZE


def test_a_mark_and_an_opening_go_by_reading_order():
    assert parse("#.###\n#..F#\n#####") == drawn("#S###/#..G#/#####")
    assert parse("#.###\n#..P#\n#####") == drawn("#G###/#..S#/#####")


def test_half_blocks_are_two_rows_a_line():
    assert parse("▀▀▀▀█▀█\n█▀▀ ▀ █\n▀▀▀▀▀ ▀\n") == drawn("#######/S...#.#/###.#.#/#.....#/#####G#")


def test_a_dot_for_a_post_is_no_end():
    assert parse("+--+--+\n|     |\n+  .  +\n|     |\n+--+--+\n").start is None


def test_the_symbol_in_doubt_is_not_the_usual_start():
    with pytest.raises(MazeError, match="whether 'K'"):
        parse("111111\n1000K1\n1P00E1\n111111\n")


def test_two_mazes_with_spaces_for_floor():
    with pytest.raises(MazeError, match=r"line 4 is blank.*`lines=\(1, 3\)`"):
        parse("#####\n#S  #\n#####\n\n#####\n#  G#\n#####\n")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("A##\nB#_\n_#_", "S##/G#./.#."),
        ("#,#,#,#\nS,#,#,E\n0,0,0,#\n#,0,0,0", "####/S##G/...#/#..."),
        (" \t \tS\n \t \t \nF\t#\t#\n", "..S/.../G##"),
        (" \t \t \tS\t \n \t \t \t#\t \n \t \t \t \tG", "...S./...#./....G"),
        ("     \n#S#G#\n ### ", "...../#S#G#/.###."),
        ("*****\n*S* *\n* *G*\n*   *\n*****", "#####/#S#.#/#.#G#/#...#/#####"),
        ("Maze\nS..#\n#..G", "S..#/#..G"),
        ("3 3\n#..\n...\n..#", "#../.../..#"),
    ],
)
def test_tiny_mazes_keep_their_rows_and_gain_no_title(text, rows):
    maze, meant = parse(text), drawn(rows)
    assert np.array_equal(maze.floor, meant.floor)
    assert meant.start is None or maze == meant


@pytest.mark.parametrize("text", ["...\nX.X\n...", "....\n.X..", "S..X\n.X.."])
def test_a_symbol_that_may_be_the_only_wall_is_no_end(text):
    with pytest.raises(MazeError, match="whether 'X'"):
        parse(text)
    assert (~parse(text, wall="X").floor).sum() == text.count("X")


@pytest.mark.parametrize("seed", range(4))
def test_tiny_mazes_in_any_symbols_are_right_or_refused(seed):
    random, right = np.random.default_rng(seed), 0
    terrains = "#.", "X.", "10", "#_", "#-", "XO", "T.", "#0", "1.", "|.", "■□", "🧱🟩"
    for _ in range(500):
        floor = random.random(random.integers((2, 3), (6, 7))) < 0.7
        floor = np.pad(floor, random.integers(2))
        if floor.sum() < 3:
            continue
        start, goal = map(tuple, random.permutation(np.argwhere(floor))[:2].tolist())
        maze = Maze(floor, start=start, goals=[goal])
        symbols = random.choice(terrains) + random.choice(["SG", "AB", "P$", "@x", "SF"])
        text = table(cells(symbols, str(maze)), random.choice(["", " ", ",", ", ", "\t"]))
        with suppress(MazeError):
            assert parse(text) == maze, text
            right += 1
    assert right > 300


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("S, ,#, \n#, ,#, \nG,#, , ", "S.#./#.#./G#.."),
        ("#,S, \n#,#, \n#,G, ", "#S./##./#G."),
        ("#, S,  \n#, #,  \n , G,  ", "#S./##./.G."),
        ('"S","#",""\n"","",""\n"G","#",""', "S#./.../G#."),
        ("S, , \nG, , \n#, , ", "S../G../#.."),
        # These end in a separator.
        (" , S, \n#, #, \n , G, ", ".S/##/.G"),
        (" ,S,\n#,#,\n ,G,", ".S/##/.G"),
        (".,S, \n#,#, \n.,G, ", ".S/##/.G"),
        (".,S,\n#,#,\n.,G,", ".S/##/.G"),
    ],
)
def test_a_blank_last_column(text, rows):
    assert parse(text) == drawn(rows)


def test_a_trailing_separator_among_empty_cells_leads_round_nothing():
    assert parse("S,#,G,\n,#,,\n,,,") == drawn("S#G/.#./...")
    assert parse("S,#,G, \n,#,, \n,,, ") == drawn("S#G./.#../....")


@pytest.mark.parametrize(
    "rows",
    [
        "#S#####/#...#.#/###.#.#/#...#.#/#.###.#/#...#.#/#####G#",
        "#.#####.#/#.......#/#.#####../#.#.....#/#.#.###.#/..#...#.#/#.#.#.#.#/#...#...#/#######.#",
    ],
    ids=["no route", "five openings"],
)
def test_a_nearly_closed_border_of_ones_is_wall(rows):
    text = rows.replace("/", "\n").translate(str.maketrans("#.SG", "1000"))
    assert np.array_equal(parse(text).floor, drawn(rows).floor)


TRIMMED = {
    "a notch": "#########/#S      #/# ###   #/#  G#####/#####    ",
    "an L": "#########/#S      #/# ###   #/#   #####/#  G#    /#####    ",
    "a wide exit": "#   #####/#       #/#####   #/#       #/######   ",
    "two open corners": "   ######/        #/#####   #/#       #/######   ",
}


@pytest.mark.parametrize("form", TRIMMED)
@pytest.mark.parametrize("indent", ["", "    "])
def test_a_last_row_that_plainly_lost_its_spaces(form, indent):
    text = "".join(f"{indent}{row}\n" for row in TRIMMED[form].split("/"))
    assert parse(text.rstrip() + "\n") == parse(text)
    with pytest.raises(MazeError, match="stops short"):
        parse(text.rstrip())


@pytest.mark.parametrize("seed", range(5))
def test_a_cut_bottom_wall_is_no_trimmed_one(seed):
    text = spelt("# SG", str(opened((4, 6), seed)))
    for missing in range(3, 13):
        with pytest.raises(MazeError, match="stops short"):
            parse(text[:-missing] + "\n")
