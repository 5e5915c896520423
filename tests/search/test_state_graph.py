"""The graph of states, on arcs that lead one way and states that share a place."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse import csgraph

from anahori.kernels.graph.adjacency import Digraph
from anahori.search.state_graph import StateGraph


@st.composite
def graphs(draw):
    """A graph with two states on each place, and its arcs' costs as a matrix with 0 for none."""
    rng, count = np.random.default_rng(draw(st.integers(0, 10**6))), draw(st.integers(1, 20))
    prices = rng.uniform(0.1, 5, (count, count)) * (rng.random((count, count)) < 0.2)
    matrix = sparse.csr_matrix(prices)
    arcs = Digraph(matrix.indptr, matrix.indices, np.arange(matrix.nnz, dtype=np.int32))
    return StateGraph(arcs, matrix.data, np.arange(count, dtype=np.int32) // 2), prices


@given(graphs())
def test_costs_agree_with_scipy_in_both_directions(case):
    graph, prices = case
    sources = [0, graph.count // 2]
    for states, matrix in (graph, prices), (graph.reversed(), prices.T):
        for method, unweighted in ("dijkstra", False), ("bfs", True):
            truth = csgraph.dijkstra(sparse.csr_matrix(matrix), True, sources, False, unweighted)
            expected = np.nan_to_num(truth.min(axis=0), posinf=-1)
            np.testing.assert_allclose(states.search(method, sources).costs, expected)


@given(graphs())
def test_a_route_and_its_trace_lie_on_places(case):
    graph, prices = case
    goal, matrix = graph.count - 1, sparse.csr_matrix(prices)
    steps = np.nan_to_num(csgraph.dijkstra(matrix.T, indices=goal, unweighted=True), posinf=99)
    explored = graph.search("astar", [0], [goal], fewest_steps=steps.astype(np.int32), trace=True)
    costs, parents = csgraph.dijkstra(matrix, indices=0, return_predecessors=True)
    states = [goal] if np.isfinite(costs[goal]) else []
    while states and states[0]:
        states.insert(0, parents[states[0]])
    assert graph.path(explored, explored.goal).tolist() == [state // 2 for state in states]
    assert not states or explored.costs[goal] == pytest.approx(costs[goal])
    trace = graph.trace(explored)
    assert len(trace.visited) == explored.expanded
    assert set(trace.places.tolist()) <= set(graph.places.tolist())
