"""Answers just after the start, while the pool's own workers load the kernels or compile them."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from knightweb.puzzle.errors import Undecided
from knightweb.settings import Settings
from knightweb.solvers.budget import NotCompiled
from knightweb.workers.child import STAND_IN
from knightweb.workers.gate import Busy, Caller
from knightweb.workers.pool import SEARCH, Job, Pool, Result, Running, Tries, Waiter
from knightweb.workers.process import Worker

HEAD_START = 1.5  # seconds, for which the first stand-in has the machine to itself


class StandIns(Pool):
    """Workers that never compile. They run a kernel that is not in the cache as plain Python."""

    _overrun = 20  # seconds, since a job's own clock stands still for plain Python

    def __init__(self, settings: Settings, preload: Sequence[str]) -> None:
        super().__init__(replace(settings, workers=1), preload)

    def _size(self) -> int:
        """A second starts only if a job finds the first at work, since it slows the others."""
        at_work = self._warm_since is not None and not self._idle
        return 2 if at_work else 1

    def _next_role(self) -> str:
        return STAND_IN

    def _can_lend(self, waiter: Waiter) -> bool:
        return bool(self._idle)


class PromptPool(Pool):
    """A pool that has stand-ins until its first worker is warm."""

    def __init__(self, settings: Settings, preload: Sequence[str] = ()) -> None:
        super().__init__(settings, preload)
        self._stand_ins = StandIns(settings, preload)
        self._the_rest = threading.Timer(HEAD_START, super().start)
        self._the_rest.daemon = True

    @property
    def ready(self) -> bool:
        return self._warm_since is not None and super().ready

    def start(self) -> None:
        with self._lock:
            if self._the_rest.ident is None:
                self._stand_ins.start()
                self._the_rest.start()
            elif self._workers or self._the_rest.finished.is_set():
                super().start()

    def close(self) -> None:
        super().close()
        self._stand_ins.close()

    def run(
        self, job: Job[Result], seconds: float, caller: Caller, tries: Tries = SEARCH
    ) -> Running[Result]:
        """A job that a stand-in does not finish, for whatever reason, waits for a warm worker."""
        if self._warm_since is None:
            self._stand_ins.start()
            with suppress(NotCompiled, Undecided, Busy):
                return (yield from self._stand_ins.run(job, seconds, caller, tries))
        return (yield from super().run(job, seconds, caller, tries))

    def _rest(self, worker: Worker) -> None:
        self._stand_ins.close()
        super()._rest(worker)
