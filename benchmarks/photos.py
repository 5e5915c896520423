"""How often a picture is read right, and what a 12-megapixel photo costs."""

import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from PIL import Image

import anahori
from simulated import Sample, is_right, sample
from timing import Row, best, check

SEED, COUNT = 4101, 1000
PHOTO = 4000, 3000
PEAK = """
import sys, anahori
anahori.solve(anahori.read(sys.argv[1]))
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def verdict(shown: Sample, path: Path) -> str:
    """What comes of `shown` with no option. A wrong answer is wrong even if it has a note."""
    path.write_bytes(shown.data)
    try:
        route = anahori.solve(anahori.read(path))
    except anahori.MazeError:
        return "refused"
    return "right" if is_right(shown, route) else "wrong"


def accuracy() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder, "picture")
        verdicts = [verdict(sample(SEED, index), path) for index in range(COUNT)]
    for kind, some in ("photos", verdicts[::2]), ("drawings", verdicts[1::2]), ("all", verdicts):
        yield [kind, *(str(some.count(each)) for each in ("right", "refused", "wrong"))]


def memory() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "photo.jpg")).write_bytes(sample(SEED, 0, PHOTO).data)
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, path]))
    yield ["read and solve a 12-megapixel photo", f"{peak * 1024 / 1e6:.0f} MB", "500 MB"]


def large() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo.jpg")
        photos = (sample(SEED, index, PHOTO) for index in range(0, COUNT, 2))
        for shown in islice((each for each in photos if verdict(each, path) != "refused"), 3):
            check(verdict(shown, path) == "right", "the route on a 12-megapixel photo")
            ours = best(lambda: anahori.solve(anahori.read(path)))
            theirs = best(lambda: Image.open(path).load())
            work = f"read and solve, {shown.maze.height // 2}×{shown.maze.width // 2} cells"
            yield Row(work, ours, "Pillow's decode", theirs, ours / theirs, most=20)
