"""The best order of many stars, by branch and cut on HiGHS's linear programs.

The stops are the start, the stars and the end. A link from the end back to the start makes an
order a loop, so this is the travelling salesman's problem, with the cuts of Dantzig, Fulkerson and
Johnson. There is a variable from 0 to 1 for each link between two stops.
"""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array, Mask
from knightweb.solvers.budget import Budget
from knightweb.solvers.highs import INFINITY, Program
from knightweb.solvers.stars.annealing import anneal
from knightweb.solvers.stars.cuts import joined_sets, stoer_wagner
from knightweb.solvers.stars.gaps import Gaps

TOLERANCE = 1e-4
CANDIDATES = 6  # links whose two branches are tried before one is chosen
STEP = 2  # a leaper's routes between two squares differ by an even number of moves

Choices = dict[int, float]  # links that are settled as 0 or 1


class Relaxed(NamedTuple):
    length: float
    values: Array


class OrderProgram(Program):
    """The linear program over these links, and the cuts found so far."""

    def __init__(self, gaps: Array, links: Array, budget: Budget) -> None:
        super().__init__()
        self.links, self.count, self._budget = links, len(gaps), budget
        self.costs = gaps[links[:, 0], links[:, 1]].astype(float)
        twos = np.full(self.count, 2)
        self.add_degree_rows(twos, twos)
        self.add_columns(links, self.costs, least=self._closing_link())

    def _closing_link(self) -> Mask:
        closing: Mask = (self.links == (0, self.count - 1)).all(axis=1)
        return closing

    def relax(self, most: float) -> Relaxed | None:
        """None if no loop can be as short as `most`."""
        self._budget.check()
        values = self.solve(self._budget)
        if values is None or (length := float(values @ self.costs)) > most + TOLERANCE:
            return None
        return Relaxed(length, values)

    def tighten(self, most: float) -> Relaxed | None:
        """Solve, and add cuts for as long as there are any."""
        while relaxed := self.relax(most):
            if not (self._cut_loops(relaxed.values) or self._cut_blossoms(relaxed.values)):
                break
        return relaxed

    def _cut_loops(self, values: Array) -> bool:
        """A set of stops has fewer links within it than stops."""
        weights = np.zeros((self.count, self.count))
        weights[self.links[:, 0], self.links[:, 1]] = values
        sets = np.empty((self.count, self.count), np.bool_)
        found = stoer_wagner(weights + weights.T, sets)
        for loose in sets[:found]:
            inside = loose if 2 * loose.sum() <= self.count else ~loose
            self._at_most(self._ends_in(inside) == 2, inside.sum() - 1)
        return found > 0

    def _cut_blossoms(self, values: Array) -> bool:
        """A loop cannot leave a set by an odd number of links (Edmonds's inequalities)."""
        whole = values > 1 - TOLERANCE
        partial = self.links[(values > TOLERANCE) & ~whole]
        found = False
        for inside in joined_sets(partial, self.count):
            ends_inside = self._ends_in(inside)
            leaving = whole & (ends_inside == 1)
            if leaving.sum() % 2:
                self._at_most(leaving | (ends_inside == 2), inside.sum() + leaving.sum() // 2)
                found = True
        return found

    def _ends_in(self, inside: Mask) -> Array:
        """For each link, how many of its two ends are in the set."""
        ends: Array = inside.view(np.uint8)[self.links]
        return np.add(ends[:, 0], ends[:, 1])

    def _at_most(self, among: Mask, most: int) -> None:
        links = np.flatnonzero(among)
        self.add_row(links, np.ones(len(links)), -INFINITY, float(most))

    def drop_dear_links(self, slack: float) -> None:
        """Those whose use would raise the last solution's length by more than the slack."""
        dear = np.array(self.highs.getSolution().col_dual) > slack + TOLERANCE
        dear &= ~self._closing_link()
        self.delete_columns(dear)
        self.links, self.costs = self.links[~dear], self.costs[~dear]

    def order(self, values: Array) -> Array:
        """The stops along a solution in whole numbers."""
        linked: list[list[int]] = [[] for _ in range(self.count)]
        for a, b in self.links[values > 0.5].tolist():
            linked[a].append(b)
            linked[b].append(a)
        order = [self.count - 1, 0]
        while len(order) < self.count + 1:
            order.append(next(stop for stop in linked[order[-1]] if stop != order[-2]))
        return np.array(order[1:])


def _branches(
    program: OrderProgram, choices: Choices, relaxed: Relaxed, most: int
) -> list[Choices]:
    """Split on the link that raises the bound most. The more promising branch comes last."""
    doubt = np.minimum(relaxed.values, 1 - relaxed.values)
    likely = np.argsort(-doubt * (program.costs + 1), kind="stable")[:CANDIDATES]
    best, best_gain = [], -1.0
    for link in likely[doubt[likely] > TOLERANCE].tolist():
        branches = []
        for value in (0, 1):
            program.branch(choices | {link: value})
            if branch := program.relax(most):
                branches.append((branch.length - relaxed.length, value))
        split = [choices | {link: value} for _, value in sorted(branches, reverse=True)]
        if len(split) < 2:
            return split
        gain = (branches[0][0] + TOLERANCE) * (branches[1][0] + TOLERANCE)
        if gain > best_gain:
            best, best_gain = split, gain
    return best


def _shortest_within(gaps: Array, links: Array, most: int, budget: Budget) -> Array | None:
    """The shortest order by these links, if it is at most so long, and of that parity."""
    program, best = OrderProgram(gaps, links, budget), None
    if not (root := program.tighten(most)):
        return None
    program.drop_dear_links(most - root.length)
    waiting: list[Choices] = [{}]
    while waiting and root.length <= most + TOLERANCE:
        choices = waiting.pop()
        program.branch(choices)
        if not (relaxed := program.tighten(most)):
            continue
        if np.abs(relaxed.values - relaxed.values.round()).max() <= TOLERANCE:
            best = program.order(relaxed.values)
            most = _length(gaps, best) - STEP
        else:
            waiting += _branches(program, choices, relaxed, most)
    return best


def _length(gaps: Array, order: Array) -> int:
    return int(gaps[order[:-1], order[1:]].sum())


def order_by_branching(gaps: Gaps, budget: Budget) -> list[int]:
    budget.check("Looking for the best order of the stars")
    between = gaps.between_stops()
    best = anneal(between, 0, budget)
    links = np.column_stack(np.triu_indices(len(between), 1))
    # The last star settles whether the length is odd or even, and knowing that rounds bounds up.
    parities = (gaps.from_start + gaps.to_end) % STEP
    for parity in np.unique(parities).tolist():
        other_stars = 1 + np.flatnonzero(parities != parity)
        barred = np.isin(links[:, 0], other_stars) & (links[:, 1] == len(between) - 1)
        shorter = _length(between, best) - 1
        most = shorter - (shorter - parity) % STEP
        if (order := _shortest_within(between, links[~barred], most, budget)) is not None:
            best = order
    return [stop - 1 for stop in best[1:-1].tolist()]
