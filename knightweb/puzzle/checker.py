"""The rule checker. It shares no code with the solvers, and every route passes it."""

from collections.abc import Iterable, Iterator

import numpy as np

from knightweb.puzzle.board import Mask, Squares
from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.puzzle.rules import RULES_OF
from knightweb.puzzle.rules.rule import Fault
from knightweb.puzzle.wording import at

__all__ = ["Fault", "checked", "first_bad_step", "first_fault"]

STRETCH = 30_000  # squares looked at in one go: few enough to stay in the processor's cache


def first_fault(puzzle: Puzzle, goal: GoalName, route: Squares) -> Fault | None:
    """What is wrong with a finished route. Whether a path is shortest is not a rule."""
    if not len(route):
        return Fault("The answer has no squares.")
    fault = first_bad_step(puzzle, goal, route)
    for rule in RULES_OF[goal]:
        fault = fault or rule.unfinished(puzzle, route)
    return fault


def first_bad_step(puzzle: Puzzle, goal: GoalName, route: Squares) -> Fault | None:
    """What is wrong with a route so far."""
    fault = None
    for begin in range(0, len(route), STRETCH):
        fault = fault or _earliest(_bad_landings(puzzle, route, begin))
    legal = route[: fault.step] if fault else route
    broken = (found for rule in RULES_OF[goal] for found in rule.bad_steps(puzzle, legal))
    return _earliest(broken) or fault


def checked(puzzle: Puzzle, goal: GoalName, route: Squares) -> Squares:
    """A solver's route, once it has passed. A failure here is a bug, never a verdict."""
    if fault := first_fault(puzzle, goal, route):
        raise AssertionError(f"A solver's {goal} breaks the rules: {fault.message}")
    return route


def _earliest(faults: Iterable[Fault]) -> Fault | None:
    return min(faults, key=lambda fault: fault.step or 0, default=None)


def _first(wrong: Mask) -> int | None:
    return int(wrong.argmax()) if np.count_nonzero(wrong) else None


def _bad_landings(puzzle: Puzzle, route: Squares, begin: int) -> Iterator[Fault]:
    """In one stretch of the route."""
    board, leaper = puzzle.board, puzzle.leaper
    rows, cols = route[begin : begin + STRETCH + 1].T.copy()
    off = _first((rows < 0) | (rows >= board.rows) | (cols < 0) | (cols >= board.cols))
    if off is not None:
        yield Fault(f"{at(route[begin + off])} is off the board.", begin + off)
        rows, cols = rows[:off], cols[:off]
    if (step := _first(board.barriers.take(rows * board.cols + cols))) is not None:
        yield Fault(f"{at(route[begin + step])} is a barrier.", begin + step)
    down, across = np.abs(rows[1:] - rows[:-1]), np.abs(cols[1:] - cols[:-1])
    wrong = (np.minimum(down, across) != leaper.short) | (np.maximum(down, across) != leaper.long)
    if (step := _first(wrong)) is not None:
        move = f"{at(route[begin + step])} to {at(route[begin + step + 1])}"
        yield Fault(f"{move} is not a {leaper.name}'s move.", begin + step + 1)
