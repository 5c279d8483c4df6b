"""Count a puzzle's answers."""

from typing import Literal

from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from knightweb.formats.notation import Notation
from knightweb.goals import goal_of
from knightweb.goals.summary import Summary
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import GoalName
from knightweb.puzzle.wording import digits
from knightweb.service.operations.operation import Call, EitherGoal
from knightweb.solvers.budget import Budget

DISTINCT = "Tours that differ only by a turn, a reflection or their direction were counted once."


class CountReply(TypedDict):
    status: Literal["counted"]
    count: str
    message: str


class Count(EitherGoal):
    summary = "Count routes or tours"
    reply_type = CountReply

    distinct: StrictBool = Field(
        False, description="Count tours once that differ only by a turn, a reflection or direction"
    )

    def goal_asked(self, stated: GoalName | None) -> GoalName:
        if self.distinct and self.kind == "path":
            raise PuzzleError("Only tours can be counted as distinct.", "distinct")
        return super().goal_asked("tour" if self.distinct else stated)

    def run(self, call: Call, budget: Budget) -> int:
        from knightweb.solvers.counting.distinct import count_distinct_tours

        if self.distinct:
            return count_distinct_tours(call.puzzle, budget)
        return goal_of(call.puzzle).count(call.puzzle, budget)

    def reply(self, call: Call, finding: int) -> CountReply:
        message = DISTINCT if self.distinct else goal_of(call.puzzle).what_was_counted(call.puzzle)
        return {"status": "counted", "count": digits(finding), "message": message}

    def summarize(self, call: Call, finding: int, notation: Notation) -> Summary:
        reply = self.reply(call, finding)
        return Summary(reply["count"], reply["message"], joiner="\n")
