"""The largest pastes and files, through `knightweb.read` and `knightweb.check`."""

import csv
import io
from collections.abc import Iterator
from functools import partial
from statistics import median

import numpy as np

import knightweb
from benchmarks.measure import Line, median_and_worst, require, timed, times

TOUR_SIDE, BOARD_SIDE, RUNS = 1024, 2048, 3


def _as_csv(cells: np.ndarray) -> str:
    return "\r\n".join(",".join(map(str, row)) for row in cells.tolist())


def _with_csv_module(text: str) -> np.ndarray:
    return np.array([list(map(int, row)) for row in csv.reader(io.StringIO(text))])


def _check(text: str) -> None:
    reply = knightweb.check(size=[TOUR_SIDE] * 2, kind="tour", answer=text, time_limit=60)
    require(reply["valid"], "a large tour is marked wrong")


def run() -> Iterator[Line]:
    tour = _as_csv(knightweb.tour(size=[TOUR_SIDE] * 2, arrays=True)["order"])
    board = _as_csv((np.random.default_rng(0).random((BOARD_SIDE,) * 2) < 0.2).astype(int))
    for work, call, text in (
        ("Check a numbered 1024×1024 tour", _check, tour),
        ("Import it, as a million clues", knightweb.read, tour),
        ("Import a 2048×2048 CSV", knightweb.read, board),
    ):
        seconds = [timed(partial(call, text), runs=1)[0] for _ in range(RUNS)]
        ratio = timed(_with_csv_module, text, runs=1)[0] / median(seconds)
        beside = f"Python's csv {times(ratio)}, which is told the format"
        yield Line(work, median_and_worst(seconds), beside)
