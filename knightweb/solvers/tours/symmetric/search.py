"""Every symmetric tour that keeps some pins, by backtracking. It serves clues and counting.

A pattern says, for each step, which step holds the image of its vertex. Choosing one step's
vertex therefore fills in two or four.
"""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import (
    EXHAUSTED,
    FOUND,
    PAUSED,
    inline_kernel,
    kernel,
    no_alloc_kernel,
    resume,
)
from knightweb.solvers.tours.backtracking import queue_move
from knightweb.solvers.tours.graph import MOST_MOVES, NOBODY, Graph, regions
from knightweb.solvers.tours.symmetric.turning import Pinned, Turn

SLICE = 50_000


class Guessing(NamedTuple):
    """Steps are counted from a pinned one, so the step before a guess is always filled."""

    graph: Graph
    images: Array
    pattern: Array
    route: Array  # by step
    step_of: Array  # by vertex
    guesses: Array  # the steps to choose, in order
    goals: Array  # for each guess, the next pinned step
    goal_rows: Array  # and that step's row in `distances`
    distances: Array
    untried: Array  # for each guess, the vertices not yet tried, the most promising last
    untried_count: Array
    depth: Array
    found: Array


@inline_kernel
def _fill(state: Guessing, step: int, vertex: int) -> None:
    for times in range(len(state.images)):
        state.route[step] = state.images[times, vertex]
        state.step_of[state.route[step]] = step
        step = state.pattern[step]


@inline_kernel
def _clear(state: Guessing, step: int) -> None:
    for _ in range(len(state.images)):
        state.step_of[state.route[step]] = NOBODY
        state.route[step] = NOBODY
        step = state.pattern[step]


@inline_kernel
def _wants_a_move(state: Guessing, vertex: int) -> bool:
    step = state.step_of[vertex]
    if step == NOBODY:
        return True
    before, after = state.route[step - 1], state.route[step + 1 - len(state.route)]
    return bool(before == NOBODY or after == NOBODY)


@inline_kernel
def _ways(state: Guessing, vertex: int) -> int:
    ways = 0
    for arc in range(state.graph.first[vertex], state.graph.first[vertex + 1]):
        if _wants_a_move(state, state.graph.to[arc]):
            ways += 1
    return ways


@no_alloc_kernel
def _strands_a_neighbour(state: Guessing, vertex: int) -> bool:
    for arc in range(state.graph.first[vertex], state.graph.first[vertex + 1]):
        there = state.graph.to[arc]
        needs = 2 if state.step_of[there] == NOBODY else 1
        if _wants_a_move(state, there) and _ways(state, there) < needs:
            return True
    return False


@no_alloc_kernel
def _list_choices(state: Guessing, depth: int, ways: Array) -> None:
    """The free neighbours that are near enough to the next pin, in Warnsdorff's order."""
    step, listed = state.guesses[depth], 0
    previous = state.route[step - 1]
    distance = state.distances[state.goal_rows[depth]]
    for arc in range(state.graph.first[previous], state.graph.first[previous + 1]):
        there = state.graph.to[arc]
        if state.step_of[there] != NOBODY or distance[there] > state.goals[depth] - step:
            continue
        queue_move(state.untried[depth], ways, listed, there, _ways(state, there))
        listed += 1
    state.untried_count[depth] = listed


@kernel
def _advance(state: Guessing, stop_at_a_tour: bool) -> int:
    ways = np.empty(MOST_MOVES, np.int64)
    for _ in range(SLICE):
        depth = state.depth[0]
        if depth < 0:
            return EXHAUSTED
        step = state.guesses[depth]
        if state.route[step] == NOBODY:
            _list_choices(state, depth, ways)
        else:
            _clear(state, step)
        if not _choose(state, depth):
            state.depth[0] -= 1
        elif depth + 1 < len(state.guesses):
            state.depth[0] += 1
        else:
            state.found[0] += 1
            if stop_at_a_tour:
                return FOUND
    return PAUSED


@no_alloc_kernel
def _choose(state: Guessing, depth: int) -> bool:
    """Fill in the next untried vertex that strands no other, if there is one."""
    step = state.guesses[depth]
    while state.untried_count[depth] > 0:
        state.untried_count[depth] -= 1
        _fill(state, step, state.untried[depth, state.untried_count[depth]])
        if not _strands_a_neighbour(state, state.route[step - 1]):
            return True
        _clear(state, step)
    return False


def _patterns(turn: Turn, budget: Budget) -> Iterator[tuple[Array, Pinned]]:
    """Each way that the turn can move a tour's steps, with the pins that it brings."""
    count = turn.board_graph.count
    steps = np.arange(count)
    if turn.may_advance():
        for shift in sorted({turn.period, count - turn.period}):
            yield (steps + shift) % count, []
    if turn.may_reverse():
        for step in range(turn.period):  # the moves into it and its opposite cross the centre
            budget.check()
            for near, far in permutations(turn.across_centre().tolist(), 2):
                yield (2 * step - 1 - steps) % count, [(step, near), (step + turn.period, far)]


def with_images(turn: Turn, pattern: Array, pinned: Pinned) -> dict[int, int] | None:
    """The vertex at each pinned step and its images, in order; None if they clash."""
    known: dict[int, int] = {}
    for step, vertex in pinned:
        for image in turn.images[:, vertex].tolist():
            if known.setdefault(step, image) != image:
                return None
            step = int(pattern[step])
    return dict(sorted(known.items())) if len(set(known.values())) == len(known) else None


def _guessing(turn: Turn, pattern: Array, known: dict[int, int], budget: Budget) -> Guessing | None:
    """None if two pins are too far apart, or on the wrong colours. Step 0 must be known."""
    graph, count = turn.board_graph.graph, turn.board_graph.count
    route, step_of = np.full((2, count), NOBODY, np.int32)
    for step, vertex in known.items():
        route[step], step_of[vertex] = vertex, step
    filled = route != NOBODY
    guesses, goals, goal_rows = [], [], []
    distances: list[Array] = []
    for step, goal in zip(known, [*list(known)[1:], count], strict=True):
        budget.check()
        _, distance = regions(graph, known[goal % count])
        spare = goal - step - distance[known[step]]
        if spare < 0 or spare % 2:
            return None
        for guess in range(step + 1, goal):
            if not filled[guess]:
                filled[_orbit(pattern, guess, turn.order)] = True
                guesses.append(guess)
                goals.append(goal)
                goal_rows.append(len(distances))
        if goals and goals[-1] == goal:
            distances.append(distance)
            budget.claim(2 * len(distances) * distance.nbytes)
    return Guessing(
        graph,
        turn.images,
        pattern,
        route,
        step_of,
        np.array(guesses, np.int32),
        np.array(goals, np.int32),
        np.array(goal_rows, np.int32),
        np.array(distances, np.int32).reshape(-1, count),
        untried=np.zeros((len(guesses), MOST_MOVES), np.int32),
        untried_count=np.zeros(len(guesses), np.int32),
        depth=np.zeros(1, np.int64),
        found=np.zeros(1, np.int64),
    )


def _orbit(pattern: Array, step: int, order: int) -> list[int]:
    steps = [step]
    while len(steps) < order:
        steps.append(pattern[steps[-1]])
    return steps


def _guessings(turn: Turn, pinned: Pinned, budget: Budget) -> Iterator[Guessing]:
    count, origin = turn.board_graph.count, pinned[0][0]
    from_origin = [((step - origin) % count, vertex) for step, vertex in pinned]
    for pattern, centre in _patterns(turn, budget):
        known = with_images(turn, pattern, from_origin + centre)
        if known is not None and (state := _guessing(turn, pattern, known, budget)):
            yield state


def slices_through(turn: Turn, pinned: Pinned, budget: Budget) -> Iterator[Array | None]:
    """Each tour, and None after each slice of work that found none. There must be a pin."""
    budget.check("Searching the symmetric tours")
    for state in _guessings(turn, pinned, budget):
        if not len(state.guesses):
            yield np.roll(state.route, pinned[0][0])
            continue
        while (outcome := _advance(state, True)) != EXHAUSTED:
            budget.check()
            yield np.roll(state.route, pinned[0][0]) if outcome == FOUND else None


def count_through(turn: Turn, pinned: Pinned, budget: Budget) -> int:
    count = 0
    for state in _guessings(turn, pinned, budget):
        if not len(state.guesses):
            count += 1
            continue
        resume(partial(_advance, state, False), budget, "Counting the symmetric tours one by one")
        count += int(state.found[0])
    return count
