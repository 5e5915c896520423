"""The file that the page's Download button saves."""

import io
import zipfile
from dataclasses import replace

from ..files.formats import Format, format_to_write
from ..files.writing import encode
from ..model.cell_maze import AnyMaze
from ..model.messages import Message
from ..model.route import Route
from ..render.scene import Style
from ..search.solving import solve
from ..system.disk import NamedBytes
from ..system.reporting import listener


def download_of(
    maze: AnyMaze, routes: tuple[Route, ...], stem: str, suffix: str, fog: bool, style: Style
) -> NamedBytes:
    """One file, which is a .zip if the format has companion files."""
    name = stem + suffix
    routes = _keeping_goals(maze, routes, format_to_write(name))
    files = encode(maze, name, route=routes, style=style, fog=fog)
    if len(files) == 1:
        return NamedBytes(name, files[name])
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, data in files.items():
            archive.writestr(each, data)
    return NamedBytes(f"{stem}.zip", buffer.getvalue())


def _keeping_goals(maze: AnyMaze, routes: tuple[Route, ...], target: Format) -> tuple[Route, ...]:
    """`routes`, changed so that a file that can be opened again has the maze's own goals.

    A file holds the ends of its route, and the goal of a flood is the farthest tile.
    """
    if target.object_writer:  # It shows no route, only the ends.
        return ()
    stores_maze = target.reader is not None or target.shows == "data"
    if not (routes and routes[0].is_flood and stores_maze) or "ends" in target.omits:
        return routes
    (flood,) = routes
    if flood.goal in maze.goals:
        return (replace(flood, goals=maze.goals),)
    listener().note(
        Message(
            "The file keeps your goal, so its route leads there. "
            "For the route to the farthest tile, download .svg, .pdf, .gif or .html."
        )
    )
    return (solve(maze, moves=flood.moves),)
