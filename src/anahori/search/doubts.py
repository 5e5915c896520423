"""Refusing a route that depends on what a picture left unclear."""

from collections.abc import Sequence
from typing import Any

from ..model.cell_maze import AnyMaze


def check_ends(maze: AnyMaze, start: Any, goals: Sequence[Any]) -> None:
    """Refuse a start and goals whose route the maze's doubts leave open."""
    if (check := getattr(maze, "check_ends", None)) is not None:
        check(start, goals)
