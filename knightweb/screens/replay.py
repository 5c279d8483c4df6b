"""The Watch view: one or two real searches, step by step."""

from dataclasses import dataclass, replace
from itertools import islice
from math import isqrt
from typing import Any, NamedTuple

from knightweb.formats.links.address import Address
from knightweb.formats.notation import Notation
from knightweb.formats.scene import Scene
from knightweb.goals import goal_of, question_of
from knightweb.puzzle.edits import switch_goal
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.traces import ALGORITHMS_OF, Trace
from knightweb.screens.narration import Narrator, PathNarrator, Step, TourNarrator
from knightweb.screens.screen import SearchRequest
from knightweb.settings import Settings
from knightweb.workers.pool import Running

SECONDS_EACH = 2
STATES = {
    "queued": "in the queue",
    "done": "visited",
    "queued-back": "in the target's queue",
    "done-back": "visited from the target",
    "met": "where the search ends",
    "weighed": "onward moves",
    "stuck": "dead end",
    "undone": "undone",
}


class Lesson(NamedTuple):
    name: str
    cost: str
    pseudocode: tuple[str, str, str, str]


LESSONS = {
    "bfs": Lesson(
        "Breadth-first search",
        "Time O(n) and space O(n), for n squares.",
        (
            "put the start in a queue",
            "repeat: take the oldest square",
            "  add its unseen moves, one level on",
            "  if one is the target: stop",
        ),
    ),
    "bidirectional": Lesson(
        "Bidirectional BFS",
        "Time O(n) and space O(n). On a grid it visits a fraction of what BFS does, about half on "
        "a wide board, and not the square root.",
        (
            "put each end in its own queue",
            "a level of each in turn: take a square",
            "  add its unseen moves, one level on",
            "  if the other side has seen one: stop",
        ),
    ),
    "astar": Lesson(
        "A*",
        "Time O(n) and space O(n) at worst, and far less time where barriers are few.",
        (
            "put the start in a queue",
            "repeat: take the lowest level + estimate",
            "  add the moves that this reaches sooner",
            "stop when the target is taken",
        ),
    ),
    "backtracking": Lesson(
        "Backtracking",
        "Time O(8ⁿ) at worst and space O(n), for n squares.",
        (
            "move to the next untried square",
            "list its moves to unvisited squares",
            "if there are none: a dead end",
            "when all have been tried: undo",
        ),
    ),
    "warnsdorff": Lesson(
        "Warnsdorff's order",
        "Time O(n) when no move is undone, O(8ⁿ) at worst; space O(n).",
        (
            "move to the untried square with fewest exits",
            "count the onward moves of each of its moves",
            "if there are none: a dead end",
            "when all have been tried: undo",
        ),
    ),
}


@dataclass(frozen=True)
class Replay:
    lesson: Lesson
    legend: list[tuple[str, str]]
    scene: Scene  # before the first step
    counted: str
    totals: str
    steps: list[Step]

    @property
    def script(self) -> list[dict[str, Any]]:
        """The steps, for the page."""
        return [vars(step) for step in self.steps]


NARRATORS: dict[str, type[Narrator]] = {
    algorithm: narrator
    for narrator in (PathNarrator, TourNarrator)
    for algorithm in ALGORITHMS_OF[narrator.goal]
}


def _ending(trace: Trace, narrator: Narrator, last: Step) -> Step:
    if trace.route is None:
        return Step(f"Nothing is left to try: there is no {narrator.goal}.", -1, -1, [], last.count)
    places = [narrator.puzzle.board.place_of(square) for square in trace.route.tolist()]
    say = narrator.success(len(places))
    if narrator.puzzle.closed:
        places.append(places[0])
    return Step(say, -1, -1, [], last.count, last.queue, 0, places)


def _skip_to_end(trace: Trace, narrator: Narrator, shown: list[Step]) -> Step:
    """One step that stands for all that are not shown."""
    marks, count = narrator.outcome(trace)
    touched = {place for step in shown for place, _, _ in step.marks}
    wiped = [(place, "", "") for place in sorted(touched - {place for place, _, _ in marks})]
    ending = _ending(trace, narrator, shown[-1])
    say = f"Skip to the end of the search. {ending.say}"
    return replace(ending, say=say, marks=[*wiped, *marks], count=count, queue="")


def _stopped(last: Step) -> Step:
    say = f"The search went on, and was stopped undecided after {SECONDS_EACH} s."
    return Step(say, -1, last.here, [], last.count, last.queue, last.keep + len(last.draw))


def _totals(trace: Trace, narrator: Narrator) -> str:
    work = narrator.work(trace.totals)
    if not trace.finished:
        return f"Undecided when stopped after {SECONDS_EACH} s, with {work}."
    return f"In all: {work}; {'no' if trace.route is None else 'a'} {narrator.goal} found."


def _replay(puzzle: Puzzle, notation: Notation, trace: Trace, limit: int) -> Replay:
    narrator = NARRATORS[trace.algorithm](puzzle, notation, trace.algorithm)
    steps = list(islice(narrator.steps(trace.events.tolist()), limit + 1))
    cut, steps = len(steps) > limit, steps[:limit]
    if not trace.finished:
        steps.append(_stopped(steps[-1]))
    elif cut:
        steps.append(_skip_to_end(trace, narrator, steps))
    else:
        steps.append(_ending(trace, narrator, steps[-1]))
    states = {state for step in steps for _, state, _ in step.marks}
    legend = [(state, words) for state, words in STATES.items() if state in states]
    totals = _totals(trace, narrator)
    if cut:
        then = ", and then the end" if trace.finished else ""
        totals = f"{totals} The replay shows the first {limit:,} steps{then}."
    lesson = LESSONS[trace.algorithm]
    return Replay(
        lesson, legend, Scene(puzzle, notation, attacks=True), narrator.tally, totals, steps
    )


def chosen_run(address: Address) -> str:
    return address.view.run or goal_of(address.puzzle).first_lesson


def _searches(address: Address, settings: Settings) -> list[tuple[str, Puzzle]]:
    side = isqrt(settings.grid_squares)
    if max(address.puzzle.board.shape) > side:
        raise PuzzleError(f"A search can be watched on boards up to {side}×{side}.")
    return [
        (name, question_of(switch_goal(address.puzzle, NARRATORS[name].goal), settings))
        for name in (chosen_run(address), address.view.beside)
        if name
    ]


def can_watch(address: Address, settings: Settings) -> bool:
    try:
        return all(
            not (puzzle.stars or puzzle.symmetry) for _, puzzle in _searches(address, settings)
        )
    except PuzzleError:
        return False


def replays(address: Address, request: SearchRequest) -> Running[list[Replay]]:
    limit, found = request.settings.replay_steps, []
    # Enough to hold the whole of a path search, whose end is worked out from its events.
    recorded, request = max(limit, address.puzzle.board.size), request.within(SECONDS_EACH)
    for name, puzzle in _searches(address, request.settings):
        trace = yield from request.search("trace", puzzle, algorithm=name, steps=recorded)
        found.append(_replay(puzzle, address.notation, trace, limit))
    return found
