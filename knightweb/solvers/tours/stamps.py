"""A knight's route kept as a byte to a square, with a bit for each leap in or out of it.

In this form pieces of tours can be copied, repeated and rejoined as plain arrays.
"""

import numpy as np

from knightweb.puzzle.board import Array, Square, Squares
from knightweb.puzzle.leaper import KNIGHT
from knightweb.solvers.kernels import inner, kernel

LEAPS = KNIGHT.leaps()  # sorted, so leap 7 - k undoes leap k
LEAP_NUMBER = np.full((5, 5), -1, np.int64)
LEAP_NUMBER[LEAPS[:, 0] + 2, LEAPS[:, 1] + 2] = range(8)
LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(256)], np.int8)


@inner
def toggle(moves: Array, a: Square, b: Square) -> None:
    leap = LEAP_NUMBER[b[0] - a[0] + 2, b[1] - a[1] + 2]
    moves[a] ^= 1 << leap
    moves[b] ^= 128 >> leap


@inner
def leap_from(square: Square, leap: int) -> Square:
    return square[0] + LEAPS[leap, 0], square[1] + LEAPS[leap, 1]


@kernel
def follow(moves: Array, first: Square) -> Squares:
    """The route from `first`, until it ends or comes round again."""
    route = np.empty((moves.size, 2), np.int32)
    here, behind = first, 0
    for step in range(moves.size):
        route[step, 0], route[step, 1] = here
        leap = LOWEST_BIT[moves[here] & ~behind]
        here, behind = leap_from(here, leap & 7), 128 >> (leap & 7)
        if leap < 0 or here == first:
            break
    return route[: step + 1]


def stamp_of(tour: Squares, closed: bool, shape: Square) -> Array:
    stamp = np.zeros(shape, np.uint8)
    ahead = np.roll(tour, -1, axis=0)[: len(tour) - (not closed)]
    behind = tour[: len(ahead)]
    leap = LEAP_NUMBER[tuple((ahead - behind + 2).T)]
    stamp[tuple(behind.T)] |= (1 << leap).astype(np.uint8)
    stamp[tuple(ahead.T)] |= (128 >> leap).astype(np.uint8)
    return stamp
