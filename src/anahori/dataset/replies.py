"""Which of the paths in a model's reply is its final answer.

The choice goes by the wording and by the maze's ends. It never looks at the walls, so a reply gains
nothing by listing several paths.
"""

import re
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from ..model.messages import Message
from .notation import WINDOW, Listing, listings, plain, without_linking
from .written_path import Ends, Leg, WrittenPath


class FinalAnswer(NamedTuple):
    path: WrittenPath | None
    rival: WrittenPath | None = None
    """Another path that the reply leaves standing. It must be right too."""
    reason: str = ""
    """Why the path that the reply holds is no answer."""


class _Rank(IntEnum):
    """How plainly a listing is offered as the answer. Of those with the highest, the last wins."""

    MENTION = 0
    FRAGMENT = 1
    IN_PASSING = 2
    OFFERED = 3
    LABELLED = 4


_FILLER = r"\b(?:the|my|a|is|be|would|should|as|follows|shortest|path|route|go|move|s)\b"
_FIRST_ITEM = r"\b(?:step )?1[.):](?: from| start at)?"
_OPENING = rf"(?:[^\w.!?]|{_FILLER}|{_FIRST_ITEM}|(?<=```)\w++)*+\Z"
_ANSWER = re.compile(
    rf"(?i)\b(?:answer|boxed|final (?:path|route|moves|solution|choice))\b{_OPENING}"
)
_PATH = re.compile(
    r"(?i)\b(?:(?:path|route|solution|moves|directions|actions)(?=\W?\W?[:=\n]| is| should| would)"
    rf"|(?:path|route) from [^.\n]{{,40}} is|moves are|correction|actually|mean)\b{_OPENING}"
)
_SECOND_THOUGHT = re.compile(
    r"(?i)\b(?:wait|actually|sorry|oops|correct(?:ion|ed)|mistake|wrong|incorrect|instead|rather"
    r"|reconsider|reflection|revised?|final|answer|mean|no,|scratch that|second thought)(?!\w)"
)
_CHECKING = re.compile(r"(?i)verif|check|explanation")
_NO_ANSWER = re.compile(
    r"(?i)\banswer(?:\s?[:>]| is)[^.\n]{0,30}?\b(?:no (?:path|route|solution|way)|none|impossible"
    r"|unsolvable|unreachable|can ?not|can't)\b|\bI give up\b"
    r"|\bthere is no (?:valid )?(?:path|route|solution)(?:[.!]|\s*+\Z)"
)
_REJECTED_BEFORE = re.compile(
    r"(?i)\b(?:avoid\w*|dead.ends?|walls?|not|than|alternative|other|longer|instead of)"
    r"(?: \w++){0,2}:? \Z"
)
_REJECTED_AFTER = re.compile(
    r"(?i)\W*+(?:(?:but|that|this|which|it) ){0,2}(?:(?:is|are|hits?|crosses|leads?|runs?|would"
    r"|ends?) (?:\w++ ){0,3}?)?(?:dead.end|walls?|blocked|longer|wrong|fails?)\b"
)
_DENIED_BEFORE = re.compile(r"(?i)(?:\bnot|n't|\bcannot|\bnever)(?: go| move| take| be)? \Z")
_DENIED_AFTER = re.compile(
    r"(?i)\W*+(?:(?:but|actually|wait|no|sorry|that|this|which|it|path|route)\b\W*+)*+"
    r"(?:i?s (?:wrong|incorrect|invalid|blocked)|does(?: not|n't) work|fails|hits a wall)\b"
)
_LISTED_WORDS = re.compile(r"(?P<separator>[,;]|-+>|→)(?P<item>[^\n.!?:]+)\1")
_LISTED_WORD = re.compile(r"(?P<separator>[^\w:]*?)(?P<item>[^\W\d_]++)\1")
_NEXT_ORDER = re.compile(r"(?P<separator>)[,;]? (?:and )?then (?P<item>[^\n.!?:]+)")
_LAST_WORDS = re.compile(
    r"""(?:["']? ?(?:,|-+>|→) ?(?:and )?(?:then )?["']?(?P<item>[^\W\d_]++)[\d "'\]]*+)++"""
    r"(?:[\n.]|\Z)"
)
_BAD_POSITION = re.compile(r"[ ,;>→-]*+([(\[] ?-?\d[\d.]*+(?: ?, ?[\w.?-]++)++ ?[)\]])")
_OR = re.compile(r"(?i)\W++or\W++")
_FROM = re.compile(r"(?i)\b(?:from|start(?:ing)? at) \Z")
_LINE_BEGINS = re.compile(r"(?i)\n[^\w\n]*+(?:(?:step )?\d++[^\w\n]*+)?\Z")
_ORDER = re.compile(r"(?i)\b(?:go|move|walk|head) \Z")
_CLAUSE_ENDS = re.compile(r"[^\w\n.]*+(?:G\W*+)?(?:[\n.]|\Z|answer>)")


def final_answer(reply: str, ends: Ends) -> FinalAnswer:
    """The path that `reply` gives as its answer."""
    text = reply.rpartition("</think>")[2].partition("<think>")[0]
    text = "\n" + plain(text)
    found = listings(text, ends)
    index = _chosen(found, text, ends)
    if index is None or _NO_ANSWER.search(text, found[index].end):
        return FinalAnswer(None)
    best, earlier = found[index], found[index - 1] if index else None
    later = found[index + 1 :]
    if _is_denied(best, text):
        return FinalAnswer(None, reason=Message("the reply rejects its own path"))
    if stray := _stray_item(best, earlier, later[0] if later else None, text):
        reason = Message("the path holds {!r:.60}, which is neither a move nor a position", stray)
        return FinalAnswer(None, reason=reason)
    path = best.path
    if earlier and earlier.items > 1 and _OR.fullmatch(text, earlier.end, best.begin):
        return FinalAnswer(path, earlier.path)
    if path.first is None and earlier and _is_origin(earlier, best, text):
        path = path._replace(first=earlier.path.first)
    rivals = [each.path for each in later if _is_whole_path(each, text, ends)]
    return FinalAnswer(path, rivals[-1] if rivals and not _retells(path, rivals[-1]) else None)


def _chosen(found: list[Listing], text: str, ends: Ends) -> int | None:
    """The index of the listing that is most plainly the answer."""
    best, best_rank, done = None, _Rank.FRAGMENT, 0
    for index, listing in enumerate(found):
        gap, done = text[done : listing.begin], max(done, listing.end)
        if _SECOND_THOUGHT.search(gap):
            best_rank = min(best_rank, _Rank.IN_PASSING)
        elif (
            best is not None
            and _CHECKING.search(gap)
            and _begins_with(found[best].path, listing.path)
        ):
            continue
        if (rank := _rank(listing, text, ends)) >= best_rank:
            best, best_rank = index, rank
    return best


def _before(listing: Listing, text: str) -> str:
    return text[max(0, listing.begin - WINDOW) : listing.begin]


def _after(listing: Listing, text: str) -> str:
    return text[listing.end : listing.end + WINDOW]


def _is_denied(listing: Listing, text: str) -> bool:
    return bool(
        _DENIED_BEFORE.search(_before(listing, text)) or _DENIED_AFTER.match(_after(listing, text))
    )


def _stray_item(
    best: Listing, earlier: Listing | None, later: Listing | None, text: str
) -> str | None:
    """What stands in the list `best` like an item, but is none: "up, jump, left"."""
    after, is_moves = _after(best, text), best.path.first is None
    if position := _BAD_POSITION.match(after):
        return position[1]
    strays = []
    if is_moves and (last := _LAST_WORDS.match(after[: later.begin - best.end if later else None])):
        strays.append(last["item"])
    if later and (stray := _item_between(best, later, text)):
        is_in_list = later.items > 1 or _CLAUSE_ENDS.match(_after(later, text))
        if is_in_list or stray.re is _LISTED_WORDS:
            strays.append(stray["item"])
    # Positions show by themselves that they begin at the start. Moves may follow a sentence.
    if is_moves and earlier and (stray := _item_between(earlier, best, text)):
        is_corrected = _SECOND_THOUGHT.search(stray[0])
        if stray["separator"] not in ("", ".") and not is_corrected:
            strays.append(stray["item"])
    items = (without_linking(stray).strip() for stray in strays)
    return next((item for item in items if item and not _is_remark(item)), None)


def _item_between(one: Listing, other: Listing, text: str) -> re.Match[str] | None:
    """The unknown words between two listings of one kind: within separators, or after "then"."""
    is_mixed = (one.path.first is None) != (other.path.first is None)
    if is_mixed or one.path == other.path or other.begin - one.end > WINDOW:
        return None
    gap = without_linking(text[one.end : other.begin])
    order = _NEXT_ORDER.fullmatch(text, one.end, other.begin)
    gap = re.sub(r"""(?<!\w) ++| ++(?!\w)""", "", re.sub(r"""[\d"']""", "", gap))
    return _LISTED_WORDS.fullmatch(gap) or _LISTED_WORD.fullmatch(gap) or order


def _is_remark(words: str) -> bool:
    """Whether `words` say something of a listing, and so are not meant as an item."""
    return words.lower() == "or" or bool(_REJECTED_BEFORE.match(f"{words} "))


def _is_origin(place: Listing, moves: Listing, text: str) -> bool:
    """Whether `place` is where `moves` begin, as in "From (1, 1), go up"."""
    gap = without_linking(text[place.end : moves.begin])
    is_named = place.path.first and place.items == 1 and _FROM.search(_before(place, text))
    return bool(is_named) and not re.search(r"\w", gap)


def _is_whole_path(listing: Listing, text: str, ends: Ends) -> bool:
    """Whether `listing` is offered as a way to the goal, and not as a piece or a side branch."""
    first, legs = listing.path
    if _rank(listing, text, ends) < _Rank.IN_PASSING:
        return False
    if first is None:
        return True
    last = tuple(first[axis] + sum(leg[axis] * leg[2] for leg in legs) for axis in (0, 1))
    before = _before(listing, text)
    is_offered = _PATH.search(before) or _LINE_BEGINS.search(before)
    return first in ends and (last == ends[first] or bool(is_offered))


def _retells(path: WrittenPath, part: WrittenPath) -> bool:
    """Whether `part` only repeats a stretch of `path`, or names its turns without any count."""
    if part.first is not None:
        return _begins_with(path, part)
    whole, piece = _straight_runs(path), _straight_runs(part)
    kept = 2 if all(times == 1 for _, _, times in piece) else 3
    return "".join(str(run[:kept]) for run in piece) in "".join(str(run[:kept]) for run in whole)


def _straight_runs(path: WrittenPath) -> list[Leg]:
    runs = groupby(path.legs, key=lambda leg: leg[:2])
    return [(down, right, sum(leg[2] for leg in legs)) for (down, right), legs in runs]


def _begins_with(path: WrittenPath, part: WrittenPath) -> bool:
    return path.first == part.first and path.legs[: len(part.legs)] == part.legs


def _rank(listing: Listing, text: str, ends: Ends) -> _Rank:
    before, after = _before(listing, text), _after(listing, text)
    ends_clause = _CLAUSE_ENDS.match(after)
    if listing.items == 1 and not ends_clause:
        return _Rank.MENTION
    if _REJECTED_BEFORE.search(before) or _REJECTED_AFTER.match(after) or _is_denied(listing, text):
        return _Rank.FRAGMENT if listing.items > 1 else _Rank.MENTION
    if _ANSWER.search(before):
        return _Rank.LABELLED
    first, legs = listing.path
    is_alone = ends_clause and _LINE_BEGINS.search(before)
    if _PATH.search(before):
        return _Rank.OFFERED if listing.items > 1 else _Rank.FRAGMENT
    if listing.is_narrated:  # After a list, this is its explanation.
        return _Rank.IN_PASSING if listing.items > 2 else _Rank.FRAGMENT
    if is_alone and listing.items > 1:
        return _Rank.OFFERED
    if is_alone and not re.search(r"\w", after):
        return _Rank.FRAGMENT
    if first is None:
        return _rank_of_moves(legs, is_order=bool(_ORDER.search(before)))
    is_walk = bool(legs) and abs(legs[0][0]) + abs(legs[0][1]) == 1
    if is_walk and first in ends:
        second = first[0] + legs[0][0], first[1] + legs[0][1]
        if listing.items > 2 or second == ends[first]:
            return _Rank.OFFERED
    if is_walk and listing.items > 2:
        return _Rank.IN_PASSING
    return _Rank.FRAGMENT if is_walk or listing.items > 2 else _Rank.MENTION


def _rank_of_moves(legs: list[Leg], *, is_order: bool) -> _Rank:
    """Of moves within a sentence, where their words have other uses too."""
    if len(set(legs)) == len(legs) > 1 and legs[0] == (-legs[1][0], -legs[1][1], 1):
        return _Rank.MENTION  # "Up, down, left or right" states the rules.
    if sum(times for _, _, times in legs) > 2 or (is_order and len(legs) > 1):
        return _Rank.IN_PASSING
    return _Rank.FRAGMENT if is_order else _Rank.MENTION
