import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import knightweb
from knightweb.puzzle.board import Board
from knightweb.puzzle.leaper import Leaper
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.solvers.budget import Budget
from knightweb.solvers.counting import count_tours
from knightweb.solvers.tours import find_tour, symmetric
from tests.support.proofs import confirms
from tests.support.reference import all_tours, drawn, plain, squares, turning
from tests.support.satisfying import has_tour


def solve(puzzle, seed=0):
    return find_tour(puzzle, Budget(), seed)


def is_symmetric(puzzle, tour):
    line = {frozenset(move) for move in zip(tour, tour[1:] + tour[:1], strict=True)}
    return line == {frozenset(map(turning(puzzle), move)) for move in line}


def symmetric_board(rng, sides, leaper, share):
    symmetry = rng.choice(["half", "quarter"])
    rows = rng.choice(sides)
    cols = rows if symmetry == "quarter" else rng.choice(sides)
    barriers = np.array([[rng.random() < share for _ in range(cols)] for _ in range(rows)])
    if rows * cols % 2:
        barriers[rows // 2, cols // 2] = True
    barriers |= np.rot90(barriers, 2)
    if symmetry == "quarter":
        barriers |= np.rot90(barriers)
    return Puzzle(Board(barriers), leaper=Leaper.of(*leaper), symmetry=symmetry)


def with_pins(rng, puzzle, tour):
    """From a closed tour that may not be symmetric: ends, a game's moves, or scattered clues."""
    some = rng.sample(range(len(tour)), rng.randint(1, 3))
    steps = rng.choice([[], [], range(rng.randint(1, len(tour))), some])
    start, target = rng.choice([None, tour[0]]), rng.choice([None, None, tour[-1]])
    clues = tuple((*tour[step], step) for step in steps)
    return replace(puzzle, start=start, target=target, clues=clues)


@pytest.fixture(params=["merging", "exactly"])
def either_way(request, monkeypatch):
    if request.param == "exactly":
        monkeypatch.setattr(symmetric, "try_merging", lambda *_: None)


def test_verdicts_and_counts_agree_with_exhaustive_search(either_way):
    rng, outcomes = random.Random(1882), Counter()
    while outcomes["found"] < 150 or not outcomes[Why.EXHAUSTED]:
        leaper = rng.choice([(0, 1), (0, 1), (1, 1), (1, 2)])
        board = symmetric_board(rng, range(2, 7), leaper, rng.choice([0, 0.1, 0.2]))
        if not 4 <= board.board.open_count <= 24 or not has_tour(board):
            continue
        puzzle = with_pins(
            rng, board, squares(solve(replace(board, symmetry=None), rng.randrange(99)))
        )
        loops = not (puzzle.ends or puzzle.clues)
        first = squares(puzzle.board.open_squares())[0]
        numbered = replace(puzzle, start=first) if loops else puzzle
        tours = [tour for tour in all_tours(numbered) if is_symmetric(puzzle, tour)]
        verdict = solve(puzzle)
        if isinstance(verdict, Reason):
            assert not tours, puzzle
            assert verdict.kind == Why.EXHAUSTED or confirms(puzzle, verdict), puzzle
        else:
            assert is_symmetric(puzzle, squares(verdict)) and tours, puzzle
        assert count_tours(puzzle, Budget()) * (2 if loops else 1) == len(tours), puzzle
        outcomes[getattr(verdict, "kind", "found")] += 1
    assert {Why.TURN_CLASH, Why.TURN_COLOUR, Why.EXHAUSTED} < set(outcomes)


def test_verdicts_on_boards_with_holes_agree_with_a_sat_solver(either_way):
    rng, outcomes = random.Random(1983), Counter()
    while outcomes["found"] < 40 or outcomes[Why.EXHAUSTED] < 5:
        puzzle = symmetric_board(rng, range(3, 10), (1, 2), rng.choice([0.03, 0.08]))
        kind = getattr(solve(puzzle), "kind", "found")
        if kind == Why.EXHAUSTED:
            assert not has_tour(puzzle, turning(puzzle)), puzzle
        outcomes[kind] += 1


@pytest.mark.parametrize(("symmetry", "count"), [("half", 78), ("quarter", 10)])
def test_the_symmetric_tours_of_6x6_are_counted(symmetry, count):
    assert count_tours(plain(6, 6, symmetry=symmetry), Budget()) == count


def test_plain_squares_have_a_quarter_turn_just_when_half_the_side_is_odd():
    """Dejter's theorem. Every even side from 6 has the half turn."""
    for side in (*range(6, 22, 2), 50, 52, 150):
        assert len(solve(plain(side, side, symmetry="half"))) == side * side
        verdict = solve(puzzle := plain(side, side, symmetry="quarter"))
        assert isinstance(verdict, Reason) == (side % 4 == 0)
        assert side % 4 or (verdict.kind == Why.TURN_COLOUR and confirms(puzzle, verdict))


@pytest.mark.parametrize(
    "puzzle",
    [
        plain(10, 10, leaper=Leaper(2, 3), symmetry="quarter"),
        plain(3, 40, symmetry="half"),  # only by crossing the centre twice
        plain(30, 30, start=(4, 7), target=(5, 9), symmetry="quarter"),
    ],
)
def test_other_leapers_shapes_and_ends_have_symmetric_tours(puzzle):
    assert is_symmetric(puzzle, squares(solve(puzzle)))


@pytest.mark.parametrize("shape", [(12, 12), (11, 12), (9, 12)])
def test_any_beginning_of_a_symmetric_tour_can_be_finished(shape):
    puzzle = plain(*shape, symmetry="half")
    tour = squares(solve(puzzle))
    for played in range(1, len(tour) + 1, 7):
        clues = tuple((*square, step) for step, square in enumerate(tour[:played]))
        assert squares(solve(replace(puzzle, clues=clues), 1))[:played] == tour[:played]


@pytest.mark.parametrize(
    ("puzzle", "kind"),
    [
        (plain(6, 8, symmetry="quarter"), "asymmetry"),
        (drawn("##.... ...... ...... ...... ...... ......", symmetry="half"), "asymmetry"),
        (plain(7, 7, symmetry="half"), "colour_count"),
        (plain(8, 8, symmetry="quarter"), "turn_colour"),
        (plain(4, 10, symmetry="half"), "closed_group"),
    ],
)
def test_the_simplest_reason_is_given(puzzle, kind):
    reason = solve(puzzle)
    assert reason.kind == kind
    assert confirms(puzzle, reason)


@pytest.mark.parametrize(
    ("size", "symmetry"), [((10, 10), "half"), ((9, 12), "half"), ((14, 14), "quarter")]
)
@pytest.mark.parametrize("clues", [2, 4])
def test_scattered_clues_are_met(size, symmetry, clues):
    for seed in range(3):
        rng = random.Random(seed)
        path = knightweb.tour(size=size, symmetry=symmetry, seed=seed + 5)["path"]
        turn = rng.randrange(len(path))
        given = [[*path[step - turn], step] for step in rng.sample(range(len(path)), clues)]
        reply = knightweb.tour(size=size, symmetry=symmetry, clues=given, time_limit=60)
        assert [reply["order"][row][col] for row, col, _ in given] == [step for *_, step in given]
