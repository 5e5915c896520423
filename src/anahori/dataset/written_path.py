"""A path as a reply gives it, before it is checked against a maze."""

from typing import NamedTuple

from ..model.maze import Position

Leg = tuple[int, int, int]
"""The rows down and the columns right of one step, and how many times it is taken."""


Ends = dict[Position, Position]
"""From the start to the goal, in each unit that a text may count in."""


class WrittenPath(NamedTuple):
    first: Position | None
    """None for moves, which begin at the start."""
    legs: list[Leg]
