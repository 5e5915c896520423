"""From the parts of a request to mazes: a generator's recipe, or an uploaded file.

A request brings a file's bytes with it. Its name gives the format, and is never opened.
"""

import re
from typing import Any

from ..catalog.entry import look_up
from ..catalog.generators import GENERATORS
from ..catalog.grids import GRIDS
from ..files.formats import BROWSER_TILES, ROS, TILED
from ..files.reading import decode
from ..generators import any_spec, generate_from
from ..model.cell_maze import AnyMaze, CellMaze
from ..model.errors import MazeError
from ..model.maze import check_size
from ..model.messages import listed
from ..readers.folder import MemoryFolder
from ..readers.options import ReadOptions
from ..render.player.cells import check_cells
from ..system.disk import NamedBytes
from .page_maze import Parts
from .pictures import MOST_PIXELS


def maze_from_recipe(recipe: Parts, trace: bool) -> AnyMaze:
    """The maze of a recipe, whose numbers are text as it was typed."""
    generator = look_up(GENERATORS, recipe["generator"])
    shape = _shape_keywords(recipe)
    kinds = {option.name: option.kind for option in generator.options}
    options: dict[str, Any] = {}
    for name, value in recipe["options"].items():
        if name not in kinds:
            raise MazeError("{} has no option {!r}; it has {}", generator.name, name, listed(kinds))
        if kinds[name] == "mask":
            options[name] = _mask(value)
        elif kinds[name] == "position":
            options[name] = _position(value, name)
        elif kinds[name] in ("int", "float"):
            options[name] = _number(value, name, int if kinds[name] == "int" else float)
        else:
            options[name] = value
    seed = _number(recipe["seed"], "seed", int)
    spec = any_spec(generator.name, **shape, **options)
    if len(spec.place_shape) == 1:
        check_cells(*spec.place_shape)
    else:
        check_size(spec.place_shape[0], spec.place_shape[-1], BROWSER_TILES)
    maze: AnyMaze = generate_from(spec, seed, trace=trace)
    return maze


def _shape_keywords(recipe: Parts) -> dict[str, Any]:
    """With a `layout`, the recipe's height and width count cells. Both may be left blank."""
    layout = recipe.get("layout")
    if layout is None and recipe["height"] == recipe["width"] == "":
        return {}
    if layout is None:
        sides = {side: _number(recipe[side], side, int) for side in ("height", "width")}
        check_size(sides["height"], sides["width"], BROWSER_TILES)
        return sides
    grid = look_up(GRIDS, layout.get("grid", "square"))
    typed = [recipe["height"], recipe["width"]][: len(grid.default_cells)]
    cells = tuple(_number(side, "cells", int) for side in typed) if any(typed) else None
    layers = _number(layout.get("layers", 1), "layers", int)
    wrap = str(layout.get("wrap", 0)).lower() not in ("0", "false")
    return {"grid": grid.name, "cells": cells, "layers": layers, "wrap": wrap}


def shape_of(maze: AnyMaze, recipe: Parts) -> Parts:
    """The size and the layout of `recipe`, in full and as its address has them."""
    if not isinstance(maze, CellMaze):
        in_tiles = {"height": maze.height, "width": maze.width, "layout": None}
        return {} if recipe.get("layout") is None and recipe["height"] != "" else in_tiles
    plan = maze.grid.plan
    layout: Parts = {"grid": plan.name}
    layout |= ({"layers": plan.layers} if plan.layers > 1 else {}) | (
        {"wrap": 1} if plan.wrap else {}
    )
    height, width, *_ = *plan.cells, None
    return {"height": height, "width": width, "layout": layout}


def maze_from_upload(source: Parts) -> tuple[AnyMaze, NamedBytes]:
    """The maze in a `file` and any `others` that were opened with it, and the file that held it."""
    files = [_named_bytes(file) for file in (source["file"], *source.get("others", ()))]
    maps = [each for each in files if each.name.lower().endswith(ROS.extensions + TILED.extensions)]
    maps = maps or [each for each in files if each.name.lower().endswith(".json")]
    if len(files) > 1 and len(maps) != 1:
        raise MazeError("open one maze at a time, or one ROS or Tiled map with the files it names")
    main = (maps or files)[0]
    options = dict(source["options"])
    for name, kind in ("page", int), ("robot_radius", float):
        if name in options:
            options[name] = _number(options[name], name, kind)
    options["recover_cells"] = bool(options.get("recover_cells"))
    limited = ReadOptions(**options, max_tiles=BROWSER_TILES, max_pixels=MOST_PIXELS)
    return decode(main.data, main.name, limited, MemoryFolder(files)), main


def _named_bytes(file: Parts) -> NamedBytes:
    return NamedBytes(file["name"], file["data"].tobytes())


def _mask(file: object) -> NamedBytes:
    if not isinstance(file, dict):
        raise MazeError("a mask cannot be given by its name here; choose it in the page")
    return _named_bytes(file)


def _position(text: str, name: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\W*?(-?\d{1,9})[\s,，、]+(-?\d{1,9})\W*", text)):
        raise MazeError("{} takes a row and a column, such as 5,12, not {!r:.40}", name, text)
    return int(found[1]), int(found[2])


def _number(text: object, name: str, kind: type[int] | type[float]) -> Any:
    try:
        return kind(str(text))
    except ValueError:
        if kind is int:
            raise MazeError("`{}` must be a whole number, not {!r:.40}", name, text) from None
        raise MazeError("`{}` must be a number, not {!r:.40}", name, text) from None
