"""The symbols of a text, each as one character, and the roles that the options give them."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...model.errors import MazeError
from ...model.messages import Message
from ...model.reading import ROLES, Legend, Role, door_of
from ..numbers import ascii_forms
from ..options import ReadOptions

Codes = NDArray[np.uint8 | np.uint32]

LONE = 2
"""A symbol that occurs more often than this is terrain, and no mark."""
EMPTY = Message("the maze is empty; draw it with # for wall, . for floor, S and G")
NOT_A_MAZE = Message(
    "the text does not look like a maze; draw one in rows of tiles, and not as a list of each "
    "cell's walls, or give each symbol a role in `legend`"
)
_FIRST_PRIVATE, _MOST_WORDS = 0x100000, 60_000
_REPLACED = {
    **dict.fromkeys(("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"), "\n"),
    **dict.fromkeys("\ufeff\u200b\ufe0e\ufe0f", ""),  # These have no width.
    "\uffed": "■",
}
_FLAG, _MODIFIER = "[\U0001f1e6-\U0001f1ff]", "[\U0001f3fb-\U0001f3ff\u0300-\u036f\u20e3]"
_JOINED = re.compile(f"{_FLAG}{{2}}|.(?:{_MODIFIER}|\u200d.)+")
_JOINER = re.compile(f"{_FLAG}|{_MODIFIER}|\u200d")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_LIST = re.compile(r"[^,]+(,[^,]+)+|-\d+")


class Alphabet(dict[str, str]):
    """The character for each cell. A word, a number or a joined emoji gets a private one."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self.words: dict[str, str] = {}

    def __missing__(self, cell: str) -> str:
        symbol = _plain(cell)
        if len(symbol) > 1 and symbol != cell:
            symbol = self[symbol]
        elif len(symbol) > 1:
            if len(self.words) == _MOST_WORDS:
                raise MazeError(NOT_A_MAZE)
            symbol = chr(_FIRST_PRIVATE + len(self.words))
            self.words[symbol] = cell
        self[cell] = symbol
        return symbol

    def name(self, symbol: str) -> str:
        """What the user typed for `symbol`."""
        return self.words.get(symbol, symbol)

    def tidy(self, text: str) -> str:
        """`text` with one kind of line end, no full-width forms, and a character for each emoji."""
        for old, new in _REPLACED.items():
            if old[0] in text:  # Far quicker than a search for the whole.
                text = text.replace(old, new)
        kinds = "" if text.isascii() else "".join(census(codes_of(text)))
        for old, new in zip(kinds, ascii_forms(kinds), strict=True):
            text = text if old == new else text.replace(old, new)
        return _JOINED.sub(lambda found: self[found[0]], text) if _JOINER.search(kinds) else text

    def named(self) -> Legend:
        """The roles that the options give."""
        legend: Legend = {}
        for symbol, role in self._roles():
            if legend.setdefault(symbol, role) != role:
                raise MazeError(
                    "{!r} has two roles; name it in just one of `wall`, `floor`, "
                    "`start_mark`, `goal_mark` and `legend`",
                    self.name(symbol),
                )
        return legend

    def named_symbols(self) -> set[str]:
        return {symbol for symbol, _ in self._roles()}

    def _roles(self) -> Iterator[tuple[str, Role]]:
        """Whether `wall='10'` is one symbol or two shows only once the cells have been split."""
        options = self._options
        legend = [(self[self.tidy(name)], role) for name, role in (options.legend or {}).items()]
        for symbol, role in legend:
            if door_of(role):
                door = self[self.tidy(door_of(role))]
                role = f"key:{self.name(door)}"
                # A door is floor, unless it is listed with a cost or a rule of its own.
                if door not in dict(legend):
                    yield door, "floor"
            yield symbol, role
        given = options.wall, options.floor, options.start_mark, options.goal_mark
        for role, option in zip(ROLES, given, strict=False):
            yield from ((symbol, role) for symbol in self._symbols_in(self.tidy(option or "")))

    def _symbols_in(self, option: str) -> list[str]:
        """An option is a string of symbols, or a list where cells are numbers or words."""
        has_numbers = any(map(_NUMBER.fullmatch, self.words.values()))
        is_cell = _plain(option) in self or (has_numbers and _NUMBER.fullmatch(option))
        is_list = option and (is_cell or _LIST.fullmatch(option)) and option != ","
        return [self[cell] for cell in option.split(",")] if is_list else list(option)


def _plain(cell: str) -> str:
    """One spelling for each cell.

    >>> [_plain(cell) for cell in ("255.0", "1.", ' "wall"', "")]
    ['255', '1', 'wall', ' ']
    """
    cell = cell if len(cell) == 1 else cell.strip(' \t"') or " "
    return f"{float(cell) + 0:.15g}" if _NUMBER.fullmatch(cell) else cell


def codes_of(text: str) -> Codes:
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8)
    return np.frombuffer(text.encode("utf-32-le", errors="replace"), np.uint32)


def census(codes: Codes) -> dict[str, int]:
    """How often each symbol occurs, the commonest first."""
    codes, counts = codes.ravel(), {}
    rest, differs = np.ones(codes.size, np.bool_), np.empty(codes.size, np.bool_)
    # A maze is mostly two or three symbols, which are far quicker to count than to sort.
    sampled, times = np.unique(codes[:: codes.size // 1000 + 1], return_counts=True)
    for code in sampled[20 * times > times.sum()].tolist():
        np.not_equal(codes, code, out=differs)
        counts[code] = codes.size - np.count_nonzero(differs)
        rest &= differs
    others, times = np.unique(codes[rest], return_counts=True)
    counts.update(zip(others.tolist(), times.tolist(), strict=True))
    return {chr(code): int(counts[code]) for code in sorted(counts, key=lambda code: -counts[code])}
