"""Paths on four million squares, through `knightweb.path` and over HTTP.

A pair of ends is timed as the best of three calls. Medians and worsts are over the pairs.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

import numpy as np

import knightweb
from benchmarks import boards, peers
from benchmarks.measure import Line, median_and_worst, require, scaling, timed, times
from knightweb.puzzle.model import Puzzle
from tests.support.servers import direct, serving

SIDE, TENTH, NETWORKX_SIDE = 2000, 632, 300
PAIRS, FEW = 21, 5
PERCENTS = (0, 10, 20, 30, 40, 50)  # of the squares are barriers
SHAPES = ((500, 8000), (100, 40_000), (16, 250_000))

Length = Callable[[Puzzle], int]


def in_python(puzzle: Puzzle, board: Any = None, **options: Any) -> int:
    """The board is given as an array of bools, unless another form of it is."""
    board = puzzle.board.barriers if board is None else board
    reply = knightweb.path(board=board, start=puzzle.start, target=puzzle.target, **options)
    return int(reply["length"])


def over_http(url: str, rows: bytes, puzzle: Puzzle) -> int:
    start, target = (json.dumps(end).encode() for end in puzzle.path_ends())
    body = b'{"board": %b, "start": %b, "target": %b}' % (rows, start, target)
    with direct.open(f"{url}/api/v1/path", body) as reply:
        return int(json.load(reply)["length"])


PEERS: dict[str, Length] = {
    "C++": peers.cpp_length,
    "SciPy": peers.scipy_length,
    "NetworkX": peers.networkx_length,
}


def race(work: str, puzzles: list[Puzzle], ours: Length = in_python, peer: str = "C++") -> Line:
    seconds, ratios = [], []
    for puzzle in puzzles:
        our_time, found = timed(ours, puzzle)
        their_time, expected = timed(PEERS[peer], puzzle)
        require(found == expected, f"a path of {found} moves, where {peer} has {expected}")
        seconds.append(our_time)
        ratios.append(their_time / our_time)
    beside = f"{peer}: median {times(median(ratios))}, least {times(min(ratios))}"
    return Line(work, median_and_worst(seconds), beside)


def _densities() -> Iterator[Line]:
    for percent in PERCENTS:
        puzzles = boards.random_ends(boards.speckled(SIDE, SIDE, percent), PAIRS)
        yield race(f"2000×2000, {percent}% barriers, random ends", puzzles)


def _other_boards() -> Iterator[Line]:
    for rows, cols in SHAPES:
        puzzles = boards.random_ends(boards.speckled(rows, cols, 20), FEW)
        yield race(f"{rows:,}×{cols:,}, 20% barriers, random ends", puzzles)
    corners = [boards.scattered(SIDE, 20, seed) for seed in range(3)]
    yield race("2000×2000, 20% barriers, corner to corner", corners)
    maze = boards.maze(SIDE, 0).board.barriers
    yield race("A 2000×2000 maze, random ends", boards.random_ends(maze, FEW))
    cut_off = [boards.cut_off(SIDE, 0)]
    yield race("Target cut off: the reply lists 2.4 million squares", cut_off)
    yield race("The same with `arrays=True`", cut_off, partial(in_python, arrays=True))
    small, large = (
        boards.random_ends(boards.speckled(side, side, 50), FEW) for side in (TENTH, SIDE)
    )
    yield scaling("50% barriers, random ends", in_python, small, large)


def _other_forms() -> Iterator[Line]:
    puzzles = boards.random_ends(boards.speckled(SIDE, SIDE, 20), FEW)
    board = puzzles[0].board
    forms = {
        "an array of uint8": board.barriers.astype(np.uint8),
        "an array of int64": board.barriers.astype(np.int64),
        "an array in column order": np.asfortranarray(board.barriers),
        "strings": board.strings(),
        "lists": board.barriers.astype(np.uint8).tolist(),
    }
    for name, form in forms.items():
        yield race(f"20%, random ends, as {name}", puzzles, partial(in_python, board=form))
    with serving() as server:
        ours = partial(over_http, server.url, json.dumps(board.strings()).encode())
        yield race("20%, random ends, as strings over HTTP", puzzles, ours)
    yield race("2000×2000, 20% barriers, random ends", puzzles[:3], peer="SciPy")
    small = boards.random_ends(boards.speckled(NETWORKX_SIDE, NETWORKX_SIDE, 20), 3)
    yield race("300×300, 20% barriers, random ends", small, peer="NetworkX")


def run() -> Iterator[Line]:
    yield from _densities()
    yield from _other_boards()
    yield from _other_forms()
