"""A cover as a linear program, with a cut for each loop that is met.

There is a variable from 0 to 1 for each undecided move, an equation for each vertex's two moves,
and "at least two moves leave this set" for each cut, as in Dantzig, Fulkerson and Johnson's
method. The objective prefers the cover we already have, so the dual simplex starts from it.
"""

import numpy as np

from knightweb.puzzle.board import Array, Mask
from knightweb.solvers.budget import Budget
from knightweb.solvers.highs import Program
from knightweb.solvers.tours.graph import NOBODY, degrees, keeping, regions, tails
from knightweb.solvers.tours.loops.circuit import Cover, among

TOLERANCE = 1e-5
THRESHOLDS = (TOLERANCE, 0.3, 0.51)  # moves worth more than each are searched for loose parts
LEAST_VIOLATION = 0.01
CUT_ROUNDS = 10
BYTES_PER_MOVE = 600


def is_whole(values: Array) -> bool:
    return bool(np.abs(values - values.round()).max(initial=0) < TOLERANCE)


class CutProgram(Program):
    """Only the moves at the vertices in `patch`. Any tour meets it, whatever the patch."""

    def __init__(self, cover: Cover, patch: Mask, budget: Budget) -> None:
        # Devex weights need no set-up, and any integer solution will do.
        super().__init__(simplex_dual_edge_weight_strategy=1, mip_max_improving_sols=1)
        self.patch = patch
        self.arcs = patch[tails(cover.graph)] | patch[cover.graph.to]  # those kept in `graph`
        self.graph = keeping(cover.graph, self.arcs)
        budget.claim(len(self.graph.to) // 2 * BYTES_PER_MOVE)
        self.tails, self.heads = tails(self.graph), self.graph.to
        self._forced = among(self.graph, cover.forced)
        self.moves = np.flatnonzero(~self._forced & (self.tails < self.heads))  # a column each
        self._column = self._columns_of_arcs(cover.count)
        self._cuts: set[bytes] = set()
        self._add_moves(cover, self._add_vertices(cover))

    def _columns_of_arcs(self, count: int) -> Array:
        """The two arcs of a move share its column."""
        low, high = np.minimum(self.tails, self.heads), np.maximum(self.tails, self.heads)
        keys = low.astype(np.int64) * count + high
        order = np.argsort(keys[self.moves])
        column = np.full(len(keys), NOBODY, np.int32)
        free = ~self._forced
        column[free] = order[keys[self.moves[order]].searchsorted(keys[free])]
        return column

    def _add_vertices(self, cover: Cover) -> Array:
        """A vertex beside the patch may find its moves elsewhere. Returns each row's vertex."""
        vertices = np.flatnonzero(self.patch | (degrees(self.graph) > 0))
        most = np.count_nonzero(cover.forced[vertices] == NOBODY, axis=1)
        free_here = np.bincount(self.tails[~self._forced], minlength=cover.count)[vertices]
        free_elsewhere = degrees(cover.graph)[vertices] - (2 - most) - free_here
        least = np.maximum(most - free_elsewhere, 0)
        self.add_degree_rows(least, most)
        return vertices

    def _add_moves(self, cover: Cover, vertices: Array) -> None:
        # Unequal costs spare the simplex its ties.
        cost = np.random.default_rng(0).uniform(1, 2, len(self.moves))
        cost[among(self.graph, cover.mates)[self.moves]] *= -1
        ends = np.column_stack([self.tails[self.moves], self.heads[self.moves]])
        self.add_columns(vertices.searchsorted(ends), cost)

    def cut_round(self, part: Array, values: Array | None = None) -> int:
        """Demand two moves out of each part that lies within the patch. Returns how many.

        `part` numbers each vertex's part. With `values`, only the parts that they fail are cut.
        """
        within = np.ones(part.max() + 1, np.bool_)
        within[part[~self.patch]] = False
        leaving = part[self.tails]
        crossing = np.flatnonzero((leaving != part[self.heads]) & within[leaving])
        if not len(crossing):
            return 0
        crossing = crossing[np.argsort(leaving[crossing], kind="stable")]
        by_part = np.split(crossing, np.flatnonzero(np.diff(leaving[crossing])) + 1)
        return sum(self._cut(arcs, values) for arcs in by_part)

    def _cut(self, arcs: Array, values: Array | None) -> bool:
        columns = np.sort(self._column[arcs[~self._forced[arcs]]])
        need = 2 - int(np.count_nonzero(self._forced[arcs]))
        supply = 0.0 if values is None else values[columns].sum()
        if supply > need - LEAST_VIOLATION or columns.tobytes() in self._cuts:
            return False
        self._cuts.add(columns.tobytes())
        self.add_row(columns, np.ones(len(columns)), need)
        return True

    def demand(self, weights: Array, least: int) -> None:
        """The used arcs must weigh at least so much. Only one of a move's two arcs has weight."""
        given = weights[self._forced].sum()
        arcs = np.flatnonzero((weights != 0) & ~self._forced)
        self.add_row(self._column[arcs], weights[arcs], least - given)

    def cut_off(self, values: Array) -> bool:
        """Rule out a solution whose heavier moves leave the patch in pieces, if it is one."""
        cuts = 0
        for threshold in THRESHOLDS:
            part, _ = regions(keeping(self.graph, self.used(values, threshold)), 0)
            cuts += self.cut_round(part, values)
        return cuts > 0

    def whole_solution(self, budget: Budget) -> Array | None:
        """Values of 0 and 1, which may make several loops; None if it is proved there are none."""
        rounds = 0
        while (values := self.solve(budget)) is not None:
            if self.integer:
                return values
            rounds += 1
            if rounds <= CUT_ROUNDS and self.cut_off(values):
                continue
            if (rounded := self._dive(values, budget)) is not None:
                return rounded
            self.demand_integers()
        return None

    def _dive(self, values: Array, budget: Budget) -> Array | None:
        """Round up one fraction after another. Far quicker than an integer program, if it works."""
        fixed: dict[int, float] = {}
        found: Array | None = values
        while found is not None and not is_whole(found):
            column = int(np.where(found < 1 - TOLERANCE, found, 0).argmax())
            for value in (1.0, 0.0):
                fixed[column] = value
                self.branch(fixed)
                if (found := self.solve(budget)) is not None:
                    break
        self.branch({})
        return found

    def used(self, values: Array, above: float = 0.5) -> Mask:
        """Which arcs of `graph` the solution uses."""
        used = self._forced.copy()
        used[~self._forced] = values[self._column[~self._forced]] > above
        return used
