import random
from itertools import count, pairwise

import numpy as np
import pytest

from knightweb.puzzle.board import Board
from knightweb.puzzle.leaper import Leaper
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.longest import exact, growing, longest_route, longest_up_to, search
from tests.support.proofs import confirms
from tests.support.reference import LEAPERS, drawn, move_graph, plain, squares


def most_squares(puzzle):
    """By trying every route. 0 if there is none."""
    graph = move_graph(puzzle)
    bit = {square: 1 << index for index, square in enumerate(graph)}
    moves = {square: list(graph[square]) for square in graph}
    best = 0
    for first in [puzzle.start] if puzzle.start else graph:
        routes, size = {(bit[first], first)}, 1
        while routes:
            for _, last in routes:
                closes = size >= 4 and first in moves[last]
                if puzzle.target in (None, last) and (closes or not puzzle.closed):
                    best = max(best, size)
            onward = ((seen, there) for seen, last in routes for there in moves[last])
            routes = {(seen | bit[there], there) for seen, there in onward if not seen & bit[there]}
            size += 1
    return best


def small_puzzle(rng):
    leaper = Leaper.of(*rng.choice(LEAPERS))
    rows, cols = (rng.randint(3, 4 if leaper.short + leaper.long == 1 else 5) for _ in range(2))
    free = rng.sample(list(np.ndindex(rows, cols)), min(rows * cols, rng.randint(9, 17)))
    barriers = np.ones((rows, cols), bool)
    barriers[tuple(zip(*free[rng.randint(0, 2) :], strict=True))] = False
    start, target = (rng.choice(free[2:]) if rng.random() < 0.4 else None for _ in range(2))
    puzzle = Puzzle(Board(barriers), start, target, leaper, closed=rng.random() < 0.4)
    if puzzle.closed and start and target and (beside := puzzle.moves_from(start)):
        return Puzzle(puzzle.board, start, rng.choice([*beside, target]), leaper, closed=True)
    return puzzle


def scattered(rng, side, share):
    barriers = np.random.default_rng(rng.getrandbits(32)).random((side, side)) < share
    free = squares(np.argwhere(~barriers))
    closed = rng.random() < 0.3
    start, target = (rng.choice(free) if rng.random() < 0.4 else None for _ in range(2))
    return Puzzle(Board(barriers), start, None if closed else target, closed=closed)


def require_legal(puzzle, route):
    graph, route = move_graph(puzzle), squares(route)
    assert len(set(route)) == len(route) and set(route) <= set(graph)
    assert all(graph.has_edge(a, b) for a, b in pairwise(route))
    assert puzzle.start in (None, route[0]) and puzzle.target in (None, route[-1])
    assert not puzzle.closed or (len(route) >= 4 and graph.has_edge(route[-1], route[0]))


def require_longest(puzzle, most):
    found = longest_up_to(puzzle, puzzle.board.open_count, Budget())
    if isinstance(found, Reason):
        assert most == 0 and confirms(puzzle, found), puzzle
    else:
        assert found.visited == found.bound == most, puzzle
        require_legal(puzzle, found.route)


@pytest.fixture
def without_shortcuts(monkeypatch):
    """Leave all to the linear programs, which small boards seldom reach."""
    monkeypatch.setattr(search, "shortage_bound", lambda subproblem, cover: subproblem.count)
    monkeypatch.setattr(growing.Grower, "merge", lambda grower: None)
    monkeypatch.setattr(growing.Grower, "grow", lambda grower, enough: False)


@pytest.mark.parametrize(
    ("puzzle", "most"),
    [
        (plain(4, 4), 15),
        (plain(3, 5), 14),
        (plain(4, 9, closed=True), 34),
        (plain(3, 3), 8),
        (plain(7, 7, closed=True), 48),
        (plain(8, 8, leaper=Leaper(1, 3)), 32),
        (plain(5, 5, start=(2, 2), target=(2, 2)), 1),
        (plain(8, 8), 64),
    ],
)
def test_known_lengths(puzzle, most):
    found = longest_route(puzzle, Budget())
    assert (found.visited, found.proved) == (most, True)
    require_legal(puzzle, found.route)


def test_route_and_bound_agree_with_trying_every_route():
    rng = random.Random(14)
    for _ in range(2000):
        puzzle = small_puzzle(rng)
        require_longest(puzzle, most_squares(puzzle))


def test_the_linear_programs_alone_agree_with_trying_every_route(without_shortcuts):
    rng = random.Random(15)
    for _ in range(200):
        puzzle = small_puzzle(rng)
        require_longest(puzzle, most_squares(puzzle))


def test_counting_and_linear_programs_agree_on_larger_boards(request):
    rng = random.Random(16)
    puzzles = [scattered(rng, rng.randint(6, 11), rng.uniform(0.15, 0.45)) for _ in range(60)]
    found = [longest_route(puzzle, Budget()) for puzzle in puzzles]
    request.getfixturevalue("without_shortcuts")
    for puzzle, first in zip(puzzles, found, strict=True):
        require_longest(puzzle, 0 if isinstance(first, Reason) else first.visited)


def test_branching_alone_finds_what_the_cuts_would(without_shortcuts, monkeypatch):
    monkeypatch.setattr(exact.ExactSearch, "_cut", exact.ExactSearch._cut_islands)
    split, splits = exact.ExactSearch._split, []

    def counted(*arguments):
        splits.extend(branches := split(*arguments))
        return branches

    monkeypatch.setattr(exact.ExactSearch, "_split", counted)
    rng = random.Random(17)
    puzzles = [scattered(rng, 8, 0.35) for _ in range(15)]
    found = [longest_route(puzzle, Budget()) for puzzle in puzzles]
    monkeypatch.undo()
    assert splits
    for puzzle, branched in zip(puzzles, found, strict=True):
        require_longest(puzzle, 0 if isinstance(branched, Reason) else branched.visited)


def test_at_every_step_the_route_is_legal_and_the_bound_is_true():
    rng = random.Random(18)
    for puzzle in (scattered(rng, 12, 0.4) for _ in range(30)):
        board_graph = BoardGraph(puzzle)
        under_way, standings = (
            search.LongestSearch(board_graph, board_graph.count, new_rng(0), Budget()),
            [],
        )
        while under_way.step():
            standings.append((len(under_way.route), under_way.bound))
        lengths, bounds = zip(*standings, (len(under_way.route),) * 2, strict=True)
        assert list(lengths) == sorted(lengths) and list(bounds) == sorted(bounds, reverse=True)


def test_whenever_time_runs_out_the_best_route_is_kept_and_not_called_longest():
    puzzle, unproved = plain(4, 9, closed=True), 0
    for ticks in range(1, 40):
        found = longest_up_to(puzzle, 36, Budget(ticks, clock=count().__next__))
        require_legal(puzzle, found.route)
        assert found.visited <= 34 <= found.bound
        unproved += not found.proved
    assert unproved


def test_it_shares_its_best_as_it_goes():
    shared = []
    found = longest_route(
        plain(4, 9, closed=True), Budget(share=shared.append, clock=count().__next__)
    )
    assert shared and not any(early.proved for early in shared)
    assert all(early.visited <= found.visited <= early.bound for early in shared)


def test_a_board_too_large_for_a_linear_program_gets_a_route_and_a_bound():
    budget = Budget(300, megabytes=0.01, clock=count().__next__)
    found = longest_up_to(plain(4, 9, closed=True), 36, budget)
    assert (found.visited, found.bound) == (34, 36)


def test_one_end_cannot_serve_two_rooms_behind_single_doors():
    room, wall = "....", "#"
    rows = [wall.join([room] * 3)] * 4
    rows[0] = "." * 14
    puzzle = drawn(" ".join(rows), leaper=Leaper(0, 1), start=(3, 6))
    assert longest_route(puzzle, Budget()).bound == 33


def test_a_large_scattered_board_is_solved_to_within_a_thousandth():
    puzzle = Puzzle(Board(np.random.default_rng(0).random((150, 150)) < 0.15))
    found = longest_route(puzzle, Budget(2000, clock=count().__next__, megabytes=1))
    assert found.bound - found.visited <= found.bound / 1000


@pytest.mark.parametrize("seed", [23, 44])
def test_a_grid_of_rooms_with_leaky_walls_is_proved(seed):
    rng = random.Random(seed)
    rows, cols = rng.randint(16, 30), rng.randint(16, 30)
    room, leaks = rng.choice([4, 4, 4, 5]), rng.choice([0.12, 0.18, 0.25])
    walls = np.zeros((rows, cols), bool)
    for square in np.ndindex(rows, cols):
        walls[square] = max(at % (room + 2) for at in square) >= room and rng.random() >= leaks
    puzzle = Puzzle(Board(walls))
    found = longest_route(puzzle, Budget(60))
    assert found.proved
    require_legal(puzzle, found.route)
