"""In Play, a board with no tour has the longest route as its par.

The page remembers that par in moves, as for a path, with the bound beside it.
"""

from contextlib import suppress
from dataclasses import replace

from knightweb.formats.scene import Scene
from knightweb.play.game import Game
from knightweb.play.longest_game import LongestGame
from knightweb.puzzle.board import Squares
from knightweb.puzzle.errors import Undecided
from knightweb.puzzle.longest import LongestRoute, may_leave_out, route_fault
from knightweb.puzzle.model import Puzzle
from knightweb.service import longest
from knightweb.web.context import Running, settings
from knightweb.web.views.screen import Action, Banner, Posted, Screen, State
from knightweb.workers.gate import Busy

PAR_SECONDS = 3  # the player did not ask for this search, and each move starts it again


def may_apply(game: Game) -> bool:
    small = game.puzzle.board.size <= settings().grid_squares
    return game.goal.mends and small and may_leave_out(game.puzzle)


def allows(game: Game, moves: Squares) -> bool:
    """A link may hold a route that stops on the target early, before its par is known."""
    return may_apply(game) and route_fault(game.puzzle, moves) is None


def with_par(state: State, game: Game) -> Game:
    memo = state.memo
    if memo.bound and memo.par is not None and may_apply(game):
        return LongestGame.of(game, memo.par + 1, proved=memo.par + 1 == memo.bound)
    return game


def find_par(state: State, question: Puzzle, posted: Posted) -> Running[State]:
    """If the search cannot tell, the game is played as a tour."""
    memo, hurried = replace(state.memo, solved=True), replace(posted, seconds=PAR_SECONDS)
    with suppress(Undecided, Busy):
        found = yield from hurried.search(longest.search, question, 0)
        if isinstance(found, LongestRoute) and found.bound < question.board.open_count:
            memo = replace(memo, par=found.visited - 1, bound=found.bound)
    return replace(state, memo=memo)


def reveal(state: State, question: Puzzle, posted: Posted) -> Running[Screen]:
    found = yield from posted.search(longest.search_short_of_tour, question, 0)
    if not isinstance(found, LongestRoute):
        raise Undecided("The route was not found again.")
    scene = longest.with_route(Scene(question, state.address.notation), found.route)
    hide = Action("Back to my attempt", "view show=")
    return Screen(state, scene, Banner("info", found.words(question), actions=[hide]))
