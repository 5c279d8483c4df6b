"""Games by themselves, with no server."""

import subprocess
import sys

import pytest

from knightweb.formats.notation import PLAIN
from knightweb.goals import goal_of
from knightweb.play import open_game
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.findings import Par
from knightweb.solvers.budget import Budget
from tests.support.games import played_games
from tests.support.reference import plain

NO_TOUR = plain(4, 4, start=(0, 0), goal="tour")
STUCK = ["move 1,2", "move 2,0", "move 0,1", "move 1,3", "move 2,1", "move 3,3"]


def after(game, commands):
    for command in commands:
        game = game.apply(command, PLAIN)
    return game


def with_its_par(puzzle):
    return open_game(puzzle, par=goal_of(puzzle).par(puzzle.in_force, Budget()))


def test_status_and_par_agree_with_trying_every_route():
    seen = set()
    for played in played_games(seed=1, count=250):
        game = after(with_its_par(played.puzzle), played.commands)
        reopened = open_game(played.puzzle, game.attempt, game.par)
        assert (game.status, reopened.status) == (played.status,) * 2, played
        assert game.par.moves == played.par
        unknown = after(open_game(played.puzzle), played.commands)
        assert unknown.attempt == game.attempt
        assert unknown.status == ("unmarked" if unknown.par is None else played.status)
        seen.add((played.sort, played.status))
    for sort in ("maze", "hunt", "longest", "tour", "symmetric", "clues"):
        assert {(sort, "solved"), (sort, "unfinished")} <= seen
    assert {(sort, "over_par") for sort in ("maze", "hunt", "longest")} <= seen


def test_a_par_that_is_only_bounded_marks_only_what_it_settles():
    game = after(open_game(NO_TOUR), STUCK)
    assert game.with_par(Par("longest", 7, 9)).status == "over_par"
    assert game.with_par(Par("longest", 6, 9)).status == "unmarked"
    assert game.with_par(Par("longest", 4, 6)).status == "solved"


def test_no_task_promises_a_tour_that_is_not_known_to_exist():
    assert "not known yet" in open_game(NO_TOUR).task
    assert with_its_par(NO_TOUR).task.startswith("There is no tour here.")
    assert with_its_par(plain(3, 4, goal="tour")).task == "Visit every open square once."


def test_the_par_of_another_goal_is_not_taken():
    assert open_game(NO_TOUR, par=Par("path", 3)).par is None


def test_a_game_that_is_over_takes_no_move_until_it_is_undone():
    game = after(with_its_par(NO_TOUR), STUCK)
    with pytest.raises(PuzzleError, match="game is over"):
        game.apply("move 1,2", PLAIN)
    assert after(game, ["back"]).status == "unfinished"
    assert after(game, ["back 0"]).status == "untried"
    assert after(game, ["back 0", "back"]).attempt == game.attempt


def test_the_screens_load_neither_flask_nor_numba():
    modules = "knightweb.screens.answers, knightweb.screens.commands, knightweb.screens.worksheet"
    code = f"import sys, {modules}; print({{'flask', 'werkzeug', 'numba'}} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
