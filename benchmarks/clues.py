"""Tours through scattered clues with `knightweb.tour`, and puzzles from `knightweb.generate`."""

import random
from collections.abc import Iterator
from statistics import median
from typing import get_args

import knightweb
from benchmarks.measure import Line, median_and_worst, require, timed
from knightweb.puzzle.model import Difficulty

SCATTERED = {(12, 30): 10, (20, 40): 5, (20, 80): 10, (30, 36): 2}  # (side, clues): boards
SECONDS = 10
GRADES = get_args(Difficulty)
NAMES = {"path": "maze", "tour": "clue puzzle"}
MADE = [  # kind, side, seeds for each grade
    ("path", 6, 10),
    ("tour", 6, 10),
    ("path", 8, 10),
    ("tour", 8, 10),
    ("tour", 30, 2),
    ("tour", 50, 1),
]


def _scattered(side: int, clues: int, boards: int) -> Line:
    seconds, found = [], 0
    for seed in range(1, boards + 1):  # not 0, whose tour the search would begin from
        tour = knightweb.tour(size=[side, side], seed=seed)["path"]
        steps = random.Random(seed).sample(range(len(tour)), clues)
        fields = {"size": [side, side], "clues": [[*tour[step], step] for step in steps]}
        took, reply = timed(lambda f=fields: knightweb.tour(time_limit=SECONDS, **f), runs=1)
        require(reply["status"] != "impossible", "clues taken from a tour are called impossible")
        seconds.append(took)
        found += reply["status"] == "found"
    work = f"Tour {side}×{side} through {clues} random clues"
    ours = f"{found} of {boards}; {median_and_worst(seconds)}"
    return Line(work, ours)


def _made(kind: str, side: int, grade: str, seed: int) -> tuple[float, int]:
    """The time it took, and its clues."""
    fields = {"size": [side, side], "kind": kind, "difficulty": grade, "seed": seed}
    seconds, reply = timed(lambda: knightweb.generate(time_limit=60, **fields), runs=1)
    answers = knightweb.count(kind=kind, **reply["puzzle"])["count"]
    require(answers == "1", f"a made puzzle has {answers} answers")
    return seconds, len(reply["puzzle"].get("clues", []))


def _making(kind: str, side: int, seeds: int) -> Line:
    by_grade = [[_made(kind, side, grade, seed) for seed in range(seeds)] for grade in GRADES]
    seconds = [took for made in by_grade for took, _ in made]
    ours = median_and_worst(seconds)
    if kind == "tour":
        clues = (f"{median(count for _, count in made):.0f}" for made in by_grade)
        ours += f"; {', '.join(clues)} clues by grade"
    work = f"Make a {NAMES[kind]}, {side}×{side}"
    return Line(work, ours)


def run() -> Iterator[Line]:
    for (side, clues), boards in SCATTERED.items():
        yield _scattered(side, clues, boards)
    for making in MADE:
        yield _making(*making)
