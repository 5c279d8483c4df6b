"""What compiled kernels share.

A long kernel keeps its state in arrays, works for a given number of steps and returns
PAUSED, so that `resume` can look at the clock between slices. A kernel takes other kernels and
constants only by `from knightweb.… import name`, and from modules with kernels: see `source_hash`.
Until it is compiled, a kernel may be run as plain Python: see `dispatch.py`.
"""

import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from knightweb.puzzle.board import Array
from knightweb.puzzle.traces import EVENT_KINDS
from knightweb.solvers.budget import Budget
from knightweb.solvers.dispatch import Kernel

PAUSED, FOUND, EXHAUSTED = 0, 1, 2
KERNEL = re.compile(rb"^@\w*kernel\b", re.M)
IMPORT = re.compile(rb"^from (knightweb\S+) import", re.M)

# Knuth's linear congruential generator, and two odd constants that spread neighbouring seeds.
MULTIPLIER, INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
SEED_MULTIPLIER, SEED_INCREMENT = 0x9E3779B97F4A7C15, 0x2545F4914F6CDD1D
ROLL_BITS = 31

Function = TypeVar("Function", bound=Callable[..., Any])


def _compiled_in(module: str, root: Path, found: dict[str, bytes]) -> None:
    """Add the module's source, and that of the modules with kernels that it imports."""
    file = root / f"{module.replace('.', '/')}.py"
    if module in found or not file.exists():
        return
    source = file.read_bytes()
    if not KERNEL.search(source):
        return
    found[module] = source
    for imported in IMPORT.findall(source):
        _compiled_in(imported.decode(), root, found)


@cache
def source_hash(module: str, root: Path = Path(__file__).parents[2]) -> str:
    """A checksum of all the source that can be compiled into this module's kernels."""
    found = {"events": (root / "knightweb" / "puzzle" / "traces.py").read_bytes()}
    _compiled_in(module, root, found)
    return f"{zlib.crc32(b''.join(found.values())):08x}"


def _compile(function: Function, **options: Any) -> Function:
    # numba's cache misses a change to a kernel that is called from another file. It files code
    # under this name, so after an upgrade nothing stale is found.
    function.__qualname__ += f"_{source_hash(function.__module__)}"
    options |= {"nogil": True, "error_model": "numpy"}
    try:
        compiled = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # numba found no folder it may write its cache to
        compiled = numba.njit(**options)(function)
    return cast(Function, Kernel(function, compiled))


def kernel(function: Function) -> Function:
    return _compile(function)


def no_alloc_kernel(function: Function) -> Function:
    """A kernel that allocates nothing. It skips reference counts, which dominate small calls."""
    return _compile(function, _nrt=False)


def inline_kernel(function: Function) -> Function:
    """It allocates nothing, and is small enough to be copied into its callers."""
    return _compile(function, _nrt=False, forceinline=True)


@inline_kernel
def unsigned(index: int) -> Any:
    """For an index in a hot loop, which numba would otherwise test for counting from the end."""
    return np.uint64(index)


def resume(advance: Callable[[], int], budget: Budget, doing: str) -> bool:
    """Run a kernel slice by slice; True if it ends with FOUND."""
    budget.check(doing)
    while (outcome := advance()) == PAUSED:
        budget.check()
    return outcome == FOUND


class Recorder(NamedTuple):
    events: Array
    totals: Array  # of each kind of event, then of all


def recorder(capacity: int = 0) -> Recorder:
    return Recorder(np.empty((capacity, 3), np.int32), np.zeros(EVENT_KINDS + 1, np.int64))


@inline_kernel
def record(trace: Recorder, what: int, place: int, number: int) -> None:
    count = trace.totals[EVENT_KINDS]
    if count < len(trace.events):
        trace.events[count, 0] = what
        trace.events[count, 1] = place
        trace.events[count, 2] = number
    trace.totals[what] += 1
    trace.totals[EVENT_KINDS] = count + 1


def new_rng(seed: int) -> Array:
    """The state for `roll`. Kernels carry their own, so a seed repeats in any thread."""
    return np.array([(seed * SEED_MULTIPLIER + SEED_INCREMENT) % (1 << 63)], np.uint64)


@inline_kernel
def roll(state: Array, sides: int) -> int:
    """A number from 0 to sides - 1, from the high bits of a linear congruential generator."""
    state[0] = state[0] * MULTIPLIER + INCREMENT
    high_bits: Any = np.int64(state[0] >> np.uint64(64 - ROLL_BITS))
    return int(high_bits * sides >> ROLL_BITS)
