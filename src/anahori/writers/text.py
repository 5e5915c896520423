""".txt: `#` and `.`, with the ends over `*` (route) over `o` (visited)."""

from ..render.scene import Scene


def encode(scene: Scene) -> bytes:
    return (scene.route or scene.tile_maze).to_text()
