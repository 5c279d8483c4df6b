"""Counting where the frontier method cannot: through clues, or on a board too wide for it."""

from contextlib import suppress

from knightweb.solvers.budget import Budget, OutOfMemory
from knightweb.solvers.counting.subsets import MOST_UNSETTLED, SubsetCount
from knightweb.solvers.counting.tables import total_ways
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.pins import Pins
from knightweb.solvers.tours.clues.step_sets import count_unsettled
from knightweb.solvers.tours.clues.steps import StepSearch, narrowed_sets

FIRST_GUESSES = 200
STATES_PER_GUESS = 300  # which leaves the complete search about a third of the time
GUESSES_PER_REPORT = 5_000


class OneByOne:
    def __init__(self, board_graph: BoardGraph, pins: Pins, budget: Budget) -> None:
        self._search = StepSearch(board_graph, pins, new_rng(0), budget)
        self.count = 0

    def finishes_within(self, guesses: int) -> bool:
        self.count += sum(1 for _ in self._search.tours(self._search.guesses + guesses))
        return self._search.exhausted


def _race(subsets: SubsetCount, one_by_one: OneByOne, budget: Budget) -> int:
    """Subsets are far quicker if there are many tours, and the complete search if there are few."""
    for done, rows in enumerate(subsets.turns(budget)):
        budget.check(f"Counting: {done:,} steps filled in, {len(rows):,} states")
        if one_by_one.finishes_within(len(rows) // STATES_PER_GUESS):
            return one_by_one.count
    return total_ways(rows)


def count_through_pins(board_graph: BoardGraph, pins: Pins, budget: Budget) -> int:
    """Numberings. There must be at least one, and a closed tour must have its step 0 pinned."""
    one_by_one = OneByOne(board_graph, pins, budget)
    if one_by_one.finishes_within(FIRST_GUESSES):
        return one_by_one.count
    can = narrowed_sets(board_graph, pins, budget)
    if pins and count_unsettled(can) <= MOST_UNSETTLED:
        with suppress(OutOfMemory):
            return _race(SubsetCount(board_graph, can), one_by_one, budget)
    while not one_by_one.finishes_within(GUESSES_PER_REPORT):
        budget.check(f"Counting one by one: {one_by_one.count:,} so far")
    return one_by_one.count
