"""A tour puzzle as the engine sees it: a graph with colours and ends."""

import numpy as np

from knightweb.puzzle.board import Array, Square, Squares, as_squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.solvers.tours.graph import graph_of, regions, two_colours


class BoardGraph:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.closed = puzzle.closed
        self.places = np.flatnonzero(~puzzle.board.barriers)
        self.count = len(self.places)
        self.graph = graph_of(puzzle)
        self.ends = [self.vertex(square) for square in puzzle.ends.values()]
        self.region, distance = regions(self.graph, self.ends[0] if self.ends else 0)
        colour = two_colours(self.graph, distance)
        if colour is None:  # the cover and most reasons would then give false proofs
            raise AssertionError("A graph's moves must all change colour.")
        self.colour: Array = colour
        if 2 * np.count_nonzero(self.colour) > self.count:
            self.colour ^= 1  # colour 0 is never the rarer
        self.surplus = self.count - 2 * int(np.count_nonzero(self.colour))

    def vertex(self, square: Square) -> int:
        return int(self.places.searchsorted(self.puzzle.board.place_of(square)))

    def vertices(self, squares: Squares) -> Array:
        return self.places.searchsorted(self.puzzle.board.places_of(squares))

    def squares(self, vertices: Array | list[int]) -> Squares:
        return self.puzzle.board.squares_at(self.places[vertices])

    def end_colours(self) -> tuple[int, int]:
        """The colours on which an open tour's two ends must lie."""
        return (0, 0) if self.surplus else (0, 1)

    def reason(self, kind: Why, message: str, vertices: Array | list[int]) -> Reason:
        return Reason(kind, message, as_squares(self.squares(vertices)))
