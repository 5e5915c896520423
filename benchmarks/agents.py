"""Many agents: beside lacam3's recorded figures, and beside w9-pathfinding."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from w9_pathfinding.envs import Grid
from w9_pathfinding.mapf import HCAStar

import anahori
from anahori.agents.ends import random_ends
from anahori.model.plan import arrivals_in
from anahori.readers.movingai import decode_scenarios
from timing import Row, best, check, mean_of

LACAM3 = {
    "random-32-32-20": (300, 0.016, 11_221),
    "room-64-64-8": (500, 0.059, 62_457),
    "maze-32-32-2": (200, 0.014, 24_025),
    "warehouse-10-20-10-2-1": (600, 0.081, 60_372),
    "den312d": (600, 0.060, 75_789),
    "Paris_1_256": (1000, 0.981, 192_438),
}
"""The agents, and lacam3's seconds to a first plan and its cost after 10 s on a like machine."""
CITY, SECONDS, SHORTER = "Paris_1_256", 10, (0.125, 0.25, 0.5, 1, 2)
COSTS = "map, agents, lower bound, cost after 10 s, lacam3's, ratio, seconds to reach lacam3's"
FLEET = "work, time, peak memory, target"


def instance(data: Path, name: str, agents: int) -> tuple[anahori.Maze, list, list]:
    maze = anahori.read(data / "mapf" / f"{name}.map")
    scenarios = (data / "mapf" / f"{name}-random-1.scen").read_bytes()
    rows = decode_scenarios(scenarios, maze, "utf-8")[:agents]
    return maze, [row.start for row in rows], [row.goal for row in rows]


def first_plans(data: Path) -> Iterator[Row]:
    """On one thread, as lacam3's was."""
    rows = []
    for name, (agents, theirs, _) in LACAM3.items():
        first = partial(anahori.plan, *instance(data, name, agents), seconds=0, workers=1)
        check(first().found, f"no plan on {name}")
        ours = best(first, runs=4)
        rows.append(Row(f"{name}, {agents}", ours, "lacam3", theirs, theirs / ours))
    yield from (*rows, mean_of(rows, 1))


def costs(data: Path) -> Iterator[list[str]]:
    ratios = []
    for name, (agents, _, theirs) in LACAM3.items():
        plan = partial(anahori.plan, *instance(data, name, agents))
        ours = plan(seconds=SECONDS)
        enough = next((f"{each:g}" for each in SHORTER if plan(seconds=each).cost <= theirs), "> 2")
        ratios.append(ours.cost / theirs)
        figures = agents, ours.lower_bound, ours.cost, theirs
        yield [name, *(f"{each:,}" for each in figures), f"{ratios[-1]:.2f}", enough]
    yield ["geometric mean", "", "", "", "", f"{geometric_mean(ratios):.2f}", ""]


def against_w9(data: Path) -> Iterator[Row]:
    """With 100 agents, where `HCAStar` finds a plan."""
    times, ratios = [], []
    for name in LACAM3:
        maze, *ends = instance(data, name, 100)
        grid = Grid(np.where(maze.floor, 1, -1).tolist(), edge_collision=True)
        points = [[(col, row) for row, col in each] for each in ends]
        solve = partial(HCAStar(grid).mapf, *points, max_length=1000)
        if not (paths := solve()):
            continue
        theirs, ours = best(solve, runs=3), best(partial(anahori.plan, maze, *ends, seconds=0))
        times.append(Row(f"first plan, {name}", ours, "HCAStar", theirs, theirs / ours))
        cost = sum(
            arrivals_in(maze.places_of(np.array(path)[:, ::-1])[:, None])[0] for path in paths
        )
        ratio = 100 * anahori.plan(maze, *ends, seconds=float(theirs)).cost / cost
        ratios.append(
            Row(f"cost in its time, {name}", None, "HCAStar", None, ratio, None, 100, "%")
        )
    yield from (*times, mean_of(times, 10), *ratios)


def crowd_step(data: Path) -> Iterator[Row]:
    maze, starts, goals = instance(data, CITY, 1000)
    crowd = anahori.Crowd(anahori.World(maze, moves=4), starts, goals)
    crowd.step()
    step, flood = best(crowd.step, runs=50), best(partial(anahori.distances, maze, starts[:1]), 50)
    yield Row("a step of 1,000 units", step, "one flood", flood, step / flood, most=5)


def large_fleet(data: Path) -> Iterator[list[str]]:
    """In a process of its own, whose peak memory is then this work's."""
    command = [sys.executable, __file__, str(data / "mapf" / f"{CITY}.map")]
    seconds, peak = map(float, subprocess.check_output(command).split())
    yield [
        f"a first plan for 10,000 on {CITY}",
        f"{seconds:.1f} s",
        f"{peak / 1e9:.2f} GB",
        "≤ 2 GB",
    ]


if __name__ == "__main__":
    city = anahori.read(sys.argv[1])
    fleet, began = random_ends(city, 10_000, 4, seed=0), time.perf_counter()
    check(len(anahori.plan(city, *fleet, seconds=0).positions), "no plan for 10,000")
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    print(time.perf_counter() - began, 1024 * int(status["VmHWM"].split()[0]))
