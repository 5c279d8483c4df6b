"""The record of a search's own steps, for replaying."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:  # the command line reads the names below before NumPy is loaded
    from knightweb.puzzle.board import Array

# An event is (what, place, number). A place is a square's index in reading order.
EXPAND = 0  # take a square off the queue; number is its distance
DISCOVER = 1  # put a square on the queue; number is its distance
EXPAND_BACK = 2  # the same two, from the target's side
DISCOVER_BACK = 3
MEET = 4  # the search is over; number is the length of the path
ESTIMATE = 5  # A*'s total for the square about to be discovered
ADVANCE = 6  # the knight moves here; number is the step
RETREAT = 7  # the knight takes this square back
WEIGH = 8  # number is how many onward moves this candidate has
DEAD_END = 9
EVENT_KINDS = 10

PathAlgorithm = Literal["bfs", "bidirectional", "astar"]
TourAlgorithm = Literal["backtracking", "warnsdorff"]
PATH_ALGORITHMS: tuple[str, ...] = get_args(PathAlgorithm)
TOUR_ALGORITHMS: tuple[str, ...] = get_args(TourAlgorithm)
ALGORITHMS_OF = {"path": PATH_ALGORITHMS, "tour": TOUR_ALGORITHMS}


@dataclass(frozen=True, eq=False)
class Trace:
    algorithm: str
    events: "Array"  # the first ones only
    totals: list[int]  # of each kind, over the whole search
    route: "Array | None"
    finished: bool  # False if it ran out of time
    depths: list[int]  # of a search that backs up, evenly over the whole of it
