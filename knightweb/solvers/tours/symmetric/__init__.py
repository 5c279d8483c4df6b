"""Closed tours that are the same after a half or a quarter turn of the board.

image   where the turn takes a vertex, or a move
period  the squares of the board, divided by the turns that go full circle
fold    the graph in which a vertex and its images are one
run     the vertices of pinned steps that follow one another, round the loop
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from knightweb.puzzle.board import Array, Squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Verdict, Why
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.pins import pins_of
from knightweb.solvers.tours.graph import neighbours
from knightweb.solvers.tours.survey import TOUR_FIELDS, survey_of
from knightweb.solvers.tours.symmetric.engine import decide_fold, folds_of, try_merging
from knightweb.solvers.tours.symmetric.search import count_through, tours_through
from knightweb.solvers.tours.symmetric.turning import Pinned, Turn, asymmetry

SMALLEST_FOLD = 3  # vertices that make a loop


def _turn_and_pins(puzzle: Puzzle, budget: Budget) -> tuple[Turn, Pinned] | Reason:
    puzzle.require_only((*TOUR_FIELDS, "symmetry"), "A symmetric tour")
    if reason := asymmetry(puzzle):
        return reason
    survey = survey_of(replace(puzzle, symmetry=None), budget)
    if isinstance(survey, Reason):
        return survey
    turn, pins = Turn(BoardGraph(puzzle)), pins_of(puzzle)
    assert not isinstance(pins, Reason)
    pinned = [(step, turn.board_graph.vertex(square)) for step, square in pins.items()]
    # A loop with nothing pinned may as well begin on the first square.
    return turn.colour_reason() or turn.clash_reason(pinned) or (turn, pinned or [(0, 0)])


def _run_of(pinned: Pinned, count: int) -> tuple[int, Array] | None:
    """The first step and the vertices of the pins, if they make just one run."""
    vertex_at = dict(pinned)
    firsts = [step for step in vertex_at if (step - 1) % count not in vertex_at]
    if len(firsts) != 1:
        return None
    steps = (firsts[0] + np.arange(len(pinned))) % count
    return firsts[0], np.array([vertex_at[step] for step in steps.tolist()])


def _aligned(loop: Array, first_step: int, run: Array) -> Array:
    """Number a loop so that its run begins at the given step."""
    loop = np.roll(loop, -int(np.argmax(loop == run[0])))
    if len(run) > 1 and loop[1] != run[1]:
        loop = np.roll(loop[::-1], 1)
    return np.roll(loop, first_step)


def _none_symmetric(puzzle: Puzzle) -> Reason:
    message = (
        "No short argument applies, but a complete search rules out every tour that is the same "
        f"after a {puzzle.symmetry} turn."
    )
    return Reason(Why.EXHAUSTED, message)


def symmetric_tour(
    puzzle: Puzzle, budget: Budget, seed: int, solve: Callable[[Puzzle], Verdict]
) -> Verdict:
    """`solve` finds a tour with no symmetry. Where there is none, its reason explains best."""
    known = _turn_and_pins(puzzle, budget)
    if isinstance(known, Reason):
        return known
    turn, pinned = known
    given = _run_of(pinned, turn.board_graph.count)
    if given is None or turn.period < SMALLEST_FOLD:
        return _by_search(turn, pinned, budget, seed, solve)
    first_step, run = given
    folds, rng = folds_of(turn, run), new_rng(seed)
    loop = try_merging(folds, rng, budget)
    if loop is None and isinstance(reason := solve(replace(puzzle, symmetry=None)), Reason):
        return reason
    while loop is None and folds:
        loop = decide_fold(folds.pop(), rng, budget)
    if loop is None:
        return _none_symmetric(puzzle)
    return turn.board_graph.squares(_aligned(loop, first_step, run))


def _by_search(
    turn: Turn, pinned: Pinned, budget: Budget, seed: int, solve: Callable[[Puzzle], Verdict]
) -> Verdict:
    puzzle = turn.board_graph.puzzle
    if turn.period >= SMALLEST_FOLD:  # backtracking would be slow to see that the board has none
        unpinned = replace(puzzle, start=None, target=None, clues=())
        if isinstance(reason := symmetric_tour(unpinned, budget, seed, solve), Reason):
            return reason
    order = next(tours_through(turn, pinned, budget), None)
    return _none_symmetric(puzzle) if order is None else turn.board_graph.squares(order)


def symmetric_tours(puzzle: Puzzle, budget: Budget) -> Iterator[Squares]:
    """Every numbering that keeps the pins; with none, those that begin on the first square."""
    known = _turn_and_pins(puzzle, budget)
    if not isinstance(known, Reason):
        turn, pinned = known
        yield from map(turn.board_graph.squares, tours_through(turn, pinned, budget))


def count_symmetric_tours(puzzle: Puzzle, budget: Budget) -> int:
    """How many `symmetric_tours` would give."""
    known = _turn_and_pins(puzzle, budget)
    if isinstance(known, Reason):
        return 0
    turn, pinned = known
    if len(pinned) > 1:
        return count_through(turn, pinned, budget)
    # Each loop can be numbered both ways from one pin, so follow it only one way.
    _, vertex = pinned[0]
    last = turn.board_graph.count - 1
    return 2 * sum(
        count_through(turn, [(0, vertex), (1, after), (last, before)], budget)
        for after, before in combinations(neighbours(turn.board_graph.graph, vertex).tolist(), 2)
    )
