"""The requests with which the studio compiles its kernels before the page needs them."""

import io
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from PIL import Image, ImageFilter

from ..catalog.generators import ENDS, GENERATORS
from ..catalog.grids import GRIDS
from ..catalog.searches import SEARCHES
from .jobs import Jobs
from .page_maze import Parts


def warm_up_requests() -> Iterator[tuple[Callable[[Parts], Parts], Parts]]:
    """Requests like the page's own, so that the same kernels are compiled."""
    jobs = Jobs()

    def generation(generator: str, trace: bool = False, **options: str) -> Parts:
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

    def searches(maze: Parts, diagonals: bool) -> Iterator[Parts]:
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

    picture = {"source": {"file": _blurred(jobs.maze(generation("dig"))["maze"]), "options": {}}}
    opened = jobs.maze(picture)
    yield jobs.download, download | opened | {"format": ".png"}


def _blurred(maze: Parts) -> Parts:
    """An upload that takes the reader's longer way, as a colour scan does."""
    tiles = Image.fromarray(maze["floor"]).convert("RGB")
    picture = tiles.resize((8 * tiles.width, 8 * tiles.height), Image.Resampling.NEAREST)
    buffer = io.BytesIO()
    picture.filter(ImageFilter.GaussianBlur(1.5)).save(buffer, "JPEG")
    return {"name": "maze.jpg", "data": np.frombuffer(buffer.getvalue(), np.uint8)}
