"""A verdict as a person meets it: a sentence and a scene."""

from dataclasses import dataclass

from knightweb.formats.notation import Notation
from knightweb.formats.scene import Scene, Tint, tinted
from knightweb.puzzle.board import Squares, as_square
from knightweb.puzzle.model import Kind, Puzzle
from knightweb.puzzle.verdicts import Reason, Verdict, Why
from knightweb.puzzle.wording import at, many
from knightweb.service.checking import Marking


@dataclass(frozen=True)
class Telling:
    headline: str
    detail: str
    scene: Scene


def tell(puzzle: Puzzle, kind: Kind, verdict: Verdict, notation: Notation) -> Telling:
    if isinstance(verdict, Reason):
        tint = Tint.REACHABLE if verdict.kind == Why.UNREACHABLE else Tint.MARKED
        tints = tinted(puzzle.board, (verdict.squares, tint))
        scene = Scene(puzzle, notation, kind, tints=tints, other_moves=verdict.forced)
        what = "closed tour" if kind == "tour" and puzzle.closed else kind
        return Telling(f"There is no {what}.", notation.say(verdict.message), scene)
    scene = Scene(puzzle, notation, kind, verdict, closes=kind == "tour" and puzzle.closed)
    ends = f"From {at(verdict[0])} to {at(verdict[-1])}"
    if kind == "path":
        headline = f"The shortest path takes {many(len(verdict) - 1, 'move')}."
        return Telling(headline, notation.say(f"{ends}."), scene)
    squares = f"all {len(verdict):,} squares" if len(verdict) > 1 else "the one square"
    headline = f"There is a {'closed ' * puzzle.closed}tour of {squares}."
    return Telling(headline, notation.say(f"{ends}{', and one move home' * puzzle.closed}."), scene)


def tell_marking(puzzle: Puzzle, kind: Kind, marking: Marking, notation: Notation) -> Telling:
    route: Squares = marking.answer.route
    good = route[: marking.step]
    bad = route[len(good) : len(good) + 1]
    shown = route[: len(good) + sum(puzzle.board.holds(as_square(square)) for square in bad)]
    scene = Scene(
        puzzle,
        notation,
        kind,
        good,
        tinted(puzzle.board, (bad, Tint.MARKED)),
        other_moves=shown[-2:] if len(shown) > len(good) > 0 else shown[:0],
        closes=marking.valid and kind == "tour" and puzzle.closed,
    )
    headline = "Your answer is right." if marking.valid else "Your answer is not right."
    if marking.step is not None:
        headline = f"Your answer goes wrong at step {marking.step + notation.first}."
    return Telling(headline, notation.say(marking.message), scene)
