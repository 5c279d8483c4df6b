"""The longest route, as every front end searches for it and shows it."""

from dataclasses import replace

import numpy as np

from knightweb.formats.scene import Scene, Tint
from knightweb.puzzle.board import Squares
from knightweb.puzzle.findings import Lost, Solvable
from knightweb.puzzle.longest import LongestRoute, left_out
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason
from knightweb.solvers.budget import Budget

UNPROVED = "The search stopped short of a proof."
# Only past this size is time kept back. A smaller board first gets a short try, which is repeated
# in full only if it is seen to use all its time.
SLOW_REPLY_SQUARES = 100_000
SECONDS_TO_REPLY = 1e-6  # for each square, to check a route and send it


def _sparing(question: Puzzle, budget: Budget) -> Budget:
    """This search often uses all its time, and a worker that replies late is killed."""
    if question.board.size < SLOW_REPLY_SQUARES:
        return budget
    spare = min(question.board.size * SECONDS_TO_REPLY, budget.seconds / 2)
    return replace(budget, seconds=budget.seconds - spare)


def search(question: Puzzle, seed: int, budget: Budget) -> LongestRoute | Reason:
    from knightweb.solvers.tours.longest import longest_route

    return longest_route(question, _sparing(question, budget), seed)


def search_short_of_tour(question: Puzzle, seed: int, budget: Budget) -> LongestRoute | Reason:
    """For a board that is known to have no tour."""
    from knightweb.solvers.tours.longest import longest_up_to

    return longest_up_to(question, question.board.open_count - 1, _sparing(question, budget), seed)


def hint(question: Puzzle, moves: Squares, par: int, budget: Budget) -> Solvable | Lost:
    from knightweb.solvers.tours.longest.hints import longest_hint

    return longest_hint(question, moves, par, budget)


def no_route(question: Puzzle) -> str:
    return "There is no closed route at all." if question.closed else "There is no route at all."


def with_route(scene: Scene, route: Squares) -> Scene:
    """Draw a route that leaves squares out, over whatever a reason has marked."""
    question = scene.puzzle.in_force
    tints = np.zeros(question.board.shape, np.uint8) if scene.tints is None else scene.tints.copy()
    missed = tuple(left_out(question.board, route).T)
    tints[missed] = np.where(tints[missed] == Tint.MARKED, Tint.MARKED_LEFT_OUT, Tint.LEFT_OUT)
    tints[tints == Tint.MARKED] = Tint.MARKED_VISITED
    return replace(scene, route=route, tints=tints, closes=question.closed, winding=True)
