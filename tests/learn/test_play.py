"""A person's walk, and `anahori play` in a terminal."""

import sys

import pytest

from anahori import MazeError
from anahori.game.walk import Walk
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
