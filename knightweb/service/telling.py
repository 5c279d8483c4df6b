"""A finding as a person meets it: a sentence and a scene."""

from dataclasses import dataclass

from knightweb.formats.notation import Notation
from knightweb.formats.scene import Scene, Tint, tinted
from knightweb.formats.writers.tables import Table
from knightweb.goals import goal_of
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Verdict, Why


@dataclass(frozen=True)
class Summary:
    headline: str
    detail: str = ""
    scene: Scene | None = None
    success: bool = True  # False for "impossible", or a wrong answer
    joiner: str = " "  # between the headline and the detail, in plain text
    table: Table = ()  # of several findings, under its headings
    unread: bool = False  # it is no success only because some input could not be read

    @property
    def text(self) -> str:
        return f"{self.headline}{self.joiner}{self.detail}".strip()


def scene_of(puzzle: Puzzle, verdict: Verdict, notation: Notation) -> Scene:
    if isinstance(verdict, Reason):
        tint = Tint.REACHABLE if verdict.kind == Why.UNREACHABLE else Tint.MARKED
        tints = tinted(puzzle.board, (verdict.squares, tint))
        return Scene(puzzle, notation, tints=tints, other_moves=verdict.forced)
    closes, winding = puzzle.in_force.closed, goal_of(puzzle).winding
    return Scene(puzzle, notation, verdict, closes=closes, winding=winding)


def tell(puzzle: Puzzle, verdict: Verdict, notation: Notation) -> Summary:
    goal, question, scene = goal_of(puzzle), puzzle.in_force, scene_of(puzzle, verdict, notation)
    if isinstance(verdict, Reason):
        headline = goal.not_found(question)
        return Summary(headline, notation.say(verdict.message), scene, success=False)
    headline, detail = goal.found(question, verdict)
    return Summary(headline, notation.say(detail), scene)
