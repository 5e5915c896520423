"""Reading and writing mazes. Each format is one module that turns bytes into a maze, or back.

A reader has `decode(data: bytes, options: ReadOptions) -> Maze`. A writer has
`encode(scene: Scene) -> bytes`, and `companions(scene) -> dict[str, bytes]` if it needs more files.
"""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..errors import MazeError
from ..files import PathLike, replacing
from ..maze import Maze
from ..render.scene import Scene, Style
from ..route import Route

READERS = {
    **dict.fromkeys((".txt", ".csv", ".tsv"), "text"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".pgm"), "picture"),
    ".json": "native",
    ".map": "movingai",
    ".npy": "npy",
}
WRITERS = {
    ".txt": "text",
    ".png": "png",
    ".svg": "svg",
    ".pdf": "pdf",
    ".gif": "gif",
    ".html": "replay",
    ".json": "native",
    ".npy": "npy",
    ".tmj": "tiled",
}
ANIMATED = (".gif", ".html")
"""The formats that replay a trace."""


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """What a user may say about a file that does not explain itself."""

    wall: str | None = None
    floor: str | None = None
    encoding: str = "utf-8"


def read(
    path: PathLike, *, wall: str | None = None, floor: str | None = None, encoding: str = "utf-8"
) -> Maze:
    """The maze in a file, whose extension gives the format."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise MazeError(f"cannot read {path}: {error.strerror}") from error
    return decode(data, Path(path).name, ReadOptions(wall=wall, floor=floor, encoding=encoding))


def parse(text: str, *, wall: str | None = None, floor: str | None = None) -> Maze:
    """The maze that `text` draws."""
    return decode(text.encode(), "", ReadOptions(wall=wall, floor=floor))


def decode(data: bytes, name: str, options: ReadOptions) -> Maze:
    """The maze in the bytes of a file called `name`."""
    module = READERS.get(Path(name).suffix.lower(), "text")
    maze: Maze = import_module(f".{module}", __name__).decode(data, options)
    return maze


def write(
    maze: Maze,
    path: PathLike,
    *,
    route: Route | Sequence[Route] | None = None,
    style: Style = "auto",
    scale: int | None = None,
) -> None:
    """Write `maze`, with its route or several to compare, in the format of the extension."""
    files = encode(maze, Path(path).name, route=route, style=style, scale=scale)
    with ExitStack() as drafts:
        for name, data in files.items():
            drafts.enter_context(replacing(Path(path).with_name(name))).write(data)


def encode(
    maze: Maze,
    name: str,
    *,
    route: Route | Sequence[Route] | None = None,
    style: Style = "auto",
    scale: int | None = None,
) -> dict[str, bytes]:
    """The bytes of the file called `name`, then of any files that belong beside it."""
    writer = writer_for(name)
    routes = (route,) if isinstance(route, Route) else tuple(route or ())
    scene = Scene(maze, routes, Path(name).stem, style, scale)
    companions = writer.companions(scene) if hasattr(writer, "companions") else {}
    return {name: writer.encode(scene), **companions}


def writer_for(path: PathLike) -> ModuleType:
    """The module that writes files like `path`."""
    suffix = Path(path).suffix.lower()
    if suffix not in WRITERS:
        raise MazeError(f"cannot write {path}: end the name with one of {' '.join(WRITERS)}")
    return import_module(f".{WRITERS[suffix]}", __name__)
