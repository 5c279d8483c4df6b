"""Someone's program as a process: bounded in time, memory and output, and stopped whole."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from knightweb.settings import MEGABYTE

MOST_OUTPUT = MEGABYTE
ERRORS_KEPT = 4_000  # bytes, from the end
MOST_MEMORY_MB = 1_500
GLANCE = 0.1  # seconds between looks at its memory
LAST_WORDS = 1  # seconds for its output to arrive, once it has ended


class Stopped(Exception):
    """It broke a limit. The message says which."""


class Process:
    def __init__(self, command: Sequence[str], folder: Path | None = None) -> None:
        pipe = subprocess.PIPE
        self._popen = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, start_new_session=True
        )
        self._lines: queue.Queue[bytes] = queue.Queue(1_000)
        self._errors, self._family = b"", set[psutil.Process]()
        self._is_stopped = False
        self._listening = threading.Thread(target=self._keep_errors, daemon=True)
        self._listening.start()
        self._reading = threading.Thread(target=self._read, daemon=True)
        self._reading.start()

    def _read(self) -> None:
        assert self._popen.stdout
        with self._popen.stdout as output:
            while not self._is_stopped:
                line = output.readline(MOST_OUTPUT)
                while not self._is_stopped:
                    with suppress(queue.Full):
                        self._lines.put(line, timeout=GLANCE)
                        break
                if not line:
                    return

    def _keep_errors(self) -> None:
        assert self._popen.stderr
        with self._popen.stderr as errors:
            while chunk := os.read(errors.fileno(), 65_536):
                self._errors = (self._errors + chunk)[-ERRORS_KEPT:]

    def send(self, text: str, is_all: bool = False) -> None:
        """On a thread of its own, since the program may never read it."""

        def write(pipe: IO[bytes]) -> None:
            with suppress(OSError, ValueError):
                pipe.write(text.encode())
                pipe.close() if is_all else pipe.flush()

        threading.Thread(target=write, args=(self._popen.stdin,), daemon=True).start()

    def _megabytes(self) -> float:
        with suppress(psutil.Error):
            own = psutil.Process(self._popen.pid)
            self._family |= {own, *own.children(recursive=True)}
            living = (one for one in self._family if one.is_running())
            return float(sum(one.memory_info().rss for one in living) / MEGABYTE)
        return 0

    def line(self, deadline: float) -> bytes:
        """Empty once it has ended."""
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                return self._lines.get(timeout=GLANCE)
            if self._megabytes() > MOST_MEMORY_MB:
                raise Stopped(f"It used more than {MOST_MEMORY_MB:,} MB of memory")
            if self._popen.poll() is not None:
                self._reading.join(LAST_WORDS)
                if self._lines.empty():
                    return b""  # something that it started still holds its output open
        raise TimeoutError

    def all_output(self, deadline: float) -> bytes:
        output = bytearray()
        while line := self.line(deadline):
            output += line
            if len(output) > MOST_OUTPUT:
                raise Stopped(f"It printed more than {MOST_OUTPUT // MEGABYTE} MB")
        return bytes(output)

    def ending(self, deadline: float) -> tuple[int, str]:
        """Its exit code, and the last of its errors."""
        try:
            code = self._popen.wait(max(deadline - time.monotonic(), GLANCE))
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        self._listening.join(GLANCE)
        return code, self._errors.decode(errors="replace").strip()

    def stop(self) -> None:
        """With all that it started."""
        if self._popen.poll() is None:
            self._megabytes()
        self._is_stopped = True
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        for member in self._family:
            with suppress(psutil.Error):
                member.kill()
        self._popen.kill()
        self._popen.wait()
        assert self._popen.stdin
        with suppress(OSError):
            self._popen.stdin.close()
