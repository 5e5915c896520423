"""Writing a search, a race or a generator's work as a looping GIF."""

import io
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..model.messages import Message
from ..model.records import LATER_RULES
from ..model.rule_signs import key_look
from ..render import palette
from ..render.board import board_of
from ..render.drawing import COLOUR
from ..render.frames import Frames
from ..render.palette import WHITE
from ..render.scene import COST_SHADES, Scene
from ..render.tiles.bitmap import icon
from ..system.reporting import listener

_SIDE, _RACE_WIDTH = 900, 1500
_FRAME_MS, _LAST_FRAME_MS = 60, 2500
_TEXT, _CAPTION, _CAPTION_WIDTH, _GAP = 16, 28, 340, 8


def encode(scene: Scene) -> bytes:
    frames = _frames(scene)
    buffer = io.BytesIO()
    next(frames).save(buffer, "GIF", save_all=True, append_images=frames, loop=0, optimize=True)
    return buffer.getvalue()


def _frames(scene: Scene) -> Iterator[Image.Image]:
    lanes = max(1, len(scene.routes))
    columns = 2 if lanes == 4 else min(lanes, 3)
    side = min(_SIDE, _RACE_WIDTH // columns)
    raster = board_of(scene.maze).raster(scene, side)
    frames, (width, height) = Frames(scene, raster.shrink), raster.size
    caption = _CAPTION if frames.lanes[0].caption() else 0
    has_keys = frames.lanes[0].timeline.keys is not None
    caption += _CAPTION * has_keys
    across, down = max(width, _CAPTION_WIDTH if caption else 0) + _GAP, caption + height + _GAP
    size = columns * across - _GAP, math.ceil(lanes / columns) * down - _GAP
    scene.limits._replace(pixels=None).check_picture(size[1], size[0])
    colours, font = _palette(scene), ImageFont.load_default(_TEXT)
    last = math.ceil(frames.seconds * 1000 / _FRAME_MS)
    for index in range(last + 1):
        listener().progress(Message("Drawing"), index, last)
        frames.advance(index * _FRAME_MS / 1000 if index < last else frames.seconds)
        sheet = Image.new("RGB", size, palette.WALL)
        for place, lane in enumerate(frames.lanes):
            left, top = place % columns * across, place // columns * down + caption
            sheet.paste(raster.frame(lane), (left, top))
            baseline = left + _GAP, top - caption + _CAPTION - _GAP
            if has_keys:
                sheet.paste(_keys(lane.keys, across - _GAP, font), (left, top - _CAPTION))
            ImageDraw.Draw(sheet).text(baseline, lane.caption(), palette.FLOOR, font, "ls")
        frame = sheet.quantize(palette=colours, dither=Image.Dither.NONE)
        frame.info["duration"] = _FRAME_MS if index < last else _LAST_FRAME_MS
        yield frame


def _keys(locks: list[int] | None, width: int, font: Any) -> Image.Image:
    """A strip with the count of the keys that are held, and the last of them that fit."""
    strip = Image.new("RGB", (width, _CAPTION), palette.FLOOR)
    text, locks = f"keys held: {'?' if locks is None else len(locks)}", locks or []
    ImageDraw.Draw(strip).text((_GAP, _CAPTION - _GAP), text, palette.WALL, font, "ls")
    for left, lock in zip(
        lefts := range(120, width - _CAPTION, _CAPTION), locks[-len(lefts) :], strict=False
    ):
        key = icon(key_look(lock), "", _CAPTION - 4)
        strip.paste(key, (left, 2), key)
    return strip


def _palette(scene: Scene) -> Image.Image:
    """One palette for all frames: the roles, and the mixtures that edges and shrinking make."""
    roles = [palette.FLOOR, palette.VISITED, palette.FRONTIER, palette.ROUTE]
    roles += [palette.START, palette.GOAL, WHITE, COLOUR.wall_fill]
    pairs = [(palette.WALL, colour) for colour in (*roles, *palette.heat_ramp(14))]
    pairs += [
        (palette.FLOOR, palette.VISITED),
        (palette.FLOOR, palette.ROUTE),
        (WHITE, palette.ROUTE),
    ]
    mixtures = np.concatenate([np.linspace(*pair, 9)[1:-1] for pair in pairs])
    costs = [] if scene.maze.costs is None else palette.cost_ramp(COST_SHADES)
    if any(panel.course or LATER_RULES.intersection(panel.maze.rules) for panel in scene.split()):
        costs += [palette.ICE, palette.VISITED_ICE, palette.paint("slate"), *palette.route_ramp()]
    shades = [*costs, *palette.heat_ramp(64 - len(costs))]
    colours = np.array(
        [palette.WALL, palette.RULED_OUT, *roles, *palette.LOCKS, *shades, *mixtures]
    )
    image = Image.new("P", (1, 1))
    image.putpalette(colours.astype(np.uint8).tobytes())
    return image
