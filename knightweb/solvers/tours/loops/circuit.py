"""Every tour question as one question: is there a single loop through all the vertices?

An open tour gets one helper vertex (odd number of squares) or two (even), numbered after
the squares and joined to those that may be ends. The graph stays bipartite.

`mates[v]` holds v's two partners in the current cover by loops, and `forced[v]` the partners
it has in every tour. An empty slot holds NOBODY.
"""

from dataclasses import dataclass

import numpy as np

from knightweb.puzzle.board import Array, Mask
from knightweb.solvers.kernels import inline_kernel, kernel
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.graph import NOBODY, Graph, tails


@dataclass
class Cover:
    """Moves chosen in any graph, on the way to two at every vertex."""

    graph: Graph
    forced: Array
    mates: Array

    @property
    def count(self) -> int:
        return len(self.mates)


@dataclass
class Circuit(Cover):
    """A cover of a graph in which every move changes colour."""

    colour: Array


@inline_kernel
def paired(pairs: Array, a: int, b: int) -> bool:
    return bool((pairs[a, 0] == b) | (pairs[a, 1] == b))


@inline_kernel
def swap_partner(pairs: Array, vertex: int, old: int, new: int) -> None:
    pairs[vertex, 0 if pairs[vertex, 0] == old else 1] = new


@inline_kernel
def pair(pairs: Array, a: int, b: int) -> None:
    swap_partner(pairs, a, NOBODY, b)
    swap_partner(pairs, b, NOBODY, a)


@inline_kernel
def unpair(pairs: Array, a: int, b: int) -> None:
    swap_partner(pairs, a, b, NOBODY)
    swap_partner(pairs, b, a, NOBODY)


@inline_kernel
def has_room(pairs: Array, vertex: int) -> bool:
    return paired(pairs, vertex, NOBODY)


@inline_kernel
def onward(pairs: Array, previous: int, here: int) -> int:
    return int(pairs[here, 1] if pairs[here, 0] == previous else pairs[here, 0])


def among(graph: Graph, pairs: Array) -> Mask:
    """Which arcs join two vertices that are paired."""
    leaving = tails(graph)
    joined: Mask = (pairs[leaving, 0] == graph.to) | (pairs[leaving, 1] == graph.to)
    return joined


def hold_moves(cover: Cover, moves: Array) -> None:
    """Force these pairs of vertices too, dropping other moves to make room.

    No vertex may be left with more than two forced moves.
    """
    forced, mates = cover.forced, cover.mates
    for a, b in moves.tolist():
        if b in forced[a]:
            continue
        for end, other in ((a, b), (b, a)):
            _replace_first(forced[end], NOBODY, other)
            if other in mates[end]:
                continue
            if NOBODY not in mates[end]:
                spare = next(mate for mate in mates[end] if mate not in forced[end])
                _replace_first(mates[spare], end, NOBODY)
                _replace_first(mates[end], spare, NOBODY)
            _replace_first(mates[end], NOBODY, other)


def _replace_first(slots: Array, old: int, new: int) -> None:
    slots[slots.tolist().index(old)] = new


@kernel
def _with_helpers(graph: Graph, helper_of: Array, total: int) -> tuple[Array, Array]:
    count = len(helper_of)
    first = np.zeros(total + 1, np.int32)
    to = np.empty(len(graph.to) + 2 * total, np.int32)
    arcs = 0
    for vertex in range(total):
        if vertex < count:
            for arc in range(graph.first[vertex], graph.first[vertex + 1]):
                to[arcs] = graph.to[arc]
                arcs += 1
            if helper_of[vertex] != NOBODY:
                to[arcs] = helper_of[vertex]
                arcs += 1
        else:
            for end in range(count):
                if helper_of[end] == vertex:
                    to[arcs] = end
                    arcs += 1
            for other in range(count, total):
                if other != vertex:
                    to[arcs] = other
                    arcs += 1
        first[vertex + 1] = arcs
    return first, to[:arcs]


def circuit_of(board_graph: BoardGraph) -> Circuit:
    """The graph must have passed the colour checks."""
    count, graph, colour = board_graph.count, board_graph.graph, board_graph.colour
    end_colours = [] if board_graph.closed else sorted(set(board_graph.end_colours()))
    forced = np.full((count + len(end_colours), 2), NOBODY, np.int32)
    if end_colours:
        helper_of = np.full(count, NOBODY, np.int32)
        for wanted in end_colours:
            fixed = [end for end in board_graph.ends if colour[end] == wanted]
            if len(fixed) == board_graph.end_colours().count(wanted):
                helper_of[fixed] = count + wanted
            else:
                helper_of[colour == wanted] = count + wanted
            for end in fixed:
                pair(forced, end, count + wanted)
        if len(end_colours) == 2:
            pair(forced, count, count + 1)
        graph = Graph(*_with_helpers(graph, helper_of, len(forced)))
        colour = np.concatenate([colour, 1 - np.array(end_colours, np.int8)])
    return Circuit(graph, forced, forced.copy(), colour)


@kernel
def loops_of(mates: Array) -> Array:
    """Which loop each vertex is on, numbered from 0."""
    loop = np.full(len(mates), NOBODY, np.int32)
    found = 0
    for origin in range(len(mates)):
        if loop[origin] != NOBODY:
            continue
        previous, here = mates[origin, 1], origin
        while loop[here] == NOBODY:
            loop[here] = found
            previous, here = here, onward(mates, previous, here)
        found += 1
    return loop


@kernel
def _walk(mates: Array, previous: int, here: int, count: int) -> Array:
    order = np.empty(count, np.int32)
    for step in range(count):
        order[step] = here
        previous, here = here, onward(mates, previous, here)
    return order


def loop_from(cover: Cover, first: int) -> Array:
    """The vertices of a cover that is one loop, in order."""
    return _walk(cover.mates, int(cover.mates[first, 0]), first, cover.count)


def tour_of(circuit: Circuit, board_graph: BoardGraph) -> Array:
    """Read the single loop as a tour, without its helpers and the right way round."""
    mates, count, puzzle = circuit.mates, board_graph.count, board_graph.puzzle
    if board_graph.closed:
        return loop_from(circuit, board_graph.ends[0] if board_graph.ends else 0)
    order = _walk(mates, count, int(mates[count].min()), count)
    if puzzle.start and order[0] != board_graph.vertex(puzzle.start):
        return order[::-1]
    if puzzle.target and order[-1] != board_graph.vertex(puzzle.target):
        return order[::-1]
    return order
