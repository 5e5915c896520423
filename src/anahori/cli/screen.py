"""Printing a scene on standard output."""

import sys

from ..render.scene import Scene, plain_text


def show(scene: Scene) -> None:
    sys.stdout.buffer.write(plain_text(scene))
