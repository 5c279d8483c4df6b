"""The fewest moves through stars, beside CP-SAT ordering them on the same distances.

Our time is that of the whole Python call, distances included. CP-SAT is given the distances.
"""

import random
from collections.abc import Iterator
from statistics import median
from typing import Any, NamedTuple

import knightweb
from benchmarks.measure import Line, apart, median_and_worst, require, timed, times
from knightweb.puzzle.board import Array, Board
from knightweb.puzzle.model import Puzzle

Fields = dict[str, Any]

LIMIT = 8  # seconds for CP-SAT. If it has no proof by then, its ratio is too low


class Family(NamedTuple):
    side: int
    percent: int  # of the squares are barriers
    stars: int
    pieces: str  # to draw from, if an enemy stands on each star
    puzzles: int
    raced: int  # of those, how many CP-SAT gets too


FAMILIES = {
    "10 stars on 8×8": Family(8, 0, 10, "", 50, 20),
    "8 captures on 8×8": Family(8, 0, 8, "pppnnbbrq", 50, 20),
    "64 stars on 100×100": Family(100, 15, 64, "", 20, 5),
}


def _drawn(family: Family, rng: random.Random) -> Fields:
    lines = range(family.side)
    board = [
        "".join(rng.choices("#.", (family.percent, 100 - family.percent), k=family.side))
        for _ in lines
    ]
    squares = [(row, col) for row in lines for col in lines if board[row][col] == "."]
    start, target, *stars = rng.sample(squares, family.stars + 2)
    enemies = [(*star, rng.choice(family.pieces)) for star in stars if family.pieces]
    fields = {"board": board, "start": start, "stars": stars, "enemies": enemies}
    return fields | {"target": rng.choice([target, None])}


def _solvable(family: Family) -> Iterator[Fields]:
    """Most random captures have no route, which is seen at once and would flatter the times."""
    rng, found = random.Random(0), 0
    while found < family.puzzles:
        if knightweb.path(**(fields := _drawn(family, rng)))["status"] == "found":
            found += 1
            yield fields


def _distances(fields: Fields) -> Array:
    from knightweb.solvers.budget import Budget
    from knightweb.solvers.stars.gaps import measure_gaps
    from knightweb.solvers.stars.hunt import Hunt

    rules = {name: tuple(fields[name]) for name in ("stars", "enemies")}
    puzzle = Puzzle(Board.from_strings(fields["board"]), fields["start"], fields["target"], **rules)
    return measure_gaps(Hunt(puzzle), Budget()).between_stops()


def _cp_sat(tables: list[Array]) -> list[tuple[float, int | None]]:
    from benchmarks import cp_sat  # in its own process, since it brings a HiGHS of its own

    setting = cp_sat.SETTINGS["1 worker, full LP"]  # by default it can take minutes over 64 stars
    return [timed(cp_sat.shortest_order, table, setting, LIMIT, runs=1) for table in tables]


def _line(name: str, family: Family) -> Line:
    puzzles = list(_solvable(family))
    ours = [timed(lambda fields: knightweb.path(**fields)["length"], one) for one in puzzles]
    theirs, _ = apart(_cp_sat, [_distances(fields) for fields in puzzles[: family.raced]])
    ratios = []
    for (seconds, length), (their_seconds, their_length) in zip(ours, theirs, strict=False):
        if their_length is not None:
            # Captures change the distances, so there CP-SAT solves an easier problem, for a bound.
            agrees = length >= their_length if family.pieces else length == their_length
            require(agrees, f"{length} moves for {name}, where CP-SAT has {their_length}")
        ratios.append(their_seconds / seconds)
    beside = f"CP-SAT {times(median(ratios))} (least {times(min(ratios))})"
    if family.pieces:
        beside += ", which only bounds it"
    taken = [seconds for seconds, _ in ours]
    return Line(name, median_and_worst(taken), beside)


def run() -> Iterator[Line]:
    for name, family in FAMILIES.items():
        yield _line(name, family)
