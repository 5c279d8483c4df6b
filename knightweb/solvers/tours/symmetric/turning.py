"""What a turn of the board does to its vertices, and the reasons that this alone shows."""

from dataclasses import replace

import numpy as np

from knightweb.puzzle.board import Array, as_squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.puzzle.wording import at, many, these
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.graph import tails

QUARTERS = {"half": 2, "quarter": 1}

Pinned = list[tuple[int, int]]  # step, vertex


def order_of(puzzle: Puzzle) -> int:
    """So many of its turns go full circle. With no symmetry, that is one."""
    return 4 // _quarters(puzzle) if puzzle.symmetry else 1


def _quarters(puzzle: Puzzle) -> int:
    assert puzzle.symmetry is not None
    return QUARTERS[puzzle.symmetry]


def asymmetry(puzzle: Puzzle) -> Reason | None:
    """Why the board itself is not the same after the turn."""
    barriers = puzzle.board.barriers
    turned = np.rot90(barriers, _quarters(puzzle))  # at each square, what it turns onto clockwise
    if turned.shape != barriers.shape:
        rows, cols = barriers.shape
        message = f"A {rows:,}×{cols:,} board is not square, so a quarter turn changes its shape."
        return Reason(Why.ASYMMETRY, message)
    lost = as_squares(np.argwhere(turned & ~barriers))
    if not len(lost):
        return None
    onto = "a barrier" if len(lost) == 1 else "barriers"
    message = (
        f"The board is not the same after a {puzzle.symmetry} turn, "
        f"which takes {these(lost)} onto {onto}."
    )
    return Reason(Why.ASYMMETRY, message, lost)


class Turn:
    """The graph must have the symmetry, and must have passed `quick_reason` as a closed tour.

    It then has an even number of squares, so the centre is not one, and no vertex stays put.
    """

    def __init__(self, board_graph: BoardGraph) -> None:
        board, quarters = board_graph.puzzle.board, _quarters(board_graph.puzzle)
        vertex = np.zeros(board.shape, np.int32)
        vertex[~board.barriers] = np.arange(board_graph.count)
        self.board_graph = board_graph
        self.order = order_of(board_graph.puzzle)
        self.period = board_graph.count // self.order
        # images[n, v] is where n turns take v.
        turned = (np.rot90(vertex, quarters * times) for times in range(self.order))
        self.images: Array = np.array([grid[~board.barriers] for grid in turned])

    def across_centre(self) -> Array:
        """The vertices that are a move from their own image, under a half turn."""
        if self.order != 2:
            return np.zeros(0, np.int32)
        leaving = tails(self.board_graph.graph)
        crossing: Array = leaving[self.images[1, leaving] == self.board_graph.graph.to]
        return crossing

    def may_advance(self) -> bool:
        """Can the turn carry a tour along itself by a period? Each move changes colour."""
        colour = self.board_graph.colour
        return bool((colour[0] != colour[self.images[1, 0]]) == (self.period % 2 == 1))

    def may_reverse(self) -> bool:
        """Can the turn reverse a tour? Two of its moves then cross the centre."""
        return len(self.across_centre()) // 2 >= 2

    def colour_reason(self) -> Reason | None:
        if self.may_advance() or self.may_reverse():
            return None
        # The colours are equal in number, so a turn that kept them would have an even period.
        pair = self.images[:2, 0]
        first, image = self.board_graph.squares(pair)
        name = self.board_graph.puzzle.symmetry
        message = (
            f"A {name} turn takes {at(first)} to {at(image)}, which has the other colour. In a "
            f"tour with that symmetry they would be a {name} of the way round from each other: "
            f"{many(self.period, 'move')}. But an even number of moves ends on the same colour."
        )
        if self.order == 2:
            message += " The only other way is to cross the centre twice, and no two moves do."
        return self.board_graph.reason(Why.TURN_COLOUR, message, pair)

    def clash_reason(self, pinned: Pinned) -> Reason | None:
        """Do the given moves, with their images, meet three at a square?"""
        vertex_at, count = dict(pinned), self.board_graph.count
        given = [
            (vertex, vertex_at[(step + 1) % count])
            for step, vertex in pinned
            if (step + 1) % count in vertex_at
        ]
        if not given:
            return None
        moves = np.unique(np.sort(self.images[:, given].reshape(-1, 2), axis=1), axis=0)
        crowded = np.flatnonzero(np.bincount(moves.ravel()) > 2)
        if not len(crowded):
            return None
        message = (
            "A symmetric tour that makes the given moves must also make them turned. Then "
            f"{at(self.board_graph.squares(crowded)[0])} has more than one move in and one out."
        )
        reason = self.board_graph.reason(Why.TURN_CLASH, message, crowded)
        return replace(reason, forced=self.board_graph.squares(moves.ravel()))
