"""Sets of stops at which a fractional order can be cut off."""

import numpy as np

from knightweb.puzzle.board import Array, Mask
from knightweb.solvers.kernels import kernel, no_alloc_kernel

ENOUGH = 1.999  # a loop through every stop enters and leaves each set: 2, less rounding


@no_alloc_kernel
def _last_two(weights: Array, group: Array, pull: Array) -> tuple[int, int, float]:
    """Take the groups one by one, always that most tightly joined to those already taken.

    Returns the last but one, the last, and the weight that joins the last to all the others.
    """
    taken = -np.inf
    for stop in range(len(group)):
        pull[stop] = 0.0 if group[stop] == stop else taken
    previous, last, joined, tightest = -1, -1, 0.0, 0
    while pull[tightest] != taken:
        previous, last, joined = last, tightest, pull[tightest]
        pull[last] = taken
        for stop in range(len(group)):
            pull[stop] += weights[last, stop]
            if stop == 0 or pull[stop] > pull[tightest]:
                tightest = stop
    return previous, last, joined


@kernel
def stoer_wagner(weights: Array, sets: Mask) -> int:
    """The cuts of Stoer and Wagner's minimum cut algorithm that weigh less than 2, in O(n³).

    The weights are a symmetric n×n matrix, which it uses up. It writes one side of each cut in the
    first rows of `sets`, and returns how many.
    """
    count, found = len(weights), 0
    group, pull = np.empty(count, np.int64), np.empty(count, np.float64)
    for stop in range(count):
        group[stop] = stop
    for _ in range(count - 1):
        previous, last, joined = _last_two(weights, group, pull)
        for stop in range(count):
            sets[found, stop] = group[stop] == last
            if group[stop] == last:
                group[stop] = previous
            weights[previous, stop] += weights[last, stop]
            weights[stop, previous] = weights[previous, stop]
        if joined < ENOUGH:
            found += 1
    return found


def joined_sets(links: Array, count: int) -> list[Mask]:
    """The sets of stops that these links hold together."""
    group = np.arange(count)
    for a, b in links.tolist():
        group[group == group[b]] = group[a]
    return [group == name for name in np.unique(group[links[:, 0]])]
