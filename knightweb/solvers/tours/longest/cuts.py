"""Inequalities that every loop obeys, chosen so that a linear program's solution breaks them."""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.tours.graph import NOBODY, Graph, keeping, regions, tails

TOLERANCE = 1e-5
MARGIN = 0.02  # a cut that is broken by less is not worth its row


class Rows(NamedTuple):
    """Sums that must be at least `least`. Each term has a row, a column and a factor."""

    least: Array
    row: Array
    column: Array
    factor: Array


class Columns:
    """A program's variables: one for each vertex, and then one for each move."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.tails = graph, tails(graph)
        self.vertices = len(graph.first) - 1
        low, high = np.minimum(self.tails, graph.to), np.maximum(self.tails, graph.to)
        by_move = np.argsort(low.astype(np.int64) * self.vertices + high, kind="stable")
        self.arcs, back = by_move[::2], by_move[1::2]  # of each move
        self.reverse, self.of_arc = np.empty((2, len(by_move)), np.int32)
        self.reverse[self.arcs], self.reverse[back] = back, self.arcs
        self.of_arc[self.arcs] = self.of_arc[back] = self.vertices + np.arange(len(back))

    def leaving(self, part: Array) -> Array:
        """The arcs that leave a part. Vertices in no part have NOBODY."""
        inner = part[self.tails]
        return np.flatnonzero((inner != part[self.graph.to]) & (inner != NOBODY))


def visit_cuts(columns: Columns, arcs: Array) -> Rows:
    """A move is used no more than the vertex that it leaves."""
    rows = np.arange(len(arcs))
    terms = np.concatenate([columns.tails[arcs], columns.of_arc[arcs]])
    return Rows(np.zeros(len(arcs)), np.tile(rows, 2), terms, np.repeat([1.0, -1.0], len(arcs)))


def parity_cuts(columns: Columns, values: Array, inner: Array) -> Rows:
    """A loop crosses the edge of any set an even number of times.

    So it cannot use an odd number of the crossing moves and none of the others. The sets tried
    are those held together by the arcs marked as `inner`.
    """
    used = values[columns.of_arc]
    doubt = np.minimum(used, 1 - used)
    part, _ = regions(keeping(columns.graph, inner), 0)
    arcs = columns.leaving(part)
    owner, heavy, parts = part[columns.tails[arcs]], used[arcs] > 0.5, columns.vertices
    crossings = np.bincount(owner[heavy], minlength=parts)
    broken = (crossings % 2 == 1) & (np.bincount(owner, doubt[arcs], parts) < 1 - MARGIN)
    terms = broken[owner]
    row = (np.cumsum(broken) - 1)[owner[terms]]
    factor = np.where(heavy[terms], -1.0, 1.0)
    return Rows(1.0 - crossings[broken], row, columns.of_arc[arcs[terms]], factor)


def witnesses_of(part: Array, visits: Array, preference: Array) -> Array:
    """The most visited vertex of each part, with ties settled by preference."""
    members = np.flatnonzero(part != NOBODY)
    members = members[np.lexsort((-preference[members], -visits[members].round(3)))]
    chosen: Array = members[np.unique(part[members], return_index=True)[1]]
    return chosen


def island_cuts(
    columns: Columns, values: Array, part: Array, witnesses: Array, root: int, roomy: float
) -> Rows:
    """A loop that visits both the root and a part's witness crosses that part's edge twice.

    Only a part of `roomy` vertices or more could hold the whole loop, and so miss the root.
    """
    parts = columns.vertices
    arcs = columns.leaving(part)
    rooted = np.flatnonzero(np.bincount(part[part != NOBODY]) >= roomy)
    owner = np.concatenate([part[columns.tails[arcs]], part[witnesses], rooted])
    column = np.concatenate([columns.of_arc[arcs], witnesses, np.full(len(rooted), root)])
    factor = np.repeat([1.0, -2.0], [len(arcs), len(witnesses) + len(rooted)])
    least = np.zeros(parts)
    least[rooted] = -2
    broken = np.bincount(owner, factor * values[column], parts) < least - MARGIN
    terms = broken[owner]
    return Rows(least[broken], (np.cumsum(broken) - 1)[owner[terms]], column[terms], factor[terms])


def pocket_cuts(columns: Columns, pockets: list[tuple[Array, Array]], squares: int) -> Rows:
    """A route that visits a block behind a single square must have an end behind that square.

    Each pocket is given as the block's vertices, and as all the vertices behind the square.
    """
    rows, terms, factors = [], [], []
    to_helper = columns.graph.to >= squares
    for row, (block, behind) in enumerate(pockets):
        ends = columns.of_arc[to_helper & np.isin(columns.tails, behind, kind="table")]
        rows.append(np.full(len(ends) + len(block), row))
        terms += [ends, block]
        factors += [np.ones(len(ends)), np.full(len(block), -1 / len(block))]
    return Rows(np.zeros(len(pockets)), *map(np.concatenate, (rows, terms, factors)))
