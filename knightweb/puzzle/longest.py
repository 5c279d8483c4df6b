"""The longest route: the nearest thing to a tour on a board that has none."""

from dataclasses import dataclass, replace

from knightweb.puzzle.board import Board, Squares
from knightweb.puzzle.checker import Fault, first_bad_step, first_fault
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.rules.ends import Markers
from knightweb.puzzle.wording import at, many

HONOURED = ("start", "target", "closed")  # the other rules speak of a whole tour


@dataclass(frozen=True, eq=False)
class LongestRoute:
    """The longest route found, and a number of squares that no route exceeds."""

    route: Squares
    bound: int

    @property
    def visited(self) -> int:
        return len(self.route)

    @property
    def proved(self) -> bool:
        return self.visited == self.bound

    def words(self, question: Puzzle) -> str:
        noun = "closed route" if question.closed else "route"
        if question.start:
            noun += f" from {at(question.start)}"
        if question.target:
            noun += f" to {at(question.target)}"
        squares = many(question.board.open_count, "square")
        if self.proved:
            return f"The longest {noun} visits {self.visited:,} of the {squares}; none is longer."
        return (
            f"The longest {noun} visits at least {self.visited:,}, "
            f"at most {self.bound:,} of the {squares}."
        )


def may_leave_out(question: Puzzle) -> bool:
    """Whether its rules mean anything for a route that is less than a tour."""
    try:
        question.require_only(HONOURED, "The longest route")
    except PuzzleError:
        return False
    return True


def left_out(board: Board, route: Squares) -> Squares:
    return board.painted(route, barrier=True).open_squares()


def confined_to(question: Puzzle, route: Squares) -> Puzzle:
    """With the squares that the route leaves out blocked."""
    board = question.board
    return replace(question, board=Board(board.barriers | (board.numbered(route) < 0)), letters=())


def route_fault(question: Puzzle, route: Squares) -> Fault | None:
    """What is wrong with a route that may leave squares out. It must be a tour of the others."""
    if fault := first_bad_step(replace(question, target=None), "tour", route):
        return fault
    if len(route) and (fault := Markers().unfinished(question, route)):
        return fault
    return first_fault(confined_to(question, route), "tour", route)
