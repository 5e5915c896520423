"""What the page can ask for. Each job takes one message and returns one, and keeps no state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np

from ..files.formats import BROWSER_TILES, HTML, format_to_write
from ..files.scenes import make_scene
from ..model.cell_maze import AnyMaze, CellMaze, SomePosition
from ..model.errors import MazeError
from ..model.moves import Moves
from ..model.route import Route
from ..readers.costs import decode_costs
from ..readers.options import ReadOptions
from ..readers.picture.stages import maze_in
from ..render.player import describe_maze, describe_replay
from ..render.player.cells import describe_geometry
from ..render.scene import Panel, Scene
from ..render.timeline import place_numbers
from ..search.floods import distances, farthest
from ..search.functions.files import SearchFile
from ..search.solving import solve
from .downloads import download_of
from .menus import menus
from .own_searches import search_apart
from .page_maze import Parts, cells_from_page, describe_original, maze_from_page, with_original
from .sources import maze_from_recipe, maze_from_upload, shape_of

LARGEST_BODY = 100_000_000
"""Bytes: room for the largest maze with a cost on each tile."""
_MOST_METHODS = 2


@dataclass(frozen=True)
class Jobs:
    """The jobs of one studio. `startup_maze` is from the file named on the command line."""

    startup_maze: AnyMaze | None = None
    startup_name: str = ""
    own_searches: Mapping[str, SearchFile] = field(default_factory=dict)
    """By the label that the page has for each."""

    NAMES = (
        "menus",
        "maze",
        "geometry",
        "distances",
        "search",
        "guess",
        "costs",
        "check",
        "download",
    )

    def menus(self, _: Parts) -> Parts:
        return menus(self.own_searches) | {
            "startupFile": self.startup_name,
            "largestBody": LARGEST_BODY,
        }

    def maze(self, message: Parts) -> Parts:
        """The maze of a `source`, with missing ends `placed`, and with `trace` its construction."""
        source, replay, shape, upload = message["source"], None, None, b""
        if "recipe" in source:
            maze = maze_from_recipe(source["recipe"], message["trace"])
            name = "{generator}-{seed}".format_map(source["recipe"])
            shape = shape_of(maze, source["recipe"])
            if isinstance(maze, CellMaze):
                name = f"{maze.grid.plan.name}-{name}"
            replay = describe_replay(Scene(maze)) if message["trace"] else None
        elif "file" in source:
            maze, (name, upload) = maze_from_upload(source)
        elif self.startup_maze is not None:
            maze, name = self.startup_maze, self.startup_name
        else:
            raise MazeError("this studio was started without a file; open one in the page")
        maze, placed = _with_both_ends(maze)
        described = {"maze": describe_maze(maze), "original": describe_original(maze, upload)}
        return described | {"name": name, "placed": placed, "replay": replay, "shape": shape}

    def geometry(self, message: Parts) -> Parts:
        """The outlines of a maze of cells, which no edit changes."""
        return {"geometry": describe_geometry(cells_from_page(message["maze"]), message["aspect"])}

    def distances(self, message: Parts) -> Parts:
        maze = maze_from_page(message["maze"])
        return {"distances": distances(maze, moves=Moves(**message["moves"]))}

    def search(self, message: Parts) -> Parts:
        """The replay of a search, or without `trace` its route alone."""
        maze, trace = maze_from_page(message["maze"]), message["trace"]
        routes = self._routes(maze, message, trace)
        if trace:
            scene = make_scene(maze, routes, HTML)
        else:
            field = distances(maze, moves=routes[0].moves)
            scene = Scene(maze, (Panel(routes[0]),), distances=field)
        return {"replay": describe_replay(scene)}

    def guess(self, message: Parts) -> Parts:
        """The path to a guessed `tile`.

        With the `method` of the flood, ties break alike, so the two paths share their first part.
        """
        maze, moves = maze_from_page(message["maze"]), Moves(**message["moves"])
        tile = message["tile"]
        goal = tile if isinstance(maze, CellMaze) else divmod(tile, maze.width)
        route = solve(maze, goal=goal, method=message["method"], moves=moves)
        return {"path": place_numbers(route.path, maze)}

    def costs(self, message: Parts) -> Parts:
        maze, file = maze_from_page(message["maze"]), message["file"]
        maze = maze.replace(costs=decode_costs(file["data"].tobytes(), file["name"], maze))
        return {"costs": describe_maze(maze)["costs"]}

    def check(self, message: Parts) -> Parts:
        """Read the maze's picture again with its ends, to refuse a route that is in doubt."""
        original = message["original"]
        maze = with_original(maze_from_page(message["maze"]), original)
        if maze.backdrop is not None:
            options = ReadOptions(
                start=maze.start, goals=maze.goals, wall=original["wall"], max_tiles=BROWSER_TILES
            )
            maze_in(maze.backdrop, options)
        return {}

    def download(self, message: Parts) -> Parts:
        """The page's maze as one file, with the routes of `query` if the maze was `searched`.

        A replay needs something to play. For an unsearched maze that is its construction from
        its `recipe`, or where there is none, the search that Search would run. A page `toPlay`
        has neither.
        """
        maze, stem = maze_from_page(message["maze"]), PurePath(message["name"]).stem
        if message["original"]:
            maze = with_original(maze, message["original"])
        target = format_to_write(stem + message["format"])
        is_replay = target.is_replay and not message.get("toPlay")
        routes: tuple[Route, ...] = ()
        if is_replay and not message["searched"] and message["recipe"] and maze.origin:
            maze = maze.replace(origin=maze_from_recipe(message["recipe"], trace=True).origin)
        elif is_replay or message["searched"]:
            routes = self._routes(maze, message["query"], is_replay)
        name, data = download_of(maze, routes, stem, message["format"])
        return {"name": name, "data": np.frombuffer(data, np.uint8)}

    def _routes(self, maze: AnyMaze, query: Parts, trace: bool) -> tuple[Route, ...]:
        """A route by each of the `methods`, or without any, to the farthest tile."""
        moves, methods = Moves(**query["moves"]), query["methods"]
        if not methods:
            return (farthest(maze, moves=moves, trace=trace),)
        if len(methods) > _MOST_METHODS:
            raise MazeError("a race in the studio is between {} methods", _MOST_METHODS)
        own = self.own_searches
        return tuple(
            search_apart(name, own[name], maze, moves)
            if name in own
            else solve(maze, method=name, moves=moves, trace=trace)
            for name in methods
        )


def _with_both_ends(maze: AnyMaze) -> tuple[AnyMaze, list[str]]:
    """`maze` with a start and a goal, and which of the two it lacked."""
    placed = []
    if maze.start is None:
        maze = maze.replace(start=_first_place(maze))
        placed.append("start")
    if not maze.goals:
        maze = maze.replace(goals=farthest(maze).goals)
        placed.append("goal")
    return maze, placed


def _first_place(maze: AnyMaze) -> SomePosition:
    if isinstance(maze, CellMaze):
        return 0
    if not maze.floor.any():
        raise MazeError("the maze has no floor; check which symbols are `wall` and `floor`")
    return maze.entrance or divmod(int(maze.floor.argmax()), maze.width)
