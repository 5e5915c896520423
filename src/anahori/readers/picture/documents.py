"""A page of a PDF, or an SVG drawing, as a picture."""

from ...images.documents import pdf_page, svg_drawing

__all__ = ["pdf_page", "svg_drawing"]
