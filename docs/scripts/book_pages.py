"""Draw docs/images/book.png: a cover, a puzzle and a page of answers."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

import anahori

PAGES = 0, 17, 32
GAP, WIDTH = 16, 480


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "book.pdf"
        anahori.write_book(path, count=30, title="Mazes for a Rainy Day", seed=7)
        book = pypdfium2.PdfDocument(path.read_bytes())
    # Drawn large and shrunk, so that thin lines keep their weight.
    scale = 3 * WIDTH / book[0].get_width()
    pages = [book[index].render(scale, grayscale=True).to_pil().reduce(3) for index in PAGES]
    width, height = pages[0].size
    spread = Image.new("L", (GAP + len(pages) * (width + GAP), height + 2 * GAP), 221)
    for index, page in enumerate(pages):
        spread.paste(page, (GAP + index * (width + GAP), GAP))
    spread.quantize(16).save(Path(__file__).parent.parent / "images" / "book.png", optimize=True)


if __name__ == "__main__":
    main()
