"""The rule checker. It shares no code with the solvers, and every route passes it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from knightweb.puzzle.board import Mask, Squares, as_square, as_squares
from knightweb.puzzle.model import Kind, Puzzle
from knightweb.puzzle.wording import at, many, nth


@dataclass(frozen=True)
class Fault:
    message: str
    step: int | None = None  # None when no one square is to blame


def first_fault(puzzle: Puzzle, kind: Kind, route: Squares) -> Fault | None:
    """What is wrong with a finished route. Whether a path is shortest is not a rule."""
    if not len(route):
        return Fault("The answer has no squares.")
    return first_bad_step(puzzle, kind, route) or _unfinished(puzzle, kind, route)


def first_bad_step(puzzle: Puzzle, kind: Kind, route: Squares) -> Fault | None:
    """What is wrong with a route so far."""
    board = puzzle.board
    rows, cols = route[:, 0], route[:, 1]
    off = _first((rows < 0) | (rows >= board.rows) | (cols < 0) | (cols >= board.cols))
    faults = [] if off is None else [Fault(f"{at(route[off])} is off the board.", off)]
    fault = _earliest([*faults, *_bad_landings(puzzle, route[:off], may_repeat=kind == "path")])
    legal = route[: fault.step] if fault else route
    return (_earliest(_missed_clues(puzzle, legal)) if kind == "tour" else None) or fault


def _earliest(faults: Iterable[Fault]) -> Fault | None:
    return min(faults, key=lambda fault: fault.step or 0, default=None)


def _first(wrong: Mask) -> int | None:
    return int(wrong.argmax()) if wrong.any() else None


def _bad_landings(puzzle: Puzzle, route: Squares, may_repeat: bool) -> Iterator[Fault]:
    if not len(route):
        return
    if puzzle.start not in (None, as_square(route[0])):
        assert puzzle.start is not None
        yield Fault(f"It must begin on {at(puzzle.start)}, not {at(route[0])}.", 0)
    places = route[:, 0] * puzzle.board.cols + route[:, 1]
    if (step := _first(puzzle.board.barriers.ravel()[places])) is not None:
        yield Fault(f"{at(route[step])} is a barrier.", step)
    down, across = np.abs(np.diff(route[:, 0])), np.abs(np.diff(route[:, 1]))
    short, long = puzzle.leaper.short, puzzle.leaper.long
    legal = ((down == short) & (across == long)) | ((down == long) & (across == short))
    if (step := _first(~legal)) is not None:
        move = f"{at(route[step])} to {at(route[step + 1])}"
        yield Fault(f"{move} is not a {puzzle.leaper.name}'s move.", step + 1)
    if may_repeat:
        return
    visited = np.zeros(puzzle.board.size, np.bool_)
    visited[places] = True
    if np.count_nonzero(visited) < len(route):
        again = np.ones(len(route), np.bool_)
        again[np.unique(places, return_index=True)[1]] = False
        step = int(again.argmax())
        yield Fault(f"{at(route[step])} has already been visited.", step)


def _missed_clues(puzzle: Puzzle, route: Squares) -> Iterator[Fault]:
    clues = list(puzzle.clues)
    if puzzle.target is not None:
        clues.append((*puzzle.target, puzzle.board.open_count - 1))
    if not clues:
        return
    order = puzzle.board.numbered(route)
    for row, col, step in clues:
        square, reached = (row, col), int(order[row, col])
        if 0 <= reached < step:
            yield Fault(f"{at(square)} must be step {nth(step)}, not {nth(reached)}.", reached)
        elif 0 <= step < len(route) and as_square(route[step]) != square:
            yield Fault(f"Step {nth(step)} must be {at(square)}, not {at(route[step])}.", step)


def _unfinished(puzzle: Puzzle, kind: Kind, route: Squares) -> Fault | None:
    first, last = as_square(route[0]), as_square(route[-1])
    if kind == "path":
        _, target = puzzle.path_ends()
        if last != target:
            return Fault(f"It stops on {at(last)}, and the target is {at(target)}.")
        return None
    if missing := puzzle.board.open_count - len(route):
        left = puzzle.board.painted(as_squares(route), barrier=True).open_squares()
        return Fault(f"It leaves {many(missing, 'square')} unvisited, such as {at(left[0])}.")
    if puzzle.clues and puzzle.clues[-1][2] >= len(route):
        return Fault(f"It ends before the clue {nth(puzzle.clues[-1][2])}.")
    if puzzle.closed and len(route) < 4:
        return Fault("A closed tour has at least four squares.")
    if puzzle.closed and not puzzle.leaper.joins(last, first):
        return Fault(f"It does not close: {at(last)} is not a move from {at(first)}.")
    return None


def checked(puzzle: Puzzle, kind: Kind, route: Squares) -> Squares:
    """A solver's route, once it has passed. A failure here is a bug, never a verdict."""
    if fault := first_fault(puzzle, kind, route):
        raise AssertionError(f"A solver's {kind} breaks the rules: {fault.message}")
    return route
