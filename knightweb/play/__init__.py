"""Games, and the homework that is made of them. Play, marking, paper and the API all ask a Game."""

from knightweb.play.clue_game import ClueGame, is_clue_game
from knightweb.play.game import Game
from knightweb.play.route_game import RouteGame
from knightweb.puzzle.findings import Par
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.sets import UNTRIED, Attempt
from knightweb.settings import DEFAULTS, Settings


def open_game(
    puzzle: Puzzle,
    attempt: Attempt = UNTRIED,
    par: Par | None = None,
    settings: Settings = DEFAULTS,
) -> Game:
    """Raises DamagedLink if the attempt does not fit the puzzle."""
    question = puzzle.stated().in_force
    sort = ClueGame if is_clue_game(question) else RouteGame
    return sort.begin(question, settings).with_par(par).with_attempt(attempt)
