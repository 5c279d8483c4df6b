"""Every tour in turn, in bounded memory.

A complete search can lose itself in a large board. So it is given only the ending of a known
tour. Then each earlier step in turn takes each other square, and `find_tour` says if that leads on.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from knightweb.puzzle.board import Square, Squares, as_square
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.tours import find_tour, survey_of
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.pins import Pins, pins_of
from knightweb.solvers.tours.clues.steps import StepSearch
from knightweb.solvers.tours.listing.endings import tours_from_start
from knightweb.solvers.tours.spelling import spelt_tours
from knightweb.solvers.tours.symmetric import symmetric_tours
from knightweb.solvers.tours.symmetric.turning import order_of

ENDING = 36  # the last steps of a tour, which the complete search tries in every way
MOST_SEARCHED = 2_500  # squares; on more, the complete search is never tried on the whole board
FEW_GUESSES = 1_000  # that it may make in such a try


def searched_tours(puzzle: Puzzle, budget: Budget) -> Iterator[Squares]:
    """By complete search alone. There must be a tour, and a loop must have a pin."""
    if puzzle.phrase:
        yield from spelt_tours(puzzle, budget)
    elif puzzle.symmetry:
        yield from symmetric_tours(puzzle, budget)
    elif (
        puzzle.start
        and not (puzzle.clues or puzzle.closed)
        and puzzle.board.open_count <= ENDING + 1
    ):
        board_graph = BoardGraph(puzzle)
        squares = puzzle.board.open_squares()
        for batch in tours_from_start(board_graph, budget):
            yield from squares[batch]
    elif not isinstance(survey := survey_of(puzzle, budget), Reason):
        search = StepSearch(survey.board_graph, survey.pins, new_rng(0), budget)
        yield from map(survey.route, search.tours())


def _pins(puzzle: Puzzle) -> Pins:
    pins = pins_of(puzzle)
    assert not isinstance(pins, Reason)
    return pins


def _pinning(puzzle: Puzzle, pins: Pins) -> Puzzle:
    clues = {(*square, step) for step, square in pins.items()}
    return replace(puzzle, clues=tuple(clues.union(puzzle.clues)))


def _after(puzzle: Puzzle, opening: Squares) -> tuple[Puzzle, Squares]:
    """What is left to solve, and the squares that go before its tours."""
    if puzzle.symmetry:
        return _pinning(puzzle, dict(enumerate(map(as_square, opening)))), opening[:0]
    done = len(opening) - 1
    left = replace(
        puzzle,
        board=puzzle.board.painted(opening[:-1], barrier=True),
        start=as_square(opening[-1]),
        clues=tuple((row, col, step - done) for row, col, step in puzzle.clues if step > done),
        letters=(),
    )
    return left, opening[:-1]


def _other_squares(puzzle: Puzzle, tour: Squares, step: int) -> Iterator[Square]:
    """Where that step could be instead, after the same opening."""
    if not step:
        return map(as_square, tour[1:])
    near = puzzle.moves_from(as_square(tour[step - 1]))
    return (square for square in near if (tour[step + 1 :] == square).all(axis=1).any())


def _sharing_opening(puzzle: Puzzle, tour: Squares, kept: int, budget: Budget) -> Iterator[Squares]:
    """The tours that have the first `kept` squares of this one."""
    pins = _pins(puzzle)
    pinned = set(pins.values())
    ending = max(kept, 1, len(tour) // order_of(puzzle) - ENDING)
    left, before = _after(puzzle, tour[:ending])
    for rest in searched_tours(left, budget):
        yield np.concatenate([before, rest])
    for step in (step for step in reversed(range(kept, ending)) if step not in pins):
        for square in _other_squares(puzzle, tour, step):
            budget.check()
            if square in pinned:
                continue
            left, before = _after(puzzle, np.concatenate([tour[:step], [square]], dtype=np.int32))
            if not isinstance(found := find_tour(left, budget), Reason):
                other = np.concatenate([before, found])
                yield from _sharing_opening(puzzle, other, step + 1, budget)


def _with_a_known_move(puzzle: Puzzle) -> Iterator[Puzzle]:
    """A loop can be cut open at a known move. One with no pin is to be followed one way only."""
    count, pins = puzzle.board.open_count, _pins(puzzle)
    if not puzzle.closed or any((step + 1) % count in pins for step in pins):
        yield puzzle
    elif pins:
        step, square = next(iter(pins.items()))
        for before in puzzle.moves_from(square):
            if before not in pins.values():
                yield _pinning(puzzle, {(step - 1) % count: before})
    else:
        first = as_square(puzzle.board.open_squares()[0])
        for after, before in combinations(puzzle.moves_from(first), 2):
            yield _pinning(puzzle, {0: first, 1: after, count - 1: before})


def _is_soon_searched(puzzle: Puzzle, budget: Budget) -> bool:
    """Whether clues leave so little open that a complete search beats asking at every step."""
    if not puzzle.clues or puzzle.board.open_count > MOST_SEARCHED:
        return False
    search = StepSearch(BoardGraph(puzzle), _pins(puzzle), new_rng(0), budget)
    for _ in search.tours(FEW_GUESSES):
        pass
    return search.exhausted


def _listed(puzzle: Puzzle, budget: Budget) -> Iterator[Squares]:
    if isinstance(tour := find_tour(puzzle, budget), Reason):
        return iter(())
    if not puzzle.symmetry and _is_soon_searched(puzzle, budget):
        return searched_tours(puzzle, budget)
    return _sharing_opening(puzzle, tour, 0, budget)


def every_tour(puzzle: Puzzle, budget: Budget) -> Iterator[Squares]:
    """Each one that `count_tours` counts, always in the same order. They are not yet checked."""
    if isinstance(find_tour(puzzle, budget), Reason):
        return
    budget = budget.quietly()
    if puzzle.phrase:
        yield from searched_tours(puzzle, budget)
        return
    for part in _with_a_known_move(puzzle):
        if part.symmetry:
            yield from _listed(part, budget)
        elif not isinstance(survey := survey_of(part, budget), Reason):
            yield from map(survey.rest.completed, _listed(survey.rest.puzzle, budget))
