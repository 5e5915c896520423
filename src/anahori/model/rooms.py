"""The rooms and the locks of a dungeon."""

from collections.abc import Iterable
from dataclasses import dataclass

from .errors import MazeError


@dataclass(frozen=True)
class Room:
    """A rectangle of floor, and the tiles in its wall that lead out.

    >>> room = Room(top=2, left=4, height=3, width=5)
    >>> room.centre, (4, 8) in room, (5, 8) in room
    ((3, 6), True, False)
    """

    top: int
    left: int
    height: int
    width: int
    doors: tuple[tuple[int, int], ...] = ()

    @property
    def centre(self) -> tuple[int, int]:
        """The middle tile; along a side of even length, the later of the middle two."""
        return self.top + self.height // 2, self.left + self.width // 2

    def __contains__(self, position: Iterable[int]) -> bool:
        """Whether `position` is on the room's floor. Its doors are not."""
        try:
            row, col = position
            return bool(0 <= row - self.top < self.height and 0 <= col - self.left < self.width)
        except (TypeError, ValueError):
            raise MazeError("a position must be (row, col), not {!r:.60}", position) from None


@dataclass(frozen=True)
class Lock:
    """Tiles that open together, and the tile on which their key lies."""

    doors: tuple[tuple[int, int], ...]
    key: tuple[int, int]
