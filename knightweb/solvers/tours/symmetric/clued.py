"""Fit a symmetric tour to scattered clues, by annealing one period of it."""

import numpy as np

from knightweb.puzzle.board import Array, as_square
from knightweb.solvers.budget import Budget
from knightweb.solvers.tours.clues.annealing import Annealing
from knightweb.solvers.tours.clues.search import anneal
from knightweb.solvers.tours.symmetric.search import with_images
from knightweb.solvers.tours.symmetric.turning import Pinned, Turn


def reshaped(
    turn: Turn, pinned: Pinned, tour: Array, rounds: int, rng: Array, budget: Budget
) -> Array | None:
    """The tour keeps at least one pin already. None proves nothing."""
    board_graph, period = turn.board_graph, turn.period
    # Only one period is reshaped, and its images give the rest. So that they still join up, it
    # runs between squares that stay put: from one move across the centre to the other, if the
    # tour has those, and otherwise from a pin to that pin's image.
    crossings = np.flatnonzero(turn.images[1, tour] == np.roll(tour, 1))
    kept = [step for step, vertex in pinned if tour[step] == vertex]
    origin = int(crossings[0]) if len(crossings) else kept[0]
    tour = np.roll(tour, -origin)
    pattern = np.argsort(tour)[turn.images[1, tour]]
    ends = [(step, int(tour[step])) for step in ([0, period - 1] if len(crossings) else [0])]
    moved = [((step - origin) % len(tour), vertex) for step, vertex in pinned]
    if (known := with_images(turn, pattern, ends + moved)) is None:
        return None
    squares = board_graph.squares(list(known.values()))
    pins = {step: as_square(at) for step, at in zip(known, squares, strict=True) if step < period}
    part = anneal(Annealing(board_graph, pins, tour, rng, turn.images), rounds, budget)
    if part is None:
        return None
    steps = np.arange(period)
    for images in turn.images:
        tour[steps], steps = images[part], pattern[steps]
    return np.roll(tour, origin)
