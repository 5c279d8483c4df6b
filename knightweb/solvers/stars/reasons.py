"""Which star cannot be reached, and why."""

import numpy as np

from knightweb.puzzle.board import Array, Mask, as_squares
from knightweb.puzzle.leaper import KNIGHT
from knightweb.puzzle.rules.enemies import PIECES
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.puzzle.wording import at, many, sentence, these
from knightweb.solvers.budget import Budget
from knightweb.solvers.stars.flooding import FAR, NOWHERE, flood
from knightweb.solvers.stars.hunt import Hunt, Stage


def widest_reach(hunt: Hunt, budget: Budget) -> tuple[Mask, int]:
    """All the places that the knight might ever land on, and the prey that it might capture."""
    captured = 0
    while True:
        budget.check()
        reach = flood(hunt.always_shut(captured), hunt.leaps, hunt.start, NOWHERE, NOWHERE) < FAR
        reached = sum(1 << stop for stop, place in enumerate(hunt.places) if reach[place])
        if reached & hunt.prey == captured:
            return reach, captured
        captured = reached & hunt.prey


def plain_obstacle(hunt: Hunt, budget: Budget) -> Reason | None:
    """What keeps the knight from a star or the target, whatever the order."""
    reach, captured = widest_reach(hunt, budget)
    shut = hunt.always_shut(captured)
    lasting = hunt.standing(captured)
    stops = range(len(hunt.places))
    # Prey that is out of reach is the cause of what it guards being so too.
    for stop in sorted(stops, key=lambda stop: bool(shut.flat[hunt.places[stop]])):
        if shut.flat[hunt.places[stop]]:
            return _shut_reason(hunt, stop, lasting, 0)
        if not reach[hunt.places[stop]]:
            return _fenced_in(hunt, stop, shut) or _out_of_reach(hunt, stop, hunt.start, reach)
    if hunt.puzzle.target is not None and hunt.shut(hunt.prey)[hunt.puzzle.target]:
        reason = _shut_reason(hunt, stops[-1], hunt.standing(hunt.prey), hunt.prey)
        message = f"Collecting the stars opens a line. {reason.message}"
        return Reason(reason.kind, message, reason.squares)
    return None


def why_not(hunt: Hunt, budget: Budget) -> Reason:
    """For a hunt that is known to have no route."""
    return plain_obstacle(hunt, budget) or _dead_end(hunt, budget)


def _dead_end(hunt: Hunt, budget: Budget) -> Reason:
    """Each stop might be reached, but not all in one route. Show where one try ends."""
    stage = hunt.first
    while legs := hunt.legs(stage):
        budget.check()
        stage = min(legs)[-1]
    reason = _stuck(hunt, stage)
    message = (
        "A complete search finds no route that does it all. Going always to the nearest star, "
        f"for one, ends on {at(hunt.square(stage.place))}. {reason.message}"
    )
    return Reason(Why.NO_ORDER, message, reason.squares)


def _stuck(hunt: Hunt, stage: Stage) -> Reason:
    stop = next(stop for stop in hunt.stops(stage) if not stage.collected >> stop & 1)
    shut = hunt.shut(stage.captured)
    if shut.flat[hunt.places[stop]]:
        return _shut_reason(hunt, stop, hunt.standing(stage.captured), stage.captured)
    reach = flood(shut, hunt.leaps, stage.place, NOWHERE, NOWHERE) < FAR
    return _out_of_reach(hunt, stop, stage.place, reach)


def _named(hunt: Hunt, stop: int) -> str:
    what = "star on" if stop < len(hunt.stars) else "target"
    return f"the {what} {at(hunt.square(hunt.places[stop]))}"


def _shut_reason(hunt: Hunt, stop: int, suspects: Mask, captured: int) -> Reason:
    square, name = hunt.square(hunt.places[stop]), sentence(_named(hunt, stop))
    if not hunt.board.is_open(square):
        return Reason(Why.ON_BARRIER, f"{name} is under a barrier.", as_squares([square]))
    for enemy in np.flatnonzero(suspects).tolist():
        row, col, piece = hunt.puzzle.enemies[enemy]
        has_star = hunt.enemy_bits[enemy]
        if (row, col) == square and not has_star:
            message = f"{name} holds a {PIECES[piece]}, which has no star and cannot be captured."
            return Reason(Why.GUARDED, message, as_squares([square]))
        if hunt.attacks_of(enemy, captured)[square]:
            safe = "cannot be captured first" if has_star else "has no star and cannot be captured"
            message = (
                f"{name} is attacked by the {PIECES[piece]} on {at((row, col))}, which {safe}."
            )
            return Reason(Why.GUARDED, message, as_squares([square, (row, col)]))
    raise AssertionError(f"Nothing shuts {square}.")


def _fenced_in(hunt: Hunt, stop: int, shut: Mask) -> Reason | None:
    ways_in = hunt.puzzle.moves_from(hunt.square(hunt.places[stop]))
    if not ways_in or not all(shut[square] for square in ways_in):
        return None
    square = hunt.square(hunt.places[stop])
    if (*square, "n") in hunt.puzzle.enemies and hunt.puzzle.leaper == KNIGHT:
        message = (
            f"The enemy knight on {at(square)} can never be taken: it attacks every square from "
            "which yours could take it."
        )
        return Reason(Why.GUARDED, message, as_squares(ways_in))
    message = (
        f"The only ways to {_named(hunt, stop)} are from {these(ways_in)}, "
        "which enemies hold or attack."
    )
    return Reason(Why.GUARDED, message, as_squares(ways_in))


def _out_of_reach(hunt: Hunt, stop: int, origin: int, reach: Array) -> Reason:
    squares = hunt.board.squares_at(np.flatnonzero(reach))
    piece = f"From {at(hunt.square(origin))} the {hunt.puzzle.leaper.name}"
    safely = " safely" if hunt.puzzle.enemies else ""
    if len(squares) == 1:
        message = f"{piece} cannot{safely} move at all, so it never reaches {_named(hunt, stop)}."
    else:
        marked = many(len(squares), "marked square")
        message = f"{piece} can{safely} reach only the {marked}, and not {_named(hunt, stop)}."
    return Reason(Why.UNREACHABLE, message, squares)
