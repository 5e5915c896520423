"""The generators. Each is `kernel(grid, stride, rng, log, pulse, *options)` on one grid.

A corridor maze is made on a grid of cells (see `cells`), and the others on a grid of tiles (see
`tiles`). Either arrives with `ROCK` wherever the generator may dig, inside a border of zeros.
"""
