"""Which guess the complete search makes next.

It looks for the place with the fewest choices for the contradictions met there so far, so that
it fails early. A place is a vertex that needs a step, or a step beside a settled one.
"""

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.kernels import inline_kernel, no_alloc_kernel, roll
from knightweb.solvers.tours.clues.sheet import StepSheet, arcs_of, count_steps, nth_step
from knightweb.solvers.tours.clues.step_sets import may_be
from knightweb.solvers.tours.graph import NOBODY

JITTER = 4  # a count is scaled by 4 to 7 at random, so that restarts go different ways


@inline_kernel
def _tightest_vertex(sheet: StepSheet, options: Array) -> tuple[int, float]:
    best, least = NOBODY, np.inf
    for vertex in range(len(sheet.can)):
        score = options[vertex] / sheet.blame[vertex]
        if options[vertex] > 1 and score < least:
            best, least = vertex, score
    return best, least


@inline_kernel
def _extension(sheet: StepSheet, options: Array, settled: int, step: int) -> tuple[int, float]:
    """The neighbour to try for this step, which has the fewest other chances, and a score."""
    best, fewest = NOBODY, np.inf
    choices = blame = 0
    for arc in arcs_of(sheet, settled):
        there = sheet.graph.to[arc]
        if options[there] > 1 and may_be(sheet.can, there, step):
            choices += 1
            blame += sheet.blame[there]
            chances = options[there] * (JITTER + roll(sheet.rng, JITTER))
            if chances < fewest:
                best, fewest = there, chances
    if best == NOBODY:
        return NOBODY, np.inf
    return best, choices * choices / blame  # the choices, over their mean blame


@no_alloc_kernel
def next_guess(sheet: StepSheet) -> tuple[int, int]:
    """A vertex and a step for it. The vertex is NOBODY when all are settled."""
    count, options = len(sheet.can), sheet.scratch[0]
    for vertex in range(count):
        options[vertex] = count_steps(sheet, vertex)
    best, least = _tightest_vertex(sheet, options)
    if best == NOBODY:
        return NOBODY, NOBODY
    best_step = NOBODY
    for vertex in range(count):
        if options[vertex] > 1:
            continue
        own_step = nth_step(sheet, vertex, 0)
        for step in (own_step - 1, own_step + 1):
            if 0 <= step < count:
                onward, score = _extension(sheet, options, vertex, step)
                if score < least:
                    best, best_step, least = onward, step, score
    if best_step == NOBODY:
        best_step = nth_step(sheet, best, roll(sheet.rng, options[best]))
    return best, best_step
