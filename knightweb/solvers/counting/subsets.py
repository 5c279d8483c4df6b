"""Count tours through clues by filling in one step at a time.

Numberings that have used the same squares, and have reached the same one, go on alike. So a state
is the set of squares still empty, and the square reached. Only squares that the clues leave
unsettled are kept, as the bits of one word.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.counting.tables import new_batch_line, next_rows, one_way_to, state_in
from knightweb.solvers.kernels import inline_kernel, kernel
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.step_sets import Word, members, without_lowest_bit
from knightweb.solvers.tours.graph import neighbours

MOST_UNSETTLED = 62
ANYWHERE = -1  # in place of the square reached, when the next step begins a new stretch


class StepRules(NamedTuple):
    """One step to fill in. The numbers are sets of squares, as they are once it is filled."""

    moves: Array  # each square's neighbours
    allowed: int  # for this step
    wanted_later: int  # allowed for some step still to come
    first: int  # allowed for the tour's first step, if that is still to come
    last: int
    beside_one: int  # a move from one settled square that lacks a move, or more
    beside_two: int
    ends_stretch: bool


@inline_kernel
def _with_one_way_in(empty: Word, rules: StepRules) -> Word:
    """The squares that have fewer than two moves left to use."""
    once, twice = rules.beside_one, rules.beside_two
    for square in range(len(rules.moves)):
        moves = rules.moves[square] if (empty >> square) & 1 else 0
        twice |= once & moves
        once |= moves
    return ~twice


@inline_kernel
def _can_all_be_ends(squares: Word, rules: StepRules) -> bool:
    if squares & ~(rules.first | rules.last):
        return False
    if without_lowest_bit(squares & ~rules.first) or without_lowest_bit(squares & ~rules.last):
        return False  # two of them would have to be the same end
    return not without_lowest_bit(without_lowest_bit(squares))


@inline_kernel
def _successors(batch: Array, lines: int, source: Array, row: int, rules: StepRules) -> int:
    empty, reached = state_in(source, row)
    choices = empty & rules.allowed
    if reached != ANYWHERE:
        choices &= rules.moves[reached]
    if not choices:
        return lines
    dead_ends = _with_one_way_in(empty, rules)
    for square in range(len(rules.moves)):
        if (choices >> square) & 1:
            left = empty & ~(1 << square)
            if not left & ~rules.wanted_later and _can_all_be_ends(left & dead_ends, rules):
                now = ANYWHERE if rules.ends_stretch else square
                new_batch_line(batch, lines, (left, now), row)
                lines += 1
    return lines


@kernel
def _list_successors(source: Array, batch: Array, rules: StepRules) -> int:
    lines = 0
    for row in range(len(source)):
        lines = _successors(batch, lines, source, row, rules)
    return lines


class SubsetCount:
    """`can` holds the step sets, narrowed as far as they go, so that they keep to the moves."""

    def __init__(self, board_graph: BoardGraph, can: Array) -> None:
        self._board_graph = board_graph
        steps, vertices = members(can)
        settled = np.bincount(steps)[steps] == 1
        self._settled = dict(zip(steps[settled].tolist(), vertices[settled].tolist(), strict=True))
        self._steps, self._vertices = steps[~settled], vertices[~settled]
        self._bit = {v: 1 << bit for bit, v in enumerate(np.unique(self._vertices).tolist())}

    def turns(self, budget: Budget) -> Iterator[Array]:
        """The rows at the outset and after each step. The last count whole tours."""
        rows = one_way_to((self._set_of(self._bit), ANYWHERE))
        yield rows
        for rules in self._all_rules():
            if len(rows):
                rows = next_rows(rows, _list_successors, rules, budget)
                yield rows

    def _set_of(self, vertices: Iterable[int]) -> int:
        return sum(self._bit.get(vertex, 0) for vertex in set(vertices))

    def _beside(self, vertex: int) -> int:
        return self._set_of(neighbours(self._board_graph.graph, vertex).tolist())

    def _stretches(self) -> list[list[int]]:
        """The runs of unsettled steps, each from a settled one. The tightest come first."""
        count = self._board_graph.count
        runs = groupby(range(count), self._settled.__contains__)
        stretches = [list(run) for settled, run in runs if not settled]
        if stretches and stretches[0][0] == 0:
            stretches[0].reverse()
        return sorted(stretches, key=lambda steps: (steps[-1] in (0, count - 1), len(steps)))

    def _lacking_a_move(self, to_come: set[int]) -> list[int]:
        """The settled vertices whose next or previous step is still to come."""
        count, closed = self._board_graph.count, self._board_graph.closed
        beside = {step + way for step in to_come for way in (-1, 1)}
        if closed:
            beside = {step % count for step in beside}
        return [self._settled[step] for step in beside if step in self._settled]

    def _all_rules(self) -> Iterator[StepRules]:
        moves = np.array([self._beside(vertex) for vertex in self._bit], np.int64)
        to_come = {
            step: self._set_of(self._vertices[self._steps == step].tolist())
            for step in np.unique(self._steps).tolist()
        }
        for stretch in self._stretches():
            for step in stretch:
                allowed = to_come.pop(step)
                yield self._rules(moves, allowed, to_come, step == stretch[-1])

    def _rules(self, moves: Array, allowed: int, to_come: dict[int, int], last: bool) -> StepRules:
        wanted_later = beside_one = beside_two = 0
        for squares in to_come.values():
            wanted_later |= squares
        for vertex in self._lacking_a_move(set(to_come)):
            beside_two |= beside_one & self._beside(vertex)
            beside_one |= self._beside(vertex)
        ends = {} if self._board_graph.closed else to_come
        return StepRules(
            moves=moves,
            allowed=allowed,
            wanted_later=wanted_later,
            first=ends.get(0, 0),
            last=ends.get(self._board_graph.count - 1, 0),
            beside_one=beside_one,
            beside_two=beside_two,
            ends_stretch=last,
        )
