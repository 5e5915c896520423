"""The states of a maze with rules, as the positions that a plain Python search is given."""

from typing import Any, Self


class State(tuple[int, int]):
    """A (row, col) that also stands for a heading, a slide, or the keys and goals so far.

    It unpacks and sorts as the pair does, but equals only the same state.
    """

    number: int

    def __new__(cls, position: tuple[int, int], number: int) -> Self:
        state = super().__new__(cls, position)
        state.number = number
        return state

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self), self.number

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple):
            return isinstance(other, State) and self.number == other.number
        return NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self.number
