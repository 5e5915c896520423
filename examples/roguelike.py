"""A roguelike's level loop: the hero heads for the stairs, and monsters follow a distance map.

Run it with `python examples/roguelike.py`.
"""

import numpy as np

import anahori

Position = tuple[int, int]
HEARING = 12
"""Monsters farther than this, by way of the corridors, stay asleep."""


def downhill(scent: np.ndarray, monster: Position, taken: set[Position]) -> Position:
    """The free neighbour nearest to the hero. One distance map steers every monster."""
    row, col = monster
    around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return min([monster, *(tile for tile in around if tile not in taken)], key=scent.__getitem__)


def play_floor(level: anahori.Maze, health: int) -> int:
    """Walk from the start to the stairs, and return the health that is left."""
    monsters = {(room.top, room.left) for room in level.rooms} - {level.start}
    for row, col in anahori.solve(level).path.tolist():
        hero = (row, col)
        scent = anahori.distances(level, [hero], fill=np.inf)
        for monster in sorted(monsters):
            if scent[monster] <= HEARING:
                monsters.remove(monster)
                monsters.add(downhill(scent, monster, monsters))
        fought = {monster for monster in monsters if scent[monster] <= 1}
        monsters -= fought
        health -= len(fought)
    picture = [list(line) for line in str(level).splitlines()]
    for row, col in monsters:
        picture[row][col] = "M"
    print("\n".join(map("".join, picture)))
    return health


def main() -> None:
    health = 20
    for depth in range(1, 4):
        level = anahori.generate("dungeon", height=24, width=60, seed=depth)
        print(f"Floor {depth}: {len(level.rooms)} rooms, stairs at {level.goals[0]}")
        health = play_floor(level, health)
        print(f"Down the stairs with {health} health.\n")


if __name__ == "__main__":
    main()
