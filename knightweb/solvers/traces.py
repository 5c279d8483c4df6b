"""Run a real solver with its recorder on."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from knightweb.puzzle.errors import Undecided
from knightweb.puzzle.traces import ADVANCE, RETREAT, TOUR_ALGORITHMS, Trace
from knightweb.puzzle.verdicts import Reason, Verdict
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import Recorder, recorder

CHARTED_EVENTS = 2_000_000  # past this many, the depth is looked at between slices of the search
CHART_POINTS = 200


def trace_search(
    search: Callable[[Budget, Recorder], Verdict], algorithm: str, events: int, budget: Budget
) -> Trace:
    """Keeps the first `events` events, and counts them all."""
    kept = max(events, CHARTED_EVENTS) if algorithm in TOUR_ALGORITHMS else events
    trace, route, finished = recorder(kept), None, True
    looks: list[int] = []

    def look() -> bool:
        """The budget calls this between slices."""
        looks.append(int(trace.totals[ADVANCE] - trace.totals[RETREAT]))
        return budget.cancelled()

    try:
        verdict = search(replace(budget, cancelled=look), trace)
        route = None if isinstance(verdict, Reason) else verdict
    except Undecided:
        finished = False
    *totals, count = trace.totals.tolist()
    kinds = trace.events[:count, 0]
    every = np.cumsum((kinds == ADVANCE).astype(int) - (kinds == RETREAT))
    depths = np.array([*looks, totals[ADVANCE] - totals[RETREAT]]) if count > len(kinds) else every
    chart = depths[np.linspace(0, len(depths) - 1, min(len(depths), CHART_POINTS)).astype(int)]
    first = trace.events[: min(count, events)].copy()
    return Trace(algorithm, first, totals, route, finished, chart.tolist())
