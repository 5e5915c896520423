"""Which page or frame of a file is meant."""

from ..model.errors import MazeError


def page_index(page: int | None, count: int) -> int:
    """The index of `page`, which counts from 1. It may be left out only if there is no other."""
    if page is None and count > 1:
        raise MazeError(
            "the file has {} pages or frames; choose the maze's with `page`, from 1, "
            "or save one alone",
            count,
        )
    if (page or 1) > count:
        raise MazeError("`page` is {}, but the last page of the file is {}", page or 1, count)
    return (page or 1) - 1
