"""Random right and wrong answers, in random mixes of wrappings, never get the wrong mark."""

import random
from functools import cache

import pytest

import knightweb
from knightweb.puzzle.errors import PuzzleError
from tests.support import printing

TOUR_BOARDS = [["...."] * 3, ["....."] * 4, ["....."] * 5, ["#....", ".#...", "...#.", "....#"]]
TRIALS = 150


@cache
def tour(index):
    puzzle = {"board": TOUR_BOARDS[index]}
    return puzzle | {"kind": "tour"}, knightweb.tour(**puzzle)["path"]


def path(rng):
    while True:
        rows, cols = rng.randint(3, 8), rng.randint(3, 8)
        board = ["".join(rng.choices(".#", [9, 1], k=cols)) for _ in range(rows)]
        free = [[r, c] for r in range(rows) for c in range(cols) if board[r][c] == "."]
        start, target = rng.sample(free, 2)
        puzzle = {"board": board, "start": start, "target": target}
        if (found := knightweb.path(**puzzle))["length"] > 2:
            return puzzle | {"kind": "path"}, found["path"]


def spoilt(rng, route):
    """Two neighbours of a knight's route are never a move apart once one is swapped or gone."""
    at = rng.randrange(1, len(route) - 2)
    swapped = [*route[:at], route[at + 1], route[at], *route[at + 2 :]]
    return rng.choice([swapped, route[:at] + route[at + 1 :], route[:-1]])


def printed(rng, puzzle, route, right):
    moves, states_length = len(route) - 1, rng.random() < 0.4
    if not right and states_length and rng.random() < 0.5:
        moves += 2
    elif not right:
        route = spoilt(rng, route)
    lines = rng.choice([printing.matrix, printing.listing])(rng, puzzle["board"], route)
    if states_length:
        lines.insert(rng.choice([0, len(lines)]), printing.stated_length(rng, moves))
    return lines


def trial(seed, people):
    """The text, the marks that it deserves, and those that it gets."""
    rng = random.Random(seed)
    puzzle, route = path(rng) if rng.random() < 0.6 else tour(rng.randrange(len(TOUR_BOARDS)))
    deserved, lines = [rng.random() < 0.5 for _ in people], []
    for name, right in zip(people, deserved, strict=True):
        lines += [f"{name}:"] if name else []
        lines += printed(rng, puzzle, route, right)
    text = printing.wrapped(rng, lines)
    try:
        reply = knightweb.check(**puzzle, answer=text)
    except PuzzleError:
        return text, deserved, None
    assert reply["valid"] == all(a["valid"] for a in reply.get("answers", [reply]))
    return text, deserved, [answer["valid"] for answer in reply.get("answers", [reply])]


@pytest.mark.parametrize("people", [[""], ["Red team", "Solution 2", "blue"]], ids=["one", "three"])
def test_the_mark_is_the_one_deserved(people):
    for seed in range(TRIALS):
        text, deserved, marks = trial(seed, people)
        assert marks == deserved, (seed, text)
