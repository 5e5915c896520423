"""Robots fetch from shelves and deliver to stations, while an aisle is closed and opened again.

Run it as `python examples/warehouse.py`. It then plans the robots' way back to their parking
places, and writes that as warehouse.html.
"""

import numpy as np

import anahori

ROBOTS, STEPS = 200, 600
CLOSED = np.s_[10, 20:30]
"""An aisle, which is closed for the middle third of the shift."""


def build() -> tuple[anahori.Maze, np.ndarray, np.ndarray]:
    """The hall, the tiles beside its shelves, and the stations along its two ends."""
    rows, cols = np.indices((33, 72))
    in_racks = (rows > 1) & (rows < 31) & (cols >= 8) & (cols < 63)
    shelves = in_racks & (rows % 3 != 1) & (cols % 11 != 8)
    faces = ~shelves & (np.roll(shelves, 1, axis=0) | np.roll(shelves, -1, axis=0))
    stations = (rows % 2 == 0) & ((cols == 0) | (cols == 71))
    return anahori.Maze(~shelves), np.argwhere(faces), np.argwhere(stations)


def main() -> None:
    rng, (hall, faces, stations) = np.random.default_rng(0), build()
    parking = np.array([(row, col) for col in (2, 69, 3, 68, 4, 67, 5) for row in range(33)])
    parking = parking[:ROBOTS]
    world = anahori.World(hall, moves=4)
    crowd = anahori.Crowd(world, parking, rng.choice(faces, ROBOTS))
    is_loaded, delivered = np.zeros(ROBOTS, bool), 0
    for step in range(STEPS):
        world.blocked[CLOSED] = STEPS // 3 <= step < 2 * STEPS // 3
        crowd.step()
        for robot in np.flatnonzero(crowd.arrived):
            delivered += int(is_loaded[robot])
            is_loaded[robot] ^= True
            crowd.goals[robot] = rng.choice(stations if is_loaded[robot] else faces)
    print(f"{ROBOTS} robots made {delivered} deliveries in {STEPS} steps.")

    home = anahori.plan(hall, crowd.positions, parking, work=500)
    anahori.write_plan(home, "warehouse.html")
    print(f"The way home is in warehouse.html: {home.outcome}.")


if __name__ == "__main__":
    main()
