"""The complete search's working sheet: its step sets, what to look at again, and how to undo."""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import inline_kernel, no_alloc_kernel
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.pins import Pins
from knightweb.solvers.tours.clues.step_sets import (
    Word,
    first_sets,
    first_step_in,
    spans,
    without_lowest_bit,
)
from knightweb.solvers.tours.graph import NOBODY, Graph

LONGEST_TRAIL = 8_000_000
TRAIL_ENTRY_BYTES = 24

# The entries of `StepSheet.state`.
DEPTH = 0  # guesses that are still open
TRAIL = 1  # entries on the trail
HEAD = 2  # vertices ever taken from the queue, which measures the work done
TAIL = 3  # vertices ever put on it
GUESSES = 4  # guesses ever made
FAILED = 5  # 1 if the latest guess must be taken back


class StepSheet(NamedTuple):
    graph: Graph
    can: Array  # the step sets
    span: Array  # for each vertex, the range of words outside which its set is 0
    trail: Array  # (vertex, word, old bits) of each change since the first open guess
    guesses: Array  # (vertex, step, length of the trail before it) of each open guess
    queue: Array  # a ring of the vertices to look at again
    queued: Array
    blame: Array  # 1 + how often each vertex was in a contradiction
    scratch: Array  # four rows, each long enough for all the vertices or all the words
    state: Array
    rng: Array


def new_sheet(board_graph: BoardGraph, pins: Pins, rng: Array, budget: Budget) -> StepSheet:
    """Every vertex begins on the queue."""
    count = board_graph.count
    trail_length = min(count * count + 1, LONGEST_TRAIL)  # each entry strikes out a step
    set_bytes = count * count // 8
    budget.claim(2 * set_bytes + TRAIL_ENTRY_BYTES * trail_length)
    can = first_sets(board_graph, pins)
    state = np.zeros(FAILED + 1, np.int64)
    state[TAIL] = count
    return StepSheet(
        graph=board_graph.graph,
        can=can,
        span=spans(can),
        trail=np.empty((trail_length, 3), np.int64),
        guesses=np.empty((count, 3), np.int64),
        queue=np.arange(count),
        queued=np.ones(count, np.bool_),
        blame=np.ones(count, np.int64),
        scratch=np.zeros((4, max(can.shape)), np.int64),
        state=state,
        rng=rng,
    )


@inline_kernel
def words_of(sheet: StepSheet, vertex: int) -> range:
    return range(sheet.span[vertex, 0], sheet.span[vertex, 1])


@inline_kernel
def arcs_of(sheet: StepSheet, vertex: int) -> range:
    return range(sheet.graph.first[vertex], sheet.graph.first[vertex + 1])


@inline_kernel
def waiting(sheet: StepSheet) -> bool:
    return bool(sheet.state[HEAD] < sheet.state[TAIL])


@inline_kernel
def _enqueue(sheet: StepSheet, vertex: int) -> None:
    if not sheet.queued[vertex]:
        sheet.queued[vertex] = True
        sheet.queue[sheet.state[TAIL] % len(sheet.queue)] = vertex
        sheet.state[TAIL] += 1


@inline_kernel
def dequeue(sheet: StepSheet) -> int:
    vertex: int = sheet.queue[sheet.state[HEAD] % len(sheet.queue)]
    sheet.queued[vertex] = False
    sheet.state[HEAD] += 1
    return vertex


@no_alloc_kernel
def _change(sheet: StepSheet, vertex: int, word: int, bits: Word) -> None:
    top = sheet.state[TRAIL]
    if sheet.state[DEPTH] > 0 and top < len(sheet.trail):
        sheet.trail[top, 0], sheet.trail[top, 1] = vertex, word
        sheet.trail[top, 2] = sheet.can[vertex, word]
        sheet.state[TRAIL] += 1
    sheet.can[vertex, word] = bits
    _enqueue(sheet, vertex)
    for arc in arcs_of(sheet, vertex):
        _enqueue(sheet, sheet.graph.to[arc])


@inline_kernel
def narrow(sheet: StepSheet, vertex: int, word: int, allowed: Word) -> None:
    """Strike out the steps in this word that are not allowed."""
    if sheet.can[vertex, word] & ~allowed:
        _change(sheet, vertex, word, sheet.can[vertex, word] & allowed)


@no_alloc_kernel
def settle(sheet: StepSheet, vertex: int, word: int, bit: Word) -> None:
    """Strike out every step but this one."""
    for other in words_of(sheet, vertex):
        narrow(sheet, vertex, other, bit if other == word else 0)


@no_alloc_kernel
def undo(sheet: StepSheet, depth: int) -> None:
    """Take back every guess from this depth on."""
    state, trail = sheet.state, sheet.trail
    while waiting(sheet):
        dequeue(sheet)
    while state[TRAIL] > sheet.guesses[depth, 2]:
        state[TRAIL] -= 1
        top = state[TRAIL]
        sheet.can[trail[top, 0], trail[top, 1]] = trail[top, 2]
    state[DEPTH] = depth
    state[FAILED] = 0


@inline_kernel
def count_steps(sheet: StepSheet, vertex: int) -> int:
    count = 0
    for word in words_of(sheet, vertex):
        bits = sheet.can[vertex, word]
        while bits:
            bits = without_lowest_bit(bits)
            count += 1
    return count


@no_alloc_kernel
def nth_step(sheet: StepSheet, vertex: int, skip: int) -> int:
    """The lowest step that the vertex can be, after skipping so many."""
    for word in words_of(sheet, vertex):
        bits, step = sheet.can[vertex, word], first_step_in(word)
        while bits:
            skip -= bits & 1
            if skip < 0:
                return step
            bits >>= 1
            step += 1
    return NOBODY
