"""Put a program through the cases, and report its simplest failure."""

import time
from collections.abc import Callable
from typing import NamedTuple

from knightweb.formats.pasted.blocks import quoted
from knightweb.grading.cases import Case, cases_of, complaint, fewest_moves
from knightweb.grading.programs import Program, Result
from knightweb.grading.shrinking import shrunk
from knightweb.grading.slips import SMALL, TOO_LATE, likely_slip

SECONDS = {"path": 5.0, "tour": 20.0}  # for a case
SECONDS_IF_SMALL = 2.0  # for a path on a small board
SECONDS_OF_EVIDENCE, SECONDS_TO_SHRINK = 3, 20
MOST_CRASHES = 25  # while gathering evidence, since each costs a new process


class Failure(NamedTuple):
    case: Case
    got: str
    message: str
    slip: str = ""
    is_smallest: bool = True

    @property
    def words(self) -> str:
        return f"{self.message}\nLikely cause: {self.slip}." if self.slip else self.message


class Report(NamedTuple):
    tests: int  # that were run
    failure: Failure | None = None


def fault_in(case: Case, result: Result) -> str:
    if result.trouble:
        return result.message
    is_flat_list = result.output.count("[") == 1 and (case.target or case.shape[0] > 1)
    if (numbers := result.numbers) is None or is_flat_list:
        wanted = "a number" if case.target else "a matrix"
        return f"It gave {quoted(result.output)}, which is not {wanted}."
    return complaint(case, numbers)


def _evidence(program: Program, results: dict[Case, Result], cases: list[Case]) -> None:
    """More answers, spread over the small cases, from which to tell one slip from another."""
    deadline, crashes = time.monotonic() + SECONDS_OF_EVIDENCE, 0
    small = [case for case in reversed(cases) if case not in results and case.size <= SMALL]
    spread = sorted(small, key=lambda case: (sum(case.start) % 5, len(set(case.shape))))
    for case in spread:
        results[case] = program.answer(case, SECONDS_IF_SMALL)
        crashes += bool(results[case].trouble)
        if crashes > MOST_CRASHES or time.monotonic() > deadline:
            return


def _simplest(program: Program, case: Case, first: Result, seconds: float) -> Failure:
    if first.trouble == "slow" and case.size > SMALL:  # each smaller one would take as long
        return Failure(case, "", first.message, is_smallest=False)
    program.stop()
    results = {case: first if first.trouble == "slow" else program.answer(case, seconds)}
    if not fault_in(case, results[case]):
        kept = "it keeps something from one call to the next, since it is right when run afresh"
        return Failure(case, first.output, fault_in(case, first), kept, is_smallest=False)

    def fails(other: Case) -> bool:
        results[other] = program.answer(other, min(seconds, SECONDS_IF_SMALL))
        return bool(fault_in(other, results[other])) and results[other].trouble == first.trouble

    deadline = time.monotonic() + SECONDS_TO_SHRINK
    case, is_smallest = shrunk(case, fails, lambda: time.monotonic() < deadline)
    return Failure(case, results[case].output, fault_in(case, results[case]), "", is_smallest)


def _slip_of_slowness(case: Case) -> str:
    if not case.target or case.size <= 16:
        unmarked = "it does not mark the squares that it has been on"
        return unmarked if case.target and fewest_moves(case) < 0 else ""
    return (
        TOO_LATE if case.size > SMALL else "it tries every route, or " + TOO_LATE.partition(":")[0]
    )


def test_program(
    program: Program, seconds: float | None = None, advance: Callable[[], None] = lambda: None
) -> Report:
    """`seconds` is the limit for each case. `advance` is called after each."""
    cases, results = cases_of(program.kind, few=not program.takes_many), dict[Case, Result]()
    try:
        for case in cases:
            is_small = case.target and case.size <= SMALL
            limit = seconds or (SECONDS_IF_SMALL if is_small else SECONDS[program.kind])
            result = results[case] = program.answer(case, limit)
            advance()
            if fault_in(case, result):
                break
        else:
            return Report(len(cases))
        tests, failure = len(results), _simplest(program, case, result, limit)
        if result.trouble == "slow":
            return Report(tests, failure._replace(slip=_slip_of_slowness(failure.case)))
        if not failure.slip:
            _evidence(program, results, cases)
            answers = {c: None if r.trouble else r.numbers for c, r in results.items()}
            failure = failure._replace(slip=likely_slip(answers))
        return Report(tests, failure)
    finally:
        program.stop()
