"""`view="pixels"`: an observation as an RGB image that convolutional policies take as it is."""

import numpy as np

from ..dataset.batch import GOAL_COLOUR, START_COLOUR
from ..kernels.training.episodes import AGENT, GOAL, WALLS, Planes

_COLOURS = np.array([(255, 255, 255), (0, 0, 0), START_COLOUR, GOAL_COLOUR], np.uint8)
_USUAL_SIDE = 64
_LEAST_SIDE, _SIDE_STEP = 36, 8
"""The network of DQN, which is Stable-Baselines3's default, needs 36 pixels each way. It sees the
last rows and columns only if the rest is a multiple of 8."""


class PixelView:
    """Squares of pixels in the colours of `Batch.pixels`, with wall below and to the right."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._scale = -(-_USUAL_SIDE // max(size))
        spare = (max(0, side * self._scale - _LEAST_SIDE) for side in size)
        self.shape = (*(_LEAST_SIDE + -(-more // _SIDE_STEP) * _SIDE_STEP for more in spare), 3)

    def draw(self, planes: Planes) -> Planes:
        roles = np.maximum(planes[:, WALLS] + 2 * planes[:, AGENT], 3 * planes[:, GOAL])
        drawn = _COLOURS.take(roles.repeat(self._scale, axis=2), axis=0).repeat(self._scale, axis=1)
        images = np.zeros((len(planes), *self.shape), np.uint8)
        images[:, : drawn.shape[1], : drawn.shape[2]] = drawn
        return images
