"""A base with its walls as one closed mesh, in STL or 3MF."""

import io
import zipfile

import manifold3d
import numpy as np
from numpy.typing import NDArray

from ...model.tiling import Points
from ...render.scene import Scene
from .footprint import footprint_of, rings_of
from .sizes import Sizes

_RIM = 0.5
"""The base stands out by this much, so that its edge never meets a wall's."""
_MARK_DEPTH = 0.4

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attributes", "<u2")])
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_3MF = "http://schemas.microsoft.com/3dmanufacturing"


def stl(scene: Scene, sizes: Sizes) -> bytes:
    corners = _triangles(scene, sizes)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets = np.zeros(len(corners), _FACET)
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
    facets["corners"] = corners
    header = b"A maze by Anahori, in millimetres".ljust(80)
    return header + len(facets).to_bytes(4, "little") + facets.tobytes()


def three_mf(scene: Scene, sizes: Sizes) -> bytes:
    corners = _triangles(scene, sizes).reshape(-1, 3)
    points, indices = np.unique(corners, axis=0, return_inverse=True)
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in points.tolist())
    triangles = "".join(
        f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in indices.reshape(-1, 3).tolist()
    )
    members = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="model" '
        'ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>',
        "_rels/.rels": f'<Relationships xmlns="{_PACKAGE}/relationships">'
        f'<Relationship Id="model" Target="/3D/3dmodel.model" Type="{_3MF}/2013/01/3dmodel"/>'
        "</Relationships>",
        "3D/3dmodel.model": f'<model unit="millimeter" xmlns="{_3MF}/core/2015/02">'
        '<resources><object id="1" name="Maze" type="model">'
        f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>"
        '</object></resources><build><item objectid="1"/></build></model>',
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in members.items():  # A bare ZipInfo has a fixed date.
            archive.writestr(zipfile.ZipInfo(name), _XML + text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _triangles(scene: Scene, sizes: Sizes) -> NDArray[np.float64]:
    """(n, 3, 3): corners, anticlockwise from outside.

    No two outlines touch, and each joins one level face to another. So the mesh is closed.
    """
    walls, base, marks = map(rings_of, footprint_of(scene, sizes, _RIM))
    floor = sizes.base_mm
    top, sunk = floor + sizes.wall_height, floor - min(_MARK_DEPTH, floor / 2)
    return np.concatenate(
        [
            _face(base, 0)[:, ::-1],
            _sides(base, 0, floor),
            _face(base + [ring[::-1] for ring in walls + marks], floor),
            _sides(walls, floor, top),
            _face(walls, top),
            *((_sides(marks, floor, sunk), _face(marks, sunk)) if marks else ()),
        ]
    )


def _face(rings: list[Points], z: float) -> NDArray[np.float64]:
    """The level area to the left of `rings`, facing up."""
    triangles: NDArray[np.intc] = manifold3d.triangulate([ring.copy() for ring in rings], 1e-9)
    return _lifted(np.concatenate(rings), z)[triangles]


def _sides(rings: list[Points], from_z: float, to_z: float) -> NDArray[np.float64]:
    starts = np.concatenate(rings)
    ends = np.concatenate([np.roll(ring, -1, axis=0) for ring in rings])
    corners = (starts, from_z), (ends, from_z), (ends, to_z), (starts, to_z)
    quads = np.stack([_lifted(*corner) for corner in corners], axis=1)
    return quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)


def _lifted(points: Points, z: float) -> NDArray[np.float64]:
    return np.column_stack((points, np.full(len(points), z)))
