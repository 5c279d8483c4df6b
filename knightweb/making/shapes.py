"""Compact shapes with a given number of squares, the most symmetric first."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from knightweb.puzzle.board import Board, Mask

LOOSEST_BOX = 1.5  # times the squares
TRIES = 60  # at each kind of symmetry
HOLE_SHARE = 0.3  # of the tries, which take out the middle too

# Each closes a set of squares under a symmetry: both mirrors, one, a half turn, and none.
SYMMETRIES: tuple[Callable[[Mask], Mask], ...] = (
    lambda mask: mask | mask[::-1] | mask[:, ::-1] | mask[::-1, ::-1],
    lambda mask: mask | mask[:, ::-1],
    lambda mask: mask | mask[::-1, ::-1],
    lambda mask: mask,
)


def _boxes(squares: int) -> list[tuple[int, int]]:
    """Those that are nearly square, and not tall, or else the nearest."""
    boxes = [
        (rows, cols)
        for rows in range(3, squares)
        for cols in range(rows, int(LOOSEST_BOX * squares) // rows + 1)
        if rows * cols >= squares
    ]
    return [(rows, cols) for rows, cols in boxes if cols <= rows + 2] or boxes


def _carved(
    box: tuple[int, int], squares: int, symmetry: Callable[[Mask], Mask], rng: Generator
) -> Board | None:
    """Takes squares away from the corners inwards, so that what is left is round or a cross."""
    down, across = np.meshgrid(*(np.abs(np.linspace(-1, 1, side)) for side in box), indexing="ij")
    outness = down + across + rng.uniform(0, 2) * np.minimum(down, across)
    outness += rng.random(box) / min(box)
    if rng.random() < HOLE_SHARE:
        outness.flat[outness.argmin()] = np.inf
    barriers, spare = np.zeros(box, np.bool_), box[0] * box[1] - squares
    for place in np.argsort(-outness, axis=None)[: spare + 2 * max(box)]:
        more = barriers.copy()
        more.flat[place] = True
        if np.count_nonzero(more := symmetry(more)) <= spare:
            barriers = more
    fills_box = not barriers.all(axis=0).any() and not barriers.all(axis=1).any()
    return Board(barriers) if fills_box and np.count_nonzero(barriers) == spare else None


def shapes(squares: int, rng: Generator) -> Iterator[Board]:
    """They may have no tour."""
    boxes, seen = _boxes(squares), set[Board]()
    for symmetry in SYMMETRIES:
        for _ in range(TRIES):
            board = _carved(boxes[rng.integers(len(boxes))], squares, symmetry, rng)
            if board is not None and board not in seen:
                seen.add(board)
                yield board
