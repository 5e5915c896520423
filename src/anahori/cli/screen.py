"""Printing a scene on a terminal."""

from ..render.terminal import show as show_panels

__all__ = ["show_panels"]
