"""The levels of games whose symbols have fixed meanings that the layout does not show."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ...model.messages import Message
from ...model.reading import Legend


class Game(NamedTuple):
    legend: Legend
    fits: Callable[[Counter[str]], object]
    """Whether so many of each symbol make a level, and no plain maze in the same symbols."""
    note: Message
    asks: str = ""
    """The symbols whose role is for the user to choose."""


GAMES = (
    Game(
        {"%": "wall", "P": "start", **dict.fromkeys(". oG", "floor")},
        lambda n: n["P"] == 1 and n["."] and (n["o"] or n["G"] > 1 or (n["G"] and n[" "])),
        Message("Read as a Pac-Man layout, where G is a ghost; `goal_mark='G'` makes it a goal."),
    ),
    Game(
        {"1": "wall", "0": "floor", "C": "floor", "P": "start", "E": "goal"},
        lambda n: n["P"] == 1 and n["C"] and n["E"],
        Message(
            "Read as a so_long map, where C is an item on the floor; a route need not collect it."
        ),
    ),
    Game(
        {"#": "wall", " ": "floor", "@": "start", "+": "start", ".": "goal"},
        lambda n: n[" "] and n["@"] + n["+"] == 1 and 0 < n["$"] == n["."] + n["+"],
        Message("Read as a Sokoban level, where the targets are goals; a route pushes no boxes."),
        asks="$*",
    ),
)


def game_of(counts: Mapping[str, int]) -> Game | None:
    """The game that has all these symbols, its wall among them."""
    for game in GAMES:
        has_symbols = next(iter(game.legend)) in counts and {*counts} <= {*game.legend, *game.asks}
        if has_symbols and game.fits(Counter(counts)):
            return game
    return None
