"""What an operation is: a request's fields, the work, and its finding as JSON and in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field, StrictInt, ValidatorFunctionWrapHandler, WrapValidator

from knightweb.formats.fields import Fields, PuzzleFields
from knightweb.formats.notation import Notation
from knightweb.goals import GOALS, question_of
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.service import replies
from knightweb.service.telling import Summary
from knightweb.settings import Settings
from knightweb.solvers.budget import Budget

FURTHEST = 10**9


def _keep_an_array(route: Any, as_list: ValidatorFunctionWrapHandler) -> Any:
    """A sound array, from Python, stays one. Any other is refused as its list would be."""
    if not isinstance(route, np.ndarray):
        return as_list(route)
    whole_pairs = route.shape[1:] == (2,) and np.issubdtype(route.dtype, np.integer)
    if whole_pairs and route.size and int(route.min()) > -FURTHEST and int(route.max()) < FURTHEST:
        return route
    return as_list(route.tolist())


Coordinate = Annotated[StrictInt, Field(gt=-FURTHEST, lt=FURTHEST)]
Route = Annotated[list[tuple[Coordinate, Coordinate]], WrapValidator(_keep_an_array)]
Seed = Annotated[StrictInt, Field(description="A whole number; the same one repeats a result")]


class Operation(Fields):
    summary: ClassVar[str]
    reply_type: ClassVar[Any]

    def validate_with(self, puzzle: Puzzle | None, settings: Settings) -> Puzzle:
        """Returns what the work is done on. The puzzle is one that the front end has read."""
        raise NotImplementedError

    def run(self, call: "Call", budget: Budget) -> Any:
        raise NotImplementedError

    def reply(self, call: "Call", finding: Any) -> Mapping[str, Any]:
        raise NotImplementedError

    def tell(self, call: "Call", finding: Any, notation: Notation) -> Summary:
        raise NotImplementedError


class OnOnePuzzle(Operation, PuzzleFields):
    def validate_with(self, puzzle: Puzzle | None, settings: Settings) -> Puzzle:
        question = self.question(puzzle or self.given_puzzle(settings), settings)
        self.board = None  # the puzzle holds it, far more compactly
        return question

    def given_puzzle(self, settings: Settings) -> Puzzle:
        """The one in the request's own fields."""
        return self.puzzle(settings.path_squares)

    def question(self, puzzle: Puzzle, settings: Settings) -> Puzzle:
        raise NotImplementedError


class Search(OnOnePuzzle):
    """An operation that may take long. A server gives it to a worker."""

    time_limit: float | None = Field(
        None, gt=0, strict=True, allow_inf_nan=False, description="Seconds, more than 0"
    )

    def goal_asked(self, stated: GoalName | None) -> GoalName:
        """Given the goal that the puzzle states, if any."""
        raise NotImplementedError

    def given_puzzle(self, settings: Settings) -> Puzzle:
        goal = GOALS[self.goal_asked(self.goal)]
        return self.puzzle(goal.most_squares(settings))

    def question(self, puzzle: Puzzle, settings: Settings) -> Puzzle:
        return question_of(puzzle.asking(self.goal_asked(puzzle.goal)), settings)


class EitherGoal(Search):
    kind: GoalName | None = Field(None, description="'path' or 'tour'; by default, the goal")

    def goal_asked(self, stated: GoalName | None) -> GoalName:
        if goal := self.kind or stated:
            return goal
        raise PuzzleError("The field 'kind' is missing. Expected: 'path' or 'tour'.", "kind")


@dataclass(frozen=True, eq=False)
class Call:
    """A valid request, ready to run in this process or another."""

    operation: Operation
    puzzle: Puzzle
    settings: Settings
    site: str  # where links point

    def __call__(self, budget: Budget) -> Any:
        return self.operation.run(self, budget)

    def without_warming_up(self, budget: Budget) -> Any:
        """For the command line and Python, where no worker has loaded the kernels beforehand."""
        if not isinstance(self.operation, Search):
            return self(budget)
        from knightweb.solvers.dispatch import run_compiling_if_needed

        return run_compiling_if_needed(self, budget)

    def reply(self, finding: Any) -> Mapping[str, Any]:
        return self.operation.reply(self, finding)

    def tell(self, finding: Any, notation: Notation) -> Summary:
        return self.operation.tell(self, finding, notation)

    def as_json(self, budget: Budget) -> bytes:
        """For a worker, so that a reply of a million squares does not hold up the server."""
        return replies.as_json(self.reply(self(budget)))
