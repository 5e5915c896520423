"""The floor on which a round robot fits."""

from ..game.clearance import clearance
from ..model.errors import MazeError
from ..model.maze import Maze

_ROUNDING = 1e-9
"""In tiles. A robot that just fits is not lost to the division by the resolution."""


def for_robot(maze: Maze, radius: float) -> Maze:
    """`maze` without the floor that is within `radius` metres of a wall or of the map's edge."""
    if maze.frame is None:
        raise MazeError(
            "`robot_radius` needs a map with a scale in metres; read a ROS map through its .yaml"
        )
    floor = maze.floor & (clearance(maze) >= radius / maze.frame.resolution - _ROUNDING)
    if not floor.any():
        raise MazeError(
            "no place on the map is {:g} m from all walls; lower `robot_radius`", radius
        )
    parts = {name: part for name, part in vars(maze).items() if name not in ("floor", "entrance")}
    return Maze(floor, **parts)
