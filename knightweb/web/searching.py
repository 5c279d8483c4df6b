"""The routes that run a search for the page, and stream its progress and then its answer."""

import logging
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from flask import Blueprint, Response, render_template, request, stream_with_context
from werkzeug.exceptions import RequestTimeout

from knightweb.formats.links.address import Address
from knightweb.goals import MissingMarker
from knightweb.puzzle.errors import PuzzleError, Undecided
from knightweb.solvers.budget import OutOfMemory, OutOfTime
from knightweb.web.admission import end_turn
from knightweb.web.context import Running, client_has_gone, settings, wait_for
from knightweb.web.forms import one_of, whole_number
from knightweb.web.rendering import STATE_FIELDS, posted_state, render_screen, view_of
from knightweb.web.views import editor, playing, replay
from knightweb.web.views.exploring import EXPLORATIONS
from knightweb.web.views.links import tabs
from knightweb.web.views.screen import Action, Banner, Posted, Screen, State
from knightweb.web.views.tasks import TASKS
from knightweb.web.windows import keep_screen
from knightweb.workers.gate import Busy
from knightweb.workers.pool import Result

blueprint = Blueprint("searching", __name__)

QUIET_SECONDS = 0.25  # a search shorter than this shows no progress
CANCELLED = Banner("info", "The search was cancelled.", "Nothing is known either way.")


def _event(html: str) -> str:
    return "".join(f"data: {line}\n" for line in html.replace("\r", "").split("\n")) + "\n"


def _shown(screen: Screen, visited: Sequence[str] = ()) -> str:
    kept = keep_screen(screen)
    event = _event(render_screen(screen, visited=visited, scene_key=kept))
    end_turn()  # a slow reader must not hold it
    return event


def _with_progress(running: Running[Result]) -> Generator[str, None, Result]:
    """Progress is also the heartbeat by which a closed page is noticed."""
    began = time.monotonic()
    with closing(running):
        while not client_has_gone():
            try:
                doing, seconds, so_far = next(running)
            except StopIteration as finished:
                result: Result = finished.value
                return result
            if isinstance(so_far, Screen):
                yield _shown(so_far)
            if time.monotonic() - began > QUIET_SECONDS:
                yield _event(render_template("_progress.html", doing=doing, seconds=seconds))
    raise Undecided("The page was closed.")


def _stream(events: Iterator[str]) -> Response:
    headers = {"X-Accel-Buffering": "no"}
    return Response(stream_with_context(events), mimetype="text/event-stream", headers=headers)


def _unanswered(error: Exception, posted: Posted) -> Banner:
    again = {name: value for name, value in posted.form.items() if name not in STATE_FIELDS}
    retry = [Action("Try again", ask=again)]
    if isinstance(error, MissingMarker):
        advice = f"Choose the {str(error.field).title()} tool in Solve, then a square."
        return Banner("undecided", error.message, advice)
    if isinstance(error, PuzzleError):
        task = again.get("task", "")
        back = [Action("Change it", opens=task)] if task in ("check", "make") else []
        return Banner("undecided", error.message, actions=back)
    if isinstance(error, Busy):
        return Banner(
            "undecided", str(error), "Your board is safe. Please try again in a moment.", retry
        )
    if not isinstance(error, Undecided):
        logging.getLogger("knightweb").error("Unexpected error", exc_info=error)
        return Banner(
            "undecided", "Something went wrong in the search.", "Your board is safe.", retry
        )
    longest = settings().max_seconds
    if isinstance(error, OutOfTime | OutOfMemory):
        retry = []
    if isinstance(error, OutOfTime) and posted.seconds < longest:
        retry = [Action(f"Try for {longest} s", ask=again | {"seconds": str(longest)})]
    return Banner(
        "undecided", "Undecided.", f"{error} That does not mean there is no answer.", retry
    )


def answer(state: State, posted: Posted) -> Running[Screen]:
    if state.address.page == "play":
        return (yield from playing.answer(state, posted))
    if "task" in posted.form:
        return (yield from TASKS[one_of(posted.form, "task", list(TASKS))](state, posted))
    show = state.address.view.show
    if show == state.address.puzzle.goal:
        return (yield from editor.solve(state, posted))
    if show in EXPLORATIONS:
        return (yield from EXPLORATIONS[show](state, posted))
    return editor.screen(state)


def _solving(state: State, posted: Posted) -> Iterator[str]:
    try:
        screen = yield from _with_progress(answer(state, posted))
    except Exception as error:  # the stream has begun, so every outcome must be a screen
        banner = _unanswered(error, posted)
        headline = state.address.notation.say(banner.headline)
        screen = view_of(state).bare(state, replace(banner, headline=headline))
    yield _shown(screen, visited=[screen.state.address.path])
    if screen.sequel:
        try:
            screen = yield from _with_progress(screen.sequel())
        except Exception as error:
            screen = replace(screen, banner=_unanswered(error, posted), pending=False)
        yield _shown(screen)
    if screen.fixes:
        with suppress(Busy, Undecided, RequestTimeout):
            fixes = wait_for(screen.fixes, settings().quick_ms / 1000)
            say = state.address.notation.say
            actions = [*screen.banner.fixes, *(Action(say(fix.label), fix.edit) for fix in fixes)]
            yield _event(render_template("_fixes.html", actions=actions))


@blueprint.post("/solve")
def solve() -> Response:
    state, limits = posted_state(), settings()
    view_of(state).bare(state, CANCELLED)  # a state that cannot be shown is refused now
    seconds = min(
        whole_number(request.form, "seconds", 0) or limits.default_seconds, limits.max_seconds
    )
    return _stream(_solving(state, Posted(request.form.to_dict(), seconds)))


def _replaying(address: Address) -> Iterator[str]:
    replays, problem = [], ""
    try:
        replays = yield from _with_progress(replay.replays(address))
    except (PuzzleError, Busy, Undecided) as error:
        problem = address.notation.say(str(error))
    yield _event(
        render_template(
            "_replays.html",
            replays=replays,
            problem=problem,
            address=address,
            tabs=tabs(address),
            run=replay.chosen_run(address),
        )
    )


@blueprint.post("/replay")
def watch() -> Response:
    address = Address.parse(request.form.get("address", ""), settings())
    watched = address.stated().on("watch", address.view).after(request.form.get("view", ""))
    return _stream(_replaying(watched))
