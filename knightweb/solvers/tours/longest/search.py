"""Lengthen the best route and lower the bound until they meet."""

import heapq
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget, OutOfTime
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.longest.bounds import colour_bound, shortage_bound
from knightweb.solvers.tours.longest.exact import ExactSearch, fits
from knightweb.solvers.tours.longest.growing import Grower
from knightweb.solvers.tours.longest.subproblems import Parts, Subproblem, groups, subproblems_in
from knightweb.solvers.tours.loops.circuit import Circuit
from knightweb.solvers.tours.loops.cover import begin_cover, complete_cover

# The local search's patience, in work for each vertex: about what the next linear program costs.
FIRST_PATIENCE, LATER_PATIENCE = 80, 8
HURRIED = 10_000  # vertices; with more, a first route comes before the other subproblems' bounds
COVER_SHARE = 0.3  # of the time that is left
IDLE_STEPS = 120  # linear programs that leave the bound as it was, before it starts afresh
OVERHEAD = 100  # what a linear program costs before its first vertex, in vertices


@dataclass(order=True)
class Prospect:
    """Some of the routes. Its work yields a bound on them whenever it can pause."""

    minus_bound: int
    turn: int
    work: Iterator[int] = field(compare=False)


class LongestSearch:
    """Always works on the prospect with the highest bound, so most are never looked into.

    `route`, in the graph's vertices, and `bound` hold even if a step is cut short.
    """

    def __init__(self, board_graph: BoardGraph, most: int, rng: Array, budget: Budget) -> None:
        self.route: Array = np.zeros(0, np.int32)
        self._board_graph, self._rng, self._budget = board_graph, rng, budget
        self._current = Prospect(-most, 0, self._regions())
        self._waiting: list[Prospect] = []
        self._turns = 0
        self._first: Subproblem | None = None

    @property
    def bound(self) -> int:
        return max(-self._current.minus_bound, len(self.route))

    def step(self) -> bool:
        """False once the route is proved longest, or it is proved that there is none."""
        bound = next(self._current.work, 0)
        self._wait(bound, self._current.work)
        self._current = heapq.heappop(self._waiting)
        if self.bound == len(self.route):
            return False
        if self._first:
            self._budget.check()
        return True

    def make_do(self) -> None:
        """Have some route to show, however soon the time ran out."""
        if self._first and not len(self.route):
            self.route = self._first.route(self._first.some_loop())

    def _wait(self, bound: int, work: Iterator[int]) -> None:
        self._turns += 1
        minus_bound = max(-bound, self._current.minus_bound)
        heapq.heappush(self._waiting, Prospect(minus_bound, self._turns, work))

    def _offer(self, subproblem: Subproblem, mates: Array, size: int) -> None:
        if size - subproblem.helpers > len(self.route):
            self.route = subproblem.route(mates)

    def _regions(self) -> Iterator[int]:
        board_graph, parts = self._board_graph, Parts(self._board_graph.graph)
        if board_graph.ends:
            region = np.flatnonzero(board_graph.region == board_graph.region[board_graph.ends[0]])
            regions = iter([region] if board_graph.ends[-1] in region else [])
        else:
            regions = groups(board_graph.region, 1)
        for region in regions:
            yield len(region)
            for subproblem in subproblems_in(board_graph, parts, region):
                self._first = self._first or subproblem
                sizes = self._solve(subproblem)
                while subproblem.count > HURRIED and not len(self.route):
                    next(sizes)
                self._wait(
                    colour_bound(subproblem) - subproblem.helpers, _less(sizes, subproblem.helpers)
                )
                self._budget.check()

    def _solve(self, subproblem: Subproblem) -> Iterator[int]:
        """Yields bounds on those of the subproblem's loops that would beat the route.

        Luck decides how long a proof takes, so a stalled one starts afresh with twice the effort.
        """
        cover = self._largest_cover(subproblem)
        bound, effort = shortage_bound(subproblem, cover), 1
        yield bound
        while True:
            yield from self._grow(subproblem, cover.mates, bound, effort * FIRST_PATIENCE)
            if fits(subproblem, self._budget):
                bound = yield from self._prove(subproblem, cover.mates, bound, effort * IDLE_STEPS)
            cover, effort = self._largest_cover(subproblem), 2 * effort

    def _prove(
        self, subproblem: Subproblem, mates: Array, bound: int, most_idle: int
    ) -> Generator[int, None, int]:
        """Returns the bound, once so many steps in a row have failed to lower it."""
        exact, idle = ExactSearch(subproblem, mates, bound, self._budget), 0
        while idle < most_idle:
            rounded = exact.step(len(self.route) + subproblem.helpers)
            if rounded is not None:
                yield from self._grow(subproblem, rounded, bound, LATER_PATIENCE)
            idle = 0 if exact.bound < bound else idle + 1
            bound = exact.bound
            yield bound
        return bound

    def _largest_cover(self, subproblem: Subproblem) -> Circuit:
        cover = Circuit(
            subproblem.graph, subproblem.forced, subproblem.forced.copy(), subproblem.colour
        )
        begin_cover(cover, self._rng)
        with suppress(OutOfTime):  # any cover gives a true bound, and a route matters more
            complete_cover(cover, self._budget.quietly(self._budget.left * COVER_SHARE))
        return cover

    def _grow(
        self, subproblem: Subproblem, mates: Array, bound: int, patience: int
    ) -> Iterator[int]:
        """Make `mates` a single loop, as long as the local search can."""
        grower = Grower(
            subproblem, mates, patience * (subproblem.count + OVERHEAD), self._rng, self._budget
        )
        try:
            grower.merge()
        finally:
            grower.keep_one_loop()
            self._offer(subproblem, mates, grower.size)
        yield bound
        while grower.grow(bound):
            self._offer(subproblem, mates, grower.size)
            yield bound


def _less(sizes: Iterator[int], helpers: int) -> Iterator[int]:
    return (size - helpers for size in sizes)
