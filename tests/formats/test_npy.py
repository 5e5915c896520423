"""Arrays that are read by a legend."""

import numpy as np
import pytest

import anahori
from support import drawn


@pytest.mark.parametrize("kind", [np.int16, np.float32])
def test_a_legend_gives_numbers_their_roles(kind):
    np.save("a.npy", np.asfortranarray(np.array([[7, 0, -1], [255, 0, 20]], kind)))
    legend = {"7": "start", "20": "goal", "0": "floor", "-1": "wall", "255": "wall"}
    assert anahori.read("a.npy", legend=legend) == drawn("S.#/#.G")
