"""Mazes in pictures and photos. The rules and the stages are in docs/pictures.md."""

from ...images.documents import pdf_page, svg_drawing
from ...images.loading import flattened, open_picture
from ...images.png_metadata import stored_maze
from ...images.vector_metadata import commented_maze
from ...model.cell_maze import AnyMaze
from ...model.maze import check_size
from ..options import ReadOptions
from ..ros import bare_map
from .stages import maze_in

_DOCUMENT_SIDE = 3000
"""A document is drawn with so many pixels along its longer side: about 10 a millimetre on A4."""


def decode(data: bytes, options: ReadOptions) -> AnyMaze:
    limit = max(options.max_tiles, options.max_pixels or 0)
    image = open_picture(data, limit, page=options.page)
    if maze := stored_maze(image, options.max_tiles):
        return maze
    check_size(image.height, image.width, limit)
    return bare_map(image, options) or maze_in(flattened(image), options)


def decode_pdf(data: bytes, options: ReadOptions) -> AnyMaze:
    if options.page in (None, 1) and (maze := commented_maze(data, options.max_tiles)):
        return maze
    return maze_in(pdf_page(data, options.page, _DOCUMENT_SIDE), options)


def decode_svg(data: bytes, options: ReadOptions) -> AnyMaze:
    if maze := commented_maze(data, options.max_tiles):
        return maze
    return maze_in(flattened(svg_drawing(data, _DOCUMENT_SIDE)), options)
