import subprocess
import sys

import numpy as np
import pytest

from knightweb.solvers.budget import Budget
from knightweb.solvers.highs import Program, Status

BESIDE_A_CALLER = """
import highspy, knightweb

def theirs():
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 2)
    highs.addVar(0, 1)
    assert highs.run() == highspy.HighsStatus.kOk

def ours():
    from knightweb.solvers.budget import Budget
    from knightweb.solvers.highs import Program
    program = Program()
    program.highs.addVar(1, 1)
    assert program.solve(Budget()).tolist() == [1]
    assert knightweb.tour(size=(3, 8), closed=True)["status"] == "impossible"
"""


@pytest.mark.parametrize("calls", ["theirs(); ours(); theirs()", "ours(); theirs(); ours()"])
def test_a_caller_may_run_highs_with_its_own_number_of_threads(calls):
    subprocess.run([sys.executable, "-c", BESIDE_A_CALLER + calls], check=True)


def twice_a_whole_number_is(total):
    program = Program()
    program.highs.addVar(0, 5)
    program.highs.addRow(total, total, 1, np.zeros(1, np.int32), np.full(1, 2.0))
    program.demand_integers()
    return program


def test_an_infeasible_verdict_from_presolve_is_not_believed(monkeypatch):
    honest = Program._run_once

    def faulty(program, budget):
        presolving = program.highs.getOptions().presolve == "on"
        return Status.kInfeasible if presolving else honest(program, budget)

    monkeypatch.setattr(Program, "_run_once", faulty)
    assert twice_a_whole_number_is(4).solve(Budget()).tolist() == [2]
    assert twice_a_whole_number_is(3).solve(Budget()) is None


def test_it_runs_on_a_thread_that_outlives_the_main_one():
    late = """
import threading
from knightweb.solvers.budget import Budget
from knightweb.solvers.highs import Program

def late():
    threading.main_thread().join()
    program = Program()
    program.highs.addVar(1, 1)
    print(program.solve(Budget()).tolist())

threading.Thread(target=late).start()
"""
    assert subprocess.check_output([sys.executable, "-c", late], text=True) == "[1.0]\n"
