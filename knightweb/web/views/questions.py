"""The Solve view's questions. Each runs a search and returns the screen that answers it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from knightweb.formats.scene import Scene, Tint, tinted
from knightweb.puzzle.board import as_squares
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.findings import START_NO, START_UNKNOWN, START_YES
from knightweb.puzzle.model import Kind, Puzzle
from knightweb.puzzle.verdicts import Reason
from knightweb.puzzle.wording import at, many, nth
from knightweb.service import searches
from knightweb.service.replies import what_was_counted
from knightweb.service.requests import require_askable
from knightweb.web.context import Running, settings
from knightweb.web.views.editor import bare, verdict_screen
from knightweb.web.views.links import play_and_print
from knightweb.web.views.screen import Action, Asking, Banner, Screen, State

RINGS = 5
TIDY = Action("Remove spare clues", ask={"task": "remove_clues"})


def posed(state: State, kind: Kind) -> Puzzle:
    puzzle = state.address.posed(kind)
    if kind == "path" and len(puzzle.ends) < 2:
        missing = "start" if puzzle.start is None else "target"
        raise PuzzleError(
            f"A path needs a {missing}. Choose the {missing.title()} tool, then a square."
        )
    require_askable(puzzle, kind, settings())
    return puzzle


def _path(state: State, asking: Asking) -> Running[Screen]:
    verdict = yield from asking.run(searches.path, posed(state, "path"), "auto")
    return verdict_screen(state, "path", verdict)


def _tour(state: State, asking: Asking) -> Running[Screen]:
    puzzle = posed(state, "tour")
    verdict = yield from asking.run(searches.tour, puzzle, "auto", state.address.view.seed)
    screen = verdict_screen(state, "tour", verdict)
    if isinstance(verdict, Reason) and puzzle.board.size <= settings().grid_squares:
        return replace(screen, fixes=partial(searches.fixes, puzzle, verdict))
    return screen


def _distances(state: State, asking: Asking) -> Running[Screen]:
    puzzle, notation = state.address.puzzle, state.address.notation
    if puzzle.start is None:
        raise PuzzleError("Distances need a start. Choose the Start tool, then a square.")
    distance = yield from asking.run(searches.distances, puzzle)
    farthest = int(distance.max())
    band = farthest // RINGS + 1
    lost = (distance < 0) & ~puzzle.board.barriers
    tints = np.where(distance >= 0, Tint.RING0 + distance // band, lost * Tint.UNREACHABLE)
    bands = [(low, min(low + band - 1, farthest)) for low in range(0, farthest + 1, band)]
    legend = [
        (Tint(Tint.RING0 + ring), str(low) if low == high else f"{low}–{high}")
        for ring, (low, high) in enumerate(bands)
    ] + [(Tint.UNREACHABLE, "unreachable")] * bool(lost.any())
    headline = f"The farthest square is {many(farthest, 'move')} from the start."
    detail = f"{many(int(lost.sum()), 'square')} cannot be reached." if lost.any() else ""
    scene = Scene(puzzle, notation, tints=tints.astype(np.uint8), numbers=distance)
    return Screen(state, scene, Banner("found", headline, detail, legend=legend))


def _routes(state: State, asking: Asking) -> Running[Screen]:
    puzzle, notation, index = posed(state, "path"), state.address.notation, state.address.view.route
    routes = yield from asking.run(searches.routes, puzzle, index)
    if not routes.count:
        return (yield from _path(state, asking))
    index, cycle = index % routes.count, min(routes.count, 10**18)
    steps = [
        Action(label, f"view route={(index + way) % cycle}")
        for label, way in (("Previous", -1), ("Next", 1))
    ]
    banner = Banner(
        "found",
        f"There {'is' if routes.count == 1 else 'are'} {many(routes.count, 'shortest route')}.",
        f"This is number {index + 1:,}, of {many(len(routes.route) - 1, 'move')}.",
        steps * (routes.count > 1),
        [(Tint.USED, f"{many(len(routes.squares), 'square')} on some shortest route")],
        notation.route(routes.route),
    )
    tints = tinted(puzzle.board, (routes.squares, Tint.USED))
    return Screen(state, Scene(state.address.puzzle, notation, "path", routes.route, tints), banner)


def _starts(state: State, asking: Asking) -> Running[Screen]:
    puzzle = posed(state, "tour")
    known = yield from asking.run(searches.starts, puzzle)
    tints, legend, counts = np.zeros(known.shape, np.uint8), [], {}
    for value, tint, words in (
        (START_YES, Tint.YES, "a tour starts here"),
        (START_NO, Tint.NO, "none does"),
        (START_UNKNOWN, Tint.UNKNOWN, "undecided in the time"),
    ):
        squares = (known == value) & ~puzzle.board.barriers
        tints[squares], counts[value] = tint, int(squares.sum())
        legend += [(tint, words)] * bool(counts[value])
    unsure = counts[START_UNKNOWN]
    headline = (
        f"A tour can start from {'at least ' * bool(unsure)}{counts[START_YES]:,} "
        f"of the {many(puzzle.board.open_count, 'square')}."
    )
    banner = Banner("undecided" if unsure else "found", headline, legend=legend)
    return Screen(state, Scene(state.address.puzzle, state.address.notation, tints=tints), banner)


def _count(state: State, asking: Asking) -> Running[Screen]:
    puzzle = posed(state, "tour")
    count = yield from asking.run(searches.count, puzzle, "tour")
    headline = (
        f"There {'is' if count == 1 else 'are'} {many(count, 'closed ' * puzzle.closed + 'tour')}."
    )
    every = [Action("Count from any start", "view free=1")] * bool(puzzle.start)
    return bare(state, Banner("found", headline, what_was_counted(puzzle, "tour"), every))


def _unique(state: State, asking: Asking) -> Running[Screen]:
    puzzle, notation = posed(state, "tour"), state.address.notation
    tours = yield from asking.run(searches.solutions, puzzle)
    if isinstance(tours, Reason):
        return verdict_screen(state, "tour", tours)
    scene = Scene(state.address.puzzle, notation, "tour", tours[0], closes=puzzle.closed)
    if len(tours) == 1:
        actions = [TIDY] * bool(puzzle.clues) + play_and_print(state.address, "tour")
        return Screen(state, scene, Banner("found", "There is exactly one tour.", actions=actions))
    one, other = tours
    step = int((one != other).any(axis=1).argmax())
    moves = np.stack([other[:-1], other[1:]], axis=1)
    steps = scene.steps[moves[..., 0], moves[..., 1]]
    scene = replace(
        scene,
        tints=tinted(puzzle.board, (np.stack([one[step], other[step]]), Tint.MARKED)),
        other_moves=as_squares(moves[np.abs(steps[:, 0] - steps[:, 1]) != 1]),
    )
    banner = Banner(
        "undecided",
        "There is more than one tour.",
        notation.say(
            f"At step {nth(step)} one is on {at(one[step])} and another on {at(other[step])}. "
            "The other's own moves are dashed."
        ),
        [Action("Add clues until it is unique", ask={"task": "add_clues"})],
        [(Tint.MARKED, "where they first differ")],
    )
    return Screen(state, scene, banner)


QUESTIONS: dict[str, Callable[[State, Asking], Running[Screen]]] = {
    "path": _path,
    "tour": _tour,
    "distances": _distances,
    "routes": _routes,
    "starts": _starts,
    "count": _count,
    "unique": _unique,
}
