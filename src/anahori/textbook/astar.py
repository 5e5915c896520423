"""A* (Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost
paths", 1968). It is `dijkstra` with another priority: the cost so far plus an estimate.
"""

from heapq import heappop, heappush

from .graph import Graph, Position, path_to


def astar(graph: Graph[Position], start: Position, goal: Position) -> list[Position] | None:
    """A cheapest path, or None. The least cost so far plus estimated cost left goes first."""
    frontier = [(0.0, 0.0, start)]
    came_from = {start: start}
    cost_so_far = {start: 0.0}
    visited = set()
    while frontier:
        _, _, position = heappop(frontier)
        if position == goal:
            return path_to(position, came_from)
        if position in visited:
            continue  # It was pushed again at a lower cost.
        visited.add(position)
        for neighbour in graph.neighbours(position):
            cost = cost_so_far[position] + graph.cost(position, neighbour)
            if neighbour not in cost_so_far or cost < cost_so_far[neighbour]:
                came_from[neighbour] = position
                cost_so_far[neighbour] = cost
                left = graph.estimate(neighbour, goal)
                # Of equals any may go first. The nearer to the goal is a good choice.
                heappush(frontier, (cost + left, left, neighbour))
    return None
