"""The generators. Each is `kernel(grid, stride, rng, log, pulse, *options)` on one grid.

The grid arrives with `ROCK` wherever the generator may dig: on the cells of a corridor maze, or
on the whole interior. It leaves with `OPEN` set on the floor. The log takes each tile that flips.
"""
