"""A good order of many stars, with no proof. It gives the exact search something to beat."""

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import inline_kernel, new_rng, no_alloc_kernel, roll

NEIGHBOURS = 10  # a change joins a stop to one of its nearest
LONGEST_SHIFT = 3  # stops moved together
HEATS = 40
TRIES_PER_STOP = 150  # at each heat
HOTTEST, COLDEST = 0.6, 0.08  # as shares of the usual gap between neighbours
FINE = 1 << 20  # sides of the die that stands for a chance


@inline_kernel
def _reverse(order: Array, position: Array, first: int, last: int) -> None:
    while first < last:
        order[first], order[last] = order[last], order[first]
        position[order[first]], position[order[last]] = first, last
        first, last = first + 1, last - 1


@inline_kernel
def _try_reversal(gaps: Array, order: Array, position: Array, a: int, b: int, slack: float) -> int:
    """Cut after positions a < b, and turn the middle round. Returns the change in length."""
    removed = gaps[order[a], order[a + 1]] + gaps[order[b], order[b + 1]]
    change: int = gaps[order[a], order[b]] + gaps[order[a + 1], order[b + 1]] - removed
    if change > slack:
        return 0
    _reverse(order, position, a + 1, b)
    return change


@inline_kernel
def _try_swap(
    gaps: Array, order: Array, position: Array, a: int, b: int, c: int, slack: float
) -> int:
    """Cut after positions a < b < c, and swap the two middle parts."""
    removed = gaps[order[a], order[a + 1]] + gaps[order[b], order[b + 1]]
    added = gaps[order[a], order[b + 1]] + gaps[order[c], order[a + 1]]
    change: int = added + gaps[order[b], order[c + 1]] - removed - gaps[order[c], order[c + 1]]
    if change > slack:
        return 0
    _reverse(order, position, a + 1, b)
    _reverse(order, position, b + 1, c)
    _reverse(order, position, a + 1, c)
    return change


@no_alloc_kernel
def _shake(
    gaps: Array, near: Array, order: Array, position: Array, best: Array, heat: float, state: Array
) -> None:
    """Try changes at one heat, keeping the shortest order met in `best`."""
    count = len(order)
    excess = 0  # of the order's length over the best
    for at in range(count - 1):
        excess += gaps[order[at], order[at + 1]] - gaps[best[at], best[at + 1]]
    for _ in range(TRIES_PER_STOP * count):
        here = roll(state, count)
        there = position[near[order[here], roll(state, near.shape[1])]]
        before = roll(state, 2)  # cut before the two stops, or after them
        a, c = min(here, there) - before, max(here, there) - before
        if a < 0 or c >= count - 1 or c - a < 2:
            continue
        slack = -heat * np.log((roll(state, FINE) + 1) / FINE)
        if roll(state, 2):
            excess += _try_reversal(gaps, order, position, a, c, slack)
        else:
            shifted = 1 + roll(state, min(LONGEST_SHIFT, c - a - 1))
            b = a + shifted if roll(state, 2) else c - shifted
            excess += _try_swap(gaps, order, position, a, b, c, slack)
        if excess < 0:
            excess = 0
            for at in range(count):
                best[at] = order[at]


def anneal(gaps: Array, seed: int, budget: Budget) -> Array:
    """A short order of all the stops, from the first to the last. The gaps are symmetric."""
    near = np.ascontiguousarray(np.argsort(gaps, axis=1, kind="stable")[:, : NEIGHBOURS + 1])
    usual = max(np.take_along_axis(gaps, near[:, 2:4], axis=1).mean(), 1)
    order, position, best = (np.arange(len(gaps)) for _ in range(3))
    state = new_rng(seed)
    for heat in np.geomspace(HOTTEST * usual, COLDEST * usual, HEATS):
        budget.check()
        _shake(gaps, near, order, position, best, heat, state)
    return best
