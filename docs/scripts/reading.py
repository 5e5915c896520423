"""Draw docs/images/reading.png: a sketched maze as a JPEG, beside what `solve` makes of it."""

import sys
import tempfile
from pathlib import Path

from PIL import Image

import anahori

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from drawing import Drawing, caption, opened, shaky  # noqa: E402

drawing = Drawing(opened((8, 10), seed=5), 34, 3, 34, "#22305c", "#fbf6e8", shaky)
sketch = drawing.image()
drawing.dot(sketch, (1, 1), "#2a2")
drawing.dot(sketch, (13, 9), "#d22")
caption(sketch, "Find the red dot", (140, 4), 18, drawing.ink)

with tempfile.TemporaryDirectory() as folder:
    sketch.save(source := Path(folder, "sketch.jpg"))
    maze = anahori.read(source)
    anahori.write(maze, solved := Path(folder, "solved.png"), route=anahori.solve(maze))
    pair = Image.new("RGB", (2 * sketch.width, sketch.height))
    pair.paste(sketch)
    pair.paste(Image.open(solved), (sketch.width, 0))
pair.quantize(64, Image.Quantize.FASTOCTREE).save(ROOT / "docs/images/reading.png", optimize=True)
