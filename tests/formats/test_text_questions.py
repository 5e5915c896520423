"""Legends, the questions that reading asks, and what it tells of its reading."""

import pickle
import tracemalloc
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import anahori
from anahori import LegendError, Maze, MazeError, parse
from anahori.readers.options import ReadKeywords, ReadOptions
from support import drawn

ROWS = ["#######", "#S..#.#", "###.#.#", "#....G#", "#######"]
PLAIN, MAZE = "\n".join(ROWS), drawn("/".join(ROWS))
DIGITS = "11111\n00011\n11000\n11111"
OPENED = "#####/S..##/##..G/#####"


@pytest.mark.parametrize(
    ("text", "answer", "rows"),
    [
        # Symbols.
        ("S.g.G", {"floor": "g"}, "S...G"),
        ("#.###\n#..E#\n#####", {"goal_mark": "E"}, "#S###/#..G#/#####"),
        ("#####\n#SE.#\n#..E#\n#####", {"goal_mark": "E"}, "#####/#SG.#/#..G#/#####"),
        ("#####\n#S.K.\n#####", {"floor": "K"}, "#####/#S..G/#####"),
        ("#####\n#F.M#\n#####", {"start_mark": "M"}, "#####/#G.S#/#####"),
        ("#X###\n#...#\n###.#", {"start_mark": "X"}, "#S###/#...#/###G#"),
        ("#>###\n#...#\n###>#", {"floor": ">"}, "#S###/#...#/###G#"),
        ("#^###\n#...<\n#####", {"start_mark": "<"}, "#G###/#...S/#####"),
        ("#<###\n#...#\n###>#", {"start_mark": ">"}, "#G###/#...#/###S#"),
        ("#####\n#O..#\n#..I#\n#####", {"start_mark": "I"}, "#####/#G..#/#..S#/#####"),
        ("#o###\n#...#\n###*#", {"floor": "o*"}, "#S###/#...#/###G#"),
        ("#####\n#S.X#\n#X..#\n#####", {"goal_mark": "X"}, "#####/#S.G#/#G..#/#####"),
        ("..S....\n..TTF.T\n", {"wall": "T"}, "..S..../..##G.#"),
        (".,$,B,P,.\n.,B,.,.,B\n", {"wall": "B"}, ".G#S./.#..#"),
        ("..A\n.B.\n|||", {"wall": "|"}, "..S/.G./###"),
        ("S~~#\n#~~G", {"floor": "~"}, "S..#/#..G"),
        ("ooooo\noS#Go\nooooo", {"wall": "o"}, "#####/#S.G#/#####"),
        ("XXXXX\nXS#GX\nX###X\nXXXXX", {"wall": "X"}, "#####/#S.G#/#...#/#####"),
        ("#####\n#S.P#\n#####", {"goal_mark": "P"}, "#####/#S.G#/#####"),
        (
            "11101111\n10101001\n10111011\n10000101\n11111101",
            {"wall": "0"},
            "...#..../.#.#.##./.#...#../.####.#./......#.",
        ),
        # Lines.
        ("====\nS..#\n#..G", {"lines": (2, 3)}, "S..#/#..G"),
        ("====\n#S.#\n#.G#\n====", {"lines": (2, 3)}, "#S.#/#.G#"),
        ("# by me\n" + PLAIN.replace(".", " "), {"lines": (2, 6)}, "/".join(ROWS)),
        ("#####\n#S#G#\n#.#.#\n", {"lines": (1, 3)}, "#####/#S#G#/#.#.#"),
        # Blanks.
        (",,,\nS,#,G,\n,#,,", {"floor": " "}, "..../S#G./.#.."),
        ("#;S;\n#;#;\n#;G;\n", {"floor": " "}, "#S./##./#G."),
        (",S,\n#,#,\n,G,", {"floor": " "}, ".S./##./.G."),
        ("S # \n ## \nG#  ", {"floor": " "}, "S.#./.##./G#.."),
        ("# ###\n# #G#\n# S #\n# ###", {"lines": (1, 4)}, "#.###/#.#G#/#.S.#/#.###"),
        ("#####\n#S #\n# #G#\n#####", {"floor": " "}, "#####/#S.#./#.#G#/#####"),
        ("####\n  #SG#\n  ####", {"floor": " "}, "####../..#SG#/..####"),
        ("#####\n#S#\n# #\n#G#\n#####", {"floor": " "}, "#####/#S#../#.#../#G#../#####"),
        # Ends that the text around may name.
        (
            "4 5\n2 4\n1 0\n" + DIGITS,
            {"start": (2, 4), "goals": [(1, 0)]},
            "#####/G..##/##..S/#####",
        ),
        (DIGITS + "\nprint(bfs(maze, (2, 4), (1, 0)))", {"lines": (1, 4)}, OPENED),
        (DIGITS + "\nstart: (2, 4)", {"lines": (1, 4)}, OPENED),
        (" B\n#.###\n#...#\n###.#\n   A", {"lines": (2, 4)}, "#S###/#...#/###G#"),
        ("#.###\n#...#\n###.#\nStart here", {"lines": (1, 3)}, "#S###/#...#/###G#"),
        ("Exit\n#.###\n#...#\n###.#", {"start": (2, 3), "goals": [(0, 1)]}, "#G###/#...#/###S#"),
    ],
)
def test_what_can_be_misread_is_a_question(text, answer, rows):
    with pytest.raises(MazeError):
        parse(text)
    assert parse(text, **answer) == drawn(rows)


def test_named_ends_that_are_the_openings_raise_no_question():
    assert parse(DIGITS + "\nstart = (1, 0), end = (2, 4)") == drawn(OPENED)


def test_a_mark_in_underscores_may_hide_a_wall():
    assert parse(" _ _\n|S| |\n|_ G|") == drawn("#####/#S#.#/#.#.#/#..G#/#####")
    with pytest.raises(MazeError, match="line 2 may hide"):
        parse(" _ _\n|S  |\n|G _|")


@pytest.mark.parametrize(
    "text",
    [
        "m = [[1] * 5,\n [0, 0, 0, 1, 1],\n [1, 1, 0, 0, 0],\n [1, 1, 1, 1, 1]]",
        "m = [[1, 1, ?, 1, 1],\n [0, 0, 0, 1, 1],\n [1, 1, 0, 0, 0],\n [1, 1, 1, 1, 1]]",
        'm = ["#" * 5,\n "S..##",\n "##..G",\n "#####"]',
        'm = [\n "#####",\n "S..##",\n "##..G",\n "#" * 5]',
        'm.add("#####")\nm.add("S..##")\nm.add("##..G")\nm.insert(3, "#.###")',
        'm[0] = "#####"\nm[2] = "##..G"\nm[1] = "S..##"\nm[3] = "#####"',
        *(
            f'm = ["S#G",\n ".#.",\n ".#."]\n{change}'
            for change in ('m.append("." * 3)', 'm += ["..G"]', "m[2][1] = 0")
        ),
        'm = {\n 2: "..G",\n 1: ".#.",\n 0: "S#."}',
        'row2 = "..G"\nrow1 = ".#."\nrow0 = "S#."',
        'm.insert(0, "..G")\nm.insert(0, ".#.")\nm.insert(0, "S#.")',
        "m = [[1] * 5] + [[0, 0, 0, 1, 1], [1, 1, 0, 0, 0]] + [[1] * 5]",
    ],
)
def test_an_array_that_lost_a_row_is_refused(text):
    with pytest.raises(MazeError, match="array breaks off"):
        parse(text, wall="1#")


def test_a_legend_gives_roles_and_costs():
    maze = parse("@m~\n#.$", legend={"@": "start", "$": "goal", "m": 5, "~": "wall"})
    assert maze == drawn("S.#/#.G").replace(costs=[[1, 5, 1], [1, 1, 1]])
    assert parse("S.#G", legend={"#": "floor", ".": "wall"}) == drawn("S#.G")
    assert parse(
        "255,0\n7,10", legend={255: "wall", 0: "floor", 7: "start", "10": "goal"}
    ) == drawn("#./SG")


def test_digits_of_a_legend_are_no_labels():
    text = "12345\n21111\n31111\n41111\n51111"
    maze = parse(text, legend={str(cost): cost for cost in range(1, 6)})
    assert maze.costs.tolist() == [[*map(int, row)] for row in text.split()]


@pytest.mark.parametrize("symbols", ["X.SG", "# SG", "#.AG", "#.SE", "■.SG"])
def test_with_a_legend_nothing_is_inferred(symbols):
    text = PLAIN.translate(str.maketrans("#.SG", symbols))
    with pytest.raises(LegendError) as refusal:
        parse(text, legend={})
    assert [*refusal.value.legend.values()].count(None) == 1
    assert parse(text, legend=parse(text).reading.legend) == MAZE


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"legend": {"a": role}}, "a role is") for role in ("lava", 0, True, None, np.nan, "5")),
        ({"legend": "a=wall"}, "a role for each symbol"),
        ({"legend": {"a": "floor"}, "wall": "a"}, "two roles"),
        *(({"lines": lines}, "first and the last") for lines in (3, (0, 2), (3, 2), "12")),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(MazeError, match=message):
        parse(PLAIN, **options)


def test_a_refusal_carries_the_symbols():
    with pytest.raises(LegendError) as refusal:
        parse("XXXXX\nXS~GX\nX...X\nXXXXX")
    legend = pickle.loads(pickle.dumps(refusal.value)).legend
    assert legend == {"X": "wall", ".": "floor", "G": "goal", "S": "start", "~": None}


def test_python_sees_what_the_command_notes(cli):
    Path("a.txt").write_text("Level 3\n\nWWWWW\nWS FW\nWWWWW\nby me\n")
    reading = anahori.read("a.txt").reading
    assert (reading.rows, reading.inferred) == ((3, 4, 5), ("W", "F"))
    assert reading.skipped == {1: "Level 3", 6: "by me"}
    assert reading.legend == {"W": "wall", " ": "floor", "S": "start", "F": "goal"}
    err = cli("convert", "a.txt", "-")[2]
    assert len(reading.notes) == len(err.splitlines()) == 2
    assert all(note in err for note in reading.notes)


@pytest.mark.parametrize(
    "flags",
    [
        ["--legend", ",=wall,==floor, =floor,-=2.5"],
        ["--legend", "space=floor ==floor ,=wall -=2.5"],
        ["--legend", ",=wall", "--legend", "==floor", "--legend", " =floor", "--legend", "-=2.5"],
    ],
)
def test_a_legend_in_the_shell(cli, flags):
    Path("a.txt").write_text("title\nS=,,\n, -G\n")
    assert cli("convert", "a.txt", "a.json", "--lines", "2-3", *flags)[0] == 0
    assert anahori.read("a.json") == drawn("S.##/#..G").replace(costs=[[1] * 4, [1, 1, 2.5, 1]])


@pytest.mark.parametrize("flags", [["--legend", "wall"], ["--legend", "a="], ["--lines", "3"]])
def test_bad_flags(cli, flags):
    status, _, err = cli("convert", "a.txt", "-", *flags)
    assert status == 2
    assert "it takes" in err


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        (row + "\n" for row in ROWS),
        [list(row) for row in ROWS],
        [",".join(row) for row in ROWS],
        np.array([["#.SG".index(tile) ^ (tile in "#.") for tile in row] for row in ROWS]),
    ],
)
def test_a_list_of_rows(rows):
    assert parse(rows) == MAZE


@pytest.mark.parametrize("rows", [[], None, [1, 0], b"S.G", {"S.G"}, ["Title", *ROWS], [[]], [""]])
def test_what_is_no_list_of_rows(rows):
    with pytest.raises(MazeError):
        parse(rows)


def test_ragged_rows_are_not_padded():
    text = "#" * 25_000 + "\n#" * 25_000
    tracemalloc.start()
    with pytest.raises(MazeError, match="line 1 has 25000 tiles"):
        parse(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000_000


@given(st.integers(0, 999), st.integers(3, 10))
def test_a_maze_cut_at_a_line_end_is_refused_and_our_own_text_of_it_is_not(seed, height):
    whole = anahori.generate(cells=(5, 12), seed=seed)
    cut = Maze(whole.floor[:height], start=(1, 1), goals=[(1, 23)])
    route = anahori.solve(cut)
    assert parse(cut.to_text().decode()) == parse(route.to_text().decode()) == cut
    if height % 2 == 0 or (not route.found and cut.floor[-1].sum() > 1):
        with pytest.raises(MazeError, match="cut off"):
            parse("\n".join(str(cut).replace("#", "X").split("\n")[:height]))


@pytest.mark.parametrize("method", ["wilson", "sidewinder"])
@pytest.mark.parametrize("part", [np.s_[:10], np.s_[5:], np.s_[:, :12], np.s_[:, 7:]], ids=str)
def test_a_maze_cut_on_any_side(method, part):
    whole = anahori.generate(method, cells=(8, 9), seed=1)
    rows = np.array([[*row] for row in str(whole).replace("#", "█").split()])[part]
    text = "".join("".join(row) + "\n" for row in rows)
    with pytest.raises(MazeError, match=rf"cut off.*`lines=\(1, {len(rows)}\)`"):
        parse(text)
    cut = parse(text, lines=(1, len(rows)))
    assert np.array_equal(cut.floor, whole.floor[part])
    assert parse(str(cut)) == cut


@pytest.mark.parametrize("footer", ["[truncated]", "... 12 more lines", "(output omitted)", "…"])
@pytest.mark.parametrize("rows", ["#######\n#S..#.#\n###.###", "S.#..\n..#.G\n....."])
def test_a_footer_that_tells_of_an_omission(footer, rows):
    with pytest.raises(MazeError, match="cut off"):
        parse(f"{rows}\n{footer}\n")
    assert parse(f"{PLAIN}\n{footer}\n") == MAZE


@pytest.mark.parametrize("turns", range(4))
def test_two_openings_in_one_side_are_no_cut(turns):
    floor = np.rot90(drawn("#.###.#/#.#...#/#.#.###/#.....#/#######").floor, turns)
    text = "\n".join("".join(row) for row in np.where(floor, ".", "#"))
    assert anahori.solve(parse(text)).steps == 10


@pytest.mark.parametrize("line", ["XXOXX", "TTT", "~~~~~~~~~", "@@ @@", "🌊🌊🌊🌊"])
def test_a_line_of_other_tiles_and_another_width_is_not_skipped(line):
    for text in f"{PLAIN}\n{line}", f"{line}\n{PLAIN.replace('.', ' ')}":
        with pytest.raises(MazeError, match=r"`lines|`floor"):
            parse(text)
    assert parse(f"{PLAIN}\n{line}", lines=(1, 5)) == MAZE


@pytest.mark.parametrize(
    "key", ["G: ghost", "Key: S: start, G: ghost", "G - gold", "'G' is gold", "S=snake G=ghost"]
)
def test_a_key_with_an_unknown_word_is_a_question(key):
    with pytest.raises(LegendError, match="another role"):
        parse(f"{PLAIN}\n\n{key}")


def test_the_keywords_are_the_options():
    assert [*ReadKeywords.__annotations__] == [field.name for field in fields(ReadOptions)]


@pytest.mark.parametrize(
    "caption",
    [
        "1 = open, 0 = blocked",
        "# 0 is a wall and 1 is a path",
        "WALL = 0",
        "#define WALL 0",
        "WALL, PATH = 0, 1",
        "WALL_CELL = 0",
        "0=wall,1=path",
        "Key: wall (0), path (1)",
        "0s are walls",
        "Walls are '0'.",
        "1:通路 0:壁",
        "1 = Weg, 0 = Wand",
    ],
)
def test_a_legend_in_words_that_differs_is_a_question(caption):
    for text in f"{caption}\n{DIGITS}", f"{DIGITS}\n\n{caption}":
        with pytest.raises(LegendError, match=r"may give '.' another role.*0=floor 1=wall"):
            parse(text)
        assert (parse(text, legend={0: "wall", 1: "floor"}).floor != drawn(OPENED).floor).all()
    assert parse(f"{caption}\n{DIGITS}", lines=(2, 5)) == drawn(OPENED)


@pytest.mark.parametrize(
    ("caption", "text"),
    [
        ("# = wall, . = floor, S = start, G = goal", PLAIN),
        ("Legend  wall: #  floor: .  start: S  goal: G", PLAIN),
        ("Walls are '#'. Find the path.", PLAIN),
        ("# Path finding", PLAIN),
        ("0 - empty cell, 1 - wall.", DIGITS),
        ("Level 1: find the exit", DIGITS),
        ("if tile == 1: path.pop()", DIGITS),
    ],
)
def test_words_that_agree_raise_no_question(caption, text):
    assert parse(f"{caption}\n\n{text}") == parse(text)


@pytest.mark.parametrize(
    ("text", "filled", "rows"),
    [
        ("S # G\n ##\n\n", "S # G\n ##\n.....\n", "S.#.G/.##../....."),
        ("\nS# G\n # #", "....\nS# G\n # #", "..../S#.G/.#.#"),
        ("  S #\n  ###\n  G #", "..S #\n..###\n..G #", "..S.#/..###/..G.#"),
    ],
)
def test_a_margin_that_the_route_would_use_is_not_dropped(text, filled, rows):
    for options in {}, {"floor": " "}:
        with pytest.raises(MazeError, match="blanks beside it"):
            parse(text, **options)
    assert parse(filled, floor=" ") == drawn(rows)


def test_a_margin_that_changes_nothing_is_dropped_and_one_all_round_is_kept():
    assert parse("\n    S  #\n    ##G#\n\n") == drawn("S..#/##G#")
    assert parse("  S#G  \n  ###  \n       ", floor=" ") == drawn("..S#G../..###../.......")


@pytest.mark.parametrize(
    "one",
    [
        "#.#####\n#...#.#\n###.#.#\n#.....#\n#####.#",
        "###.###\n#...#.#\n###.#.#\n#.....#\n###.###",
        "+--+--+\n      |\n+--+  +\n|      \n+--+--+",
        "┌───┬───┐\n│   │   │\n│   ╵   │\n│       │\n└───────┘",
        " _ _ _\n|  _  |\n| |  _|\n| | | |\n|_|_ _|",
    ],
)
def test_two_mazes_with_no_line_between(one):
    with pytest.raises(MazeError, match=r"line 6.*`lines=\(1, 5\)`"):
        parse(f"{one}\n{one}")
    assert parse(f"{one}\n{one}", lines=(1, 5)) == parse(one)


def test_two_mazes_side_by_side_and_one_in_two_parts():
    empty = PLAIN.translate(str.maketrans(".SG", "   "))
    beside = "\n".join(f"{row}  {row}" for row in empty.split("\n"))
    with pytest.raises(MazeError, match="side by side"):
        parse(beside)
    assert parse(beside, lines=(1, 5)).shape == (5, 16)
    assert parse(PLAIN.replace("G", ".") + "\n" + PLAIN.replace("S", ".")).shape == (10, 7)


@pytest.mark.parametrize(
    "tiles",
    [("██", "  ", "S ", " G"), ("[]", "..", "SS", "GG"), ("###", "   ", " S ", " G ")],
    ids=str,
)
def test_wide_tiles(tiles):
    text = PLAIN.translate(dict(zip(b"#.SG", tiles, strict=True)))
    with pytest.raises(MazeError, match="characters wide") as refusal:
        parse(text)
    assert f"`wall={tiles[0]!r}`" in str(refusal.value)
    assert parse(text, wall=tiles[0]) == MAZE


def test_wide_tiles_as_they_stand():
    wide = Maze(MAZE.floor.repeat(2, axis=1))
    assert parse(str(wide)) == wide
    assert parse(str(wide).replace("#", "█"), legend={"█": "wall"}) == wide


@pytest.mark.parametrize("sign", ["--", ";;", "///", "> >"])
def test_the_sign_of_a_comment_is_dropped(sign):
    assert parse("\n".join(f"{sign} {row}" for row in ROWS)) == MAZE


@pytest.mark.parametrize("sign", ["##", "..."])
def test_a_sign_made_of_tiles_is_a_question(sign):
    with pytest.raises(MazeError, match="sign of a comment"):
        parse("\n".join(f"{sign} {row}" for row in ROWS))


def test_a_title_that_could_be_a_row_is_asked_about_by_its_line():
    with pytest.raises(MazeError, match=r"at line 1,.*`lines`"):
        parse("DUNGEON\n" + PLAIN)
    assert parse("DUNGEON\n" + PLAIN, lines=(2, 6)) == MAZE


@pytest.mark.parametrize(
    "rows",
    [
        "#######/#S#..G#/###.#.#/#...#.#",
        "#######/#S..#.#/#.#.#.#",
        "#######/#...#.#/#.#.#.#",
        "#######/#######/#######/#######/#S.#..#/#..#..#",
        "#######/#...#.#/#.....#",
        "#######/#S.#..#/#..#..#",
        "#######/#So#.G#/#oo#..#",
        "#######/#S.#.G#/#..#..#",
    ],
)
def test_text_of_the_first_release_that_is_open_below(rows):
    text = rows.replace("/", "\n") + "\n"
    assert parse(text) == drawn(rows.replace("o", "."))
    with pytest.raises(MazeError, match="cut off"):
        parse(text.replace("#", "█"))


def test_a_question_about_blanks_names_its_answers():
    with pytest.raises(MazeError, match=r"line 2 has 4 tiles.*`floor=' '`"):
        parse("#####\n#S #\n# #G#\n#####")
    with pytest.raises(MazeError, match=r"line 6 is blank.*`lines=\(1, 5\)`"):
        parse(f"{PLAIN}\n\n{PLAIN}")


def test_few_symbols_in_every_second_column_may_not_be_spaced():
    with pytest.raises(MazeError, match="may part the tiles"):
        parse("S # G\n  #  ")
    assert parse("S # G\n  #  ", floor=" ") == drawn("S.#.G/..#..")
    assert parse("S # G\n. . .") == drawn("S#G/...")


@pytest.mark.parametrize(
    ("text", "message", "answer", "rows"),
    [
        ("S...\n.X..", "whether 'X'", {"wall": "X"}, "S.../.#.."),
        (
            "#####\n#K.P#\n#####",
            "whether 'K'",
            {"start_mark": "K", "goal_mark": "P"},
            "#####/#S.G#/#####",
        ),
        (
            "######\n#S.E.#\n#.....\n######",
            "whether 'E'",
            {"floor": "E"},
            "######/#S...#/#....G/######",
        ),
        ("S..   \n  .   \n  ...G", "a blank", {"wall": " "}, "S..###/##.###/##...G"),
        ("6 4\nS..#\n.#..\n...G", "may give the size", {"lines": (2, 4)}, "S..#/.#../...G"),
        (
            'a = ["###", "S.G", "###"]\nb = ["#####", "S...G", "#####", "#####"]',
            "another at line 2",
            {"lines": (1, 1)},
            "###/S.G/###",
        ),
        ("Enter at the bottom\n" + DIGITS, "name its ends", {"lines": (2, 5)}, OPENED),
    ],
)
def test_a_question_names_its_doubt(text, message, answer, rows):
    with pytest.raises(MazeError, match=message):
        parse(text)
    assert parse(text, **answer) == drawn(rows)


def test_a_short_header_is_no_row():
    text = "0,1,2,3\n1,0,0,1\n1,1,0,1"
    with pytest.raises(MazeError, match="count the columns"):
        parse(text, wall="1")
    assert np.array_equal(parse(text, wall="1", lines=(2, 3)).floor, drawn("#..#/##.#").floor)


@pytest.mark.parametrize(
    "caption", ["The dots are walls:", "「#」は通路、「.」は壁です。", "壁を「.」で表す"]
)
def test_a_key_in_a_sentence_is_a_question(caption):
    with pytest.raises(LegendError, match="another role"):
        parse(f"{caption}\n{PLAIN}")


def test_a_short_string_in_an_array_is_no_blank_edge():
    assert parse('["S  ", "#", "  G"]') == drawn("S../#../..G")


def test_a_repeated_flag_drops_no_symbols(cli):
    Path("a.txt").write_text("XXXXX\nXSxGX\nXXXXX\n")
    status, _, err = cli("convert", "a.txt", "-", "--wall", "x", "--wall", "X")
    assert status == 2
    assert "--wall once" in err


def test_a_row_after_words_is_not_skipped():
    with pytest.raises(MazeError, match="line 1"):
        parse("Input: 0 0 1 0\n0 1 0 0\n0 0 0 0\n1 0 0 0", wall="1")
    with pytest.raises(MazeError):
        parse("Here is the maze: ## ####\n#     #\n# ### #\n#     #\n#### ##")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#########\n#S    # #\n#\t #G#\n#########", "tab at line 3, column 2"),
        ("-1,-1,-1\nS,.,G\n-1,1,-1\n.,.,.", "'1' at line 3, column 4"),
        (" v\n+  +--+\n|     |\n+--+  +\n|     |\n+  +--+", "'v' at line 1, column 2"),
    ],
)
def test_a_question_gives_the_place_as_it_was_typed(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text, wall="-1" if "," in text else None)
