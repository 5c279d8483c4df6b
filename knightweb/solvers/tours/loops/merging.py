"""Merge a cover's loops into one, by a random walk that mostly keeps exchanges that add no loop."""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import inline_kernel, kernel, no_alloc_kernel, roll
from knightweb.solvers.tours.graph import MOST_MOVES, NOBODY, degree
from knightweb.solvers.tours.loops.circuit import Cover, onward, pair, paired, unpair
from knightweb.solvers.tours.loops.cycles import (
    CycleSearch,
    cycle_search,
    find_cycle,
    forget_seen,
    is_seen,
    neighbour,
    see,
)
from knightweb.solvers.tours.loops.splicing import splice_loops
from knightweb.solvers.tours.loops.strands import (
    cut,
    join,
    length,
    member,
    plant,
    root_of,
    together,
)

SLICE = 2_000  # tries between looks at the clock
CAUTION = 8  # an exchange that adds k loops is kept one time in k * CAUTION
UTMOST_CAUTION = 1 << 20
LONGEST_STROLL = 24  # vertices of a loop to look at for a way out
FARTHEST_REACH, REACHES = 2_048, 64
MAKE, UNDO = 1, 0  # the first entry of the cycle whose move to the next is given up


class Walk(NamedTuple):
    search: CycleSearch
    tree: Array
    loops: Array  # how many there are
    listed: Array  # at least one vertex from each loop but the longest
    listed_count: Array


@no_alloc_kernel
def _way_out(walk: Walk, vertex: int) -> tuple[int, int]:
    """A random move from this vertex's loop to another; failing that, any unused move."""
    graph, mates, rng = walk.search.graph, walk.search.mates, walk.search.rng
    here = member(walk.tree, vertex, roll(rng, length(walk.tree, vertex)))
    previous = mates[here, 0]
    unused_from = unused_to = NOBODY
    for _ in range(roll(rng, LONGEST_STROLL) + 1):
        moves = degree(graph, here)
        offset = roll(rng, moves)
        for index in range(min(moves, MOST_MOVES)):
            there = neighbour(graph, here, offset + index)
            if paired(mates, here, there):
                continue
            unused_from, unused_to = here, there
            if not together(walk.tree, here, there):
                return unused_from, unused_to
        previous, here = here, onward(mates, previous, here)
    return unused_from, unused_to


@inline_kernel
def _random_reach(rng: Array) -> int:
    """Mostly short, since long searches cost more and their cycles add more loops."""
    return FARTHEST_REACH // (1 + roll(rng, REACHES))


@no_alloc_kernel
def _exchange(walk: Walk, size: int, way: int) -> int:
    """MAKE or UNDO the exchange round the cycle last found. Returns how many loops that adds."""
    cycle, mates = walk.search.cycle, walk.search.mates
    added = 0
    for index in range(way, size, 2):
        a, b = cycle[index], cycle[(index + 1) % size]
        unpair(mates, a, b)
        added -= cut(walk.tree, a, b)
    for index in range(1 - way, size, 2):
        a, b = cycle[index], cycle[(index + 1) % size]
        pair(mates, a, b)
        added += join(walk.tree, a, b)
    return added


@inline_kernel
def _list(walk: Walk, vertex: int) -> None:
    walk.listed[walk.listed_count[0]] = vertex
    walk.listed_count[0] += 1


@inline_kernel
def _unlist(walk: Walk, index: int) -> None:
    walk.listed_count[0] -= 1
    walk.listed[index] = walk.listed[walk.listed_count[0]]


@no_alloc_kernel
def _list_each_loop_once(walk: Walk) -> None:
    """Nothing splays here, so a root stands for its loop."""
    count = walk.listed_count[0]
    walk.listed_count[0] = 0
    forget_seen(walk.search)
    for index in range(count):
        root = root_of(walk.tree, walk.listed[index])
        if not is_seen(walk.search, root):
            see(walk.search, root, NOBODY)
            _list(walk, root)


@inline_kernel
def _pick_loop(walk: Walk) -> int:
    """A vertex of a random loop; NOBODY if it is the one that holds most of the vertices."""
    if walk.listed_count[0] > 2 * walk.loops[0]:
        _list_each_loop_once(walk)
    index = roll(walk.search.rng, walk.listed_count[0])
    if length(walk.tree, walk.listed[index]) > len(walk.search.mates) // 2:
        _unlist(walk, index)
        return NOBODY
    return int(walk.listed[index])


@kernel
def _wander(walk: Walk, tries: int, caution: int) -> None:
    rng = walk.search.rng
    for _ in range(tries):
        if walk.loops[0] == 1:
            return
        vertex = _pick_loop(walk)
        if vertex == NOBODY:
            continue
        here, there = _way_out(walk, vertex)
        if here == NOBODY:
            continue
        size = find_cycle(walk.search, here, there, _random_reach(rng))
        added = _exchange(walk, size, MAKE)
        if added > 0 and roll(rng, added * caution) != 0:
            _exchange(walk, size, UNDO)
            continue
        walk.loops[0] += added
        for index in range(0, size, 2):
            _list(walk, walk.search.cycle[index])


def _walk_from(cover: Cover, rng: Array) -> Walk:
    tree, members = plant(cover.mates)
    loops = len(members)
    listed = np.empty(2 * cover.count, np.int32)
    listed[:loops] = members
    return Walk(cycle_search(cover, rng), tree, np.array([loops]), listed, np.array([loops]))


def merge_loops(cover: Cover, rng: Array, patience: int, budget: Budget) -> bool:
    """True once one loop is left. Gives up after `patience` tries without a new fewest.

    The cover must be complete, and stays so. Its graph need not have two colours.
    """
    fewest = splice_loops(cover)
    if fewest == 1 or not patience:
        return fewest == 1
    walk = _walk_from(cover, rng)
    tries, idle = min(patience, SLICE), 0
    while fewest > 1 and idle < patience:
        budget.check()
        _wander(walk, tries, CAUTION)
        if walk.loops[0] < fewest:
            fewest, idle = walk.loops[0], 0
        else:
            idle += tries
    _wander(walk, tries, UTMOST_CAUTION)  # to leave only the loops that are really stubborn
    return bool(walk.loops[0] == 1)
