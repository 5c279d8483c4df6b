"""Fold the board by its turn, so that a symmetric tour is one loop through the folded vertices.

A folded vertex stands for a vertex and its images, of which the lowest is its leader. A folded
move has a shift: the number of turns from its far end's leader to that end. Unfolded, a loop
whose shifts add up to an even number falls into several, so the sum must be odd.
"""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array, Mask
from knightweb.solvers.tours.graph import NOBODY, graph_from, tails
from knightweb.solvers.tours.loops.circuit import Cover, hold_moves, loop_from
from knightweb.solvers.tours.symmetric.turning import Turn


class Parities(NamedTuple):
    """Of some folded moves: those whose shift must be odd, and those that have the choice."""

    odd: Mask
    either: Mask


class Fold:
    """For tours that the turn reverses, or else for those that it carries along themselves.

    The first kind folds to a path between two moves across the centre, which a helper closes.
    """

    def __init__(self, turn: Turn, reversing: bool) -> None:
        self.turn, self.reversing = turn, reversing
        self.helper = turn.period
        self.count = turn.period + 1 if reversing else turn.period
        lowest = turn.images.min(axis=0)
        self._leaders = np.flatnonzero(lowest == np.arange(len(lowest)))
        self._folded, self._shift = np.empty((2, len(lowest)), np.int64)
        for times, images in enumerate(turn.images[:, self._leaders]):
            self._folded[images] = np.arange(turn.period)
            self._shift[images] = times
        leaving, reaching = tails(turn.board_graph.graph), turn.board_graph.graph.to
        from_leader = self._shift[leaving] == 0
        pairs, shifts = self._fold(leaving[from_leader], reaching[from_leader])
        self._keys, arcs = np.unique(self._key(*pairs.T), return_inverse=True)
        self.graph = graph_from(*np.divmod(self._keys, self.count), self.count)
        # Near the centre a folded arc can stand for several, with different shifts.
        self._offers = np.zeros((len(self._keys), turn.order), np.bool_)
        self._offers[arcs, shifts] = True
        self._given = np.zeros((0, 2), np.int64)

    def _key(self, leaving: Array, reaching: Array) -> Array:
        return leaving.astype(np.int64) * self.count + reaching

    def _arcs(self, leaving: Array, reaching: Array) -> Array:
        return self._keys.searchsorted(self._key(leaving, reaching))

    def _fold(self, leaving: Array, reaching: Array) -> tuple[Array, Array]:
        """These arcs as pairs of folded vertices, and their shifts."""
        pairs = np.column_stack([self._folded[leaving], self._folded[reaching]])
        shifts = (self._shift[reaching] - self._shift[leaving]) % self.turn.order
        to_own_image = pairs[:, 0] == pairs[:, 1]
        centre = pairs[to_own_image, 0] if self.reversing else np.zeros(0, np.int64)
        to_helper = np.column_stack([centre, np.full_like(centre, self.helper)])
        return (
            np.concatenate([pairs[~to_own_image], to_helper, to_helper[:, ::-1]]),
            np.concatenate([shifts[~to_own_image], np.zeros(2 * len(centre), np.int64)]),
        )

    def give(self, run: Array) -> bool:
        """Demand the moves between these vertices in turn. False if they cannot all be made."""
        if not self.reversing and (self._folded[run[:-1]] == self._folded[run[1:]]).any():
            return False
        pairs, shifts = self._fold(np.append(run[:-1], run[1:]), np.append(run[1:], run[:-1]))
        arcs = self._arcs(*pairs.T)
        self._offers[arcs] = False
        self._offers[arcs, shifts] = True
        self._given = np.unique(pairs, axis=0)
        side_by_side = (self._offers[arcs].sum(axis=1) > 1).any()  # they would close a short loop
        return not side_by_side and np.bincount(self._given[:, 0]).max(initial=0) <= 2

    def given_moves(self) -> Array:
        moves: Array = self._given[self._given[:, 0] < self._given[:, 1]]
        return moves

    def empty_cover(self) -> Cover:
        forced, mates = np.full((2, self.count, 2), NOBODY, np.int32)
        cover = Cover(self.graph, forced, mates)
        hold_moves(cover, self.given_moves())
        return cover

    def parities(self, leaving: Array, reaching: Array) -> Parities:
        offers = self._offers[self._arcs(leaving, reaching)]
        even, odd = np.array([offers[:, 0::2].any(axis=1), offers[:, 1::2].any(axis=1)])
        return Parities(odd=odd & ~even, either=odd & even)

    def unfolded(self, cover: Cover) -> Array | None:
        """The tour that a single loop stands for, unless it stands for several loops."""
        if self.reversing:
            path = loop_from(cover, self.helper)[1:]
            half = self._lifted(path, self._offers[self._arcs(path[:-1], path[1:])].argmax(axis=1))
            return np.concatenate([half, self.turn.images[1, half[::-1]]])
        loop = loop_from(cover, 0)
        shifts = self._odd_shifts(self._offers[self._arcs(loop, np.roll(loop, -1))])
        if shifts is None:
            return None
        part, order = self._lifted(loop, shifts[:-1]), self.turn.order
        turns = [lap * int(shifts.sum()) % order for lap in range(order)]
        return np.concatenate([self.turn.images[times, part] for times in turns])

    def _odd_shifts(self, offers: Mask) -> Array | None:
        shifts: Array = offers.argmax(axis=1)
        if shifts.sum() % 2 == 1:
            return shifts
        other_parity = offers & (np.arange(self.turn.order) % 2 != shifts[:, None] % 2)
        if not other_parity.any():
            return None
        step, shift = np.argwhere(other_parity)[0]
        shifts[step] = shift
        return shifts

    def _lifted(self, path: Array, shifts: Array) -> Array:
        turns = np.cumsum(np.append(0, shifts)) % self.turn.order
        lifted: Array = self.turn.images[turns, self._leaders[path]]
        return lifted
