""".html: the studio's player with a replay or a maze to play, in one file that needs no network."""

import base64
import html
import json
import zlib
from typing import Any

from ..images.typeface import one_line
from ..render import player
from ..render.player.codec import pack
from ..render.scene import Scene

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src data:; script-src data: 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<body class="offline">
<h1>{title}</h1>
<main class="player"></main>
<noscript>This page needs JavaScript.</noscript>
<script type="text/plain" id="replay">{replay}</script>
<script type="importmap">{modules}</script>
<script type="module">import "player/{entry}";</script>
"""


def encode(scene: Scene) -> bytes:
    maze = (scene.route or scene).maze.replace(start=scene.start, goals=scene.goals)
    message = {
        "palette": player.PALETTE,
        "maze": player.describe_maze(maze) | player.describe_board(maze),
        "replay": player.describe_replay(scene),
        "fog": scene.fog,
    }
    return page(scene.name, message, "offline.js")


def page(title: str, message: dict[str, Any], entry: str) -> bytes:
    """The player's modules and `message` in one file, which starts with the module `entry`."""
    sources = player.sources()
    style = sources.pop("player.css").decode()
    # A module in a data: URL has no folder, so its imports go by name through the import map.
    modules = {
        f"player/{name}": _url("text/javascript", source.replace(b'from "./', b'from "player/'))
        for name, source in sources.items()
    }
    return _PAGE.format(
        title=html.escape(one_line(title)),
        entry=entry,
        style=style,
        replay=_url("application/zlib", zlib.compress(pack(message, compressible=True), 4)),
        modules=json.dumps({"imports": modules}),
    ).encode(errors="replace")


def _url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
