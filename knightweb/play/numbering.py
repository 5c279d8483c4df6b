"""A clue puzzle being played: the player writes any number on any square, in any order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.codes import decode_route
from knightweb.formats.links.entries import Entry, decode_entries, encode_entries, holds_entries
from knightweb.play.game import MISFIT
from knightweb.puzzle.board import Square, Squares, as_square, as_squares
from knightweb.puzzle.checker import Fault, first_bad_step, first_fault
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.wording import at, nth

ENTRIES_PER_SQUARE = 4  # past this many, those that were written over are forgotten


class Clash(NamedTuple):
    squares: list[Square]
    message: str


@dataclass(frozen=True, eq=False)
class Numbering:
    puzzle: Puzzle  # its rules in force
    entries: tuple[Entry, ...] = ()  # all that the player did, in order, so that each can be undone

    @classmethod
    def from_code(cls, puzzle: Puzzle, code: str) -> "Numbering":
        """The code may also be a route's, from a game that was played move by move."""
        blank = cls(puzzle.stated().in_force)
        try:
            if holds_entries(code):
                entries = decode_entries(code, puzzle.board, ENTRIES_PER_SQUARE * blank.count)
            else:
                entries = blank._entries_along(decode_route(code, puzzle))
            for entry in entries:
                blank.require_allowed(entry)
        except DamagedLink:
            raise
        except PuzzleError:
            raise DamagedLink(MISFIT) from None
        return replace(blank, entries=entries)

    def _entries_along(self, route: Squares) -> tuple[Entry, ...]:
        if len(route) and (fault := first_bad_step(self.puzzle, "tour", route)):
            raise PuzzleError(fault.message)
        entries = (Entry(as_square(square), step) for step, square in enumerate(route))
        return tuple(entry for entry in entries if entry.square not in self.given)

    @property
    def code(self) -> str:
        return encode_entries(self.entries, self.puzzle.board)

    @property
    def count(self) -> int:
        return self.puzzle.board.open_count

    @cached_property
    def given(self) -> dict[Square, int]:
        ends = {"start": 0, "target": self.count - 1}
        given = {square: ends[name] for name, square in self.puzzle.ends.items()}
        return given | {(row, col): step for row, col, step in self.puzzle.clues}

    @cached_property
    def written(self) -> dict[Square, int]:
        """The player's numbers that still stand, oldest first."""
        written: dict[Square, int] = {}
        for square, step in self.entries:
            written.pop(square, None)
            if step is not None:
                written[square] = step
        return written

    @cached_property
    def numbers(self) -> dict[Square, int]:
        return self.given | self.written

    @cached_property
    def squares_of(self) -> dict[int, list[Square]]:
        squares: dict[int, list[Square]] = {}
        for square, step in self.numbers.items():
            squares.setdefault(step, []).append(square)
        return squares

    @property
    def filled(self) -> int:
        return len(self.numbers)

    def step_after(self, step: int, way: int = 1) -> int:
        """It may be past an end of an open tour, where no square has it."""
        return (step + way) % self.count if self.puzzle.closed else step + way

    def _is_move(self, one: Square, other: Square) -> bool:
        return (other[0] - one[0], other[1] - one[1]) in self.puzzle.leaper.moves

    def _consecutive(self) -> Iterator[tuple[Square, Square]]:
        """Of a number that is written several times, only the first two are looked at."""
        for step, squares in self.squares_of.items():
            yield from product(squares[:2], self.squares_of.get(self.step_after(step), [])[:2])

    def moves(self) -> list[tuple[Square, Square]]:
        """The legal moves between consecutive numbers."""
        return [(a, b) for a, b in self._consecutive() if self._is_move(a, b)]

    @cached_property
    def clashes(self) -> list[Clash]:
        clashes = [
            Clash(squares, f"{nth(step)} is on more than one square.")
            for step, squares in self.squares_of.items()
            if len(squares) > 1
        ]
        for a, b in self._consecutive():
            if not self._is_move(a, b):
                both = f"{nth(self.numbers[a])} and {nth(self.numbers[b])}"
                clashes.append(Clash([a, b], f"{both} are not a move apart."))
        return clashes

    @cached_property
    def route(self) -> Squares:
        """From the first step, for as long as the next is there and a move away."""
        route: list[Square] = []
        while squares := self.squares_of.get(len(route)):
            if route and not self._is_move(route[-1], squares[0]):
                break
            route.append(squares[0])
        return as_squares(route)

    @cached_property
    def fault(self) -> Fault | None:
        return first_fault(self.puzzle, "tour", self.route)

    @property
    def solved(self) -> bool:
        return self.filled == self.count and self.fault is None

    def require_step(self, step: int) -> None:
        if not 0 <= step < self.count:
            raise PuzzleError(f"The numbers run from {nth(0)} to {nth(self.count - 1)}.")

    def require_allowed(self, entry: Entry) -> None:
        square, step = entry
        if not self.puzzle.board.is_open(square):
            raise PuzzleError(f"{at(square)} is not an open square.")
        if square in self.given:
            raise PuzzleError(f"{nth(self.given[square])} is a clue, so it stays.")
        if step is not None:
            self.require_step(step)

    def after(self, entry: Entry) -> "Numbering":
        self.require_allowed(entry)
        if self.written.get(entry.square) == entry.step:
            return self
        crowded = len(self.entries) >= ENTRIES_PER_SQUARE * self.count
        kept = self.standing() if crowded else self
        return replace(self, entries=(*kept.entries, entry))

    def standing(self) -> "Numbering":
        """The same numbers, without the entries that were erased or written over."""
        return replace(self, entries=tuple(Entry(*item) for item in self.written.items()))

    def back_to(self, entries: int) -> "Numbering":
        return replace(self, entries=self.entries[: max(entries, 0)])
