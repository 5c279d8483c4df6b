"""Kernels run as plain Python must do exactly what they do compiled."""

import copy
from collections import Counter

import numpy as np
import pytest

from knightweb.solvers import warmup
from knightweb.solvers.budget import NotCompiled
from knightweb.solvers.dispatch import Kernel
from knightweb.solvers.uncompiled import ReadLimit, run_uncompiled

READS_FOR_EACH_KERNEL = 60_000


def alike(ours, theirs):
    if isinstance(theirs, tuple | list):
        return len(ours) == len(theirs) and all(map(alike, ours, theirs))
    if isinstance(theirs, np.ndarray):
        same_kind = type(ours) is np.ndarray and ours.dtype == theirs.dtype
        return same_kind and np.array_equal(ours, theirs, equal_nan=True)
    return ours == theirs


@pytest.mark.parametrize("job", warmup.JOBS, ids=lambda job: job.__name__)
def test_each_call_in_warming_up_has_the_same_effect_both_ways(job, monkeypatch):
    allowances, compared = {}, Counter()

    def both_ways(kernel, *arguments):
        allowance = allowances.setdefault(kernel, ReadLimit(READS_FOR_EACH_KERNEL))
        if allowance.reads <= 0:
            return kernel.compiled(*arguments)
        copies = copy.deepcopy(arguments)
        result = kernel.compiled(*arguments)
        try:
            uncompiled = run_uncompiled(kernel.kernel_source, copies, allowance)
        except NotCompiled as error:
            if error.__cause__:
                raise
            return result
        assert alike(uncompiled, result), f"{kernel.__name__} returns something else"
        assert alike(copies, arguments), f"{kernel.__name__} leaves its arrays otherwise"
        compared[kernel] += 1
        return result

    monkeypatch.setattr(Kernel, "__call__", both_ways)
    job()
    assert compared


def _small_integers(given):
    made = np.full(1, 200, np.uint8)
    return given[0] * given[0], made[0] + made[0], 1 << given[1], np.int8(made[0]) * 9, given.max()


def _wrapping(given):
    return given[0] * given[0]


def test_small_integers_are_widened_and_large_ones_wrap_as_in_numba():
    small = (np.array([100_000, 40], np.int32),)
    expected = (10**10, 400, 1 << 40, -504, 100_000)
    assert run_uncompiled(_small_integers, small, ReadLimit(99)) == expected
    assert run_uncompiled(_wrapping, (np.array([(1 << 32) + 1]),), ReadLimit(99)) == (1 << 33) + 1


@pytest.mark.parametrize(("given", "reads"), [([1], 1), ([], 99)], ids=["too long", "an error"])
def test_what_cannot_be_done_uncompiled_is_left_for_the_compiler(given, reads):
    with pytest.raises(NotCompiled):
        run_uncompiled(_wrapping, (np.array(given),), ReadLimit(reads))
