"""Draw docs/images/rules.png, a level with every rule, and docs/images/moves.png."""

from pathlib import Path

import numpy as np
from PIL import Image

import anahori

IMAGES = Path(__file__).parents[1] / "images"
LEVEL = """\
###################
#S....#~~~~~~#...a#
#.###.>~~#~~~#.##.#
#.#b#.#~~~~~~..#..#
#.#.#.#~~~~#~#.#.##
#.#A#.####v###.#..#
#.....<........#..#
###########B#######
#G..mm*##*.......##
###################"""
LEGEND = {"~": "ice", ">": "right", "<": "left", "v": "down", "a": "key:A", "b": "key:B", "m": 5}

level = anahori.parse(LEVEL, legend=LEGEND | {"*": "portal"})
anahori.to_image(level, route=anahori.solve(level), scale=46).save(IMAGES / "rules.png")

rows, cols = np.indices((14, 16))
floor = np.random.default_rng(5).random(rows.shape) > 0.16
floor[1, 1] = floor[12, 14] = True
hill = 1 + 8 * np.exp(-((rows - 7) ** 2 + (cols - 8) ** 2) / 10)
field = anahori.Maze(floor, start=(1, 1), goals=[(12, 14)], costs=hill)
board = anahori.parse("S..#....\n...#....\n...#....\n.####...\n........\n.......G")
jumps = [(a * n, b * (3 - n)) for n in (1, 2) for a in (-1, 1) for b in (-1, 1)]
panels = [
    anahori.to_image(field, route=anahori.solve(field, moves=6), scale=26),
    anahori.to_image(
        board, route=anahori.solve(board, moves=anahori.Moves(offsets=jumps)), scale=54
    ),
]
strip = Image.new("RGB", (sum(panel.width for panel in panels) + 16, panels[1].height), "white")
strip.paste(panels[0])
strip.paste(panels[1], (panels[0].width + 16, 0))
strip.save(IMAGES / "moves.png")
