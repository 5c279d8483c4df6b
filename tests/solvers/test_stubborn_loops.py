"""The exact searches, on boards whose loops do not merge easily."""

import random
from collections import Counter

import numpy as np
import pytest

from benchmarks import boards
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.tours import find_tour, survey_of
from knightweb.solvers.tours.graph import graph_from, regions, two_colours
from knightweb.solvers.tours.loops import engine, patches
from knightweb.solvers.tours.loops.circuit import circuit_of, loops_of
from knightweb.solvers.tours.loops.cover import begin_cover, complete_cover
from tests.support.reference import random_holes
from tests.support.satisfying import has_tour


def test_a_sat_solver_confirms_the_exhausted_verdicts():
    rng, outcomes = random.Random(1971), Counter()
    while outcomes[Why.EXHAUSTED] < 25:
        puzzle = random_holes(rng)
        kind = getattr(find_tour(puzzle, Budget()), "kind", "found")
        if kind == Why.EXHAUSTED or (kind == "found" and outcomes[kind] < 25):
            assert has_tour(puzzle) == (kind == "found"), puzzle
        outcomes[kind] += 1


def test_small_patches_alone_reach_the_same_verdicts(monkeypatch):
    monkeypatch.setattr(patches, "merge_loops", lambda c, *_: not loops_of(c.mates).any())
    monkeypatch.setattr(patches, "LARGEST_SHARE", 0.95)
    monkeypatch.setattr(patches, "FIRST_RADIUS", 0)
    rng, outcomes = random.Random(1962), Counter()
    while min(outcomes[True], outcomes[False]) < 40:
        puzzle = random_holes(rng)
        if isinstance(survey := survey_of(puzzle, Budget()), Reason):
            continue
        circuit = circuit_of(survey.board_graph)
        begin_cover(circuit, new_rng(0))
        if not complete_cover(circuit, Budget()) or not loops_of(circuit.mates).any():
            continue
        merged = patches.decide_nearby(circuit, new_rng(0), Budget())
        assert merged in (None, not isinstance(find_tour(puzzle, Budget()), Reason)), puzzle
        outcomes[merged] += 1


@pytest.mark.parametrize(
    "case", [case for case in boards.drawn() if case.family == "frontier"], ids=lambda _: "board"
)
def test_large_stubborn_boards_need_no_program_over_the_whole_board(case, monkeypatch):
    if case.puzzle.board.size > 10_000:
        monkeypatch.setattr(engine, "decide", lambda *_: pytest.fail("the patches gave up"))
    assert isinstance(find_tour(case.puzzle, Budget()), Reason) != case.has_tour


def test_a_graph_with_an_odd_loop_is_given_no_colours():
    for size in (4, 5):
        ring = np.arange(size)
        graph = graph_from(np.tile(ring, 2), np.append(np.roll(ring, 1), np.roll(ring, -1)), size)
        assert (two_colours(graph, regions(graph, 0)[1]) is None) == (size == 5)
