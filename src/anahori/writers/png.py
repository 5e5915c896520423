"""Writing a scene as a PNG picture that reads back as the same maze."""

import io

from ..images.png_metadata import metadata_of
from ..render.board import board_of
from ..render.scene import Scene

_LARGE = 20_000_000
"""From this many pixels, writing quickly matters more than the last few per cent of size."""


def encode(scene: Scene) -> bytes:
    image = board_of(scene.maze).picture(scene)
    buffer = io.BytesIO()
    image.save(
        buffer,
        "PNG",
        pnginfo=metadata_of(scene.maze, image, is_backdrop=scene.shows_backdrop),
        compress_level=1 if image.width * image.height > _LARGE else 6,
    )
    return buffer.getvalue()
