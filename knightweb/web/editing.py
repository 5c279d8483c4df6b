"""The route that takes edits. Each request carries the page's whole state."""

import json
import time
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, request

from knightweb.formats.links.address import Address
from knightweb.puzzle.errors import PuzzleError, TooLarge, Undecided
from knightweb.web.admission import take_turn
from knightweb.web.context import finish, pool, settings
from knightweb.web.rendering import posted_state, render_screen, view_of
from knightweb.web.searching import CANCELLED, answer
from knightweb.web.views import longest
from knightweb.web.views.screen import Posted, Screen, State
from knightweb.web.windows import keep_screen, screen_kept
from knightweb.workers.gate import Busy

blueprint = Blueprint("editing", __name__)

EDITING_SECONDS = 0.25
AT_ONCE_SECONDS = 0.02
LOOKS = ("title ", "view draw=", "view mono=")  # edits that leave any answer as it is


def _strokes() -> list[list[str]]:
    try:
        strokes = json.loads(request.form.get("strokes", "[]"))
    except (ValueError, RecursionError):
        strokes = None
    if not isinstance(strokes, list) or not all(
        isinstance(stroke, list) and all(isinstance(edit, str) for edit in stroke)
        for stroke in strokes
    ):
        raise PuzzleError("The edits are not a list of strokes.", "strokes")
    return strokes


def _require_bounded(strokes: list[list[str]]) -> None:
    if sum(len(stroke) + (not stroke) for stroke in strokes) > settings().edits:
        raise TooLarge(f"One request takes at most {settings().edits} edits.", "strokes")


def _edited(state: State, edit: str) -> State:
    verb, _, rest = edit.partition(" ")
    if verb == "visit":
        here, there = state.address, Address.parse(rest, settings()).stated()
        same_shape = there.puzzle.board.shape == here.puzzle.board.shape
        return State(there.on(here.page, there.view), window=state.window if same_shape else "")
    if verb == "cancel" and state.address.page == "p" and state.memo.bound:
        return longest.stopped(state)
    return view_of(state).edited(state, "view show=" if verb == "cancel" else edit)


def _answered_at_once(state: State) -> Screen | None:
    """Most answers take a millisecond, and need not cost the page a second request."""
    small = state.address.puzzle.board.size <= settings().make_squares
    if small and state.address.view.show == state.address.puzzle.goal and pool().idle:
        with suppress(PuzzleError, Busy, Undecided):
            screen = finish(answer(state, Posted({}, AT_ONCE_SECONDS)))
            return None if screen.fixes or screen.sequel else screen  # those come in a stream
    return None


@blueprint.post("/edit")
def edit() -> str:
    """Apply strokes in order. On a large board it may stop early, and say how far it got."""
    state, strokes = posted_state(), _strokes()
    _require_bounded(strokes)
    notice, visited, done, began = "", [], 0, time.monotonic()
    for stroke in strokes:
        for one in stroke:
            if done and time.monotonic() > began + EDITING_SECONDS:
                break
            done += 1
            try:
                state = _edited(state, one)
                notice = state.address.notation.say(state.notice) or notice
                state = replace(state, notice="")
            except PuzzleError as refusal:
                notice = state.address.notation.say(refusal.message)
            take_turn(state.address.puzzle.board.size)  # it may have grown
        visited.append(state.address.path)
        if time.monotonic() > began + EDITING_SECONDS:
            break
    edits = [one for stroke in strokes for one in stroke]
    if edits and all(one.startswith(LOOKS) for one in edits) and (kept := screen_kept(state)):
        key = keep_screen(kept)
        return render_screen(kept, notice=notice, visited=visited, done=done, scene_key=key)
    screen = view_of(state).screen(state)
    if screen.pending and state.address.page == "p":
        screen = _answered_at_once(state) or screen
    if strokes and strokes[-1] == ["cancel"] and not screen.pending:
        screen = replace(screen, banner=CANCELLED)
    return render_screen(screen, notice=notice, visited=visited, done=done)
