"""A plan as .json, as a page with the player, or as a looping GIF."""

import io
import json
import math
from collections.abc import Iterator

import numpy as np
from PIL import Image

from ..model.messages import Message
from ..model.plan import Plan
from ..render import agents, palette, player
from ..system.reporting import listener
from .html import page

_FRAMES_A_STEP, _MOST_FRAMES = 4, 480
_FRAME_MS, _PAUSE_MS = 40, 1200


def as_json(plan: Plan, title: str) -> bytes:
    """docs/agents.md describes it. Each time has a line."""
    parts = {
        "format": "anahori-plan",
        "version": 1,
        **summary(plan),
        "starts": plan.starts.tolist(),
        "goals": plan.goals.tolist(),
    }
    head = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in parts.items())
    rows = (json.dumps(row.tolist(), separators=(",", ":")) for row in plan.positions)
    body = ",".join(f"\n    {row}" for row in rows)
    return f'{{\n{head}  "positions": [{body}\n  ]\n}}\n'.encode()


def summary(plan: Plan) -> dict[str, object]:
    """The plan's figures for JSON, which has no inf."""
    return {
        "found": plan.found,
        "gave_up": plan.gave_up,
        "reason": plan.reason,
        "agents": len(plan.starts),
        "makespan": plan.makespan,
        "cost": plan.cost if plan.found else None,
        "lower_bound": plan.lower_bound if plan.lower_bound < math.inf else None,
        "optimal": plan.optimal,
    }


def as_html(plan: Plan, title: str) -> bytes:
    maze = plan.maze.replace(start=None, goals=())
    message = {
        "palette": player.PALETTE,
        "maze": player.describe_maze(maze) | player.describe_board(maze),
        "plan": agents.describe_plan(plan),
    }
    return page(title, message, "agents-offline.js")


def as_gif(plan: Plan, title: str) -> bytes:
    frames, buffer = _frames(plan), io.BytesIO()
    next(frames).save(buffer, "GIF", save_all=True, append_images=frames, loop=0, optimize=True)
    return buffer.getvalue()


def _frames(plan: Plan) -> Iterator[Image.Image]:
    """A long plan has fewer frames to a step, and so plays faster."""
    steps, colours = len(plan.places) - 1, None
    last = min(_FRAMES_A_STEP * steps, _MOST_FRAMES)
    for index, image in enumerate(agents.frames(plan, np.linspace(0, steps, last + 1))):
        listener().progress(Message("Drawing"), index, last)
        colours = colours or _palette(image)
        frame = image.quantize(palette=colours, dither=Image.Dither.NONE)
        frame.info["duration"] = _FRAME_MS if 0 < index < last else _PAUSE_MS
        yield frame


def _palette(first: Image.Image) -> Image.Image:
    """One for all frames. Maximum coverage spares the colours that few pixels have."""
    grounds = np.array([palette.FLOOR, palette.WALL, palette.WHITE])
    found = np.reshape(first.quantize(252, Image.Quantize.MAXCOVERAGE).getpalette() or [], (-1, 3))
    # Pillow matches colours roughly, so a close one could tint the whole floor.
    is_apart = abs(found[:, None] - grounds).max(axis=2).min(axis=1) > 12
    image = Image.new("P", (1, 1))
    image.putpalette(np.concatenate((grounds, found[is_apart])).astype(np.uint8).tobytes())
    return image
