"""Which tiles of a Tiled map are wall."""

from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np

from ...model.errors import MazeError
from ...model.maze import Floor
from ...model.messages import Message, listed
from ...system.reporting import listener
from ..options import ReadOptions
from .edges import Edges, add_walls
from .tags import SHAPED, Tags, hints_at_walls, is_decoration, is_end, says_solid, solid_names
from .tile_map import Layer, TileMap

Verdict = Callable[[Tags], bool | None]
"""Whether tags say yes, say no, or say nothing."""


def floor_of(tiled: TileMap, options: ReadOptions) -> Floor:
    if not (options.wall or options.floor):
        return ~_walls_by_convention(tiled)
    floor = _named(tiled, options.floor) if options.floor else np.ones(tiled.size, np.bool_)
    return floor & ~_named(tiled, options.wall) if options.wall else floor


def _walls_by_convention(tiled: TileMap) -> Floor:
    walls = _covered(tiled, says_solid)
    # A tileset may serve many maps, so its collision shapes say nothing of one that uses none.
    others = (tags for tags in _all_tags(tiled) if solid_names(tags) != [SHAPED])
    names_walls = any(map(says_solid, others))
    if not (walls.any() or names_walls):
        raise MazeError(
            "nothing in the map says what is wall; name it in `wall`: {}", _choices(tiled)
        )
    _check_shapes_are_thick(tiled, walls)
    if not names_walls:
        _check_shapes_are_all_walls(tiled, walls)
    for layer in tiled.layers:
        if says_solid(layer.tags) is None and any(map(hints_at_walls, layer.tags.names)):
            more = _covered(tiled._replace(layers=[layer]), _all_but_floor)
            if (more & ~walls).any():
                raise MazeError(
                    "it is unclear whether the layer {!r:.40} is wall too; "
                    "name all that is in `wall`: {}",
                    layer.name,
                    _choices(tiled),
                )
    if said := {name for tags in _all_tags(tiled) for name in solid_names(tags)} - {"wall"}:
        listener().note(Message("Walls are what the map calls {}.", _listed(said)))
    return walls


def _all_but_floor(tags: Tags) -> bool:
    return says_solid(tags) is not False


def _check_shapes_are_thick(tiled: TileMap, walls: Floor) -> None:
    """Refuse a map whose walls are mostly lines along the edges of tiles that one can walk on."""
    thin = [
        number
        for number, tile in tiled.tiles.items()
        if tile.is_thin and solid_names(tile.tags) == [SHAPED]
    ]
    if thin and 2 * (_covered(tiled, lambda tags: None, thin) & walls).sum() > walls.sum():
        raise MazeError(
            "most collision shapes cover less than half of their tile, and a tile is wall or "
            "floor as a whole; name what is wall in `wall`: {}",
            _choices(tiled),
        )


def _check_shapes_are_all_walls(tiled: TileMap, walls: Floor) -> None:
    """Refuse a map in which many tiles without a shape stand in empty space, as walls would.

    Side-on games give shapes only to slopes and the like, and make a whole layer solid in code.
    """
    doubtful, ledges = np.zeros((2, *tiled.size), np.bool_)
    for layer in tiled.layers:  # One at a time, as a background hides the space round the others.
        if layer.blocks and not any(map(is_decoration, layer.tags.names)):
            alone = tiled._replace(layers=[layer._replace(shapes=[])])
            empty = np.pad(~(_covered(alone, lambda tags: True) | walls), 1)
            beside_empty = empty[:-2, 1:-1] | empty[2:, 1:-1] | empty[1:-1, :-2] | empty[1:-1, 2:]
            unnamed = _covered(alone, _all_but_floor)
            doubtful |= unnamed & beside_empty
            ledges |= unnamed & _ledges(layer, walls)
    if 2 * np.count_nonzero(doubtful & ~walls) > np.count_nonzero(walls):
        raise MazeError(
            "many tiles that stand in empty space have no collision shape, and may be wall too; "
            "name what is wall in `wall`: {}",
            _choices(tiled),
        )
    if 2 * np.count_nonzero(ledges & ~walls) > np.count_nonzero(walls):
        raise MazeError(
            "rows of tiles that may be platforms in the sky have no collision shape; "
            "name all the tiles that are wall in `wall`: {}",
            _choices(tiled, with_layers=False),
        )


def _ledges(layer: Layer, walls: Floor) -> Floor:
    """The rows of other tiles that lie under or over a tile that fills the layer, as sky does."""
    numbers = np.zeros(walls.shape, np.uint32)
    for top, left, block in layer.blocks:
        numbers[top : top + block.shape[0], left : left + block.shape[1]] = block
    repeats = (numbers[:, 1:] == numbers[:, :-1]) & (numbers[:, 1:] > 0) & ~walls[:, 1:]
    kinds, times = np.unique(numbers[:, 1:][repeats], return_counts=True)
    if 4 * times.max(initial=0) <= numbers.size:
        return np.zeros_like(walls)
    sky = np.pad(numbers == kinds[times.argmax()], 1)
    other = np.pad(numbers > 0, 1) & ~sky
    # Three in a row, as scattered tiles are more likely flowers on a lawn.
    in_row = other[1:-1, :-2] & other[1:-1, 1:-1] & other[1:-1, 2:]
    ledges: Floor = in_row & (sky[:-2, 1:-1] | sky[2:, 1:-1])
    return ledges


def _named(tiled: TileMap, option: str) -> Floor:
    """The tiles that a list of layers, classes, properties and tile numbers covers."""
    known = {name.lower() for tags in _all_tags(tiled) for name in (*tags.names, *tags.properties)}
    names = {option} if option.lower() in known else {name.strip() for name in option.split(",")}
    numbers = {name for name in names if name.lower() not in known}
    if unknown := numbers.difference(map(str, _numbers_in_use(tiled))):
        raise MazeError("the map has no {!r:.60}; choose among {}", min(unknown), _choices(tiled))
    wanted = {name.lower() for name in names - numbers}

    def verdict(tags: Tags) -> bool | None:
        return any(name.lower() in wanted for name in (*tags.names, *tags.flags)) or None

    return _covered(tiled, verdict, map(int, numbers))


def _covered(tiled: TileMap, verdict: Verdict, numbers: Iterable[int] = ()) -> Floor:
    """The tiles for which `verdict` is yes. A tile's or an object's outweighs its layer's."""
    said = {number: verdict(tile.tags) for number, tile in tiled.tiles.items()}
    yes = [*(number for number in said if said[number]), *numbers]
    no = [0, *(number for number in said if said[number] is False)]
    covered, shapes = np.zeros(tiled.size, np.bool_), []
    for layer in tiled.layers:
        is_whole = verdict(layer.tags)
        for top, left, block in layer.blocks:
            part = covered[top : top + block.shape[0], left : left + block.shape[1]]
            part |= ~np.isin(block, no) if is_whole else np.isin(block, yes)
        for shape in layer.shapes:
            # Side-on games call a solid object the floor, so only a property switches it off.
            is_off = verdict(Tags((), shape.tags.properties)) is False or is_end(shape.tags)
            if verdict(shape.tags) or (is_whole and not is_off and np.ptp(shape.box, 0).any()):
                shapes.append(shape)
    if shapes:
        parts = [shape.edges.repeated(shape.shifts) for shape in shapes]
        middles = [
            np.repeat(shape.box.mean(axis=0) + shape.shifts, len(shape.edges.ends), axis=0)
            for shape in shapes
        ]
        add_walls(Edges.joined(parts), np.concatenate(middles), covered)
    return covered


def _all_tags(tiled: TileMap) -> list[Tags]:
    shapes = [shape.tags for layer in tiled.layers for shape in layer.shapes]
    tiles = [tile.tags for tile in tiled.tiles.values()]
    return [*(layer.tags for layer in tiled.layers), *tiles, *shapes]


def _numbers_in_use(tiled: TileMap) -> list[int]:
    blocks = (block for layer in tiled.layers for *_, block in layer.blocks)
    return sorted({number for block in blocks for number in np.unique(block).tolist()})


def _choices(tiled: TileMap, *, with_layers: bool = True) -> Message:
    others = _all_tags(tiled)[len(tiled.layers) :]
    layers = (name for layer in tiled.layers for name in layer.tags.names)
    kinds = [
        Message("layers {}", _listed(layers if with_layers else ())),
        Message("classes {}", _listed(name for tags in others for name in tags.names)),
        Message(
            "properties {}", _listed(key for tags in _all_tags(tiled) for key in tags.properties)
        ),
        Message("tile numbers {}", _listed(_numbers_in_use(tiled))),
    ]
    given = [kind for kind in kinds if kind.values[0]] or [listed([])]
    return reduce(lambda first, second: Message("{}; {}", first, second), given)


def _listed(names: Iterable[str | int], most: int = 20) -> Message:
    shown = [f"{name!r:.40}" for name in sorted(set(names) - {""})]
    return listed(shown[:most] + ["…"] * (len(shown) > most))
