"""Tours: `auto` finds one or explains why there is none; docs/methods.md gives the method.

place      a square's number in reading order, barriers included
vertex     an open square's number in reading order
arc        a move in one direction, as an entry in a graph
pin        a step whose square is given: a clue, the start or the target
remainder  the puzzle that is left once the given runs of moves at its ends are taken out
survey     the remainder, graph and pins of a puzzle that no quick reason rules out
circuit    the board's graph with helper vertices between its ends, so that any tour is one loop
cover      two moves at every vertex of a circuit, which make one loop or several
mates      a vertex's two neighbours in the cover
forced     of a move: in every tour
exchange   swapping the used and unused moves round a cycle on which they alternate
patch      the vertices near the loops that will not merge
strand     a loop that has been cut open
stamp      a small tour, kept as bits so that it can be copied across a large board
"""

from dataclasses import replace
from functools import partial

from knightweb.puzzle.board import Squares
from knightweb.puzzle.checker import checked
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Verdict
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import Recorder, new_rng, recorder
from knightweb.solvers.tours.backtracking import backtrack
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.building.strips import stretched_tour
from knightweb.solvers.tours.building.tiles import tiled_tour
from knightweb.solvers.tours.clues.search import clued_tour
from knightweb.solvers.tours.loops.engine import loop_tour
from knightweb.solvers.tours.spelling import NOT_SPELT, letter_reason, spelt_tours
from knightweb.solvers.tours.survey import TOUR_FIELDS, Survey, sound_pins, survey_of
from knightweb.solvers.tours.symmetric import symmetric_tour

__all__ = ["Survey", "find_tour", "survey_of"]

BUILD_TRIES = 3
SEED_STRIDE = 7_919  # so that one seed's second try is not the next seed's first


def find_tour(
    puzzle: Puzzle,
    budget: Budget,
    seed: int = 0,
    algorithm: str = "auto",
    trace: Recorder | None = None,
) -> Verdict:
    if algorithm != "auto":
        verdict = _by_backtracking(puzzle, algorithm == "warnsdorff", budget, trace or recorder())
    elif puzzle.phrase:
        verdict = _word_tour(puzzle, budget, seed)
    elif puzzle.symmetry:
        verdict = symmetric_tour(puzzle, budget, seed, partial(_auto, budget=budget, seed=seed))
    else:
        verdict = _auto(puzzle, budget, seed)
    return verdict if isinstance(verdict, Reason) else checked(puzzle, "tour", verdict)


def _by_backtracking(puzzle: Puzzle, warnsdorff: bool, budget: Budget, trace: Recorder) -> Verdict:
    puzzle.require_only(TOUR_FIELDS, "Warnsdorff's rule" if warnsdorff else "Backtracking")
    pins = sound_pins(puzzle)
    if isinstance(pins, Reason):
        return pins
    board_graph = BoardGraph(puzzle)
    order = backtrack(board_graph, pins, warnsdorff, budget, trace)
    if order is not None:
        return board_graph.squares(order)
    explained = _auto(puzzle, budget, 0)
    assert isinstance(explained, Reason), "backtracking missed a tour"
    return explained


def _word_tour(puzzle: Puzzle, budget: Budget, seed: int) -> Verdict:
    if reason := letter_reason(puzzle):
        return reason
    # Where the board has no tour at all, that explains best.
    unspelt = replace(puzzle, letters=(), phrase="", symmetry=None, clues=())
    if isinstance(verdict := _auto(unspelt, budget, seed), Reason):
        return verdict
    return next(spelt_tours(puzzle, budget, seed), NOT_SPELT)


def _built(puzzle: Puzzle, budget: Budget, seed: int) -> Squares | None:
    """A large plain board's tour, from small ones. Not every one can be stitched or stretched."""
    for build in (tiled_tour, stretched_tour):
        for attempt in range(BUILD_TRIES):
            solve = partial(_auto, budget=budget.quietly(), seed=seed + attempt * SEED_STRIDE)
            if (tour := build(puzzle, solve)) is not None:
                return tour
    return None


def _auto(puzzle: Puzzle, budget: Budget, seed: int) -> Verdict:
    if (built := _built(puzzle, budget, seed)) is not None:
        return built
    survey = survey_of(puzzle, budget)
    if isinstance(survey, Reason):
        return survey
    board_graph, rng = survey.board_graph, new_rng(seed)
    if board_graph.count == 1:
        return survey.route(board_graph.region)
    order = loop_tour(board_graph, rng, budget)
    if board_graph.puzzle.clues and not isinstance(order, Reason):
        order = clued_tour(board_graph, survey.pins, order, rng, budget)
    return survey.explained(order) if isinstance(order, Reason) else survey.route(order)
