import math

import pytest
from scipy import ndimage

from anahori import analyze, generate


@pytest.mark.parametrize("size", [(3, 3), (3, 50_000), (12, 12), (449, 449)])
@pytest.mark.parametrize("fill", [0.07, None, 0.9, 1])
def test_a_cave_stops_at_its_fill(size, fill):
    floor = generate("cave", size=size, seed=1, fill=fill).floor
    assert floor.sum() == math.ceil(round((fill or 0.3) * (size[0] - 2) * (size[1] - 2), 6))
    assert ndimage.label(floor)[1] == 1


def test_a_cave_is_ragged_and_cellular_is_smooth():
    def coast(maze):
        return (maze.floor[1:] != maze.floor[:-1]).sum()

    cave = analyze(generate("cave", size=201, seed=1))
    assert cave.islands > 50
    assert cave.dead_ends > 100
    smooth, rough = (generate("cellular", size=201, seed=1, smoothing=rounds) for rounds in (5, 0))
    assert 2 * coast(smooth) < coast(rough)


@pytest.mark.parametrize("fill", [0.001, 0.3, 0.42, 0.5, 1])
@pytest.mark.parametrize("smoothing", [0, 1, 20])
def test_cellular_is_connected_whatever_the_options(fill, smoothing):
    for seed in range(20):
        maze = generate(
            "cellular", size=(40, 70), seed=seed, fill=fill, smoothing=smoothing, trace=True
        )
        assert ndimage.label(maze.floor)[1] == 1
        assert maze.floor.sum() == maze.floor[1:-1, 1:-1].sum()
