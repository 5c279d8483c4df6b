"""Can a game on a board with no tour still make par? If not, which move lost it?"""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from knightweb.puzzle.board import Squares, as_square
from knightweb.puzzle.findings import Lost, Solvable
from knightweb.puzzle.longest import LongestRoute
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.puzzle.wording import many
from knightweb.solvers.budget import Budget, OutOfTime
from knightweb.solvers.tours.longest import longest_up_to


def _rest_of(puzzle: Puzzle, moves: Squares) -> tuple[Puzzle, bool]:
    """What is left after two squares or more, and whether it ends back on the first square."""
    first, here = as_square(moves[0]), as_square(moves[-1])
    homeward = puzzle.closed and puzzle.target is None
    board = puzzle.board.painted(moves[1:-1] if homeward else moves[:-1], barrier=True)
    target = first if homeward else puzzle.target
    # From the second square, the way home must not be the move just made.
    closed = homeward and len(moves) == 2
    return replace(puzzle, board=board, start=here, target=target, closed=closed), homeward


def _best_after(
    puzzle: Puzzle, moves: Squares, squares: int, budget: Budget
) -> LongestRoute | None:
    """A whole route that begins with these moves. The search stops once it makes par."""
    rest, homeward, behind = puzzle, False, moves[:-1]
    if len(moves) == 1:
        rest = replace(puzzle, start=as_square(moves[0]))
    elif len(moves):
        beside_first = puzzle.moves_from(as_square(moves[0]))
        if puzzle.closed and puzzle.target and puzzle.target not in beside_first:
            return None
        rest, homeward = _rest_of(puzzle, moves)
    extra = len(behind) - int(homeward)
    found = longest_up_to(rest, max(squares - extra, 1), budget)
    if isinstance(found, Reason):
        return None
    if found.visited + extra < squares <= found.bound + extra:
        raise OutOfTime(budget.seconds)
    ahead = found.route[:-1] if homeward else found.route
    return LongestRoute(np.concatenate([behind, ahead]), found.bound + extra)


def longest_hint(puzzle: Puzzle, moves: Squares, squares: int, budget: Budget) -> Solvable | Lost:
    """Some route visits so many squares, and the game must too."""

    def best(played: int) -> LongestRoute | None:
        return _best_after(puzzle, moves[:played], squares, budget.quietly())

    def is_lost(found: LongestRoute | None) -> bool:
        return found is None or found.visited < squares

    budget.check("Trying to make par")
    found = best(len(moves))
    if found and not is_lost(found):
        return Solvable(as_square(found.route[len(moves)]) if len(moves) < found.visited else None)
    budget.check("Looking for the move that lost it")
    played = bisect_left(range(len(moves)), True, key=lambda n: is_lost(best(n)))
    message = "After that move, the route cannot end as it must."
    if found := best(played):
        most = many(found.bound - 1, "move")
        message = f"After that move, a route can have at most {most}, and par is {squares - 1:,}."
    return Lost(max(played - 1, 0), Reason(Why.OVER_PAR, message))
