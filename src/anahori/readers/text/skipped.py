"""Doubts about the text beside a maze. It is never read, but it may contradict the reading."""

import re

from ...model.errors import MazeError
from ...model.reading import LegendError
from .draft import Draft
from .labels import is_ruler

_START, _GOAL = "start|begin|entr[ay]|source|src", "goal|end|exit|finish|target|dest"
_NAMED_END = re.compile(
    rf"(?i)(?<![a-z])(?:({_START})|{_GOAL})\w*+\W{{1,40}}+(?:\w\W+|row\W+)??(\d{{1,9}})\W*(\d{{0,9}})"
)
_PAIR = re.compile(r"(?<=[^\w-])(\d{1,9})(?:, ?| )(\d{1,9})")
_WORDS = {
    "wall": "wall|block|obstacle|barrier|solid|closed|impass|water|lava|rock|tree|壁|かべ",
    "floor": "floor|path|open|free|empty|spac|passa|corridor|road|walk|clear|route|visit|通路|道",
    "start": f"{_START}|player|スタート|入口",
    "goal": f"{_GOAL}|treasure|ゴール|出口",
}
"""How the words for each role begin."""
_NAMES = {"dots": ".", "hashes": "#", "zeros": "0", "ones": "1"}
_ENTRY = r"""(?ix)
    (?P<first>^|[,;:(] \s*+|\s\s)? ["'`]? (?P<symbol>{symbol})
      (?: {link} (?P<word>{word}) | ["'`]? (?(first){sign}|[ ]=[ ]) (?P<unknown>[^\W\d]) )
    | (?P<leading>{word}) {link} (?P<following>{symbol})"""
"""One entry of a legend, such as `0 = wall`, `"wall": 0` or `0 is a wall`.

An unknown word makes one only after ` = `, or in the manner of a list: `G: ghost, P - player`."""
_SIGN = r"(?: [ ]?[=:→] | [ ][-—–]>?[ ] | [ ](?:is|means)[ ] ) \s*+"
_WORD = rf"(?<![a-z]) (?:{'|'.join(_WORDS.values())}) [a-z]*+ (?![.\[_]\w)"
_LINK = r"""(?:'?s\b)? [\s"'`」]*+
    (?: [=:(→—–…はがを] | -+>? | is | are | a[ts] | on | for
      | (?:mean|mark|represent|denote|indicate)s? )?
    [\s"'`「]*+ (?:(?:an?|the|your)[ ])?"""
_SYMBOL = r"""(?<![^\s"'`(,;:=、は「]) (?<![=!<>]=[ ]) (?-i:{})
    (?= $ | [\s"'`),;:=、はが…」.] | s\b ) (?! [.,][ ]?\d\b (?![ ]?[=:a-z]) )"""
"""A symbol that stands alone, and is no part of a comparison, a decimal or a position."""


def other_roles(draft: Draft) -> None:
    """A legend in words gives a symbol another role, or one that is not understood."""
    grid, options = draft.grid, draft.options
    symbols = grid.counts.keys() - {" ", *draft.named}
    if options.lines or options.legend is not None or not (symbols and draft.reading.skipped):
        return
    roles = {grid.name(symbol): str(draft.legend[symbol]) for symbol in symbols}
    symbol = _SYMBOL.format("|".join(map(re.escape, roles)))
    entry = re.compile(_ENTRY.format(symbol=symbol, link=_LINK, sign=_SIGN, word=_WORD))
    for number, text in draft.reading.skipped.items():
        words = re.sub(r"^#+ (?=\w)", "", text)  # A comment, or a heading.
        words = re.sub(r"\w+", lambda word: _NAMES.get(word[0].lower(), word[0]), words)
        for found in entry.finditer(words):
            name = found["symbol"] or found["following"]
            said = found["word"] or found["leading"] or found["unknown"]
            if not re.match(_WORDS[roles[name]], said.lower()):
                raise LegendError(
                    "line {} may give {!r} another role, and is not read; give a `legend`, "
                    "or `lines={}` if the roles are {}",
                    number,
                    name,
                    draft.lines,
                    " ".join(f"{name}={role}" for name, role in sorted(roles.items())),
                )


def other_size(draft: Draft) -> None:
    """The line above the rows gives their width, and another height."""
    first, (height, width) = draft.lines[0], draft.grid.tiles.shape
    above = draft.reading.skipped.get(first - 1, "")
    found = re.fullmatch(r"(\d{1,9})[ ,x×]+(\d{1,9}),*", above)
    size = {*map(int, found.groups())} if found else set()
    if width in size and height not in size and not draft.options.lines:
        raise MazeError(
            "line {} may give the size, but the maze has {} rows; complete it, or give `lines={}`",
            first - 1,
            height,
            draft.lines,
        )


def other_ends(draft: Draft) -> None:
    """An end comes from an opening, though the skipped text may name another."""
    marked, maze, options, skipped = draft.marked, draft.maze, draft.options, draft.reading.skipped
    has_ends = (options.start or marked.start) and (options.goals or marked.goals)
    if has_ends or options.lines or not (maze.entrance or (maze.start and maze.goals)):
        return
    ends = [maze.start, next(iter(maze.goals), None)]
    around = "\n".join(text for text in skipped.values() if not is_ruler(text, 3))
    # The first numbers of all are a size, and those below 2 are directions.
    pairs = [(int(row), int(col)) for row, col in _PAIR.findall(around, len(around.split(" ")[0]))]
    places = [at for at in dict.fromkeys(pairs) if 1 < max(at) <= max(maze.shape)]
    is_named = places != [end for end in ends if end in places] or any(
        (int(row), int(col or -1)) != ends[not is_start]
        for is_start, row, col in _NAMED_END.findall(around)
    )
    is_reversed = len(pairs) > 1 and pairs[-2:] == ends[::-1]
    is_reversed |= bool(re.search(rf"(?i)\b({_START}|enter).{{,20}}\b(bottom|right)\b", around))
    for number, text in skipped.items():  # A word above or below an opening.
        words = f"{_WORDS['goal']}|out" if number < draft.lines[0] else f"{_WORDS['start']}|in"
        is_reversed |= bool(re.fullmatch(rf"(?i)\W*({words})\w{{0,4}}\W*", text))
    if is_named or is_reversed:
        raise MazeError(
            "the text beside the maze may name its ends, and is not read; "
            "give `start` and `goals`, or `lines={}` if the openings are the ends",
            draft.lines,
        )
