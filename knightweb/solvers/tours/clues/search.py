"""Tours through clues. Three searches take turns, since each is best for some spread of clues.

annealing        few clues, far apart
complete search  many clues; and it alone can show that there is no tour
mending          the spreads between

Turns are measured in work and not in time, so that a seed always gives the same tour.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.puzzle.verdicts import NOTHING_LEFT, Reason
from knightweb.solvers.budget import Budget
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.annealing import Annealing
from knightweb.solvers.tours.clues.mending import Mending
from knightweb.solvers.tours.clues.pins import Pins
from knightweb.solvers.tours.clues.step_sets import count_members
from knightweb.solvers.tours.clues.steps import StepSearch

# What each search may do in a turn of length 1.
HEATS = (0.6, 0.45, 0.35, 0.25)
TRIES_PER_ROUND = 20_000
GUESSES = 300

ROOM_TO_ANNEAL = 8  # unpinned steps in the mean stretch between pins
SQUARED_SIZE_PER_ROUND, MOST_ROUNDS = 20_000, 50
CANDIDATES_PER_SHARE = 400
MOST_SQUARES = 20_000  # the complete search keeps a bit for each square and step
MOST_CANDIDATES = 1_000_000  # mending weighs each of them about 50 times before it begins


def turn_lengths() -> Iterator[int]:
    """1, 2, 1, 4, 1, 2, 1, 8: many short turns, and ever longer ones."""
    for turn in count(1):
        yield turn & -turn


def _annealing_rounds(board_graph: BoardGraph, pins: Pins) -> int:
    """Rounds at each heat in a turn of length 1.

    There are none if the pins leave annealing no room. Otherwise they keep pace with the complete
    search, whose guesses slow down with the square of the board's size.
    """
    stretches = np.diff([-1, *pins, board_graph.count]) - 1
    unpinned = board_graph.count - len(pins)
    if unpinned <= ROOM_TO_ANNEAL * np.count_nonzero(stretches):
        return 0
    return min(1 + board_graph.count**2 // SQUARED_SIZE_PER_ROUND, MOST_ROUNDS)


def _mending_work(search: StepSearch, candidates: int) -> int:
    """All that mending may have done by now, as a multiple of the complete search's work.

    The more candidates there are, the less likely the complete search is to finish. So mending has
    little of the time on a chessboard, and most of it from 20×20.
    """
    return search.work * candidates // CANDIDATES_PER_SHARE


def _facing_the_pins(board_graph: BoardGraph, pins: Pins, tour: Array) -> Array:
    """Annealing never changes which colour the even steps are on, but reversing a tour can."""
    if board_graph.closed or board_graph.ends:
        return tour
    step, square = next(iter(pins.items()))
    found_at = int(np.flatnonzero(tour == board_graph.vertex(square))[0])
    return tour if found_at % 2 == step % 2 else tour[::-1]


def anneal(annealing: Annealing, rounds: int, budget: Budget) -> Array | None:
    for heat in HEATS:
        for _ in range(rounds):
            budget.check()
            if (tour := annealing.attempt(TRIES_PER_ROUND, heat)) is not None:
                return tour
    return None


def _by_annealing_alone(annealing: Annealing, budget: Budget) -> Array:
    tours = (anneal(annealing, MOST_ROUNDS * length, budget) for length in turn_lengths())
    return next(tour for tour in tours if tour is not None)


def clued_tour(
    board_graph: BoardGraph, pins: Pins, any_tour: Array, rng: Array, budget: Budget
) -> Array | Reason:
    """`any_tour` has the right ends but ignores the clues."""
    budget.check("Fitting a tour to the clues")
    annealing = Annealing(board_graph, pins, _facing_the_pins(board_graph, pins, any_tour), rng)
    if board_graph.count > MOST_SQUARES:
        return _by_annealing_alone(annealing, budget)
    rounds = _annealing_rounds(board_graph, pins)
    search, mending = None, None  # each is dear to set up, and is often not needed
    for length in turn_lengths():
        if (tour := anneal(annealing, rounds * length, budget)) is not None:
            return tour

        search = search or StepSearch(board_graph, pins, rng, budget)
        if (tour := next(search.tours(search.guesses + GUESSES * length), None)) is not None:
            return tour
        if search.exhausted:
            break
        can = search.restart()

        if (candidates := count_members(can)) <= MOST_CANDIDATES:
            mending = mending or Mending(board_graph.graph, can, rng, budget)
            if (tour := mending.attempt(_mending_work(search, candidates))) is not None:
                return tour
    return NOTHING_LEFT
