"""Draws docs/images/race.gif, the moving picture of the README."""

from pathlib import Path

import anahori

maze = anahori.generate("prim", cells=(14, 17), braid=0.3, seed=4)
routes = [run.route for run in anahori.compare(maze, ["bfs", "dfs", "astar"], trace=True)]
anahori.write(maze, Path(__file__).parent.parent / "images" / "race.gif", route=routes, scale=10)
