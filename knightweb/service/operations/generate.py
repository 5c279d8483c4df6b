"""Make a puzzle."""

from dataclasses import replace
from functools import partial
from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from knightweb.formats.fields import PuzzleReply, fields_of
from knightweb.formats.links.address import View
from knightweb.formats.notation import Notation
from knightweb.formats.scene import Scene
from knightweb.goals import THEMES, goal_of
from knightweb.play.addresses import first_showing
from knightweb.puzzle.board import require_size
from knightweb.puzzle.choices import ThemeName
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.findings import Made
from knightweb.puzzle.model import Difficulty, GoalName, Puzzle
from knightweb.service.operations.link import link_to
from knightweb.service.operations.operation import Call, EitherGoal, Seed
from knightweb.service.replies import SquareList
from knightweb.service.telling import Summary
from knightweb.settings import Settings
from knightweb.solvers.budget import Budget


class GenerateReply(TypedDict):
    status: Literal["found"]
    puzzle: PuzzleReply
    path: SquareList
    message: str


class Generate(EitherGoal):
    summary = "Make a puzzle"
    reply_type = GenerateReply

    difficulty: Difficulty = Field("medium", description="'easy', 'medium' or 'hard'")
    seed: Seed = 0
    theme: ThemeName | None = Field(
        None, description="'stars', 'captures' or 'enemies', for a path that is not a plain maze"
    )

    def goal_asked(self, stated: GoalName | None) -> GoalName:
        if self.theme is None:
            return super().goal_asked(stated)
        goal = THEMES[self.theme].name
        if self.kind not in (None, goal):
            raise PuzzleError(f"The theme {self.theme!r} is for the kind {goal!r}.", "theme")
        return goal

    def given_puzzle(self, settings: Settings) -> Puzzle:
        blank = replace(self.blank(settings.make_squares), symmetry=self.symmetry)
        return blank.asking(self.goal_asked(self.goal))

    def question(self, puzzle: Puzzle, settings: Settings) -> Puzzle:
        require_size(*puzzle.board.shape, settings.make_squares)
        blank = Puzzle(puzzle.board, leaper=puzzle.leaper, symmetry=puzzle.symmetry)
        return blank.asking(self.goal_asked(puzzle.goal)).in_force

    def run(self, call: Call, budget: Budget) -> Made:
        goal = goal_of(call.puzzle)
        make = partial(goal.make_on_theme, self.theme) if self.theme else goal.make
        made = make(call.puzzle, self.difficulty, self.seed % (1 << 64), budget)
        return replace(made, puzzle=made.puzzle.asking(goal.name))

    def reply(self, call: Call, finding: Made) -> GenerateReply:
        return {
            "status": "found",
            "puzzle": fields_of(finding.puzzle),
            "path": finding.route,
            "message": finding.description,
        }

    def tell(self, call: Call, finding: Made, notation: Notation) -> Summary:
        game = first_showing(finding.puzzle, View(labels="chess" if notation.chess else ""))
        url = link_to(game, call.site, call.settings)
        return Summary(finding.description, url, Scene(finding.puzzle, notation), joiner="\n")
