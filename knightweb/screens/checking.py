"""The Check dialog's task, and the answer in a link. Neither changes the puzzle or its notation."""

import base64
from dataclasses import replace
from functools import partial

from knightweb.formats.links.address import Address
from knightweb.formats.links.checked import CheckedAnswer, decode_checked, encode_checked
from knightweb.formats.writers.tables import write_table
from knightweb.goals import GOALS
from knightweb.goals.summary import Summary
from knightweb.puzzle.edits import switch_goal
from knightweb.puzzle.errors import PuzzleError
from knightweb.screens.banner import Action, Banner, Tone, VerdictRow, Verdicts
from knightweb.screens.forms import base_in, is_on, one_of
from knightweb.screens.links import in_editor
from knightweb.screens.screen import Answering, Screen, SearchRequest
from knightweb.screens.state import EditorState
from knightweb.service.answer_files import texts_of
from knightweb.service.checking import Marking
from knightweb.service.operations import prepare
from knightweb.service.operations.check import gravest
from knightweb.service.operations.operation import Call
from knightweb.workers.pool import CHORE, Running


def _answer(request: SearchRequest) -> Running[str | dict[str, str]]:
    """Files come a line each: the contents in base 64, a space, and the name."""
    answer = request.form.get("answer", "")
    if not is_on(request.form, "files"):
        return answer
    lines = (line.partition(" ") for line in answer.split("\n", request.settings.answers))
    try:
        files = [(name.strip(), base64.b64decode(contents)) for contents, _, name in lines]
    except ValueError:
        raise PuzzleError("The files did not arrive whole. Choose them again.", "answer") from None
    job = partial(texts_of, files, request.settings)
    return (yield from request.runner(job, request.seconds, CHORE))


def _other_base(marking: Marking) -> list[Action]:
    if marking.outcome == "right" or marking.route is None or marking.route.base is None:
        return []
    other = 1 - marking.route.base
    if other == 1 and not marking.route.squares[1:].all():  # it has a row or a column 0
        return []
    return [Action(f"Count rows and columns from {other}", again={"base": str(other)})]


def _marked(
    state: EditorState, request: SearchRequest, answer: str | dict[str, str]
) -> Running[tuple[Call, list[Marking]]]:
    form = {name: value for name, value in request.form.items() if value}
    puzzle = switch_goal(state.address.puzzle, one_of(form, "kind", list(GOALS)))
    fields = {"answer": answer, "base": base_in(form), "form": form.get("form") or None}
    call = prepare("check", fields | {"longest": True}, request.settings, puzzle)
    return call, (yield from call.through(request.runner, request.seconds))


def _address_of(marking: Marking, state: EditorState, request: SearchRequest) -> Address:
    """With the answer in it, if a link can hold that."""
    base = marking.route.base if marking.route else None
    said = request.form["kind"], "" if base is None else str(base), request.form.get("form", "")
    answer = CheckedAnswer(marking.own_text, *said, str(marking.index))
    code = encode_checked(answer) if marking.own_text and marking.outcome != "unread" else ""
    return state.address.with_view(show="", answer="", checked=code)


def _screen(state: EditorState, call: Call, told: Summary, marking: Marking) -> Screen:
    assert told.scene is not None
    tone: Tone = "won" if told.success else "undecided" if told.unread else "impossible"
    label = "Change the answers" if told.table else "Change my answer"
    actions = [] if told.success else [Action(label, opens="check"), *_other_base(marking)]
    excerpt = () if told.table else marking.excerpt
    banner = Banner(tone, told.headline, told.detail, actions, excerpt=excerpt)
    puzzle = switch_goal(state.address.puzzle, call.puzzle.goal or "path")
    return Screen(state, replace(told.scene, puzzle=puzzle), banner)


def check(state: EditorState, request: SearchRequest) -> Answering:
    call, markings = yield from _marked(state, request, (yield from _answer(request)))
    told, shown = call.summarize(markings, state.address.notation), gravest(markings)
    screen = _screen(state.at(_address_of(shown, state, request)), call, told, shown)
    if not (table := told.table):
        return screen
    rows = [
        VerdictRow(row, _address_of(marking, state, request).view.checked, marking.excerpt)
        for row, marking in zip(table[1:], markings, strict=True)
    ]
    file = "data:text/csv;base64," + base64.b64encode(write_table(table)).decode()
    verdicts = Verdicts(screen.banner.headline, in_editor(state.address).path, rows, file)
    return replace(screen, banner=replace(screen.banner, verdicts=verdicts))


def check_again(state: EditorState, request: SearchRequest) -> Answering:
    """The answer that the address holds. A link is anyone's word, so it holds no verdict."""
    answer = decode_checked(state.address.view.checked)
    form = {"kind": answer.goal, "base": answer.base, "form": answer.form}
    call, markings = yield from _marked(state, replace(request, form=form), answer.text)
    [shown] = markings[int(answer.nth) :][:1] or markings[:1]
    screen = _screen(state, call, call.summarize([shown], state.address.notation), shown)
    return replace(screen, banner=replace(screen.banner, actions=()))
