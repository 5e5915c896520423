"""The one seam between tiles and cells. Outside tiles/ and cells/, no renderer knows which it has.

player/board.d.ts is the same seam in the browser.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from ..model.cell_maze import AnyMaze, CellMaze

if TYPE_CHECKING:
    from fractions import Fraction

    from PIL.Image import Image

    from ..model.maze import Construction, Floor
    from .drawing import Figure, LineColours, StyledLines
    from .frames import Lane
    from .palette import Colour
    from .scene import Scene
    from .timeline import Timeline

    Rows = list[list[tuple[str, Colour, Colour | None]]]
    """Lines of text, in pieces that each have a colour and a background."""
    MaskMaker = Callable[[tuple[int, int], Fraction], Floor]
    """A mask of that shape, for cells with that ratio of height to width."""


class Raster(Protocol):
    """An animation's frames of `size` pixels, for lanes of that `shrink`."""

    size: tuple[int, int]
    shrink: int

    def frame(self, lane: Lane) -> Image: ...


class TerminalView(Protocol):
    """A maze in characters. It is drawn `shrink` times smaller, or else perhaps `scrolls`."""

    shrink: int
    scrolls: bool

    def still(self, scene: Scene) -> Rows: ...

    def frame(self, lane: Lane) -> Rows: ...


class Board(Protocol):
    """How one maze is drawn. A scene that it is given is one of that maze."""

    def figure(self, scene: Scene, colours: LineColours) -> Figure:
        """A scene with one route at most, as lines and shapes."""

    def masked(self, mask: MaskMaker, colour: Colour) -> StyledLines | None:
        """The cells within a mask, filled, to lie under the figure. None where that is no use."""

    def picture(self, scene: Scene) -> Image:
        """What a .png holds."""

    def thumbnail(self, scene: Scene, side: int) -> Image | None:
        """A picture of about `side` pixels at most, unless that would be slow."""

    def raster(self, scene: Scene, side: int) -> Raster:
        """Frames of about `side` pixels at most, unless the scene has a scale."""

    def terminal_view(self, columns: int, lines: int, *, is_plain: bool) -> TerminalView | None:
        """The largest view that a terminal has room for, if any. A plain one has no colours."""

    def construction(self, trace: Construction) -> Timeline:
        """The generator's work."""

    def unfinished(self, lane: Lane) -> AnyMaze:
        """The maze, without ends, as far as the lane of its construction has built it."""

    def page_parts(self) -> dict[str, Any]:
        """For the browser: the walls, and what else only this kind of maze has."""

    def page_geometry(self, aspect: float) -> dict[str, Any] | None:
        """For the browser: the outlines, in a frame that is `aspect` times as wide as high."""

    def gaps(self) -> dict[int, int]:
        """For each opening, the side of the geometry that is left out of its wall."""


def board_of(maze: AnyMaze) -> Board:
    # The boards use the renderers that use this module, so they are imported late.
    if isinstance(maze, CellMaze):
        from .cells.board import CellBoard

        return CellBoard(maze)
    from .tiles.board import TileBoard

    return TileBoard(maze)
