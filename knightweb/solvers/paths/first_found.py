"""The very path that a textbook BFS gives, in which a square's parent is the first to reach it.

Of all shortest paths, that is the one which takes the earliest move in the order at each step.
"""

import numpy as np

from knightweb.puzzle.board import Square, Squares, as_square
from knightweb.puzzle.checker import checked
from knightweb.puzzle.model import Puzzle
from knightweb.solvers.budget import Budget
from knightweb.solvers.paths.bfs import distances, walk_back


def _earliest(puzzle: Puzzle, origin: Square, end: Square, budget: Budget) -> Squares:
    board, left = puzzle.board, distances(puzzle, end, budget).ravel()
    return walk_back(board.barriers, puzzle.leaper.leaps(), left, board.place_of(origin))[::-1]


def first_found(puzzle: Puzzle, route: Squares, algorithm: str, budget: Budget) -> Squares:
    """`route` is one that the same search gave, so that two sides meet at its middle."""
    start, target = puzzle.path_ends()
    meeting = as_square(route[len(route) // 2]) if algorithm == "bidirectional" else target
    halves = _earliest(puzzle, start, meeting, budget), _earliest(puzzle, target, meeting, budget)
    return checked(puzzle, "path", np.concatenate([halves[0], halves[1][-2::-1]]))
