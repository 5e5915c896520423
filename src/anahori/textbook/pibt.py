"""PIBT, priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, "Priority
inheritance with backtracking for iterative multi-agent path finding", 2022). It is not a search,
but one step for many agents.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from .graph import Position


def pibt(
    neighbours: Callable[[Position], Iterable[Position]],
    positions: Sequence[Position],
    distances: Sequence[Mapping[Position, float]],
) -> list[Position]:
    """Each agent's next position. No two share one or swap, and earlier agents choose first.

    `distances` has, for each agent, the distance from every position to its goal.

    >>> ring = lambda place: [(place - 1) % 4, (place + 1) % 4]
    >>> to_2, to_1 = {0: 2, 1: 1, 2: 0, 3: 3}, {0: 1, 1: 0, 2: 1, 3: 2}
    >>> pibt(ring, [0, 1], [to_2, to_1])  # The first pushes the second off its goal.
    [1, 2]
    """
    standing = {position: agent for agent, position in enumerate(positions)}
    chosen: dict[int, Position] = {}
    claimed: set[Position] = set()

    def move(agent: int, pusher_at: Position | None) -> bool:
        here = positions[agent]
        for there in sorted([here, *neighbours(here)], key=lambda place: distances[agent][place]):
            if there in claimed or there == pusher_at:
                continue
            chosen[agent] = there
            claimed.add(there)
            other = standing.get(there)
            # One that is in the way inherits the turn. If it cannot move, try the next best.
            if other is None or other in chosen or move(other, here):
                return True
        chosen[agent] = here
        return False

    for agent in range(len(positions)):
        if agent not in chosen:
            move(agent, None)
    return [chosen[agent] for agent in range(len(positions))]
