"""Writing a scene as one page of PDF."""

import io

from ..images.vector_metadata import pdf_with_maze
from ..model.messages import Message
from ..render.pages import MARGIN, PAPERS, PENCIL_WIDTH, SHARED_PAPER, FontSet, document
from ..render.panel_layout import compose
from ..render.scene import Scene
from ..system.reporting import listener

_LARGEST_TILE = 12
"""In millimetres: a tiny maze need not fill the page."""


def encode(scene: Scene) -> bytes:
    """An A4 page, upright or on its side. The picture also fits Letter paper at full size."""
    layout = compose(scene)
    page, room = PAPERS["a4"], [side - 2 * MARGIN for side in SHARED_PAPER]
    if layout.width > 1.1 * layout.height:
        room, page = room[::-1], page[::-1]
    unit = min(room[0] / layout.width, room[1] / layout.height, _LARGEST_TILE)
    left, top = (page[0] - unit * layout.width) / 2, (page[1] - unit * layout.height) / 2
    corridor = unit * layout.figures[0][2].corridor
    if corridor < PENCIL_WIDTH and not scene.routes:
        listener().note(
            Message(
                "On A4 the corridors are {:.2g} mm wide, and a pencil needs {} mm; "
                "print it larger, or use a smaller maze.",
                corridor,
                PENCIL_WIDTH,
            )
        )
    file = io.BytesIO()
    with document(file, page, scene.name, FontSet()) as pages, pages.page():
        for x, y, figure in layout.figures:
            pages.draw(figure.layers(), left + unit * x, top + unit * y, unit)
        for text, x, y, size in layout.captions:
            pages.write(text, left + unit * x, top + unit * y, unit * size, 0.5)
    return pdf_with_maze(file.getvalue(), scene.maze)
