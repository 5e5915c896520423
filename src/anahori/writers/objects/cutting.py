"""Closed outlines for a laser cutter, in DXF or SVG."""

import numpy as np
import shapely

from ...model.messages import Message
from ...model.tiling import Points
from ...render.scene import Scene
from ...system.reporting import listener
from .footprint import footprint_of, grown, rings_of
from .sizes import Sizes

_COLOURS = {"ENGRAVE": (5, "#0000ff"), "CUT": (1, "#ff0000")}
"""Each layer's colour in DXF and in SVG. Cutters tell jobs apart by colour."""
_MARGIN = 1
"""Round an SVG's outlines, as some drivers drop a line on the edge of the page."""


def dxf(scene: Scene, sizes: Sizes) -> bytes:
    """Release 12, the plainest DXF. It is a list of group codes, each with a value."""
    layers = _layers(scene, sizes)
    tags: list[object] = [0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1009"]
    tags += 9, "$INSUNITS", 70, 4, 9, "$MEASUREMENT", 70, 1, 0, "ENDSEC"  # 4 is millimetres.
    tags += 0, "SECTION", 2, "TABLES", 0, "TABLE", 2, "LTYPE", 70, 1
    tags += 0, "LTYPE", 2, "CONTINUOUS", 70, 0, 3, "Solid", 72, 65, 73, 0, 40, 0, 0, "ENDTAB"
    tags += 0, "TABLE", 2, "LAYER", 70, len(layers)
    for name in layers:
        tags += 0, "LAYER", 2, name, 70, 0, 62, _COLOURS[name][0], 6, "CONTINUOUS"
    tags += 0, "ENDTAB", 0, "ENDSEC", 0, "SECTION", 2, "ENTITIES"
    for name, rings in layers.items():
        for ring in rings:
            tags += 0, "POLYLINE", 8, name, 66, 1, 10, 0, 20, 0, 30, 0, 70, 1  # 70: it is closed.
            for x, y in ring.tolist():
                tags += 0, "VERTEX", 8, name, 10, f"{x:.3f}", 20, f"{y:.3f}"
            tags += 0, "SEQEND", 8, name
    tags += 0, "ENDSEC", 0, "EOF"
    return "".join(f"{tag}\n" for tag in tags).encode()


def svg(scene: Scene, sizes: Sizes) -> bytes:
    layers = _layers(scene, sizes)
    corners = np.concatenate(layers["CUT"])
    low, high = corners.min(axis=0) - _MARGIN, corners.max(axis=0) + _MARGIN
    width, height = (f"{side:.3f}" for side in high - low)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">'
    ]
    for name, rings in layers.items():
        lines.append(
            f'<g id="{name}" fill="none" stroke="{_COLOURS[name][1]}" stroke-width="0.025">'
        )
        for ring in rings:
            points = "L".join(f"{x - low[0]:.3f} {high[1] - y:.3f}" for x, y in ring.tolist())
            lines.append(f'<path d="M{points}Z"/>')
        lines.append("</g>")
    return "\n".join([*lines, "</svg>\n"]).encode()


def _layers(scene: Scene, sizes: Sizes) -> dict[str, list[Points]]:
    """The outlines in the order of work, as a piece may shift once it is cut free."""
    walls, base, marks = footprint_of(scene, sizes)
    if sizes.part == "base":
        outline = grown(base, sizes.kerf_mm / 2)
        return {"ENGRAVE": rings_of(walls) + rings_of(marks), "CUT": rings_of(outline)}
    if (pieces := int(shapely.get_num_geometries(walls))) > 1:
        listener().warn(
            Message(
                "The walls will fall out as {:,} loose pieces. "
                "`part='base'` writes a base that shows where to glue them.",
                pieces,
            )
        )
    return {"CUT": rings_of(grown(walls, sizes.kerf_mm / 2))}
