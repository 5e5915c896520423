"""A world with exits, links and hexagons; reverse maps; routes to several goals."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anahori
import rule_oracle
from anahori import Link, Maze, MazeError, Moves, World, parse
from worlds import some_floor, steps_from, worlds

MOVES = [4, 6, 8, Moves(cut_corners=True), Moves(cut_corners=True, diagonal_cost=0.6)]


@st.composite
def ruled_worlds(draw, side=9):
    """A world whose rules were written after it was made, and a maze that has the same."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = tuple(rng.integers(1, side + 1, 2).tolist())
    floor = rng.random(shape) < 0.85
    floor[0, 0] = True
    costs = rng.choice([0.2, 1, 1, 2, 5.5], shape) if rng.random() < 0.6 else None
    maze = Maze(floor, costs=costs)
    world = World(maze, moves=MOVES[rng.integers(len(MOVES))])
    if rng.random() < 0.6:
        maze = maze.replace(exits=rng.random((*shape, 4)) < 0.8)
        world.exits[:] = maze.exits
    for _ in range(rng.choice([0, 1, 6])):
        ends, cost = (some_floor(world, rng, 1)[0] for _ in range(2)), rng.choice([0, 0, 0.3, 7])
        world.links.append(link := Link(*ends, cost))
        world.links += [Link(link.target, link.source, cost)] * int(rng.integers(2))
    return world, maze.replace(links=world.links), rng


def walk(world, field, start, size=1):
    path = [start]
    while (near := tuple(world.step(field, path[-1:], size=size)[0].tolist())) != path[-1]:
        path.append(near)
        assert len(path) <= field.size
    return np.array(path)


def cost_of(path, maze, moves):
    ends = maze.replace(start=path[0], goals=[path[-1]])
    return rule_oracle.least_cost(ends, moves, path=path)


@settings(max_examples=150)
@given(ruled_worlds())
def test_maps_agree_with_a_plain_search(made):
    world, maze, rng = made
    assert world.snapshot() == maze
    sources = some_floor(world, rng, 2)
    expected = rule_oracle.field(maze, world.moves, sources)
    np.testing.assert_allclose(world.distances(sources), expected)
    back = world.distances(sources, reverse=True)
    for tile in some_floor(world, rng, 4):
        there = rule_oracle.field(maze, world.moves, [tile])
        assert back[tile] == pytest.approx(min(there[source] for source in sources))
    limited = world.distances(sources, limit=3, reverse=True)
    assert np.array_equal(limited, np.where(back <= 3, back, np.inf))


@settings(max_examples=300)
@given(ruled_worlds(side=12), st.sampled_from([1, 1, 3]))
def test_a_route_and_a_walk_down_a_reverse_map_are_cheapest(made, count):
    world, maze, rng = made
    goals, (start,) = some_floor(world, rng, count), some_floor(world, rng, 1)
    best = rule_oracle.least_cost(maze.replace(start=start, goals=goals), world.moves)
    route, path = (
        world.route(start, goals),
        walk(world, world.distances(goals, reverse=True), start),
    )
    assert route.cost == pytest.approx(best)
    assert (route.found, route.goals) == (best < np.inf, tuple(goals))
    for way in (route.path, path) * route.found:
        assert (tuple(way[0]), tuple(way[-1]) in goals) == (start, True)
        assert cost_of(way, maze, world.moves) == pytest.approx(best)


@given(ruled_worlds())
def test_a_walk_ends_on_the_best_of_sources_with_start_values(made):
    world, maze, rng = made
    starts = {tile: rng.uniform(-2, 2) for tile in some_floor(world, rng, 8)}
    field = world.distances(starts, reverse=True)
    for start in [tile for tile in some_floor(world, rng, 5) if field[tile] < np.inf]:
        path = walk(world, field, start)
        total = cost_of(path, maze, world.moves) + starts[tuple(path[-1])]
        assert total == pytest.approx(field[start])


@given(worlds(), st.sampled_from([1, 2]))
def test_reverse_maps_and_several_goals_agree_with_single_routes_among_blocks(made, size):
    world, rng = made
    world.blocked &= size == 1
    goals, (start,) = some_floor(world, rng, 3), some_floor(world, rng, 1)
    best = min(world.route(start, goal, size).cost for goal in goals)
    assert world.route(start, np.array(goals), size).cost == pytest.approx(best)
    field = world.distances(goals, size=size, reverse=True)
    assert field[start] == pytest.approx(best)
    if best < np.inf and not any(world.blocked[goal] for goal in goals):
        steps = pairwise(map(tuple, walk(world, field, start, size).tolist()))
        prices = (dict(steps_from(world, world.blocked, a, size))[b] for a, b in steps)
        assert sum(prices) == pytest.approx(best)


@pytest.mark.parametrize("moves", [4, 6, 8])
def test_long_routes_across_links_agree_with_solve(moves):
    maze, rng = anahori.generate("cellular", size=80, seed=1), np.random.default_rng(1)
    world = World(maze, moves=moves)
    world.exits = rng.random((80, 80, 4)) < 0.95
    for count in range(12):
        start, *goals = some_floor(world, rng, 2 + count % 2)
        route = world.route(start, goals)
        assert route.cost == pytest.approx(anahori.solve(route.maze, moves=moves).cost)
        world.links.append(Link(*some_floor(world, rng, 2), count % 3))


@given(worlds())
def test_on_a_forward_map_a_unit_still_takes_its_lowest_neighbour(made):
    world, rng = made
    field = world.distances(some_floor(world, rng, 1))
    world.blocked[:], _ = False, world.exits if rng.random() < 0.5 else None
    for tile in some_floor(world, rng, 10):
        lowest = min(field[near] for near in [tile, *dict(steps_from(world, world.blocked, tile))])
        assert field[tuple(world.step(field, [tile])[0])] == lowest


def test_a_reverse_map_is_known_after_a_copy_or_when_said():
    world = World(Maze(np.ones((2, 3), bool), costs=[[1, 9, 1], [1, 1, 1]]), moves=4)
    field = world.distances([(0, 0)], reverse=True)
    twins = np.array(field), np.asarray(field, float), field + 1, pickle.loads(pickle.dumps(field))
    for twin in field, *twins:
        assert world.step(twin, [(0, 2)]).tolist() == [[1, 2]]
    assert world.step(field.tolist(), [(0, 2)], cheapest=True).tolist() == [[1, 2]]
    assert world.step(field, [(0, 2)], cheapest=False).tolist() == [[0, 1]]


@given(ruled_worlds(), st.booleans())
def test_a_crowd_takes_only_legal_steps_and_meets_no_one(made, blocks_own):
    world, maze, rng = made
    crowd = some_floor(world, rng, 12)
    world.blocked[tuple(np.transpose(crowd))] = blocks_own
    chase = world.distances(some_floor(world, rng, 1), reverse=True)
    for field in chase, world.flee(chase), rng.random(maze.shape):
        moved = list(map(tuple, world.step(field, crowd).tolist()))
        assert len(set(moved)) == len(crowd)
        for here, there in zip(crowd, moved, strict=True):
            steps = rule_oracle.successors(maze, world.moves, (here, (), False, ()))
            assert there in [here, *(step[0] for step in steps)]


def test_a_blocking_queue_follows_through_a_link():
    world, queue = World(parse("...#...")), [(0, 2), (0, 5), (0, 6)]
    world.links, world.blocked[0, [2, 5, 6]] = [Link((0, 5), (0, 2))], True
    assert world.step(world.distances([(0, 0)], reverse=True), queue)[:, 1].tolist() == [1, 2, 5]


@given(ruled_worlds())
def test_fleeing_leads_to_the_best_refuge_that_can_be_reached(made):
    world, _, rng = made
    world.costs[:] = 1
    chase = world.distances(some_floor(world, rng, 1))
    expected = world.distances(np.where(chase < np.inf, -1.2 * chase, np.inf), reverse=True)
    np.testing.assert_allclose(world.flee(chase), expected, atol=1e-4)


def test_a_monster_flees_through_a_free_portal():
    world = World(parse("...#......"))
    world.links = [Link((0, 2), (0, 4), 0), Link((0, 4), (0, 2), 0)]
    assert walk(world, world.flee(world.distances([(0, 0)])), (0, 1))[-1].tolist() == [0, 9]


def test_each_query_sees_the_rules_and_a_route_keeps_those_that_it_had():
    maze = parse("S.#.G").replace(links=[Link((0, 1), (0, 3), 2)])
    world, ends = World(maze), ((0, 0), (0, 4))
    links, first = world.links, world.route(*ends)
    assert (links, world.exits.all(), world.rules) == (list(maze.links), True, ("links",))
    links[0] = Link(np.array([0, 0]), [0, 3], 0)
    second = world.route(*ends)
    world.exits[0, 3, 3] = False
    third, twins = world.route(*ends), [copy.deepcopy(world), pickle.loads(pickle.dumps(world))]
    world.exits, world.links = None, ()
    assert [route.cost for route in (first, second, third)] == [4, 1, np.inf]
    assert [anahori.solve(route.maze).cost for route in (first, second, third)] == [4, 1, np.inf]
    assert (first.maze, links, world.rules) == (maze, [], ())
    for twin in twins:
        assert not twin.route(*ends).found
        twin.exits[0, 3] = True
        assert twin.route(*ends).cost == 1
        twin.floor[0, 3] = False
        assert (twin.route(*ends).found, twin.snapshot().links) == (False, ())


def test_threads_may_share_a_world_with_rules():
    world, rng = World(anahori.generate("dungeon", seed=1), moves=6), np.random.default_rng(1)
    world.links = [Link(*some_floor(world, rng, 2), 0) for _ in range(20)]
    tiles = some_floor(world, rng, 40)

    def turn(tile):
        chase = world.distances([tile], reverse=True)
        return world.route(tile, tiles[:2]).path.tolist(), world.step(chase, tiles).tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(turn, tiles)) == list(map(turn, tiles))


@pytest.mark.parametrize(("moves", "end"), [(4, (1, 3)), (8, (1, 2)), (6, (1, 2))])
def test_a_route_ends_beside_a_wall(moves, end):
    world = World(parse("#####\n....."), moves=moves)
    assert world.route((1, 0), (0, 3), beside=True).goal == end
    world.blocked[end] = True
    assert not world.route((1, 0), (0, 3), beside=True).found
    assert world.route(end, (0, 3), beside=True).steps == 0


def test_beside_several_tiles_for_a_large_unit_and_where_there_is_no_room():
    world = World(parse("......###\n......###\n......###"), moves=4)
    assert world.route((0, 0), [(2, 6), (0, 8)], size=2, beside=True).goal == (1, 4)
    assert world.route((0, 0), (0, 0), beside=True).steps == 1
    for route in world.route((0, 0), (1, 7), beside=True), world.route((0, 0), []):
        assert (route.found, str(route)[0]) == (False, "S")


def with_rule(name):
    world = World(parse("...\n..."), moves=6 if name == "moves=6" else 8)
    world.exits[1, 2, 0] = name != "exits"
    world.links = [Link((0, 0), (1, 2))] * (name == "links")
    return world


@pytest.mark.parametrize("name", ["exits", "links", "moves=6"])
def test_what_cannot_honour_a_rule_names_it(name):
    world = with_rule(name)
    for call in (
        lambda: world.route((0, 0), (0, 1)).waypoints(),
        lambda: world.route((0, 0), (0, 1), size=2),
        lambda: world.distances([(0, 0)], size=2),
        lambda: world.flee(world.costs, size=2),
        lambda: world.step(world.costs, [(0, 0)], size=2),
    ):
        with pytest.raises(MazeError, match=name):
            call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda w: World(w.snapshot().replace(ice=w.floor)), "`ice`"),
        (lambda w: World(w.snapshot(), moves=Moves(turn_cost=1)), "`turn_cost`"),
        (lambda w: World(w.snapshot(), moves=Moves(offsets=[(1, 2)])), "`offsets`"),
        (lambda w: setattr(w, "exits", w.floor), "`exits` must be"),
        (lambda w: setattr(w, "links", Link((0, 0), (0, 1))), "list of 'Link'"),
        (lambda w: setattr(w, "links", [Link((0, 0), (0, 3))]), "target .* outside"),
        (lambda w: (w.links.append((0, 1)), w.distances([])), "list of 'Link'"),
        (lambda w: (w.links.append(Link((0, 0), (0, 1), -1)), w.snapshot()), "cost must be"),
        (lambda w: w.route((0, 0), [(0, 1), (1, 1)]), "on a wall.*beside=True"),
        (lambda w: w.route((0, 0), (0, 3), beside=True), "outside"),
        (lambda w: w.route((0, 0), None), "whole numbers"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(MazeError, match=cause):
        call(World(parse("...\n.#.")))
