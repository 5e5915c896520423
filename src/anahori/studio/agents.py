"""The job that fills the maze on show with agents."""

from ..agents.ends import random_ends
from ..agents.planning import plan
from ..model.errors import MazeError, whole_number
from ..model.moves import Moves
from ..render.agents import describe_plan
from .page_maze import Parts, maze_from_page

MOST_AGENTS = 2000
_SECONDS = 1, 8
"""The second is spent only where the first gave no plan."""


def fill_with_agents(message: Parts) -> Parts:
    """A plan for that many `agents` with random ends."""
    maze, moves = maze_from_page(message["maze"]), Moves(**message["moves"])
    agents = whole_number(message["agents"], "agents", 1, MOST_AGENTS)
    ends = random_ends(maze, agents, moves, message["seed"])
    for seconds in _SECONDS:
        found = plan(maze, *ends, moves=moves, seconds=seconds)
        if not found.gave_up:
            break
    if not found:
        raise MazeError("no plan was found for these agents; try again, or with fewer")
    return {"plan": describe_plan(found)}
