"""The one palette. Roles differ in lightness as well as hue, so they survive colour blindness."""

from itertools import pairwise

from ..model.signs import Paint

Colour = tuple[int, int, int]
Rows = list[list[tuple[str, Colour, Colour | None]]]
"""Lines of text, in pieces that each have a colour and a background."""

WHITE: Colour = (255, 255, 255)
WALL: Colour = (27, 31, 48)
FLOOR: Colour = (244, 240, 230)
VISITED: Colour = (140, 196, 232)
FRONTIER: Colour = (0, 114, 178)
RULED_OUT: Colour = (128, 132, 150)
FOG: Colour = (74, 79, 100)
ROUTE: Colour = (232, 96, 10)
ROUTE_END: Colour = (104, 20, 120)
"""A route that comes back on itself darkens to this."""
ICE: Colour = (178, 232, 238)
VISITED_ICE: Colour = (84, 200, 208)
START: Colour = (0, 138, 110)
GOAL: Colour = (255, 208, 40)
ENDS = {True: (START, "S"), False: (GOAL, "G")}
"""The colour and the letter of an end, by whether it is the start."""
COST: Colour = (120, 60, 31)
"""The dearer a place, the more of this is mixed into its floor."""
LOCKS: tuple[Colour, ...] = (
    (200, 40, 70),
    (30, 100, 210),
    (150, 70, 190),
    (140, 90, 30),
    (80, 130, 20),
    (210, 70, 160),
)
"""A lock's doors and its key share one of these."""

_PAINTS: dict[str, Colour] = {
    "floor": FLOOR,
    "clear": FLOOR,
    "white": WHITE,
    "grey": (224, 226, 234),
    "slate": (70, 78, 112),
    "ice": (0, 112, 128),
}

HEAT_STOPS: tuple[Colour, ...] = (
    (236, 248, 214),
    (150, 220, 196),
    (72, 176, 208),
    (66, 122, 206),
    (112, 78, 184),
)
"""From near to far: ever darker, clear of the wall, and cool so that the route stands out."""


def heat_ramp(shades: int) -> list[Colour]:
    """`shades` colours, evenly spread from near to far."""
    spans = list(pairwise(HEAT_STOPS))
    places = (shade / (shades - 1) * len(spans) for shade in range(shades))
    within = ((min(int(place), len(spans) - 1), place) for place in places)
    return [_mixed(*spans[span], place - span) for span, place in within]


def cost_ramp(shades: int) -> list[Colour]:
    """`shades` colours of floor, from a little dearer than the cheapest to the dearest."""
    return [_mixed(FLOOR, COST, 150 / 256 * (shade + 1) / shades) for shade in range(shades)]


def route_ramp() -> list[Colour]:
    """The shades of a route that comes back on itself, from its start to its goal."""
    return [_mixed(ROUTE, ROUTE_END, shade / 11) for shade in range(12)]


def iced(colour: Colour) -> Colour:
    """The colour of ice where other floor has `colour`. colours.js does the same."""
    return {FLOOR: ICE, VISITED: VISITED_ICE}.get(colour) or _mixed(colour, VISITED_ICE, 0.4)


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def paint(name: Paint, wall: Colour = WALL) -> Colour:
    """The colour that a sign asks for, in a picture with walls of that colour."""
    if isinstance(name, int):
        return LOCKS[name % len(LOCKS)]
    return wall if name == "wall" else _PAINTS[name]


def ink_on(colour: Colour) -> Colour:
    """The colour of a letter on `colour`."""
    return FLOOR if colour == START else WALL


def css(colour: Colour) -> str:
    """`colour` as #rrggbb."""
    return "#{:02x}{:02x}{:02x}".format(*colour)
