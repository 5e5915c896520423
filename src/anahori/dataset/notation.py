"""Finding the paths that a text spells out, as positions or as moves.

Each pattern is tried in a bounded window or cannot backtrack, so the work is linear in the text.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..model.maze import Position
from .written_path import Ends, Leg, WrittenPath


class Listing(NamedTuple):
    """A stretch of the text that lists positions or moves."""

    begin: int
    end: int
    path: WrittenPath
    items: int
    """The positions or moves that are written."""
    is_narrated: bool = False
    """Whether it names directions between its positions."""


WINDOW = 80
"""The characters around a listing in which its introduction or a remark on it is looked for."""
_BLANK, _USED = "\0", "\1"
_STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)
_STEP_OF = {
    name: step
    for names in ("udlr", "nswe", "↑↓←→", "⬆⬇⬅➡")
    for name, step in zip(names, _STEPS, strict=True)
}
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0x3000: 32, 0xA0: 32, 0x2212: 45}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNT_OF = {"once": 1, "twice": 2} | {word: n for n, word in enumerate(_NUMBERS, 1)}

_VALUE = r"""["']?\s{0,3}[:=]?\s{0,3}(-?\d++)"""
_AND = r"""[\s,;"']{0,20}+"""
_POSITION = re.compile(
    rf"""[(\[{{<]\s*+(-?\d++)(?:\s*+[,;]\s*+|\s++)(-?\d++)\s*+[)\]}}>]
    | \[(\d++)\]\[(\d++)\]
    | (?<![\w.])(?<!\d,)(\d++),[ ]?(\d++)(?!\w|[.,]\d|,[ ]\d++[)\]])
    | \b(?:row|r|y){_VALUE}{_AND}(?:column|col|c|x){_VALUE}
    | \b(?P<swapped>column|col|x){_VALUE}{_AND}(?:row|y){_VALUE}""",
    re.IGNORECASE | re.VERBOSE,
)

_DIRECTION = r"(?i:(?:up|down|left|right|north|south|west|east)(?:wards?)?)"
_COUNT = rf"(?:\d++(?!\.\d)|(?i:{'|'.join(_COUNT_OF)})\b)"
_UNIT = r"(?i:[ ](?:more[ ])?(?:steps?|times?|cells?|tiles?|squares?|spaces?|moves?|units?)\b)"
_NO_LETTER_BEFORE, _NO_LETTER_AFTER = r"(?<![^\W\d_])(?<!\w['’])", r"(?![^\W\d_]|['’]\w)"


def _move_pattern(names: str) -> re.Pattern[str]:
    """A name, with a count before it or after it: 2 steps up, up twice, U2."""
    return re.compile(
        rf"""(?:(?<![^\W_UDLRNSWE])(?P<before>{_COUNT}){_UNIT}?(?:[ ]?[x×*]|[ ]to[ ]the)?[ ]?)?
        (?P<name>{names})
        (?(before)|(?:(?:[ ]by|[ ]for|:|[ ]?[x×*]|(?P<aside>[ ]?\([x×]?))?[ ]?
            (?P<after>{_COUNT})(?P<unit>{_UNIT})?)?)""",
        re.VERBOSE,
    )


_ENGLISH = r"(?!(?:we|see[ns]?|news?|senses?|sew|dull|lull|dud|urls?)\b)"
_MOVE_NOTATIONS = [
    _move_pattern(names)
    for names in (
        rf"{_NO_LETTER_BEFORE}(?:{_DIRECTION}|[UDLR]++|{_ENGLISH}[udlr]++)(?:(?=x\d)|{_NO_LETTER_AFTER})",
        rf"{_NO_LETTER_BEFORE}(?:[NSWE]++|{_ENGLISH}[nswe]++)(?:(?=x\d)|{_NO_LETTER_AFTER})",
        "[↑↓←→⬆⬇⬅➡]",
    )
]
"""In this order, as S is also the start, and an arrow may stand between other moves."""
_MOVE = _MOVE_NOTATIONS[0]
_NO_MOVE = re.compile(
    r"(?i)\b(?:(?:all|that's|okay,|ok,|top|bottom|upper|lower)[ -](?:left|right)"
    r"|(?:give|gave|sum) up)\b"
)
_ITEM_NUMBER = re.compile(
    r"(?im)\b(?:step|move)[ ](\d++)(?=[ *]{0,3}[:.)-][ *])|^[ \t*|(-]{0,9}(\d++)(?=[.):]|[ ]\|)"
    r"|(?<![\w(])(?P<inline>\d++)(?=[.)][ ]\S)"
)
_GOING = set(
    """then next finally lastly after afterwards go goes going move moves moving moved step steps
    walk head proceed continue continuing turn take travel reach reaches reaching arrive arriving
    end ends ending finish finishing followed follow from""".split()  # noqa: SIM905
)
_LINKING = _GOING | set(
    """to and at the a an of on in into by for we i you can will must should now again there here
    that this it us which more until through via so s g start starting goal target exit destination
    cell cells tile tiles square squares position point time times x action direction done
    stop another finished reached arrived""".split()  # noqa: SIM905
)
"""The words that may stand between two items of one path."""
_WORD = re.compile(r"[^\W\d_]++(?:['’]\w++)?|\x01")
_BREAK = re.compile(r"\n|[.!?](?=\s|$)")
_LIST_ITEM = re.compile(r"(?i)\n[ \t*|(-]{0,9}(?:step )?(?:\d|\0|[-*•] )[^\n]*+\Z")
_INTERRUPTION = re.compile(r"```|\d[.,]\s?\d|[(\[]\s?\d++\s?,|(?i:\b(?:wait|wrong|no|not)\b)")
_ASIDE = re.compile(r",? *+[-–—(:|#/]")
_SUBJECT = re.compile(r" (?:is|are|was|would)\b")
_TOWARDS = re.compile(r":? (?:(?:to|into|onto|->|→) )?(?:cell |tile )?\Z")
_NAMES_GOAL = re.compile(r"(?i)\b(?:goal|g|target|exit|end|to)(?: is| at| position)*+\W*+\Z")
_S_BEFORE = re.compile(r"\bS ?(?:-+>|→) ?\Z")
_G_AFTER = re.compile(r" ?(?:-+>|→) ?G\b(?! ?[(\[=:])")


def plain(text: str) -> str:
    """`text` without full-width forms, LaTeX and emphasis."""
    text = text.translate(_NARROW)
    text = re.sub(r"\\(up|down|left|right)arrow", lambda found: _ARROWS[found[1]], text)
    return re.sub(r"\\(?!boxed)(?:[A-Za-z]++|[ ,;!])?|\*\*|\r", _spaces_for, text)


def _spaces_for(found: re.Match[str]) -> str:
    return " " if found[0].startswith("\\") else ""


def listings(text: str, ends: Ends) -> list[Listing]:
    """Every list of positions or moves in a `plain` text, in order."""
    found = list(_position_listings(text, ends))
    text = _without_numbering(
        _NO_MOVE.sub(lambda idiom: _USED * len(idiom[0]), _hidden(text, found))
    )
    for notation in _MOVE_NOTATIONS:
        more = list(_move_listings(text, notation))
        found, text = found + more, _hidden(text, [each for each in more if each.items > 1])
    return sorted(found, key=lambda listing: listing.begin)


def _hidden(text: str, found: list[Listing]) -> str:
    """`text` with these listings overwritten. A lone position does not interrupt moves."""
    pieces: list[str] = []
    done = 0
    for begin, end, _, items, _ in found:
        pieces += text[done:begin], (_USED if items > 1 else " ") * (end - begin)
        done = end
    return "".join(pieces) + text[done:]


def _without_numbering(text: str) -> str:
    """The numbers of a list are no counts. Within a line, only 1, 2, 3 in turn are a list."""
    expected = None

    def blank(found: re.Match[str]) -> str:
        nonlocal expected
        number = _number(found[found.lastindex or 0])
        before = text[max(0, found.start() - 12) : found.start()]
        is_first = number == 1 and not re.search(rf"{_DIRECTION} \Z", before)
        if found["inline"] and not (is_first or number == expected):
            return found[0]
        expected = number + 1
        return _BLANK * len(found[0])

    return _ITEM_NUMBER.sub(blank, text)


def _number(word: str) -> int:
    """Any number of over nine digits is equally far outside a maze."""
    return _COUNT_OF.get(word.lower()) or (int(word) if len(word) < 10 else 10**9)


def _legs(move: re.Match[str], *, is_counted: bool = True) -> list[Leg]:
    name, count = move["name"].lower(), move["before"] or move["after"]
    letters = name[0] if re.fullmatch(_DIRECTION, name) else name
    times = [1] * (len(letters) - 1) + [_number(count) if count and is_counted else 1]
    return [(*_STEP_OF[letter], n) for letter, n in zip(letters, times, strict=True)]


def without_linking(text: str) -> str:
    """`text` without the words that may stand between two items of one path."""
    return _WORD.sub(lambda word: "" if word[0].lower() in _LINKING else word[0], text)


def _is_linking(text: str) -> bool:
    return all(word in _LINKING for word in _WORD.findall(text.lower()))


def _continues(gap: str, *, is_long_line: bool) -> bool:
    """Whether the text between two items makes them parts of one path."""
    if _INTERRUPTION.search(gap):
        return False
    remark, *rest = _BREAK.split(gap)
    if not rest:
        return _is_linking(gap)
    is_list_item = _LIST_ITEM.search(gap[-WINDOW:])
    # In a list with an item on each line, a remark may follow the item.
    is_remark = not is_long_line and (is_list_item or _ASIDE.match(remark))
    if not (_is_linking(" ".join(rest)) and (is_remark or _is_linking(remark))):
        return False
    words = set(_WORD.findall(rest[-1].lower()))
    if is_list_item or words & _GOING:
        return True
    return not words and not (is_long_line and gap.count("\n") > 1)


def _move_listings(text: str, notation: re.Pattern[str]) -> Iterator[Listing]:
    moves: list[re.Match[str]] = []
    on_line = 0
    for move in notation.finditer(text):
        if moves:
            gap = text[moves[-1].end() : move.start()]
            is_long = on_line > 2 or len(_legs(moves[-1])) > 2
            # In "RRD (right, right, down)" the brackets say it again.
            if not _continues(gap, is_long_line=is_long) or (is_long and gap == " ("):
                yield _listing_of_moves(moves)
                moves = []
            on_line = on_line if moves and "\n" not in gap else 0
        moves.append(move)
        on_line += 1
    if moves:
        yield _listing_of_moves(moves)


def _listing_of_moves(moves: list[re.Match[str]]) -> Listing:
    *others, last = moves
    # In "up, up, left (3 steps)" the number is that of all moves.
    is_total = (
        last["aside"]
        and "time" not in (last["unit"] or "time")
        and (others or len(_legs(last)) > 1)
        and not any(move["aside"] for move in others)
    )
    legs = [leg for move in others for leg in _legs(move)] + _legs(last, is_counted=not is_total)
    return Listing(moves[0].start(), last.end(), WrittenPath(None, legs), len(legs))


class _Mention(NamedTuple):
    position: Position
    begin: int
    end: int
    gap: str
    """The text since the position before."""
    move: re.Match[str] | None
    """The direction that the gap names."""


def _position_listings(text: str, ends: Ends) -> Iterator[Listing]:
    listed: list[_Mention] = []
    done = on_line = 0
    for found in _POSITION.finditer(text):
        *_, first, second = filter(None, found.groups())
        position = _number(first), _number(second)
        gap, done = text[done : found.start()], found.end()
        moves = list(_MOVE.finditer(_without_numbering(gap)))
        mention = _Mention(
            position[::-1] if found["swapped"] else position,
            *found.span(),
            gap,
            moves[-1] if moves else None,
        )
        if listed and not (
            sum(len(_legs(move)) for move in moves) < 2
            and _continues(_MOVE.sub(" go ", gap) if moves else gap, is_long_line=on_line > 2)
            and not _begins_anew(listed, mention, on_line, ends)
            and not (_BREAK.search(gap) and _SUBJECT.match(text, done))
        ):
            yield _listing_of_positions(listed, text, ends)
            listed = []
        on_line = on_line + 1 if listed and "\n" not in gap else 1
        listed.append(mention)
    if listed:
        yield _listing_of_positions(listed, text, ends)


def _begins_anew(listed: list[_Mention], mention: _Mention, on_line: int, ends: Ends) -> bool:
    """Whether a position that could continue a path is the first of another."""
    last = listed[-1].position
    if mention.position == last:
        return False
    if len(listed) < 3 and mention.position in ends and last in ends.values():
        # As in "From (1, 1) to (3, 3): (1, 1) ...", where the task comes before the path.
        is_set_apart = re.search(r"[\n:.A-Za-z]", mention.gap) and mention.gap != listed[-1].gap
        if is_set_apart and _NAMES_GOAL.search(listed[-1].gap[-WINDOW:]):
            return True
    lead = _BREAK.split(mention.gap)[-1].lower()
    if re.search(r"\bstart(?:ing)?(?: at|:)|\bfrom(?: the| cell| tile| start)*+\W*+\Z", lead):
        return True
    is_jump = abs(mention.position[0] - last[0]) + abs(mention.position[1] - last[1]) > 1
    return (
        is_jump and mention.position == listed[0].position and on_line > 1 and "\n" in mention.gap
    )


def _listing_of_positions(listed: list[_Mention], text: str, ends: Ends) -> Listing:
    listed = _with_named_ends(listed, text, ends)
    head, legs = listed[0], []
    first = head.position
    if first not in ends and head.move and _TOWARDS.match(head.gap, head.move.end()):
        # "Go up to (1, 1)" is a step from the position below.
        legs.append(_legs(head.move)[-1])
        down, right, times = legs[0]
        first = first[0] - down * times, first[1] - right * times
    gaps = [re.sub(r"\d", "", mention.gap) for mention in listed]
    for index, (before, after) in enumerate(pairwise(listed), 1):
        down, right = after.position[0] - before.position[0], after.position[1] - before.position[1]
        around = gaps[max(1, index - 1) : index] + gaps[index + 1 : index + 2]
        if not (down or right) and around and gaps[index] not in around:
            continue  # As in "a -> b, b -> c", where it only names the place again.
        legs.append(_leg_between(down, right, after.move))
    is_narrated = any(mention.move for mention in listed[1:])
    return Listing(head.begin, listed[-1].end, WrittenPath(first, legs), len(listed), is_narrated)


def _with_named_ends(listed: list[_Mention], text: str, ends: Ends) -> list[_Mention]:
    """In "S -> (1, 2) -> G" the letters stand for the start and the goal."""
    head, last = listed[0], listed[-1]
    if named := _S_BEFORE.search(head.gap[-WINDOW:]):
        row, col = head.position
        # Only a position in the tiles' outer wall can be beside both starts, so cells go first.
        starts = reversed(ends)
        start = min(starts, key=lambda start: abs(abs(start[0] - row) + abs(start[1] - col) - 1))
        if head.position not in ends:
            listed = [_Mention(start, head.begin - len(named[0]), head.begin, "", None), *listed]
    goal = ends.get(listed[0].position)
    if goal and goal != last.position and (named := _G_AFTER.match(text, last.end)):
        listed = [*listed, _Mention(goal, *named.span(), "", None)]
    return listed


def _leg_between(down: int, right: int, move: re.Match[str] | None) -> Leg:
    """One step, unless the text says to go straight on, as in "right 4 to (1, 5)"."""
    if move and (down or right):
        step_down, step_right, times = _legs(move)[-1]
        times = times if move["before"] or move["after"] else abs(down + right)
        if (step_down * times, step_right * times) == (down, right):
            return step_down, step_right, times
    return down, right, 1
