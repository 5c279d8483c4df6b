"""Look a puzzle over for quick reasons, and take out the moves that are given."""

from dataclasses import replace

from knightweb.puzzle.board import Array, Squares, as_squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import NOTHING_LEFT, Reason, Why
from knightweb.solvers.budget import Budget
from knightweb.solvers.paths import end_on_barrier
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.pins import Pins, Remainder, pins_of, remainder
from knightweb.solvers.tours.reasons.quick import clue_reason, quick_reason

TOUR_FIELDS = ("start", "target", "closed", "clues")


def sound_pins(puzzle: Puzzle) -> Pins | Reason:
    """The pins, unless they or the size of the board rule out a tour."""
    if blocked := end_on_barrier(puzzle):
        return blocked
    if not puzzle.board.open_count:
        return Reason(Why.TOO_SMALL, "The board has no open square.")
    if puzzle.closed and puzzle.board.open_count < 4:
        message = "A closed tour has at least four squares."
        return Reason(Why.TOO_SMALL, message, puzzle.board.open_squares())
    return pins_of(puzzle)


class Survey:
    """A puzzle that no quick reason rules out, with its known runs of moves taken out."""

    def __init__(self, rest: Remainder, board_graph: BoardGraph) -> None:
        pins = pins_of(rest.puzzle)
        assert not isinstance(pins, Reason)
        self.rest, self.board_graph, self.pins = rest, board_graph, pins

    def explained(self, reason: Reason) -> Reason:
        if reason is NOTHING_LEFT or not len(self.rest.before) + len(self.rest.after):
            return reason
        return replace(
            reason, message=f"Look only at the squares still to be visited. {reason.message}"
        )

    def route(self, order: Array) -> Squares:
        return self.rest.completed(self.board_graph.squares(order))


def survey_of(puzzle: Puzzle, budget: Budget) -> Survey | Reason:
    puzzle.require_only(TOUR_FIELDS, "This search")
    pins = sound_pins(puzzle)
    if isinstance(pins, Reason):
        return pins
    board_graph = BoardGraph(puzzle)
    if reason := quick_reason(board_graph):
        return reason
    if not puzzle.clues and not (puzzle.closed and pins):
        return Survey(Remainder(puzzle, as_squares([]), as_squares([]), 0), board_graph)
    if reason := clue_reason(board_graph, pins, budget):
        return reason
    rest = remainder(puzzle, pins)
    survey = Survey(rest, BoardGraph(rest.puzzle))
    reason = quick_reason(survey.board_graph)
    return survey.explained(reason) if reason else survey
