"""Tours through `knightweb.tour`, beside CP-SAT and Warnsdorff's rule. Each board is run once."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean

import knightweb
from benchmarks import boards
from benchmarks.boards import Case
from benchmarks.measure import Line, apart, median_and_worst, require, timed, times
from knightweb.formats.fields import fields_of
from knightweb.puzzle.board import Board, Squares
from knightweb.puzzle.checker import first_fault
from knightweb.puzzle.errors import Undecided
from knightweb.puzzle.model import Puzzle

LIMIT = 10
# The peers get every fifth board and less time, or they would take a quarter of an hour.
SAMPLE, CP_SAT_LIMIT, WARNSDORFF_LIMIT = 5, 2, 0.25
CP_SAT_SETTING = "1 worker, no LP"  # the quickest of its settings on these boards


def _ours(puzzle: Puzzle, seconds: float, algorithm: str = "auto") -> Squares | None:
    fields = fields_of(puzzle)
    reply = knightweb.tour(**fields, algorithm=algorithm, time_limit=seconds, arrays=True)
    if reply["status"] == "undecided":
        raise Undecided
    return reply["path"] if reply["status"] == "found" else None


def _seconds(solve: Callable[..., Squares | None], case: Case, limit: float) -> float:
    """A time-out counts as the limit."""
    try:
        seconds, route = timed(partial(solve, seconds=limit), case.puzzle, runs=1)
    except Undecided:
        return limit
    require((route is not None) == case.has_tour, f"the verdict on a board of {case.family}")
    require(route is None or not first_fault(case.puzzle, "tour", route), "a tour breaks a rule")
    return min(seconds, limit)


def _cp_sat_seconds(cases: list[Case]) -> list[float]:
    from benchmarks import cp_sat  # in its own process, since it brings a HiGHS of its own

    solve = partial(cp_sat.tour, setting=cp_sat.SETTINGS[CP_SAT_SETTING])
    return [_seconds(solve, case, CP_SAT_LIMIT) for case in cases]


def _decided(seconds: list[float], limit: float) -> str:
    return f"{sum(taken < limit for taken in seconds)} of {len(seconds)}"


def _summary(seconds: list[float]) -> str:
    return f"{_decided(seconds, LIMIT)}; {median_and_worst(seconds)}"


def _timed(cases: list[Case]) -> list[float]:
    return [_seconds(_ours, case, LIMIT) for case in cases]


def _beside_peers(cases: list[Case]) -> Line:
    ours, (theirs, _) = _timed(cases), apart(_cp_sat_seconds, cases)
    warnsdorff = partial(_ours, algorithm="warnsdorff")
    by_rule = [_seconds(warnsdorff, case, WARNSDORFF_LIMIT) for case in cases]
    ratio = geometric_mean(theirs) / geometric_mean(ours)
    beside = (
        f"CP-SAT at least {times(ratio)}, deciding {_decided(theirs, CP_SAT_LIMIT)} in "
        f"{CP_SAT_LIMIT} s; Warnsdorff decides {_decided(by_rule, WARNSDORFF_LIMIT)} in "
        f"{WARNSDORFF_LIMIT} s"
    )
    return Line("Every fifth drawn board", _summary(ours), beside)


def _symmetric() -> Iterator[Case]:
    for side in range(6, 52, 2):
        board = Board.plain(side, side)
        yield Case("symmetric", True, Puzzle(board, symmetry="half"))
        yield Case("symmetric", side % 4 == 2, Puzzle(board, symmetry="quarter"))


def run() -> Iterator[Line]:
    knightweb.tour(size=(8, 8))  # the first call imports the Python API
    cases = boards.drawn()
    seconds = {
        family: _timed([case for case in cases if case.family == family])
        for family in dict.fromkeys(case.family for case in cases)
    }
    hard, frontier = seconds.pop("hard"), seconds.pop("frontier")
    for family, taken in seconds.items():
        yield Line(f"Drawn boards: {family}", _summary(taken))
    every = [one for taken in seconds.values() for one in taken]
    yield Line("Drawn boards: all", _summary(every))
    yield _beside_peers([case for case in cases if case.family in seconds][::SAMPLE])
    yield Line("Hard boards", _summary(hard))
    yield Line("Frontier boards, to 200×200", _summary(frontier))
    turned = _timed(list(_symmetric()))
    yield Line("Symmetric, 6×6 to 50×50", _summary(turned))
