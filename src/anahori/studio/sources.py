"""From the parts of a request to mazes: a recipe, an uploaded file, or the page's own tiles.

A request brings a file's bytes with it. Its name gives the format, and is never opened.
"""

import io
from contextlib import suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from .. import formats
from ..catalog.entry import look_up
from ..catalog.generators import GENERATORS
from ..errors import MazeError
from ..generators import generate
from ..generators.masks import load_mask
from ..maze import Floor, Maze
from ..render.player import MAX_TILES, check_playable

Message = dict[str, Any]
_PICTURES = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "PPM")


def generated(recipe: Message, trace: bool) -> Maze:
    """The maze of a recipe, whose numbers are text as it was typed."""
    generator = look_up(GENERATORS, recipe["generator"])
    height, width = (_number(recipe[side], side, int) for side in ("height", "width"))
    check_playable(height, width)
    kinds = {option.name: option.kind for option in generator.options}
    options: dict[str, Any] = {}
    for name, value in recipe["options"].items():
        if name not in kinds:
            raise MazeError(f"{generator.name} has no option {name!r}; it has {', '.join(kinds)}")
        if kinds[name] == "mask":
            options[name] = _mask(value)
        elif kinds[name] == "choice":
            options[name] = value
        else:
            options[name] = _number(value, name, int if kinds[name] == "int" else float)
    seed = _number(recipe["seed"], "the seed", int)
    return generate(generator.name, height=height, width=width, seed=seed, trace=trace, **options)


def uploaded(file: Message, options: Message) -> Maze:
    return formats.decode(_contents(file), file["name"], formats.ReadOptions(**options))


def drawn(parts: Message) -> Maze:
    """The maze that the page holds, in the form of `player.describe_maze`."""
    shape = parts["height"], parts["width"]
    check_playable(*shape)
    return Maze(
        parts["floor"].reshape(shape) != 0,
        start=divmod(parts["start"], shape[1]),
        goals=[divmod(goal, shape[1]) for goal in parts["goals"]],
        costs=None if parts["costs"] is None else parts["costs"].reshape(shape),
    )


def _mask(file: object) -> Floor:
    """The mask in an upload. Its reader takes a path, so it gets one in a private folder."""
    if not isinstance(file, dict):
        raise MazeError("a mask cannot be given by its name here; choose it in the page")
    suffix = PurePath(file["name"]).suffix
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload" + (suffix if suffix[1:].isalnum() else "")[:10])
        path.write_bytes(_contents(file))
        try:
            return load_mask(path)
        except MazeError as error:
            raise MazeError(str(error).replace(str(path), file["name"])) from None


def _contents(file: Message) -> bytes:
    """The bytes of an upload. A small file can hold a huge picture, so its header is checked."""
    data: bytes = file["data"].tobytes()
    height = width = 1
    try:
        # Whatever else is wrong with the file is for its reader to say.
        with (
            suppress(OSError, ValueError),
            Image.open(io.BytesIO(data), formats=_PICTURES) as image,
        ):
            width, height = image.size
    except Image.DecompressionBombError:
        raise MazeError(
            f"the picture is far past the {MAX_TILES:,} tiles that a browser can play; "
            "use a smaller one, or the command line"
        ) from None
    check_playable(height, width)
    return data


def _number(text: object, name: str, kind: type[int] | type[float]) -> Any:
    try:
        return kind(str(text))
    except ValueError:
        whole = "whole " if kind is int else ""
        raise MazeError(f"{name} must be a {whole}number, not {text!r:.40}") from None
