"""A complete search for tours through clues: which steps can each vertex still be?

It narrows the step sets as far as they go, guesses, and takes the guess back on a contradiction.
"""

from collections.abc import Iterator

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.puzzle.errors import Undecided
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import EXHAUSTED, FOUND, PAUSED, inline_kernel, kernel, new_rng
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.guessing import next_guess
from knightweb.solvers.tours.clues.narrowing import narrow_all
from knightweb.solvers.tours.clues.pins import Pins
from knightweb.solvers.tours.clues.sheet import (
    DEPTH,
    FAILED,
    GUESSES,
    HEAD,
    TRAIL,
    StepSheet,
    narrow,
    new_sheet,
    nth_step,
    settle,
    undo,
)
from knightweb.solvers.tours.clues.step_sets import bit_of, spans, word_of
from knightweb.solvers.tours.graph import NOBODY

TRAIL_FULL = 3  # an outcome, beside PAUSED, FOUND and EXHAUSTED
SLICE = 200_000  # vertices looked at between looks at the clock
NO_LIMIT = 1 << 62


@inline_kernel
def _guess(sheet: StepSheet, vertex: int, step: int) -> None:
    depth = sheet.state[DEPTH]
    sheet.guesses[depth, 0], sheet.guesses[depth, 1] = vertex, step
    sheet.guesses[depth, 2] = sheet.state[TRAIL]
    sheet.state[DEPTH] += 1
    sheet.state[GUESSES] += 1
    settle(sheet, vertex, word_of(step), bit_of(step))


@inline_kernel
def _rule_out_latest_guess(sheet: StepSheet) -> None:
    depth = sheet.state[DEPTH] - 1
    vertex, step = sheet.guesses[depth, 0], sheet.guesses[depth, 1]
    undo(sheet, depth)
    narrow(sheet, vertex, word_of(step), ~bit_of(step))


@kernel
def _advance(sheet: StepSheet, most_guesses: int, order: Array) -> int:
    """Search on until a tour is in `order`, all is tried, or it is time to pause."""
    state = sheet.state
    pause_at = state[HEAD] + SLICE
    while state[GUESSES] <= most_guesses:
        if state[FAILED]:
            if state[DEPTH] == 0:
                return EXHAUSTED
            _rule_out_latest_guess(sheet)
        outcome = narrow_all(sheet, pause_at)
        if state[TRAIL] == len(sheet.trail):
            return TRAIL_FULL
        if outcome == PAUSED:
            return PAUSED
        if outcome == EXHAUSTED:
            state[FAILED] = 1
            continue
        vertex, step = next_guess(sheet)
        if vertex == NOBODY:
            for settled in range(len(order)):
                order[nth_step(sheet, settled, 0)] = settled
            state[FAILED] = 1  # so that the next call looks for another
            return FOUND
        _guess(sheet, vertex, step)
        pause_at -= len(order)  # choosing a guess looks at every vertex
    return PAUSED


class StepSearch:
    """A closed tour must have its step 0 pinned."""

    def __init__(self, board_graph: BoardGraph, pins: Pins, rng: Array, budget: Budget) -> None:
        self._budget = budget
        self._sheet = new_sheet(board_graph, pins, rng, budget)
        self.exhausted = False

    @property
    def guesses(self) -> int:
        return int(self._sheet.state[GUESSES])

    @property
    def work(self) -> int:
        """How many times it has looked at a vertex."""
        return int(self._sheet.state[HEAD]) + self.guesses * len(self._sheet.can)

    def tours(self, most_guesses: int = NO_LIMIT) -> Iterator[Array]:
        """Each tour in turn, until all is tried or the guesses so far are over the limit."""
        sheet = self._sheet
        while self.guesses <= most_guesses:
            self._budget.check()
            order = np.empty(len(sheet.can), np.int32)
            outcome = _advance(sheet, most_guesses, order)
            if outcome == TRAIL_FULL:
                raise Undecided("There are too many possibilities to keep track of.")
            if outcome == EXHAUSTED:
                self.exhausted = True
                return
            if outcome == FOUND:
                yield order
            elif sheet.state[DEPTH] == 0:  # nothing struck out so far will come back
                sheet.span[:] = spans(sheet.can)

    def restart(self) -> Array:
        """Drop the guesses but keep what was learnt, which is returned as step sets."""
        if self._sheet.state[DEPTH] > 0:
            undo(self._sheet, 0)
        self._sheet.span[:] = spans(self._sheet.can)
        return self._sheet.can


def narrowed_sets(board_graph: BoardGraph, pins: Pins, budget: Budget) -> Array:
    """The step sets as they stand before the first guess. There must be a tour."""
    search = StepSearch(board_graph, pins, new_rng(0), budget)
    next(search.tours(most_guesses=0), None)
    return search.restart()
