"""What the searches report besides a verdict. Plain data, so the page needs no solver."""

from dataclasses import dataclass

from knightweb.puzzle.board import Square, Squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason

START_UNKNOWN, START_YES, START_NO = 0, 1, 2


@dataclass(frozen=True, eq=False)
class Fix:
    """Edits that are known to give the puzzle a tour, or else a longer route."""

    label: str  # names all that they change
    edits: tuple[str, ...]
    gives_tour: bool = True


@dataclass(frozen=True)
class Par:
    """What is known of a question's best route. While that is not known, there is no Par."""

    goal: str  # that a player is set: the puzzle's own, or the one that it falls back on
    moves: int | None = None  # None if there is no route, or if any route will do
    bound: int | None = None  # the most moves of any route, if `moves` is only the best found


@dataclass(frozen=True)
class Solvable:
    next: Square | None  # None when the game is already won


@dataclass(frozen=True, eq=False)
class Lost:
    lost_at: int  # the first square after which no answer remains
    reason: Reason


@dataclass(frozen=True, eq=False)
class Made:
    puzzle: Puzzle
    route: Squares
    description: str  # what was measured to grade it
