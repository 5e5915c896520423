"""Reading a 2001×2001 maze, beside `distances` on the same maze."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

import anahori
from timing import Row, best

SIZE = 2001


def opened(size: int) -> np.ndarray:
    """The floor of a perfect maze with an opening at the top and at the bottom."""
    floor = anahori.generate("dig", size=size, seed=1).floor.copy()
    floor[0, 1] = floor[-1, -2] = True
    return floor


def files(folder: Path) -> Iterator[tuple[str, Path]]:
    """What each file is, and where it has been written."""
    maze = anahori.generate("dig", size=SIZE, seed=1)
    plain, digits = str(maze), str(anahori.Maze(opened(SIZE))).translate({35: "1", 46: "0"})
    texts = {
        "text": plain,
        "text of █ and spaces": plain.translate({35: "█", 46: " "}),
        "digits with commas": "\n".join(",".join(row) for row in digits.split()),
    }
    for number, (work, text) in enumerate(texts.items()):
        (path := folder / f"{number}.txt").write_text(text, "utf-8")
        yield work, path

    anahori.write(maze, path := folder / "own.png")
    yield "our own PNG", path
    # 97 cells of 20 pixels, walls of 2, and a margin.
    lines = opened(195).repeat([2, 18] * 97 + [2], axis=0).repeat([2, 18] * 97 + [2], axis=1)
    page = ImageOps.pad(ImageOps.expand(Image.fromarray(lines), 29, 1), (SIZE, SIZE), color=1)
    askew = page.convert("L").rotate(1, Image.Resampling.BILINEAR, fillcolor=255)
    pictures = {
        "PNG, a pixel a tile": ("tiles.png", Image.fromarray(opened(SIZE))),
        "colour PNG of thin lines": ("lines.png", page.convert("RGB")),
        "colour JPEG of thin lines": ("lines.jpg", page.convert("RGB")),
        "JPEG scanned askew": ("askew.jpg", askew),
    }
    for work, (name, image) in pictures.items():
        image.save(folder / name)
        yield work, folder / name


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for work, path in files(Path(folder)):
            reading = best(partial(anahori.read, path))
            flooding = best(partial(anahori.distances, anahori.read(path)))
            yield Row(work, reading, "`distances`", flooding, reading / flooding, most=10)
