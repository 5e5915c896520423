"""One reading of a picture: its walls, marks and outer wall under one threshold."""

from typing import NamedTuple

import numpy as np

from ...images.bitmaps import Mask, dilated
from .clean_picture import CleanPicture
from .locate import find_outer_wall, is_intricate
from .marks import Mark, lift_marks
from .outer_wall import OuterWall
from .threshold import NO_INK, USUAL_SHARE, Threshold

_LEEWAY = 0.14  # How far the threshold could be wrong, as a share of the contrast.
_ENDS = (0, 2), (1, 1), (2, 0), (1, 2), (2, 2)  # The marks and openings that give two ends.


class WholeWalls(NamedTuple):
    """A photo's walls as they are read from post to post, drawn as lines."""

    plain: Mask
    doubtful: Mask


class Reading(NamedTuple):
    picture: CleanPicture
    threshold: Threshold
    dark: bool
    """Whether the dark pixels are taken for wall, or the light ones."""
    ink: Mask
    marks: list[Mark]
    has_lines: bool
    """Whether coloured lines were taken off the walls."""
    outer: OuterWall | None = None
    whole_walls: WholeWalls | None = None

    @classmethod
    def of(
        cls, picture: CleanPicture, threshold: Threshold, dark: bool, frames: Mask | None = None
    ) -> "Reading":
        """The reading under `threshold`, in which any `frames` are no walls."""
        ink = threshold.ink(dark) if frames is None else threshold.ink(dark) & ~frames
        marks, has_lines = lift_marks(ink, picture.image, threshold, dark)
        return cls(picture, threshold, dark, ink, marks, has_lines).with_ink(ink)

    def with_ink(self, ink: Mask) -> "Reading":
        """With other walls, and the outer wall that they have."""
        return self._replace(ink=ink, outer=find_outer_wall(ink))

    def ink_at(self, share: float) -> Mask:
        """The pixels that are less than `share` of the way from the walls' shade to the floor's."""
        return self.threshold._replace(share=share).ink(self.dark)

    def bold_pixels(self) -> Mask:
        """The pixels that are wall even if the threshold is a little wrong."""
        return self.ink_at((self.threshold.share or USUAL_SHARE) - _LEEWAY)

    def faint_pixels(self) -> Mask:
        """The pixels that show enough ink to be wall, if the threshold is a little wrong."""
        faint = self.ink_at(min((self.threshold.share or USUAL_SHARE) + _LEEWAY, NO_INK))
        coloured = self.threshold.coloured
        return faint if coloured is None else faint & ~dilated(coloured, 2)

    @property
    def inner_marks(self) -> list[Mark]:
        """Those of the two largest marks that are inside the outer wall."""
        return [mark for mark in self.marks[:2] if self.outer and self.outer.holds(mark.position)]

    @property
    def has_dark_walls(self) -> bool:
        """Whether the walls are dark in the original picture."""
        return self.dark != self.picture.is_negative

    @property
    def has_ends(self) -> bool:
        outer = self.outer
        return outer is not None and (len(self.inner_marks), len(outer.openings)) in _ENDS

    @property
    def has_corridors(self) -> bool:
        return self.outer is not None and is_intricate(self.outer.floor)

    @property
    def hidden(self) -> Mask:
        """Where glare or an object may hide walls."""
        return self.picture.photo.hidden if self.picture.photo else np.zeros_like(self.ink)
