"""One symmetric tour through a given run of vertices, by covering and merging on the fold."""

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.tours.loops.circuit import loops_of
from knightweb.solvers.tours.loops.cover import begin_cover
from knightweb.solvers.tours.loops.merging import merge_loops
from knightweb.solvers.tours.loops.program import CutProgram
from knightweb.solvers.tours.symmetric.augmenting import augment_cover
from knightweb.solvers.tours.symmetric.folds import Fold
from knightweb.solvers.tours.symmetric.turning import Turn

TRIES = 12  # about every other loop has an odd sum of shifts
LEAST_PATIENCE = 300


def folds_of(turn: Turn, run: Array) -> list[Fold]:
    """The kinds of tour that the colours and the run leave possible."""
    folds = []
    if turn.may_advance():
        folds.append(Fold(turn, reversing=False))
    if turn.may_reverse():
        folds.append(Fold(turn, reversing=True))
    return [fold for fold in folds if fold.give(run)]


def _patience(fold: Fold) -> int:
    return LEAST_PATIENCE + fold.count // 8


def try_merging(folds: list[Fold], rng: Array, budget: Budget) -> Array | None:
    """Quick, but None proves nothing."""
    for _ in range(TRIES):
        for fold in folds:
            budget.check("Covering the folded board with loops")
            cover = fold.empty_cover()
            begin_cover(cover, rng)
            if not augment_cover(cover, rng, budget):
                continue
            merged = merge_loops(cover, rng, _patience(fold), budget)
            if merged and (tour := fold.unfolded(cover)) is not None:
                return tour
    return None


def _demand_odd_shifts(program: CutProgram, fold: Fold) -> None:
    """odd moves + flip - 2 * laps = 1, where flip can be 1 only if a move has the choice."""
    free = fold.parities(program.tails[program.moves], program.heads[program.moves])
    given = fold.parities(*fold.given_moves().T)
    flip, laps = len(program.moves), len(program.moves) + 1
    program.highs.addVar(0, 1)
    program.highs.addVar(0, fold.count)
    odd, either = np.flatnonzero(free.odd).tolist(), np.flatnonzero(free.either).tolist()
    total = 1 - int(given.odd.sum())
    program.add_row([*odd, flip, laps], [1] * len(odd) + [1, -2], total, total)
    program.add_row([*either, flip], [1] * len(either) + [-1], -int(given.either.sum()))
    program.demand_integers()


def decide_fold(fold: Fold, rng: Array, budget: Budget) -> Array | None:
    """None only if it is proved that the fold holds no tour."""
    cover = fold.empty_cover()
    begin_cover(cover, rng)
    augment_cover(cover, rng, budget)  # only as a start for the simplex
    program = CutProgram(cover, np.ones(cover.count, np.bool_), budget)
    odd_demanded = False
    while True:
        budget.check("Searching the folded board exactly")
        values = program.whole_solution(budget)
        if values is None:
            return None
        cover.mates[:] = program.heads[program.used(values)].reshape(-1, 2)
        program.cut_round(loops_of(cover.mates))
        if not merge_loops(cover, rng, _patience(fold), budget):
            continue
        if (tour := fold.unfolded(cover)) is not None:
            return tour
        if not odd_demanded:
            _demand_odd_shifts(program, fold)
            odd_demanded = True
