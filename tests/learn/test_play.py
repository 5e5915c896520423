"""A person's walk, and `anahori play` in a terminal."""

import sys

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from anahori import Link, Lock, MazeError
from anahori.game.walk import Walk
from anahori.model.moves import FOUR_WAY
from rule_oracle import least_cost, ruled
from support import ANAHORI, CASES, drawn

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)


def test_a_run_ends_at_a_fork_and_a_wall_takes_no_step():
    walk = Walk(drawn("S.##/#.##/...G"))
    assert not walk.step(UP)
    walk.run(RIGHT)
    assert (walk.position, walk.steps) == ((2, 1), 3)
    for direction in LEFT, RIGHT, RIGHT, LEFT:
        walk.run(direction)
    assert (walk.has_arrived, walk.steps, walk.shortest) == (True, 7, 5)
    assert len(walk.route().trace.visited) == 7


def test_a_hint_lasts_while_it_is_followed():
    walk = Walk(drawn("S........G"))
    walk.hint()
    walk.step(RIGHT)
    assert walk.hinted == [(0, col) for col in range(2, 7)]
    walk.step(LEFT)
    assert (walk.hinted, walk.hints) == ([], 1)


def test_what_is_round_a_corner_is_seen_only_later():
    walk = Walk(drawn("S.../###./G..."))
    assert (walk.seen[0].all(), walk.seen[2].any()) == (True, False)
    walk.run(RIGHT)
    assert walk.seen.all()


def test_a_maze_without_a_route_is_refused():
    with pytest.raises(MazeError, match="nothing to play"):
        Walk(drawn("S#G"))


def test_play_needs_a_terminal(cli):
    assert cli("play")[::2] == (
        2,
        "anahori: play needs a terminal; to play in a browser, write the maze as .html\n",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("keys", "status", "words"), [("\x1b[Bq", 0, "Stopped after"), ("\x03", 130, "")]
)
def test_the_terminal_is_left_as_it_was(keys, status, words, monkeypatch):
    import termios

    import pexpect

    monkeypatch.setenv("TERM", "xterm")
    child = pexpect.spawn(
        ANAHORI[0], [*ANAHORI[1:], "play", str(CASES / "reference.txt")], timeout=120
    )
    before = termios.tcgetattr(child.child_fd)
    while child.expect_exact(["Steps: 0", "\x1b[6n"]):
        child.send("\x1b[1;1R")  # As a terminal does. Unanswered, each question waits 5 seconds.
    assert termios.tcgetattr(child.child_fd) != before
    child.send(keys)
    rest = child.read().decode()
    assert termios.tcgetattr(child.child_fd) == before
    assert (child.wait(), "\x1b[?1049l" in rest, "\x1b[?25h" in rest, words in rest) == (
        status,
        True,
        True,
        True,
    )


def test_a_slide_runs_to_its_end_and_a_door_opens_to_its_key():
    ice = np.array([[0, 0, 1, 1, 1, 0, 0]], bool)
    walk = Walk(drawn(".S....G").replace(ice=ice, locks=[Lock([(0, 5)], (0, 0))]))
    walk.step(RIGHT)
    assert (walk.position, walk.step(RIGHT), walk.keys) == ((0, 4), False, [])
    walk.run(LEFT)
    walk.hint()
    assert (walk.position, walk.hinted[0]) == ((0, 1), (0, 0))
    walk.step(LEFT)
    walk.hint()
    assert (walk.keys, walk.hinted[-1]) == ([0], (0, 6))
    for _ in range(3):
        walk.step(RIGHT)
    assert (walk.has_arrived, walk.steps, walk.shortest) == (True, 13, 7)


def test_a_portal_is_taken_or_passed_and_a_trap_is_told():
    exits = np.ones((1, 7, 4), bool)
    exits[0, 3, 2] = False
    walk = Walk(drawn("S....#G").replace(exits=exits, links=[Link((0, 2), (0, 6), 9)]))
    walk.run(RIGHT)
    assert (walk.portals, walk.is_stuck, walk.shortest) == ([(0, 6)], False, 3)
    walk.step(RIGHT)
    walk.hint()
    assert (walk.is_stuck, walk.hinted, walk.hints) == (True, [], 0)
    walk.restart()
    walk.run(RIGHT)
    walk.take_portal()
    assert walk.has_arrived


@given(ruled(), st.lists(st.integers(0, 5), max_size=25))
def test_any_walk_keeps_the_rules(case, presses):
    maze = case[0].replace(costs=None, links=[Link(k.source, k.target) for k in case[0].links])
    assume((shortest := least_cost(maze, FOUR_WAY)) < np.inf)
    walk = Walk(case[0])
    assert walk.shortest == shortest
    for press in presses:
        if press < 4:
            (walk.run if walk.steps % 2 else walk.step)((UP, DOWN, LEFT, RIGHT)[press])
        else:
            walk.take_portal(press - 4)
    so_far = maze.replace(goals=[walk.position])
    assert least_cost(so_far, FOUR_WAY, path=np.array(walk.path)) == walk.steps
