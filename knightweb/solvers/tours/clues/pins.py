"""Pinned steps: the clues, with the start as the first step and the target as the last."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from knightweb.puzzle.board import Square, Squares, as_squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.puzzle.wording import at, many, nth

Pins = dict[int, Square]


def pins_of(puzzle: Puzzle) -> Pins | Reason:
    """Each pinned step's square, in order, or the reason the pins contradict each other."""
    last = puzzle.board.open_count - 1
    given = [(step, (row, col)) for row, col, step in puzzle.clues]
    if puzzle.start is not None:
        given.append((0, puzzle.start))
    if puzzle.target is not None:
        given.append((last, puzzle.target))
    pins: Pins = {}
    steps: dict[Square, int] = {}
    for step, square in sorted(given):
        if step > last:
            size = many(last + 1, "square")
            message = f"{at(square)} is to be step {nth(step)}, but a tour here has only {size}."
            return Reason(Why.CLUE_CLASH, message, as_squares([square]))
        if (other := pins.setdefault(step, square)) != square:
            message = f"{at(other)} and {at(square)} cannot both be step {nth(step)}."
            return Reason(Why.CLUE_CLASH, message, as_squares([other, square]))
        if (earlier := steps.setdefault(square, step)) != step:
            message = (
                f"{at(square)} would have to be both step {nth(earlier)} and step {nth(step)}, "
                "but a tour visits each square once."
            )
            kind = Why.ENDS_CLASH if puzzle.start == puzzle.target == square else Why.CLUE_CLASH
            return Reason(kind, message, as_squares([square]))
    return pins


def legs(pins: Pins, count: int, closed: bool) -> list[tuple[int, int, int]]:
    """Neighbouring pins as (step, next step, moves between); round the loop too if closed."""
    found = [(step, later, later - step) for step, later in pairwise(pins)]
    if closed and len(pins) > 1:
        found.append((max(pins), min(pins), count - max(pins) + min(pins)))
    return found


@dataclass(frozen=True, eq=False)
class Remainder:
    """What is left to decide once the runs of known moves at a tour's ends are taken out."""

    puzzle: Puzzle
    before: Squares
    after: Squares
    turn: int  # a closed tour is solved from its step `turn`

    def completed(self, route: Squares) -> Squares:
        if len(self.before) or len(self.after):
            route = np.concatenate([self.before, route, self.after])
        # As `np.roll`, whose overhead would be a tenth of the time to list a tour.
        return np.concatenate([route[-self.turn :], route[: -self.turn]]) if self.turn else route


def remainder(puzzle: Puzzle, pins: Pins) -> Remainder:
    """Neighbouring pins must already be known to be a move apart."""
    count = puzzle.board.open_count
    closed, turn = puzzle.closed, 0
    if closed and pins:
        # A known move lets the loop be cut open there, which leaves a tour with fixed ends.
        joined = [later for _, later, moves in legs(pins, count, closed) if moves == 1]
        if joined:
            closed, turn = False, joined[0]
        else:
            turn = min(pins)
        pins = {(step - turn) % count: square for step, square in pins.items()}
    first, last = 0, count - 1
    while first < last and first in pins and first + 1 in pins:
        first += 1
    while first < last and last in pins and last - 1 in pins:
        last -= 1
    before = as_squares([pins[step] for step in range(first)])
    after = as_squares([pins[step] for step in range(last + 1, count)])
    known = np.concatenate([before, after])
    left = replace(
        puzzle,
        board=puzzle.board.painted(known, barrier=True) if len(known) else puzzle.board,
        start=pins.get(first),
        target=pins.get(last),
        closed=closed,
        letters=(),
        clues=tuple((*pins[step], step - first) for step in pins if first < step < last),
    )
    return Remainder(left, before, after, turn)
