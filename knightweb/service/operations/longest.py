"""Find the longest route."""

from typing import Literal, NotRequired

import numpy as np
from typing_extensions import TypedDict

from knightweb.formats.notation import Notation
from knightweb.puzzle.board import as_squares
from knightweb.puzzle.longest import LongestRoute, may_leave_out
from knightweb.puzzle.model import GoalName
from knightweb.puzzle.verdicts import Reason
from knightweb.service import longest, replies
from knightweb.service.operations.operation import Call, Search, Seed
from knightweb.service.replies import ReasonReply, SquareList
from knightweb.service.telling import Summary, scene_of, tell
from knightweb.solvers.budget import Budget


class LongestReply(TypedDict):
    status: Literal["found", "impossible"]
    path: SquareList
    order: SquareList
    visited: int
    bound: int
    proved: bool
    reason: NotRequired[ReasonReply]


class FindLongest(Search):
    summary = "Find the longest route, and a bound on every route"
    reply_type = LongestReply

    seed: Seed = 0

    def goal_asked(self, stated: GoalName | None) -> GoalName:
        return "tour"

    def run(self, call: Call, budget: Budget) -> LongestRoute | Reason:
        return longest.search(call.puzzle, self.seed, budget)

    def reply(self, call: Call, finding: LongestRoute | Reason) -> LongestReply:
        if isinstance(finding, Reason):
            return {
                "status": "impossible",
                "path": as_squares([]),
                "order": np.empty((0, call.puzzle.board.cols), np.int32),
                "visited": 0,
                "bound": 0,
                "proved": True,
                "reason": replies.reason(finding),
            }
        return {
            "status": "found",
            "path": finding.route,
            "order": call.puzzle.board.numbered(finding.route),
            "visited": finding.visited,
            "bound": finding.bound,
            "proved": finding.proved,
        }

    def tell(self, call: Call, finding: LongestRoute | Reason, notation: Notation) -> Summary:
        puzzle = call.puzzle
        if isinstance(finding, Reason):
            if not may_leave_out(puzzle):
                return tell(puzzle, finding, notation)
            scene, why = scene_of(puzzle, finding, notation), notation.say(finding.message)
            return Summary(longest.no_route(puzzle), why, scene, success=False)
        if finding.visited == puzzle.board.open_count:
            return tell(puzzle, finding.route, notation)
        scene = longest.with_route(scene_of(puzzle, finding.route, notation), finding.route)
        return Summary(finding.words(puzzle), "" if finding.proved else longest.UNPROVED, scene)
