"""What is notable about a tour, beyond what its puzzle asks."""

from collections.abc import Callable

import numpy as np

from knightweb.puzzle import likeness
from knightweb.puzzle.board import Board, Squares, as_square
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.rules.words import what_it_spells

Motion = Callable[[Board, Squares], Squares]
SHORTEST_LOOP = 4


def notable(puzzle: Puzzle, tour: Squares) -> list[str]:
    """Phrases that follow "It": 'is closed'."""
    spelt = what_it_spells(puzzle, tour)
    phrases, line = [f"spells {spelt}"] if spelt else [], tour
    if len(tour) < SHORTEST_LOOP or puzzle.phrase:
        return phrases
    if puzzle.leaper.joins(as_square(tour[-1]), as_square(tour[0])):
        line = np.concatenate([tour, tour[:1]])
        if not puzzle.closed:
            phrases.append("is closed")
    turn = _turn(puzzle.board, line)
    if turn and turn != puzzle.symmetry:
        phrases.append(f"is the same after a {turn} turn")
    if _is_mirrored(puzzle.board, line):
        phrases.append("is its own mirror image")
    if sums := _sums(puzzle.board, tour):
        phrases.append(sums)
    return phrases


def _is_kept_by(motion: Motion, board: Board, line: Squares) -> bool:
    return likeness.unmatched_move(board, line, motion(board, line)) is None


def _turn(board: Board, line: Squares) -> str | None:
    """The least turn that leaves the line as it was."""
    if not _is_kept_by(likeness.half_turned, board, line):
        return None
    if board.rows == board.cols and _is_kept_by(likeness.quarter_turned, board, line):
        return "quarter"
    return "half"


def _is_mirrored(board: Board, line: Squares) -> bool:
    mirrors: list[Motion] = [likeness.mirrored_across, likeness.mirrored_down]
    if board.rows == board.cols:
        mirrors += [likeness.transposed, likeness.antitransposed]
    return any(_is_kept_by(mirror, board, line) for mirror in mirrors)


def _sums(board: Board, tour: Squares) -> str | None:
    """Magic tours are numbered from 1 by custom, and a barrier then counts as 0."""
    numbers = board.numbered(tour).astype(np.int64) + 1
    rows, cols = set(numbers.sum(axis=1).tolist()), set(numbers.sum(axis=0).tolist())
    if len(rows) > 1 or len(cols) > 1:
        return None
    (row,), (col,) = rows, cols
    if row == col:
        return f"has rows and columns that all sum to {row:,}, counting from 1"
    return f"has rows that all sum to {row:,} and columns to {col:,}, counting from 1"
