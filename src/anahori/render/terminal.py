"""Showing a scene in a terminal, as a still picture or as an animation."""

import time
from functools import lru_cache

from rich.color import Color
from rich.console import Console
from rich.control import Control
from rich.segment import Segment, Segments
from rich.style import Style

from ..model.messages import Message
from ..model.rule_signs import key_look
from ..system.reporting import listener
from .board import TerminalView, board_of
from .frames import Frames, Lane
from .palette import Colour, Rows
from .scene import Scene

_FRAME_SECONDS = 1 / 25
_LAST_FRAME_SECONDS = 0.8
_GAP = "  "
_MOST_KEYS = 6


def show(scene: Scene, spare_lines: int, *, shrink: bool = True) -> int | None:
    """Print one picture a route, side by side. Returns how many times smaller, or None."""
    console = Console()
    titles = [route.method for route in scene.routes] if len(scene.routes) > 1 else []
    columns, view = _view(scene, console, spare_lines + bool(titles))
    if view is None or (not shrink and (view.shrink > 1 or view.scrolls)):
        return None
    panels = list(map(view.still, scene.split()))
    width = max([sum(len(text) for text, _, _ in panels[0][0]), *map(len, titles)])
    for line in _side_by_side(panels, titles, min(columns, width)):
        console.print(Segments([*line, Segment.line()]), end="")
    return view.shrink


def play(scene: Scene) -> None:
    """Play on the alternate screen, so that the terminal is left as it was, also on Ctrl-C."""
    console = Console()
    columns, view = _view(scene, console, 1)
    if view is None or view.scrolls or console.is_dumb_terminal:
        listener().note(
            Message("This terminal cannot play the maze; write it as .html or .gif for a replay.")
        )
        return
    frames = Frames(scene, view.shrink)
    with console.screen():
        began, elapsed = time.monotonic(), -1.0
        # The clock picks each frame, so a slow terminal skips some and takes no longer.
        while elapsed < frames.seconds:
            elapsed = time.monotonic() - began
            frames.advance(elapsed)
            captions = list(map(_caption, frames.lanes))
            overwrite(
                console, _side_by_side(list(map(view.frame, frames.lanes)), captions, columns)
            )
            time.sleep(max(0, began + elapsed + _FRAME_SECONDS - time.monotonic()))
        time.sleep(_LAST_FRAME_SECONDS)


def _caption(lane: Lane) -> str:
    """It names the last few keys that are held, as their tiles do."""
    names = [key_look(lock).symbol for lock in lane.keys or ()]
    if len(names) > _MOST_KEYS:
        names[: 1 - _MOST_KEYS] = [f"{len(names) + 1 - _MOST_KEYS} keys,"]
    return " ".join([f"{lane.caption()}, holding", *names]) if names else lane.caption()


def overwrite(console: Console, lines: list[list[Segment]]) -> None:
    """Write `lines` over the last frame, all at once so that nothing flickers."""
    moved = ((Control.move_to(0, row).segment, *line) for row, line in enumerate(lines))
    console.print(Segments(segment for line in moved for segment in line), end="", crop=False)


@lru_cache(4096)
def style(front: Colour, back: Colour | None) -> Style:
    return Style(color=Color.from_rgb(*front), bgcolor=back and Color.from_rgb(*back))


def _view(scene: Scene, console: Console, spare_lines: int) -> tuple[int, TerminalView | None]:
    """The columns for each route, and the view that suits them."""
    columns = (console.width + len(_GAP)) // max(1, len(scene.routes)) - len(_GAP)
    lines, is_plain = console.height - spare_lines, console.no_color or not console.color_system
    return columns, board_of(scene.maze).terminal_view(scene.maze, columns, lines, is_plain)


def _side_by_side(panels: list[Rows], titles: list[str], width: int) -> list[list[Segment]]:
    def line(row: list[tuple[str, Colour, Colour | None]]) -> list[Segment]:
        return list(Segment.simplify(Segment(text, style(ink, back)) for text, ink, back in row))

    shaped = [list(map(line, rows)) for rows in panels]
    for index, title in enumerate(titles):
        shaped[index] = Segment.set_shape([[Segment(title)], *shaped[index]], width)
    return [
        [piece for part in parts for piece in (Segment(_GAP), *part)][1:]
        for parts in zip(*shaped, strict=True)
    ]
