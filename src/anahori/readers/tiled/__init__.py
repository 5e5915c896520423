"""Maps from the Tiled editor, .tmj and .tmx. The rules are in docs/maps.md."""

from ...model.maze import Maze
from ...model.messages import Message
from ..costs import decode_costs
from ..folder import File
from ..openings import with_openings
from ..options import ReadOptions
from .objects import ends_of, locks_of, rooms_of
from .tile_map import load_map
from .walls import floor_of


def decode(file: File, options: ReadOptions) -> Maze:
    tiled = load_map(file, options)
    floor = floor_of(tiled, options)
    start, goals = ends_of(tiled, floor)
    maze = Maze(floor, start=start, goals=goals, rooms=rooms_of(tiled), locks=locks_of(tiled))
    for layer in tiled.layers:
        if isinstance(costs := layer.tags.properties.get("costs"), str):
            maze = maze.replace(
                costs=decode_costs(costs.encode(), Message("the costs property"), maze)
            )
    # Our own maps have a layer of ends, which is empty if the maze had none.
    return maze if any(layer.name == "ends" for layer in tiled.layers) else with_openings(maze)
