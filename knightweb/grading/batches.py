"""Many cases in one input, for a person who runs their own program and pastes its output."""

import re

from knightweb.formats.pasted.decoding import tidy
from knightweb.grading.cases import Case, cases_of, complaint
from knightweb.grading.slips import likely_slip
from knightweb.grading.testing import Failure, Report
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.puzzle.model import GoalName
from knightweb.puzzle.wording import many

LARGEST = 2_000  # squares. Nobody is timing it, so a larger board would tell nothing more
LONGEST_OUTPUT = 200_000
CASE_LABEL = re.compile(r"^\s*(?:case|test)\s*#?\d+\s*[:.)]?", re.I | re.M)


def batch_of(kind: GoalName) -> list[Case]:
    return [case for case in cases_of(kind, few=True) if case.size <= LARGEST]


def input_of(kind: GoalName) -> str:
    """The number of cases, and then each."""
    return f"{len(batch_of(kind))}\n" + "".join(case.text for case in batch_of(kind))


def mark_output(kind: GoalName, output: str) -> tuple[Report, int]:
    """And how many cases are right."""
    if len(output) > LONGEST_OUTPUT:
        raise TooLarge("That is far more than the answers. Paste only those.", "output")
    text, cases = CASE_LABEL.sub("", tidy(output)), batch_of(kind)
    numbers = list(map(int, re.findall(r"-?\d{1,18}", text)))
    sizes = [1 if case.target else case.size for case in cases]
    if len(numbers) != sum(sizes):
        raise PuzzleError(
            f"This has {many(len(numbers), 'number')}, and the answers to the {len(cases)} cases "
            f"are {sum(sizes)}. Without them all, and no others, they cannot be told apart.",
            "output",
        )
    left = iter(numbers)
    answers = {
        case: [next(left) for _ in range(size)] for case, size in zip(cases, sizes, strict=True)
    }
    if not (failed := [case for case in cases if complaint(case, answers[case])]):
        return Report(len(cases)), len(cases)
    case, got = failed[0], " ".join(map(str, answers[failed[0]]))
    failure = Failure(case, got, complaint(case, answers[case]), likely_slip(answers))
    return Report(len(cases), failure), len(cases) - len(failed)
