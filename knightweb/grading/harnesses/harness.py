"""Calls a Solution's method on each case that it reads, and writes a line for each."""

import importlib
import io
import os
import sys
import threading
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

IN_SCOPE = ("collections", "functools", "heapq", "itertools", "math", "typing")
SHOWN = 8  # frames of a traceback


class Point:
    def __init__(self, x: int = 0, y: int = 0) -> None:
        self.x, self.y = x, y


def _solution_class(path: str) -> Callable[[], Any]:
    names: dict[str, Any] = {"__name__": "solution", "Point": Point, "sys": sys}
    for module in map(importlib.import_module, IN_SCOPE):
        public = {name: value for name, value in vars(module).items() if name[0] != "_"}
        names = {module.__name__: module} | public | names
    del names["pow"]  # math's would hide Python's own
    lintcode = sys.modules["lintcode"] = types.ModuleType("lintcode")
    vars(lintcode).update(Point=Point)
    solution = sys.modules["solution"] = types.ModuleType("solution")
    vars(solution).update(names)
    exec(compile(Path(path).read_bytes(), Path(path).name, "exec"), vars(solution))
    return solution.Solution  # type: ignore[no-any-return]


def _serve(path: str, method: str) -> None:
    cases, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", 1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdin, sys.stdout = io.StringIO(), Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    solution = _solution_class(path)
    print("ready", file=answers)
    for line in cases:
        arguments: list[Any] = list(map(int, line.split()))
        if method != "tourOfKnight":
            *grid, start, end = (
                list(map(int, next(cases).split())) for _ in range(arguments[0] + 2)
            )
            arguments = [grid, Point(*start), Point(*end)]
        answer = getattr(solution(), method)(*arguments)
        if isinstance(answer, float) and answer.is_integer():
            answer = int(answer)
        print(str(answer).replace("\n", " "), file=answers)


def _run() -> None:
    try:
        _serve(*sys.argv[1:3])
    except BaseException as error:
        told = traceback.TracebackException.from_exception(error, limit=-SHOWN)
        told.stack[:] = [frame for frame in told.stack if frame.filename != __file__]
        print("".join(told.format()), file=sys.stderr, flush=True)
        os._exit(1)


if __name__ == "__main__":
    sys.path[:] = [*sys.path[1:], sys.argv[3]]  # last, since a classmate's file may be queue.py
    sys.setrecursionlimit(100_000)
    threading.stack_size(200 * 2**20)
    deep = threading.Thread(target=_run)
    deep.start()
    deep.join()
