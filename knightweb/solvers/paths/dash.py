"""The knight's path across a large, fairly open board, without searching the board.

There it is only the barriers near the two ends that cost moves. A* is slow to prove that cost,
since it must first try every square that promises to do better. So take the squares RADIUS
moves from each end: a shortest path passes one of each, and the nearest pair bounds its length.
A path that meets the bound is shortest.
"""

from dataclasses import replace

import numpy as np

from knightweb.puzzle.board import Array, Board, Square, Squares, as_square, as_squares
from knightweb.puzzle.model import Puzzle
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import kernel
from knightweb.solvers.paths.astar import a_star_if_easy, fewest_moves
from knightweb.solvers.paths.bfs import distances, walk_back

RADIUS = 12
FAR_APART = 5 * RADIUS  # squares, which is more than two radii of moves can cover
PAIRS = 6


class Surroundings:
    """All that lies within RADIUS moves of one end."""

    def __init__(self, puzzle: Puzzle, end: Square, budget: Budget) -> None:
        top, left = self.corner = np.maximum(as_squares([end])[0] - 2 * RADIUS, 0)
        near = puzzle.board.barriers[top : end[0] + 2 * RADIUS + 1, left : end[1] + 2 * RADIUS + 1]
        self.part = Puzzle(Board(near))
        self.distance = distances(self.part, as_square(end - self.corner), budget.quietly())
        self.rim: Squares = as_squares(np.argwhere(self.distance == RADIUS)) + self.corner

    def way_to(self, square: Array) -> Squares:
        board, leaps = self.part.board, self.part.leaper.leaps()
        place = board.place_of(as_square(square - self.corner))
        way: Squares = walk_back(board.barriers, leaps, self.distance.ravel(), place) + self.corner
        return way


@kernel
def _bounds(here: Squares, there: Squares) -> Array:
    bounds = np.empty((len(here), len(there)), np.int32)
    for a in range(len(here)):
        for b in range(len(there)):
            bounds[a, b] = fewest_moves(here[a, 0] - there[b, 0], here[a, 1] - there[b, 1], 1, 2)
    return bounds


def dash(puzzle: Puzzle, budget: Budget) -> Squares | None:
    """A shortest path, or None if this way does not find one."""
    start, target = puzzle.path_ends()
    if max(abs(start[0] - target[0]), abs(start[1] - target[1])) < FAR_APART:
        return a_star_if_easy(puzzle)
    here, there = Surroundings(puzzle, start, budget), Surroundings(puzzle, target, budget)
    if not (bounds := _bounds(here.rim, there.rim)).size:
        return None
    least = int(bounds.min())
    a, b = np.nonzero(bounds == least)
    firsts, lasts = here.rim[a], there.rim[b]
    for pair in np.abs(firsts - lasts).sum(axis=1).argsort(kind="stable")[:PAIRS]:
        first, last = firsts[pair], lasts[pair]
        middle = a_star_if_easy(replace(puzzle, start=as_square(first), target=as_square(last)))
        if middle is not None and len(middle) - 1 == least:
            return np.concatenate([here.way_to(first), middle[1:-1], there.way_to(last)[::-1]])
    return None
