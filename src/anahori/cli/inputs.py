"""From the options of a command to a maze, its moves and its search."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import anahori

from ..model.errors import MazeError
from .options import Keywords

if TYPE_CHECKING:
    from ..model.cell_maze import AnyMaze
    from ..model.moves import Moves
    from ..textbook import SearchFunction


def load(file: str, reading: Keywords, parts: Keywords | None = None) -> AnyMaze:
    """The maze in `file` or on standard input, with the ends and costs that `parts` gives."""
    from ..files.reading import decode
    from ..readers.costs import read_costs
    from ..readers.options import ReadOptions

    ends = {name: value for name, value in (parts or {}).items() if value not in (None, ())}
    costs, in_metres = ends.pop("costs", None), ends.pop("metres", False)
    legend = {symbol: role for part in reading["legend"] for symbol, role in part.items()}
    reading = reading | {"legend": legend or None}
    for name in "wall", "floor":
        if len(reading[name]) > 1:  # The last would win, and the others' symbols be guessed.
            raise MazeError("give `{0}` once, as in `{0}='xX'` or `{0}='1,255'`", name)
        reading[name] = next(iter(reading[name]), None)
    if not in_metres:
        _check_whole(ends)
        reading |= ends
    if file == "-":
        maze = decode(sys.stdin.buffer.read() if sys.stdin else b"", "", ReadOptions(**reading))
    else:
        maze = anahori.read(file, **reading)
    if in_metres:
        maze = _with_ends_in_metres(maze, **ends)
    return maze.replace(costs=read_costs(costs, maze, reading["encoding"])) if costs else maze


def _check_whole(ends: Keywords) -> None:
    for place in ends.get("start"), *ends.get("goals", ()):
        if isinstance(place, tuple) and not all(isinstance(part, int) for part in place):
            raise MazeError(
                "{},{} is no ROW,COL; give whole numbers, or --metres on a ROS map", *place
            )


def _with_ends_in_metres(maze: AnyMaze, start: Any = None, goals: Any = ()) -> AnyMaze:
    if (frame := maze.frame) is None:
        raise MazeError("--metres needs a map with a scale; read a ROS map through its .yaml")

    def tile(point: Any, role: str) -> Any:
        place = frame.to_tile(point)
        if not all(0 <= at < size for at, size in zip(place, maze.shape, strict=True)):
            raise MazeError("the {} at {} m is outside the map; choose a point on it", role, point)
        if not maze.floor[place]:
            raise MazeError(
                "the {} at {} m is not free; move it, or lower any --robot-radius", role, point
            )
        return place

    return maze.replace(
        start=maze.start if start is None else tile(start, "start"),
        goals=[tile(goal, "goal") for goal in goals] or maze.goals,
    )


def moves_from(
    moves: int | None,
    diagonal_cost: float | None,
    cut_corners: bool,
    turn_cost: float,
    offsets: Any,
) -> Moves:
    """The moves that the options ask for. A rule for diagonals implies `--moves 8`."""
    from ..model.moves import EIGHT_WAY, Moves, as_moves

    has_diagonals = diagonal_cost is not None or cut_corners
    if offsets:
        if moves is not None or has_diagonals:
            raise MazeError(
                "--offset takes the place of the steps; leave out the options for those"
            )
        return Moves(offsets=offsets, turn_cost=turn_cost)
    if not has_diagonals:
        return replace(as_moves(4 if moves is None else moves), turn_cost=turn_cost)
    if moves not in (None, 8):
        raise MazeError("--diagonal-cost and --cut-corners need diagonals; use --moves 8")
    cost = EIGHT_WAY.diagonal_cost if diagonal_cost is None else diagonal_cost
    return Moves(diagonal_cost=cost, cut_corners=cut_corners, turn_cost=turn_cost)


def method_from(text: str) -> str | SearchFunction:
    """The name of a built-in method as it is, or the function that `file.py:function` names."""
    from ..search.functions.files import SearchFile

    return SearchFile.named(text).load() if ":" in text or text.endswith(".py") else text
