"""Each search for tours through clues, on its own."""

import random
from itertools import pairwise

import numpy as np
import pytest

from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.tours import find_tour
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.annealing import Annealing
from knightweb.solvers.tours.clues.mending import Mending
from knightweb.solvers.tours.clues.step_sets import count_members, count_unsettled, members
from knightweb.solvers.tours.clues.steps import narrowed_sets
from tests.support.reference import move_graph, plain, squares

ENDS = {
    "free": {},
    "start": {"start": (0, 0)},
    "both": {"start": (0, 0), "target": (3, 4)},
    "closed": {"start": (0, 0), "closed": True},
}


def pins_from_a_tour(puzzle, clues):
    tour = squares(find_tour(puzzle, Budget(), seed=99))
    steps = set(random.Random(clues).sample(range(len(tour)), clues))
    steps |= {tour.index(end) for end in puzzle.ends.values()}
    return {step: tour[step] for step in sorted(steps)}


def is_a_tour(puzzle, route):
    graph = move_graph(puzzle)
    walked = [*route, route[0]] if puzzle.closed else route
    return (
        sorted(route) == sorted(graph)
        and all(graph.has_edge(a, b) for a, b in pairwise(walked))
        and puzzle.start in (None, route[0])
        and puzzle.target in (None, route[-1])
    )


def annealing_towards(puzzle, pins):
    board_graph, tour = BoardGraph(puzzle), find_tour(puzzle, Budget())
    step, square = next(iter(pins.items()))
    if (squares(tour).index(square) - step) % 2:
        tour = tour[::-1]
    return board_graph, Annealing(board_graph, pins, board_graph.vertices(tour), new_rng(1))


@pytest.mark.parametrize("ends", ENDS)
def test_annealing_keeps_a_tour_at_every_moment_and_succeeds_only_on_the_clues(ends):
    puzzle = plain(8, 8, **ENDS[ends])
    pins = pins_from_a_tour(puzzle, 20)
    board_graph, annealing = annealing_towards(puzzle, pins)
    seen = set()
    for _ in range(100):
        found = annealing.attempt(100, heat=3.0)
        route = squares(board_graph.squares(annealing.tour))
        assert is_a_tour(puzzle, route)
        assert (found is not None) == all(route[step] == square for step, square in pins.items())
        seen.add(tuple(route))
    assert len(seen) > 50


@pytest.mark.parametrize("ends", ENDS)
def test_annealing_meets_a_few_clues(ends):
    puzzle = plain(12, 12, **ENDS[ends])
    pins = pins_from_a_tour(puzzle, 4)
    board_graph, annealing = annealing_towards(puzzle, pins)
    assert annealing.attempt(0, 0.4) is None
    route = squares(board_graph.squares(annealing.attempt(5_000_000, 0.4)))
    assert is_a_tour(puzzle, route)
    assert {step: route[step] for step in pins} == pins


@pytest.mark.parametrize("ends", ENDS)
@pytest.mark.parametrize("clues", [15, 40])
def test_mending_meets_scattered_clues(ends, clues):
    puzzle = plain(14, 14, **ENDS[ends])
    board_graph, pins = BoardGraph(puzzle), pins_from_a_tour(puzzle, clues)
    mending = Mending(
        board_graph.graph, narrowed_sets(board_graph, pins, Budget()), new_rng(1), Budget()
    )
    route = squares(board_graph.squares(mending.attempt(work=50_000_000)))
    assert is_a_tour(puzzle, route)
    assert {step: route[step] for step in pins} == pins


def test_narrowing_never_strikes_out_a_step_of_a_tour():
    puzzle = plain(12, 12)
    board_graph, pins = BoardGraph(puzzle), pins_from_a_tour(puzzle, 30)
    can = narrowed_sets(board_graph, pins, Budget())
    steps, vertices = members(can)
    tour = board_graph.vertices(find_tour(puzzle, Budget(), seed=99))
    assert set(enumerate(tour.tolist())) < set(zip(steps.tolist(), vertices.tolist(), strict=True))
    assert count_members(can) == len(steps) < board_graph.count**2 / 4
    assert count_unsettled(can) == np.count_nonzero(np.bincount(vertices) > 1)


def test_a_wide_board_with_a_clue_on_every_fifth_square():
    pins = pins_from_a_tour(plain(20, 20), 80)
    clues = tuple((*square, step) for step, square in pins.items())
    route = squares(find_tour(plain(20, 20, clues=clues), Budget()))
    assert {step: route[step] for step in pins} == pins
