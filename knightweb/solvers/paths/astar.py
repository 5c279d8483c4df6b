"""A* without a heap.

A move raises a square's total (moves made plus moves estimated) by 0, 1 or 2, so three
stacks used in rotation keep the squares in order. Among equals, the square nearest the target
as the crow flies goes first, since it leaves the most ways to go on.
"""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array, Mask, Square, Squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.traces import DISCOVER, ESTIMATE, EXPAND, MEET
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import (
    EXHAUSTED,
    FOUND,
    PAUSED,
    Recorder,
    inline_kernel,
    kernel,
    record,
    recorder,
    resume,
)
from knightweb.solvers.paths.bfs import SLICE, landing

# One byte to a square, since on an easy board touching memory is most of the cost.
LEAP_BITS = 7  # the leap that led here
STACK_SHIFT = 3  # above those, 1 + the stack it waits on
DONE = 32

STACKS = 3
NO_SQUARE_YET = 1 << 62
SPARE_STEPS = 200  # for a short try, beyond those that it takes to cross the board


class AStar(NamedTuple):
    marks: Array
    stacks: Array  # a column to a stack
    heights: Array
    total: Array  # of the stack being worked on
    target: Square
    leaper: tuple[int, int]


@inline_kernel
def fewest_moves(down: int, across: int, short: int, long: int) -> int:
    """Never more than it takes. For the knight it is exact on an endless empty board."""
    far, near = max(abs(down), abs(across)), min(abs(down), abs(across))
    if short != 1 or long != 2:
        return max((far + long - 1) // long, (far + near + short + long - 1) // (short + long))
    if far == 1 and near == 0:
        return 3
    if far == 2 and near == 2:
        return 4
    moves = max((far + 1) // 2, (far + near + 2) // 3)
    wrong_colour = (moves + far + near) % 2  # every move changes it
    return moves + wrong_colour


@inline_kernel
def _estimate(search: AStar, row: int, col: int) -> int:
    short, long = search.leaper
    return fewest_moves(row - search.target[0], col - search.target[1], short, long)


@inline_kernel
def _push(search: AStar, stack: int, place: int, on_top: bool) -> None:
    height = search.heights[stack]
    search.stacks[height, stack] = place
    if not on_top:
        search.stacks[height, stack] = search.stacks[height - 1, stack]
        search.stacks[height - 1, stack] = place
    search.heights[stack] += 1


@inline_kernel
def _worth_pushing(mark: int, total: int, new_total: int) -> bool:
    """Whether a square is new, or waits with a total above `new_total`."""
    if mark & DONE:
        return False
    if mark >> STACK_SHIFT == 0:
        return True
    its_stack = (mark >> STACK_SHIFT) - 1
    return total + (its_stack - total) % STACKS > new_total


@inline_kernel
def _expand(barriers: Mask, leaps: Array, search: AStar, here: int, trace: Recorder) -> bool:
    """Push the squares a move from here. True if this is the target, which needs none."""
    total = search.total[0]
    row, col = divmod(here, barriers.shape[1])
    moves = total - _estimate(search, row, col)
    record(trace, EXPAND, here, moves)
    if (row, col) == search.target:
        record(trace, MEET, here, moves)
        return True
    nearest = NO_SQUARE_YET
    for leap in range(len(leaps)):
        there = landing(barriers, row, col, leaps, leap)
        if there < 0:
            continue
        to_row, to_col = row + leaps[leap, 0], col + leaps[leap, 1]
        new_total = moves + 1 + _estimate(search, to_row, to_col)
        if not _worth_pushing(search.marks[there], total, new_total):
            continue
        stack = new_total % STACKS
        search.marks[there] = leap | (stack + 1) << STACK_SHIFT
        on_top = True
        if new_total == total:
            crow = (to_row - search.target[0]) ** 2 + (to_col - search.target[1]) ** 2
            on_top = crow < nearest
            nearest = min(nearest, crow)
        _push(search, stack, there, on_top)
        record(trace, ESTIMATE, there, new_total)
        record(trace, DISCOVER, there, moves + 1)
    return False


@kernel
def _advance(barriers: Mask, leaps: Array, search: AStar, steps: int, trace: Recorder) -> int:
    marks, stacks, heights = search.marks, search.stacks, search.heights
    for _ in range(steps):
        stack = search.total[0] % STACKS
        if heights[stack] == 0:
            if heights[0] + heights[1] + heights[2] == 0:
                return EXHAUSTED
            search.total[0] += 1
            continue
        heights[stack] -= 1
        here = stacks[heights[stack], stack]
        if marks[here] & DONE:
            continue
        marks[here] |= DONE
        if _expand(barriers, leaps, search, here, trace):
            return FOUND
    return PAUSED


@kernel
def _retrace(search: AStar, leaps: Array, cols: int) -> Squares:
    route = np.empty((search.total[0] + 1, 2), np.int32)
    row, col = search.target
    for step in range(len(route) - 1, -1, -1):
        route[step, 0], route[step, 1] = row, col
        leap = search.marks[row * cols + col] & LEAP_BITS
        row, col = row - leaps[leap, 0], col - leaps[leap, 1]
    return route


def _begin(puzzle: Puzzle, capacity: int) -> AStar:
    start, target = puzzle.path_ends()
    search = AStar(
        np.zeros(puzzle.board.size, np.uint8),
        np.empty((capacity, STACKS), np.int32),
        np.zeros(STACKS, np.int64),
        np.zeros(1, np.int64),
        target,
        (puzzle.leaper.short, puzzle.leaper.long),
    )
    total = _estimate(search, *start)
    search.total[0] = total
    search.stacks[0, total % STACKS] = puzzle.board.place_of(start)
    search.heights[total % STACKS] = 1
    return search


def a_star(puzzle: Puzzle, budget: Budget, trace: Recorder) -> Squares | None:
    board, leaps = puzzle.board, puzzle.leaper.leaps()
    search = _begin(puzzle, board.size)
    found = resume(
        lambda: _advance(board.barriers, leaps, search, SLICE, trace),
        budget,
        "Searching towards the target",
    )
    return _retrace(search, leaps, board.cols) if found else None


def a_star_if_easy(puzzle: Puzzle) -> Squares | None:
    """A short try, which succeeds where the barriers hardly lengthen the path."""
    board, leaps = puzzle.board, puzzle.leaper.leaps()
    steps = min(board.rows + board.cols + SPARE_STEPS, SLICE)
    search = _begin(puzzle, min(board.size, len(leaps) * steps + 1))
    if _advance(board.barriers, leaps, search, steps, recorder()) != FOUND:
        return None
    return _retrace(search, leaps, board.cols)
