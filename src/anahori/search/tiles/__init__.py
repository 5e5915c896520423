"""Searches on square tiles, which have tuned kernels of their own."""
