"""The look of a printed maze's walls."""

from dataclasses import replace
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from ..model.errors import MazeError
from ..model.geometry import CELL
from .palette import Colour

if TYPE_CHECKING:
    from .drawing import Figure, StyledLines

_THINNEST, _THICKEST = 0.02, 0.35


class Walls(NamedTuple):
    """`width` is a share of a cell. What is None stays as it is drawn."""

    width: float | None = None
    colour: Colour | None = None
    rounded: bool = False

    @classmethod
    def checked(cls, width: Any = None, colour: Any = None, rounded: bool = False) -> Self:
        """From a user's `wall_width`, `wall_colour` and `rounded`."""
        if width is not None and not (
            isinstance(width, Real) and _THINNEST <= float(width) <= _THICKEST
        ):
            raise MazeError(
                "`{}` must be a number from {:g} to {:g}, not {!r}",
                "wall_width",
                _THINNEST,
                _THICKEST,
                width,
            )
        share = None if width is None else float(width)
        return cls(share, None if colour is None else _rgb(colour), bool(rounded))

    def applied(self, figure: "Figure") -> "Figure":
        """`figure` with such walls. Filled walls, as of a cave, keep their thickness."""
        if self == Walls():
            return figure
        usual = min((w.width for w in figure.walls if w.stroke and not w.fill), default=0)
        more = CELL * self.width - usual if self.width and usual else 0

        def restyled(shape: "StyledLines") -> "StyledLines":
            if shape.stroke is None or not any(shape is wall for wall in figure.walls):
                return shape
            return shape._replace(
                width=shape.width + more,
                stroke=self.colour or shape.stroke,
                fill=shape.fill and (self.colour or shape.fill),
                square=shape.square and not self.rounded,
            )

        shapes = {id(shape): restyled(shape) for shape in (*figure.shapes, *figure.walls)}
        across, down = (max(reach, (usual + more) / 2) for reach in figure.overhang)
        return replace(
            figure,
            shapes=[shapes[id(shape)] for shape in figure.shapes],
            walls=[shapes[id(shape)] for shape in figure.walls],
            corridor=figure.corridor - more,
            overhang=(across, down),
        )


def _rgb(colour: Any) -> Colour:
    from PIL import ImageColor

    try:
        text = colour if isinstance(colour, str) else "#" + bytes(tuple(colour)).hex()
        red, green, blue = ImageColor.getrgb(text)  # type: ignore[misc]
    except (TypeError, ValueError):
        raise MazeError(
            "`wall_colour` is a name such as navy, or a code such as #003366, not {!r:.40}", colour
        ) from None
    return red, green, blue
