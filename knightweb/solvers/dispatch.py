"""Which way a kernel runs: compiled, or as plain Python so as not to wait for the compiler."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import update_wrapper
from itertools import islice
from typing import Any, TypeVar

import numba
from numba.core import event
from numba.extending import typeof_impl

from knightweb.solvers.budget import Budget, NotCompiled
from knightweb.solvers.cache_files import remove_damaged
from knightweb.solvers.uncompiled import ReadLimit, run_uncompiled

UNCOMPILED_READS = 3_000_000  # about three seconds of plain Python; compiling takes ten or more

Result = TypeVar("Result")


_kernels: list["Kernel"] = []


class Kernel:
    def __init__(self, source: Callable[..., Any], compiled: Any) -> None:
        update_wrapper(self, source)
        self.kernel_source, self.compiled = source, compiled
        _kernels.append(self)

    @property
    def versions(self) -> int:
        """How many are loaded: one for each set of argument types met."""
        return len(getattr(self.compiled, "overloads", ()))  # it has none with NUMBA_DISABLE_JIT

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if named:
            bound = inspect.signature(self.kernel_source).bind(*arguments, **named)
            bound.apply_defaults()
            arguments = bound.args
        cold = _cold_run.get()
        return cold.call(self, arguments) if cold else self.call_compiled(arguments)

    def call_compiled(self, arguments: tuple[Any, ...]) -> Any:
        try:
            return self.compiled(*arguments)
        except NotCompiled:
            raise
        except Exception:  # a damaged file raises many kinds, before the kernel has begun
            if not remove_damaged(_cache_folders()):
                raise
            return self.compiled(*arguments)


def _cache_folders() -> set[str]:
    """Of all the kernels, since one loads those that it calls."""
    stats = (getattr(kernel.compiled, "stats", None) for kernel in _kernels)
    return {one.cache_path for one in stats if one and one.cache_path}


def _type_of_kernel(kernel: Kernel, _: Any) -> Any:
    """What numba sees when one kernel calls another."""
    return numba.typeof(kernel.compiled)


typeof_impl.register(Kernel, _type_of_kernel)


class _ColdRun:
    """A job in a process that was not warmed up.

    With an allowance, a kernel that is missing from numba's cache runs uncompiled. Without one,
    it is compiled. The job's clock stands still for either, so that it never runs out of time
    where a warm process would not.
    """

    def __init__(self, budget: Budget, allowance: ReadLimit | None) -> None:
        self.allowance = allowance
        self._budget = budget
        self._excused = 0.0
        self._missing: set[Kernel] = set()

    def each(self, job: Callable[[Budget], Iterator[Result]]) -> Iterator[Result]:
        """The clock begins again for each result, so the caller's own time does not count."""
        began = self._clock()
        results = job(replace(self._budget, clock=self._clock, began=began))
        while True:
            token = _cold_run.set(self)
            try:
                result = next(results)
            except StopIteration:
                return
            finally:
                _cold_run.reset(token)
            yield result
            self._excused = self._budget.clock() - began

    def call(self, kernel: Kernel, arguments: tuple[Any, ...]) -> Any:
        with self._excusing(kernel):
            if kernel not in self._missing:
                with suppress(NotCompiled):
                    return kernel.call_compiled(arguments)
                self._missing.add(kernel)
            assert self.allowance
            return run_uncompiled(kernel.kernel_source, arguments, self.allowance)

    def _clock(self) -> float:
        return self._budget.clock() - self._excused

    @contextmanager
    def _excusing(self, kernel: Kernel) -> Iterator[None]:
        began, versions = self._budget.clock(), kernel.versions
        yield
        if kernel in self._missing or kernel.versions > versions:
            self._excused += self._budget.clock() - began


class _RefuseToCompile(event.Listener):  # type: ignore[misc]
    """Numba announces a compile only when its cache has nothing to load."""

    def on_start(self, _: Any) -> None:
        cold = _cold_run.get()
        if cold and cold.allowance:
            raise NotCompiled

    def on_end(self, _: Any) -> None:
        pass


_cold_run: ContextVar[_ColdRun | None] = ContextVar("cold_run", default=None)
_process_allowance = ReadLimit(UNCOMPILED_READS)
event.register("numba:compile", _RefuseToCompile())


def _once(job: Callable[[Budget], Result]) -> Callable[[Budget], Iterator[Result]]:
    def results(budget: Budget) -> Iterator[Result]:
        yield job(budget)

    return results


def run_without_compiling(job: Callable[[Budget], Result], budget: Budget) -> Result:
    """Raises NotCompiled if the job is too large to do without the kernels that are missing."""
    return next(_ColdRun(budget, ReadLimit(UNCOMPILED_READS)).each(_once(job)))


def each_compiling_if_needed(
    job: Callable[[Budget], Iterator[Result]], budget: Budget
) -> Iterator[Result]:
    """For a process that has no workers to compile for it.

    Its jobs share one allowance, so that many small ones also come to be compiled. The job that
    uses it up starts again, which compiles all that it needs and nothing else.
    """
    given = 0
    with suppress(NotCompiled):
        for result in _ColdRun(budget, _process_allowance).each(job):
            yield result
            given += 1
        return
    budget.report("Compiling the solver, which is done only once")
    yield from islice(_ColdRun(budget, None).each(job), given, None)


def run_compiling_if_needed(job: Callable[[Budget], Result], budget: Budget) -> Result:
    return next(each_compiling_if_needed(_once(job), budget))
