"""Mend a numbering until it is a tour. It suits scattered clues, and never proves anything.

Belief propagation places all the steps with only a few faults. The steps near a fault are then
placed afresh, again and again, while the rest stay where they are.
"""

import numpy as np

from knightweb.puzzle.board import Array, Mask
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import kernel, roll
from knightweb.solvers.tours.clues.beliefs import (
    BYTES_PER_CANDIDATE,
    Candidates,
    favourites,
    pruned,
)
from knightweb.solvers.tours.clues.step_sets import members
from knightweb.solvers.tours.graph import Graph, adjacent, regions

BROKEN_MOVE = 2  # it counts as two faults, since it can hide a long way round
TOLERANCE = 0.7  # the mean number of extra faults accepted, in order to get unstuck
WHIMS = (0.5, 1.5, 3.0, 6.0)  # a small one leaves fewest faults; a large one, different faults
SMALLEST_PATCH = 25  # vertices
DOUBLING = 0.3  # the chance that a patch is twice as large, and then twice as large again


@kernel
def _faults(graph: Graph, order: Array) -> Array:
    """For each vertex, how badly the order fails there: unvisited, or left by no legal move."""
    faults = np.ones(len(order), np.int64)
    for vertex in order:
        faults[vertex] = 0
    for step in range(len(order) - 1):
        if not adjacent(graph, order[step], order[step + 1]):
            faults[order[step]] += BROKEN_MOVE
    return faults


class Mending:
    """`can` holds the step sets, in which every pinned step is settled."""

    def __init__(self, graph: Graph, can: Array, rng: Array, budget: Budget) -> None:
        self._graph, self._budget = graph, budget
        self._random = np.random.default_rng(roll(rng, 1 << 30))
        self._steps, vertices = members(can)
        budget.claim(BYTES_PER_CANDIDATE * len(vertices))
        self._all = Candidates(self._steps.searchsorted(np.arange(len(can) + 1)), vertices)
        self._work = 0
        self._order = self._placed(pruned(graph, self._all), WHIMS[0])

    def attempt(self, work: int) -> Array | None:
        """A tour, if one is found before so many candidates have been weighed in all."""
        while (faults := _faults(self._graph, self._order)).any():
            if self._work > work:
                return None
            self._mend(faults)
        return self._order

    def _mend(self, faults: Array) -> None:
        self._budget.check()
        self._work += len(self._steps)
        candidates = pruned(self._graph, self._freeing(self._steps_near(faults)))
        if not len(candidates.vertex):
            return
        order = self._placed(candidates, self._random.choice(WHIMS))
        if _faults(self._graph, order).sum() <= faults.sum() + self._random.exponential(TOLERANCE):
            self._order = order

    def _placed(self, candidates: Candidates, whim: float) -> Array:
        """The order with the fewest faults that belief propagation comes upon."""
        best, fewest = candidates.vertex[candidates.first[:-1]], np.inf
        for order in favourites(self._graph, candidates, whim, self._random):
            self._budget.check()
            self._work += len(candidates.vertex)
            if (faults := _faults(self._graph, order).sum()) <= fewest:
                best, fewest = order.copy(), faults
            if fewest == 0:
                break
        return best

    def _patch(self, faults: Array) -> Array:
        """The vertices round a fault, and along the way from it to one that is visited twice."""
        rng, graph = self._random, self._graph
        fault = int(rng.choice(np.flatnonzero(faults)))
        moves = regions(graph, fault)[1]
        ends = [fault]
        if len(crowded := np.flatnonzero(np.bincount(self._order) > 1)):
            roughly = moves[crowded] * rng.uniform(1, 2, len(crowded))
            ends.append(int(crowded[roughly.argmin()]))
            moves = moves + regions(graph, ends[1])[1]
        doublings = rng.geometric(1 - DOUBLING) - 1
        size = int(SMALLEST_PATCH * 2 ** (doublings + rng.random()))
        nearest = np.argsort(moves + rng.random(len(moves)))[:size]
        return np.append(nearest, ends)

    def _steps_near(self, faults: Array) -> Mask:
        """Those on a patch, and the steps just before and after them."""
        near = np.zeros(len(faults), np.bool_)
        near[self._patch(faults)] = True
        on_near: Mask = near[self._order]
        steps = on_near.copy()
        steps[1:] |= on_near[:-1]
        steps[:-1] |= on_near[1:]
        return steps

    def _freeing(self, free: Mask) -> Candidates:
        """The free steps may go on any vertex that the others, which stay, do not hold."""
        held = np.zeros(len(free), np.bool_)
        held[self._order[~free]] = True
        vertices, steps = self._all.vertex, self._steps
        staying = vertices == self._order[steps]
        return self._all.keeping(np.where(free[steps], ~held[vertices], staying))
