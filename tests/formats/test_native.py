"""Our own .json, and Tiled maps."""

import json
from pathlib import Path

import numpy as np
import pytest
import pytiled_parser
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import anahori
from anahori import Maze, MazeError, Origin, Room
from anahori.catalog.generators import GENERATORS
from anahori.files.reading import decode
from anahori.files.writing import encode
from anahori.readers.options import ReadOptions
from oracle import mazes
from support import drawn

# As the first release wrote it. Every later one must read this.
VERSION_1 = """{
  "format": "anahori-maze", "version": 1, "height": 2, "width": 3,
  "start": [0, 0], "goals": [[1, 2]], "path": null,
  "origin": {"method": "dig", "options": {"braid": 0.5}, "seed": 7},
  "rooms": [{"top": 0, "left": 0, "height": 2, "width": 2, "doors": [[1, 2]]}],
  "tiles": ["..#", "..."],
  "costs": [[1, 2.5, 0], [1, 1, 3]]
}"""


def decoded(text):
    return decode(text.encode(), "maze.json", ReadOptions())


def test_version_1():
    maze = decoded(VERSION_1)
    assert maze == drawn("S.#/..G", [[1, 2.5, 1], [1, 1, 3]])
    assert maze.rooms == (Room(0, 0, 2, 2, ((1, 2),)),)
    assert maze.origin == Origin("dig", {"braid": 0.5}, 7)


@pytest.mark.parametrize("method", GENERATORS)
def test_a_generated_maze_reads_back_whole(method):
    maze = anahori.generate(method, seed=2**64 - 1, mask=["##", "#."] if method == "dig" else None)
    anahori.write(maze, "maze.json")
    again = anahori.read("maze.json")
    assert (again, again.rooms, again.origin) == (maze, maze.rooms, maze.origin)


@given(mazes("uneven", most_goals=3))
def test_costs_read_back_exactly_as_strict_json(maze):
    maze = maze.replace(costs=np.where(maze.floor, maze.costs, np.inf))
    text = encode(maze, "maze.json")["maze.json"].decode()
    json.loads(text, parse_constant=pytest.fail)
    assert decoded(text) == maze


def test_a_newer_version_is_refused_by_name():
    with pytest.raises(MazeError, match=r"version 4.*upgrade"):
        decoded(VERSION_1.replace('"version": 1', '"version": 4'))


@pytest.mark.parametrize(
    "keys", [{"format": "grid"}, {"goals": [[0, 2]]}, {"format": 2, "version": 1, "goals": []}]
)
def test_the_json_of_another_program_is_an_array(keys):
    assert decoded(json.dumps({**keys, "tiles": ["S#G", "..."]})) == drawn("S#G/...")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERSION_1.replace('"format": "anahori-maze",', ""), 'no "format"'),
        (VERSION_1.replace("anahori-maze", "maze"), 'no "format"'),
        (VERSION_1.replace('"version": 1,', ""), "format version None"),
        (VERSION_1[:24], "not whole JSON"),
        (f"```json\n{VERSION_1}\n```", "not whole JSON"),
        (json.dumps(json.loads(VERSION_1), sort_keys=True)[:-40], "not whole JSON"),
    ],
    ids=range(6),
)
def test_a_damaged_file_of_ours_is_no_array(text, message):
    with pytest.raises(MazeError, match=message):
        decoded(text)


values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text("#.a", max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["top", "seed"]), inner)
    ),
)


@pytest.mark.parametrize("key", json.loads(VERSION_1))
@given(value=values)
def test_any_value_gives_a_maze_or_a_maze_error(key, value):
    try:
        assert isinstance(decoded(json.dumps({**json.loads(VERSION_1), key: value})), Maze)
    except MazeError as error:
        assert "\n" not in str(error)  # noqa: PT017


def test_a_tiled_map_reads_back_with_pytiled_parser():
    maze = anahori.generate("dungeon", seed=1)
    anahori.write(maze, "level.tmj", route=anahori.solve(maze))
    level = pytiled_parser.parse_map(Path("level.tmj"))
    tileset, (tiles, rooms, doors, ends, route) = level.tilesets[1], level.layers
    kinds = {tile.id + 1: tile.class_ for tile in tileset.tiles.values()}
    assert np.array_equal(np.vectorize(kinds.get)(tiles.data) == "floor", maze.floor)
    assert Image.open(tileset.image).size == (tileset.image_width, tileset.image_height)

    def boxes(layer):
        return [
            tuple(v // 16 for v in (*o.coordinates[::-1], *o.size[::-1]))
            for o in layer.tiled_objects
        ]

    assert boxes(rooms) == [(room.top, room.left, room.height, room.width) for room in maze.rooms]
    assert boxes(doors) == [(*door, 1, 1) for room in maze.rooms for door in room.doors]
    assert boxes(ends) == [(*maze.start, 1, 1), (*maze.goals[0], 1, 1)]
    assert [item.name for item in ends.tiled_objects] == ["start", "goal"]
    assert len(route.tiled_objects[0].points) == anahori.solve(maze).steps + 1
    ids = [item.id for layer in level.layers[1:] for item in layer.tiled_objects]
    assert ids == list(range(1, level.next_object_id))
