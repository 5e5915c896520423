"""The levels of games whose symbols have fixed meanings that the structure does not show."""

from typing import NamedTuple

from ...model.errors import MazeError
from ...system.reporting import listener
from .lines import count
from .source import Source


class GameRoles(NamedTuple):
    """The symbols to which a game gives a role."""

    floor: bytes = b""
    start: bytes = b""
    goal: bytes = b""


def game_roles(source: Source) -> GameRoles:
    """The roles in the game that `source` is a level of, or no roles."""
    return _pac_man(source) or _so_long(source) or _sokoban(source) or GameRoles()


def _pac_man(source: Source) -> GameRoles | None:
    """A layout of Berkeley's Pac-Man course that has ghosts (G) or capsules (o)."""
    tiles = _tiles(source, wall=b"%", player=b"P", others=b".oG ")
    # With one G and one kind of floor, it is as likely a plain maze in these symbols.
    has_food = b"." in tiles and (b" " in tiles or b"o" in tiles or tiles.count(b"G") > 1)
    if not (has_food and count(tiles, b"Go") and tiles.count(b"P") == 1):
        return None
    if b"G" in tiles and b"G" not in source.named.all:
        listener().note(
            "Read as a Pac-Man layout, where G is a ghost; `goal_mark='G'` makes it a goal."
        )
    return GameRoles(floor=b"Go ")


def _so_long(source: Source) -> GameRoles | None:
    """A .ber map of 42's so_long project: a player, an exit, and items (C) to collect."""
    tiles = _tiles(source, wall=b"1", player=b"P", others=b"0EC")
    if not (b"C" in tiles and b"E" in tiles and tiles.count(b"P") == 1):
        return None
    if b"C" not in source.named.all:
        listener().note(
            "Read as a so_long map, where C is an item on the floor; a route need not collect it."
        )
    return GameRoles(floor=b"C")


def _sokoban(source: Source) -> GameRoles | None:
    """A Sokoban level: a target (.) for each box ($). On a target, @ is + and $ is *."""
    tiles = _tiles(source, wall=b"#", player=b"@+", others=b"$*. ")
    if not (b" " in tiles and 0 < tiles.count(b"$") == count(tiles, b".+")):
        return None
    boxes = "$*" if b"*" in tiles else "$"
    if boxes.encode().translate(None, source.named.all):
        raise MazeError(
            "the text is a Sokoban level, and a route pushes no boxes; "
            "give `wall={!r}` to go round them, or `floor={!r}` to leave them out",
            boxes,
            boxes,
        )
    return GameRoles(floor=b" ", start=b"@+", goal=b".")


def _tiles(source: Source, wall: bytes, player: bytes, others: bytes) -> bytes:
    """The rows that begin with `wall`, joined, if they have a player and only these symbols."""
    if count(player, source.named.wall + source.named.floor):
        return b""
    # Most mazes have no such player, which is quick to see.
    if not any(code in line for code in player for line in source.lines):
        return b""
    rows = [row for row in map(bytes.strip, source.lines) if row.startswith(wall)]
    tiles = b"".join(rows)
    is_level = rows and 2 * wall in rows[0] and not tiles.translate(None, wall + player + others)
    return tiles if is_level and count(tiles, player) else b""
