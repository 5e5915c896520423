"""`write`, `to_image` and the command pass on the walls' thickness and colour."""

from pathlib import Path

import numpy as np
import pytest

import anahori


@pytest.fixture
def maze():
    return anahori.generate(cells=4, seed=1)


def test_thicker_walls_have_more_of_their_colour(maze):
    def ink(width):
        image = anahori.to_image(maze, wall_width=width, wall_colour=(0, 128, 0), scale=40)
        return (np.asarray(image) == (0, 128, 0)).all(axis=2).sum()

    assert ink(0.3) > 2.5 * ink(0.1) > 0


def test_the_command_writes_what_the_library_does(cli, maze):
    options = "--wall-width", 0.25, "--wall-colour", "navy", "--rounded"
    assert cli("generate", "--cells", 4, "--seed", 1, "-o", "a.svg", *options)[0] == 0
    text = Path("a.svg").read_text()
    assert 'stroke="#000080" stroke-width="0.5" d=' in text
    anahori.write(maze, "a.svg", wall_width=0.25, wall_colour="navy", rounded=True)
    assert Path("a.svg").read_text() == text


@pytest.mark.parametrize(("name", "style"), [("a.txt", "auto"), ("a.png", "tiles")])
def test_a_format_that_cannot_show_them_refuses_them(maze, name, style):
    with pytest.raises(anahori.MazeError, match=r"are only for \.svg"):
        anahori.write(maze, name, style=style, wall_colour="red")
