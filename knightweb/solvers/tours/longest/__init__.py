"""The longest route, with a bound that proves it; docs/methods.md gives the method.

subproblem  one question of the form "which is the longest loop in this graph?"
anchor      the vertex that a subproblem's loop must pass
draft       loops and strands on a subproblem, which need not cover it
island      vertices that a linear program's solution links too weakly with the anchor
"""

import math
from dataclasses import replace

from knightweb.puzzle.board import Squares, as_squares
from knightweb.puzzle.checker import checked
from knightweb.puzzle.errors import Undecided
from knightweb.puzzle.longest import HONOURED, LongestRoute, confined_to, may_leave_out
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.puzzle.wording import at
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.paths import end_on_barrier, shortest_path
from knightweb.solvers.tours import find_tour
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.longest.search import LongestSearch

TOUR_SHARE = 1 / 3  # of the time, for the tour engine, which is quicker where there is a tour
FIRST_SHARE = 0.1  # seconds; each wait is then twice the last, so that a page can keep up
LONGEST_WAIT = 2.0


def longest_route(puzzle: Puzzle, budget: Budget, seed: int = 0) -> LongestRoute | Reason:
    """A tour if there is one. When time runs out, the best route so far."""
    if not may_leave_out(puzzle):
        return _whole_tour(puzzle, budget, seed)
    most = puzzle.board.open_count
    try:
        verdict = find_tour(puzzle, budget.quietly(budget.left * TOUR_SHARE), seed)
    except Undecided:
        return longest_up_to(puzzle, most, budget, seed)
    if isinstance(verdict, Reason):
        return longest_up_to(puzzle, most - 1, budget, seed)
    return LongestRoute(verdict, most)


def _whole_tour(puzzle: Puzzle, budget: Budget, seed: int) -> LongestRoute | Reason:
    """Clues and a phrase are for the steps of a whole tour, so nothing less fits them."""
    verdict = find_tour(puzzle, budget, seed)
    if not isinstance(verdict, Reason):
        return LongestRoute(verdict, len(verdict))
    puzzle.require_only((*HONOURED, "clues", "phrase"), "There is no tour, and a shorter route")
    return verdict


def longest_up_to(
    puzzle: Puzzle, most: int, budget: Budget, seed: int = 0
) -> LongestRoute | Reason:
    """Given that no route has over `most` squares. It shares its best as it goes."""
    puzzle.require_only(HONOURED, "The longest route")
    if reason := _unfit_ends(puzzle):
        return reason
    budget.report("Looking for the longest route")
    board_graph = BoardGraph(puzzle)
    search = LongestSearch(board_graph, most, new_rng(seed), budget)

    def best() -> LongestRoute:
        return LongestRoute(_checked(puzzle, board_graph, search), search.bound)

    shared, wait, last_share = (0, 0), FIRST_SHARE, budget.clock()
    try:
        while search.step():
            standing = len(search.route), search.bound
            if len(search.route) and standing != shared and budget.clock() > last_share + wait:
                budget.share(best())
                shared, wait, last_share = standing, min(2 * wait, LONGEST_WAIT), budget.clock()
    except Undecided:
        search.make_do()
        if not len(search.route):
            raise
    return best() if len(search.route) else _no_route(puzzle, budget)


def _checked(puzzle: Puzzle, board_graph: BoardGraph, search: LongestSearch) -> Squares:
    """The search begins at the end that is fixed, which may be the target."""
    route = board_graph.squares(search.route)
    if puzzle.target and not puzzle.start:
        route = as_squares(route[::-1].copy())
    return checked(confined_to(puzzle, route), "tour", route)


def _unfit_ends(puzzle: Puzzle) -> Reason | None:
    if blocked := end_on_barrier(puzzle):
        return blocked
    if not puzzle.board.open_count:
        return Reason(Why.TOO_SMALL, "The board has no open square.")
    start, target = puzzle.start, puzzle.target
    if puzzle.closed and start and target and not puzzle.leaper.joins(start, target):
        message = (
            f"A closed route ends one move from its start, "
            f"and {at(target)} is not a move from {at(start)}."
        )
        return Reason(Why.NO_LOOP, message, as_squares([start, target]))
    return None


def _no_route(puzzle: Puzzle, budget: Budget) -> Reason:
    ends = as_squares(puzzle.ends.values())
    if not puzzle.closed:
        unreachable = shortest_path(puzzle, replace(budget, seconds=math.inf))
        assert isinstance(unreachable, Reason), "the longest route missed a path"
        return unreachable
    if len(ends) == 2:
        message = f"The only way from {at(ends[0])} to {at(ends[1])} is the closing move itself."
    elif len(ends):
        message = f"No route from {at(ends[0])} can come back to it without repeating a move."
    else:
        message = "No route on this board can come back to its start without repeating a move."
    return Reason(Why.NO_LOOP, message, ends)
