"""Turn a solver's recorded events into steps that a person can follow. No search runs here."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field

from knightweb.formats.notation import Notation
from knightweb.puzzle import traces as event
from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.puzzle.traces import Trace
from knightweb.puzzle.wording import listed, many

QUEUE_SHOWN = 6
TAKING = (event.EXPAND, event.EXPAND_BACK)

Event = list[int]
Mark = tuple[int, str, str]  # (place, state, label)
QUEUED, DONE = ("queued", "queued-back"), ("done", "done-back")  # by side
STATE_AFTER = {
    event.DISCOVER: "queued",
    event.EXPAND: "done",
    event.DISCOVER_BACK: "queued-back",
    event.EXPAND_BACK: "done-back",
}


@dataclass
class Step:
    say: str
    line: int  # of the pseudocode
    here: int  # a place, or -1
    marks: list[Mark] = field(default_factory=list)
    count: int = 0
    queue: str = ""
    keep: int = 0  # how much of the line drawn so far stays
    draw: list[int] = field(default_factory=list)  # and the places added to it


class Narrator(ABC):
    goal: GoalName
    tally: str  # what a step's count is of

    def __init__(self, puzzle: Puzzle, notation: Notation, algorithm: str) -> None:
        self.puzzle, self.notation, self.algorithm = puzzle, notation, algorithm

    @abstractmethod
    def steps(self, events: list[Event]) -> Iterator[Step]: ...

    @abstractmethod
    def outcome(self, trace: Trace) -> tuple[list[Mark], int]:
        """The marks and the count at the search's end, for a replay that skips to it."""

    @abstractmethod
    def work(self, totals: list[int]) -> str: ...

    @abstractmethod
    def success(self, squares: int) -> str: ...

    def name(self, place: int) -> str:
        return self.notation.square(divmod(place, self.puzzle.board.cols))


def _grouped(events: list[Event], leaders: tuple[int, ...]) -> Iterator[tuple[Event, list[Event]]]:
    """Each leading event with those that follow from it."""
    starts = [index for index, (what, _, _) in enumerate(events) if what in leaders]
    for begin, end in zip(starts, [*starts[1:], len(events)], strict=False):
        yield events[begin], events[begin + 1 : end]


class PathNarrator(Narrator):
    goal = "path"
    tally = "Squares visited"

    def __init__(self, puzzle: Puzzle, notation: Notation, algorithm: str) -> None:
        super().__init__(puzzle, notation, algorithm)
        start, target = map(puzzle.board.place_of, puzzle.path_ends())
        # For each side, place -> A*'s total, in order of arrival.
        self.queues: list[dict[int, int]] = [{start: 0}]
        if algorithm == "bidirectional":
            self.queues.append({target: 0})
        self.taken_at: dict[int, int] = {}
        self.visited = 0

    def outcome(self, trace: Trace) -> tuple[list[Mark], int]:
        marks: dict[int, Mark] = {}
        for (what, here, moves), rest in _grouped(trace.events.tolist(), TAKING):
            for kind, place, number in [(what, here, moves), *rest]:
                if kind in STATE_AFTER:
                    marks[place] = (place, STATE_AFTER[kind], str(number))
                elif kind == event.MEET:
                    marks[place] = (place, "met", str(moves + (place != here)))
        return list(marks.values()), sum(trace.totals[kind] for kind in TAKING)

    def work(self, totals: list[int]) -> str:
        return f"{many(totals[event.EXPAND] + totals[event.EXPAND_BACK], 'square')} visited"

    def success(self, squares: int) -> str:
        return f"Follow the levels back for the path, of {many(squares - 1, 'move')}."

    def _step(self, say: str, line: int, here: int, marks: list[Mark]) -> Step:
        return Step(say, line, here, marks, self.visited, "\n".join(self._queue_words()))

    def _queue_words(self) -> Iterator[str]:
        titles = ["Queue"] if len(self.queues) == 1 else ["From the start", "From the target"]
        for title, queue in zip(titles, self.queues, strict=True):
            order = list(queue)
            if self.algorithm == "astar":  # the lowest total first; the search broke the ties
                order.sort(key=lambda place: (queue[place], self.taken_at.get(place, math.inf)))
            names = [self.name(place) for place in order[:QUEUE_SHOWN]]
            more = f" and {len(queue) - len(names)} more" if len(queue) > len(names) else ""
            yield f"{title}: {' '.join(names) or 'empty'}{more}"

    def steps(self, events: list[Event]) -> Iterator[Step]:
        self.taken_at = {e[1]: index for index, e in enumerate(events) if e[0] == event.EXPAND}
        marks = [(next(iter(queue)), QUEUED[side], "0") for side, queue in enumerate(self.queues)]
        both = ", and the target in a queue of its own" if len(self.queues) > 1 else ""
        yield self._step(f"Put the start in the queue{both}.", 0, -1, marks)
        for (what, here, moves), rest in _grouped(events, TAKING):
            side = int(what == event.EXPAND_BACK)
            yield self._take(side, here, moves)
            meetings = [e for e in rest if e[0] == event.MEET]
            if not meetings or len(rest) > 1:
                yield self._spread(side, here, rest)
            for _, place, length in meetings:
                arrival = (
                    "The two sides meet on" if len(self.queues) > 1 else "The search has reached"
                )
                say = (
                    f"{arrival} {self.name(place)}: the shortest path takes {many(length, 'move')}."
                )
                level = moves + (place != here)
                yield self._step(say, 3, place, [(place, "met", str(level))])

    def _take(self, side: int, here: int, moves: int) -> Step:
        total = self.queues[side].pop(here)
        self.visited += 1
        origin = "target" if side else "start"
        say = f"Take {self.name(here)}, {many(moves, 'move')} from the {origin}"
        if self.algorithm == "astar" and moves:
            say += f" and at least {total - moves} from the target; no total is below {total}"
        return self._step(f"{say}.", 1, here, [(here, DONE[side], str(moves))])

    def _spread(self, side: int, here: int, events: list[Event]) -> Step:
        totals = {place: total for what, place, total in events if what == event.ESTIMATE}
        found = [e for e in events if e[0] in (event.DISCOVER, event.DISCOVER_BACK)]
        for _, place, _ in found:
            self.queues[side].pop(place, None)
            self.queues[side][place] = totals.get(place, 0)
        say = f"{self.name(here)} leads nowhere new."
        if found:
            names = listed([self.name(place) for _, place, _ in found])
            say = f"Add {names} to the queue, at level {found[0][2]}."
        marks = [(place, QUEUED[side], str(moves)) for _, place, moves in found]
        return self._step(say, 2, here, marks)


class TourNarrator(Narrator):
    goal = "tour"
    tally = "Moves undone"

    def outcome(self, trace: Trace) -> tuple[list[Mark], int]:
        tour = [] if trace.route is None else trace.route.tolist()
        marks = [
            (self.puzzle.board.place_of(square), "done", str(number))
            for number, square in enumerate(tour, self.notation.first)
        ]
        return marks, trace.totals[event.RETREAT]

    def work(self, totals: list[int]) -> str:
        return f"{many(totals[event.ADVANCE], 'move')} tried and {totals[event.RETREAT]:,} undone"

    def success(self, squares: int) -> str:
        return "Every square is visited: that is a tour."

    def steps(self, events: list[Event]) -> Iterator[Step]:
        yield Step("Begin with no square visited.", 0, -1)
        route: list[int] = []
        weighed: list[Mark] = []
        undone = 0
        for (what, here, step), rest in _grouped(events, (event.ADVANCE, event.RETREAT)):
            name, number = self.name(here), step + self.notation.first
            wiped, weighed = [(place, "", "") for place, _, _ in weighed], []
            if what == event.RETREAT:
                route.pop()
                undone += 1
                say = f"Every move from {name} has failed, so undo it."
                back = route[-1] if route else -1
                yield Step(say, 3, back, [*wiped, (here, "undone", "")], undone, keep=step)
                continue
            route.append(here)
            marks = [*wiped, (here, "done", str(number))]
            say = f"{'Try' if step else 'Begin on'} {name} as step {number}."
            yield Step(say, 0, here, marks, undone, keep=step, draw=[here])
            weights = [(place, moves) for kind, place, moves in rest if kind == event.WEIGH]
            if weights:
                weighed = [(place, "weighed", str(moves)) for place, moves in weights]
                counts = listed([f"{self.name(place)} has {moves}" for place, moves in weights])
                yield Step(
                    f"Count the onward moves: {counts}.", 1, here, weighed, undone, keep=step + 1
                )
            if any(kind == event.DEAD_END for kind, _, _ in rest):
                last = step + 1 == self.puzzle.board.open_count
                why = "it is not a move from the first square" if last else "it has no move left"
                stuck = [(here, "stuck", str(number))]
                yield Step(f"{name} is a dead end: {why}.", 2, here, stuck, undone, keep=step + 1)
