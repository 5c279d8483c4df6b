"""Linear and integer programs in HiGHS, set up so that they are safe to rely on."""

from collections.abc import Mapping
from threading import Thread

import highspy
import numpy as np
from numpy.typing import ArrayLike

from knightweb.puzzle.board import Array, Mask
from knightweb.puzzle.errors import Undecided
from knightweb.solvers.budget import Budget

Status = highspy.HighsModelStatus
INFINITY = highspy.kHighsInf
LEAST_SECONDS = 0.001


class Program:
    """Run it only through `run` or `solve`."""

    def __init__(self, **options: bool | int | float | str) -> None:
        self.highs = highspy.Highs()
        self.integer = False
        self._least = np.zeros(0)  # of each column, while no branch fixes it
        self._fixed: Mapping[int, float] = {}
        # Presolve would throw away the basis from which a linear program goes on after a cut.
        defaults = {"output_flag": False, "threads": 1, "presolve": "off"}
        for option, value in (defaults | options).items():
            self.highs.setOptionValue(option, value)

    def add_degree_rows(self, least: Array, most: Array) -> None:
        """A row for each vertex of a graph, which `add_columns` fills in."""
        starts, nothing = np.zeros(len(least), np.int32), np.zeros(0, np.int32)
        bounds = least.astype(float), most.astype(float)
        self.highs.addRows(len(least), *bounds, 0, starts, nothing, nothing)

    def add_columns(self, rows: Array, costs: Array, least: ArrayLike = 0, factor: int = 1) -> None:
        """A variable of at most 1 for each line of `rows`, such as the two ends of an edge."""
        count, terms = len(rows), rows.astype(np.int32).ravel()
        lower = np.full(count, least, float)
        starts = np.arange(0, len(terms), rows.shape[1], dtype=np.int32)
        entries = len(terms), starts, terms, np.full(len(terms), float(factor))
        self.highs.addCols(count, costs, lower, np.ones(count), *entries)
        self._least = np.concatenate([self._least, lower])

    def delete_columns(self, which: Mask) -> None:
        """None may be fixed."""
        columns = np.flatnonzero(which).astype(np.int32)
        self.highs.deleteCols(len(columns), columns)
        self._least = self._least[~which]

    def branch(self, fixed: Mapping[int, float]) -> None:
        """Fix these columns at these values, and free those that were fixed before."""
        for column in self._fixed.keys() - fixed.keys():
            self.highs.changeColBounds(column, self._least[column], 1.0)
        for column, value in fixed.items() - self._fixed.items():
            self.highs.changeColBounds(column, value, value)
        self._fixed = dict(fixed)

    def add_row(
        self, columns: ArrayLike, weights: ArrayLike, least: float, most: float = INFINITY
    ) -> None:
        indices, values = np.asarray(columns, np.int32), np.asarray(weights, np.float64)
        self.highs.addRow(least, most, len(indices), indices, values)

    def demand_integers(self, columns: Array | None = None) -> None:
        """Of these columns, or else of all."""
        if columns is None:
            columns = np.arange(self.highs.getNumCol())
        kinds = np.ones(len(columns), np.uint8)
        self.highs.changeColsIntegrality(len(columns), columns.astype(np.int32), kinds)
        self.highs.setOptionValue("presolve", "on")
        self.integer = True

    def run(self, budget: Budget) -> Status:
        """Work until done or out of time. `kInfeasible` can be trusted."""
        status = self._run_once(budget)
        if status == Status.kModelEmpty:  # it has no columns, and HiGHS has not looked at its rows
            model = self.highs.getLp()
            met = max(model.row_lower_, default=0) <= 0 <= min(model.row_upper_, default=0)
            return Status.kOptimal if met else Status.kInfeasible
        if status == Status.kInfeasible and self.integer:
            # Integer presolve has called feasible programs infeasible: HiGHS #2432, #3090, #3296.
            self.highs.setOptionValue("presolve", "off")
            self.highs.clearSolver()
            status = self._run_once(budget)
        return status

    def solve(self, budget: Budget) -> Array | None:
        """The columns' values, or None only if it is proved that there are none."""
        status = self.run(budget)
        if status == Status.kInfeasible:
            return None
        if status not in (Status.kOptimal, Status.kSolutionLimit):
            budget.check()
            raise Undecided("The exact solver stopped without an answer.")
        return self.values()

    def values(self) -> Array:
        return np.array(self.highs.getSolution().col_value)

    def _run_once(self, budget: Budget) -> Status:
        # A linear program's limit is on the clock of all runs together.
        spent = 0.0 if self.integer else self.highs.getRunTime()
        self.highs.setOptionValue("time_limit", spent + max(budget.left, 0.0) + LEAST_SECONDS)
        # HiGHS keeps a scheduler for each thread that calls it, and refuses a run that asks for
        # another number of threads than the first did. The caller's thread is not ours to fix.
        # An executor would refuse work once the main thread has ended.
        errors: list[Exception] = []
        own_thread = Thread(target=self._run_here, args=(errors,))
        own_thread.start()
        own_thread.join()
        if errors:
            raise errors[0]
        status: Status = self.highs.getModelStatus()
        return status

    def _run_here(self, errors: list[Exception]) -> None:
        try:
            self.highs.run()
        except Exception as error:
            errors.append(error)
        self.highs.resetGlobalScheduler(False)
