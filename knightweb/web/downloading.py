"""The route that writes what the screen shows as a file."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, request

from knightweb.formats.exports import EXPORTS, PICTURES
from knightweb.formats.links.address import Address, with_parameters
from knightweb.formats.scene import Scene, Style
from knightweb.formats.writers.gif import evenly
from knightweb.puzzle.errors import PuzzleError, Undecided
from knightweb.screens import replay, replay_scenes
from knightweb.screens.answers import first_screen, next_screen
from knightweb.screens.forms import one_of
from knightweb.screens.state import State
from knightweb.service import files
from knightweb.web.context import search_request, settings, wait_for, wait_out
from knightweb.web.rendering import posted_address, posted_state
from knightweb.workers.pool import CHORE, HEAVY

blueprint = Blueprint("downloading", __name__)


def _scene_on_screen(state: State) -> Scene:
    """If it is no longer kept, the page's question is answered again."""
    screen = first_screen(state)
    if not state.shown:
        checked = request.form.to_dict() if request.form.get("task") == "check" else {}
        with suppress(PuzzleError, Undecided):  # then the page shows the bare board too
            screen = wait_out(next_screen(screen, search_request(checked)))
    return screen.with_legend


def _seconds(name: str) -> int:
    return settings().max_seconds if name == "gif" else settings().default_seconds


def _board_file(state: State, name: str) -> bytes:
    address = state.address
    view = with_parameters(address.view, {"draw": request.form.get("draw") or None})
    scene = _scene_on_screen(state).showing_attacks(address.shows_attacks)
    scene = replace(scene, style=Style(view.draw, view.mono))
    tries = CHORE if address.puzzle.board.size <= settings().grid_squares else HEAVY
    return wait_for(partial(files.exported, scene, name, settings()), _seconds(name), tries)


def _replay_file(address: Address, name: str) -> bytes:
    """A GIF is of the whole replay, and a still picture of the step that is showing."""
    replays, positions = wait_out(replay.replays(address, search_request({}))), [address.view.step]
    if name == "gif":
        positions = evenly(max(len(each.steps) for each in replays), settings().gif_frames)
    job = partial(files.filmed, replay_scenes.frames(replays, positions), name, settings())
    return wait_for(job, _seconds(name), CHORE)


@blueprint.post("/export")
def download() -> Response:
    address = posted_address().stated()
    if address.page == "watch":
        name = one_of(request.form, "format", PICTURES)
        data = _replay_file(address, name)
    else:
        name = one_of(request.form, "format", list(EXPORTS))
        data = _board_file(posted_state(address), name)
    how, board = EXPORTS[name], address.puzzle.board
    file = f"knightweb-{board.rows}x{board.cols}{how.suffix}"
    headers = {"Content-Disposition": f"attachment; filename={file}"}
    return Response(data, mimetype=how.media_type, headers=headers)
