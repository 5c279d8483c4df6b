"""The JSON API."""

from functools import partial

from flask import Blueprint, Response, jsonify, request
from flask.typing import ResponseReturnValue

from knightweb.formats.boards.common import ROLES
from knightweb.formats.pasted.marks import legend_from
from knightweb.puzzle.errors import PuzzleError, TooLarge, Undecided
from knightweb.service import replies
from knightweb.service.bodies import PackedCall, call_in, is_light, packed_call_in, seconds_for
from knightweb.service.files import QUICK_BYTES, imported
from knightweb.service.openapi import IMPORT_QUERY, description
from knightweb.service.operations import PUBLIC
from knightweb.service.operations.operation import Search
from knightweb.web.admission import take_turn
from knightweb.web.context import pool, run, settings, wait_for, wait_out
from knightweb.web.importing import read_upload
from knightweb.web.site import site
from knightweb.workers.pool import HEAVY, Job, Tries

blueprint = Blueprint("api", __name__)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    if pool().ready:
        return {"status": "ready"}
    return {"status": "starting"}, 503, {"Retry-After": "1"}


@blueprint.get("/api/v1/openapi.json")
def openapi() -> Response:
    return jsonify(description() | {"servers": [{"url": request.script_root or "/"}]})


@blueprint.post(f"/api/v1/<any({','.join(PUBLIC)}):name>")
def operate(name: str) -> Response:
    body = request.get_data(cache=False)
    if not is_light(body, settings()):
        packed = _read_by_a_worker(name, body)
        return _answer(packed.as_json, packed.seconds, HEAVY)
    call = call_in(name, body, settings(), site())
    if isinstance(call.operation, Search):
        tries = call.tries if len(body) <= 2 * QUICK_BYTES else HEAVY
        return _answer(call.as_json, seconds_for(call), tries)
    take_turn(call.puzzle.board.size)
    finding = wait_out(call.through(run, seconds_for(call)))
    return Response(replies.as_json(call.reply(finding)), mimetype="application/json")


def _read_by_a_worker(name: str, body: bytes) -> PackedCall:
    job = partial(packed_call_in, name, body, settings(), site())
    try:
        return wait_for(job, settings().max_seconds, HEAVY)
    except Undecided as why:
        raise TooLarge(f"The request could not be read within the limits. {why}") from None


def _answer(job: Job[bytes], seconds: float, tries: Tries) -> Response:
    try:
        return Response(wait_for(job, seconds, tries), mimetype="application/json")
    except Undecided as why:
        return jsonify(replies.undecided(why))


@blueprint.post("/api/v1/import")
def read() -> Response:
    for name in request.args.keys() - IMPORT_QUERY.keys():
        raise PuzzleError(
            f"There is no option {name[:40]!r}: use {', '.join(IMPORT_QUERY)}.", name[:40]
        )
    legend = legend_from({role: request.args.get(role, "") for role in ROLES})
    return jsonify(imported(read_upload(request.get_data(), legend, request.args)))
