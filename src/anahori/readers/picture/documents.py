"""A page of a PDF, or an SVG drawing, as a picture."""

import re
import threading
from xml.etree import ElementTree

from PIL import Image

from ...images.loading import open_picture
from ...model.errors import MazeError
from ...system.extras import require_extra
from ...system.reporting import listener

_PDFIUM = threading.Lock()
"""PDFium may be called from only one thread at a time."""
_EMBEDDED = re.compile(r"#|data:image/(png|jpe?g|gif|webp)[;,]")


def pdf_page(data: bytes, page: int | None, side: int) -> Image.Image:
    """The `page`, counted from 1, with `side` pixels along its longer side."""
    require_extra("photos", "reading a PDF", "pypdfium2")
    import pypdfium2

    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            count = len(document)
            if page is None and count > 1:
                raise MazeError("the PDF has {} pages; choose one with `page`, from 1", count)
            if (page or 1) > count:
                raise MazeError("`page` is {}, but the last page of the PDF is {}", page, count)
            sheet = document[(page or 1) - 1]
            image: Image.Image = sheet.render(side / max(sheet.get_size())).to_pil().convert("RGB")
            return image
    except pypdfium2.PdfiumError:
        raise MazeError(
            "the PDF is damaged or needs a password; save it again without one"
        ) from None


def svg_drawing(data: bytes, side: int) -> Image.Image:
    """The drawing, with `side` pixels along its longer side. Nothing that it links to is opened."""
    require_extra("photos", "reading an SVG", "resvg_py")
    import resvg_py

    try:
        root = ElementTree.fromstring(data)
        for element in root.iter():
            for name, target in element.items():
                if name.endswith("href") and not _EMBEDDED.match(target):
                    del element.attrib[name]
                    if element.tag.endswith("image"):
                        listener().warn("The SVG links to a picture, which is left out.")
        text = ElementTree.tostring(root, "unicode")
        # With no fonts, no text is drawn: it is never a wall, and differs between machines.
        png = resvg_py.svg_to_bytes(text, width=side, height=side, dpi=96, skip_system_fonts=True)
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError):
        raise MazeError("the SVG is cut short or damaged; save or download it again") from None
    return open_picture(png)
