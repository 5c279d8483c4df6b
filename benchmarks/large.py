"""Tours of a million squares, through `knightweb.tour`. Its check of the answer is timed too."""

from collections.abc import Iterator
from statistics import median

import numpy as np

import knightweb
from benchmarks import boards, peers
from benchmarks.measure import Line, apart, median_and_worst, require, scaling, timed, times
from knightweb.puzzle.board import Board, as_square
from knightweb.puzzle.checker import first_bad_step
from knightweb.puzzle.model import Puzzle
from knightweb.solvers.warmup import warm_up

SIDE, TENTH = 1000, 316
RUNS, FEW = 9, 3
SHAPES = ((999, 1001), (100, 10_000), (5, 200_000), (3, 333_334))


def tour(puzzle: Puzzle, seed: int = 0, arrays: bool = True) -> None:
    rules = {"start": puzzle.start, "closed": puzzle.closed, "symmetry": puzzle.symmetry}
    reply = knightweb.tour(board=puzzle.board.barriers, **rules, seed=seed, arrays=arrays)
    require(reply["status"] == "found", "a large board has no tour")


def _seconds(puzzle: Puzzle, runs: int, arrays: bool = True) -> list[float]:
    """One run for each seed."""
    return [timed(tour, puzzle, seed, arrays, runs=1)[0] for seed in range(runs)]


def _closed(side: int) -> Puzzle:
    return Puzzle(Board.plain(side, side), closed=True)


def _from_random_starts(rows: int, cols: int) -> list[float]:
    """On the commoner colour, where a board with an odd number of squares needs them."""
    board, rng = Board.plain(rows, cols), np.random.default_rng(0)
    starts = rng.integers((0, 0), (rows // 2, cols // 2), (RUNS, 2)) * 2
    return [timed(tour, Puzzle(board, as_square(start)), runs=1)[0] for start in starts]


def _holed_seconds() -> list[float]:
    warm_up()
    tour(_closed(TENTH))
    return [timed(tour, boards.holed(SIDE, seed), runs=1)[0] for seed in range(RUNS)]


def _beside_warnsdorff() -> Line:
    ours = _seconds(_closed(SIDE), RUNS)
    passes = [timed(peers.cpp_warnsdorff, SIDE, SIDE, runs=1) for _ in range(RUNS)]
    route = passes[0][1]
    require(not first_bad_step(_closed(SIDE), "tour", route), "Warnsdorff's pass breaks a rule")
    ratio = median(seconds for seconds, _ in passes) / median(ours)
    beside = f"C++ Warnsdorff {times(ratio)}, which visits {len(route):,} squares, unchecked"
    return Line("Closed 1000×1000, as arrays", median_and_worst(ours), beside)


def run() -> Iterator[Line]:
    tour(_closed(TENTH))  # the first call imports the Python API
    yield _beside_warnsdorff()
    yield Line("The same, as lists", median_and_worst(_seconds(_closed(SIDE), FEW, arrays=False)))
    yield scaling("closed", tour, [_closed(TENTH)], [_closed(SIDE)])
    for rows, cols in SHAPES:
        seconds = _from_random_starts(rows, cols)
        yield Line(f"{rows:,}×{cols:,}, random starts", median_and_worst(seconds))
    turned = Puzzle(Board.plain(SIDE, SIDE), symmetry="half")
    yield Line("1000×1000, the same after a half turn", median_and_worst(_seconds(turned, FEW)))
    seconds, megabytes = apart(_holed_seconds)
    work = "1000×1000 with 1% holes, balanced in colour and off the rim"
    result = f"{median_and_worst(seconds)}; {megabytes:.0f} MB"
    yield Line(work, result)
    small, large = ([boards.holed(side, seed) for seed in range(FEW)] for side in (TENTH, SIDE))
    yield scaling("1% holes", tour, small, large)
