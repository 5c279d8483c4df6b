"""The moves that squares of one colour need and are offered, in sums that a reader can check."""

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.puzzle.wording import at, listed, many, sentence, these
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.graph import tails

MOST_NAMED = 6  # squares that are not marked, and so can be found only by name


def colouring(board_graph: BoardGraph) -> str:
    """Words to begin with, if the colours that a reason counts are not the chessboard's."""
    leaper = board_graph.puzzle.leaper
    if (leaper.short + leaper.long) % 2:
        return ""
    return f"Recolour the squares so that the {leaper.name} changes colour at every move. "


class Sums:
    def __init__(self, board_graph: BoardGraph, members: Array) -> None:
        self._board_graph, self.members = board_graph, members
        self._ends = [] if board_graph.closed else board_graph.ends
        self._colour = int(board_graph.colour[members[0]])
        inside = np.zeros(board_graph.count, np.bool_)
        inside[members] = True
        self._links = np.bincount(
            board_graph.graph.to[inside[tails(board_graph.graph)]], minlength=board_graph.count
        )
        self.givers = np.flatnonzero(self._links)
        self._fixed_inside = [end for end in self._ends if inside[end]]
        self._fixed_alike = [end for end in self._ends if board_graph.colour[end] == self._colour]
        alike = 0 if board_graph.closed else board_graph.end_colours().count(self._colour)
        self.ends = min(alike - len(self._fixed_alike) + len(self._fixed_inside), len(members))
        self.need = 2 * len(members) - self.ends
        room = np.full(board_graph.count, 2)
        room[self._ends] = 1
        self._given = np.minimum(self._links, room)
        self.supply = int(self._given.sum())

    def _named(self, vertices: Array | list[int], noun: str = "square") -> str:
        if len(vertices) > MOST_NAMED:
            return many(len(vertices), noun)
        return listed([at(square) for square in self._board_graph.squares(vertices)])

    @property
    def givers_named(self) -> str:
        return self._named(self.givers, "other square")

    def need_in_words(self) -> str:
        named, count = these(self._board_graph.squares(self.members)), len(self.members)
        if count == 1:
            words = f"{named} needs 2 moves, one in and one out."
        else:
            words = f"{named} need one move in and one out: {count:,} × 2 = {2 * count:,}."
        if self._board_graph.closed:
            return sentence(words)
        return f"{sentence(words)} {self._ends_in_words()}"

    def _ends_in_words(self) -> str:
        if not self.ends:
            subject = "It cannot" if len(self.members) == 1 else "None of them can"
            return f"{subject} be an end of the tour, since {self._where_ends_are()}."
        left = f"That leaves {2 * len(self.members):,} − {self.ends} = {self.need:,}."
        if self.ends == len(self._fixed_inside):
            among = (
                f"{self._named(self._fixed_inside)} {'is one' if self.ends == 1 else 'are ends'}"
            )
        else:
            among = f"at most {'one' if self.ends == 1 else 'two'} of them can be an end"
        if self.ends == 2:
            return f"An end of the tour needs one move fewer, and {among}. {left}"
        if self._fixed_inside:
            among += ", but no other can be"
        why = self._where_ends_are()
        return f"An end of the tour needs one move fewer, and {among}, since {why}. {left}"

    def _where_ends_are(self) -> str:
        """Why no more of the members can be ends."""
        board_graph = self._board_graph
        if len(self._ends) == 2:
            return f"the ends are {self._named(self._ends)}"
        count = board_graph.count
        tour = f"a tour of {count:,} squares changes colour {count - 1:,} times"
        if board_graph.surplus and self._colour:
            return f"{tour}, and so begins and ends on the commoner colour, which is the other one"
        if board_graph.surplus:
            return f"one of the two ends is {self._named(self._ends)}"
        if self._fixed_alike:
            end = self._named(self._fixed_alike)
            return f"{tour}, and so has just one end on this colour, which is {end}"
        return f"{tour}, and so has just one end on this colour"

    def supply_in_words(self) -> str:
        if len(self.members) == 1:
            return f"But its only move is to {self.givers_named}."
        twos = np.flatnonzero(self._given == 2)
        ones = np.flatnonzero(self._links == 1)
        ends = np.flatnonzero((self._links > 1) & (self._given == 1))
        shares = [
            (twos, 2, "as a tour makes just two moves at a square"),
            (ones, 1, "which can reach only one of them"),
            (ends, 1, "where the tour begins or ends"),
        ]
        parts = [
            f"{moves}{' each' if len(givers) > 1 else ''} from {self._named(givers)}, {why}"
            for givers, moves, why in shares
            if len(givers)
        ]
        return f"But the squares they can reach give only {self.supply:,}: {'; '.join(parts)}."
