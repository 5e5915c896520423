"""Numba loops on flat arrays: the only code that imports Numba.

Kernels check no bounds, so their callers validate. The note on kernels in docs/design.md has
the rules that keep them cached, interruptible and safe under threads.
"""
