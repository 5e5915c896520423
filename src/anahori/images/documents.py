"""A page of a PDF, or an SVG drawing, as a picture.

A few hundred bytes can crash either library, or keep it busy for hours. So they run in a child
process, and only `pdf.py` and `svg.py` touch them.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PIL import Image

from ..model.errors import MazeError
from ..model.messages import Message
from ..system.extras import require_extra
from ..system.isolation import Allowance, run_within
from ..system.reporting import listener
from . import PDF_SIGNATURE, SVG_SIGNATURE, pdf, svg
from .loading import open_picture

_Result = TypeVar("_Result")
ALLOWANCE = Allowance(seconds=10, megabytes=500)


def any_picture(data: bytes, side: int, max_pixels: int) -> Image.Image:
    """The picture in a file of any kind. A PDF or an SVG is drawn with `side` pixels at most."""
    if re.match(PDF_SIGNATURE, data):
        return pdf_page(data, None, side)
    if re.match(SVG_SIGNATURE, data):
        return svg_drawing(data, side)
    return open_picture(data, max_pixels)


def pdf_page(data: bytes, page: int | None, side: int) -> Image.Image:
    """The `page`, counted from 1, with `side` pixels along its longer side."""
    require_extra("photos", Message("reading a PDF"), "pypdfium2", "psutil")
    image: Image.Image = _drawn(partial(pdf.draw, data, page, side), "PDF")[0]
    return image


def svg_drawing(data: bytes, side: int) -> Image.Image:
    """The drawing, with `side` pixels along its longer side. Nothing that it links to is opened."""
    require_extra("photos", Message("reading an SVG"), "resvg_py", "psutil")
    (png, links_to_picture), log = _drawn(partial(svg.draw, data, side), "SVG")
    svg.check_log(log)
    if links_to_picture:
        listener().warn(Message("The SVG links to a picture, which is left out."))
    return open_picture(png)


def _drawn(job: Callable[[], _Result], kind: str) -> tuple[_Result, str]:
    try:
        return run_within(job, ALLOWANCE, kind)
    except (TimeoutError, MemoryError):
        raise MazeError(
            "drawing the {} is past the limit of {:g} seconds or {:,} MB; export it as a PNG",
            kind,
            *ALLOWANCE,
        ) from None
    except ChildProcessError:
        raise MazeError(
            "the {} is damaged, or nested too deeply to be drawn; export it as a PNG", kind
        ) from None
