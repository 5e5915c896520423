"""What the graphs of both kinds of maze say of steps and their costs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.errors import MazeError
from ..model.messages import Message

LEAVES = Message("leaves the maze; step to a neighbour")
GIVEN_TO = {
    method: Message("the position given to `graph.{}`", method)
    for method in ("neighbours", "around", "cost", "estimate")
}
"""What an error calls a bad argument of each method."""
JUMPS = Message("is not one move; step to a neighbour")


def refuse_first(path: NDArray[Any], name: str, faults: dict[Message, NDArray[np.bool_]]) -> None:
    """Refuse the first step of `path` that has any of `faults`, for the first that it has."""
    table = np.array(list(faults.values()))
    if table.any():
        index = int(table.any(axis=0).argmax())
        a, b = (tuple(end) if path.ndim == 2 else end for end in path[index : index + 2].tolist())
        fault = list(faults)[table[:, index].argmax()]
        raise MazeError("step {} of {}, from {} to {}, {}", index + 1, name, a, b, fault)


def first_dearest(costs: NDArray[Any], least_step: float) -> int:
    """The first place with the greatest cost. Sums of decimal costs round, so near ones tie."""
    most = costs.max()
    return int((costs >= most - min(most * 1e-13, least_step * 1e-6)).argmax())
