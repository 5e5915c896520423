"""The episodes in some mazes. The single environment is the case of one, so the two agree."""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ..files.writing import to_image
from ..kernels.training.episodes import FULL_VIEW, Outcome, Rules, State, next_seeds, step_all
from ..model.errors import MazeError, whole_number
from ..model.maze import Maze
from .maze_supply import maze_supply

Indices = NDArray[np.int64]

ACTIONS = 4
MAX_TILES = 200_000_000
"""Of all mazes together, and of all observations. Each takes about 20 bytes."""
MAX_STEPS = 2**62
METADATA = {"render_modes": ["rgb_array"], "render_fps": 10}
_DEFAULT_RADIUS, _STEPS_PER_TILE, _FRAME_PIXELS = 3, 4, 512


class Episodes:
    """Each of `count` agents has its own random state, which decides its series of mazes.

    Making mazes one by one would cost far more than the steps. So each agent has its next maze
    waiting, and all those that were used up are replaced in one batch.
    """

    def __init__(
        self,
        count: int,
        *,
        view: str = "full",
        radius: int | None = None,
        reward: str = "sparse",
        max_steps: int | None = None,
        **options: Any,
    ) -> None:
        if reward not in ("sparse", "shaped"):
            raise MazeError("unknown `reward` {!r}; choose from sparse, shaped", reward)
        radius, self._mazes = _checked_radius(view, radius), maze_supply(**options)
        size = self._mazes.spec.shape.height, self._mazes.spec.shape.width
        self._seen = (3, *size) if radius == FULL_VIEW else (3, 2 * radius + 1, 2 * radius + 1)
        if count * max(size[0] * size[1], self._seen[1] * self._seen[2]) > MAX_TILES:
            raise MazeError(
                "the mazes or views are limited to {:,} tiles in all; "
                "use smaller ones, or lower `num_envs`",
                MAX_TILES,
            )
        if max_steps is None:
            max_steps = _STEPS_PER_TILE * size[0] * size[1]
        max_steps = whole_number(max_steps, "max_steps", 1, MAX_STEPS)
        self.rules = Rules(radius, reward == "shaped", max_steps)
        self._rngs, self._has_next = np.zeros(count, np.uint64), np.zeros(count, np.bool_)
        self._state: State | None = None

    @property
    def state(self) -> State:
        if self._state is None:
            raise ResetNeeded("there is no maze yet; call reset first")
        return self._state

    @property
    def has_begun(self) -> bool:
        return self._state is not None

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, self._seen, np.uint8)

    def seed(self, index: int, seed: int) -> None:
        # Inverted, or seed 0 would deal the very mazes of the dataset with seed 0.
        self._rngs[index], self._has_next[index] = ~int(seed) % 2**64, False

    def begin(self, chosen: Indices) -> None:
        """Put the `chosen` agents into their next mazes. The first call must choose all."""
        if not self._has_next[chosen].all():
            used = np.flatnonzero(~self._has_next)
            made = self._mazes.first_states(next_seeds(self._rngs, used))
            if self._state is None:
                self._next, self._state = made, deepcopy(made)
            _copy_rows(made, slice(None), self._next, used)
            self._has_next[:] = True
        _copy_rows(self._next, chosen, self.state, chosen)
        self._has_next[chosen] = False

    def step(self, actions: NDArray[np.int64], waits: NDArray[np.bool_]) -> Outcome:
        """Move each agent that does not wait. The arrays are new, so callers may keep them."""
        return self._step(self.state, actions, waits)

    def observe(self, chosen: Indices | slice = slice(None)) -> NDArray[np.uint8]:
        state = State._make(part[chosen] for part in self.state)
        count = len(state.seeds)
        return self._step(state, np.zeros(count, np.int64), np.ones(count, np.bool_)).observations

    def info(self) -> dict[str, NDArray[np.int64]]:
        state = self.state
        return {
            "optimal_steps": state.optimal_steps.copy(),
            "distance": state.remaining.copy(),
            "position": state.positions.copy(),
            "maze_seed": state.seeds.copy(),
        }

    def maze(self, index: int) -> Maze:
        """An agent's maze, with the start where the agent now is."""
        state = self.state
        floor = state.walls[index] == 0
        return Maze(floor, start=state.positions[index], goals=[state.goals[index]])

    def frame(self, index: int) -> NDArray[np.uint8]:
        maze = self.maze(index)
        scale = max(1, min(32, _FRAME_PIXELS // max(maze.floor.shape)))
        return np.array(to_image(maze, style="tiles", scale=scale))

    def _step(self, state: State, actions: NDArray[np.int64], waits: NDArray[np.bool_]) -> Outcome:
        count = len(actions)
        outcome = Outcome(
            observations=np.zeros((count, *self._seen), np.uint8),
            rewards=np.zeros(count),
            terminated=np.zeros(count, np.bool_),
            truncated=np.zeros(count, np.bool_),
        )
        step_all(state, self.rules, actions, waits, outcome)
        return outcome


def _copy_rows(source: Any, rows: Indices | slice, target: Any, places: Indices) -> None:
    """Copy some mazes from one `State` to another."""
    for given, held in zip(source, target, strict=True):
        held[places] = given[rows]


def checked_actions(actions: Any, shape: tuple[int, ...]) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.shape != shape:
        raise MazeError("the actions must have the shape {}, not {}", shape, array.shape)
    # As an unsigned number, a negative one is too large as well.
    if array.dtype.kind not in "iu" or array.astype(np.uint64).max() >= ACTIONS:
        raise MazeError("an action is a whole number: 0 for up, 1 down, 2 left or 3 right")
    return array.astype(np.int64).reshape(-1)


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "rgb_array"):
        raise MazeError('`render_mode` is "rgb_array" or None, not {!r}', mode)
    return mode


def _checked_radius(view: str, radius: int | None) -> int:
    if view == "local":
        return whole_number(_DEFAULT_RADIUS if radius is None else radius, "radius", 1, 5000)
    if view != "full":
        raise MazeError("unknown `view` {!r}; choose from full, local", view)
    if radius is not None:
        raise MazeError("`radius` is the reach of a local view; give `view='local'` too")
    return FULL_VIEW
