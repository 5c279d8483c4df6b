"""Exact numbers of tours: by the frontier method where it fits, and otherwise step by step."""

from dataclasses import replace

from knightweb.puzzle.board import as_square
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason
from knightweb.solvers.budget import Budget
from knightweb.solvers.counting.clued import count_through_pins
from knightweb.solvers.counting.frontier import count_by_frontier
from knightweb.solvers.counting.ordering import narrow_order
from knightweb.solvers.tours import find_tour, survey_of
from knightweb.solvers.tours.spelling import spelt_tours
from knightweb.solvers.tours.symmetric import count_symmetric_tours


def count_tours(puzzle: Puzzle, budget: Budget) -> int:
    """Distinct numberings; but a closed tour with nothing pinned is a loop, counted once."""
    if puzzle.closed and not puzzle.is_directed and puzzle.board.open_count:
        first = as_square(puzzle.board.open_squares()[0])
        return count_tours(replace(puzzle, start=first), budget) // 2
    if puzzle.phrase:
        none = isinstance(find_tour(puzzle, budget), Reason)
        return 0 if none else sum(1 for _ in spelt_tours(puzzle, budget))
    if puzzle.symmetry:
        none = isinstance(find_tour(puzzle, budget), Reason)
        return 0 if none else count_symmetric_tours(puzzle, budget)
    survey = survey_of(puzzle, budget)
    if isinstance(survey, Reason) or isinstance(find_tour(puzzle, budget), Reason):
        return 0
    board_graph = survey.board_graph
    if board_graph.count == 1:
        return 1
    order = None if board_graph.puzzle.clues else narrow_order(board_graph, budget)
    if order is None:
        return count_through_pins(board_graph, survey.pins, budget)
    directions = 2 if board_graph.closed or not board_graph.ends else 1
    return directions * count_by_frontier(board_graph, order, budget)
