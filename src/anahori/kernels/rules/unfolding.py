"""The states that can be reached, as a stored graph: for other searches, and for going backward."""

import numpy as np
from numpy.typing import NDArray

from ..graph.adjacency import Digraph
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed
from ..runtime.jit import kernel
from .steps import Floats, Found, Numbers
from .successors import TOO_MANY, Space, end_at, list_successors


@kernel
def unfold(
    space: Space,
    sources: NDArray[np.int64],
    numbers: Numbers,
    graph: Digraph,
    costs: Floats,
    found: Found,
    interrupt: Interrupt,
) -> int:
    """Number the states breadth first, and fill in their arcs. Returns their count or `TOO_MANY`.

    `numbers` begins as zeros, and gets 1 + each state's number. `graph.edges` gets the states in
    their order.
    """
    (first, targets, states), count, used = graph, 0, 0
    for source in sources:
        if not numbers[source]:
            states[count], numbers[source], count = source, count + 1, count + 1
    done = 0
    while done < count and not should_stop(interrupt, done):
        state, first[done], done = signed(states[done]), used, done + 1
        listed = 0 if end_at(space, state) else list_successors(space, state, found)
        if listed == TOO_MANY or used + listed > len(targets):
            return TOO_MANY
        for index in range(listed):
            successor = found.states[index]
            if not numbers[successor]:
                states[count], numbers[successor], count = successor, count + 1, count + 1
            targets[used], costs[used], used = numbers[successor] - 1, found.costs[index], used + 1
    first[count] = used
    return count
