"""Complete a cover of a graph that need not have two colours, where a flow would not serve.

This looks for augmenting paths as if there were no odd cycles. It nearly always succeeds where
a cover exists, but its failure proves nothing.
"""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import kernel, no_alloc_kernel, roll
from knightweb.solvers.tours.graph import NOBODY, Graph, degree
from knightweb.solvers.tours.loops.circuit import Cover, has_room, pair, paired, unpair
from knightweb.solvers.tours.loops.cycles import neighbour

PATIENCE = 12  # rounds that leave no fewer vertices wanting


class Trail(NamedTuple):
    """How each vertex came to want a move: `taker` took its mate `taken`."""

    taker: Array
    taken: Array
    queue: Array


@no_alloc_kernel
def _search(
    graph: Graph, forced: Array, mates: Array, trail: Trail, rng: Array
) -> tuple[int, int, int]:
    """Returns the last taker, the vertex with room that it takes, and how many were queued."""
    origin = trail.queue[0]
    wants_two = mates[origin, 0] == mates[origin, 1]
    done, queued = 0, 1
    while done < queued:
        here = int(trail.queue[done])
        done += 1
        moves = degree(graph, here)
        offset = roll(rng, moves)
        for index in range(moves):
            there = neighbour(graph, here, offset + index)
            if paired(mates, here, there):
                continue
            if has_room(mates, there) and (there != origin or wants_two):
                return here, there, queued
            for slot in range(2):
                loser = mates[there, slot]
                if loser == NOBODY or trail.taker[loser] != NOBODY or paired(forced, there, loser):
                    continue
                trail.taker[loser], trail.taken[loser] = here, there
                trail.queue[queued] = loser
                queued += 1
    return NOBODY, NOBODY, queued


@no_alloc_kernel
def _follow(mates: Array, trail: Trail, losers: Array, last: int, free: int) -> None:
    """Hand the want along the trail, stopping early if the trail has come back over itself."""
    count, here = 0, last
    while here != trail.queue[0]:
        losers[count] = here
        count += 1
        here = trail.taker[here]
    for index in range(count - 1, -1, -1):
        loser = losers[index]
        there = trail.taken[loser]
        if paired(mates, here, there) or not paired(mates, there, loser):
            return
        unpair(mates, there, loser)
        pair(mates, here, there)
        here = loser
    if has_room(mates, free) and not paired(mates, last, free):
        pair(mates, last, free)


@kernel
def _augment(graph: Graph, forced: Array, mates: Array, wanting: Array, rng: Array) -> None:
    """Stops after searching the graph a few times over."""
    count = len(mates)
    losers = np.empty(count, np.int32)
    trail = Trail(np.full(count, NOBODY, np.int32), np.empty_like(losers), np.empty_like(losers))
    work = len(graph.to)
    first = roll(rng, len(wanting))
    for index in range(len(wanting)):
        origin = wanting[(first + index) % len(wanting)]
        if work < 0 or not has_room(mates, origin):
            continue
        trail.queue[0] = trail.taker[origin] = origin
        last, free, queued = _search(graph, forced, mates, trail, rng)
        if last != NOBODY:
            _follow(mates, trail, losers, last, free)
        for reached in trail.queue[:queued]:
            trail.taker[reached] = NOBODY
        work -= queued


def augment_cover(cover: Cover, rng: Array, budget: Budget) -> bool:
    """True once every vertex has two mates."""
    fewest, idle = cover.mates.size + 1, 0
    while idle < PATIENCE:
        budget.check()
        wanting = np.flatnonzero(cover.mates == NOBODY) // 2
        if not len(wanting):
            return True
        idle = 0 if len(wanting) < fewest else idle + 1
        fewest = min(fewest, len(wanting))
        _augment(cover.graph, cover.forced, cover.mates, wanting, rng)
    return False
