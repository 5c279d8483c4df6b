"""Find a path, or a tour."""

from typing import Literal, NotRequired

import numpy as np
from pydantic import Field
from typing_extensions import TypedDict

from knightweb.formats.fields import Pair
from knightweb.formats.notation import Notation
from knightweb.goals import goal_of
from knightweb.goals.summary import Summary
from knightweb.puzzle.board import as_squares
from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.puzzle.move_order import in_move_order
from knightweb.puzzle.traces import PathAlgorithm, TourAlgorithm
from knightweb.puzzle.verdicts import Reason, Verdict
from knightweb.service import replies
from knightweb.service.operations.operation import Call, Search, Seed
from knightweb.service.replies import ReasonReply, SquareList
from knightweb.solvers.budget import Budget


class PathReply(TypedDict):
    status: Literal["found", "impossible"]
    length: int
    path: SquareList
    reason: NotRequired[ReasonReply]


class TourReply(TypedDict):
    status: Literal["found", "impossible"]
    path: SquareList
    order: SquareList
    reason: NotRequired[ReasonReply]


class Solve(Search):
    move_order: list[Pair] | None = Field(
        None, description="The leaper's moves as [down, across], in the order to try them"
    )

    def ordered(self, call: Call, algorithm: str) -> Puzzle:
        if self.move_order is None:
            return call.puzzle
        return in_move_order(call.puzzle, self.move_order, algorithm)

    def summarize(self, call: Call, finding: Verdict, notation: Notation) -> Summary:
        return goal_of(call.puzzle).summary(call.puzzle, finding, notation)


class FindPath(Solve):
    summary = "Find a shortest path"
    reply_type = PathReply

    algorithm: Literal["auto", PathAlgorithm] = Field(
        "auto", description="The name of a search for paths"
    )

    def goal_asked(self, stated: GoalName | None) -> GoalName:
        return "path"

    def run(self, call: Call, budget: Budget) -> Verdict:
        return goal_of(call.puzzle).solve(
            self.ordered(call, self.algorithm), budget, algorithm=self.algorithm
        )

    def reply(self, call: Call, finding: Verdict) -> PathReply:
        if isinstance(finding, Reason):
            reason = replies.reason(finding)
            return {"status": "impossible", "length": -1, "path": as_squares([]), "reason": reason}
        return {"status": "found", "length": len(finding) - 1, "path": finding}


class FindTour(Solve):
    summary = "Find a tour"
    reply_type = TourReply

    algorithm: Literal["auto", TourAlgorithm] = Field(
        "auto", description="The name of a search for tours"
    )
    seed: Seed = 0

    def goal_asked(self, stated: GoalName | None) -> GoalName:
        return "tour"

    def run(self, call: Call, budget: Budget) -> Verdict:
        return goal_of(call.puzzle).solve(
            self.ordered(call, self.algorithm), budget, self.seed, self.algorithm
        )

    def reply(self, call: Call, finding: Verdict) -> TourReply:
        if isinstance(finding, Reason):
            reason = replies.reason(finding)
            no_squares, no_rows = as_squares([]), np.empty((0, call.puzzle.board.cols), np.int32)
            return {"status": "impossible", "path": no_squares, "order": no_rows, "reason": reason}
        order = call.puzzle.board.numbered(finding)
        return {"status": "found", "path": finding, "order": order}
