"""Slow and plain answers to compare the solvers with. Nothing here uses the solvers' code."""

import random

import networkx as nx
import numpy as np

from knightweb.goals import goal_of
from knightweb.puzzle.board import Board
from knightweb.puzzle.leaper import Leaper
from knightweb.puzzle.model import Puzzle
from knightweb.solvers.budget import Budget

LEAPERS = [(1, 2)] * 6 + [(0, 1)] * 3 + [(1, 1), (1, 3), (2, 3), (0, 2)]


def drawn(rows, **fields):
    return Puzzle(Board.from_strings(rows.split()), **fields)


def plain(rows, cols, **fields):
    return Puzzle(Board.plain(rows, cols), **fields)


def squares(array):
    return [tuple(square) for square in array.tolist()]


def move_graph(puzzle):
    a, b = puzzle.leaper.short, puzzle.leaper.long
    graph = nx.Graph()
    graph.add_nodes_from(squares(np.argwhere(~puzzle.board.barriers)))
    for row, col in list(graph):
        for down, across in ((a, b), (a, -b), (b, a), (b, -a)):
            if (row + down, col + across) in graph:
                graph.add_edge((row, col), (row + down, col + across))
    return graph


def turning(puzzle):
    """The puzzle's turn, as a function of a square."""
    rows, cols = puzzle.board.shape
    if puzzle.symmetry == "half":
        return lambda square: (rows - 1 - square[0], cols - 1 - square[1])
    return lambda square: (square[1], rows - 1 - square[0])


def all_tours(puzzle):
    """Every numbering that keeps the rules."""
    graph = move_graph(puzzle)
    moves = {square: list(graph[square]) for square in graph}
    pins = [((row, col), step) for row, col, step in puzzle.clues]
    pins += [(puzzle.start, 0)] * bool(puzzle.start)
    pins += [(puzzle.target, len(moves) - 1)] * bool(puzzle.target)

    def extend(route):
        if any((square == route[-1]) != (step == len(route) - 1) for square, step in pins):
            return
        if len(route) == len(moves):
            closes = len(route) >= 4 and route[0] in moves[route[-1]]
            if (closes or not puzzle.closed) and all(step < len(route) for _, step in pins):
                yield list(route)
        for square in moves[route[-1]]:
            if square not in route:
                yield from extend([*route, square])

    for first in moves:
        yield from extend([first])


def random_tour_puzzle(rng: random.Random):
    """Small, and more often tourable than a random scatter is: most are carved by a walk."""
    leaper = Leaper.of(*rng.choice(LEAPERS))
    most = 4 if leaper.long == 1 else 6
    rows, cols = rng.randint(1, most), rng.randint(3, most)
    graph = move_graph(plain(rows, cols, leaper=leaper))
    walk = [rng.choice(list(graph))]
    for _ in range(rng.randint(3, 17)):
        if onward := [square for square in graph[walk[-1]] if square not in walk]:
            walk.append(rng.choice(onward))
    kept = set(walk) ^ set(rng.sample(list(graph), rng.choice([0, 0, 0, 1, 2]))) or set(walk)
    barriers = np.ones((rows, cols), bool)
    barriers[tuple(zip(*kept, strict=True))] = False
    walk = [square for square in walk if square in kept] or sorted(kept)

    def end(true_end):
        return rng.choice([None, None, true_end, rng.choice(sorted(kept))])

    clues = {}
    for _ in range(rng.choice([0, 0, 0, 1, 2, 5])):
        step = rng.randrange(len(walk))
        square = walk[step] if rng.random() < 0.85 else rng.choice(walk)
        if square not in clues.values():
            clues[step] = square
    listed = tuple((*square, step) for step, square in clues.items())
    return Puzzle(Board(barriers), end(walk[0]), end(walk[-1]), leaper, rng.random() < 0.3, listed)


def random_holes(rng: random.Random):
    """Too large to search through, with the colours balanced so that deeper reasons show."""
    rows, cols = rng.randint(3, 7), rng.randint(5, 9)
    barriers = np.zeros((rows, cols), bool)
    by_colour = [[s for s in np.ndindex(rows, cols) if sum(s) % 2 == c] for c in (0, 1)]
    closed, holes = rng.random() < 0.6, rng.randint(0, rows * cols // 6)
    for colour, choices in enumerate(by_colour):
        for square in rng.sample(choices, holes + (closed and rows * cols % 2 and not colour)):
            barriers[square] = True
    free = squares(np.argwhere(~barriers))
    ends = [None if closed or rng.random() < 0.4 else rng.choice(free) for _ in range(2)]
    return Puzzle(Board(barriers), *ends, closed=closed)


def answer_to(puzzle):
    """By knightweb's own solvers."""
    return goal_of(puzzle).solve(puzzle, Budget(60))
