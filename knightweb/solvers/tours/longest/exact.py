"""Branch and cut, on a linear program in HiGHS.

Each vertex and each move has a variable from 0 to 1, and a vertex's moves add up to twice its
own. The objective counts the vertices. It also leans slightly towards the moves of the best loop
known, so that the dual simplex starts from that loop and leaves it only for a gain.
"""

import heapq
import math
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array, Mask
from knightweb.settings import MEGABYTE
from knightweb.solvers.budget import Budget
from knightweb.solvers.highs import INFINITY, Program
from knightweb.solvers.kernels import kernel
from knightweb.solvers.tours.graph import NOBODY, degrees
from knightweb.solvers.tours.longest import cuts
from knightweb.solvers.tours.longest.islands import islands_of, likely_root, rooms_of
from knightweb.solvers.tours.longest.subproblems import Subproblem, pockets_of
from knightweb.solvers.tours.loops.circuit import among, has_room, pair, paired

MOST_VERTICES = 30_000  # a larger program would not be solved within any time limit
BYTES_PER_MOVE = 1500
LEANING = 0.02  # the most that it can add to the objective or take from it, in vertices
ROUNDING = 0.01  # far more than HiGHS's own errors
LIKELY = 0.4  # moves worth more than this are kept in rounding
MOST_IDLE = 10  # rounds of cuts that leave the bound as it was, before it branches as well
FEW_MOVES = 3  # such vertices get their cuts at the outset, as they would soon need them
MOST_POCKETS = 100
MOST_AGE = 10  # solutions in a row that a cut does not bind, before it is dropped
FRACTIONS = (cuts.TOLERANCE, 0.3)


class Branch(NamedTuple):
    """Sorts the highest bound first, and the deepest among those."""

    minus_bound: int
    minus_depth: int
    fixed: tuple[tuple[int, float], ...]  # columns and their values
    idle: int = 0  # rounds of cuts since its bound fell


@kernel
def _take_moves(mates: Array, a: Array, b: Array) -> None:
    for move in range(len(a)):
        here, there = a[move], b[move]
        if has_room(mates, here) and has_room(mates, there) and not paired(mates, here, there):
            pair(mates, here, there)


def fits(subproblem: Subproblem, budget: Budget) -> bool:
    size = len(subproblem.graph.to) // 2 * BYTES_PER_MOVE
    return subproblem.count <= MOST_VERTICES and size <= budget.megabytes * MEGABYTE


class ExactSearch:
    def __init__(self, subproblem: Subproblem, mates: Array, bound: int, budget: Budget) -> None:
        self._subproblem, self._budget = subproblem, budget
        self._rng = np.random.default_rng(0)
        self._columns = columns = cuts.Columns(subproblem.graph)
        self._a, self._b = columns.tails[columns.arcs], subproblem.graph.to[columns.arcs]
        self._worth = 2 * subproblem.count / LEANING  # of a vertex, where a move's cost is 1 to 2
        self._program = Program(simplex_dual_edge_weight_strategy=1)
        self._add_variables(mates)
        cramped = degrees(subproblem.graph)[columns.tails] <= FEW_MOVES
        self._add(cuts.visit_cuts(columns, np.flatnonzero(cramped)))
        if subproblem.helpers and (pockets := list(islice(pockets_of(subproblem), MOST_POCKETS))):
            self._add(cuts.pocket_cuts(columns, pockets, len(subproblem.squares)))
        self._lasting = self._program.highs.getNumRow()
        self._ages = np.zeros(0, int)  # of the later rows: solutions since each last mattered
        self._branches = [Branch(-bound, 0, ())]

    @property
    def bound(self) -> int:
        """On the loops that are longer than those `step` was told of."""
        return -self._branches[0].minus_bound if self._branches else 0

    def _among(self, pairs: Array) -> Mask:
        return among(self._subproblem.graph, pairs)[self._columns.arcs]

    def _add_variables(self, mates: Array) -> None:
        subproblem, program = self._subproblem, self._program
        vertices, zeros = np.arange(subproblem.count), np.zeros(subproblem.count)
        program.add_degree_rows(zeros, zeros)
        needed = (subproblem.forced.max(axis=1) != NOBODY) | (vertices == subproblem.anchor)
        program.add_columns(vertices[:, None], zeros - self._worth, needed, factor=-2)
        # Unequal costs spare the simplex its ties.
        leaning = self._rng.uniform(1, 2, len(self._a))
        leaning[self._among(mates)] *= -1
        ends = np.column_stack([self._a, self._b])
        program.add_columns(ends, leaning, self._among(subproblem.forced))

    def _add(self, rows: cuts.Rows) -> int:
        count, order = len(rows.least), np.argsort(rows.row, kind="stable")
        if count:
            starts = rows.row[order].searchsorted(np.arange(count)).astype(np.int32)
            terms = len(order), starts, rows.column[order].astype(np.int32), rows.factor[order]
            self._program.highs.addRows(count, rows.least, np.full(count, INFINITY), *terms)
        return count

    def _drop_stale_cuts(self, prices: Array) -> None:
        """Each row slows the simplex, and a cut that is needed again is found again."""
        ages = np.pad(self._ages + 1, (0, len(prices) - len(self._ages)))
        ages[prices != 0] = 0
        stale = np.flatnonzero(ages > MOST_AGE)
        self._program.highs.deleteRows(len(stale), (self._lasting + stale).astype(np.int32))
        self._ages = np.delete(ages, stale)

    def _cut(self, values: Array, to_beat: int) -> bool:
        prices = np.array(self._program.highs.getSolution().row_dual[self._lasting :])
        overused = values[self._columns.of_arc] > values[self._columns.tails] + cuts.MARGIN
        added = self._add(cuts.visit_cuts(self._columns, np.flatnonzero(overused)))
        added += self._cut_islands(values, to_beat) + self._cut_odd_sets(values)
        self._drop_stale_cuts(prices)
        return added > 0

    def _cut_islands(self, values: Array, to_beat: int) -> int:
        columns, root, roomy = self._columns, self._subproblem.anchor, math.inf
        if root == NOBODY:
            root, roomy = likely_root(columns, values), to_beat + 1
        island = islands_of(columns, values, root)
        added, visits = 0, values[: columns.vertices]
        # A cut says: if this square of a part is visited, the part is entered. The program can
        # dodge that by leaving the square out, so each colour gets a cut, on a random square.
        for part, colour in product((island, rooms_of(columns, values, island)), (0, 1)):
            preference = (self._subproblem.colour == colour) + self._rng.random(len(part))
            witnesses = cuts.witnesses_of(part, visits, preference)
            added += self._add(cuts.island_cuts(columns, values, part, witnesses, root, roomy))
        return added

    def _cut_odd_sets(self, values: Array) -> int:
        """Sets joined by moves that could change at no cost: cuts there are hard to sidestep."""
        columns, used = self._columns, values[self._columns.of_arc]
        price = np.abs(self._program.highs.getSolution().col_dual)[columns.of_arc] / self._worth
        added = self._add(cuts.parity_cuts(columns, values, price < LEANING))
        for fraction in FRACTIONS:
            doubtful = np.minimum(used, 1 - used) > fraction
            if odd := self._add(cuts.parity_cuts(columns, values, doubtful)):
                return added + odd
        return added

    def _sharpened(self, branch: Branch, values: Array, to_beat: int) -> list[Branch]:
        """What is left to solve of a branch. Nothing, if its solution is a single loop."""
        if not self._cut(values, to_beat):
            return self._split(branch, values)
        if branch.idle > MOST_IDLE:
            return self._split(branch, values) or [branch]
        return [branch]

    def _split(self, branch: Branch, values: Array) -> list[Branch]:
        """Nothing if the values are whole."""
        column = self._most_telling(values)
        if column is None:
            return []
        deeper = branch._replace(minus_depth=branch.minus_depth - 1, idle=MOST_IDLE - 1)
        return [deeper._replace(fixed=(*branch.fixed, (column, value))) for value in (0.0, 1.0)]

    def _most_telling(self, values: Array) -> int | None:
        """A vertex of the rarer colour if one is in doubt, since no other can take its place."""
        doubt, colour = np.minimum(values, 1 - values), self._subproblem.colour
        rarer = colour == np.bincount(colour).argmin()
        for among_these in (doubt[: len(colour)] * rarer, doubt[: len(colour)], doubt):
            if among_these.max() > cuts.MARGIN:
                return int(among_these.round(2).argmax())
        return int(doubt.argmax()) if doubt.max() > cuts.TOLERANCE else None

    def _rounded(self, values: Array) -> Array:
        used = values[self._subproblem.count :]
        moves = np.argsort(-used, kind="stable")[: np.count_nonzero(used > LIKELY)]
        mates = self._subproblem.forced.copy()
        _take_moves(mates, self._a[moves], self._b[moves])
        return mates

    def step(self, to_beat: int) -> Array | None:
        """Solve one program. Returns its moves, rounded, if they promise a longer loop.

        Those may be a longest loop of their branch, which is then closed: the caller must keep it.
        """
        branch = self._branches[0]
        self._program.branch(dict(branch.fixed))
        values = self._program.solve(self._budget)
        heapq.heappop(self._branches)
        if values is None:
            return None
        most = -self._program.highs.getObjectiveValue() / self._worth + LEANING + ROUNDING
        bound = min(-branch.minus_bound, 2 * math.floor(most / 2))
        if bound <= to_beat:
            return None
        idle = branch.idle + 1 if bound == -branch.minus_bound else 0
        branch = branch._replace(minus_bound=-bound, idle=idle)
        for child in self._sharpened(branch, values, to_beat):
            heapq.heappush(self._branches, child)
        return self._rounded(values)
