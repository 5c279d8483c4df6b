"""Reshape a tour until it meets its clues. Quick where clues are few; it never proves anything.

The tour lies between two guards. A guard is NOBODY, which is next to everything, or for a
closed tour the square that comes next. Only pieces strictly between `low` and `high` move.
Of a symmetric tour it holds a half or a quarter, and a piece that moves may be turned as well.
"""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.kernels import inline_kernel, kernel, no_alloc_kernel, roll
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.pins import Pins
from knightweb.solvers.tours.graph import NOBODY, Graph, adjacent

# Moves at a tour's ends reshape it most freely, so they are tried more often than the others.
EXTRA_FIRSTS = 4  # more tickets for the first position, in the draw for where a piece begins
GUARD_ODDS = 16  # one neighbour in so many is the far guard instead
WRONG_IMAGE = 1.0  # the strain of a pin that is held by one of its images
FINE = 1 << 30  # sides of the die that stands in for a real number


class Thread(NamedTuple):
    graph: Graph
    order: Array  # the vertex at each position
    position: Array  # of each vertex, or of its image
    images: Array  # images[n, v] is where n turns take v
    pins: Array  # (vertex, wanted position), in order
    low: int
    high: int
    rng: Array


class Shift(NamedTuple):
    """Take the piece first..last, perhaps reverse and turn it, and put it just after `gap`."""

    first: int
    last: int
    gap: int
    reverse: bool
    turns: int


@inline_kernel
def _no_shift() -> Shift:
    """It leaves everything in place. No other shift begins at position 0, which is a guard's."""
    return Shift(0, 0, -1, False, 0)


@inline_kernel
def _heads(thread: Thread) -> bool:
    return roll(thread.rng, 2) == 1


@inline_kernel
def _linked(thread: Thread, one: int, other: int, turns: int) -> bool:
    """Whether the vertices at these positions may follow each other, once the first is turned."""
    a, b = thread.order[one], thread.order[other]
    return a == NOBODY or b == NOBODY or adjacent(thread.graph, thread.images[turns, a], b)


@inline_kernel
def _beside(thread: Thread, position: int) -> int:
    """The position of a random neighbour of whatever is at this one."""
    vertex, first = thread.order[position], thread.graph.first
    if vertex == NOBODY:
        return roll(thread.rng, len(thread.order))
    if roll(thread.rng, GUARD_ODDS) == 0:
        return thread.high
    arc = first[vertex] + roll(thread.rng, first[vertex + 1] - first[vertex])
    return int(thread.position[thread.graph.to[arc]])


@inline_kernel
def _carried_off(thread: Thread, first: int, last: int, turns: int) -> Shift:
    """A shift of this piece to a random gap where both its ends fit, if they do."""
    reverse = _heads(thread)
    beside_first = _beside(thread, first)
    if reverse:
        gap, head, tail = beside_first - 1, last, first
    else:
        gap, head, tail = beside_first, first, last
    elsewhere = thread.low <= gap < first - 1 or last < gap < thread.high
    if elsewhere and _linked(thread, head, gap, turns) and _linked(thread, tail, gap + 1, turns):
        return Shift(first, last, gap, reverse, turns)
    return _no_shift()


@no_alloc_kernel
def _propose(thread: Thread) -> Shift:
    """A random shift that keeps every move legal, or often `_no_shift()`."""
    ticket = roll(thread.rng, thread.high - thread.low - 1 + EXTRA_FIRSTS)
    first = thread.low + 1 + max(0, ticket - EXTRA_FIRSTS)
    other = _beside(thread, first - 1)  # it will follow first - 1 in place of `first`
    if not first < other <= thread.high:
        return _no_shift()
    turns = roll(thread.rng, len(thread.images)) if len(thread.images) > 1 else 0
    reverses = other < thread.high and _heads(thread) and _linked(thread, first, other + 1, turns)
    if reverses and _linked(thread, other, first - 1, turns):
        return Shift(first, other, first - 1, True, turns)  # where it lies
    if _linked(thread, first - 1, other, 0):
        return _carried_off(thread, first, other - 1, turns)
    return _no_shift()


@inline_kernel
def _moved(shift: Shift, position: int) -> int:
    """Where the shift takes what is at this position."""
    first, last, gap, reverse, _ = shift
    length = last - first + 1
    if first <= position <= last:
        new_first = gap + 1 if gap < first else gap + 1 - length
        return new_first + (last - position if reverse else position - first)
    if gap < position < first:
        return position + length
    if last < position <= gap:
        return position - length
    return position


@inline_kernel
def _turned(thread: Thread, shift: Shift, position: int) -> int:
    """What the shift makes of the vertex at this position."""
    turns = shift.turns if shift.first <= position <= shift.last else 0
    return int(thread.images[turns, thread.order[position]])


@no_alloc_kernel
def _strain(thread: Thread, shift: Shift) -> float:
    """How far the stretches between pins would be from their right lengths.

    Square roots make one large error cheaper than many small ones, so stretches come right in turn.
    """
    strain, offset_before = 0.0, 0
    for pin in range(len(thread.pins)):
        vertex, position = thread.pins[pin, 0], thread.position[thread.pins[pin, 0]]
        if len(thread.images) > 1 and _turned(thread, shift, position) != vertex:
            strain += WRONG_IMAGE
        offset = _moved(shift, position) - thread.pins[pin, 1]
        strain += np.sqrt(abs(offset - offset_before))
        offset_before = offset
    return float(strain + np.sqrt(abs(offset_before)))


@inline_kernel
def _tolerance(thread: Thread, heat: float) -> float:
    """The extra strain to accept: exponentially distributed, which is the Metropolis rule."""
    return float(-heat * np.log((roll(thread.rng, FINE) + 1) / FINE))


@inline_kernel
def _apply(thread: Thread, shift: Shift, spare: Array) -> None:
    touched = range(min(shift.first, shift.gap + 1), max(shift.last, shift.gap) + 1)
    for position in touched:
        spare[_moved(shift, position)] = _turned(thread, shift, position)
    for position in touched:
        thread.order[position] = spare[position]
        for turns in range(len(thread.images)):
            thread.position[thread.images[turns, spare[position]]] = position


@kernel
def _anneal(thread: Thread, tries: int, heat: float) -> bool:
    strain, spare = _strain(thread, _no_shift()), np.empty_like(thread.order)
    for _ in range(tries):
        if strain == 0:
            break
        shift = _propose(thread)
        if shift.first == 0:
            continue
        new_strain = _strain(thread, shift)
        if new_strain <= strain + _tolerance(thread, heat):
            _apply(thread, shift, spare)
            strain = new_strain
    return strain == 0


class Annealing:
    """Begins from a tour that has the right ends, and its even steps on the right colour."""

    def __init__(
        self,
        board_graph: BoardGraph,
        pins: Pins,
        tour: Array,
        rng: Array,
        images: Array | None = None,
    ) -> None:
        """With a symmetry's `images`, it reshapes the tour's first period, which has every pin."""
        if images is None:
            images = np.arange(board_graph.count, dtype=np.int32)[None]
        count = board_graph.count // len(images)
        far_guard = tour[count % len(tour)] if board_graph.closed else NOBODY
        position = np.empty(board_graph.count, np.int32)
        position[images[:, tour[:count]]] = np.arange(1, count + 1)
        self._thread = Thread(
            graph=board_graph.graph,
            order=np.array([NOBODY, *tour[:count], far_guard], np.int32),
            position=position,
            images=images,
            pins=np.array(
                [(board_graph.vertex(square), step + 1) for step, square in pins.items()]
            ),
            low=1 if 0 in pins else 0,
            high=count if count - 1 in pins else count + 1,
            rng=rng,
        )

    @property
    def tour(self) -> Array:
        """As it now is, whether or not it meets the clues."""
        return self._thread.order[1:-1]

    def attempt(self, tries: int, heat: float) -> Array | None:
        return self.tour if _anneal(self._thread, tries, heat) else None
