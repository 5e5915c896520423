import numpy as np
import pytest
from hypothesis import given
from scipy import ndimage

import anahori
from anahori import MazeError, World, clearance, parse
from worlds import worlds


@given(worlds(side=20))
def test_it_is_the_distance_to_the_nearest_point_of_a_wall_a_block_or_the_edge(made):
    world, _ = made
    for thing, free in (world, world.floor & ~world.blocked), (world.snapshot(), world.floor):
        walls = np.argwhere(~np.pad(free, 1)) - 1
        gaps = abs(np.indices(free.shape).reshape(2, -1).T[:, None] - walls) - 0.5
        squares = (gaps.clip(0) ** 2).sum(axis=2).min(axis=1)
        assert np.array_equal(clearance(thing), np.sqrt(squares).reshape(free.shape))


def test_a_large_map_agrees_with_scipy_on_a_grid_of_half_tiles():
    floor = np.random.default_rng(1).random((200, 300)) < 0.9995
    points = np.ones((401, 601), bool)
    points[1::2, 1::2] = floor
    free = ndimage.binary_erosion(points, np.ones((3, 3)))
    expected = ndimage.distance_transform_edt(free)[1::2, 1::2] / 2
    np.testing.assert_allclose(clearance(anahori.Maze(floor)), expected)


def test_hexagons_and_cells_are_refused():
    with pytest.raises(MazeError, match="moves=6"):
        clearance(World(parse("..."), moves=6))
    with pytest.raises(MazeError, match="square tiles"):
        clearance(anahori.generate(grid="hex", cells=3))
