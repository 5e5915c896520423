"""Typed numbers are read as they are meant, or refused."""

import io
from pathlib import Path

import numpy as np
import pytest

import anahori
from anahori import MazeError
from anahori.files.reading import decode
from anahori.readers.costs import decode_costs
from anahori.readers.movingai import decode_scenarios
from anahori.readers.options import ReadOptions
from support import drawn

NOT_PLAIN = ["10²", "1½", "①", "1₀", "1_0", "⒈5", "2⁻¹"]


def array_with_wall(wall):
    np.save(file := io.BytesIO(), np.array([[10, 7, 102]]))
    return decode(file.getvalue(), "a.npy", ReadOptions(wall=wall))


@pytest.mark.parametrize("word", NOT_PLAIN)
def test_a_number_that_is_not_plain_is_refused_as_typed(word):
    with pytest.raises(MazeError, match=f"'{word}' is not a plain number"):
        decode_costs(f"1,{word},3".encode(), "costs.csv", drawn("S.G"))
    with pytest.raises(MazeError, match="`wall` takes numbers"):
        array_with_wall(word)
    with pytest.raises(MazeError, match="no scenario"):
        decode_scenarios(f"0 a.map 3 1 0 0 {word} 0 2".encode(), drawn("S.G"), "utf-8")


@pytest.mark.parametrize("text", ["１，２．５，１０", "1\u30002.5\xa010", "1;2,5;1e1"])
def test_other_forms_of_plain_costs(text):
    assert decode_costs(text.encode(), "costs.csv", drawn("S.G")).tolist() == [[1, 2.5, 10]]


def test_full_width_numbers_in_an_option():
    assert array_with_wall("１０，７").floor.tolist() == [[False, False, True]]


def test_the_costs_of_cells(cli):
    maze = anahori.generate(grid="hex", cells=(2, 3), seed=1)
    anahori.write(maze, "hex.json")
    Path("costs.csv").write_text("1,2,3\n4 5\n2.5\n")
    assert cli("convert", "hex.json", "costly.json", "--costs", "costs.csv")[0] == 0
    assert anahori.read("costly.json").costs.tolist() == [1, 2, 3, 4, 5, 2.5]
    for text, message in ("1,5\n" * 6, "12 costs"), ("1 2 3 4 5 x", "not a plain number"):
        with pytest.raises(MazeError, match=message):
            decode_costs(text.encode(), "costs.csv", maze)
