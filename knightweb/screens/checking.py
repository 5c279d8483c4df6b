"""The Check dialog's task. It changes neither the puzzle nor its notation."""

import base64
from dataclasses import replace

from knightweb.formats.writers.tables import write_table
from knightweb.goals import GOALS
from knightweb.puzzle.edits import switch_goal
from knightweb.puzzle.errors import PuzzleError
from knightweb.screens.banner import Action, Banner, Tone
from knightweb.screens.forms import base_in, is_on, one_of
from knightweb.screens.screen import Answering, Screen, SearchRequest
from knightweb.screens.state import EditorState
from knightweb.service.checking import Marking, texts_of
from knightweb.service.operations import prepare
from knightweb.service.operations.check import gravest


def _answer(request: SearchRequest) -> str | dict[str, str]:
    """Files come a line each: the contents in base 64, a space, and the name."""
    answer = request.form.get("answer", "")
    if not is_on(request.form, "files"):
        return answer
    lines = (line.partition(" ") for line in answer.split("\n", request.settings.answers))
    try:
        files = [(name.strip(), base64.b64decode(contents)) for contents, _, name in lines]
    except ValueError:
        raise PuzzleError("The files did not arrive whole. Choose them again.", "answer") from None
    return texts_of(files, request.settings)


def _other_base(marking: Marking) -> list[Action]:
    if marking.outcome == "right" or marking.route is None or marking.route.base is None:
        return []
    other = 1 - marking.route.base
    if other == 1 and not marking.route.squares[1:].all():  # it has a row or a column 0
        return []
    return [Action(f"Count rows and columns from {other}", again={"base": str(other)})]


def check(state: EditorState, request: SearchRequest) -> Answering:
    puzzle = switch_goal(state.address.puzzle, one_of(request.form, "kind", list(GOALS)))
    fields = {"answer": _answer(request), "base": base_in(request.form), "longest": True}
    call = prepare("check", fields, request.settings, puzzle)
    markings = yield from call.through(request.runner, request.seconds)
    told = call.summarize(markings, state.address.notation)
    assert told.scene is not None
    tone: Tone = "won"
    actions = []
    if not told.success:
        tone = "undecided" if told.unread else "impossible"
        mend = Action("Change the answers" if told.table else "Change my answer", opens="check")
        actions = [mend, *_other_base(gravest(markings))]
    banner = Banner(tone, told.headline, told.detail, actions)
    if told.table:
        file = "data:text/csv;base64," + base64.b64encode(write_table(told.table)).decode()
        banner = replace(banner, table=told.table, table_file=file)
    shown = state.at(state.address.with_view(show="", answer=""))
    return Screen(shown, replace(told.scene, puzzle=puzzle), banner)
