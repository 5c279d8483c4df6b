"""Every open tour of a small board from a given start, by backtracking that sees dead ends early.

A square's links are its neighbours that are still to be left. With only one, it must come last.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array, Mask
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import inline_kernel, kernel
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.graph import NOBODY, Graph, degrees

SLICE, BATCH = 100_000, 64  # moves tried, and tours found, between looks at the clock
STUCK = -2


class Walk(NamedTuple):
    graph: Graph
    route: Array
    next_arc: Array  # by step
    last: Array  # by step: the vertex that must end the tour, if one is known by then
    visited: Mask
    links: Array
    step: Array  # -1 once all is tried


@inline_kernel
def _link(walk: Walk, vertex: int, change: int) -> None:
    for arc in range(walk.graph.first[vertex], walk.graph.first[vertex + 1]):
        walk.links[walk.graph.to[arc]] += change


@inline_kernel
def _last_after(walk: Walk, step: int, there: int) -> int:
    """The vertex that must end the tour after this move, NOBODY, or STUCK."""
    here, last = walk.route[step], int(walk.last[step])
    if there == last and step + 2 < len(walk.route):
        return STUCK
    for arc in range(walk.graph.first[here], walk.graph.first[here + 1]):
        other = walk.graph.to[arc]
        if other != there and not walk.visited[other] and walk.links[other] < 2:
            if walk.links[other] == 0 or (last != NOBODY and last != other):
                return STUCK
            last = other
    return last


@inline_kernel
def _enter(walk: Walk, step: int, vertex: int, last: int) -> None:
    walk.route[step], walk.last[step], walk.step[0] = vertex, last, step
    walk.next_arc[step], walk.visited[vertex] = walk.graph.first[vertex], True
    _link(walk, vertex, -1)


@kernel
def _walk_on(walk: Walk, tours: Array) -> int:
    """Returns how many rows of `tours` it has filled."""
    found = 0
    for _ in range(SLICE):
        step = walk.step[0]
        if step < 0 or found == len(tours):
            break
        here, arc = walk.route[step], walk.next_arc[step]
        if arc < walk.graph.first[here + 1]:
            walk.next_arc[step] += 1
            there = walk.graph.to[arc]
            last = STUCK if walk.visited[there] else _last_after(walk, step, there)
            if last != STUCK:
                _enter(walk, step + 1, there, last)
            continue
        if step + 1 == len(walk.route):
            for each in range(step + 1):
                tours[found, each] = walk.route[each]
            found += 1
        walk.visited[here], walk.step[0] = False, step - 1
        _link(walk, here, 1)
    return found


def tours_from_start(board_graph: BoardGraph, budget: Budget) -> Iterator[Array]:
    """In batches, a tour to a row. The puzzle has a start, perhaps a target, and no other rule."""
    graph, count = board_graph.graph, board_graph.count
    start, target = (*board_graph.ends, NOBODY)[:2]
    route, next_arc, last = np.zeros((3, count), np.int32)
    visited, step = np.zeros(count, np.bool_), np.zeros(1, np.int64)
    walk = Walk(graph, route, next_arc, last, visited, degrees(graph), step)
    _enter(walk, 0, start, target)
    while step[0] >= 0:
        budget.check()
        tours = np.empty((BATCH, count), np.int32)
        yield tours[: _walk_on(walk, tours)]
