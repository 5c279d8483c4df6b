"""Count a puzzle's answers."""

from typing import Literal

from typing_extensions import TypedDict

from knightweb.formats.notation import Notation
from knightweb.goals import goal_of
from knightweb.goals.summary import Summary
from knightweb.puzzle.wording import digits
from knightweb.service.operations.operation import Call, EitherGoal
from knightweb.solvers.budget import Budget


class CountReply(TypedDict):
    status: Literal["counted"]
    count: str
    message: str


class Count(EitherGoal):
    summary = "Count routes or tours"
    reply_type = CountReply

    def run(self, call: Call, budget: Budget) -> int:
        return goal_of(call.puzzle).count(call.puzzle, budget)

    def reply(self, call: Call, finding: int) -> CountReply:
        message = goal_of(call.puzzle).what_was_counted(call.puzzle)
        return {"status": "counted", "count": digits(finding), "message": message}

    def summarize(self, call: Call, finding: int, notation: Notation) -> Summary:
        reply = self.reply(call, finding)
        return Summary(reply["count"], reply["message"], joiner="\n")
