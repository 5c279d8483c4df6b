"""With nothing compiled, small jobs are answered without waiting for the compiler."""

import json
import os
import subprocess
import sys
from functools import partial

import numba
import numpy as np
import psutil
import pytest

from knightweb.settings import Settings
from knightweb.solvers import dispatch
from knightweb.solvers.budget import Budget, NotCompiled, OutOfTime
from knightweb.solvers.uncompiled import ReadLimit
from knightweb.workers.child import STAND_IN
from knightweb.workers.gate import Caller
from knightweb.workers.pool import finish
from knightweb.workers.stand_ins import PromptPool
from tests.support.servers import direct, eventually, is_gone, is_ready, serving


@pytest.fixture
def cold(tmp_path):
    """The environment of a process whose cache of kernels is empty."""
    return os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}


def test_a_server_answers_while_its_workers_compile(cold):
    def post(name, body):
        with direct.open(f"{server.url}/api/v1/{name}", body.encode(), timeout=60) as reply:
            return json.load(reply)

    with serving(wait=False, env=cold) as server:
        puzzle = post("import", "S#.\n...\n..T")["puzzle"]
        assert post("path", json.dumps(puzzle | {"time_limit": 0.1}))["length"] == 4
        assert len(post("tour", '{"size": [8, 8], "closed": true}')["path"]) == 64
        assert post("tour", '{"size": [3, 5]}')["status"] == "impossible"
        assert not is_ready(server.url)


@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "knightweb", "tour", "--size", "8x8", "--closed", "--json"],
        ["-c", "import knightweb as k; print(k.path(size=(9, 9), start=(0, 0), target=(8, 8)))"],
    ],
    ids=["command line", "Python"],
)
def test_a_small_job_in_a_process_of_its_own_compiles_nothing(cold, tmp_path, arguments):
    assert "found" in subprocess.check_output([sys.executable, *arguments], env=cold, text=True)
    assert not list(tmp_path.rglob("*.nbc"))


def too_much_for_a_stand_in(error, budget):
    if STAND_IN in sys.argv:
        raise error
    return os.getpid()


def test_what_a_stand_in_cannot_finish_waits_for_a_warm_worker():
    pool = PromptPool(Settings(workers=1))
    before = set(psutil.Process().children())
    try:
        waiting = []
        for error in (NotCompiled(), OutOfTime(5)):
            running = pool.run(partial(too_much_for_a_stand_in, error), 5, Caller())
            eventually(lambda: next(running) and len(pool._waiters) > len(waiting), 120)  # noqa: B023
            waiting.append(running)
        stand_ins = set(psutil.Process().children()) - before
        pool.start()
        assert {finish(running) for running in waiting} <= set(pool.pids)
        assert stand_ins
        eventually(lambda: all(map(is_gone, stand_ins)))
    finally:
        pool.close()


def _total(numbers):
    total = 0
    for number in numbers:
        total += number
    return total


def test_a_job_is_compiled_once_it_outgrows_the_allowance_and_neither_way_uses_its_time(
    monkeypatch,
):
    monkeypatch.setattr(dispatch, "_process_allowance", ReadLimit(150_000))
    total = dispatch.Kernel(_total, numba.njit(_total))

    def job(budget):
        result = total(np.ones(100_000, np.int8))
        budget.check()
        return result

    def slow_clock():
        """An hour passes whenever the allowance is drawn on or a kernel is compiled."""
        return 3600 * (total.versions - dispatch._process_allowance.reads)

    for versions in (0, 1, 1):
        assert dispatch.run_compiling_if_needed(job, Budget(1, clock=slow_clock)) == 100_000
        assert total.versions == versions
