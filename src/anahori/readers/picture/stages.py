"""The stages from a picture to a maze, in their order."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from ...images.bitmaps import corridor_width, dilated, is_clear_between, nearest, shrunk
from ...images.boxes import square
from ...model.doubts import MASKS
from ...model.errors import MazeError
from ...model.maze import Floor, Maze, Position
from ...model.messages import Message
from ...model.placement import Placement
from ...search.components import are_joined
from ...search.problem import ends_of as checked_ends
from ...system.extras import require_extra
from ...system.reporting import listener
from ..openings import FEW
from ..options import ReadOptions
from .axes import inside_axes
from .cells import recovered
from .doubts import doubts_of, may_hide_spur, warn_if_unclear
from .ends import Ends, ends_of
from .floor_mask import floor_of
from .locate import check_open_field, has_rival
from .outline import Outline
from .polarity import Reading, has_marks_in_walls, walls_are_dark
from .readings import best_reading
from .sheet import Sheet
from .threshold import find_threshold, is_photo


def maze_in(image: Image.Image, options: ReadOptions) -> Maze:
    """The maze in a grey, palette or RGB `image`."""
    sheet, dark = _sheet_of(image, walls_are_dark(options))
    found, is_sure = best_reading(sheet, dark)
    if sheet.is_photo and walls_are_dark(options) is None and has_marks_in_walls(found):
        sheet, dark = _sheet_of(image, False)
        found, is_sure = best_reading(sheet, dark)
    if found.has_lines:
        listener().note("The coloured lines in the picture are taken as floor.")
    outline = _checked_outline(found, sheet, is_sure)
    if options.recover_cells:
        return recovered(found, sheet, is_sure).replace(backdrop=image)

    if outline is None:
        listener().note("The maze has no outer wall, so the whole picture counts.")
        floor = ~found.ink
    else:
        floor = floor_of(outline, found.ink, found.marks, is_blurred=found.threshold.is_blurred)
    # Colour beside a photographed maze may be the table's, so it does not move an end outside.
    ends = ends_of(found.marks, outline, np.zeros_like(floor) if sheet.is_photo else floor)
    shrink, shape = _shrink_for(image, options.max_tiles), (image.height, image.width)
    pair = _ends_to_check(ends, options, floor, sheet, shrink)
    # Marks are cleared from the walls, so on a dark ground taken for wall each is an island.
    if (
        dark is None
        and outline is None
        and floor.mean() < 0.25
        and pair
        and not are_joined(floor, pair)
    ):
        raise MazeError(
            "the picture is nearly all one shade, and no way joins its ends; crop it to the maze"
        )
    if outline and not (pair or ends.start or ends.goals) and len(outline.openings) not in (1, 2):
        gaps = len(outline.openings)
        listener().note(
            Message("The outer wall shows {} openings, so the maze's ends are unclear.", gaps)
        )
    doubts = None
    if outline and (not is_sure or _may_mislead(floor, pair, found, sheet)):
        doubts = doubts_of(floor, found, outline, sheet)
        if not pair:
            warn_if_unclear(floor, doubts, sheet)
        masks = {name: sheet.spread(getattr(doubts, name), shape) for name in MASKS}
        doubts = replace(
            doubts, **masks, corridor=doubts.corridor * sheet.factor, block=sheet.factor
        )
    del found, outline  # This frees their masks, which are large for a giant picture.
    maze = Maze(sheet.spread(floor, shape), backdrop=image, doubts=doubts)
    maze = maze.replace(**ends.moved(sheet.pixel)._asdict())
    maze = maze if shrink == 1 else _reduced(maze, shrink)
    if pair and doubts:
        checked_ends(maze, options.start, options.goals or None)
    return maze


def _sheet_of(image: Image.Image, dark: bool | None) -> tuple[Sheet, bool | None]:
    """The part of `image` to read, and whether the walls on it are dark, if that is known."""
    if box := inside_axes(image):
        (top, bottom), (left, right) = ((int(span.start), int(span.stop)) for span in box)
        plot = image.crop((left, top, right, bottom))
        return Sheet(plot, find_threshold(plot), (top, left)), dark
    if not is_photo(image):
        return Sheet(image, find_threshold(image)), dark
    require_extra("photos", "reading a photo or a shaded picture", "cv2")
    from .photo import cleaned

    return cleaned(image, dark), True


def _checked_outline(found: Reading, sheet: Sheet, is_sure: bool) -> Outline | None:
    outline = found.outline
    share = 0.15 if is_sure else 0.5
    if sheet.is_photo and (not _is_whole(outline, sheet, share) or _has_blot(found, sheet)):
        raise MazeError(
            "the outer wall of the maze does not show in the photo; take it again with the whole "
            "maze in view, in even light"
        )
    if outline is None:
        check_open_field(found.ink)
    elif has_rival(found.ink, outline):
        raise MazeError("the picture holds more than one maze; crop it to the one to solve")
    elif sheet.is_photo and (len(outline.openings) > 2 or not outline.is_box):
        last = np.subtract(found.ink.shape, 1)
        if any(((gap.tiles <= 1) | (gap.tiles >= last - 1)).any() for gap in outline.openings):
            raise MazeError("the maze runs off the edge of the photo; take it again from farther")
    return outline


def _is_whole(outline: Outline | None, sheet: Sheet, share: float) -> bool:
    """Whether `outline` is an unbroken wall round that `share` of where a photo shows a maze."""
    area, hidden = sheet.area, sheet.hidden
    if outline is None or area is None or hidden is None or len(outline.openings) > FEW:
        return False
    if len(outline.openings) == 2 and _face_each_other(outline):
        return False
    for opening in outline.openings:
        is_wide = np.ptp(opening.tiles, axis=0).max() > 1.4 * outline.corridor
        if is_wide and hidden[square(opening.middle, 3 * outline.corridor // 2)].any():
            return False
        # Beyond the walls that were found first, the outer wall may have faded or been wiped off.
        if not area[square(opening.middle, outline.corridor // (4 if is_wide else 1))].any():
            return False
    return bool(np.count_nonzero(outline.inside & area[outline.box]) > share * area.sum())


def _has_blot(found: Reading, sheet: Sheet) -> bool:
    """Whether something far thicker than a wall, such as a shadow, passes for the outer wall."""
    if (outline := found.outline) is None or (hidden := sheet.hidden) is None or found.whole_walls:
        return False
    walls = outline.inside & ~outline.floor
    radius = max(outline.corridor // 2, 2 * corridor_width(walls))
    unknown = walls & ~hidden[outline.box]  # A pen has been found as such.
    blots = dilated(~dilated(~np.pad(unknown, 1), radius), radius + 1)
    return bool((blots & np.pad(~outline.inside, 1, constant_values=True)).any())


def _face_each_other(outline: Outline) -> bool:
    """Whether the two openings are the ends of one bare lane, as between a caption and the maze."""
    corner = [span.start for span in outline.box]
    first, second = (np.subtract(opening.middle, corner) for opening in outline.openings)
    return is_clear_between(outline.floor, first, second)


def _may_mislead(floor: Floor, pair: list[Position], found: Reading, sheet: Sheet) -> bool:
    """Whether a route needs checking, though the reading is sure."""
    if pair and (found.threshold.is_blurred or found.marks) and not are_joined(floor, pair):
        return True  # Closing cracks may have shut a narrow way, or a mark may be a false one.
    if found.outline is None or found.whole_walls:
        return False
    return may_hide_spur(found.ink, found.outline, sheet)


def _ends_to_check(
    ends: Ends, options: ReadOptions, floor: Floor, sheet: Sheet, shrink: int
) -> list[Position]:
    """The start and then the goals that a search will use, if they are known and on `floor`."""
    start = sheet.from_tile(options.start, shrink) if options.start else ends.start
    starts = [start] if start else []
    goals = [sheet.from_tile(goal, shrink) for goal in options.goals] or [*ends.goals]
    if ends.entrance and bool(starts) != bool(goals):
        starts, goals = starts or [ends.entrance], goals or [ends.entrance]
    height, width = floor.shape
    are_floor = all(0 <= y < height and 0 <= x < width and floor[y, x] for y, x in starts + goals)
    return starts + goals if starts and goals and are_floor else []


def _shrink_for(image: Image.Image, max_tiles: int) -> int:
    """How many pixels each way a tile must stand for."""
    shrink = math.ceil(math.sqrt(image.width * image.height / max_tiles))
    return min(shrink, *image.size)


def _reduced(maze: Maze, shrink: int) -> Maze:
    """`maze` with a tile for `shrink`² pixels. No wall is lost, however thin."""
    if corridor_width(maze.floor) < 4 * shrink:
        raise MazeError(
            "the picture is past the limit of tiles, and its corridors are too narrow to read it "
            "at a reduced size; use a smaller maze"
        )
    floor = shrunk(maze.floor, shrink)
    ends = Ends(maze.start, maze.goals, maze.entrance).moved(
        lambda pixel: nearest(floor, (pixel[0] // shrink, pixel[1] // shrink))
    )
    height, width = floor.shape
    placement = Placement.scaled((height, width), (height * shrink, width * shrink))
    if doubts := maze.doubts:
        doubts = replace(
            doubts,
            maybe_wall=~shrunk(~doubts.maybe_wall, shrink),
            maybe_floor=shrunk(maze.floor | doubts.maybe_floor, shrink) & ~floor,
            shadow_edges=~shrunk(~doubts.shadow_edges, shrink),
            corridor=doubts.corridor // shrink,
            block=1,
        )
    return Maze(floor, backdrop=maze.backdrop, placement=placement, doubts=doubts, **ends._asdict())
