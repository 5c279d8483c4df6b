import random

import pytest

from knightweb.puzzle.verdicts import Reason
from knightweb.solvers import counting
from knightweb.solvers.budget import Budget, OutOfMemory, OutOfTime
from knightweb.solvers.counting import count_tours
from knightweb.solvers.tours import find_tour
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
    puzzles = [p for p in puzzles if not isinstance(find_tour(p, Budget()), Reason)]
    counts = [count_tours(puzzle, Budget()) for puzzle in puzzles]
    monkeypatch.setattr(counting, "narrow_order", lambda terrain, budget: None)
    assert len(puzzles) > 30
    assert [count_tours(puzzle, Budget()) for puzzle in puzzles] == counts


def test_running_out_is_undecided_and_says_of_what():
    with pytest.raises(OutOfMemory, match="2 MB"):
        count_tours(plain(8, 8, closed=True), Budget(megabytes=2))
    with pytest.raises(OutOfTime):
        count_tours(plain(20, 20), Budget(0.1))
