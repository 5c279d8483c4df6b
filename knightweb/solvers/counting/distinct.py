"""Count the tours that differ by more than a turn, a reflection or their direction.

By Burnside's lemma, that is how many tours a symmetry of the board leaves unchanged, on average.
"""

from itertools import islice

import numpy as np

from knightweb.puzzle.board import Array, Board
from knightweb.puzzle.model import Puzzle
from knightweb.solvers.budget import Budget
from knightweb.solvers.tours.listing import every_tour

BATCH = 50_000  # squares


def _symmetries(board: Board) -> list[Array]:
    """For each turn and reflection that keeps the shape, where it takes each place."""
    squares = board.open_squares()
    (top, left), (bottom, right) = squares.min(axis=0), squares.max(axis=0)
    box = np.s_[top : bottom + 1, left : right + 1]
    places, shape = np.arange(board.size).reshape(board.shape)[box], board.barriers[box]
    symmetries = []
    for turned in (np.rot90(side, times) for side in (places, places.T) for times in range(4)):
        if np.array_equal(board.barriers.take(turned), shape):
            image = np.zeros(board.size, np.intp)
            image[places] = turned
            symmetries.append(image)
    return symmetries


def _unchanged(tours: Array, symmetries: list[Array], closed: bool) -> int:
    """How many pairs of a tour and a symmetry give the same line again."""
    count, steps = tours.shape[1], np.zeros((len(tours), len(symmetries[0])), np.int32)
    np.put_along_axis(steps, tours, np.arange(count), axis=1)
    pairs = 0
    for image in symmetries:
        apart = np.abs(np.diff(np.take_along_axis(steps, image[tours], axis=1)))
        pairs += int(((apart == 1) | (closed & (apart == count - 1))).all(axis=1).sum())
    return pairs


def count_distinct_tours(puzzle: Puzzle, budget: Budget) -> int:
    puzzle.require_only(("closed", "symmetry"), "A count of distinct tours")
    board, tours = puzzle.board, every_tour(puzzle, budget)
    if board.open_count < 2:
        return len(list(tours))
    symmetries, listed, pairs = _symmetries(board), 0, 0
    while batch := list(islice(tours, 1 + BATCH // board.size)):
        listed += len(batch)
        budget.check(f"Comparing tours: {listed:,} so far")
        pairs += _unchanged(np.array(batch) @ (board.cols, 1), symmetries, puzzle.closed)
    directions = 1 if puzzle.closed else 2
    return pairs // (len(symmetries) * directions)
