"""Once the studio has warmed up, no request of the page waits for a kernel."""

import io
import os
import subprocess
import sys
from itertools import product

import numpy as np
from numba.core.dispatcher import Dispatcher
from PIL import Image, ImageFilter

from anahori import MazeError
from anahori.catalog.generators import ENDS, GENERATORS
from anahori.catalog.grids import GRIDS
from anahori.catalog.searches import SEARCHES
from anahori.studio.jobs import Jobs
from anahori.studio.server import Studio


def requests():
    """Requests like the page's own."""
    jobs = Jobs()

    def generation(generator, trace=False, **options):
        grid = options.pop("grid", None)
        layout = grid and {"grid": grid, "layers": 2 if grid == "square" else 1}
        side = 3 if layout else 31
        recipe = {
            "generator": generator,
            "height": side,
            "width": side,
            "seed": 0,
            "options": options,
        }
        return {"source": {"recipe": recipe | {"layout": layout}}, "trace": trace}

    def searches(maze, diagonals):
        request = {"maze": maze, "moves": {"diagonals": diagonals}}
        yield request | {"methods": None, "trace": True}
        for name, trace in product(SEARCHES, (True, False)):
            yield request | {"methods": [name], "trace": trace}

    cave = jobs.maze(generation("cave"))["maze"]
    with_costs = cave | {"costs": np.full(cave["floor"].shape, 2.0)}
    yield from ((jobs.search, search) for search in searches(cave, False))
    for trace in False, True:
        yield from ((jobs.maze, generation(name, trace)) for name in GENERATORS)
        yield jobs.maze, generation("dig", trace, braid="0.5", ends="longest")
    for maze in cave, with_costs:
        yield from ((jobs.search, search) for search in searches(maze, True))
    yield from ((jobs.search, search) for search in searches(with_costs, False))

    # Large corridor mazes and open fields have kernels of their own.
    recipe = {"generator": "dig", "height": 201, "width": 201, "seed": 0, "options": {}}
    large = jobs.maze({"source": {"recipe": recipe}, "trace": False})["maze"]
    for maze in large, large | {"floor": np.ones_like(large["floor"])}:
        yield from ((jobs.search, search) for search in searches(maze, False))

    graph_generators = [name for name, entry in GENERATORS.items() if entry.any_grid]
    for name, trace in product(graph_generators, (False, True)):
        yield jobs.maze, generation(name, trace, grid="square", braid="0.5")
    for grid, ends in product(GRIDS, ENDS.choices):
        yield jobs.maze, generation("kruskal", grid=grid, ends=ends)
    cells = jobs.maze(generation("dig", grid="square"))["maze"]
    yield from ((jobs.search, search) for search in searches(cells, False))

    query = {"moves": {"diagonals": False}, "methods": ["bfs"]}
    download = {"name": "maze", "original": None, "recipe": None, "searched": True, "query": query}
    for maze, suffix in product((cave, cells), (".png", ".svg", ".gif")):
        yield jobs.download, download | {"maze": maze, "format": suffix}

    picture = {"source": {"file": blurred(jobs.maze(generation("dig"))["maze"]), "options": {}}}
    opened = jobs.maze(picture)
    yield jobs.download, download | opened | {"format": ".png"}
    no_ends = {"name": "maze.txt", "data": np.frombuffer(b"#..#\n#..#", np.uint8)}
    yield jobs.maze, {"source": {"file": no_ends, "options": {}}}


def blurred(maze):
    """An upload that takes the reader's longer way, as a colour scan does."""
    tiles = Image.fromarray(maze["floor"]).convert("RGB")
    picture = tiles.resize((8 * tiles.width, 8 * tiles.height), Image.Resampling.NEAREST)
    buffer = io.BytesIO()
    picture.filter(ImageFilter.GaussianBlur(1.5)).save(buffer, "JPEG")
    return {"name": "maze.jpg", "data": np.frombuffer(buffer.getvalue(), np.uint8)}


def ask_after_warming():
    """With any kernel that is not yet in memory made to fail."""

    def refuse(kernel, signature):
        raise AssertionError(f"{kernel.py_func.__qualname__} compiles for {signature}")

    Studio(0, Jobs()).warm_up()
    Dispatcher.compile = refuse
    refusals = []
    for job, message in requests():
        try:
            job(message)
        except MazeError as error:
            refusals.append(str(error))
    assert all("cannot honour" in text or " needs " in text for text in refusals), refusals


def test_nothing_compiles_after_warming_up():
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    script = f"import runpy; runpy.run_path({__file__!r})['ask_after_warming']()"
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert (run.returncode, run.stderr.decode()) == (0, "")
