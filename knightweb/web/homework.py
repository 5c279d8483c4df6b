"""The routes of a pupil's work: opening a set, its overview, and marking what is handed in."""

from io import BytesIO

from flask import Blueprint, Response, jsonify, render_template, request, send_file

from knightweb.formats.links.address import without_punctuation
from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.set_codes import decode_set
from knightweb.formats.writers.tables import write_table
from knightweb.play.homework import ASK_WHO, Run, run_in
from knightweb.play.marking import Result
from knightweb.play.set_links import result_path
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.sets import Homework
from knightweb.screens import results
from knightweb.screens.forms import whole_number
from knightweb.screens.kept_work import with_kept
from knightweb.service.operations.results import Marks
from knightweb.web.admission import take_turn
from knightweb.web.context import search_request, settings, wait_out
from knightweb.web.markup.script_data import entry_data, run_data
from knightweb.web.pages import page_of
from knightweb.web.sets import helpers
from knightweb.web.site import site

blueprint = Blueprint("homework", __name__)
blueprint.context_processor(helpers)

FIRST_MARKING_SECONDS = 2
LONGEST_RESULT = 2_000  # characters; Google Classroom takes 2,024 in a link


def _marked(text: str) -> Marks:
    """The first try is brief, so that the page has something to show. Each later one is longer."""
    seconds = FIRST_MARKING_SECONDS * (1 + min(whole_number(request.form, "tries", 0), 10)) ** 2
    marks: Marks = wait_out(search_request({}, seconds).search("results", None, links=text))
    return marks


def _own_marks(homework: Homework) -> Result:
    marks = _marked(result_path(homework))
    if not marks.results:
        raise PuzzleError(marks.problems[0])
    return marks.results[0]


def _begun(code: str) -> Run:
    puzzles = decode_set(without_punctuation(code), settings())
    if not puzzles.exercises:
        raise DamagedLink("This set has no puzzles in it.")
    return Run(Homework.begin(puzzles), ASK_WHO)


def _posted_run() -> Run:
    run = run_in(request.form.get("address", ""), settings())
    take_turn(sum(exercise.puzzle.board.size for exercise in run.homework.set.exercises))
    return with_kept(run, request.form["kept"]) if "kept" in request.form else run


@blueprint.get("/set/", strict_slashes=False)
@blueprint.get("/set/<path:code>")
def play(code: str | None = None) -> str:
    if code is None:
        return render_template("sets/opening.html")
    return page_of(_begun(code).game_at(0))


@blueprint.post("/set/")
def first_game() -> str:
    first = _begun(request.form.get("code", "")).game_at(0)
    return render_template("sets/_opened.html", path=first.path)


@blueprint.post("/work")
def work() -> Response:
    """What an address holds, in the form that the browser keeps."""
    run = _posted_run()
    games = zip(run.games(settings()), _own_marks(run.homework).scores, strict=True)
    entries = [game and entry_data(game.with_par(score.par)) for game, score in games]
    return jsonify(run_data(run) | {"entries": entries})


@blueprint.get("/course")
@blueprint.get("/homework")
def overview() -> str:
    return render_template("sets/homework.html")


@blueprint.post("/homework")
def hand_in() -> str:
    run = _posted_run()
    homework = run.shortened(settings())
    result = site() + result_path(homework)
    return render_template(
        "sets/_homework.html",
        run=run,
        pupil=_own_marks(homework),
        result=result,
        too_long=len(result) > LONGEST_RESULT,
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
    table = write_table(results.rows_of(tables[number]))
    name = results.file_name(tables[number].set.title, " results.csv")
    return send_file(BytesIO(table), "text/csv", as_attachment=True, download_name=name, max_age=0)
