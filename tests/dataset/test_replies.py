"""Prompts, and the scores of replies as models write them. The replies are model-written."""

import itertools
import pickle
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

import anahori
from anahori import MazeError
from support import processor_seconds

MAZE = anahori.parse("#######\n#S....#\n#.###.#\n#.#G..#\n#.#####\n#.....#\n#######")
TILES = [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 5), (3, 5), (3, 4), (3, 3)]
CELLS = [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1)]
NAMES = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    def batch(**options):
        folder = tmp_path_factory.mktemp("mazes")
        return next(anahori.write_dataset(folder, seed=1, **options).batches())

    return batch


@pytest.fixture(scope="module")
def one(write):
    """A batch that holds only MAZE."""
    path = np.array(TILES, np.int32)
    ends = {"start": path[:1], "goal": path[-1:], "steps": np.array([8], np.int32)}
    return replace(write(count=1, cells=3), floor=MAZE.floor[None].copy(), path=[path], **ends)


def positions(form, between=" ", around="{}"):
    def spell(path):
        items = (form.format(r=r, c=c, n=n) for n, (r, c) in enumerate(path, 1))
        return around.format(between.join(items))

    return spell


def directions(path):
    return [NAMES[b[0] - a[0], b[1] - a[1]] for a, b in itertools.pairwise(path)]


def moves(names, between, form="{m}", counted=False):
    table = dict(zip(NAMES.values(), names.split(), strict=True))

    def spell(path):
        words = [table[name] for name in directions(path)]
        runs = [(m, len(list(same))) for m, same in itertools.groupby(words)]
        runs = runs if counted else [(m, 1) for m in words]
        return between.join(form.format(m=m, k=k, n=n) for n, (m, k) in enumerate(runs, 1))

    return spell


def pairs(form, between):
    return lambda path: between.join(
        form.format(a=a, b=b, m=m, n=n)
        for n, (a, b, m) in enumerate(zip(path, path[1:], directions(path), strict=False), 1)
    )


PLAIN, WORDS = positions("({r}, {c})"), "up down left right"
NOTATIONS = [
    *(positions("({r}, {c})", between) for between in (" ", ", ", " -> ", " → ", "\n", "; ", "")),
    *(positions("({r},{c})", between) for between in (" ", ",", "->", " - ", " to ", ", then ")),
    positions("[{r}, {c}]", ", ", "[{}]"),
    positions("  [\n    {r},\n    {c}\n  ]", ",\n", "[\n{}\n]"),
    positions("({r}, {c})", ", ", "[{}]"),
    *(positions("{r},{c}", between) for between in (" ", " -> ", "\n", ";", ", ")),
    positions("({r} {c})"),
    positions("（{r}，{c}）", "→"),
    positions("**({r}, {c})**", " → "),
    positions("`({r}, {c})`", ", "),
    positions("({r}, {c})", r" \rightarrow ", "${}$"),
    positions(r"\left({r},\,{c}\right)", r" \to ", r"\[ {} \]"),
    positions("(row {r}, column {c})", ", "),
    positions("r{r}c{c}"),
    positions('{{"row": {r}, "col": {c}}}', ", ", "[{}]"),
    positions("(x={c}, y={r})", ", "),
    positions("{n}. ({r}, {c})", "\n"),
    positions("{n}. ({r}, {c}) - an open tile", "\r\n"),
    positions("- ({r}, {c})", "\n"),
    positions("Step {n}: ({r}, {c})", "\n"),
    positions("| {n} | ({r}, {c}) |", "\n"),
    pairs("{a} -> {b}", ", "),
    pairs("{n}. From {a}, move {m} to {b}.", "\n"),
    *(moves("U D L R", between) for between in ("", " ", ", ", "\n", "-", " -> ")),
    moves("u d l r", ""),
    moves("N S W E", ""),
    moves("N S W E", ", "),
    moves("↑ ↓ ← →", ""),
    moves("north south west east", ", "),
    *(moves(WORDS, between) for between in (" ", ", ", " → ", ", then ", "\n")),
    moves(WORDS.upper(), ", ", '"{m}"'),
    moves(WORDS.title(), "\n", "{n}. {m}"),
    moves(WORDS, " ", "{n}. {m}"),
    moves(WORDS, "\n", "Step {n}: move {m}"),
    *(
        moves(WORDS, ", ", form, counted=True)
        for form in ("{m} {k}", "{k} {m}", "{m} x{k}", "{m} ({k} steps)", "{k} steps {m}")
    ),
    moves(WORDS, "\n", "{n}. Go {m} {k} times.", counted=True),
    *(moves("U D L R", gap, form, True) for gap in ("", " ") for form in ("{m}{k}", "{k}{m}")),
]
FRAMES = [
    "{}",
    "{}.",
    "Answer: {}",
    "Sure! The shortest path is:\n\n{}\n\nLet me know if you need anything else.",
    "The shortest path from (1, 1) to (3, 3) is: {}. It takes 8 steps.",
    "```\n{}\n```",
    "Here is the route:\n```text\n{}\n```\nThis goes from (1, 1) to (3, 3), and avoids all walls.",
    "<answer>{}</answer>",
    "\\boxed{{{}}}",
    "<think>Perhaps OTHER? Or not.</think>\n{}",
    "First I try:\nOTHER\nHmm, let me look at the maze again.\n\n**Final answer:**\n{}",
    "Answer: OTHER\n\nWait, that is wrong. The path should be:\n{}",
    "OTHER\n\nSorry, I misread the grid. Corrected:\n\n{}",
    "Start: (1, 1)\nGoal: (3, 3)\nPath:\n{}\n\nStart: (1, 1), goal: (3, 3). All right?",
    "Path:\n{}\n\nThe walls at (2, 2), (2, 3) and (2, 4) force us to go right, down and left.",
    "Answer:\n{}\n\nNote that (1, 1) -> (2, 1) -> (3, 1) leads to a dead end.",
    "S is at the top left and we see G below it.\n\n{}\n\nThat's my final answer, and it's right.",
    "{}\n\nThe goal is at (3, 3). There are no moves left.",
    "{}\nGoal: (3, 3)",
    "Start: (1, 1)\nGoal: (3, 3)\n\n{}",
    "To get from (1, 1) to (3, 3): {}",
    "The goal is at (3, 3), so {}",
    "Answer: OTHER\nOn reflection, the path is {}",
]


@pytest.mark.parametrize("frame", FRAMES)
def test_the_final_answer_counts_in_every_notation(one, frame):
    down = [(1, 1), (2, 1), (3, 1), (4, 1)]
    detour = [*TILES[:3], *TILES[1:]]
    for spell in NOTATIONS:
        for path, other, expected in (
            (TILES, down, [True, True, True]),
            (CELLS, down, [True, True, True]),
            (detour, TILES, [True, True, False]),
            (TILES[:-1], TILES, [True, False, False]),
            ([*down[:3], (3, 2), (3, 3)], TILES, [False, False, False]),
        ):
            reply = frame.format(spell(path)).replace("OTHER", spell(other))
            is_moves = path is CELLS and not re.search(r"\b0|0\b", spell(path))
            scores = one.score([reply], unit="cells" if is_moves else None)
            assert (np.ravel(scores).tolist(), scores.parsed[0]) == (expected, True), reply


@pytest.mark.parametrize(
    "reply",
    [
        "Start at (0,0), go to (0,1), then (0,2), down to (1,2), and finally reach the goal (1,1).",
        "From (1, 1), go right to (1, 5), then down to (3, 5), and then left 2 to (3, 3).",
        "1. Move right to (0,1)\n2. Move right to (0,2)\n3. Move down to (1,2)\n4. Left to (1,1)",
        "1. Start: (0,0)\n2. (0,1)\n3. (0,2)\n4. (1,2)\n5. Goal: (1,1)",
        "(0,0) (start)\n(0,1)\n(0,2)\n(1,2)\n(1,1) (goal)",
        "S(0,0) → (0,1) → (0,2) → (1,2) → G(1,1)",
        "1. Right: (1,1) → (1,2) → (1,3) → (1,4) → (1,5)\n2. Down: (1,5) → (2,5) → (3,5)\n"
        "3. Left: (3,5) → (3,4) → (3,3)",
        "(1,1) (1,2) (1,3) (1,4) (1,5)\n(2,5) (3,5) (3,4) (3,3)",
        "(0,0) (1,0) (2,0)\n(0,0) (0,1) (0,2) (1,2) (1,1)",
        "Go right four times, down twice, and then two steps to the left.",
        "From (1, 1): right, right, right, right, down, down, left, left to (3, 3).",
        "Move right four times. Then go down twice. Finally, move left 2 to reach the goal.",
        "right, right, right, right, down, down, left, left (8 moves)",
        "RRRRDDLL (8 steps)",
        "Okay, right. Right 4, down 2, left 2. Done!",
        "Step 1: right (0,1)\nStep 2: right (0,2)\nStep 3: down (1,2)\nStep 4: left (1,1)",
        "(0,0) (0,1) (0,2) (1,2) (1,1)\nLet me verify:\n- (0,0): S\n- (0,1): open\n- (0,2): open",
        "It is RRRRDDLL. My first try was (0,0) (1,0) (1,1), but that crosses a wall.",
        "(0,0) (0,1) (0,2) (1,2) (1,1)\nThis path moves right, then down, then left.",
        "(0,0) (0,1) (0,2) (1,2) (1,1)\n\nIn short:\n1. Go right\n2. Go down\n3. Go left",
        "S → R4 → D2 → L2 → G",
        '{"reasoning": "Down is a dead end.", "moves": ["right 4", "down 2", "left 2"]}',
        "path = [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1)]\nprint(len(path) - 1)",
        "(0,0) (0,1) (0,2) (1,2) (1,1)\n\nWe start at (0,0), move right to (0,1), and so on.",
        "The path is (0,0) (0,1) (0,2) (1,2) (1,1). This avoids the dead end (0,0) (1,0) (2,0).",
        "Answer: (0,0) (0,1) (0,2) (1,2) (1,1)\nWait, is (0,2) to (1,2) open? Yes, it is.",
        "Path: (0,0) (0,1) (0,2) (1,2) (1,1)\nAnswer: 4 steps",
        "I tried (0,0), (1,0), (2,0) and got stuck, so I take (0,0), (0,1), (0,2), (1,2), (1,1).",
        "最短経路は (0,0)→(0,1)→(0,2)→(1,2)→(1,1) です。",
        "<PATH_START> (0, 0), (0, 1), (0, 2), (1, 2), (1, 1) <PATH_END> (0,0) (1,0) (2,0)",
        ["right"] * 4 + ["down", "down", "left", "left"],
        "From (0, 0), go right, right, down, left.",
        "S -> (0,1) -> (0,2) -> (1,2) -> G",
        "S → (1,2) → (1,3) → (1,4) → (1,5) → (2,5) → (3,5) → (3,4) → G",
        "R4 D2 L2 (right 4, down 2, left 2)",
        "- Right 4 (all open)\n- Down 2, since the way is clear\n- Left 2 to the goal",
        "The shortest path from (0,0) to (1,1) is (0,0) (0,1) (0,2) (1,2) (1,1)",
        "Answer: (0,0) (0,1) (0,2) (1,2) (1,1) where (0,0) is the start",
        "Answer: (0,0) (0,1) (0,2) (1,2) (1,1) avoiding (1,0)",
        "Answer: (0,0) (0,1) (0,2) (1,2) (1,1)\nThat is: RRRRDDLL.",
        "Answer: (0,0) (0,1) (0,2) (1,2) (1,1)\nI also explored (0,0) (1,0) (2,0).",
        "Answer: (0,0) (0,1) (0,2) (1,2) (1,1)\nThere is no path that is shorter.",
        "Answer: RRRRDDLL\nAt the corner we go down 2 and left 2.",
        "The way down is right 4, down 2, left 2, for a total of 8 steps.",
        "right 4, down 2, left 2, done.",
        "Answer: RRRRDDLL\nYou cannot go down, down, right, as (3, 2) is no floor.",
        "Down, no, right 4, down 2, left 2",
        "Go down. Stuck. Right 4, down 2, left 2",
        CELLS,
    ],
)
def test_right_replies(one, reply):
    scores = one.score([reply])
    assert (scores.reason, scores.shortest[0], scores.progress[0]) == ([""], True, 1)


@pytest.mark.parametrize(
    "reply",
    [
        None,
        "",
        "I can't see the picture, sorry.",
        "All right, I give up. We see no way from S to G.",
        "There is no path from (1, 1) to (3, 3).",
        "The start (1, 1) is at the top left, and the goal is down to the right of it.",
        "<think>It could be (0,0) (0,1) (0,2) (1,2) (1,1), but let me",
        "Maybe (0,0) (0,1) (0,2) (1,2) (1,1)?\nFinal answer: there is no path.",
        "We can move up, down, left, or right, but I see no way.",
        "RRDL is wrong. I give up.",
        str(MAZE),
    ],
)
def test_a_reply_without_a_path_is_not_parsed(one, reply):
    scores = one.score([reply])
    assert not np.any([*scores, scores.parsed, scores.progress])
    assert scores.reason == ["no path was found in the reply"]


@pytest.mark.parametrize(
    ("reply", "reason", "progress"),
    [
        ("(1,1) (1,2) (1,3) (2,3) (3,3)", "step 3, from (1, 3) to (2, 3), runs into a wall", 0.25),
        ("(0,0) (0,1) (1,1)", "step 2, from (0, 1) to (1, 1), runs into a wall", 0.25),
        ("(0,0) (0,1) (1,2) (1,1)", "step 2, from (0, 1) to (1, 2), does not go to a", 0.25),
        ("(0,0) (0,1) (0,1) (0,2) (1,2) (1,1)", "step 2, from (0, 1) to (0, 1), does not", 0.25),
        ("(0,0) (-1,0)", "step 1, from (0, 0) to (-1, 0), leaves the maze", 0),
        (f"(0,0) (0,{'9' * 5000})", "leaves the maze", 0),
        ("right 99999999999", "step 5, from (1, 5) to (1, 6), runs into a wall", 0.5),
        ("Answer: (1,2) (1,3)", "the path begins at (1, 2), not at the start (1, 1)", 0),
        ("(1,1) (2,1) (3,1)", "the path ends at (3, 1), not at the goal (3, 3)", 0),
        ("(0,0) (0,1) (0,2) (1,2). I could not get to (1,1).", "ends at (1, 2)", 0.75),
        ("(0,0) (0,1) (0,2) (1,2)\n(1,1) is out of reach.", "ends at (1, 2)", 0.75),
        ("From (1,1) go right 3 to (1,5), down to (3,5), left to (3,3).", "step 1,", 0),
        ("RLRRRRDDLL", "the path takes 10 steps, and 8 are enough", 1),
        ("RRDL", "runs into a wall; if the moves count cells, give `unit='cells'`", 0.25),
        ("Start at (3, 1). Go right 4, down 2, left 2.", "the path begins at (3, 1)", 0),
        ("S -> (0,1) -> G", "step 2, from (0, 1) to (1, 1), runs into a wall", 0.25),
        ("RRRRDDLL\nTherefore I go down, down, right, right.", "another path: step 3,", 0),
        ("Answer: RRRRDDLL\n\n(0,0) (1,0) (2,0)", "another path: the path ends at (2, 0)", 0),
        ("Answer: RRRRDDLL\nI choose (0,0) (1,0) (1,1)", "another path: step 2,", 0),
        ("Answer: RRRRDDLL or DDRR", "another path: step 3,", 0),
        ("RRRRDDLL\nSo I pick right 3, down 2, left 2.", "another path: step 4,", 0.375),
        ("Answer: (0,0) (0,1) (0,2) (1,2) (1,1) (2,1", "step 5,", 1),
        ("DDRR or RRRRDDLL", "another path: step 3,", 0),
    ],
)
def test_the_reason_names_the_first_bad_step(one, reply, reason, progress):
    scores = one.score([reply])
    assert reason in scores.reason[0]
    assert (scores.parsed[0], scores.shortest[0], scores.progress[0]) == (True, False, progress)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("RRRRDDLL, jump, up", "holds 'jump'"),
        ("RRRRDDLL, jump over, up", "holds 'jump over'"),
        ("up, jump over, RRRRDDLL", "holds 'jump over'"),
        ("RRRRDDLL. Then jump. Then up.", "holds 'jump'"),
        ("Answer: (0,0) (0,1) (0,2) (1,2) (1,1), then hop to (2,2)", "holds 'hop'"),
        ("Answer: (0,0) (0,1) (0,2) (1,2) (1,1) (1, 1, 2)", "holds '(1, 1, 2)'"),
        ("RRRRDDLL, forward, forward", "holds 'forward'"),
        ("right 4, down 2, left 2, jump up", "holds 'jump'"),
        ("right 4, down 2, left 2, then jump, then up", "holds 'jump'"),
        ("right 4 -> down 2 -> left 2 -> back 1", "holds 'back'"),
        ('["right 4", "down 2", "left 2", "jump"]', "holds 'jump'"),
        ("Answer: up, jump, right 4, down 2, left 2", "holds 'jump'"),
        ("1. Right 4\n2. Down 2\n3. Left 2\n4. Jump\n5. Up", "holds 'Jump'"),
        ("Answer: (0,0) (0,1) (0,2) (1,2) (1,1) teleport (2,2)", "holds 'teleport'"),
        ("Answer: (0,0) (0,1) (0,2) (1,2) (1,1) (1, x)", "holds '(1, x)'"),
        ("(0,0) (0,1) (0,2) (1.5,2) (1,2) (1,1)", "holds '(1.5,2)'"),
        ("Do not go right 4, down 2, left 2.", "rejects its own path"),
        ("Answer: RRRRDDLL\nActually, that's wrong.", "rejects its own path"),
        ("The path (0,0) (0,1) (0,2) (1,2) (1,1) does not work.", "rejects its own path"),
        ("Maybe RRRRDDLL? I looked again, and there is no path.", "no path was found"),
    ],
)
def test_a_right_path_within_a_spoilt_answer_is_not_parsed(one, reply, reason):
    scores = one.score([reply])
    assert not np.any([*scores, scores.parsed])
    assert reason in scores.reason[0]


def test_half_of_a_straight_run_is_not_right(write):
    batch = write(count=1, cells=(1, 3), ends="farthest")
    half = directions(batch.path[0].tolist())[:2]
    scores = batch.score([half])
    assert (scores.reaches_goal[0], scores.progress[0]) == (False, 0.5)
    assert "unit='cells'" in scores.reason[0]
    assert batch.score([half], unit="cells").shortest[0]


def test_a_unit_accepts_only_its_own_way_to_count(one):
    for tiles, cells in (PLAIN(TILES), PLAIN(CELLS)), ("RRRRDDLL", "RRDL"):
        for unit, reply in itertools.product(("tiles", "cells"), (tiles, cells)):
            assert one.score([reply], unit=unit).shortest[0] == (
                (unit == "tiles") == (reply == tiles)
            )
    with pytest.raises(MazeError, match="tiles or cells"):
        one.score([""], unit="rooms")


@pytest.mark.parametrize(
    "options",
    [
        {"cells": 3},
        {"cells": (2, 13), "braid": 0.6},
        {"size": (10, 12), "ends": "border"},
        {"mask": ["..##.#", "####.#", ".###.."], "cells": (6, 12), "ends": "border"},
        {"cells": 5, "ends": "centre"},
        {"cells": 1, "count": 1},
        {"method": "cave", "size": 15},
        {"method": "dungeon", "size": 21},
    ],
)
def test_each_prompt_states_its_maze_and_each_answer_is_optimal(write, options):
    batch = write(**{"count": 20, "text": True, **options})
    for style in ("grid", "picture") if "method" in options else ("grid", "picture", "passages"):
        prompts, answers = batch.prompts(style), batch.answers(style)
        for replies in answers, [f"{p}\n{a}" for p, a in zip(prompts, answers, strict=True)]:
            assert np.all(batch.score(replies))
        assert not batch.score(prompts).reaches_goal.any()
        for prompt, answer in zip(prompts, answers, strict=True):
            places = re.findall(r"\(.*?\)", answer)
            assert f"The start is {places[0]} and the goal is {places[-1]}." in prompt
    assert all(text in prompt for text, prompt in zip(batch.text, batch.prompts(), strict=True))
    if "method" in options:
        with pytest.raises(MazeError, match="no cells"):
            batch.prompts("passages")
        return
    for prompt, tokens in zip(batch.prompts("passages"), batch.tokens(), strict=True):
        words = batch._vocabulary.decode(tokens).replace(",", ", ").replace("<-->", "-")
        assert re.findall(r"\S+ \S+ - \S+ \S+", prompt) == re.findall(r"\S+ \S+ - \S+ \S+", words)


def test_a_picture_shows_each_tile_under_its_number(one, write):
    (image,) = one.pictures()
    assert (image.size, image.mode) == ((512, 512), "RGB")
    tiles = np.array(image).reshape(8, 64, 8, 64, 3).swapaxes(1, 2)
    corners = tiles[1:, 1:, 3, 3]
    assert np.array_equal(corners.any(axis=2), MAZE.floor)
    assert (corners[1, 1].argmax(), corners[3, 3].argmax()) == (1, 0)
    assert len({tile.tobytes() for tile in tiles[0]}) == 8
    with pytest.raises(MazeError, match="up to 127 tiles"):
        write(count=1, cells=64).pictures()
    with pytest.raises(MazeError, match="unknown `style`"):
        one.answers("list")


@given(
    st.lists(st.tuples(st.integers(0, 8), st.sampled_from([None, *NAMES])), max_size=3),
    st.sampled_from(NOTATIONS),
    st.sampled_from(FRAMES),
)
def test_a_changed_path_scores_as_a_plain_check_says(one, changes, spell, frame):
    steps = np.diff(TILES, axis=0).tolist()
    for place, step in changes:
        steps[place : place + (step is None)] = [] if step is None else [step]
    path = list(map(tuple, np.cumsum([TILES[0], *steps], axis=0).tolist()))
    is_legal = all(min(tile) >= 0 and max(tile) < 7 and MAZE.floor[tile] for tile in path)
    reply = frame.format(spell(path)).replace("OTHER", spell(TILES))
    found = np.ravel(one.score([reply], unit="tiles")).tolist()
    assert found == [is_legal, is_legal and path[-1] == TILES[-1], path == TILES]


@given(
    st.lists(st.sampled_from([*"(),1 \n.RS-x→[]", "up", "(1,1)", "Answer:", "²", "ſ", "İ", "٣"]))
)
def test_any_text_gets_a_score(one, pieces):
    scores = one.score(["".join(pieces)])
    assert 0 <= scores.progress[0] <= 1
    assert bool(scores.reason[0]) != scores.shortest[0]


@pytest.mark.parametrize(
    "piece",
    [*"( \n1R\\-.→", "(1,", "1,", "(1,1) (1,2) ", "RL", "up ", "up x ", "answer ", "\n1. ", "row "],
)
def test_the_time_is_linear_in_a_replys_length(one, piece):
    def seconds(length):
        filler = piece * (length // len(piece))
        return processor_seconds(
            lambda: one.score([f"(1,1) from {filler} up {filler} (1,2) ({filler}"])
        )

    seconds(10)
    assert seconds(16_000) < 30 * seconds(2000) + 0.05


def test_scores_are_still_a_tuple_of_three(one):
    scores = pickle.loads(pickle.dumps(one.score(["(1,1) (1,2) (1,3)"])))
    legal, reaches_goal, shortest = scores
    assert [legal, reaches_goal, shortest, scores.progress] == [True, False, False, 0.25]


def test_a_summary_groups_by_length(write):
    batch = write(count=90, cells=5)
    replies = [a if n % 3 and len(a) < 200 else "?" for n, a in enumerate(batch.answers())]
    scores = batch.score(replies)
    summary = anahori.summarize_scores([scores, scores], confidence=0.9)
    assert len(summary.groups) == 4
    assert sum(group.mazes for group in summary.groups) == summary.total.mazes == 180
    for group in *summary.groups, summary.total:
        chosen = (batch.steps >= group.steps[0]) & (batch.steps <= group.steps[1])
        test = binomtest(2 * int(scores.shortest[chosen].sum()), group.mazes)
        assert group.mazes == 2 * chosen.sum()
        assert group.shortest == pytest.approx((test.statistic, *test.proportion_ci(0.9, "wilson")))
        assert group.progress == pytest.approx(scores.progress[chosen].mean())
    assert len(anahori.summarize_scores(scores, groups=1000).groups) == len(set(batch.steps))
    for wrong in [], None, tuple(scores):
        with pytest.raises(MazeError, match="`scores`"):
            anahori.summarize_scores(wrong)
    with pytest.raises(MazeError, match="between 0 and 1"):
        anahori.summarize_scores(scores, confidence=95)
