"""What the names and properties in a Tiled map mean."""

import re
from typing import Any, NamedTuple

Properties = dict[str, Any]

SHAPED = "collision shapes"
"""The class that we add to a tile for which its tileset draws collision shapes."""
# The first name that the map uses counts.
STARTS = "start", "playerstart", "startpoint", "player", "playerspawn", "spawn", "spawnpoint"
GOALS = "goal", "exit", "finish", "end"

_WALL_WORDS = (
    r"(walls?|collisions?|collides?|collidables?|colliders?|solids?|blocked|blocking|blockers?"
    r"|obstacles?|impassable|unwalkable)"
)
_SOLID = re.compile(
    rf"(is|has|ge|invisible|inner|outer|static|map|world)?{_WALL_WORDS}"
    r"(layer|tiles?|map|objects?|box|boxes|rects?|shapes?)?"
)
_OPEN = re.compile(r"(is)?(walkable|passable)")
_DECORATION = re.compile(r"decos?|decor\w*|details?|shadows?|above|over\w*|(back|fore)ground")
_HARMLESS = re.compile(rf"{_DECORATION.pattern}|no[nt]?|tops?|level|paper|\w*ground")
"""Words that make a layer such as `Wall shadows` a matter of looks."""
_SENSOR = re.compile(r"sensor|trigger")
_NO = "", "false", "no", "none", "0", "0.0"


class Tags(NamedTuple):
    """What a tile, an object or a layer says of itself."""

    names: tuple[str, ...] = ()
    """Its name and class, and those of the groups that hold it."""
    properties: Properties = {}  # noqa: RUF012 - It is never changed.

    def extended(self, *names: str | None, properties: Properties | None) -> "Tags":
        """These tags as inherited by something with names and properties of its own."""
        own = tuple(str(name) for name in names if name is not None)
        return Tags(own + self.names, self.properties | (properties or {}))

    @property
    def flags(self) -> list[str]:
        """The properties that are set."""
        return [key for key, value in self.properties.items() if str(value).lower() not in _NO]


def letters(name: str) -> str:
    """`name` without case, digits and separators."""
    return re.sub(r"[\W\d_]", "", name.lower())


def is_end(tags: Tags) -> bool:
    return any(letters(name) in STARTS + GOALS for name in tags.names)


def solid_names(tags: Tags) -> list[str]:
    """The names, classes and properties by which `tags` say wall."""
    kinds = [
        str(value) for key, value in tags.properties.items() if key.lower() in ("type", "class")
    ]
    flags = tags.flags
    closed = [key for key in tags.properties if key not in flags and _OPEN.fullmatch(letters(key))]
    names = [name for name in (*tags.names, *kinds, *flags) if _SOLID.fullmatch(letters(name))]
    if is_end(tags):
        names = [name for name in names if name != SHAPED]  # A player's own outline is no wall.
    return names + [f"not {key}" for key in closed]


def says_solid(tags: Tags) -> bool | None:
    """Whether tags say wall, say floor, or say nothing."""
    # A property outweighs a name: a tile of class wall may have `collides` switched off.
    flags = tags.flags
    said = [
        (key in flags) == bool(_SOLID.fullmatch(letters(key)))
        for key in tags.properties
        if _SOLID.fullmatch(letters(key)) or _OPEN.fullmatch(letters(key))
    ]
    if said:
        return any(said)
    if solid_names(tags):
        return True
    return False if "floor" in map(letters, tags.names) else None


def hints_at_walls(name: str) -> bool:
    """Whether a longer name may mean walls.

    >>> hints_at_walls("EnemyCollision"), hints_at_walls("Wall shadows")
    (True, False)
    """
    words = _words(name)
    has_wall = any(re.fullmatch(_WALL_WORDS, word) for word in words)
    return has_wall and not any(map(_HARMLESS.fullmatch, words))


def is_decoration(name: str) -> bool:
    """Whether a layer's name says that it is only for looks."""
    return any(map(_DECORATION.fullmatch, _words(name)))


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def is_sensor(tags: Tags) -> bool:
    """Whether a collision shape only reports what touches it."""
    return any(_SENSOR.search(name.lower()) for name in (*tags.names, *tags.flags))
