"""The game in which a clue puzzle's numbers are written in any order.

move R,C      write the pen's number on an empty square, or go on from the number that is there
type TEXT     the same, for squares by name
write R,C N   erase R,C
pen N         pen higher      pen lower      pen turn
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from knightweb.formats.links.codes import encode_route
from knightweb.formats.links.entries import Entry
from knightweb.formats.notation import Notation
from knightweb.formats.scene import Scene, Tint, tinted
from knightweb.goals import goal_of
from knightweb.play.clue_hints import Erase, clue_hint
from knightweb.play.game import Advice, Game, Layer
from knightweb.play.numbering import Numbering
from knightweb.play.pen import DOWN, UP, Pen
from knightweb.puzzle.board import Array, Square, Squares, as_square, as_squares
from knightweb.puzzle.edits import spell
from knightweb.puzzle.errors import TooLarge
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.rules.rule import read_square
from knightweb.puzzle.verdicts import Reason
from knightweb.puzzle.wording import at, many, nth, sentence
from knightweb.settings import Settings
from knightweb.solvers.budget import Budget

MOST_SQUARES = 10_000  # a larger board with clues is played move by move
SKIPS = {"higher": UP, "lower": DOWN}
HOW_TO_WRITE = "Choose a number to go on from, then an empty square."


def is_clue_game(question: Puzzle) -> bool:
    """A clue on the first step only says where to start, and a phrase is spelt in order."""
    has_clues = any(step > 0 for _, _, step in question.clues)
    return has_clues and not question.phrase and question.board.size <= MOST_SQUARES


@dataclass(frozen=True, eq=False, kw_only=True)
class ClueGame(Game):
    numbering: Numbering
    pen: Pen

    @classmethod
    def begin(cls, question: Puzzle, settings: Settings) -> Self:
        blank = Numbering(question)
        return cls(
            question=question, settings=settings, numbering=blank, pen=Pen.restored("", blank)
        )

    @property
    def code(self) -> str:
        return self.numbering.code

    def with_code(self, code: str) -> Self:
        return self._with_numbering(Numbering.from_code(self.question, code))

    @property
    def cursor(self) -> str:
        return self.pen.saved

    def with_cursor(self, cursor: str) -> Self:
        return replace(self, pen=Pen.restored(cursor, self.numbering))

    @property
    def route(self) -> Squares:
        return self.numbering.route

    @cached_property
    def is_whole(self) -> bool:
        return self.numbering.solved

    def commands(self, notation: Notation) -> Mapping[str, Callable[[str], Self]]:
        return {
            "move": lambda text: self._tapped(read_square(text)),
            "type": self._typed,
            "write": partial(self._write, notation),
            "erase": lambda text: self._erased(read_square(text)),
            "pen": lambda text: replace(self, pen=self._pen_for(notation, text)),
        }

    def _step_of(self, notation: Notation, number: str) -> int:
        step = int(number) - notation.first if number.isdecimal() else -1
        self.numbering.require_step(step)
        return step

    def _with_numbering(self, numbering: Numbering, lifted: int | None = None) -> Self:
        """A number that has just been lifted off the board goes back into the pen."""
        if lifted is None or lifted in numbering.squares_of:
            return replace(self, numbering=numbering, pen=Pen.restored("", numbering))
        return replace(self, numbering=numbering, pen=self.pen.set_to(numbering, lifted))

    def _written(self, square: Square, step: int) -> Self:
        self.require_in_play()
        numbering = self.numbering.after(Entry(square, step))
        pen = Pen.going_on(numbering, step, self.pen.way)
        if any(square in clash.squares for clash in numbering.clashes):
            pen = replace(pen, chosen=square)  # ready for Erase
        return replace(self, numbering=numbering, pen=pen)

    def _tapped(self, square: Square) -> Self:
        if square in self.numbering.numbers:
            return replace(self, pen=self.pen.choosing(self.numbering, square))
        return self._written(square, self.pen.step)

    def _typed(self, text: str) -> Self:
        game, squares = self, self.squares_typed(text)
        if len(squares) > self.settings.edits:
            raise TooLarge(f"Type at most {self.settings.edits} squares at a time.")
        for square in squares:
            game = game._tapped(as_square(square))
        return game

    def _write(self, notation: Notation, text: str) -> Self:
        square, number = text.split(" ")
        return self._written(read_square(square), self._step_of(notation, number))

    def _erased(self, square: Square) -> Self:
        self.require_in_play()
        lifted = self.numbering.written.get(square, self.pen.step)
        return self._with_numbering(self.numbering.after(Entry(square, None)), lifted)

    def _pen_for(self, notation: Notation, text: str) -> Pen:
        if text == "turn":
            return self.pen.turned(self.numbering)
        if text in SKIPS:
            return self.pen.skipping(self.numbering, SKIPS[text])
        return self.pen.set_to(self.numbering, self._step_of(notation, text))

    @property
    def length(self) -> int:
        return len(self.numbering.entries)

    @property
    def short_code(self) -> str:
        if self.is_whole and self.code:
            return encode_route(self.route, self.question.leaper)
        return self.numbering.standing().code

    def taken_back(self, keep: int | None) -> Self:
        entries = self.numbering.entries
        if keep is not None or not entries:
            return self._with_numbering(self.numbering.back_to(keep or 0))
        return self._with_numbering(self.numbering.back_to(len(entries) - 1), entries[-1].step)

    def hint(self, budget: Budget) -> Advice:
        found = clue_hint(self.question, self.numbering.standing().entries, self.pen.step, budget)
        if isinstance(found, Reason):
            marked = [(found.squares, Tint.MARKED)]
            return Advice(False, "This puzzle has no solution.", found.message, marked)
        number, squares = nth(found.step), as_squares([found.square])
        if isinstance(found, Erase):
            erase = (f"Erase {number}", spell("erase", squares))
            return Advice(
                False, f"Your {number} is wrong.", found.why, [(squares, Tint.MARKED)], erase
            )
        return Advice(
            True,
            f"{sentence(found.name)}: {number} goes on {at(found.square)}.",
            found.why,
            [(as_squares(found.grounds), Tint.CHOSEN), (squares, Tint.NEXT)],
            (f"Write {number}", f"{spell('write', squares)} {number}"),
            prepares=f"pen {number}",  # so that a tap on the square writes it
        )

    def _numbers(self, steps: Mapping[Square, int], notation: Notation) -> Array:
        numbers = np.full(self.question.board.shape, -1)
        for square, step in steps.items():
            numbers[square] = step + notation.first
        return numbers

    def _usual_layers(self, legal: bool) -> list[Layer]:
        layers = [(self.pen.legal_squares(self.numbering) if legal else [], Tint.LEGAL)]
        if self.pen.chosen:
            layers.append(([self.pen.chosen], Tint.CHOSEN))
        layers += [(clash.squares, Tint.CLASH) for clash in self.numbering.clashes]
        return [(as_squares(squares), tint) for squares, tint in layers]

    def scene(self, notation: Notation, legal: bool, layers: Sequence[Layer] = ()) -> Scene:
        question, numbering = self.question, self.numbering
        if self.is_whole:
            return goal_of(question).scene(question, self.route, notation)
        tints = tinted(question.board, *(layers or self._usual_layers(legal)))
        moves = as_squares([square for move in numbering.moves() for square in move])
        numbers = self._numbers(numbering.numbers, notation)
        return Scene(question, notation, self.route, tints, numbers, moves, winding=True)

    def printed_scene(self, notation: Notation) -> Scene:
        return Scene(self.question, notation, numbers=self._numbers(self.numbering.given, notation))

    @property
    def task(self) -> str:
        question = self.question
        words = (
            f"Number the squares from {nth(0)} to {nth(self.numbering.count - 1)}, "
            f"each a {question.leaper.name}'s move from the one before."
        )
        if question.closed:
            words += f" {goal_of(question).duties(replace(question, clues=(), target=None))}."
        return words

    @property
    def is_stuck(self) -> bool:
        numbering = self.numbering
        return bool(numbering.clashes) or (
            numbering.filled == numbering.count and not self.is_whole
        )

    @property
    def standing(self) -> tuple[str, str]:
        numbering = self.numbering
        if clashes := numbering.clashes:
            return clashes[-1].message, "Undo, or choose a marked number and erase it."
        if self.is_stuck and numbering.fault:
            return "The board is full, but not solved.", numbering.fault.message
        if not numbering.written:
            return "Your move.", f"{self.task} {HOW_TO_WRITE}"
        return f"{many(numbering.count - numbering.filled, 'square')} to go.", self.task
