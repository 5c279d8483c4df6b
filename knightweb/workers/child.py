"""A worker process. It is started afresh rather than forked, and talks in pickles on pipes.

In: (job, seconds, megabytes, last_try), or CANCEL.
Out: (READY, its process id), then (DOING | SO_FAR | DONE | FAILED, value).
"""

import importlib
import math
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from knightweb.puzzle.errors import PuzzleError, Undecided
from knightweb.solvers.budget import Budget, Cancelled, NotCompiled, OutOfMemory, OutOfTime

CANCEL = "cancel"
READY, DOING, DONE, FAILED, GONE = "ready", "doing", "done", "failed", "gone"
SO_FAR = "so far"
REPORT_EVERY = 0.05
YIELD_AFTER, NICENESS = 2.0, 5  # seconds; and then it has a third of an ordinary thread's share
# How a worker starts: it warms up in one order or the other, or takes jobs without warming up.
FORWARDS, BACKWARDS, STAND_IN = "forwards", "backwards", "stand-in"

Send = Callable[[str, Any], None]
Runner = Callable[[Callable[[Budget], Any], Budget], Any]


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes from and to the server off the standard streams, which libraries touch.

    What one prints must not get among the replies. And on Windows, loading one that looks at
    standard input, as NumPy does, hangs while another thread is reading it (numpy#24290).
    """
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    return incoming, outgoing


def _listen(pipe: IO[bytes], orders: queue.SimpleQueue[Any], cancelled: threading.Event) -> None:
    """Kernels release the GIL, so this sees a cancel, or the server's death, at once."""
    try:
        while True:
            order = pickle.load(pipe)
            if order == CANCEL:
                cancelled.set()
            else:
                cancelled.clear()
                orders.put(order)
    except EOFError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)


def _give_way() -> None:
    """To pages and quick jobs. Only Linux can lower one thread's priority and not the process's."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(NICENESS)


def _work(order: Any, cancelled: threading.Event, send: Send, run: Runner) -> None:
    job, seconds, megabytes, last_try = order
    reported, yields_at = 0.0, time.monotonic() + YIELD_AFTER

    def report(doing: str) -> None:
        nonlocal reported, yields_at
        if time.monotonic() > yields_at:
            yields_at = math.inf
            _give_way()
        if last_try and time.monotonic() > reported + REPORT_EVERY:
            reported = time.monotonic()
            send(DOING, doing)

    def share(so_far: Any) -> None:
        if last_try:
            send(SO_FAR, so_far)

    def in_full(budget: Budget) -> Any:
        result = job(budget)
        if budget.left <= 0 and not last_try:  # it may have settled for part of the answer
            raise OutOfTime(seconds)
        return result

    try:
        send(DONE, run(in_full, Budget(seconds, megabytes, cancelled.is_set, report, share=share)))
    except (PuzzleError, Undecided, Cancelled, NotCompiled) as error:
        send(FAILED, error)
    except MemoryError:
        send(FAILED, OutOfMemory(megabytes))
    except BaseException:  # or the thread would end, and say nothing
        send(FAILED, RuntimeError(traceback.format_exc()))


def _get_ready(role: str) -> Runner:
    from knightweb.solvers.dispatch import run_without_compiling
    from knightweb.solvers.warmup import warm_up

    if role == STAND_IN:
        return run_without_compiling
    warm_up(backwards=role == BACKWARDS)
    return lambda job, budget: job(budget)


def main(role: str, preload: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    incoming, replies = _take_pipes()

    def send(tag: str, value: Any) -> None:
        replies.write(pickle.dumps((tag, value), pickle.HIGHEST_PROTOCOL))
        replies.flush()

    orders: queue.SimpleQueue[Any] = queue.SimpleQueue()
    cancelled = threading.Event()
    threading.Thread(target=_listen, args=(incoming, orders, cancelled), daemon=True).start()
    run = _get_ready(role)
    for module in preload:
        importlib.import_module(module)
    send(READY, os.getpid())
    while True:
        # A thread for each job, since a priority once lowered cannot be raised.
        job = threading.Thread(target=_work, args=(orders.get(), cancelled, send, run))
        job.start()
        job.join()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
