"""Mazes as documents, programs and courses print them, and forms that only look like those."""

import json

import pytest

from anahori import LegendError, MazeError, parse
from anahori.system.reporting import Listener, listening
from support import drawn

ROWS = ["#######", "#S..#.#", "###.#.#", "#....G#", "#######"]
MAZE = drawn("/".join(ROWS))
SPACES = [row.replace(".", " ") for row in ROWS]
DIGITS = [row.translate(str.maketrans("#.SG", "1023")) for row in ROWS]
NUMBERS = [list(map(int, row)) for row in DIGITS]


class Notes(Listener, list):
    note = list.append


def each(form, rows=ROWS, first=0):
    """A line for each row. `form` takes its number, the row, and the row with spaces."""
    return "".join(form.format(at, row, " ".join(row)) + "\n" for at, row in enumerate(rows, first))


def markdown(rows, rule="|---"):
    header, *lines = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join([header, rule * len(rows[0]) + "|", *lines])


RULE = "+---" * 7 + "+\n"
SAME = {
    "Markdown": "# Cellar\n\nFind the way in C++, if you can.\n\n" + markdown(ROWS),
    "Markdown with blanks": markdown(SPACES, "|:-:"),
    "Markdown with an empty header": markdown([" " * 7, *DIGITS]),
    "Markdown with labels": markdown([" ABCDEFG", *each("{0}{1}", first=1).split()]),
    "Markdown with emphasis": markdown(ROWS).replace("S", "**S**").replace("#", "\\#"),
    "bars": each("{1}", map("|".join, ROWS)),
    "a ruled table": RULE + each("| {1} |\n" + RULE[:-1], map(" | ".join, SPACES)),
    "a table of boxes": (RULE + each("| {1} |\n" + RULE[:-1], map(" | ".join, ROWS))).translate(
        str.maketrans("+-|", "┼─│")
    ),
    "a row in a comment": "m = [\n" + each('  "{1}",\n  # "#.#.#.#",') + "]",
    "rows after comments": "int m[][7] = {\n"
    + each("  {{{1}}}, // was {{1,0,0,0,0,0,1}}", map(",".join, DIGITS))
    + "};",
    "a larger maze in a comment": each('# "{1}{1}",') + f"m = {ROWS}",
    "ruler": "  0123456\n" + each("{0} {1}", SPACES),
    "tight ruler": " 1234567\n" + each("{0}{1}", first=1),
    "ruler over digits": "Level 1\n  0123456\n" + each("{0} {1}", DIGITS),
    "ruler with tens": "   0000000\n   0123456\n" + each("{0:02} {1}"),
    "ruler all round": "  A B C D E F G\n" + each("{0} {2} {0}", SPACES) + "  A B C D E F G",
    "ruler with lines": "  | 0 1 2 3 4 5 6\n--+--------------\n" + each("{0} | {2}"),
    "row numbers": each("Row {0}: {1}"),
    "row numbers on the right": each("{1}  {0}", SPACES),
    "row numbers right of digits": each("{2} {0}", DIGITS, first=1),
    "a bracket in a name": json.dumps({"name": "cellar :-[", "rows": NUMBERS}),
    "a numbered list beside it": each("{1}") + each("{0}. Walk until you stop", first=1),
    "quotation": each("> {1}", SPACES),
    "comment": "/*\n" + each(" * {1}") + " */",
    "Go": "maze := [][]byte{\n" + each('\t[]byte("{1}"),') + "}\nwalk(maze, 1, 1)",
    "Kotlin": "val maze = arrayOf(\n" + each("  intArrayOf({1}),", map(", ".join, DIGITS)) + ")",
    "assignments": each('maze[{0}] = "{1}";  // row', SPACES),
    "calls": each("maze.append({1})", map(str, map(list, ROWS))),
    "YAML": "name: cellar\nrows:\n" + each('  - "{1}"'),
    "a block of YAML": "levels:\n- map: | \n" + each("    {1}", SPACES) + "  par: 6\nname: cellar",
    "a prompt below it": ">>> print(maze)\n" + each("{1}", SPACES) + ">>> ",
    "two spaces apart": each("{1}", map("  ".join, SPACES)),
    "em spaces apart": each("{1}", map("\u2003".join, SPACES)),
    "three spaces apart": each("{1}", map("   ".join, SPACES)),
    "as pandas prints it": "   0  1  2  3  4  5  6\n" + each("{0}  {1}", map("  ".join, SPACES)),
    "one string in JSON": json.dumps({"maze": "\n".join(ROWS), "name": "cellar"}),
    "beside a blank array": f"maze = {NUMBERS}\nseen = {[[0] * 7] * 5}\n",
}


@pytest.mark.parametrize("form", SAME)
def test_forms_of_one_maze(form):
    assert parse(SAME[form]) == MAZE


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("  0 1 2\n0 S . .\n1 . # .\n2 . . G", "S../.#./..G"),
        (markdown(["012", "S..", ".#.", "..G"]), "S../.#./..G"),
        (markdown(["S #", " # ", "  G"]), "S.#/.#./..G"),
        ("% % % % %\n% P . . %\n% . . G %\n% % % % %", "#####/#S..#/#..G#/#####"),
        ("S X _\n_ _ _\n_ X X\nX _ G", "S#./.../.##/#.G"),
        ("  012\n +---+\n0|S..|\n1|##.|\n2|G..|\n +---+", "#####/#S..#/###.#/#G..#/#####"),
        (
            "   0\n  +-+\n0 |S|\n  + +\n1 | |\n  + +\n2 | |\n  + +\n3 | |\n  + +\n4 |G|\n  +-+",
            "###/#S#/" + "#.#/" * 7 + "#G#/###",
        ),
        ("+-+-+-+\n|S| |#|\n+-+-+-+\n| | |G|\n+-+-+-+", "S.#/..G"),
        ("+-+-+-+\n|S|.|.|\n+ + + +\n|.|.|G|\n+-+-+-+", "#######/#S#.#.#/#.#.#.#/#.#.#G#/#######"),
        ("+-+-+-+\n|S| |G|\n+-+-+-+", "#######/#S#.#G#/#######"),
        ("|||||||\n|S|.|.|\n|.|.|G|\n|||||||", "#######/#S#.#.#/#.#.#G#/#######"),
    ],
)
def test_small_mazes(text, rows):
    assert parse(text) == drawn(rows)


def test_a_number_before_a_string_is_no_row_number():
    text = "[\n[1, 1, 1, 1],\n[1, 'S', 0, 1],\n[1, 0, 0, 1],\n[1, 'G', 0, 1],\n[1, 1, 1, 1]]"
    assert parse(text) == drawn("####/#S.#/#..#/#G.#/####")


def test_columns_that_stand_unevenly_apart_are_asked_about():
    with pytest.raises(MazeError, match="spaces may part the tiles"):
        parse(each("{1}", ("  ".join(row[:4]) + "   " + "   ".join(row[4:]) for row in SPACES)))


def test_digits_with_a_gap_in_a_corner_have_no_clear_border():
    with pytest.raises(MazeError, match="`wall='1'` or `wall='0'`"):
        parse("1010\n1000\n1111\n1111")


def test_digits_that_happen_to_count_are_no_row_numbers():
    assert parse("0 0 1\n1 0 1\n2 0 3", wall="1") == drawn("..#/#.#/S.G")


def test_underscores_beside_another_usual_floor_are_asked_about():
    with pytest.raises(MazeError, match="`wall='_'`"):
        parse("So_o\n_o_o\n_ooG")


def test_ghosts_are_no_goals():
    layout = "%%%%%%%\n%o  GP%\n% %%% %\n%.  G %\n%%%%%%%"
    with listening(notes := Notes()):
        assert parse(layout) == drawn("#######/#....S#/#.###.#/#G....#/#######")
    assert "ghost" in notes[0]
    assert parse(layout.replace(" ", ".")).goals == ()
    assert parse(layout, goal_mark="G").goals == ((1, 4), (3, 4))
    assert parse("%%%%%\n%P G%\n%%%%%").goals == parse("%%%%%\n%P.G%\n%%%%%").goals == ((1, 3),)


@pytest.mark.parametrize("rows", ["1P0C01/101101/1E0001", "1PCC01/1C11C1/1EC0C1"])
def test_items_of_so_long_are_floor(rows):
    level = f"111111/{rows}/111111".replace("/", "\n")
    with listening(notes := Notes()):
        assert parse(level) == drawn("######/#S...#/#.##.#/#G...#/######")
    assert "item" in notes[0]
    assert len(parse(level, goal_mark="C").goals) == level.count("C")
    assert not parse(level, wall="C").floor[1, 3]


@pytest.mark.parametrize(
    ("level", "boxes", "rows"),
    [
        ("######/#@ $ #/#   .#/######", "$", "######/#S.B.#/#...G#/######"),
        (" ####/##@ #/# $*#/#.  #/#####", "$*", ".####/##S.#/#.BB#/#G..#/#####"),
        ("; 7//######/# $$ #/#+  .#/######", "$", "######/#.BB.#/#S..G#/######"),
    ],
)
def test_the_boxes_of_sokoban_are_asked_about(level, boxes, rows):
    level = level.replace("/", "\n")
    with listening(notes := Notes()), pytest.raises(LegendError) as refusal:
        parse(level)
    assert "Sokoban" in notes[0]
    assert {symbol for symbol, role in refusal.value.legend.items() if not role} == set(boxes)
    assert parse(level, wall=boxes) == drawn(rows.replace("B", "#"))
    assert parse(level, floor=boxes) == drawn(rows.replace("B", "."))


@pytest.mark.parametrize("row", ["#S    ", "#S  #"])
@pytest.mark.parametrize("goal", "G ")
@pytest.mark.parametrize("wall", "#X*")
def test_trimmed_spaces_change_nothing(wall, goal, row):
    text = "#######\n{}\n# ### #\n#    " + goal + "#\n#######\n"
    clean, trimmed = (text.format(each).replace("#", wall) for each in (row.ljust(7), row.rstrip()))
    assert parse(trimmed) == parse(clean)
    assert parse(trimmed).floor[1, 6]


def test_terrain_that_touches_the_edge_is_not_taken_for_wall():
    with pytest.raises(MazeError, match="unknown symbol"):
        parse("#5.S5#\n55##.5\n.#55.#\nG5.###")


@pytest.mark.parametrize(
    "text",
    [
        "+---+---+---+\n| S   *   * |\n+---+---+   +\n| G   *   * |\n+---+---+---+",
        "┌───────────┐\n│ S   *   * │\n├───────╴   │\n│ G   *   * │\n└───────────┘",
        "+---+---+---+\n  *   *   * |\n+---+---+   +\n|         *  \n+---+---+---+",
        "#*#####\n#***# #\n###*# #\n#  ***#\n#####*#",
    ],
)
def test_a_route_of_stars_through_cells_or_openings(text):
    assert parse(text) == parse(text.replace("*", " "))


def test_the_advice_on_a_field_of_rings_leaves_a_floor():
    text = "ooo#oo\nS####G\nooo#oo"
    with pytest.raises(MazeError, match="`wall='o'`"):
        parse(text)
    assert parse(text, wall="o") == drawn("###.##/S....G/###.##")


def test_a_long_row_among_walls_of_stars_is_named():
    with pytest.raises(MazeError, match="line 5 has 8 tiles"):
        parse("\n".join(ROWS).translate(str.maketrans("#.", "*0")) + "*")


def test_the_advice_on_stars_in_line_art_keeps_its_cells():
    text = "+--+--+--+\n|S  *    |\n+  +--+  +\n|       G|\n+--+--+--+"
    with pytest.raises(MazeError, match=r"`wall='\*'`"):
        parse(text)
    assert parse(text, wall="*") == drawn("#######/#S.#..#/#.###.#/#....G#/#######")


@pytest.mark.parametrize("whole", [NUMBERS, ROWS, {"name": "cellar", "rows": NUMBERS}])
@pytest.mark.parametrize("indent", [None, 1])
def test_json_that_is_cut_anywhere(whole, indent):
    text = json.dumps(whole, indent=indent)
    for end in range(8, len(text)):
        with pytest.raises(MazeError, match="cut off"):
            parse(text[:end])


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"tilewidth": 8, "layers": [{"data": [1, 0]}]}\n```',
        "D153\n9692\nC56E\n\n0,0\n3,2",
        "int m[3][4] = {{13,1,5,3}, {9,6,9,2}, {12,5,6,14}};",
        '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0',
        "{\n(0,0):['D','R'],\n(0,1):['L'],\n(1,0):['U','R'],\n(1,1):['L']\n}",
        "maze = {(0, 0): [(0, 1)], (0, 1): [(0, 0)]}",
        "1101 1001 1010 1100\n0011 0110 1011 0110",
        "3 14 7 9\n12 5 8 1\n6 2 11 4\n15 10 13 0",
    ],
)
def test_other_formats_are_refused(text):
    with pytest.raises(MazeError, match=r"does not look like a maze|`wall='[01]'`|same length"):
        parse(text)


@pytest.mark.parametrize("title", ["Maze {}", "\n# level {}", "{}", "5 7", "11 11", "迷路{}"])
@pytest.mark.parametrize(
    "rows", [DIGITS, [*map(" ".join, DIGITS)], [*map(",".join, DIGITS)], ROWS, SPACES]
)
def test_several_titled_mazes(title, rows):
    rows = "\n".join(rows).translate(str.maketrans("23SG", "00" + rows[1][2] * 2))
    first = 2 + title.count("\n")
    text = "".join(f"{title.format(number)}\n{rows}\n" for number in (1, 2, 3))
    with pytest.raises(MazeError, match=r"keep one maze to a file|`wall|`lines`"):
        parse(text)
    assert parse(text, lines=(2 * first + 4, 2 * first + 8)) == parse(rows)


def test_a_fault_in_one_titled_maze_keeps_its_cause():
    with pytest.raises(MazeError, match="line 5 has 6 tiles"):
        parse("Maze 1\n" + "1111111\n" * 3 + "100001\n" + "1111111\n" * 3 + "The end")


@pytest.mark.parametrize(
    "comments",
    ["# level one\n# by Hanako\n", "# Cellar\n#\n# A # stands for wall\n#   and so on\n# \n"],
)
@pytest.mark.parametrize("rows", [ROWS, SPACES, DIGITS, [" _ _ _ _", "| |_ _  |", "|_ _ _|_|"]])
def test_comments_above_a_maze(comments, rows):
    with listening(notes := Notes()):
        assert parse(comments + "\n".join(rows)) == parse("\n".join(rows))
    assert "Skipped as not part of the maze: line 1" in notes[0]


def test_short_titles_make_no_table_of_a_maze_of_spaces():
    assert parse("The old cellar\n" + "\n".join(SPACES)) == MAZE


def test_marks_outside_the_wall_open_no_way_round():
    text = "  #######\nS     # #\n  ### # #\n  #     #\n  ##### #\n       E\n"
    with pytest.raises(MazeError, match="outside the outer wall"):
        parse(text)
    # Dots say that the margin is meant as floor, and marks above and below leave no way round.
    assert parse(text.replace("E", "E ").replace(" ", ".")).start == (1, 0)
    assert parse(" S\n# ###\n#   #\n### #\n   E\n") == drawn(".S.../#.###/#...#/###.#/...G.")
