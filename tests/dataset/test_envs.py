"""The Gymnasium environments."""

import copy
import pickle
import re
import runpy
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import anahori
from anahori import MazeError
from anahori.catalog.generators import GENERATORS
from anahori.envs import MazeVectorEnv
from support import ROOT

ID = "anahori.envs:anahori/Maze-v0"
MOVES = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)])
HELD_OUT = {"cells": 4, "split": "test", "splits": {"train": 0.9, "test": 0.1}}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [{}, {"view": "local", "reward": "shaped", "cells": (3, 5)}, {"view": "pixels", **HELD_OUT}],
)
def test_check_env(options):
    check_env(gymnasium.make(ID, render_mode="rgb_array", **options).unwrapped)


@pytest.mark.parametrize(
    "options",
    [{"method": method, "size": 21} for method in GENERATORS if method != "ice"]
    + [{"cells": 3, "ends": "border", "view": "local", "radius": 2}]
    + [{"mask": ["##.#", "##.#"], "cells": (4, 8), "view": "local"}],
)
def test_an_episode_follows_the_rules(options):
    env, rng = gymnasium.make(ID, reward="shaped", **options), np.random.default_rng(0)
    seen, info = env.reset(seed=4)
    settings = {"method": "backtracker", "ends": "random", **options}
    radius = settings.pop("radius", 3) if settings.pop("view", None) else None
    maze = anahori.generate(seed=info["maze_seed"], **settings)
    assert env.unwrapped.maze == maze
    field, place, total = anahori.distances(maze, maze.goals), maze.start, 0
    assert info["optimal_steps"] == anahori.solve(maze).steps
    terminated = False
    while True:
        planes = np.zeros((3, *maze.floor.shape), np.uint8)
        planes[0], planes[1][place], planes[2][maze.goals[0]] = maze.floor, 1, 1
        if radius:
            planes = np.pad(planes, [(0, 0), (radius, radius), (radius, radius)])
            planes = planes[:, place[0] :, place[1] :][:, : 2 * radius + 1, : 2 * radius + 1]
        planes[0] ^= 1
        assert np.array_equal(seen, planes)
        assert (tuple(info["position"]), info["distance"]) == (place, field[place])
        assert terminated == (place == maze.goals[0])
        if terminated:
            break
        around = np.pad(field, 1, constant_values=-1)[*(MOVES + place + 1).T]
        action = rng.integers(4) if rng.random() < 0.5 else np.argmax(around == field[place] - 1)
        before, place = place, tuple(MOVES[action] + place) if around[action] >= 0 else place
        seen, reward, terminated, truncated, info = env.step(action)
        gain = (field[before] - field[place]) / info["optimal_steps"]
        assert (reward, truncated) == (pytest.approx(gain + terminated), False)
        total += reward
    assert total == pytest.approx(2)


def test_each_reset_draws_a_new_maze_and_time_runs_out():
    env = gymnasium.make(ID, cells=8, max_steps=3, ends="farthest")
    assert len({env.reset(seed=None if n else 0)[0].tobytes() for n in range(20)}) == 20
    assert [env.step(0)[1:4] for _ in range(3)] == [(0, False, n == 2) for n in range(3)]
    assert len({gymnasium.make(ID).reset()[1]["maze_seed"] for _ in range(3)}) == 3
    for twin in copy.deepcopy(env.unwrapped), pickle.loads(pickle.dumps(env.unwrapped)):
        assert data_equivalence(twin.reset(), copy.deepcopy(env.unwrapped).reset())


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options",
    [
        {"cells": 2, "max_steps": 9},
        {"cells": 3, "view": "local", "reward": "shaped", "max_episode_steps": 12},
        {"dataset": "d", "split": "test", "max_steps": 15},
        {**HELD_OUT, "view": "pixels", "max_steps": 30},
    ],
)
def test_the_vector_environment_agrees_with_single_ones(mode, options):
    if "dataset" in options:
        anahori.write_dataset("d", count=20, cells=3, seed=1, split="train=0.5,test=0.5")
    native = gymnasium.make_vec(ID, num_envs=7, autoreset_mode=mode, **options)
    singles = gymnasium.make_vec(ID, 7, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, MazeVectorEnv)
    assert native.observation_space == singles.observation_space
    assert native.action_space == singles.action_space
    assert native.metadata["autoreset_mode"] is mode

    def both(call):
        found, expected = call(native), call(singles)
        assert data_equivalence(found, expected, exact=True)
        return found

    rng, ends = np.random.default_rng(0), np.zeros(2)
    for seed in 5, None, [3, None, 3, 9, None, 2**63, 0]:
        both(lambda env, seed=seed: env.reset(seed=seed))
        for actions in rng.integers(4, size=(80, 7)):
            _, _, terminated, truncated, _ = both(lambda env, a=actions: env.step(a))
            ends += terminated.sum(), truncated.sum()
            mask = terminated | truncated
            if mask.any() and (mode is AutoresetMode.DISABLED or rng.random() < 0.2):
                both(lambda env, mask=mask: env.reset(options={"reset_mask": mask}))
    assert ends.min() > 3


def test_a_split_gives_all_its_mazes_and_no_other():
    anahori.write_dataset("d", count=40, cells=4, seed=0, split="train=0.75,test=0.25")
    test = anahori.read_dataset("d", split="test")
    for source in {"dataset": "d", "split": "test"}, {"dataset": test}:
        env, seen = gymnasium.make(ID, **source), {}
        for n in range(120):
            seen[env.reset(seed=None if n else 0)[1]["maze_seed"]] = None
            assert env.unwrapped.maze in list(test)
        assert seen.keys() == set(test.seeds())
    assert gymnasium.make(ID, cells=4).reset(seed=0)[1]["maze_seed"] not in (
        anahori.read_dataset("d").seeds()
    )
    with pytest.raises(MazeError, match="give `split`"):
        gymnasium.make(ID, dataset="d")


@pytest.mark.parametrize("options", [{"cells": 4}, {"size": (10, 9), "ends": "border"}])
def test_generated_mazes_keep_to_a_datasets_split(options):
    shares = {"test": 0.2, "train": 0.8}
    anahori.write_dataset("d", count=500, seed=0, split=shares, **options)
    for split in shares:
        envs = gymnasium.make_vec(ID, num_envs=3000, split=split, splits=shares, **options)
        seen, info = envs.reset(seed=1)
        layouts = {(walls == 0).tobytes() for walls in seen[:, 0]}
        for name in shares:
            stored = {maze.floor.tobytes() for maze in anahori.read_dataset("d", split=name)}
            assert len(stored & layouts) > 80 if name == split else not stored & layouts
        again = anahori.generate("backtracker", seed=info["maze_seed"][0], **options)
        assert np.array_equal(again.floor, seen[0, 0] == 0)


def test_a_split_without_a_layout_is_refused():
    def plays(split):
        try:
            return bool(gymnasium.make(ID, cells=2, split=split, splits="a=0.5,b=0.5").reset())
        except MazeError as error:
            return "use a larger size" not in str(error)

    assert plays("a") != plays("b")  # All mazes of 2×2 cells are turns of one.


def test_once_plays_each_row_and_then_stops():
    seeds = anahori.write_dataset("d", count=9, cells=3, seed=0).seeds().tolist()
    env = gymnasium.make(ID, dataset="d", order="once")
    for seed_of in lambda n: n, lambda n: None if n else 0:
        assert [env.reset(seed=seed_of(n))[1]["maze_seed"] for n in range(9)] == seeds
        assert env.reset()[1]["exhausted"]
        for call in env.reset, lambda: env.step(0):
            with pytest.raises(MazeError, match="all 9 mazes"):
                call()
    check_env(gymnasium.make(ID, dataset="d", order="once").unwrapped, skip_render_check=True)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("count", [4, 30])
def test_once_across_a_vector_environment(mode, count):
    dataset = anahori.write_dataset("d", count=23, cells=3, seed=0)
    options = {"dataset": dataset, "order": "once", "max_steps": 9, "autoreset_mode": mode}
    envs, rng, played = gymnasium.make_vec(ID, count, **options), np.random.default_rng(0), []
    _, info = envs.reset(seed=1)
    for actions in rng.integers(4, size=(80, count)):
        _, _, terminated, truncated, info = envs.step(actions)
        ended = terminated | truncated
        played += info.get("final_info", info)["maze_seed"][ended].tolist()
        if mode is AutoresetMode.DISABLED and ended.any():
            envs.reset(options={"reset_mask": ended})
    assert info["exhausted"].all()
    assert sorted(played) == sorted(dataset.seeds())


@pytest.mark.parametrize("shard_size", [4, 50])
def test_once_across_separate_environments_with_shares(shard_size):
    dataset = anahori.write_dataset("d", count=23, cells=3, seed=0, shard_size=shard_size)
    options = [{"dataset": dataset.share(n, 4), "order": "once", "max_steps": 9} for n in range(4)]
    envs = gymnasium.vector.SyncVectorEnv([lambda o=o: gymnasium.make(ID, **o) for o in options])
    (_, info), rng, played = envs.reset(seed=1), np.random.default_rng(0), []
    while not info["exhausted"].all():
        _, _, terminated, truncated, info = envs.step(rng.integers(4, size=4))
        played += info["maze_seed"][terminated | truncated].tolist()
    assert sorted(played) == sorted(dataset.seeds())

    def step_on():
        for _ in range(1000):
            envs.step([0] * 4)

    with pytest.raises(MazeError, match="played once"):
        step_on()


def test_reset_plays_a_given_maze():
    env, twin = (gymnasium.make(ID, cells=3) for _ in range(2))
    maze, small = anahori.generate(cells=3, seed=5), anahori.parse("S.G")
    _, info = env.reset(seed=1, options={"maze": maze})
    assert env.unwrapped.maze == maze
    assert (info["optimal_steps"], info["maze_seed"]) == (anahori.solve(maze).steps, -1)
    assert env.reset(options={"maze": small})[0][0].sum() == 7 * 7 - 3
    assert [env.step(3)[2] for _ in range(2)] == [False, True]
    assert data_equivalence(env.reset(), twin.reset(seed=1))
    envs = gymnasium.make_vec(ID, num_envs=2, cells=3)
    assert envs.reset(options={"maze": [small, maze]})[1]["distance"][0] == 2
    envs.reset(options={"maze": small, "reset_mask": np.array([False, True])})
    assert envs.step([3, 3])[4]["distance"].tolist() == [1, 1]
    for options, cause in (
        ({"mase": maze}, "no option 'mase'"),
        ({"maze": "S.G"}, "must be a Maze"),
        ({"maze": anahori.parse("S#G")}, "no route"),
        ({"maze": anahori.parse("GS.G")}, "one goal"),
        ({"maze": anahori.generate(cells=4)}, "larger `size`"),
        ({"maze": small.replace(costs=[[1, 2, 1]])}, "costs=None"),
        ({"maze": small.replace(ice=small.floor)}, "ice=None"),
    ):
        for each in env, envs:
            with pytest.raises(MazeError, match=cause):
                each.reset(options=options)


@pytest.mark.parametrize(("cells", "scale"), [(2, 13), (8, 4), ((3, 40), 1)])
def test_pixels_are_those_of_a_batch_enlarged(cells, scale):
    dataset = anahori.write_dataset("d", count=1, cells=cells, seed=1)
    seen, _ = gymnasium.make(ID, dataset=dataset, view="pixels").reset()
    expected = next(dataset.batches()).pixels()[0].repeat(scale, 0).repeat(scale, 1)
    assert np.array_equal(seen[: expected.shape[0], : expected.shape[1]], expected)
    assert seen.sum() == expected.sum()
    assert all(side >= 36 and side % 8 == 4 for side in seen.shape[:2])


def test_frames_show_the_agent_move():
    env = gymnasium.make_vec(ID, num_envs=4, cells=4, render_mode="rgb_array")
    _, before = env.reset(seed=[1] * 4)
    first, after = env.render(), env.step([0, 1, 2, 3])[4]
    has_moved = (before["position"] != after["position"]).any(axis=1).tolist()
    assert [
        not np.array_equal(*pair) for pair in zip(first, env.render(), strict=True)
    ] == has_moved
    assert (first[0].shape, first[0].dtype) == ((288, 288, 3), np.uint8)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"grid": "hex"}, "square tiles only"),
        ({"view": "near"}, "unknown `view`"),
        ({"radius": 2}, "local"),
        ({"reward": "dense"}, "unknown `reward`"),
        ({"max_steps": 0}, "`max_steps`"),
        ({"split": "test"}, "give `dataset`"),
        ({"splits": "train=0.9,test=0.1"}, "give `split`"),
        ({**HELD_OUT, "split": "val"}, "one of train, test"),
        ({"order": "once"}, "give `dataset`"),
        ({"order": "twice"}, "unknown `order`"),
        ({"dataset": "d", "cells": 5}, "leave out `cells`"),
        ({"autoreset_mode": "never"}, "NextStep"),
        ({"cells": 500, "num_envs": 1024}, "limited"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(MazeError, match=cause):
        gymnasium.make_vec(ID, **options)


def test_bad_steps_change_nothing():
    env = gymnasium.make_vec(ID, num_envs=2, max_steps=1, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded):
        env.step([0, 0])
    env.reset()
    for actions in [0, 4], [-1, 0], [0.5, 1], [0], [[0, 1]]:
        with pytest.raises(MazeError, match="action"):
            env.step(actions)
    assert env.step([0, 0])[3].all()
    with pytest.raises(ResetNeeded):
        env.step([0, 0])


def test_without_gymnasium_the_import_names_the_extra():
    program = "import sys; sys.modules['gymnasium'] = None; import anahori.envs"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'pip install ".[gym]"' in result.stderr


def test_the_example_agent_learns(capsys):
    runpy.run_path(str(ROOT / "examples" / "q_learning.py"), run_name="__main__")
    solved = [int(share) for share in re.findall(r"(\d+)% solved", capsys.readouterr().out)]
    assert solved[0] < 20
    assert solved[-1] > 90
