"""Writing a scene as a PNG picture."""

import io

from ..render import raster
from ..render.scene import Scene


def encode(scene: Scene) -> bytes:
    buffer = io.BytesIO()
    raster.picture(scene).save(buffer, "PNG")
    return buffer.getvalue()
