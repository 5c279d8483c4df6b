import random
from dataclasses import replace

import pytest

from knightweb.puzzle.verdicts import Reason
from knightweb.solvers import counting
from knightweb.solvers.budget import Budget, OutOfMemory, OutOfTime
from knightweb.solvers.counting import clued, count_tours
from knightweb.solvers.counting.subsets import SubsetCount
from knightweb.solvers.counting.tables import total_ways
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.tours import find_tour, survey_of
from knightweb.solvers.tours.clues.steps import StepSearch, narrowed_sets
from tests.support.reference import plain, random_holes


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [  # OEIS A165134, A118067, A001230 and A175855
        (plain(5, 5), 1728),
        (plain(5, 5, start=(0, 0)), 304),
        (plain(3, 20), 2645699504),
        (plain(6, 6), 6637920),
        (plain(6, 6, closed=True), 9862),
        (plain(6, 6, closed=True, start=(2, 2)), 2 * 9862),
        (plain(24, 5, closed=True), 5717847862749642677204182),
    ],
)
def test_published_counts(puzzle, count):
    assert count_tours(puzzle, Budget()) == count


def test_the_frontier_and_the_search_agree(monkeypatch):
    rng = random.Random(5)
    puzzles = [p for p in (random_holes(rng) for _ in range(1500)) if p.board.open_count < 29]
    monkeypatch.setattr(clued, "MOST_UNSETTLED", -1)
    puzzles = [p for p in puzzles if not isinstance(find_tour(p, Budget()), Reason)]
    counts = [count_tours(puzzle, Budget()) for puzzle in puzzles]
    monkeypatch.setattr(counting, "narrow_order", lambda board_graph, budget: None)
    assert len(puzzles) > 30
    assert [count_tours(puzzle, Budget()) for puzzle in puzzles] == counts


def test_one_clue_on_the_six_by_six():
    assert count_tours(plain(6, 6, clues=((0, 0, 10),)), Budget()) == 166548


def test_the_counts_for_a_step_on_every_square_add_up_to_all_tours(monkeypatch):
    monkeypatch.setattr(clued, "FIRST_GUESSES", 0)
    for step in (0, 7, 12, 24):
        clues = [((row, col, step),) for row in range(5) for col in range(5)]
        assert sum(count_tours(plain(5, 5, clues=clue), Budget()) for clue in clues) == 1728


def test_subsets_and_the_search_agree():
    rng, counts = random.Random(8), []
    while len(counts) < 120:
        puzzle = random_holes(rng)
        if puzzle.board.open_count > 32 or isinstance(tour := find_tour(puzzle, Budget()), Reason):
            continue
        steps = rng.sample(range(len(tour)), rng.randint(1, 3))
        clues = tuple((*tour[step].tolist(), step) for step in steps)
        survey = survey_of(replace(puzzle, clues=clues), Budget())
        board_graph, pins = survey.board_graph, survey.pins
        *_, rows = SubsetCount(board_graph, narrowed_sets(board_graph, pins, Budget())).turns(
            Budget()
        )
        counts.append(len(list(StepSearch(board_graph, pins, new_rng(0), Budget()).tours())))
        assert total_ways(rows) == counts[-1], (puzzle, clues)
    assert sum(count > 5 for count in counts) > 20


def test_running_out_is_undecided_and_says_of_what():
    with pytest.raises(OutOfMemory, match="2 MB"):
        count_tours(plain(8, 8, closed=True), Budget(megabytes=2))
    with pytest.raises(OutOfTime):
        count_tours(plain(20, 20), Budget(0.1))
