"""Timing, memory, and the lines of the report."""

import math
import multiprocessing
import re
import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, TypeVar

from knightweb.settings import MEGABYTE

Result = TypeVar("Result")


class Line(NamedTuple):
    work: str
    ours: str
    beside: str = ""

    def __str__(self) -> str:
        return f"| {self.work} | {self.ours} | {self.beside} |"


def require(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"Wrong answer: {what}")


def timed(call: Callable[..., Result], *arguments: Any, runs: int = 3) -> tuple[float, Result]:
    """The best of a few runs, or one run if it takes over a second."""
    best = math.inf
    for _ in range(runs):
        began = time.perf_counter()
        result = call(*arguments)
        best = min(best, time.perf_counter() - began)
        if best > 1:
            break
    return best, result


def allocated(call: Callable[..., Any], *arguments: Any) -> int:
    """The most bytes that a call holds at once."""
    tracemalloc.start()
    call(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _with_peak(call: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    result = call(*arguments)
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    return result, int(peak) * 1024 / MEGABYTE


def apart(call: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    """Run in a new process. Also gives that process's peak memory in MB, Python and all."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_with_peak, call, *arguments).result()


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.1f}×"


def median_and_worst(seconds: Sequence[float]) -> str:
    return f"median {duration(median(seconds))}, worst {duration(max(seconds))}"


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(share * len(ordered)) - 1]


def scaling(work: str, call: Callable[[Any], Any], small: list[Any], large: list[Any]) -> Line:
    """The `large` puzzles have ten times the squares of the `small`."""
    less = sum(timed(call, puzzle, runs=5)[0] for puzzle in small)
    more = sum(timed(call, puzzle, runs=5)[0] for puzzle in large)
    slower, larger = more / less, allocated(call, large[0]) / allocated(call, small[0])
    ours = f"{times(slower)} the time, {times(larger)} the memory"
    return Line(f"Ten times the squares: {work}", ours)
