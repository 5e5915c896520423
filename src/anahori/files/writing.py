"""`write` and `to_image`."""

from __future__ import annotations

import codecs
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Unpack

from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..model.messages import AND, Message, listed
from ..model.route import Route
from ..render.board import board_of
from ..render.lattice import HEXAGONS
from ..render.palette import Colour
from ..render.scene import Scene, Style
from ..render.walls import Walls
from ..system.disk import PathLike, replacing
from ..system.reporting import listener
from ..writers.objects.sizes import ObjectOptions
from .formats import PNG, WRITABLE, Format, Part, format_to_write, suffix_of
from .objects import check_flat, checked_sizes
from .scenes import make_scene

if TYPE_CHECKING:
    from PIL.Image import Image


def write(
    maze: AnyMaze,
    path: PathLike | IO[Any],
    *,
    route: Route | Sequence[Route] | None = None,
    style: Style = "auto",
    scale: int | None = None,
    format: str | None = None,
    wall_width: float | None = None,
    wall_colour: str | Colour | None = None,
    rounded: bool = False,
    **sizes: Unpack[ObjectOptions],
) -> None:
    """Write `maze`, with its route or several to compare, to a path or to an open file.

    The name's extension picks the format, unless `format` names one, such as "png". `style` draws
    walls as `tiles`, as thin `lines` or as `hexagons`, and `scale` is the pixels a tile. With a
    route, the file holds that route's ends. A warning names what the format has no room for.

    In a .svg, .pdf or .png, `wall_width` is the walls' share of a cell, from 0.02 to 0.35,
    `wall_colour` is a name, a code such as "#036" or RGB, and `rounded` rounds the walls' ends.

    An object (.stl, .3mf, .dxf or .cut.svg) takes `width_mm`, `ball_mm` and `wall_mm`. A solid also
    takes `wall_height_mm` and `base_mm`, and outlines to cut take `kerf_mm` and `part`.

    An open file is written from its present position, and stays open. In text mode it takes only
    the formats that are text.

    >>> import io
    >>> from anahori import Maze
    >>> file = io.StringIO()
    >>> write(Maze([[True, True, False]], start=(0, 0)), file, format="txt")
    >>> file.getvalue()
    'S.#\\n'
    """
    is_path = isinstance(path, str | os.PathLike)
    if not (is_path or hasattr(path, "write")):
        raise MazeError("`path` must be a path or an open file, not {!r:.60}", path)
    named = path if is_path else getattr(path, "name", None)
    place = Path(named) if isinstance(named, str | os.PathLike) else Path("maze")
    name = _name_in_format(place, format, is_path=is_path)
    walls = Walls.checked(wall_width, wall_colour, rounded)
    beside = encode(maze, name, route=route, style=style, scale=scale, walls=walls, **sizes)
    data = beside.pop(name)
    if beside and not (is_path or _is_open_at(path, place)):
        raise MazeError(
            "{} needs {} beside it, and this open file is in no folder; give a path",
            name,
            listed(beside),
        )
    companions = {place.with_name(other): content for other, content in beside.items()}
    for companion, content in companions.items():
        _check_free(companion, content, place)
    with ExitStack() as drafts:  # No file takes its place until all are written.
        for target, content in (({place: data} if is_path else {}) | companions).items():
            draft = drafts.enter_context(replacing(target))
            draft.write(content)
            draft.flush()
        if not is_path:
            _write_open_file(path, name, data)


def to_image(
    maze: AnyMaze,
    *,
    route: Route | Sequence[Route] | None = None,
    style: Style = "auto",
    scale: int | None = None,
    wall_width: float | None = None,
    wall_colour: str | Colour | None = None,
    rounded: bool = False,
) -> Image:
    """The picture that `write` would put in a .png, as a Pillow image in RGB.

    >>> from anahori import Maze
    >>> to_image(Maze([[True, True, False]]), scale=10).size
    (30, 10)
    """
    walls = Walls.checked(wall_width, wall_colour, rounded)
    scene = make_scene(maze, route, PNG, style=style, scale=scale, walls=walls)
    image = board_of(scene.maze).picture(scene)
    return image if image.mode == "RGB" else image.convert("RGB")


def encode(
    maze: AnyMaze,
    name: str,
    *,
    route: Route | Sequence[Route] | None = None,
    style: Style = "auto",
    scale: int | None = None,
    fog: bool = False,
    walls: Walls | None = None,
    **options: Unpack[ObjectOptions],
) -> dict[str, bytes]:
    """The bytes of the file called `name`, then of any files that belong beside it."""
    chosen = format_to_write(name)
    sizes = checked_sizes(chosen, options)
    scene = make_scene(
        maze, route, chosen, name=Path(name).stem, style=style, scale=scale, walls=walls
    )
    if "doubts" in chosen.omits and not chosen.is_replay and scene.route is None:
        _check_sure(maze)
    if chosen.object_writer:
        check_flat(maze)
        data = chosen.object_writer(scene, sizes)
    else:
        assert chosen.writer is not None
        data = chosen.writer(replace(scene, fog=fog))
    files = {name: data, **chosen.companions(scene)}
    if omitted := _omitted(scene, chosen):
        listener().warn(
            Message(
                "The {} format leaves out {}; .json keeps all of a maze.",
                chosen.extensions[0],
                listed(omitted, AND),
            )
        )
    return files


def _check_sure(maze: AnyMaze) -> None:
    """Refuse to save `maze` without its doubts, unless its own route is sure."""
    if maze.doubts is None:
        return
    from ..search.doubts import check_ends

    if maze.start is not None and maze.goals:
        check_ends(maze, maze.start, maze.goals)
    elif maze.doubts.maybe_wall.any():
        raise MazeError(
            "some walls in the picture are unclear, and this format cannot say which; "
            "give `start` and `goals`, or write .json or .png"
        )


def _omitted(scene: Scene, chosen: Format) -> list[Message]:
    """The parts that the scene has and the format cannot hold."""
    maze = scene.maze
    parts: dict[Part, tuple[Message, bool]] = {
        "ends": (Message("the ends"), maze.start is not None or bool(maze.goals)),
        "route": (Message("the route"), scene.route is not None and scene.route.found),
        "costs": (Message("the costs"), maze.costs is not None),
        "rooms": (Message("the rooms"), bool(maze.rooms)),
        "locks": (Message("the locks"), bool(maze.locks)),
        "exits": (Message("the one-way tiles"), "exits" in maze.rules),
        "links": (Message("the links"), "links" in maze.rules),
        "ice": (Message("the ice"), "ice" in maze.rules),
        "hexagons": (Message("the shape of the hexagons"), scene.lattice is HEXAGONS),
        "frame": (Message("the frame"), maze.frame is not None),
        "doubts": (Message("the doubts about unclear walls"), maze.doubts is not None),
    }
    return [name for name, is_there in map(parts.__getitem__, chosen.omits) if is_there]


def _check_free(companion: Path, data: bytes, path: PathLike) -> None:
    """Refuse to replace a file that the user did not name. It may be the input, or their art."""
    with suppress(OSError):
        if companion.read_bytes() != data:
            raise MazeError("{} needs the name {}, which is taken; choose another", path, companion)


def _name_in_format(place: Path, format: str | None, *, is_path: bool) -> str:
    """The file's name, with the extension of `format` if that is given."""
    known = " ".join(extension[1:] for extension in WRITABLE)
    if format is None:
        if not (is_path or place.suffix.lower() in WRITABLE):
            raise MazeError("the open file's name shows no format; give `format`, one of {}", known)
        return place.name
    extension = "." + str(format).lower().removeprefix(".")
    if extension not in WRITABLE:
        raise MazeError("unknown `format` {!r}; choose from {}", format, known)
    return place.name[: len(place.name) - len(suffix_of(place))] + extension


def _is_open_at(file: Any, place: Path) -> bool:
    """Whether `file` is the one at `place` on the disk, unlike a stream or an archive's member."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), place.stat())
    except (AttributeError, OSError, ValueError):
        return False


def _write_open_file(file: Any, name: str, data: bytes) -> None:
    content = _as_text(data, name, file.encoding) if hasattr(file, "encoding") else data
    try:
        while content:  # An unbuffered file may take only a part.
            written = file.write(content)
            content = content[written or len(content) :]
    except (OSError, ValueError) as error:
        raise MazeError("cannot write {} to the open file: {}", name, error) from error


def _as_text(data: bytes, name: str, encoding: str | None) -> str:
    """`data` for a file in text mode. Our pages declare UTF-8, so another encoding garbles them."""
    if data.isascii() or codecs.lookup(encoding or "utf-8").name == "utf-8":
        with suppress(UnicodeDecodeError):
            return data.decode()
    raise MazeError('{} cannot go into this file in text mode; open it with mode "wb"', name)
