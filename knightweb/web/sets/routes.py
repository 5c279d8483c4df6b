"""The routes of sets. A page whose code is in the fragment posts it, and gets its content."""

from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, Response, render_template, request
from markupsafe import Markup

from knightweb.formats.links.address import without_punctuation
from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.set_codes import GRADES, decode_homework, decode_set, encode_set
from knightweb.formats.scene import Scene
from knightweb.formats.writers.svg import write_svg
from knightweb.formats.writers.tables import write_table
from knightweb.goals import GOALS, goal_of
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.sets import Exercise, Homework, PuzzleSet
from knightweb.service.operations.puzzle_set import link_to_set
from knightweb.web import collection
from knightweb.web.context import finish, settings
from knightweb.web.forms import whole_number
from knightweb.web.pages import page_of
from knightweb.web.sets import building, links, marking, worksheet
from knightweb.web.sets.homework import storage_key
from knightweb.web.views.making import make_exercises
from knightweb.web.views.screen import Posted

blueprint = Blueprint("sets", __name__)


def _site() -> str:
    return request.url_root.rstrip("/")


def _is_local() -> bool:
    """Whether links to this server work only on the machine that it runs on."""
    host = urlsplit(request.url_root).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _posted_code() -> str:
    return without_punctuation(request.form.get("code", ""))


def _picture(exercise: Exercise) -> Markup:
    return Markup(write_svg(Scene(exercise.puzzle, links.game_of(exercise).notation)))


@blueprint.context_processor
def _helpers() -> dict[str, object]:
    return {
        "is_local": _is_local(),
        "picture": _picture,
        "links": links,
        "goal_of": goal_of,
        "longest_words": worksheet.MOST_WORDS_CHARACTERS,
    }


@blueprint.get("/sets")
def builder() -> str:
    shelves = collection.shelves()
    return render_template("sets/builder.html", limits=settings(), goals=GOALS, shelves=shelves)


@blueprint.post("/sets")
def build() -> str:
    limits, form, code = settings(), request.form, _posted_code()
    puzzles = decode_set(code, limits) if code else PuzzleSet()
    if form.get("edit") == "make":
        made = finish(make_exercises(Posted(form.to_dict(), limits.default_seconds)))
        puzzles = building.with_added(puzzles, made.exercises)
    else:
        puzzles = building.edited(puzzles, form.get("edit", ""))
    sizes = [exercise.puzzle.board.size for exercise in puzzles.exercises]
    return render_template(
        "sets/_set.html",
        set=puzzles,
        code=encode_set(puzzles),
        url=link_to_set(puzzles, _site(), limits),
        printable=max(sizes, default=0) <= limits.make_squares,
        grades=GRADES,
    )


def _begun(code: str) -> Homework:
    puzzles = decode_set(without_punctuation(code), settings())
    if not puzzles.exercises:
        raise DamagedLink("This set has no puzzles in it.")
    return Homework.begin(puzzles)


@blueprint.get("/set/", strict_slashes=False)
@blueprint.get("/set/<path:code>")
def play(code: str | None = None) -> str:
    if code is None:
        return render_template("sets/opening.html")
    return page_of(links.game_in(_begun(code)))


@blueprint.post("/set/")
def first_game() -> str:
    return render_template("sets/_opened.html", path=links.game_in(_begun(_posted_code())).path)


@blueprint.get("/homework")
def overview() -> str:
    return render_template("sets/homework.html")


@blueprint.post("/homework")
def hand_in() -> str:
    homework = decode_homework(_posted_code(), settings())
    homework = replace(homework, name=request.form.get("name", homework.name))
    positions = range(len(homework.attempts))
    return render_template(
        "sets/_homework.html",
        homework=homework,
        pupil=marking.Scorer().pupil(homework),
        games=[links.game_in(replace(homework, position=position)) for position in positions],
        afresh=links.game_in(Homework.begin(homework.set)),
        result=_site() + links.result_path(homework),
        storage_key=storage_key(homework),
    )


@blueprint.get("/results")
def results() -> str:
    return render_template("sets/results.html")


@blueprint.post("/results")
def mark() -> str:
    pasted = request.form.get("links", "")
    tables, problems = marking.mark_results(pasted)
    return render_template("sets/_tables.html", tables=tables, problems=problems, pasted=pasted)


@blueprint.post("/results.csv")
def marks_file() -> Response:
    tables, _ = marking.mark_results(request.form.get("links", ""))
    if (number := whole_number(request.form, "table", 0)) >= len(tables):
        raise PuzzleError("There is no such table of results.", "table")
    headers = {"Content-Disposition": "attachment; filename=knightweb-results.csv"}
    rows = marking.rows_of(tables[number])
    return Response(write_table(rows), mimetype="text/csv", headers=headers)


@blueprint.get("/worksheet")
def sheet() -> str:
    query = request.query_string.decode(errors="replace")
    laid_out = worksheet.worksheet_of(query, _site()) if query else None
    return render_template("sets/worksheet.html", sheet=laid_out)


@blueprint.post("/worksheet")
def lay_out() -> str:
    laid_out = worksheet.worksheet_of(request.form.get("query", ""), _site())
    return render_template("sets/_sheets.html", sheet=laid_out)
