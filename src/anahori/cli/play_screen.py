"""The screen and the keys of `play`."""

import textwrap

import numpy as np
from blessed import Terminal
from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from ..files.formats import TERMINAL_REPLAY
from ..files.scenes import make_scene
from ..game.walk import Walk
from ..model.maze import Position
from ..model.route import Route
from ..model.signs import Look
from ..render import palette
from ..render.terminal import overwrite, play, style

_DIRECTIONS = (-1, 0), (0, -1), (1, 0), (0, 1)
_STEPS = dict(
    zip(
        ("w", "a", "s", "d", "KEY_UP", "KEY_LEFT", "KEY_DOWN", "KEY_RIGHT"),
        _DIRECTIONS * 2,
        strict=True,
    )
)
_RUNS = {key.replace("KEY_", "KEY_SHIFT_").upper(): way for key, way in _STEPS.items()}
_QUIT = "q", "Q", "KEY_ESCAPE", "KEY_CTRL_D"
_PORTALS = {"t": 0, "T": 0} | {str(index + 1): index for index in range(9)}
_STUCK = "You are stuck: no way leads to G. Press R to restart."
_KEYS = "Arrows/WASD move · with Shift, run · H hint · F fog · R restart · Q quit"
_RESIZE_SECONDS = 0.25

_LOOKS = {
    "fog": ("::", palette.FOG, palette.FOG),
    "wall": ("##", palette.WALL, palette.WALL),
    "floor": ("  ", palette.FLOOR, palette.FLOOR),
    "trodden": (". ", palette.VISITED, palette.VISITED),
    "hint": ("* ", palette.ROUTE, palette.FLOOR),
    "start": ("S ", palette.FLOOR, palette.START),
    "goal": ("G ", palette.WALL, palette.GOAL),
    "you": ("@ ", palette.WALL, palette.ROUTE),
}
"""A tile's two characters, ink and ground. The characters alone serve where there is no colour."""
_TILES = {name: Segment(text, style(*colours)) for name, (text, *colours) in _LOOKS.items()}


class PlayScreen:
    """A walk on the alternate screen. A maze that does not fit scrolls with the walker."""

    def __init__(self, walk: Walk, rival: Route, *, fog: bool) -> None:
        self._walk, self._rival, self._fog = walk, rival, fog
        self._console = Console()
        self._corner = [0, 0]
        self._signs = _Signs(walk)

    def run(self) -> None:
        """Play until the user quits. However that ends, the terminal is left as it was."""
        terminal = Terminal()
        with terminal.cbreak():
            while self._wants_race(terminal):
                routes = self._walk.route(), self._rival
                play(make_scene(self._walk.maze, routes, TERMINAL_REPLAY))

    def result(self) -> str:
        walk = self._walk
        hints = f" with {walk.hints} hint" + "s" * (walk.hints > 1) if walk.hints else ""
        verdict = (
            "none is shorter"
            if walk.steps == walk.shortest
            else f"the shortest is {walk.shortest:,}"
        )
        return f"You reached the goal in {walk.route().outcome}{hints}; {verdict}."

    def _wants_race(self, terminal: Terminal) -> bool:
        """Take keys until the user asks for the race, or quits."""
        with self._console.screen():
            while True:
                size = self._console.size
                self._draw(*size)
                key = terminal.inkey(_RESIZE_SECONDS)
                while not key and self._console.size == size:
                    key = terminal.inkey(_RESIZE_SECONDS)
                name = key.name or str(key)
                if name in _QUIT or (name == "KEY_ENTER" and self._walk.has_arrived):
                    return name not in _QUIT
                self._press(name)

    def _press(self, key: str) -> None:
        if key in _STEPS:
            self._walk.step(_STEPS[key])
        elif key in _RUNS:
            self._walk.run(_RUNS[key])
        elif key in _PORTALS:
            self._walk.take_portal(_PORTALS[key])
        elif key.lower() == "h" and not self._walk.has_arrived:
            self._walk.hint()
        elif key.lower() == "f":
            self._fog = not self._fog
        elif key.lower() == "r":
            self._walk.restart()

    def _draw(self, columns: int, lines: int) -> None:
        walk = self._walk
        if walk.has_arrived:
            status, keys = self.result(), f"Enter race {self._rival.method} · R restart · Q quit"
        else:
            status, keys = f"Steps: {walk.steps:,}   {self._advice()}", _KEYS
        help_lines = textwrap.wrap(keys, max(1, columns))
        rows, cols = self._window(0, lines - 1 - len(help_lines)), self._window(1, columns // 2)
        picture = [list(Segment.simplify(self._tile((row, col)) for col in cols)) for row in rows]
        text = [
            [Segment(status, Style(bold=True))],
            *picture,
            *([Segment(each)] for each in help_lines),
        ]
        overwrite(self._console, Segment.set_shape(text, columns, lines))

    def _advice(self) -> str:
        walk = self._walk
        if walk.is_stuck:
            return _STUCK
        ways = [f"{n} to {tile}" for n, tile in enumerate(walk.portals[:9], 1)]
        portals = f"Portals: {', '.join(ways)}." if ways[1:] else "T takes the portal." * len(ways)
        keys = " ".join(f"k{lock + 1}" for lock in walk.keys)
        return "   ".join(filter(None, (portals, keys and f"Keys: {keys}"))) or "You are @. Find G."

    def _window(self, axis: int, room: int) -> range:
        """The rows or columns to show. They move only when the walker comes near their edge."""
        extent, at = self._walk.maze.shape[axis], self._walk.position[axis]
        room = max(1, min(room, extent))
        margin = room // 3
        first = min(max(self._corner[axis], at + margin + 1 - room), at - margin)
        first = self._corner[axis] = min(max(first, 0), extent - room)
        return range(first, first + room)

    def _tile(self, tile: Position) -> Segment:
        walk = self._walk
        if tile == walk.position:
            return _TILES["you"]
        is_hidden = self._fog and not (walk.seen[tile] or walk.has_arrived)
        if tile in walk.maze.goals and (not is_hidden or tile in walk.hinted):
            return _TILES["goal"]
        if tile in walk.hinted:
            return _TILES["hint"]
        if is_hidden:
            return _TILES["fog"]
        if not walk.maze.floor[tile]:
            return _TILES["wall"]
        plain = _TILES["trodden" if walk.trodden[tile] else "floor"]
        return _TILES["start"] if tile == walk.maze.start else self._signs.at(tile) or plain


class _Signs:
    """The signs that a walker sees. A key that is held is gone, and so are its doors."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self._every = walk, walk.maze.signs
        self._of_locks: dict[int, list[tuple[Look, str]]] = {}
        self._topmost = np.full((walk.maze.place_count if self._every else 0, 2), -1, np.int32)
        for batch, signs in enumerate(self._every):
            if signs.look.lock < 0:
                self._topmost[signs.places, 0] = batch
                self._topmost[signs.places, 1] = np.arange(len(signs.places))
            else:
                for place in signs.places.tolist():
                    self._of_locks.setdefault(place, []).append((signs.look, signs.names[0]))

    def at(self, tile: Position) -> Segment | None:
        maze, trodden = self._walk.maze, self._walk.trodden
        if not self._every:
            return None
        place = tile[0] * maze.width + tile[1]
        looks = [k for k in self._of_locks.get(place, ()) if not trodden[maze.locks[k[0].lock].key]]
        batch, index = self._topmost[place].tolist()
        if not looks and batch >= 0:
            looks = [(self._every[batch].look, self._every[batch].names[index])]
        if not looks:
            return None
        look, name = looks[0]
        ground = palette.paint(look.ground)
        if look.ground == "clear":
            ground = palette.VISITED if trodden[tile] else palette.FLOOR
            ground = palette.iced(ground) if maze.ice is not None and maze.ice[tile] else ground
        return Segment(f"{look.symbol + name:<2}"[-2:], style(palette.paint(look.ink), ground))
