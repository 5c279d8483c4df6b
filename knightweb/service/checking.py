"""Check someone's answer, and notice the usual slips."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from knightweb.formats.answers import Answer, read_answer
from knightweb.puzzle.board import Squares, as_square, as_squares
from knightweb.puzzle.model import Kind, Puzzle
from knightweb.puzzle.rules import Fault, first_bad_step, first_fault
from knightweb.puzzle.wording import many
from knightweb.service import searches
from knightweb.settings import Settings
from knightweb.solvers.budget import Budget


@dataclass(frozen=True, eq=False)
class Marking:
    answer: Answer  # as it was read, with the start put back if it was left out
    valid: bool
    message: str
    step: int | None = None


def _whole(puzzle: Puzzle, kind: Kind, route: Squares) -> Squares:
    """People leave out the start, and repeat the first square to close a loop."""
    start = puzzle.start
    if start is None and kind == "tour" and puzzle.clues and puzzle.clues[0][2] == 0:
        start = puzzle.clues[0][:2]
    if start and (not len(route) or puzzle.leaper.joins(start, as_square(route[0]))):
        route = np.concatenate([as_squares([start]), route])
    if kind == "tour" and len(route) == puzzle.board.open_count + 1 > 4:
        repeats = (route[0] == route[-1]).all()
        if repeats and puzzle.leaper.joins(as_square(route[-2]), as_square(route[-1])):
            return route[:-1]
    return route


def _slips(puzzle: Puzzle, route: Squares) -> Iterator[tuple[str, Squares]]:
    upside_down = np.column_stack([puzzle.board.rows - 1 - route[:, 0], route[:, 1]])
    yield "Rows and columns look swapped: a square is (row, column).", route[:, ::-1]
    yield "It looks counted from 1: rows and columns count from 0 here.", route - 1
    yield "Rows and columns look swapped, and counted from 1 instead of 0.", route[:, ::-1] - 1
    yield "It looks backwards.", route[::-1]
    yield "It looks upside down: row 0 is at the top, and a1 at the bottom left.", upside_down


def _fault(puzzle: Puzzle, kind: Kind, answer: Answer) -> Fault | None:
    if answer.flaw:
        return first_bad_step(puzzle, kind, answer.route) or answer.flaw
    return first_fault(puzzle, kind, answer.route)


def check(
    puzzle: Puzzle, kind: Kind, given: str | Squares, settings: Settings, budget: Budget
) -> Marking:
    if kind == "path":
        puzzle.path_ends()
    written = (
        read_answer(given, puzzle.board, settings) if isinstance(given, str) else [Answer(given)]
    )
    readings = [a if a.flaw else replace(a, route=_whole(puzzle, kind, a.route)) for a in written]
    answer = next((a for a in readings if not _fault(puzzle, kind, a)), readings[0])
    if fault := _fault(puzzle, kind, answer):
        slips = () if answer.flaw else _slips(puzzle, written[0].route)
        meant = (say for say, r in slips if not first_fault(puzzle, kind, _whole(puzzle, kind, r)))
        return Marking(answer, False, f"{fault.message} {next(meant, '')}".strip(), fault.step)
    if kind == "tour":
        return Marking(answer, True, f"It is a tour of all {many(len(answer.route), 'square')}.")
    shortest = searches.path(puzzle, "auto", budget)
    assert isinstance(shortest, np.ndarray), "the answer itself is a route"
    moves = many(len(answer.route) - 1, "move")
    if len(answer.route) > len(shortest):
        message = (
            f"The route is legal, but takes {moves} where the shortest takes {len(shortest) - 1}."
        )
        return Marking(answer, False, message)
    return Marking(answer, True, f"It is a shortest path, of {moves}.")
