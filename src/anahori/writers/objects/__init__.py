"""A maze as a thing to hold: a solid to print in 3-D, or outlines to cut from a sheet."""

import lazy_loader

# All but `sizes` need the extra, so each is imported at its first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
