"""Optional dependencies."""

from importlib.util import find_spec

from ..model.errors import MazeError


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Refuse `purpose` unless the `modules` that `extra` installs are there."""
    if not all(map(find_spec, modules)):
        raise MazeError(
            '{} needs the {} extra; in the project\'s folder, run pip install ".[{}]"',
            purpose,
            extra,
            extra,
        )
