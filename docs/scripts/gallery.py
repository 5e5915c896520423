"""Write docs/gallery.md with its pictures, the README's pictures and the tutorial's maze."""

from pathlib import Path

from PIL import Image

import anahori
from anahori.catalog.generators import GENERATORS
from anahori.catalog.grids import GRIDS

DOCS = Path(__file__).parent.parent
SIZES = {"perfect": ((41, 61), 6), "dungeon": ((41, 61), 6), "cave": ((82, 122), 3)}
SIZES["puzzle"] = (12, 18), 20
SHAPES = {
    "hex": (GRIDS["hex"].summary, {"grid": "hex", "cells": (14, 18)}),
    "triangle": (GRIDS["triangle"].summary, {"grid": "triangle", "cells": (8, 21)}),
    "round": (GRIDS["round"].summary, {"grid": "round", "cells": 9, "ends": "centre"}),
    "weave": (GRIDS["weave"].summary, {"grid": "weave", "cells": (12, 18)}),
    "layers": (
        "Floors joined by stairs.",
        {"grid": "hex", "cells": (7, 7), "layers": 3, "ends": "border"},
    ),
    "wrap": ("Opposite edges are joined.", {"cells": (9, 16), "wrap": True}),
}


def picture(route: anahori.Route, scale: int) -> Image.Image:
    return anahori.to_image(route.maze, route=route, scale=scale)


def save(image: Image.Image, name: str) -> str:
    """Returns the picture's path within the docs."""
    path = f"images/{name}.png"
    image.save(DOCS / path, optimize=True)
    return path


def generator_rows() -> list[str]:
    rows = []
    for name, generator in GENERATORS.items():
        size, scale = SIZES[generator.family]
        route = anahori.farthest(anahori.generate(name, size=size, seed=1))
        path = save(picture(route, scale), f"gallery/{name}")
        rows.append(f"| `{name}`<br>{generator.summary} | ![{name}]({path}) |")
    return rows


def grid_rows() -> list[str]:
    rows = []
    for name, (summary, options) in SHAPES.items():
        route = anahori.solve(anahori.generate("backtracker", seed=1, **options))
        path = save(picture(route, 18), f"gallery/{name}")
        call = ", ".join(f"{key}={value!r}" for key, value in options.items())
        rows.append(f"| `{call}`<br>{summary} | ![{name}]({path}) |")
    return rows


def banner() -> Image.Image:
    """Four grids in two rows of one width, with heat maps, visited cells and routes."""
    rings = anahori.generate("dig", grid="round", cells=12, seed=5)
    hexagons = anahori.generate("wilson", grid="hex", cells=(18, 26), seed=2, ends="border")
    weave = anahori.generate("backtracker", grid="weave", cells=(13, 22), seed=3)
    triangles = anahori.generate("dig", grid="triangle", cells=(11, 19), seed=1)
    rows = [
        (anahori.farthest(rings), anahori.solve(hexagons, method="astar", trace=True)),
        (anahori.solve(weave), anahori.farthest(triangles)),
    ]
    width, strips = 1500, []
    for routes in rows:
        images = [picture(route, 24) for route in routes]
        height = round(width / sum(image.width / image.height for image in images))
        strips.append([i.resize((round(i.width * height / i.height), height)) for i in images])
    sheet, top = Image.new("RGB", (width, sum(left.height for left, _ in strips)), "white"), 0
    for left, right in strips:
        sheet.paste(left, (0, top))
        sheet.paste(right, (left.width, top))
        top += left.height
    return sheet


def main() -> None:
    (DOCS / "images" / "gallery").mkdir(exist_ok=True)
    lines = [
        "# Gallery\n",
        "`make pictures` writes this page.\n",
        "## Generators\n",
        "Each with seed 1, shaded by distance from the start.",
        "[Generating](generating.md) has their options.\n",
        "| method | picture |",
        "|---|---|",
        *generator_rows(),
        "\n## Grids\n",
        "Each by `backtracker` with seed 1, and solved. [Grids](grids.md) has their options.\n",
        "| options | picture |",
        "|---|---|",
        *grid_rows(),
    ]
    (DOCS / "gallery.md").write_text("\n".join(lines) + "\n", "utf-8")
    save(banner(), "grids")
    save(picture(anahori.farthest(anahori.generate("cave", size=449, seed=1)), 3), "cave")
    save(picture(anahori.solve(anahori.generate("prim", cells=(3, 8), seed=2)), 32), "tutorial")


if __name__ == "__main__":
    main()
