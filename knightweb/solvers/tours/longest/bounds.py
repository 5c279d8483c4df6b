"""Bounds from counting: squares that starve each other of moves cannot all be visited."""

import numpy as np

from knightweb.puzzle.board import Array, Mask
from knightweb.solvers.kernels import inline_kernel, kernel
from knightweb.solvers.tours.graph import NOBODY, Graph, degrees
from knightweb.solvers.tours.longest.subproblems import Subproblem
from knightweb.solvers.tours.loops.circuit import Circuit, paired
from knightweb.solvers.tours.loops.cover import starved

FEW_MOVES = (2, 3)


def colour_bound(subproblem: Subproblem) -> int:
    """A loop has as many vertices of one colour as of the other."""
    return 2 * int(np.bincount(subproblem.colour, minlength=2).min())


@inline_kernel
def _room(forced: Array, vertex: int) -> int:
    return int(forced[vertex, 0] == NOBODY) + int(forced[vertex, 1] == NOBODY)


@kernel
def _crowded(graph: Graph, forced: Array, inside: Mask) -> Mask:
    """The squares that have more moves into the set than they can make."""
    crowded = np.zeros(len(inside), np.bool_)
    for giver in range(len(inside)):
        links = 0
        for arc in range(graph.first[giver], graph.first[giver + 1]):
            there = graph.to[arc]
            links += there < len(inside) and inside[there]
        crowded[giver] = links > _room(forced, giver)
    return crowded


@kernel
def _fewest_lost(graph: Graph, forced: Array, inside: Mask, crowded: Mask) -> int:
    """How many of a set of squares of one colour a loop must miss, if no free end is in it.

    Squares that compete for crowded neighbours form a group. Each square needs from those
    neighbours what its other moves cannot supply, and leaving it out saves only that much.
    Rounding up in every group makes this about twice as sharp as the largest partial cover.
    """
    seen = np.zeros(len(inside), np.bool_)
    stack = np.empty(len(inside), np.int32)
    lost = 0
    for origin in range(len(inside)):
        if seen[origin] or not inside[origin]:
            continue
        seen[origin], stack[0] = True, origin
        height, lack, greatest_need = 1, 0, 1
        while height:
            height -= 1
            here = stack[height]
            need = _room(forced, here)
            for arc in range(graph.first[here], graph.first[here + 1]):
                there = graph.to[arc]
                if there >= len(inside) or paired(forced, here, there):
                    continue
                if not inside[there] and not crowded[there]:
                    need -= 1
                elif not seen[there]:
                    seen[there], stack[height] = True, there
                    height += 1
            if inside[here]:
                lack += max(need, 0)
                greatest_need = max(greatest_need, need)
            else:
                lack -= _room(forced, here)
        lost += (max(lack, 0) + greatest_need - 1) // greatest_need
    return lost


def shortage_bound(subproblem: Subproblem, cover: Circuit) -> int:
    """Any set of squares gives a true bound. The largest partial cover suggests good ones."""
    graph, forced, squares = subproblem.graph, subproblem.forced, len(subproblem.squares)
    moves = degrees(subproblem.graph)[:squares]
    free_helpers = subproblem.colour[squares:][(subproblem.forced[squares:] == NOBODY).any(axis=1)]
    most = []
    for colour in (0, 1):
        free_ends = int(np.count_nonzero(free_helpers != colour))
        alike = subproblem.colour[:squares] == colour
        sets = [alike & (moves <= few + free_ends) for few in FEW_MOVES]
        sets.append(starved(cover, colour)[:squares])
        lost = 0
        for inside in filter(np.any, sets):
            lost = max(lost, _fewest_lost(graph, forced, inside, _crowded(graph, forced, inside)))
        most.append(np.count_nonzero(subproblem.colour == colour) - max(lost - free_ends, 0))
    return 2 * int(min(most))
