"""What readers of boards take and give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from knightweb.formats.pasted.excerpts import Line
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import Puzzle
from knightweb.settings import DEFAULTS, Settings

ROLES = ("open", "barrier", "start", "target", "star")


@dataclass(frozen=True)
class Options:
    legend: Mapping[str, str] = field(default_factory=dict)  # mark to role
    attacks: bool = False  # in a FEN, block the squares that Black attacks
    side: int | None = None  # squares along a picture's longer side
    settings: Settings = DEFAULTS
    base: int | None = None  # the number of the first row and column, whatever the text says
    enemies: bool = False  # in a FEN, Black's pieces are enemies and not barriers
    captures: bool = False  # in a FEN, they are enemies that must be taken


@dataclass(frozen=True)
class Reading:
    puzzle: Puzzle
    format: str
    notes: list[str] = field(default_factory=list)  # every guess that was made
    legend: dict[str, str] = field(default_factory=dict)  # each mark met, and its role
    base: int | None = None  # set if any square was given by its row and column
    chess: bool = False  # its squares have chess names
    lines: frozenset[int] = frozenset()  # those of a text that were read
    passed_over: Sequence[Line] = ()  # the text, if some of it was not, with those lines marked

    def after(self, *notes: str) -> "Reading":
        """With the guesses that were made on the way to it."""
        return replace(self, notes=[*notes, *self.notes])


class NoBoard(PuzzleError):
    """Nothing in the input looks like a board."""


class UnknownMark(PuzzleError):
    """`field` is the mark, so that the page can ask what it means."""
