"""`Crowd`, and the textbook's PIBT."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anahori
from anahori import Crowd, Link, Maze, MazeError, Moves, World
from anahori.agents import goal_maps
from anahori.agents.ends import random_ends
from anahori.textbook.pibt import pibt
from plan_oracle import costs_from, fault_in, plain, steps_of
from support import drawn

SHAPE = 6, 7
worlds = given(st.integers(0, 10**6), st.sampled_from([4, 6, 8]), st.booleans())
quickly = settings(max_examples=60, deadline=None, derandomize=True)


def random_world(rng, moves, cut_corners):
    rules = Moves(cut_corners=cut_corners) if moves == 8 else moves
    return World(Maze(rng.random(SHAPE) > 0.15, costs=rng.integers(1, 4, SHAPE)), moves=rules)


def edit(world, rng):
    tile, other = map(tuple, rng.integers(0, SHAPE, (2, 2)).tolist())
    match rng.integers(6):
        case 0:
            world.floor[tile] ^= True
        case 1:
            world.blocked[tile] ^= True
        case 2:
            world.costs[tile] = rng.uniform(0.1, 9)
        case 3:
            world.exits[*tile, rng.integers(4)] ^= True
        case 4:
            world.links[-2:] = Link(tile, other, rng.integers(2)), Link(other, tile, 0)


@quickly
@worlds
def test_no_step_collides_while_the_world_and_the_goals_change(seed, moves, cut_corners):
    rng = np.random.default_rng(seed)
    world = random_world(rng, moves, cut_corners)
    tiles = np.argwhere(world.floor)
    crowd = Crowd(world, rng.permutation(tiles)[:20], rng.choice(tiles, 20))
    for _ in range(15):
        edit(world, rng)
        crowd.goals[rng.integers(20)] = rng.integers(0, SHAPE)
        steps = steps_of(world.snapshot(), moves, world.blocked, cut_corners)
        assert fault_in(plain(crowd.positions), plain(crowd.step()), steps, moves) is None


@quickly
@worlds
def test_a_lone_unit_keeps_to_a_cheapest_route_through_edits(seed, moves, cut_corners):
    rng = np.random.default_rng(seed)
    world = random_world(rng, moves, cut_corners)
    tiles = np.argwhere(world.floor)
    crowd = Crowd(world, tiles[:1], tiles[-1:])
    (goal,) = plain(crowd.goals)
    for _ in range(25):
        edit(world, rng)
        crowd.positions = rng.choice(tiles, 1)
        steps = steps_of(world.snapshot(), moves, world.blocked, cut_corners)
        (here,), (there,) = plain(crowd.positions), plain(crowd.step())
        left = costs_from(steps, here).get(goal, math.inf)
        if here != goal and left < math.inf:
            assert steps[here][there] + costs_from(steps, there)[goal] == pytest.approx(left)
        elif world.floor[goal] and not world.blocked[goal]:
            assert there == here


def test_a_unit_does_not_circle_on_free_links():
    links = [Link((0, 1), (0, 0), 0), Link((0, 0), (0, 1), 0)]
    for seed in range(8):
        crowd = Crowd(World(drawn("....").replace(links=links)), [(0, 0)], [(0, 3)], seed=seed)
        assert [crowd.step()[0, 1] for _ in range(4)] == [1, 2, 3, 3]


@pytest.mark.parametrize("moves", [4, 8])
def test_a_colony_in_rooms_and_corridors_gets_everywhere(moves):
    maze = anahori.generate("rooms", size=41, seed=1)
    crowd = Crowd(World(maze, moves=moves), *random_ends(maze, 120, moves, seed=0))
    has_arrived = crowd.arrived
    for _ in range(3000):
        crowd.step()
        has_arrived |= crowd.arrived
        if has_arrived.all():
            break
    assert has_arrived.all()


def test_two_swap_by_way_of_a_bay():
    crowd = Crowd(World(drawn("....../#.####"), moves=4), [(0, 4), (0, 5)], [(0, 5), (0, 4)])
    for _ in range(12):
        crowd.step()
    assert crowd.arrived.all()


def test_a_unit_with_no_route_gives_way():
    crowd = Crowd(World(drawn("...../##.##/####."), moves=4), [(0, 2), (0, 0)], [(2, 4), (0, 3)])
    for _ in range(8):
        crowd.step()
    assert crowd.arrived.tolist() == [False, True]


def test_a_unit_waits_beside_a_blocked_goal():
    world = World(drawn("...."))
    crowd, world.blocked[0, 3] = Crowd(world, [(0, 0)], [(0, 3)]), True
    assert [crowd.step()[0, 1] for _ in range(3)] == [1, 2, 2]
    world.blocked[0, 3] = False
    assert crowd.step().tolist() == [[0, 3]]


@pytest.mark.parametrize(
    ("text", "moves", "goal", "beside"),
    [
        ("....>..", 4, (0, 4), (0, 3)),
        ("*...#...*", 4, (0, 8), (0, 2)),
        ("*.......*", 4, (0, 8), (0, 7)),
        ("....#\n#####", 8, (1, 4), (0, 3)),
        (".....\n#####", 6, (1, 4), (0, 4)),
    ],
)
def test_beside_a_shut_goal_is_not_where_its_own_steps_lead(text, moves, goal, beside):
    world = World(anahori.parse(text, legend={">": "right", "*": "portal"}), moves=moves)
    crowd, world.blocked[goal] = Crowd(world, [(0, 2)], [goal]), True
    for _ in range(8):
        crowd.step()
    assert plain(crowd.positions) == (beside,)


def test_a_queue_does_not_shut_units_in_at_a_stockpile():
    maze, rng = anahori.generate("cave", size=41, seed=1), np.random.default_rng(0)
    tiles = np.argwhere(maze.floor)
    piles = tiles[[5, 200, 300, 450]]  # The last is in a dead end.
    crowd = Crowd(World(maze, moves=4), rng.permutation(tiles)[:120], rng.choice(piles, 120))
    late_jobs = 0
    for time in range(1000):
        crowd.step()
        arrived = crowd.arrived
        crowd.goals[arrived] = rng.choice(piles, arrived.sum())
        late_jobs += arrived.sum() * (time >= 600)
    assert late_jobs >= 20


def test_spare_maps_stay_within_the_limit(monkeypatch):
    monkeypatch.setattr(goal_maps, "MOST_TABLE_BYTES", 3 * 8 * 9)
    maps = goal_maps.GoalMaps(World(drawn(".........")))
    for goal in range(9):
        assert maps.fleet_for(np.int32([goal])).distances.nbytes <= 3 * 8 * 9


def test_maps_are_shared_and_made_only_when_needed(monkeypatch):
    made, repair = [], goal_maps.repair

    def counting(fleet, ends, units, *rest):
        made.extend(u for u in units if fleet.distances[fleet.rows[u], fleet.goals[u]] != 0)
        repair(fleet, ends, units, *rest)

    monkeypatch.setattr(goal_maps, "repair", counting)
    world = World(Maze(np.ones((9, 9), bool)))
    crowd = Crowd(world, [(0, 0), (0, 1), (0, 2)], [(8, 8), (8, 8), (8, 0)])
    for goal, total in ((8, 0), 2), ((4, 4), 3), ((8, 0), 3):
        crowd.goals[2] = goal
        crowd.step()
        assert len(made) == total
    world.floor[5, 1:] = False
    crowd.step()
    assert len(made) == 3


def test_units_come_and_go_with_no_room_for_spare_maps(monkeypatch):
    monkeypatch.setattr(goal_maps, "_SPARE_BYTES", 0)
    crowd = Crowd(World(Maze(np.ones((6, 6), bool)), moves=4), [], [])
    for count in 0, 1, 4, 2, 6:
        crowd.positions = [(row, 0) for row in range(count)]
        crowd.goals = [(row, 1 + count % 5) for row in range(count)]
        for _ in range(5):
            crowd.step()
        assert crowd.arrived.tolist() == [True] * count


def test_refusals_leave_the_crowd_usable():
    world = World(drawn("...#"))
    for positions, goals, message in [
        ([(0, 0), (0, 0)], [(0, 1), (0, 2)], "the same position"),
        ([(0, 3)], [(0, 1)], "on a wall"),
        ([(0, 0)], [], "one goal for each"),
        ([(0, 0)], [(0, -1)], "goal 0 at .* is outside"),
    ]:
        with pytest.raises(MazeError, match=message):
            Crowd(world, positions, goals)
    with pytest.raises(MazeError, match="needs a World"):
        Crowd(drawn(".."), [], [])
    crowd, world.costs[0, 1] = Crowd(world, [(0, 0)], [(0, 2)]), -1
    with pytest.raises(MazeError, match="positive"):
        crowd.step()
    world.costs[0, 1] = 2
    assert crowd.step().tolist() == [[0, 1]]


def test_in_the_textbook_version_the_first_agent_always_gains_on_open_ground():
    maze = Maze(np.ones((5, 5), bool))
    steps = steps_of(maze)
    for seed in range(10):
        now, goals = map(plain, random_ends(maze, 22, 4, seed))
        distances = [costs_from(steps, goal) for goal in goals]
        for _ in range(distances[0][now[0]]):
            before, now = now, pibt(steps.__getitem__, now, distances)
            assert fault_in(before, now, steps) is None
        assert now[0] == goals[0]
