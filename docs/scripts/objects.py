"""Draw docs/images/objects.png from the triangles of three STL files."""

import io
from pathlib import Path

import numpy as np
import trimesh
from PIL import Image

import anahori

WIDTH, HEIGHT, TILT = 900, 760, 0.65


def view(maze: anahori.Maze | anahori.CellMaze, colour: tuple[int, int, int]) -> Image.Image:
    file = io.BytesIO()
    anahori.write(maze, file, format="stl", width_mm=120)
    mesh = trimesh.load_mesh(io.BytesIO(file.getvalue()), "stl")
    is_top = mesh.triangles_center[:, 2] > mesh.bounds[1, 2] - 0.01
    is_sunk = mesh.triangles_center[:, 2] < 1.9
    mesh.apply_translation(-mesh.bounds.mean(axis=0))
    mesh.apply_transform(trimesh.transformations.euler_matrix(-TILT, 0, -0.25, "rxyz"))
    light = 0.62 + 0.3 * mesh.face_normals @ (-0.45, 0.6, 0.66) + 0.2 * is_top - 0.2 * is_sunk
    scale = 0.94 * min(np.divide((WIDTH, HEIGHT), mesh.extents[:2]))
    corners = (mesh.triangles - mesh.bounds.mean(axis=0)) * (scale, -scale, 1)
    corners += WIDTH / 2, HEIGHT / 2, 0
    pixels, depth = np.full((HEIGHT, WIDTH, 3), 255.0), np.full((HEIGHT, WIDTH), -np.inf)
    for face in np.flatnonzero(mesh.face_normals[:, 2] > 1e-3):
        xy, z = corners[face, :, :2], corners[face, :, 2]
        (left, top), (right, bottom) = xy.min(axis=0).astype(int), xy.max(axis=0).astype(int) + 1
        box = np.s_[top:bottom, left:right]
        y, x = np.mgrid[box] + 0.5
        weights = np.dstack((x, y, np.ones_like(x))) @ np.linalg.pinv(np.c_[xy, np.ones(3)])
        shows = (weights > -1e-9).all(axis=2) & (weights @ z > depth[box])
        depth[box][shows], pixels[box][shows] = (weights @ z)[shows], light[face] * np.array(colour)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).reduce(2)


if __name__ == "__main__":
    views = [
        view(anahori.generate(cells=10, ends="border", seed=2), (240, 190, 120)),
        view(anahori.generate(grid="round", cells=6, ends="centre", seed=2), (140, 200, 230)),
        view(anahori.generate(shape="heart", cells=12, seed=2), (240, 130, 140)),
    ]
    picture = Image.fromarray(np.hstack(views))
    picture.save(Path(__file__).parent.parent / "images" / "objects.png", optimize=True)
