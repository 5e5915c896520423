"""What the user says about the shade of the walls, and what the reader tells them of it."""

from ...model.errors import MazeError
from ...model.messages import Message
from ...system.reporting import listener
from ..options import ReadOptions

_IS_DARK = {"dark": True, "black": True, "light": False, "white": False}


def walls_are_dark(options: ReadOptions) -> bool | None:
    """What the user has said, if anything."""
    said = set()
    for word, is_wall in ((options.wall, True), (options.floor, False)):
        if word and word.lower() not in _IS_DARK:
            raise MazeError("for a picture, `wall` and `floor` take dark or light, not {!r}", word)
        if word:
            said.add(_IS_DARK[word.lower()] == is_wall)
    if len(said) > 1:
        raise MazeError("`wall` and `floor` name the same shade; give one of them")
    return said.pop() if said else None


def note_shade(dark: bool, is_close_call: bool) -> None:
    """Say which shade was taken for wall, unless it is plainly the dark one."""
    if not dark:
        listener().note(
            Message("The light parts are taken as walls; if they are not, give `wall='dark'`.")
        )
    elif is_close_call:
        listener().note(
            Message("The dark parts are taken as walls; if they are not, give `wall='light'`.")
        )
