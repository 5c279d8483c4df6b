"""Counting and listing tours, beside Graphillion."""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from statistics import median
from typing import Any

import knightweb
from benchmarks.measure import Line, apart, duration, median_and_worst, require, timed, times
from benchmarks.peers import arcs
from knightweb.puzzle.board import Board
from knightweb.puzzle.model import Puzzle
from knightweb.solvers.warmup import warm_up

# Published counts, most of them in the OEIS: A001230, A175855, A175881 and A165134.
RACED = {(6, 6): 9_862, (5, 10): 13_311_268}
LARGE = {(6, 8, True): 55_488_142, (6, 6, False): 6_637_920, (7, 8, True): 34_524_432_316}
RUNS = 5
LISTED = 20_000
CLUED_BOARDS = 10


def _count(**fields: Any) -> int:
    reply = knightweb.count(kind="tour", time_limit=60, **fields)
    require(reply["status"] == "counted", f"the count of {fields} is undecided")
    return int(reply["count"])


def _runs(rows: int, cols: int, closed: bool, known: int) -> list[float]:
    """Several, unless one takes over a second."""
    warm_up()
    seconds: list[float] = []
    while len(seconds) < RUNS and max(seconds, default=0) < 1:
        took, found = timed(lambda: _count(size=[rows, cols], closed=closed), runs=1)
        require(found == known, f"{found} tours of {rows}×{cols}")
        seconds.append(took)
    return seconds


def _first(tours: Iterable[Any]) -> int:
    return sum(1 for _ in islice(tours, LISTED))


def _size(tours: Any) -> int:
    return int(tours.len())


def _graphillion(rows: int, cols: int, use: Callable[[Any], int]) -> tuple[float, int]:
    """The best of its runs, with the better of two orders of the moves."""
    from graphillion import GraphSet

    def closed_tours(traversal: str) -> int:
        tails, heads = arcs(Puzzle(Board.plain(cols, rows)))  # swept along the long side
        moves = sorted((a, b) for a, b in zip(tails.tolist(), heads.tolist(), strict=True) if a < b)
        GraphSet.set_universe(moves, traversal=traversal)
        return use(GraphSet.cycles(is_hamilton=True))

    return min(timed(closed_tours, traversal) for traversal in ("as-is", "greedy"))


def _listed(rows: int, cols: int) -> Line:
    runs = [
        timed(_first, knightweb.tours(size=[rows, cols], closed=True), runs=1) for _ in range(RUNS)
    ]
    (theirs, listed), _ = apart(_graphillion, rows, cols, _first)
    require(all(count == listed for _, count in runs), f"Graphillion lists {listed} tours")
    ours = [seconds for seconds, _ in runs]
    work = f"List {listed:,} closed tours of {rows}×{cols}"
    return Line(work, median_and_worst(ours), f"Graphillion {times(theirs / median(ours))}")


def _raced(rows: int, cols: int, known: int) -> Line:
    ours = _runs(rows, cols, True, known)
    (theirs, counted), _ = apart(_graphillion, rows, cols, _size)
    require(counted == known, f"Graphillion counts {counted} closed tours of {rows}×{cols}")
    ratio = theirs / median(ours)
    work, beside = f"Count closed {rows}×{cols}", f"Graphillion {times(ratio)}"
    return Line(work, median_and_worst(ours), beside)


def _large(rows: int, cols: int, closed: bool, known: int) -> Line:
    seconds, megabytes = apart(_runs, rows, cols, closed, known)
    work = f"Count {'closed' if closed else 'open'} {rows}×{cols}"
    took = median_and_worst(seconds) if len(seconds) > 1 else duration(seconds[0])
    return Line(work, f"{took}; {megabytes:.0f} MB")


def _clued(clues: int) -> Line:
    seconds = []
    for seed in range(CLUED_BOARDS):
        tour = knightweb.tour(size=[6, 6], seed=seed)["path"]
        given = [[*tour[step], step] for step in random.Random(seed).sample(range(36), clues)]
        took, found = timed(lambda given=given: _count(size=[6, 6], clues=given), runs=1)
        require(found > 0, f"no tour was counted through {given}")
        seconds.append(took)
    work = f"Count open 6×6 with {clues} of its steps given at random"
    return Line(work, median_and_worst(seconds))


def run() -> Iterator[Line]:
    for (rows, cols), known in RACED.items():
        yield _raced(rows, cols, known)
        yield _listed(rows, cols)
    for (rows, cols, closed), known in LARGE.items():
        yield _large(rows, cols, closed, known)
    for clues in (1, 3):
        yield _clued(clues)
