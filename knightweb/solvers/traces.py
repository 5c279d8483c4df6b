"""Run a real solver with its recorder on."""

from knightweb.puzzle.errors import Undecided
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.traces import PATH_ALGORITHMS, Trace
from knightweb.puzzle.verdicts import Reason
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import recorder
from knightweb.solvers.paths import shortest_path
from knightweb.solvers.tours import find_tour


def trace_search(puzzle: Puzzle, algorithm: str, events: int, budget: Budget) -> Trace:
    """Keeps the first `events` events, and counts them all."""
    trace, route, finished = recorder(events), None, True
    try:
        if algorithm in PATH_ALGORITHMS:
            verdict = shortest_path(puzzle, budget, algorithm, trace)
        else:
            verdict = find_tour(puzzle, budget, 0, algorithm, trace)
        route = None if isinstance(verdict, Reason) else verdict
    except Undecided:
        finished = False
    *totals, count = trace.totals.tolist()
    return Trace(algorithm, trace.events[:count], totals, route, finished)
