"""The last resort: linear, then integer programs over the whole board."""

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.tours.loops.circuit import Cover, loops_of
from knightweb.solvers.tours.loops.merging import merge_loops
from knightweb.solvers.tours.loops.program import CutProgram, is_whole

FIRST_PATIENCE = 500


def decide(cover: Cover, rng: Array, budget: Budget) -> bool:
    """True with the single loop in `cover.mates`; False if there is proved to be none."""
    program = CutProgram(cover, np.ones(cover.count, np.bool_), budget)
    patience, most_patience = FIRST_PATIENCE, 2 * cover.count
    while True:
        program.cut_round(loops_of(cover.mates))
        budget.check("Searching exactly, with linear programs")
        values = program.solve(budget)
        if values is None:
            return False
        if is_whole(values):
            cover.mates[:] = program.heads[program.used(values)].reshape(-1, 2)
            program.cut_round(loops_of(cover.mates))
        elif program.cut_off(values):
            continue
        elif patience >= most_patience:  # the walk has had its chance to find better cuts
            program.demand_integers()
        if merge_loops(cover, rng, patience, budget):
            return True
        patience = min(2 * patience, most_patience)
