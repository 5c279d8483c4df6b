"""The order in which the frontier sweeps the squares, and the slot each holds meanwhile."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.tours.graph import Graph, degrees, neighbours, regions, tails
from knightweb.solvers.tours.terrain import Terrain

SLOTS = 24


class Turn(NamedTuple):
    """One square leaves the frontier, choosing its moves to the squares still to come."""

    vertex: int
    slot: int
    later: list[int]  # those squares
    slots: list[int]  # their slots
    chances: list[int]  # and how many other moves each will still be offered
    entering: list[tuple[int, int]]  # (vertex, slot) for those new to the frontier
    all_entered: bool


def _widths(graph: Graph, order: Array) -> Array:
    """How many squares are on the frontier at each turn."""
    turn = np.argsort(order)
    enters = turn.copy()
    np.minimum.at(enters, tails(graph), turn[graph.to])
    return np.cumsum(np.bincount(enters, minlength=len(order))) - np.arange(len(order))


def narrowest_order(terrain: Terrain) -> Array | None:
    """By rows, by columns or by distance, from either end; None if each is too wide."""
    graph, squares = terrain.graph, terrain.squares(np.arange(terrain.count))
    far = int(regions(graph, 0)[1].argmax())
    keys = (squares[:, 0], squares[:, 1], regions(graph, far)[1])
    orders = [np.argsort(key, kind="stable")[::way] for key in keys for way in (1, -1)]
    widths = [_widths(graph, order) for order in orders]
    fitting = [(np.exp(w).sum(), i) for i, w in enumerate(widths) if w.max() <= SLOTS]
    return orders[min(fitting)[1]] if fitting else None


def turns(graph: Graph, order: Array) -> Iterator[Turn]:
    chances = degrees(graph).tolist()
    free, entered = list(range(SLOTS)), 0
    slot_of: dict[int, int] = {}
    gone = np.zeros(len(order), np.bool_)
    for vertex in order.tolist():
        gone[vertex] = True
        later = [there for there in neighbours(graph, vertex).tolist() if not gone[there]]
        entering = [(new, heapq.heappop(free)) for new in (vertex, *later) if new not in slot_of]
        slot_of.update(entering)
        entered += len(entering)
        for there in later:
            chances[there] -= 1
        slot = slot_of.pop(vertex)
        slots, left = [slot_of[there] for there in later], [chances[there] for there in later]
        yield Turn(vertex, slot, later, slots, left, entering, entered == len(order))
        heapq.heappush(free, slot)
