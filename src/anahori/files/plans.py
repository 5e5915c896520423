"""`write_plan`."""

from pathlib import Path

from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..model.messages import OR, listed
from ..model.plan import Plan
from ..render.agents import check_animation
from ..system.disk import PathLike, replacing
from ..writers import plans
from .formats import HTML
from .scenes import checked_limits

_WRITERS = {".json": plans.as_json, ".html": plans.as_html, ".gif": plans.as_gif}


def write_plan(plan: Plan, path: PathLike) -> None:
    """Write `plan` as .json, or as .html or .gif, in which its agents glide to their goals."""
    given: object = plan
    if not isinstance(given, Plan):
        raise MazeError("write_plan takes the result of plan(), not {!r:.60}", given)
    path = Path(path)
    check_plan_file(plan.maze, path)
    if not plan.found and path.suffix.lower() != ".json":
        raise MazeError("there is nothing to draw ({}); write .json", plan.outcome)
    data = _WRITERS[path.suffix.lower()](plan, path.stem)
    with replacing(path) as file:
        file.write(data)


def check_plan_file(maze: AnyMaze, path: Path) -> None:
    """Refuse a format that no plan on `maze` could be written in."""
    extension = path.suffix.lower()
    if extension not in _WRITERS:
        raise MazeError("a plan cannot be written as {}; use {}", path.name, listed(_WRITERS, OR))
    if extension == ".gif":
        check_animation(maze)
    elif extension == ".html":
        checked_limits(maze.shape, HTML, "auto", None)
