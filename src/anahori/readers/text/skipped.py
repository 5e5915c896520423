"""Doubts about the text beside a maze. It is never read, but it may contradict the reading."""

import re
from collections.abc import Iterator

from ...model.messages import Message
from .draft import Draft
from .labels import is_ruler

_START, _GOAL = "start|begin|enter|entr[ay]|source|src", "goal|end|exit|finish|target|dest"
_NAMED_END = re.compile(
    rf"(?i)(?<![a-z])(?:({_START})|{_GOAL})\w*+\W{{1,40}}+(?:\w\W+|row\W+)??(\d{{1,9}})\W*(\d{{0,9}})"
)
_PAIR = re.compile(r"(?<=[^\w-])(\d{1,9})(?:, ?| )(\d{1,9})")
_OMISSION = re.compile(r"(?i)truncat|omitted|省略|^\W*(\.\.\.|…)")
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
_KIND = "(?:_(?:char|cell|tile|sym|mark|val|code|id)[a-z]*+)"
_WORD = rf"(?<![a-z]) (?:{'|'.join(_WORDS.values())}) [a-z]*+ {_KIND}? (?![.\[_]\w)"
_LINK = r"""(?:'?s\b)? [\s"'`」]*+
    (?: [=:(→—–…はがを] | -+>? | is | are | a[ts] | on | for
      | (?:mean|mark|represent|denote|indicate)s? )?
    [\s"'`「]*+ (?:(?:an?|the|your)[ ])?"""
_SYMBOL = r"""(?<![^\s"'`(,;:=、は「]) (?<![=!<>]=[ ]) (?-i:{})
    (?= $ | [\s"'`),;:=、はが…」.] | s\b ) (?! [.,][ ]?\d\b (?![ ]?[=:a-z]) )"""
"""A symbol that stands alone, and is no part of a comparison, a decimal or a position."""


def other_roles(draft: Draft) -> Iterator[Message]:
    """A legend in words gives a symbol another role, or one that is not understood."""
    grid, options = draft.grid, draft.options
    roles = {grid.name(s): str(draft.legend[s]) for s in grid.counts.keys() - {" ", *draft.named}}
    if options.lines or options.legend is not None or not (roles and draft.reading.skipped):
        return
    symbol = _SYMBOL.format("|".join(map(re.escape, roles)))
    entry = re.compile(_ENTRY.format(symbol=symbol, link=_LINK, sign=_SIGN, word=_WORD))
    for number, text in draft.reading.skipped.items():
        words = re.sub(r"^#+ (?=\w)", "", text)  # A comment, or a heading.
        words = re.sub(r"(?:, *\w+){1,9} *= *([^,(]+),.*", r" = \1", words)  # WALL, PATH = 0, 1
        words = re.sub(r"\w+", lambda word: _NAMES.get(word[0].lower(), word[0]), words)
        for found in entry.finditer(words):
            name = found["symbol"] or found["following"]
            said = found["word"] or found["leading"] or found["unknown"]
            if not re.match(_WORDS[roles[name]], said.lower()):
                yield Message(
                    "line {} may give {!r} another role, and is not read; give a `legend`, "
                    "or `lines={}` if the roles are {}",
                    number,
                    name,
                    draft.lines,
                    " ".join(f"{name}={role}" for name, role in sorted(roles.items())),
                )


def other_maze(draft: Draft) -> Iterator[Message]:
    """The text tells of more rows, or of other ends than the openings."""
    maze, marked, skipped = draft.maze, draft.marked, draft.reading.skipped
    (first, last), options = draft.lines, draft.options
    size = re.fullmatch(r"(\d+)[ ,x×]+(\d+),*", skipped.get(first - 1, ""))
    if size and str(maze.width) in size.groups() and str(maze.height) not in size.groups():
        yield Message("line {} may give the size of another maze; correct it", first - 1)
    below = next((text for number, text in skipped.items() if number > last), "")
    if _OMISSION.search(below) and maze.floor[-1].any():
        yield Message("the maze is open on one side, as if it were cut off; complete it")
    has_marks = (options.start or marked.start) and (options.goals or marked.goals)
    has_ends = maze.entrance or (maze.start and maze.goals)
    if has_ends and not has_marks and _names_other_ends(draft):
        yield Message("the text beside the maze may name its ends; give `start` and `goals`")


def _names_other_ends(draft: Draft) -> bool:
    maze, skipped = draft.maze, draft.reading.skipped
    ends = [maze.start, next(iter(maze.goals), None)]
    for number, text in skipped.items():  # A word, a letter or an arrow may label an opening.
        words = f"{_WORDS['goal']}|out" if number < draft.lines[0] else f"{_WORDS['start']}|in"
        is_label = re.fullmatch(rf"(?i)\W*({words})\w{{0,4}}( here)?\W*|[A-UW-Z^↑]", text)
        if is_label or re.search(rf"(?i)\b({_START}).{{,20}}\b(bottom|right)\b", text):
            return True
    around = "\n".join(text for text in skipped.values() if not is_ruler(text, 3))
    # The first numbers of all are a size, and those below 2 are directions.
    pairs = [(int(row), int(col)) for row, col in _PAIR.findall(around, len(around.split(" ")[0]))]
    places = [at for at in dict.fromkeys(pairs) if 1 < max(at) <= max(maze.shape) or at in ends]
    return places != [end for end in ends if end in places] or any(
        (int(row), int(col or -1)) != ends[not is_start]
        for is_start, row, col in _NAMED_END.findall(around)
    )
