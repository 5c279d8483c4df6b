"""Closed tours that are the same after a half or a quarter turn of the board.

image   where the turn takes a vertex, or a move
period  the squares of the board, divided by the turns that go full circle
fold    the graph in which a vertex and its images are one
run     the vertices of pinned steps that follow one another, round the loop
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, cycle, takewhile

import numpy as np

from knightweb.puzzle.board import Array, Squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Verdict, Why
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import new_rng, roll
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.pins import pins_of
from knightweb.solvers.tours.clues.search import turn_lengths
from knightweb.solvers.tours.graph import neighbours
from knightweb.solvers.tours.survey import TOUR_FIELDS, survey_of
from knightweb.solvers.tours.symmetric.clued import reshaped
from knightweb.solvers.tours.symmetric.engine import decide_fold, folds_of, try_merging
from knightweb.solvers.tours.symmetric.folds import Fold
from knightweb.solvers.tours.symmetric.search import count_through, slices_through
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


def _longest_run(pinned: Pinned, count: int) -> tuple[int, Array]:
    """Its first step, and its vertices. If all steps are pinned, the last is left off."""
    vertex_at = dict(pinned[: count - 1])
    firsts = sorted(step for step in vertex_at if (step - 1) % count not in vertex_at)

    def run_from(first: int) -> list[int]:
        steps = takewhile(
            vertex_at.__contains__, (step % count for step in range(first, 2 * count))
        )
        return [vertex_at[step] for step in steps]

    first = max(firsts, key=lambda step: len(run_from(step)))
    return first, np.array(run_from(first))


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
    if turn.period < SMALLEST_FOLD:
        return next(symmetric_tours(puzzle, budget), _none_symmetric(puzzle))
    first_step, run = _longest_run(pinned, turn.board_graph.count)
    folds, rng = folds_of(turn, run), new_rng(seed)
    loop = try_merging(folds, rng, budget)
    plain = replace(puzzle, symmetry=None)
    if len(run) < len(pinned):  # scattered clues are no easier to fit without the symmetry
        plain = replace(plain, start=None, target=None, clues=())
    if loop is None and isinstance(reason := solve(plain), Reason):
        return reason
    while loop is None and folds:
        if (loop := decide_fold(folds[-1], rng, budget)) is None:
            folds.pop()
    if loop is not None and len(run) < len(pinned):
        loop = _through_every_pin(turn, pinned, folds, loop, rng, budget)
    elif loop is not None:
        loop = _aligned(loop, first_step, run)
    return _none_symmetric(puzzle) if loop is None else turn.board_graph.squares(loop)


def _through_every_pin(
    turn: Turn, pinned: Pinned, folds: list[Fold], loop: Array, rng: Array, budget: Budget
) -> Array | None:
    """Annealing takes turns with backtracking, which alone can show that there is no tour."""
    first_step, run = _longest_run(pinned, len(loop))
    lengths, kinds, owed = turn_lengths(), cycle(folds), 0
    for tour in slices_through(turn, pinned, budget):
        if tour is None and not owed:
            owed = next(lengths)
            begun = _aligned(loop[::-1] if roll(rng, 2) else loop, first_step, run)
            tour = reshaped(turn, pinned, begun, owed, rng, budget)
            fresh = try_merging([next(kinds)], rng, budget)
            loop = loop if fresh is None else fresh
        if tour is not None:
            return tour
        owed -= 1
    return None


def symmetric_tours(puzzle: Puzzle, budget: Budget) -> Iterator[Squares]:
    """Every numbering that keeps the pins; with none, those that begin on the first square."""
    known = _turn_and_pins(puzzle, budget)
    if not isinstance(known, Reason):
        turn, pinned = known
        slices = slices_through(turn, pinned, budget)
        yield from (turn.board_graph.squares(tour) for tour in slices if tour is not None)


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
