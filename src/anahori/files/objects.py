"""What is checked before a maze becomes an object to print or cut."""

from collections.abc import Mapping
from typing import Any

from ..model.cell_maze import AnyMaze, CellMaze
from ..model.errors import MazeError
from ..model.messages import AND, Message, listed
from ..system.extras import require_extra
from ..writers.objects.sizes import ObjectOptions, Sizes
from .formats import OBJECT_MODULES, OBJECTS, Format


def checked_sizes(target: Format, options: Mapping[str, Any]) -> Sizes:
    """Refuse an option that `target` has no use for, and an object without its extra."""
    if unknown := options.keys() - ObjectOptions.__annotations__.keys():
        raise TypeError(f"write() got an unexpected keyword argument {min(unknown)!r}")
    given = {keyword: value for keyword, value in options.items() if value is not None}
    for keyword in given:
        if keyword not in target.object_keywords:
            takers = [each.extensions[0] for each in OBJECTS if keyword in each.object_keywords]
            raise MazeError(
                "`{}` is only for {}; write one of those, or leave it out",
                keyword,
                listed(takers, AND),
            )
    if target.object_writer:
        require_extra("objects", Message("writing {}", target.extensions[0]), *OBJECT_MODULES)
    return Sizes(**given)


def check_flat(maze: AnyMaze) -> None:
    """Refuse a maze that is more than walls on a plane."""
    parts = [
        (Message("one-way tiles"), "exits" in maze.rules),
        (Message("links"), "links" in maze.rules),
        (Message("ice"), "ice" in maze.rules),
        (Message("locks"), "locks" in maze.rules),
    ]
    if isinstance(maze, CellMaze):
        parts += [
            (Message("the crossings of a weave"), maze.grid.tiling.inset > 0),
            (Message("layers"), maze.grid.plan.layers > 1),
            (Message("edges that wrap"), maze.grid.plan.wrap),
        ]
    if names := [name for name, is_there in parts if is_there]:
        raise MazeError(
            "an object has only walls on one floor, so it cannot hold {}; "
            "use a maze without them, or print this one as .pdf",
            listed(names, AND),
        )
