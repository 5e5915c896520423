"""Dig mazes, caves and dungeons, find the way through them, and watch the search.

>>> import anahori
>>> anahori.solve(anahori.parse("S.#\\n..G")).steps
3
"""

import lazy_loader

from .model.display import Displayable as _Displayable

__version__ = "0.3.0"

# __init__.pyi lists the public names. Each is imported at its first use, so `import anahori`
# loads neither NumPy nor Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _display(value: object, kind: str) -> object:
    from .files.notebook import display

    return display(value, kind)


def _sketch(value: object) -> str:
    from .files.notebook import sketch

    return sketch(value)


_Displayable.render, _Displayable.sketch = staticmethod(_display), staticmethod(_sketch)
