"""The candidate readings of a picture. `scores` chooses among them."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from ...images.bitmaps import Mask, are_thin, closed, corridor_width, dilated, opened
from ...model.messages import Message
from ...search.components import Components
from ...system.extras import require_extra
from ..openings import rim
from .axes import inside_axes
from .clean_picture import CleanPicture
from .levels import of_faint_lines, steadiest
from .locate import is_framed_by
from .marks import GREEN, RED, with_pale_marks
from .reading import Reading
from .refusals import has_shadow_as_wall
from .scores import Candidate, Choice, Trust, choose, has_marks_in_walls
from .threshold import find_threshold, is_photo
from .worksheets import has_shaded_colour, worksheet_reading

_FRAMES = 2  # So many may stand round a maze, such as a window's and a page's.
_LINES = 0.2  # Thin lines cover no greater share of a maze.
_BRANCHES = 16  # The edges of more gaps than an outer wall has.
_COVERED_OPENING = 0.3  # A gap that is hidden by this share may be wall.
_EMPTIED = 3  # Corridors that have become so many times as wide have lost their walls.
_ROCK = 0.5  # A sketch has no greater share of wall.
_HAIRLINE = 4  # A wall is at least so many times as thick as a line that is none.


def best_reading(image: Image.Image, said_dark: bool | None) -> Choice:
    """The best of the candidates. Each kind is made only while none is sure, as they take time."""
    candidates = [*_usual(image, said_dark)]
    for kind in _of_faint_lines, _steadiest, _without_hairlines:
        if (choice := choose(candidates)).is_sure:
            return choice
        candidates += kind(choice.reading, said_dark)
    return choose(candidates)


def _usual(image: Image.Image, said_dark: bool | None) -> Iterator[Candidate]:
    """The readings under the usual threshold, with each shade that may be wall."""
    artwork = None if said_dark is False else worksheet_reading(image)
    if artwork and artwork.outer and artwork.has_corridors and artwork.has_ends:
        is_sure = (candidate := Candidate(artwork)).score.is_sure
        # Paper under a warm lamp is colourful too, but then a shadow or the table passes for wall.
        if is_sure or not has_shadow_as_wall(artwork.outer, artwork.hidden):
            yield candidate
        if is_sure:
            return
    picture = _cleaned(image, said_dark)
    # A photo's walls are made dark while its light is evened.
    first = Reading.of(picture, picture.threshold, bool(picture.photo) or said_dark is not False)
    yield from _variants(first)
    if said_dark is not None or first.ink.all() or _is_plain(first):
        return
    if not picture.photo:
        yield from _variants(Reading.of(picture, picture.threshold, dark=False))
    elif has_marks_in_walls(first):
        picture = _cleaned(image, dark=False)
        yield from _variants(Reading.of(picture, picture.threshold, dark=True))


def _cleaned(image: Image.Image, dark: bool | None) -> CleanPicture:
    corner = 0, 0
    if box := inside_axes(image):
        corner = top, left = int(box[0].start), int(box[1].start)
        image = image.crop((left, top, int(box[1].stop), int(box[0].stop)))
    elif is_photo(image) or has_shaded_colour(image):
        require_extra("photos", Message("reading a photo or a shaded picture"), "cv2")
        from .photo import cleaned

        return cleaned(image, dark)
    return CleanPicture(image, find_threshold(image), corner)


def _is_plain(reading: Reading) -> bool:
    """Whether it is so plainly a maze that a reading with the other shade would waste time.

    So are thin lines with two ends, and a box that has openings or many branches. The dark ground
    round a light maze looks like a box too, but has neither.
    """
    if (outer := reading.outer) is None:
        return False
    if outer.frame is None and reading.has_ends and outer.wall_share < _LINES:
        return True
    if not outer.is_box or reading.marks or are_thin(~reading.ink):
        return False
    inset = corridor_width(outer.walls)
    if outer.openings or min(outer.floor.shape) < 4 * inset:
        return len(outer.openings) in (1, 2)
    ring = rim(outer.floor[inset:-inset, inset:-inset])
    return bool(ring.mean() > 0.5 and np.count_nonzero(np.diff(ring)) > _BRANCHES)


def _of_faint_lines(best: Reading, said_dark: bool | None) -> Iterator[Candidate]:
    """A frame or a caption may be bolder than the walls."""
    picture = best.picture
    for dark in () if picture.photo else (True, False) if said_dark is None else (said_dark,):
        if faint := of_faint_lines(picture.threshold, dark):
            variants = _variants(Reading.of(picture, faint, dark))
            yield from (each for each in variants if each.reading.has_corridors)


def _steadiest(best: Reading, said_dark: bool | None) -> Iterator[Candidate]:
    """Blur, shake and glare move the right threshold."""
    threshold, is_steady = steadiest(best)
    for candidate in _variants(Reading.of(best.picture, threshold, best.dark)):
        new, old = candidate.reading.outer, best.outer
        if new and old and new.corridor > _EMPTIED * old.corridor:
            trust = Trust.NONE  # Where no wall is left, the pieces are few and steady too.
        elif is_steady and candidate.reading.has_ends:
            trust = Trust.HIGH
        else:
            trust = Trust.LOW if best.picture.photo else Trust.NONE
        yield Candidate(candidate.reading, trust)


def _without_hairlines(best: Reading, said_dark: bool | None) -> Iterator[Candidate]:
    """A maze that lacks ends may have been sketched in a thin frame that crosses its openings."""
    if (outer := best.outer) is None or best.has_ends or not best.threshold.is_blurred:
        return
    if outer.wall_share > _ROCK:  # The rock round a cave is thin in places too.
        return
    solid = closed(best.ink, 1)  # A pen leaves slits.
    if radius := corridor_width(solid) // (2 * _HAIRLINE):
        thick = Components(opened(solid, radius), corners=True)
        frame = ~dilated(thick.mask(thick.extents > outer.corridor), 1)
        frame[outer.box] &= outer.near_outside(outer.corridor // 2)
        if (reading := best.with_ink(solid & ~frame)).has_ends:
            yield Candidate(_with_clear_openings(reading), Trust.LOW)


def _variants(reading: Reading) -> list[Candidate]:
    """`reading` without each frame round its maze, the innermost first, and then as it is."""
    readings, whole = [reading], reading.ink
    for _ in range(_FRAMES):
        if (outer := reading.outer) is None or outer.frame is None:
            break
        reading = reading.with_ink(reading.ink & ~outer.frame)
        if reading.outer and is_framed_by(reading.outer, outer):
            readings.insert(0, reading)
    completed = (_mended(_with_pale_marks(each, whole)) for each in readings)
    return [Candidate(_with_clear_openings(each)) for each in completed]


def _with_pale_marks(reading: Reading, with_frames: Mask) -> Reading:
    """A closed maze that lacks marks, with a green and a red one if they show faintly."""
    picture, outer = reading.picture, reading.outer
    if outer is None or outer.openings or len(reading.marks) == 2:
        return reading
    if (pale := with_pale_marks(picture.image, reading.threshold, outer)) is None:
        return reading
    other = Reading.of(picture, pale, reading.dark, frames=with_frames & ~reading.ink)
    return other if sorted(mark.rank for mark in other.marks) == [GREEN, RED] else reading


def _mended(reading: Reading) -> Reading:
    if reading.picture.photo is None:
        return reading
    from .mending import mended

    return mended(reading)


def _with_clear_openings(reading: Reading) -> Reading:
    """`reading` without the gaps in its outer wall where a finger or glare may hide that wall."""
    if (outer := reading.outer) is None or (photo := reading.picture.photo) is None:
        return reading
    clear = [
        gap for gap in outer.openings if photo.hidden[tuple(gap.tiles.T)].mean() < _COVERED_OPENING
    ]
    return reading._replace(outer=outer._replace(openings=clear))
