import numpy as np
import pypdfium2
import pytest

MM = 72 / 25.4


class Page:
    """A page of a PDF, as a viewer that is not ours sees it."""

    def __init__(self, page):
        self.page = page
        self.size = tuple(side / MM for side in page.get_size())
        self.text = page.get_textpage().get_text_range()

    def picture(self, dpi=150):
        return self.page.render(scale=dpi / 72).to_pil().convert("RGB")

    def mazes(self, dpi=150):
        """For each maze, the pixel (row, col) of its (0, 0) and the pixels to a tile."""
        paths = self.page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
        frames = dict.fromkeys(path.get_matrix().get() for path in paths)
        height, zoom = self.page.get_height(), dpi / 72
        return [
            (np.array([height - y, x]) * zoom, unit * zoom)
            for unit, _, _, _, x, y in frames
            if unit != pytest.approx(MM)  # Stars are drawn in millimetres.
        ]

    def tiles(self, shape, index=0, dpi=150, shift=0):
        """The colour in the middle of each tile of a maze. `shift` is 0.5 for filled shapes."""
        corner, unit = self.mazes(dpi)[index]
        rows, cols = (
            (start + unit * (np.arange(count) + shift)).astype(int)
            for start, count in zip(corner, shape, strict=True)
        )
        return np.asarray(self.picture(dpi))[np.ix_(rows, cols)]


@pytest.fixture
def pages():
    """pages(path) -> the `Page`s of a PDF."""
    opened = []

    def read(path):
        opened.append(pypdfium2.PdfDocument(path))
        return [Page(page) for page in opened[-1]]

    yield read
    for document in opened:
        document.close()


@pytest.fixture
def diamond():
    """A mask with margins, as a picture has."""
    rows, cols = np.indices((120, 120))
    return abs(rows - 60) + abs(cols - 60) < 40
