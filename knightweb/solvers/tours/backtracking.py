"""Plain backtracking, and the same in Warnsdorff's order. These are for learning from."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.puzzle.traces import ADVANCE, DEAD_END, RETREAT, WEIGH
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import (
    EXHAUSTED,
    FOUND,
    PAUSED,
    Recorder,
    inline_kernel,
    kernel,
    no_alloc_kernel,
    record,
    resume,
)
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.pins import Pins
from knightweb.solvers.tours.graph import MOST_MOVES, NOBODY, Graph, adjacent

SLICE = 200_000


class Backtracker(NamedTuple):
    graph: Graph
    places: Array
    route: Array
    visited: Array
    untried: Array  # for each step, the moves not yet tried from it, the next one last
    untried_count: Array
    length: Array
    pinned_vertex: Array  # by step
    pinned_step: Array  # by vertex
    closed: bool
    warnsdorff: bool


@inline_kernel
def _allowed(attempt: Backtracker, vertex: int, step: int) -> bool:
    unpinned = attempt.pinned_vertex[step] == NOBODY and attempt.pinned_step[vertex] == NOBODY
    return not attempt.visited[vertex] and bool(unpinned or attempt.pinned_step[vertex] == step)


@inline_kernel
def _onward_moves(attempt: Backtracker, vertex: int) -> int:
    moves = 0
    for arc in range(attempt.graph.first[vertex], attempt.graph.first[vertex + 1]):
        if not attempt.visited[attempt.graph.to[arc]]:
            moves += 1
    return moves


@inline_kernel
def queue_move(untried: Array, weights: Array, listed: int, vertex: int, weight: int) -> None:
    """Insert it among the first `listed` moves, which are tried from the last and lightest."""
    slot = listed
    while slot > 0 and weights[slot - 1] <= weight:
        weights[slot], untried[slot] = weights[slot - 1], untried[slot - 1]
        slot -= 1
    weights[slot], untried[slot] = weight, vertex


@no_alloc_kernel
def _visit(attempt: Backtracker, here: int, weights: Array, trace: Recorder) -> None:
    """Move to a square and list the moves from it; Warnsdorff tries the fewest exits first."""
    step, listed = attempt.length[0], 0
    attempt.route[step], attempt.visited[here] = here, True
    attempt.length[0] += 1
    record(trace, ADVANCE, attempt.places[here], step)
    for arc in range(attempt.graph.first[here], attempt.graph.first[here + 1]):
        there = attempt.graph.to[arc]
        if step + 1 == len(attempt.route) or not _allowed(attempt, there, step + 1):
            continue
        weight = 0
        if attempt.warnsdorff:
            weight = _onward_moves(attempt, there)
            record(trace, WEIGH, attempt.places[there], weight)
        queue_move(attempt.untried[step], weights, listed, there, weight)
        listed += 1
    attempt.untried_count[step] = listed
    if not listed and not _complete(attempt):
        record(trace, DEAD_END, attempt.places[here], step)


@inline_kernel
def _complete(attempt: Backtracker) -> bool:
    if attempt.length[0] < len(attempt.route):
        return False
    return not attempt.closed or adjacent(attempt.graph, attempt.route[-1], attempt.route[0])


@kernel
def _backtrack(attempt: Backtracker, first: int, trace: Recorder) -> int:
    weights = np.empty(MOST_MOVES, np.int64)
    if not attempt.length[0]:
        if not _allowed(attempt, first, 0):
            return EXHAUSTED
        _visit(attempt, first, weights, trace)
    for _ in range(SLICE):
        if _complete(attempt):
            return FOUND
        step = attempt.length[0] - 1
        if attempt.untried_count[step]:
            attempt.untried_count[step] -= 1
            there = attempt.untried[step, attempt.untried_count[step]]
            _visit(attempt, there, weights, trace)
            continue
        attempt.visited[attempt.route[step]] = False
        attempt.length[0] -= 1
        record(trace, RETREAT, attempt.places[attempt.route[step]], step)
        if step == 0:
            return EXHAUSTED
    return PAUSED


def _first_vertices(board_graph: BoardGraph, pins: Pins) -> Sequence[int]:
    if 0 in pins:
        return [board_graph.vertex(pins[0])]
    if board_graph.closed and not pins:  # such a loop may as well begin on the first square
        return [0]
    return range(board_graph.count)


def backtrack(
    board_graph: BoardGraph, pins: Pins, warnsdorff: bool, budget: Budget, trace: Recorder
) -> Array | None:
    count = board_graph.count
    pinned_vertex, pinned_step = np.full((2, count), NOBODY, np.int32)
    for step, square in pins.items():
        pinned_vertex[step], pinned_step[board_graph.vertex(square)] = (
            board_graph.vertex(square),
            step,
        )
    attempt = Backtracker(
        board_graph.graph,
        board_graph.places,
        np.empty(count, np.int32),
        np.zeros(count, np.bool_),
        np.empty((count, MOST_MOVES), np.int32),
        np.empty(count, np.int8),
        np.zeros(1, np.int64),
        pinned_vertex,
        pinned_step,
        board_graph.closed,
        warnsdorff,
    )
    for first in _first_vertices(board_graph, pins):
        if resume(partial(_backtrack, attempt, first, trace), budget, "Backtracking"):
            return attempt.route
    return None
