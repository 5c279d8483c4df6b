"""The routes of sets. A page whose code is in the fragment posts it, and gets its content."""

from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, Response, render_template, request

from knightweb.formats.links.address import without_punctuation
from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.set_codes import GRADES, decode_homework, decode_set, encode_set
from knightweb.formats.writers.tables import write_table
from knightweb.goals import GOALS, goal_of
from knightweb.play import set_links as links
from knightweb.play.homework import storage_key
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.sets import Homework, PuzzleSet
from knightweb.screens import gallery, results, set_builder, worksheet
from knightweb.screens.forms import whole_number
from knightweb.screens.making import make_exercises
from knightweb.service.operations.puzzle_set import link_to_set
from knightweb.service.operations.results import Marks
from knightweb.web.context import search_request, settings, wait_out
from knightweb.web.pages import page_of
from knightweb.workers.gate import Busy

blueprint = Blueprint("sets", __name__)

FIRST_MARKING_SECONDS = 2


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


def _marked(text: str) -> Marks:
    """The first try is brief, so that the page has something to show. Each later one is longer."""
    seconds = FIRST_MARKING_SECONDS * (1 + min(whole_number(request.form, "tries", 0), 10)) ** 2
    marks: Marks = wait_out(search_request({}, seconds).search("results", None, links=text))
    return marks


@blueprint.context_processor
def _helpers() -> dict[str, object]:
    return {
        "is_local": _is_local(),
        "site": _site(),
        "results": results,
        "links": links,
        "goal_of": goal_of,
        "longest_words": worksheet.MOST_WORDS_CHARACTERS,
    }


@blueprint.get("/sets")
def builder() -> str:
    shelves = gallery.shelves()
    return render_template("sets/builder.html", limits=settings(), goals=GOALS, shelves=shelves)


@blueprint.post("/sets")
def build() -> str:
    limits, form, code = settings(), request.form, _posted_code()
    puzzles = decode_set(code, limits) if code else PuzzleSet()
    if form.get("edit") == "make":
        made = wait_out(make_exercises(search_request(form.to_dict())))
        puzzles = set_builder.with_added(puzzles, made.exercises, limits)
    else:
        puzzles = set_builder.edited(puzzles, form.get("edit", ""), limits)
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
        pupil=_marked(links.result_path(homework)).results[0],
        games=[links.game_in(replace(homework, position=position)) for position in positions],
        afresh=links.game_in(Homework.begin(homework.set)),
        result=_site() + links.result_path(homework),
        storage_key=storage_key(homework),
    )


@blueprint.get("/results")
def results_page() -> str:
    return render_template("sets/results.html")


@blueprint.post("/results")
def mark() -> str:
    marks = _marked(request.form.get("links", ""))
    tables = results.tables_of(marks.results)
    return render_template("sets/_tables.html", tables=tables, marks=marks)


@blueprint.post("/results.csv")
def marks_file() -> Response:
    tables = results.tables_of(_marked(request.form.get("links", "")).results)
    if (number := whole_number(request.form, "table", 0)) >= len(tables):
        raise PuzzleError("There is no such table of results.", "table")
    headers = {"Content-Disposition": "attachment; filename=knightweb-results.csv"}
    rows = results.rows_of(tables[number])
    return Response(write_table(rows), mimetype="text/csv", headers=headers)


def _laid_out(query: str) -> worksheet.Worksheet:
    return wait_out(worksheet.worksheet_of(query, search_request({})))


@blueprint.get("/worksheet")
def sheet() -> str:
    query, laid_out = request.query_string.decode(errors="replace"), None
    with suppress(Busy):  # then the page asks for it, as it does when the set is in the fragment
        laid_out = _laid_out(query) if query else None
    return render_template("sets/worksheet.html", sheet=laid_out, query=query)


@blueprint.post("/worksheet")
def lay_out() -> str:
    query = "&".join(request.form.get(part, "") for part in ("query", "changes"))
    return render_template("sets/_sheets.html", sheet=_laid_out(query))
