"""A scene as a picture of square tiles."""

import io

import numpy as np
from PIL import Image

from .scene import COLOURS, Scene, ground, mark


def picture(scene: Scene) -> Image.Image:
    """The scene at `scene.scale` pixels a tile, or at a size that suits a screen."""
    scale = scene.scale or max(1, min(32, 1400 // max(scene.maze.floor.shape)))
    roles = mark(ground(scene, heat=True), scene)
    image = Image.fromarray(np.kron(roles, np.ones((scale, scale), np.uint8)))
    image.putpalette([channel for colour in COLOURS for channel in colour])
    return image


def thumbnail(scene: Scene) -> bytes:
    """A PNG of modest size, for a notebook."""
    buffer = io.BytesIO()
    picture(scene).save(buffer, "PNG")
    return buffer.getvalue()
