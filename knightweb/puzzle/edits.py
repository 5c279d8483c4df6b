"""Edits: short strings, such as 'block 2,3 2,4', that turn one puzzle into the next.

The board's edits are here, and each rule brings its own.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

import numpy as np

from knightweb.puzzle.board import Board, Mask, as_squares, require_size
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.leaper import Leaper
from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.puzzle.rules import RULES, RULES_OF
from knightweb.puzzle.rules.rule import Changes, Edit, read_square
from knightweb.puzzle.wording import at, many
from knightweb.settings import DEFAULTS, Settings


def apply(puzzle: Puzzle, edit: str, settings: Settings = DEFAULTS) -> Puzzle:
    verb, _, rest = edit.partition(" ")
    edits = _EDITS | {"resize": partial(_resize, settings=settings)}
    for rule in (*reversed(RULES), *RULES_OF.get(puzzle.goal or "", ())):
        edits |= rule.edits()
    try:
        return edits[verb](puzzle, rest)
    except PuzzleError:
        raise
    except (KeyError, ValueError, OverflowError):
        raise PuzzleError(f"The edit {edit[:40]!r} is not understood.") from None


def spell(verb: str, squares: Iterable[Sequence[int]]) -> str:
    return " ".join([verb, *(f"{row},{col}" for row, col in squares)])


def side_effects(before: Puzzle, after: Puzzle) -> list[tuple[str, str]]:
    """The marks that a change to the board moves or drops, each as a verb and its object."""
    if before.board is after.board:
        return []
    had, has = set(before.marks), set(after.marks)
    moved = sorted(has - had)
    dropped = Counter(mark.name for mark in had - has) - Counter(mark.name for mark in moved)
    effects = [("move", f"the {mark.name} to {at(mark.square)}") for mark in moved]
    return effects + [("remove", many(count, name)) for name, count in sorted(dropped.items())]


def switch_goal(puzzle: Puzzle, goal: GoalName) -> Puzzle:
    """A target that was put down for a path does not bind a tour; one put down for a tour does."""
    if goal != puzzle.goal and puzzle.target and puzzle.end_on_target is None:
        puzzle = replace(puzzle, end_on_target=puzzle.goal != "path")
    return puzzle.asking(goal)


def _goal(puzzle: Puzzle, text: str) -> Puzzle:
    names: dict[str, GoalName] = {name: name for name in get_args(GoalName)}
    return switch_goal(puzzle, names[text])


def _on_board(puzzle: Puzzle, board: Board) -> Puzzle:
    changes: Changes = {"board": board}
    for rule in RULES:
        changes |= rule.fitted(puzzle, board)
    return replace(puzzle, **changes)


def with_barriers(puzzle: Puzzle, barriers: Mask) -> Puzzle:
    """The marks in force keep their squares open. The others give way."""
    kept = as_squares([mark.square for mark in puzzle.in_force.marks])
    return _on_board(puzzle, Board(barriers).painted(kept, barrier=False))


def _paint(puzzle: Puzzle, text: str, barrier: bool) -> Puzzle:
    squares = [square for square in map(read_square, text.split()) if puzzle.board.holds(square)]
    held = {mark.square: mark.name for mark in puzzle.in_force.marks}
    if barrier and squares and all(square in held for square in squares):
        raise PuzzleError(f"The {held[squares[0]]} on {at(squares[0])} keeps its square open.")
    return with_barriers(puzzle, puzzle.board.painted(as_squares(squares), barrier).barriers)


def _clear(puzzle: Puzzle, _: str) -> Puzzle:
    changes: Changes = {"board": Board.plain(*puzzle.board.shape)}
    for rule in RULES:
        changes |= rule.cleared()
    return replace(puzzle, **changes)


def _scatter(puzzle: Puzzle, text: str) -> Puzzle:
    percent, seed = map(int, text.split())
    drawn = np.random.default_rng(seed).integers(100, size=puzzle.board.shape, dtype=np.uint8)
    return with_barriers(puzzle, puzzle.board.barriers | (drawn < min(max(percent, 0), 100)))


def _resize(puzzle: Puzzle, text: str, settings: Settings) -> Puzzle:
    rows, cols = map(int, text.split())
    require_size(rows, cols, settings.path_squares)
    barriers = np.zeros((rows, cols), np.bool_)
    kept = puzzle.board.barriers[:rows, :cols]
    barriers[: kept.shape[0], : kept.shape[1]] = kept
    if puzzle.ends and barriers.all():
        barriers[-1, -1] = False
    return _on_board(puzzle, Board(barriers))


def _near(puzzle: Puzzle, text: str) -> Puzzle:
    """Place a marker from a picture of the board, where one square cannot be picked out."""
    name, where = text.split()
    square = puzzle.board.nearest_open(read_square(where))
    if name not in ("start", "target") or square is None:
        raise ValueError(name)
    return apply(puzzle, spell(name, [square]))


_EDITS: dict[str, Edit] = {
    "goal": _goal,
    "block": lambda puzzle, text: _paint(puzzle, text, barrier=True),
    "open": lambda puzzle, text: _paint(puzzle, text, barrier=False),
    "near": _near,
    "clear": _clear,
    "invert": lambda puzzle, _: with_barriers(puzzle, ~puzzle.board.barriers),
    "scatter": _scatter,
    "leaper": lambda puzzle, text: replace(puzzle, leaper=Leaper.parse(text)),
    "title": lambda puzzle, text: replace(puzzle, title=text),
}
VERBS = (*_EDITS, "resize", *(verb for rule in RULES for verb in rule.edits()))
