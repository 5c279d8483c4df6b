import random
from dataclasses import replace
from itertools import islice

import networkx as nx
import pytest

from knightweb.making.clue_puzzles import make_clue_puzzle
from knightweb.making.mazes import make_maze
from knightweb.making.uniqueness import make_unique, solutions, without_spare_clues
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.leaper import NAMED
from knightweb.puzzle.verdicts import Reason
from knightweb.screens.gallery import shelves
from knightweb.solvers.budget import Budget
from tests.support.reference import all_tours, drawn, move_graph, plain, random_tour_puzzle, squares

LEVELS = ["easy", "medium", "hard"]
HOLED = drawn("#....# ...... ...... ...... ...... #....#")


def clued_tours(puzzle):
    """Exhaustive, but it gives up when too far from the next clue, or when squares are cut off."""
    graph = move_graph(puzzle)
    moves = {square: set(graph[square]) for square in graph}
    distance = dict(nx.all_pairs_shortest_path_length(graph))
    pins = {step: (row, col) for row, col, step in puzzle.clues} | {0: puzzle.start}
    pinned = set(pins.values())

    def extend(route, left):
        step, here = len(route), route[-1]
        if not left:
            yield route
        if sum(len(moves[s] & left) + (here in moves[s]) < 2 for s in left) > 1:
            return
        due = min((later for later in pins if later >= step), default=None)
        for square in moves[here] & left:
            in_reach = due is None or distance[square][pins[due]] <= due - step
            if in_reach and (step in pins or square not in pinned):
                yield from extend([*route, square], left - {square})

    return list(extend([puzzle.start], set(graph) - {puzzle.start}))


def shortest_routes(puzzle):
    return list(nx.all_shortest_paths(move_graph(puzzle), puzzle.start, puzzle.target))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("blank", [plain(5, 5), plain(6, 6), HOLED])
def test_a_clue_puzzle_has_exactly_one_tour(blank, level):
    for seed in range(2):
        made = make_clue_puzzle(blank, level, seed, Budget())
        assert made.puzzle.board == blank.board
        assert clued_tours(made.puzzle) == [squares(made.route)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("blank", [plain(8, 8), HOLED, plain(9, 9, leaper=NAMED["camel"])])
def test_a_maze_has_one_shortest_route_and_keeps_the_drawn_barriers(blank, level):
    made = make_maze(blank, level, 1, Budget())
    assert shortest_routes(made.puzzle) == [squares(made.route)]
    assert (made.puzzle.board.barriers >= blank.board.barriers).all()
    assert "wrong 0 times" not in made.description


def test_harder_means_fewer_clues_and_longer_routes():
    easy, medium, hard = (make_clue_puzzle(plain(8, 8), level, 3, Budget()) for level in LEVELS)
    assert len(easy.puzzle.clues) > max(len(medium.puzzle.clues), len(hard.puzzle.clues))
    lengths = [len(make_maze(plain(8, 8), level, 3, Budget()).route) for level in LEVELS]
    assert lengths[0] < lengths[1] < lengths[2]


@pytest.mark.parametrize("make", [make_maze, make_clue_puzzle])
def test_a_seed_repeats_a_puzzle(make):
    a, b, c = (make(plain(6, 6), "medium", seed, Budget()).puzzle for seed in (1, 1, 2))
    assert a == b != c


@pytest.mark.parametrize("make", [make_maze, make_clue_puzzle])
def test_a_board_with_no_room_is_refused(make):
    with pytest.raises(PuzzleError):
        make(plain(2, 2), "easy", 0, Budget())


def test_none_one_or_several_agrees_with_exhaustive_search():
    rng = random.Random(12)
    for _ in range(800):
        puzzle = random_tour_puzzle(rng)
        found = solutions(puzzle, Budget())
        count = 0 if isinstance(found, Reason) else len({tuple(squares(t)) for t in found})
        assert count == len(list(islice(all_tours(puzzle), 2))), puzzle


def test_clues_are_added_until_unique_and_then_every_one_left_is_needed():
    unique = make_unique(plain(5, 5, start=(0, 0)), Budget())
    lean = without_spare_clues(unique, Budget())
    assert len(clued_tours(unique)) == 1
    assert clued_tours(lean) == clued_tours(unique)
    for clue in lean.clues:
        assert len(clued_tours(replace(lean, clues=tuple(set(lean.clues) - {clue})))) > 1


def test_every_maze_and_clue_puzzle_in_the_gallery_has_one_answer():
    puzzles = {shelf.name: [card.address.puzzle for card in shelf.cards] for shelf in shelves()}
    assert [len(shortest_routes(maze)) for maze in puzzles["Mazes"]] == [1] * 4
    assert [len(clued_tours(tour)) for tour in puzzles["Tours"] if tour.clues] == [1] * 4
