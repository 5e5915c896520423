"""Which of the paths in a model's reply is its final answer.

The choice goes by the wording and by the maze's ends. It never looks at the walls, so a reply gains
nothing by listing several paths.
"""

import re
from enum import IntEnum

from .notation import WINDOW, Listing, listings, plain
from .written_path import Ends, Leg, WrittenPath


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
_ANSWER = re.compile(rf"(?i)\b(?:answer|boxed|final (?:path|route|moves|solution))\b{_OPENING}")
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
)
_REJECTED_BEFORE = re.compile(
    r"(?i)\b(?:avoid\w*|dead.ends?|walls?|not|than|alternative|longer|instead of)"
    r"(?: \w++){0,2}:? \Z"
)
_REJECTED_AFTER = re.compile(
    r"(?i)\W*+(?:(?:but|that|this|which|it) ){0,2}(?:(?:is|are|hits?|crosses|leads?|runs?|would"
    r"|ends?) (?:\w++ ){0,3}?)?(?:dead.end|walls?|blocked|longer|wrong|fails?)\b"
)
_LINE_BEGINS = re.compile(r"(?i)\n[^\w\n]*+(?:(?:step )?\d++[^\w\n]*+)?\Z")
_ORDER = re.compile(r"(?i)\b(?:go|move|walk|head) \Z")
_CLAUSE_ENDS = re.compile(r"[^\w\n.]*+(?:G\W*+)?(?:[\n.]|\Z|answer>)")


def final_path(reply: str, ends: Ends) -> WrittenPath | None:
    """The path that `reply` gives as its answer."""
    text = reply.rpartition("</think>")[2].partition("<think>")[0]
    text = "\n" + plain(text)
    best, best_rank, done = None, _Rank.FRAGMENT, 0
    for listing in listings(text, ends):
        gap, done = text[done : listing.begin], max(done, listing.end)
        if _SECOND_THOUGHT.search(gap):
            best_rank = min(best_rank, _Rank.IN_PASSING)
        elif best and _CHECKING.search(gap) and _begins_with(best.path, listing.path):
            continue
        if (rank := _rank(listing, text, ends)) >= best_rank:
            best, best_rank = listing, rank
    return None if best is None or _NO_ANSWER.search(text, best.end) else best.path


def _begins_with(path: WrittenPath, part: WrittenPath) -> bool:
    return path.first == part.first and path.legs[: len(part.legs)] == part.legs


def _rank(listing: Listing, text: str, ends: Ends) -> _Rank:
    before = text[max(0, listing.begin - WINDOW) : listing.begin]
    after = text[listing.end : listing.end + WINDOW]
    ends_clause = _CLAUSE_ENDS.match(after)
    if listing.items == 1 and not ends_clause:
        return _Rank.MENTION
    if _REJECTED_BEFORE.search(before) or _REJECTED_AFTER.match(after):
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
