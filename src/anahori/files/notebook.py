"""What a notebook shows for a maze, a route or a comparison, and `print` for a `CellMaze`."""

import html
import io
import math
from typing import Any

from PIL.Image import Image

from .. import writers
from ..model.cell_maze import AnyMaze
from ..model.route import Route
from ..render.board import board_of
from ..search.comparison import Comparison
from .formats import HTML, TERMINAL
from .scenes import make_scene
from .writing import to_image

_PIXELS, _SKETCH_COLUMNS = 900, 200
_PLAYER_PLACES = 100_000
"""Tiles or cells, over all routes. A notebook stores its outputs, so larger ones get no player."""
_PLAYER_EVENTS = 500_000
_LANE_PIXELS, _CONTROL_PIXELS = 440, 90


def display(value: Any, kind: str) -> bytes | str | None:
    """A maze, a route or a comparison as `png` or as `html`; None if it has no such form."""
    if isinstance(value, Comparison):
        routes = [run.route for run in value]
        if kind == "html":
            return _table(value) + _player(routes)
        return _side_by_side(routes) if _are_small(routes) else None
    if kind == "png":
        return _thumbnail(*_maze_and_route(value))
    return (_player([value]) or None) if isinstance(value, Route) and value.trace else None


def _maze_and_route(value: Any) -> tuple[AnyMaze, Route | None]:
    return (value.maze, value) if isinstance(value, Route) else (value, None)


def _thumbnail(maze: AnyMaze, route: Route | None) -> bytes | None:
    image = board_of(maze).thumbnail(make_scene(maze, route, TERMINAL), _PIXELS)
    return None if image is None else _png(image)


def _side_by_side(routes: list[Route]) -> bytes:
    image = to_image(routes[0].maze, route=routes)
    image.thumbnail((2 * _PIXELS, 2 * _PIXELS))
    return _png(image)


def _png(image: Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _are_small(routes: list[Route]) -> bool:
    places = sum(route.maze.place_count for route in routes)
    return 0 < places <= _PLAYER_PLACES and sum(r.expanded for r in routes) <= _PLAYER_EVENTS


def _table(comparison: Comparison) -> str:
    def row(tag: str, cells: tuple[str, ...]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    headings, *runs = comparison.table()
    body = "".join(row("td", run) for run in runs)
    return f"<table><thead>{row('th', headings)}</thead><tbody>{body}</tbody></table>"


def _player(routes: list[Route]) -> str:
    """The replay in a sandboxed frame, so that its styles, keys and scripts stay its own."""
    if not _are_small(routes):
        return ""
    name = ", ".join(route.method for route in routes)
    page = writers.html.encode(make_scene(routes[0].maze, routes, HTML, name="")).decode()
    height = _CONTROL_PIXELS + _LANE_PIXELS * math.ceil(len(routes) / 3)
    source = html.escape(page, quote=False).replace('"', "&quot;")
    return (
        f'<iframe sandbox="allow-scripts" title="A replay of {html.escape(name)}" width="100%" '
        f'height="{height}" style="border: 0; max-width: 60rem" srcdoc="{source}"></iframe>'
    )


def sketch(value: Any) -> str:
    """A `CellMaze` or its route in Braille dots, or its `repr` if it is too large for that."""
    maze, route = _maze_and_route(value)
    if (view := board_of(maze).terminal_view(maze, _SKETCH_COLUMNS, 0, True)) is None:
        return repr(value)
    rows = view.still(make_scene(maze, route, TERMINAL))
    return "\n".join("".join(text for text, _, _ in row).rstrip() for row in rows).strip("\n")
