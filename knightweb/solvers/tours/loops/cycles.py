"""Find a short cycle on which unused and used moves alternate, by breadth-first search.

Exchanging the two kinds round such a cycle turns one cover into another.
"""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.kernels import inline_kernel, no_alloc_kernel, roll
from knightweb.solvers.tours.graph import MOST_MOVES, NOBODY, Graph, adjacent, degree
from knightweb.solvers.tours.loops.circuit import Cover, paired

SKIP_ONE_IN = 8  # or the same shortest cycle would be found every time


class CycleSearch(NamedTuple):
    graph: Graph
    forced: Array
    mates: Array
    rng: Array
    visit: Array  # the number of the present search, so that `seen` is never cleared
    seen: Array  # the last search to reach each vertex
    came_from: Array
    queue: Array
    cycle: Array  # the result: each even entry is joined to the next by an unused move


def cycle_search(cover: Cover, rng: Array) -> CycleSearch:
    visit = np.zeros(1, np.int32)
    seen, came_from, queue, cycle = np.zeros((4, cover.count), np.int32)
    return CycleSearch(
        cover.graph, cover.forced, cover.mates, rng, visit, seen, came_from, queue, cycle
    )


@inline_kernel
def forget_seen(search: CycleSearch) -> None:
    search.visit[0] += 1


@inline_kernel
def is_seen(search: CycleSearch, vertex: int) -> bool:
    return bool(search.seen[vertex] == search.visit[0])


@inline_kernel
def see(search: CycleSearch, vertex: int, came_from: int) -> None:
    search.seen[vertex] = search.visit[0]
    search.came_from[vertex] = came_from


@inline_kernel
def neighbour(graph: Graph, vertex: int, index: int) -> int:
    """Counting round the vertex's neighbours, so that any index will do."""
    return int(graph.to[graph.first[vertex] + index % degree(graph, vertex)])


@inline_kernel
def _may_give_up(search: CycleSearch, vertex: int, mate: int) -> bool:
    return not is_seen(search, mate) and not paired(search.forced, vertex, mate)


@no_alloc_kernel
def _take_move(search: CycleSearch, here: int, there: int, queued: int) -> int:
    """Queue the mates that `there` could give up for `here`. Returns the queue's new length."""
    see(search, there, here)
    first = roll(search.rng, 2)
    for slot in (first, 1 - first):
        mate = search.mates[there, slot]
        if _may_give_up(search, there, mate):
            see(search, mate, there)
            search.queue[queued] = mate
            queued += 1
    return queued


@inline_kernel
def _closing_mate(search: CycleSearch, origin: int, here: int) -> int:
    """A mate of the origin that could take `here` in its place, or NOBODY."""
    first = roll(search.rng, 2)
    for slot in (first, 1 - first):
        mate = search.mates[origin, slot]
        free = _may_give_up(search, origin, mate) and not paired(search.mates, here, mate)
        if free and adjacent(search.graph, here, mate):
            return int(mate)
    return NOBODY


@inline_kernel
def _trace_back(search: CycleSearch, vertex: int) -> int:
    size = 0
    while vertex != NOBODY:
        search.cycle[size] = vertex
        size += 1
        vertex = search.came_from[vertex]
    return size


@no_alloc_kernel
def find_cycle(search: CycleSearch, origin: int, there: int, reach: int) -> int:
    """The length of a cycle through the unused move origin-there, or 0 if none is found.

    The search gives up when it has gone on from `reach` vertices.
    """
    forget_seen(search)
    see(search, origin, NOBODY)
    done, queued = 0, _take_move(search, origin, there, 0)
    while done < min(queued, reach):
        here = search.queue[done]
        done += 1
        if roll(search.rng, SKIP_ONE_IN) == 0:
            continue
        last = _closing_mate(search, origin, here)
        if last != NOBODY:
            see(search, last, here)
            return _trace_back(search, last)
        moves = degree(search.graph, here)
        offset = roll(search.rng, moves)
        for index in range(min(moves, MOST_MOVES)):
            there = neighbour(search.graph, here, offset + index)
            if not is_seen(search, there) and not paired(search.mates, here, there):
                queued = _take_move(search, here, there, queued)
    return 0
