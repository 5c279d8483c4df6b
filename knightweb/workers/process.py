"""The server's handle on one worker process."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any

import psutil

from knightweb.settings import MEGABYTE
from knightweb.workers.child import GONE, READY

PIPE_ROOM = 4_000  # bytes that an empty pipe takes on any system


class Worker:
    def __init__(
        self,
        arguments: Sequence[str],
        on_ready: Callable[["Worker"], None],
        on_exit: Callable[["Worker"], None],
    ) -> None:
        self.messages: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        self.was_ready = False
        self._writer: threading.Thread | None = None
        # In a Windows venv, `process` is only a launcher, and this is its child.
        self._python: psutil.Process | None = None
        paths = os.pathsep.join(path or "." for path in sys.path)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "knightweb.workers.child", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
        )
        threading.Thread(target=self._listen, args=(on_ready, on_exit), daemon=True).start()

    def _listen(
        self, on_ready: Callable[["Worker"], None], on_exit: Callable[["Worker"], None]
    ) -> None:
        assert self.process.stdout and self.process.stdin
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError, psutil.Error):
            while True:
                message = pickle.load(self.process.stdout)
                if message[0] == READY:
                    self._python = psutil.Process(message[1])
                    self.was_ready = True
                    on_ready(self)
                else:
                    self.messages.put(message)
        self.kill()
        for pipe in (self.process.stdout, self.process.stdin):
            with contextlib.suppress(OSError):
                pipe.close()
        self.messages.put((GONE, None))
        on_exit(self)

    @property
    def pid(self) -> int:
        return int(self._python.pid if self._python else self.process.pid)

    def send(self, order: Any) -> None:
        """A dead worker takes no order, and says so through `messages`."""
        data = pickle.dumps(order, pickle.HIGHEST_PROTOCOL)
        if len(data) <= PIPE_ROOM and not (self._writer and self._writer.is_alive()):
            self._write(data, None)
        else:  # this would wait for a worker that has stopped reading, and miss the deadline
            self._writer = threading.Thread(
                target=self._write, args=(data, self._writer), daemon=True
            )
            self._writer.start()

    def _write(self, data: bytes, after: threading.Thread | None) -> None:
        assert self.process.stdin
        if after:
            after.join()
        with contextlib.suppress(OSError, ValueError):
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def megabytes(self) -> float:
        """Watched from outside, since not every system has rlimit."""
        try:
            return float(psutil.Process(self.pid).memory_info().rss / MEGABYTE)
        except psutil.Error:
            return 0

    def kill(self) -> None:
        if self._python:
            with contextlib.suppress(psutil.Error):
                self._python.kill()
        self.process.kill()
        self.process.wait()
