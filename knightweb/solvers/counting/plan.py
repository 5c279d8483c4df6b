"""The turns of a sweep, and the slot that each square holds while it is on the frontier."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.counting.states import SLOTS
from knightweb.solvers.tours.graph import Graph, degrees, neighbours


class FrontierTurn(NamedTuple):
    """One square leaves the frontier, choosing its moves to the squares still to come."""

    vertex: int
    slot: int
    later: list[int]  # those squares
    slots: list[int]  # their slots
    chances: list[int]  # and how many other moves each will still be offered
    entering: list[tuple[int, int]]  # (vertex, slot) for those new to the frontier
    all_entered: bool


def turns(graph: Graph, order: Array) -> Iterator[FrontierTurn]:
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
        yield FrontierTurn(vertex, slot, later, slots, left, entering, entered == len(order))
        heapq.heappush(free, slot)
