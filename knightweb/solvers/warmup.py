"""Load every kernel, compiling it if this is the first start, by solving small puzzles."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from knightweb.puzzle.board import Board, as_squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.traces import PATH_ALGORITHMS
from knightweb.solvers.budget import Budget
from knightweb.solvers.counting import count_tours
from knightweb.solvers.counting.subsets import SubsetCount
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.paths import shortest_path
from knightweb.solvers.paths.corridor import NARROWEST
from knightweb.solvers.stars import fewest_moves
from knightweb.solvers.stars.branching import order_by_branching
from knightweb.solvers.stars.cuts import stoer_wagner
from knightweb.solvers.stars.gaps import measure_gaps
from knightweb.solvers.stars.hunt import Hunt
from knightweb.solvers.tours import find_tour
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.annealing import Annealing
from knightweb.solvers.tours.clues.mending import Mending
from knightweb.solvers.tours.clues.steps import StepSearch, narrowed_sets
from knightweb.solvers.tours.listing import every_tour
from knightweb.solvers.tours.longest import longest_up_to

SMALL = Puzzle(Board.plain(3, 4), (0, 0), (1, 3))


def _paths() -> None:
    for algorithm in ("auto", *PATH_ALGORITHMS):
        shortest_path(SMALL, Budget(), algorithm)
    shortest_path(Puzzle(Board.plain(3, 3), (0, 0), (1, 1)), Budget())
    detour = Board.plain(NARROWEST, NARROWEST).painted(as_squares([(1, 2)]), barrier=True)
    shortest_path(Puzzle(detour, (0, 0), (40, 80)), Budget())


def _loops() -> None:
    for rows, cols, closed in (
        (3, 4, False),
        (3, 8, True),
        (4, 8, True),
        (3, 6, True),
        (50, 50, True),
    ):
        find_tour(Puzzle(Board.plain(rows, cols), closed=closed), Budget())


def _symmetry() -> None:
    puzzle = Puzzle(Board.plain(6, 6), symmetry="quarter")
    count_tours(puzzle, Budget())
    find_tour(Puzzle(Board.plain(3, 6), symmetry="half"), Budget())


def _backtracking() -> None:
    find_tour(replace(SMALL, target=None), Budget(), algorithm="warnsdorff")


def _clues() -> None:
    board_graph, pins = BoardGraph(replace(SMALL, target=None)), {0: (0, 0)}
    tour = next(StepSearch(board_graph, pins, new_rng(0), Budget()).tours())
    can = narrowed_sets(board_graph, pins, Budget())
    Mending(board_graph.graph, can, new_rng(0), Budget())
    list(SubsetCount(board_graph, can).turns(Budget()))
    Annealing(board_graph, pins, tour, new_rng(0)).attempt(1, 1.0)


def _counting() -> None:
    count_tours(Puzzle(Board.plain(5, 5)), Budget())
    next(every_tour(replace(SMALL, target=None), Budget()))


def _stars() -> None:
    hunt = Puzzle(Board.plain(4, 5), (0, 0), stars=((3, 3), (1, 4), (2, 2)), enemies=((2, 2, "p"),))
    fewest_moves(hunt, Budget())
    order_by_branching(measure_gaps(Hunt(replace(hunt, enemies=())), Budget()), Budget())
    stoer_wagner(np.ones((3, 3)), np.zeros((3, 3), np.bool_))  # so few stars need no cut


def _longest() -> None:
    for puzzle in (Puzzle(Board.plain(4, 4)), Puzzle(Board.plain(4, 6), closed=True)):
        longest_up_to(puzzle, puzzle.board.open_count, Budget())
    longest_up_to(puzzle, puzzle.board.open_count, Budget(0))


JOBS: list[Callable[[], None]] = [
    _loops,
    _longest,
    _paths,
    _backtracking,
    _counting,
    _clues,
    _stars,
    _symmetry,
]


def warm_up(backwards: bool = False) -> None:
    """Two processes that go opposite ways share the compiling, through numba's cache."""
    for job in reversed(JOBS) if backwards else JOBS:
        job()
