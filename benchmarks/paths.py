"""Corner to corner on four million squares."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from benchmarks import boards, peers
from benchmarks.measure import Line, duration, require, scaling, timed, times
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason
from knightweb.solvers.budget import Budget
from knightweb.solvers.paths import shortest_path

SIDE, TENTH, NETWORKX_SIDE = 2000, 632, 300
SEEDS = 5
FAMILIES: dict[str, tuple[Callable[..., Puzzle], int]] = {
    "no barriers": (partial(boards.scattered, percent=0), 30),
    "10% barriers": (partial(boards.scattered, percent=10), 30),
    "20% barriers": (partial(boards.scattered, percent=20), 30),
    "50% barriers": (partial(boards.scattered, percent=50), 3),
    "a maze": (boards.maze, 3),
    "target cut off": (boards.cut_off, 3),
}


def length(puzzle: Puzzle) -> int:
    verdict = shortest_path(puzzle, Budget())
    return -1 if isinstance(verdict, Reason) else len(verdict) - 1


def race(puzzle: Puzzle, peer: Callable[[Puzzle], int]) -> tuple[float, float]:
    """Our time, and how many times longer the peer takes."""
    (ours, found), (theirs, expected) = timed(length, puzzle), timed(peer, puzzle)
    require(found == expected, f"a path of {found} moves, where {peer.__name__} has {expected}")
    return ours, theirs / ours


def run() -> Iterator[Line]:
    for name, (make, target) in FAMILIES.items():
        puzzles = [make(SIDE, seed=seed) for seed in range(SEEDS)]
        seconds, ratios = zip(*(race(puzzle, peers.cpp_length) for puzzle in puzzles), strict=True)
        scipy = race(puzzles[0], peers.scipy_length)[1]
        networkx = race(make(NETWORKX_SIDE, seed=0), peers.networkx_length)[1]
        beside = (
            f"C++ {times(median(ratios))} (least {times(min(ratios))}), "
            f"SciPy {times(scipy)}, NetworkX {times(networkx)}"
        )
        met = min(ratios) >= target
        yield Line(f"2000×2000, {name}", duration(median(seconds)), beside, f"{target}× C++", met)
        yield scaling(name, length, [make(TENTH, seed=seed) for seed in range(SEEDS)], puzzles)
