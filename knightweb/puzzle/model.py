"""A puzzle: a board, a piece, and what its route has to do."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from knightweb.puzzle.board import Board, Square
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.leaper import KNIGHT, Leaper

Kind = Literal["path", "tour"]
Difficulty = Literal["easy", "medium", "hard"]
Clue = tuple[int, int, int]  # row, col, step

TITLE_LENGTH = 80


@dataclass(frozen=True)
class Puzzle:
    board: Board
    start: Square | None = None
    target: Square | None = None
    leaper: Leaper = KNIGHT
    closed: bool = False
    clues: tuple[Clue, ...] = ()
    title: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", tuple(sorted(self.clues, key=lambda clue: clue[2])))
        object.__setattr__(self, "title", _one_line(self.title))
        for name, square in self.ends.items():
            self._require_on_board(square, f"The {name}", name)
        self._require_sound_clues()
        if len(self.title) > TITLE_LENGTH:
            raise PuzzleError(f"A title has at most {TITLE_LENGTH} characters.", "title")

    @property
    def ends(self) -> dict[str, Square]:
        """The start and the target, where set."""
        both = {"start": self.start, "target": self.target}
        return {name: square for name, square in both.items() if square is not None}

    def path_ends(self) -> tuple[Square, Square]:
        if self.start is None or self.target is None:
            missing = "start" if self.start is None else "target"
            raise PuzzleError(f"A shortest path needs a {missing}.", missing)
        return self.start, self.target

    def require_open_ends(self) -> None:
        for name, square in self.ends.items():
            if not self.board.is_open(square):
                raise PuzzleError(f"The {name} {square} is on a barrier.", name)

    def moves_from(self, square: Square) -> list[Square]:
        landings = ((square[0] + r, square[1] + c) for r, c in self.leaper.moves)
        return [landing for landing in landings if self.board.is_open(landing)]

    def _require_on_board(self, square: Square, what: str, field: str) -> None:
        if not self.board.holds(square):
            raise PuzzleError(
                f"{what} {square} is off the board: rows run from 0 to {self.board.rows - 1} "
                f"and columns from 0 to {self.board.cols - 1}.",
                field,
            )

    def _require_sound_clues(self) -> None:
        squares: set[Square] = set()
        previous = None
        for row, col, step in self.clues:
            square = (row, col)
            self._require_on_board(square, "The clue at", "clues")
            if self.board.barriers[square]:
                raise PuzzleError(f"The clue at {square} is on a barrier.", "clues")
            if not 0 <= step < self.board.size:
                raise PuzzleError(f"The clue at {square} is not a step of any tour here.", "clues")
            if square in squares:
                raise PuzzleError(f"The square {square} has two clues.", "clues")
            if step == previous:
                raise PuzzleError(f"Two clues give step {step}.", "clues")
            squares.add(square)
            previous = step


def _one_line(text: str) -> str:
    """Control characters, lone surrogates and non-characters are not legal in SVG."""
    illegal = (unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in text)
    kept = (" " if bad else c for c, bad in zip(text, illegal, strict=True))
    return " ".join("".join(kept).split())
