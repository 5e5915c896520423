"""A ROS occupancy map: a .yaml file, and the picture that it names. Only free space is floor."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import Any

import numpy as np
import yaml
from numpy.typing import NDArray
from PIL import Image

from ..images.loading import flattened, open_picture
from ..model.errors import MazeError
from ..model.frame import Frame
from ..model.maze import Floor, Maze, check_size
from ..model.messages import Message
from ..system.reporting import listener
from .folder import File, base_name
from .numbers import plain_number
from .options import ReadOptions, decode_text

_OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254
"""The shades that map_saver writes."""
_DEFAULTS = {"mode": "trinary", "negate": "0", "occupied_thresh": "0.65", "free_thresh": "0.196"}
_OLD_SAVER_THRESH = 0.25
"""Nav2's map saver wrote this free_thresh up to Humble, though its own unknown grey is below it."""
_FLOORS = re.compile(r"(?:(?:unknown|25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])(?:[ ,]+|$))*")
_SWITCH = {"0": False, "false": False, "1": True, "true": True}

Settings = dict[str, Any]


def decode(file: File, options: ReadOptions) -> Maze:
    if not _suits_a_map(options):
        raise MazeError(
            "a ROS map takes no `wall`, and as `floor` only unknown, or shades such as 205; "
            "set negate and free_thresh in its .yaml"
        )
    settings = _settings(file.data, options.encoding)
    image = open_picture(file.folder.read(settings["image"]), options.max_tiles, page=options.page)
    check_size(image.height, image.width, options.max_tiles)
    origin = settings["origin"] if isinstance(settings["origin"], list) else [settings["origin"]]
    frame = Frame(
        _number(settings["resolution"], "resolution"),
        tuple(_number(part, "origin") for part in origin),  # type: ignore[arg-type]
        image.height,
    )
    return Maze(_floor(image, settings, options.floor), frame=frame, backdrop=flattened(image))


def settings_for(picture: File, candidates: list[str]) -> File | None:
    """The one of the .yaml files beside `picture` that names it, if any does."""
    found = []
    for name in candidates:
        with suppress(MazeError):  # Other programs' settings lie there too.
            data = picture.folder.read(name)
            image = _settings(data, "utf-8")["image"] if b"resolution" in data else ""
            if base_name(image) == picture.name and picture.folder.read(image) == picture.data:
                found.append(File(name, data, picture.folder))
    namesakes = [file for file in found if PurePath(file.name).stem == PurePath(picture.name).stem]
    found = namesakes or found
    if len(found) > 1:
        raise MazeError(
            "both {} and {} describe {}; read one of them",
            found[0].name,
            found[1].name,
            picture.name,
        )
    if found:
        listener().note(Message("Read as a ROS map, through {}.", found[0].name))
    return found[0] if found else None


def bare_map(image: Image.Image, options: ReadOptions) -> Maze | None:
    """The map in a picture that has just the shades of map_saver, or None for any other."""
    if options.recover_cells or not _suits_a_map(options):
        return None
    if image.mode not in ("L", "P", "RGB", "RGBA", "LA") or image.getcolors(3) is None:
        return None
    colours = {colour for _, colour in image.convert("RGBA").getcolors(3) or ()}
    occupied, unknown, free = ((shade, shade, shade, 255) for shade in (_OCCUPIED, _UNKNOWN, _FREE))
    is_map = unknown in colours or image.format == "PPM"
    if not (is_map and free in colours and colours <= {occupied, unknown, free}):
        return None
    check_size(image.height, image.width, options.max_tiles)
    listener().note(Message("Read as a ROS map, by its shades. Its .yaml would give metres."))
    return Maze(_floor(image, _DEFAULTS, options.floor), backdrop=flattened(image))


def _suits_a_map(options: ReadOptions) -> bool:
    return not options.wall and _FLOORS.fullmatch(options.floor or "") is not None


def _settings(data: bytes, encoding: str) -> Settings:
    # OpenCV begins its files with a directive that is not YAML.
    text = re.sub(r"^%YAML:.*", "", decode_text(data, encoding))
    try:  # This loader makes only strings, lists and dictionaries.
        settings = yaml.load(text.expandtabs(), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        raise MazeError("the map's .yaml is not valid at line {}; correct it", line) from None
    for key in "image", "resolution", "origin":
        if not (isinstance(settings, dict) and settings.get(key)):
            raise MazeError("the map's .yaml lacks {}; it needs image, resolution and origin", key)
    settings = _DEFAULTS | settings
    for key in "image", *_DEFAULTS:
        if not isinstance(settings[key], str):
            raise MazeError("{} in the map's .yaml takes one value; correct it", key)
    return dict(settings)


def _number(value: object, key: str) -> float:
    if isinstance(value, str):
        with suppress(ValueError):
            return plain_number(value)
    shown = value if isinstance(value, str) else type(value).__name__
    raise MazeError("{} in the map's .yaml takes numbers, not {!r:.40}; correct it", key, shown)


def _floor(image: Image.Image, settings: Settings, more: str | None) -> Floor:
    """The free space, by the rules of Nav2's map_io.cpp, and what `more` names."""
    mode, negate = settings["mode"].lower(), _SWITCH.get(settings["negate"].lower())
    if mode not in ("trinary", "scale", "raw"):
        raise MazeError("the map's mode is {!r:.40}; use trinary, scale or raw", mode)
    if negate is None:
        raise MazeError("the map's negate is {!r:.40}; use 0 or 1", settings["negate"])
    free, occupied = (_number(settings[key], key) for key in ("free_thresh", "occupied_thresh"))
    if not (0 <= free <= 1 and 0 <= occupied <= 1):
        raise MazeError(
            "the map's free_thresh and occupied_thresh must be from 0 to 1; correct them"
        )
    levels, white = _levels(image)
    sums = np.arange(white + 1)
    shades = (sums * 255 / white).round()
    if mode == "raw":  # A pixel holds the occupancy itself, as a percentage.
        is_free, is_unknown = shades == 0, shades > 100
    else:
        occupancy = (sums if negate else white - sums) / white
        is_free = occupancy <= min(free, occupied)
        is_unknown = (occupancy < occupied) & (mode == "trinary")
    named = re.findall(r"\w+", more or "")
    is_named = np.isin(shades, [int(name) for name in named if name != "unknown"])
    is_named |= is_unknown & ("unknown" in named)
    if (mode, negate, free) == ("trinary", False, _OLD_SAVER_THRESH):
        is_grey = shades == _UNKNOWN
        is_free &= ~is_grey
        if (is_grey & ~is_named)[levels].any():
            listener().note(
                Message(
                    "The map's grey is kept as unknown space, though its free_thresh of 0.25 "
                    "would free it. `floor='unknown'` lets routes cross it."
                )
            )
    floor: Floor = (is_free | is_named)[levels]
    if image.has_transparency_data:  # What is not opaque is unknown.
        floor[np.asarray(image.convert("RGBA").getchannel("A")) < 255] = "unknown" in named
    return floor


def _levels(image: Image.Image) -> tuple[NDArray[Any], int]:
    """The sum of each pixel's colour channels, and that of white."""
    if image.mode.startswith("I"):
        return np.asarray(image).clip(0, 65535), 65535
    if image.mode in ("1", "L", "LA"):
        return np.asarray(image.convert("L")), 255
    return np.asarray(image.convert("RGBA"))[:, :, :3].sum(axis=2, dtype=np.uint16), 3 * 255
