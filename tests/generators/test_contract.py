"""What every generator in the catalog promises."""

import hashlib
import json
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

import anahori
from anahori import MazeError, generate
from anahori.catalog.generators import ENDS, GENERATORS
from anahori.generators.algorithms import ALGORITHMS
from anahori.generators.ends import PLACEMENTS
from anahori.generators.seeds import derive
from anahori.kernels.generate.splitmix64 import child_seeds
from oracle import true_costs

# test_ice.py has what a sliding puzzle promises instead.
every_generator = pytest.mark.parametrize("method", [name for name in GENERATORS if name != "ice"])
GOLDEN = json.loads((Path(__file__).parent / "golden.json").read_text())


@every_generator
@settings(max_examples=25)
@given(more=st.tuples(st.integers(0, 30), st.integers(0, 30)), seed=st.integers(0, 2**64 - 1))
def test_exact_size_closed_border_one_region_and_the_farthest_goal(method, more, seed):
    shape = tuple(np.add(GENERATORS[method].min_size, more).tolist())
    maze = generate(method, size=shape, seed=seed)
    assert maze.floor.shape == shape
    assert maze.floor.sum() == maze.floor[1:-1, 1:-1].sum()
    assert ndimage.label(maze.floor)[1] == 1
    allowed = maze.floor.copy() if not maze.rooms else np.zeros(shape, bool)
    for room in maze.rooms:
        allowed[room.top : room.top + room.height, room.left : room.left + room.width] = True
    assert allowed[maze.start]
    if method != "cellular" and not maze.rooms:
        assert maze.start == (1, 1)
    steps = np.where(allowed, true_costs(maze, [maze.start]), -1)
    assert maze.goals == (np.unravel_index(steps.argmax(), shape),)


@every_generator
@pytest.mark.parametrize("ends", ENDS.choices)
def test_the_trace_and_the_origin_rebuild_the_maze(method, ends):
    braid = {"braid": 0.5} if GENERATORS[method].family == "perfect" and ends == "random" else {}
    maze = generate(method, height=26, width=37, ends=ends, trace=True, **braid)
    origin = maze.origin
    assert 0 <= origin.seed < 2**53
    again = generate(origin.method, size=(26, 37), seed=origin.seed, **origin.options)
    assert (again, again.rooms, again.origin, again.origin.trace) == (
        maze,
        maze.rooms,
        origin,
        None,
    )
    floor = origin.trace.initial.copy()
    if method == "division":
        assert floor[1:24, 1:-1].all()
    elif method == "kruskal":
        assert floor.sum() == floor[1::2, 1::2].sum() == 12 * 18
    elif method != "cellular":
        assert not floor.any()
    for tile in map(tuple, origin.trace.tiles):
        floor[tile] ^= True
    assert np.array_equal(floor, maze.floor)


@every_generator
def test_the_choices_of_ends(method):
    for seed in range(5):
        longest, chance, border, centre = (
            generate(method, height=20, width=31, seed=seed, ends=ends) for ends in ENDS.choices[1:]
        )
        assert anahori.solve(longest).steps == anahori.longest(longest).steps
        assert anahori.solve(chance).steps > 0
        assert np.array_equal(chance.floor, longest.floor)
        if GENERATORS[method].family == "perfect":
            assert (np.array([chance.start, *chance.goals]) % 2 == 1).all()
        assert (border.start[0], border.goals[0][0]) == (0, 19)
        assert border.floor.sum() - border.floor[1:-1, 1:-1].sum() == 2
        assert anahori.solve(border).found
        assert centre.start == border.start
        assert anahori.solve(centre).steps > 0
        if GENERATORS[method].family == "perfect":
            assert centre.goals == ((9, 15),)


def digest(method, options):
    maze = generate(method, **options)
    ice = b"" if maze.ice is None else maze.ice.tobytes()
    return hashlib.sha256(f"{maze}{maze.rooms}".encode() + ice).hexdigest()[:16]


@pytest.mark.parametrize(("method", "options", "expected"), GOLDEN)
def test_a_seed_gives_the_same_maze_in_every_release(method, options, expected):
    """Users store seeds. Never refresh these hashes; a changed generator needs a new name."""
    assert digest(method, options) == expected


def test_every_generator_has_a_golden_hash():
    assert {method for method, _, _ in GOLDEN} == set(GENERATORS)


def test_every_name_in_the_catalog_has_its_code():
    modules = {name: entry.kernel.__module__.split(".")[-1] for name, entry in ALGORITHMS.items()}
    assert modules == {name: name.replace("-", "_") for name in GENERATORS}
    assert sorted(PLACEMENTS) == sorted(ENDS.choices)


def test_global_random_state_is_neither_used_nor_changed():
    random.seed(1)
    np.random.seed(1)
    first, unseeded = generate(seed=5), generate()
    assert (random.random(), np.random.rand()) == (0.13436424411240122, 0.417022004702574)
    assert generate(seed=5) == first != unseeded


def test_child_seeds_come_from_splitmix64():
    # Mixing leaves 0 as it is, so these are the top 53 bits of the published outputs for seed 0.
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert child_seeds(np.uint64(0), 0, 3).tolist() == [bits >> 11 for bits in published]
    assert derive(0, 2) == published[2] >> 11


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"method": "best"}, "choose from dig, cave, backtracker"),
        ({"size": 2}, "at least 3×3"),
        ({"cells": 0}, "at least one cell"),
        ({"size": 40_000}, "limit of 1,000,000,000"),
        ({"size": 10**30}, "limit"),
        ({"size": 9.5}, "whole numbers"),
        ({"size": 9, "cells": 4}, "one way"),
        ({"height": 9}, "both `height` and `width`"),
        ({"seed": -1}, "seed"),
        ({"seed": 2**64}, "seed"),
        ({"seed": "1"}, "seed"),
        ({"fill": 0.5}, "dig has no option `fill`; use cave, cellular"),
        ({"colour": 1}, "its options are `ends`, `braid`, `mask`"),
        ({"braid": 1.5}, "from 0 to 1"),
        ({"ends": "middle"}, "farthest, longest, random, border"),
        ({"method": "cave", "fill": float("nan")}, "`fill` must be"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(MazeError, match=cause):
        generate(**arguments)
