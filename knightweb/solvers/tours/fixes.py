"""Small changes that give an impossible puzzle a tour. Each is tried before it is offered.

Blocking is not among them: nothing blocks fewer squares than those that the longest route misses.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from knightweb.puzzle.board import Board, Mask, Square, as_square, as_squares
from knightweb.puzzle.edits import apply, spell
from knightweb.puzzle.errors import Undecided
from knightweb.puzzle.findings import Fix
from knightweb.puzzle.longest import left_out, may_leave_out
from knightweb.puzzle.model import Clue, Puzzle
from knightweb.puzzle.verdicts import Reason
from knightweb.puzzle.wording import at, listed, many, nth, sentence, these
from knightweb.solvers.budget import Budget
from knightweb.solvers.tours import find_tour
from knightweb.solvers.tours.longest import longest_route

MOST_OPENED = 3
SAMPLE = 100
ATTEMPTS = 30


class Change(NamedTuple):
    words: str  # a clause, such as "start anywhere"
    edit: str


FREED = {
    "start": Change("start anywhere", "free_start 1"),
    "target": Change("end anywhere", "end_on_target 0"),
}
NO_SYMMETRY = Change("drop the symmetry", "symmetry")
NOT_CLOSED = Change("allow an open tour", "closed 0")


def find_fixes(puzzle: Puzzle, reason: Reason, visited: int, budget: Budget) -> list[Fix]:
    """As many as are found in the time. The longest route as things are has `visited` squares."""
    fixes: list[Fix] = []
    with suppress(Undecided):
        for fix in _fixes(puzzle, reason, visited, budget):
            fixes.append(fix)
    return fixes


def _fix(*changes: Change) -> Fix:
    label = sentence(listed([change.words for change in changes]))
    return Fix(label, tuple(change.edit for change in changes))


def _fixed(puzzle: Puzzle, fix: Fix) -> Puzzle:
    return reduce(apply, fix.edits, puzzle).in_force


def _fixes(puzzle: Puzzle, reason: Reason, visited: int, budget: Budget) -> Iterator[Fix]:
    def gives_tour(fix: Fix) -> bool:
        budget.check()
        return not isinstance(find_tour(_fixed(puzzle, fix), budget), Reason)

    dropped: list[Fix] = []
    for candidates in _rules_dropped(puzzle):
        if dropped := list(filter(gives_tour, candidates)):
            break
    yield from dropped
    if not any(set(fix.edits) <= {end.edit for end in FREED.values()} for fix in dropped):
        yield from _longer_route(puzzle, visited, budget)
    for smaller in (_loosened(puzzle, reason, budget), _opened(puzzle, reason, budget)):
        yield from islice(filter(gives_tour, smaller), 1)


def _rules_dropped(puzzle: Puzzle) -> Iterator[list[Fix]]:
    """Each way to drop one rule, then each way to drop two, and so on."""
    rules = [FREED[name] for name in puzzle.ends]
    if puzzle.symmetry:
        rules.append(NO_SYMMETRY)
    if puzzle.closed:
        rules.append(NOT_CLOSED)
    if puzzle.phrase:
        rules.append(Change("drop the phrase", "phrase"))
    if len(puzzle.clues) == 1:
        rules.append(_without_clue(puzzle.clues[0]))
    elif puzzle.clues:
        rules.append(Change("remove every clue", "unclue"))
    for count in range(1, len(rules) + 1):
        yield [
            _fix(*some)
            for some in combinations(rules, count)
            # An open tour has no symmetry, so that must be said too.
            if NO_SYMMETRY in some or not (puzzle.symmetry and NOT_CLOSED in some)
        ]


def _without_clue(clue: Clue) -> Change:
    return Change(f"remove the clue {nth(clue[2])}", spell("clue", [clue[:2]]))


def _longer_route(puzzle: Puzzle, visited: int, budget: Budget) -> list[Fix]:
    """By freeing an end: alone, and with the squares blocked that the route still leaves out."""
    ends = [FREED[name] for name in puzzle.ends if may_leave_out(puzzle)]
    for some in (*combinations(ends, 1), *combinations(ends, 2)):
        fix = _fix(*some)
        found = longest_route(_fixed(puzzle, fix), budget.quietly(budget.left / 3))
        if not isinstance(found, Reason) and found.visited > visited:
            label = f"{fix.label}, for a route of {many(found.visited, 'square')}"
            missed = left_out(puzzle.board, found.route)
            blocking = Change(
                f"block {many(len(missed), 'square')}", spell("block", missed.tolist())
            )
            return [Fix(label, fix.edits, gives_tour=False), _fix(*some, blocking)]
    return []


def _loosened(puzzle: Puzzle, reason: Reason, budget: Budget) -> Iterator[Fix]:
    """Changes that keep part of a rule."""
    for name in reversed(puzzle.ends):
        verb = "start on" if name == "start" else "end on"
        tour = find_tour(_fixed(puzzle, _fix(FREED[name])), budget)
        if isinstance(tour, Reason):
            continue
        squares = puzzle.board.open_squares()
        nearest = squares[np.abs(squares - puzzle.ends[name]).sum(axis=1).argsort(kind="stable")]
        for square in [*nearest[1:5], tour[0 if name == "start" else -1]]:
            yield _fix(Change(f"{verb} {at(square)}", spell(name, [square])))
    if puzzle.symmetry == "quarter":
        yield _fix(Change("ask only for a half turn", "symmetry half"))
    if len(puzzle.clues) > 1:
        named = set(map(as_square, reason.squares[:2]))
        for clue in sorted(puzzle.clues, key=lambda clue: clue[:2] not in named):
            yield _fix(_without_clue(clue))


def _opened(puzzle: Puzzle, reason: Reason, budget: Budget) -> Iterator[Fix]:
    """The fewest holes to fill, found in a few random attempts."""
    rng, holes = np.random.default_rng(0), _holes(puzzle.board)
    allowed, best = MOST_OPENED, None
    # One more square would renumber the clues or lack a letter, and may let an enemy attack.
    for _ in range(0 if puzzle.clues or puzzle.phrase or puzzle.enemies else ATTEMPTS):
        if best and (not allowed or budget.left < budget.seconds / 2):
            break
        if opened := _open_holes(puzzle, reason, holes, allowed, rng, budget):
            best = _fix(Change(f"open {these(opened)}", spell("open", opened)))
            allowed = len(opened) - 1
    if best:
        yield best


def _holes(board: Board) -> Mask:
    """Barriers that lie within the drawing: most of the squares round them are open."""
    votes = np.pad(np.where(board.barriers, -1, 1), 1)
    round_each = sliding_window_view(votes, (3, 3)).sum(axis=(2, 3))
    holes: Mask = board.barriers & (round_each > 0)
    return holes


def _open_holes(
    puzzle: Puzzle, reason: Reason, holes: Mask, most: int, rng: Generator, budget: Budget
) -> list[Square]:
    """Act on what each reason complains of, until a tour appears or too much has changed."""
    opened: list[Square] = []
    while len(opened) < most and (hole := _hole_near(puzzle, reason, holes, rng)):
        opened.append(hole)
        puzzle = replace(puzzle, board=puzzle.board.painted(as_squares([hole]), barrier=False))
        budget.check()
        verdict = find_tour(puzzle, budget)
        if not isinstance(verdict, Reason):
            return sorted(opened)
        reason = verdict
    return []


def _hole_near(puzzle: Puzzle, reason: Reason, holes: Mask, rng: Generator) -> Square | None:
    """One that is a move from the trouble."""
    named = reason.squares if len(reason.squares) else puzzle.board.open_squares()
    only_holes = Puzzle(Board(~(holes & puzzle.board.barriers)), leaper=puzzle.leaper)
    for square in rng.permutation(named)[:SAMPLE]:
        if near := only_holes.moves_from(as_square(square)):
            return near[rng.integers(len(near))]
    return None
