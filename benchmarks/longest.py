"""The longest route of boards with no tour, beside CP-SAT."""

import time
from collections.abc import Callable, Iterator
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

import knightweb
from benchmarks.measure import Line, apart, median_and_worst, require, timed, times
from knightweb.puzzle.board import Board, Mask, as_square
from knightweb.puzzle.model import Puzzle

LIMIT, PEER_LIMIT = 10, 2
PEER = "1 worker"  # the best of CP-SAT's settings on these boards
SMALL, LARGE = (8, 12, 16, 20), 50
ROOM_GRIDS = 100
PEER_SHARE = 3  # CP-SAT gets every third board, or it alone would take minutes
ENDS = ((), ("start",), ("start", "target"), ("closed",), ("start", "closed"))
GLYPHS = [
    ".###. #...# ##### #...# #...#",
    "####. #...# ####. #...# ####.",
    "##### #.... ####. #.... #####",
    "#...# #...# ##### #...# #...#",
    "##### #.... ##### ....# #####",
]


class Race(NamedTuple):
    ratio: float  # a time-out counts as the limit, which flatters CP-SAT
    proved: bool  # by CP-SAT


def scattered(side: int, rng: Generator) -> Mask:
    return rng.random((side, side)) < rng.choice([0.1, 0.2, 0.3, 0.4])


def pieces(side: int, rng: Generator) -> Mask:
    """Blurred noise, cut off at a level: blobs, with narrow necks and islands."""
    height = rng.random((side, side))
    for _ in range(2):
        height = sum(np.roll(height, (r, c), (0, 1)) for r in (-1, 0, 1) for c in (-1, 0, 1))
    barriers: Mask = height > np.quantile(height, 0.6)
    return barriers


def letters(side: int, rng: Generator) -> Mask:
    """Two letters, a stroke apart."""
    left, right = (Board.from_strings(glyph.split()).barriers for glyph in rng.choice(GLYPHS, 2))
    ink = np.hstack([left, np.zeros((5, 1), np.bool_), right])
    rows, cols = (np.arange(side) * length // side for length in ink.shape)
    return ~ink[np.ix_(rows, cols)]


def rooms(side: int, rng: Generator) -> Mask:
    """Walls too thick to jump, each with a narrow door."""
    barriers, pitch = np.zeros((side, side), np.bool_), int(rng.integers(6, 10))
    for across in (barriers, barriers.T):
        for wall in range(pitch - 2, side - 2, pitch):
            across[wall : wall + 2] = True
            for room in range(0, side, pitch):
                door = room + rng.integers(pitch - 3)
                across[wall : wall + 2, door : door + 2] = False
    return barriers


def _room_grids() -> Line:
    """Many small rooms with leaky walls are the hardest boards of their size."""
    rng, seconds = np.random.default_rng(0), []
    for _ in range(ROOM_GRIDS):
        rows, cols = (np.arange(length) % 6 >= 4 for length in rng.integers(16, 31, 2))
        walls = rows[:, None] | cols
        seconds.append(_ours(Puzzle(Board(walls & (rng.random(walls.shape) > 0.18))))[0])
    proved = f"{sum(took < LIMIT for took in seconds)} proved in {LIMIT} s"
    work = f"Longest route: {ROOM_GRIDS} grids of 4×4 rooms, 16 to 30 a side"
    return Line(work, f"{proved}; {median_and_worst(seconds)}")


def _fields(puzzle: Puzzle) -> dict[str, Any]:
    return {"board": puzzle.board.barriers, "closed": puzzle.closed, **puzzle.ends}


def _without_tour(draw: Callable[[int, Generator], Mask], sides: tuple[int, ...]) -> list[Puzzle]:
    """One for each side and each kind of ends, that has some route but no tour."""
    rng, puzzles = np.random.default_rng(14), []
    for side, ends in ((side, ends) for side in sides for ends in ENDS):
        while True:
            board = Board(draw(side, rng))
            start, target = map(as_square, rng.choice(board.open_squares(), 2, replace=False))
            given: dict[str, Any] = {"start": start, "target": target, "closed": True}
            puzzle = Puzzle(board, **{name: given[name] for name in ends})
            if 0 < knightweb.longest(**_fields(puzzle))["visited"] < board.open_count:
                puzzles.append(puzzle)
                break
    return puzzles


def _ours(puzzle: Puzzle) -> tuple[float, int]:
    seconds, reply = timed(lambda: knightweb.longest(**_fields(puzzle), time_limit=LIMIT), runs=1)
    return seconds if reply["proved"] else LIMIT, reply["visited"]


def _theirs(puzzles: list[Puzzle]) -> list[tuple[float, int, int]]:
    from benchmarks import cp_sat  # in its own process, since it brings a HiGHS of its own

    runs = (
        timed(cp_sat.longest, puzzle, cp_sat.SETTINGS[PEER], PEER_LIMIT, runs=1)
        for puzzle in puzzles
    )
    return [(min(seconds, PEER_LIMIT), *found) for seconds, found in runs]


def _beside_cp_sat(puzzles: list[Puzzle], ours: list[tuple[float, int]]) -> list[Race]:
    theirs, _ = apart(_theirs, puzzles)
    races = []
    for (seconds, visited), (their_seconds, least, most) in zip(ours, theirs, strict=True):
        require(least <= visited <= most, "CP-SAT contradicts a longest route")
        races.append(Race(their_seconds / seconds, least == most))
    return races


def _compared(races: list[Race]) -> str:
    ratio, proved = geometric_mean(r.ratio for r in races), sum(r.proved for r in races)
    return f"CP-SAT {times(ratio)}, proving {proved} of {len(races)} in {PEER_LIMIT} s"


def _huge(seed: int) -> tuple[float, int, int]:
    barriers = np.random.default_rng(seed).random((500, 500)) < 0.15
    knightweb.longest(size=(4, 6), closed=True)  # loads the kernels
    began = time.perf_counter()
    reply = knightweb.longest(board=barriers, closed=seed % 2 == 1, time_limit=2.8, arrays=True)
    return time.perf_counter() - began, reply["visited"], reply["bound"]


def run() -> Iterator[Line]:
    every: list[Race] = []
    for draw in (scattered, pieces, letters, rooms):
        puzzles = _without_tour(draw, (*SMALL, LARGE))
        ours = [_ours(puzzle) for puzzle in puzzles]
        races = _beside_cp_sat(puzzles[::PEER_SHARE], ours[::PEER_SHARE])
        every += races
        small, large = (
            [run[0] for run in some] for some in (ours[: -len(ENDS)], ours[-len(ENDS) :])
        )
        yield Line(
            f"Longest route, proved: {draw.__name__}",
            f"To 20×20, {median_and_worst(small)}. At 50×50, {median_and_worst(large)}",
            _compared(races),
        )
    yield Line("Longest route, proved: all four", "", _compared(every))
    yield _room_grids()
    runs = [apart(_huge, seed) for seed in range(3)]
    seconds = [taken for (taken, _, _), _ in runs]
    gap = max(1 - visited / bound for (_, visited, bound), _ in runs)
    peak = max(megabytes for _, megabytes in runs)
    yield Line(
        "Longest route: 500×500, 15% barriers",
        f"{median_and_worst(seconds)}; at worst {gap:.3%} below its bound, and {peak:.0f} MB",
    )
