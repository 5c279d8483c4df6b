"""Which squares a tour can start from."""

from dataclasses import replace

import numpy as np

from knightweb.puzzle.board import Array, Squares, as_square
from knightweb.puzzle.errors import Undecided
from knightweb.puzzle.findings import START_NO, START_UNKNOWN, START_YES
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason
from knightweb.solvers.budget import Budget
from knightweb.solvers.tours import find_tour
from knightweb.solvers.tours.survey import TOUR_FIELDS


def tour_starts(puzzle: Puzzle, budget: Budget) -> Array:
    """Yes or no for each square, or unknown where time ran out. The puzzle's start is ignored."""
    puzzle.require_only((*TOUR_FIELDS, "symmetry", "phrase"), "A map of starts")
    free = replace(puzzle, start=None)
    known = np.where(puzzle.board.barriers, START_NO, START_UNKNOWN).astype(np.int8)
    tour = find_tour(free, budget)
    if isinstance(tour, Reason):
        return np.full_like(known, START_NO)
    try:
        if not free.is_directed and not isinstance(
            find_tour(replace(free, closed=True), budget), Reason
        ):
            return np.where(puzzle.board.barriers, START_NO, START_YES)
        _learn(free, tour, known)
        if len(tour) % 2:  # both ends share a colour, and it is the commoner
            known[tuple(tour[1::2].T)] = START_NO
        for done, square in enumerate(map(as_square, puzzle.board.open_squares())):
            if known[square] == START_UNKNOWN:
                budget.check(f"Trying square {done + 1:,} of {len(tour):,}")
                verdict = find_tour(replace(free, start=square), budget.quietly())
                if isinstance(verdict, Reason):
                    known[square] = START_NO
                else:
                    _learn(free, verdict, known)
    except Undecided:
        pass
    return known


def _learn(puzzle: Puzzle, tour: Squares, known: Array) -> None:
    known[as_square(tour[0])] = START_YES
    if not puzzle.is_directed:
        known[as_square(tour[-1])] = START_YES
