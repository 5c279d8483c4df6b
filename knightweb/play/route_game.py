"""The game in which the knight makes one move after another.

move R,C      type TEXT: the same, for squares by name
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from knightweb.formats.links.codes import DamagedLink, decode_route, encode_route, most_moves
from knightweb.formats.notation import Notation
from knightweb.formats.scene import Scene, Tint, tinted
from knightweb.goals import goal_of
from knightweb.goals.goal import Goal
from knightweb.play.game import MISFIT, Advice, Game, Layer
from knightweb.puzzle.board import Squares, as_square, as_squares
from knightweb.puzzle.checker import Fault
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.puzzle.findings import Lost, Par, Solvable
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.plain_reasons import explain
from knightweb.puzzle.rules.rule import read_square
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.puzzle.wording import at, nth
from knightweb.settings import Settings
from knightweb.solvers.budget import Budget


class IllegalMove(PuzzleError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


def prospects(
    goal: Goal[Any], question: Puzzle, moves: Squares, par: Par | None, budget: Budget
) -> Solvable | Lost:
    """Can these moves, which need not be legal, still win? If not, which one lost?"""
    fault = goal.bad_step(question, moves)
    legal = moves[: fault.step] if fault else moves
    found = goal.hint(question, legal, par, budget)
    if fault and isinstance(found, Solvable):
        step = len(legal)
        return Lost(step, Reason(Why.ILLEGAL_MOVE, fault.message, moves[step : step + 1]))
    return found


@dataclass(frozen=True, eq=False, kw_only=True)
class RouteGame(Game):
    given: Squares  # the first square, where the puzzle fixes it
    squares: Squares  # with the given one

    @classmethod
    def begin(cls, question: Puzzle, settings: Settings) -> Self:
        given = as_squares([question.first_square] if question.first_square else [])
        return cls(question=question, settings=settings, given=given, squares=given)

    @cached_property
    def code(self) -> str:
        begun = len(self.squares) > len(self.given)
        return encode_route(self.squares, self.question.leaper) if begun else ""

    def with_code(self, code: str) -> Self:
        """Its moves may have been made before par said which goal is played."""
        squares, own = (
            decode_route(code, self.question),
            goal_of(self.question),
        )
        if (own.fallback(self.question) or own).bad_step(self.question, squares):
            raise DamagedLink(MISFIT)
        return replace(self, squares=squares if len(squares) else self.given)

    @property
    def route(self) -> Squares:
        return self.squares

    def commands(self, notation: Notation) -> Mapping[str, Callable[[str], Self]]:
        return {
            "move": lambda text: self._after(as_squares([read_square(text)])),
            "type": lambda text: self._after(self.squares_typed(text)),
        }

    def _after(self, squares: Squares) -> Self:
        if len(self.route) and (squares[0] == self.route[-1]).all():
            squares = squares[1:]  # the square the knight is already on
        if len(squares):
            self.require_in_play()
        if len(self.route) + len(squares) > (most := most_moves(self.question.board)):
            raise TooLarge(f"A game here has at most {most:,} moves. Undo or restart to play on.")
        if fault := self._fault_after(squares):
            raise IllegalMove(fault)
        return replace(self, squares=np.concatenate([self.route, squares]))

    def _fault_after(self, squares: Squares) -> Fault | None:
        return self.goal.bad_step(self.question, np.concatenate([self.route, squares]))

    @property
    def length(self) -> int:
        return len(self.route)

    def taken_back(self, keep: int | None) -> Self:
        keep = len(self.route) - 1 if keep is None else keep
        return replace(self, squares=self.route[: max(keep, len(self.given))])

    @cached_property
    def legal_moves(self) -> Squares:
        if not len(self.route) or self.is_over:
            return self.route[:0]
        landings = self.question.moves_from(as_square(self.route[-1]))
        return as_squares([to for to in landings if not self._fault_after(as_squares([to]))])

    def hint(self, budget: Budget) -> Advice:
        found = prospects(self.goal, self.question, self.route, self.par, budget)
        if isinstance(found, Lost):
            return self._lost(found)
        headline = f"You can still {self.goal.winning}."
        if found.next is None:
            return Advice(True, headline)
        layers = [(as_squares([found.next]), Tint.NEXT)]
        return Advice(True, headline, f"Try {at(found.next)}.", layers, spoils=True)

    def _lost(self, lost: Lost) -> Advice:
        step, reason = lost.lost_at, lost.reason
        marked, (sentence, proof) = (reason.squares, Tint.MARKED), explain(reason)
        if step < len(self.given) or not len(self.route):
            return Advice(False, "This puzzle has no solution.", sentence, [marked], proof=proof)
        losing = self.route[step : step + 1]
        headline = f"{self.goal.losing} lost at step {nth(step)}, on {at(losing[0])}."
        back = ("Go back to before that move", f"back {step}")
        layers = [marked, (losing, Tint.LOSING)]
        later = 0 if reason.kind is Why.OVER_PAR else len(self.route) - step - 1
        detail = f"The board shows the game just after that move. {sentence}" if later else sentence
        return Advice(False, headline, detail, layers, back, proof=proof, later=later)

    def scene(self, notation: Notation, legal: bool, layers: Sequence[Layer] = ()) -> Scene:
        if legal:
            layers = [(self.legal_moves, Tint.LEGAL), *layers]
        return Scene(
            self.question,
            notation,
            self.route,
            tinted(self.question.board, *layers),
            closes=self.question.closed and self.is_over,
            winding=not self.goal.revisits,
            in_play=True,
        )

    @property
    def is_stuck(self) -> bool:
        return bool(len(self.route)) and not self.is_over and not len(self.legal_moves)

    @property
    def standing(self) -> tuple[str, str]:
        note = self.goal.par_note(self.route, self.par) if self.par else ""
        task = " ".join(filter(None, (self.task, self.par_words, note)))
        if not len(self.route):
            return "Choose a square to begin on.", task
        so_far = self.goal.progress(self.question, self.route)
        if self.is_stuck and (fault := self.goal.fault(self.question, self.route)):
            return f"{so_far} There is no move left.", f"{fault.message} Undo, or ask for a hint."
        return so_far if self.moves else "Your move.", task
