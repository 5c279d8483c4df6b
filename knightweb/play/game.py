"""A game: a question, and what a player has done with it. It never changes, and never searches
unless it is handed a budget."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

from knightweb.formats.answers.chains import squares_typed
from knightweb.formats.notation import Notation
from knightweb.formats.scene import Scene, Tint
from knightweb.goals import goal_named, goal_of
from knightweb.goals.goal import Goal
from knightweb.goals.summary import Summary
from knightweb.puzzle.board import Squares
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.puzzle.findings import Par
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.sets import Attempt
from knightweb.settings import Settings
from knightweb.solvers.budget import Budget

LONGEST_TYPED = 50_000  # characters, since the server's own process reads them
NOT_EDITABLE = "A challenge cannot be edited. Open it in the editor first."
MISFIT = "The moves in this link do not fit its puzzle."

Layer = tuple[Squares, Tint]


class Status(StrEnum):
    SOLVED = "solved"
    REVEALED = "revealed"  # solved, after seeing a solution
    OVER_PAR = "over_par"
    UNFINISHED = "unfinished"
    UNTRIED = "untried"
    UNMARKED = "unmarked"  # its par is not known


class Advice(NamedTuple):
    """A hint, in words that have slots for squares and steps."""

    can_win: bool
    headline: str
    detail: str = ""
    layers: Sequence[Layer] = ()
    offer: tuple[str, str] | None = None  # a button's label, and its command
    prepares: str = ""  # a command that makes the hint easier to follow
    proof: str = ""
    later: int = 0  # moves made since the position that it is about
    spoils: bool = False  # the detail and the layers are best kept until they are asked for


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(ABC):
    question: Puzzle
    settings: Settings
    found_par: Par | None = None
    hints: int = 0  # taken, whatever the restarts
    reveals: int = 0
    put_away: str = ""  # the code of the moves that Restart cleared, for Undo

    # What each sort of game provides.

    @classmethod
    @abstractmethod
    def begin(cls, question: Puzzle, settings: Settings) -> Self: ...

    @property
    @abstractmethod
    def code(self) -> str:
        """What the player has done, as a link holds it. Empty if nothing."""

    @abstractmethod
    def with_code(self, code: str) -> Self: ...

    @property
    @abstractmethod
    def route(self) -> Squares:
        """From the first step, as far as it goes."""

    @abstractmethod
    def commands(self, notation: Notation) -> Mapping[str, Callable[[str], Self]]:
        """By verb. Each takes the words after its verb, in which numbers are as they are shown."""

    @property
    @abstractmethod
    def length(self) -> int:
        """As `taken_back` counts: its squares, or its entries."""

    @abstractmethod
    def taken_back(self, keep: int | None) -> Self:
        """With only so many of its first moves, or without its last."""

    @abstractmethod
    def hint(self, budget: Budget) -> Advice:
        """The game must not be won yet."""

    @abstractmethod
    def scene(self, notation: Notation, legal: bool, layers: Sequence[Layer] = ()) -> Scene: ...

    @property
    @abstractmethod
    def standing(self) -> tuple[str, str]:
        """A headline and a detail, for a game that is not over."""

    @property
    @abstractmethod
    def is_stuck(self) -> bool:
        """Something must be taken back before it can be won."""

    # Commands.

    def apply(self, command: str, notation: Notation) -> Self:
        verb, _, rest = command.partition(" ")
        shared = {"back": self._back, "restarted": lambda code: replace(self, put_away=code)}
        try:
            return {**shared, **self.commands(notation)}[verb](rest)
        except PuzzleError:
            raise
        except (KeyError, ValueError, OverflowError):
            raise PuzzleError(NOT_EDITABLE) from None

    def _back(self, keep: str) -> Self:
        """'back' undoes the last move, or a restart. 'back 0' restarts."""
        if not keep and self.put_away and not self.code:
            return replace(self.with_code(self.put_away), put_away="")
        game = self.taken_back(int(keep) if keep else None)
        return replace(game, put_away=self.code) if keep == "0" and self.code else game

    def require_in_play(self) -> None:
        if self.is_over:
            raise PuzzleError("The game is over. Undo or restart to play on.")

    def squares_typed(self, text: str) -> Squares:
        if len(text) > LONGEST_TYPED:
            raise TooLarge(f"Type at most {LONGEST_TYPED:,} characters at once.")
        if not len(squares := squares_typed(text, self.question.board)):
            raise PuzzleError("Type a square such as c3, or as row and column: 5,2.")
        return squares

    # What is kept of it.

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.code, self.hints, self.reveals)

    @property
    def short_code(self) -> str:
        """For a result, which need not say in what order things were done."""
        return self.code

    def without_last(self, count: int) -> Self:
        return self.taken_back(max(self.length - count, 0))

    def with_attempt(self, attempt: Attempt) -> Self:
        return replace(self.with_code(attempt.moves), hints=attempt.hints, reveals=attempt.reveals)

    @property
    def cursor(self) -> str:
        """Where the player is working, if the moves do not say. It is no part of the attempt."""
        return ""

    def with_cursor(self, cursor: str) -> Self:
        return self

    # How it stands.

    def with_par(self, par: Par | None) -> Self:
        """A par for another goal is not this game's."""
        fits = par is not None and goal_named(par.goal, self.question) is not None
        return replace(self, found_par=par) if fits else self

    @cached_property
    def par(self) -> Par | None:
        """None while it is not known."""
        return self.found_par or goal_of(self.question).evident_par(self.question, self.route)

    @cached_property
    def goal(self) -> Goal[Any]:
        """Until par says which goal it is, the one that allows more moves."""
        own = goal_of(self.question)
        return (self.par and goal_named(self.par.goal, self.question)) or (
            own.fallback(self.question) or own
        )

    @cached_property
    def is_whole(self) -> bool:
        """Its route keeps every rule, whatever its length."""
        return self.goal.fault(self.question, self.route) is None

    @cached_property
    def status(self) -> Status:
        if self.par is None:
            return Status.UNMARKED
        makes_par = self.is_whole and self.goal.makes_par(self.route, self.par)
        if makes_par is None:
            return Status.UNMARKED
        if makes_par:
            return Status.REVEALED if self.reveals else Status.SOLVED
        if self._has_ended:
            return Status.OVER_PAR
        return Status.UNFINISHED if self.code else Status.UNTRIED

    @property
    def _has_ended(self) -> bool:
        return self.is_whole and not self.goal.may_go_on(self.question, self.route)

    @property
    def is_won(self) -> bool:
        return self.status in (Status.SOLVED, Status.REVEALED)

    @property
    def is_over(self) -> bool:
        return self.is_won or self._has_ended

    @property
    def moves(self) -> int:
        return max(len(self.route) - 1, 0)

    @property
    def stars(self) -> int:
        """Three for an unaided win, two with hints, and one for any other finish."""
        if self.status is Status.SOLVED:
            return 2 if self.hints else 3
        return int(self.is_over)

    @property
    def merit(self) -> tuple[int, ...]:
        """Of two attempts at one puzzle, the better has more. This needs no par."""
        if not (self.is_over or (self.is_whole and self.question.closed)):
            return (0,)
        length = -self.moves if self.goal.revisits else self.moves
        return 1, length, -bool(self.reveals), -self.hints

    # What is said and shown of it.

    def solution(self, notation: Notation, budget: Budget) -> Summary:
        """Its par must be known."""
        return self.goal.summary(self.question, self.goal.solve(self.question, budget), notation)

    @property
    def task(self) -> str:
        return self.goal.task(self.question, self.par)

    @property
    def par_words(self) -> str:
        return self.goal.par_words(self.question, self.par) if self.par else ""

    def printed_scene(self, notation: Notation) -> Scene:
        """The puzzle as it is set, for paper."""
        return Scene(self.question, notation)
