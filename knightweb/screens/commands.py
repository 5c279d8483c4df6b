"""Commands: short strings, such as 'block 2,3' or 'move 0,1', that turn one state into the next.

None of them searches.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from knightweb.formats.links.address import Address
from knightweb.play.game import NOT_EDITABLE
from knightweb.puzzle import edits
from knightweb.puzzle.errors import PuzzleError
from knightweb.screens import editing, playing, solving
from knightweb.screens.state import EditorState, PlayerState, State, state_at

Command = Callable[[Any, str], State]  # takes its sort of state, and the words after its verb

GAME_VERBS = ("move", "type", "back", "restarted", "write", "erase", "pen")
LOOKS = ("title ", "view draw=", "view mono=")  # these leave any answer as it is


def _visit(state: State, link: str) -> State:
    """Back or Forward has led to this address."""
    here, there = state.address, Address.parse(link, state.settings)
    same_shape = there.puzzle.board.shape == here.puzzle.board.shape
    fields = {"window": state.window if same_shape else ""}
    return state_at(replace(there, page=here.page), state.settings, fields)


COMMANDS: dict[type[State], dict[str, Command]] = {
    EditorState: {
        **{verb: partial(editing.edit, verb) for verb in edits.VERBS},
        "number": editing.number,
        "keep_route": solving.keep_route,
        "load": editing.load,
        "import": editing.take_in,
        "view": editing.view,
        "visit": _visit,
        "cancel": editing.cancel,
    },
    PlayerState: {
        **{verb: partial(playing.play, verb) for verb in GAME_VERBS},
        "again": playing.again,
        "carry": playing.carry,
        "resume": playing.resume,
        "view": playing.view,
        "visit": _visit,
        "cancel": playing.cancel,
    },
}
UNKNOWN = {EditorState: "The edit {!r} is not understood.", PlayerState: NOT_EDITABLE}


def apply(state: State, command: str) -> State:
    """Raises PuzzleError if the command is refused."""
    verb, _, rest = command.partition(" ")
    if verb not in COMMANDS[type(state)]:
        raise PuzzleError(UNKNOWN[type(state)].format(command[:40]))
    shown = state.shown if command.startswith(LOOKS) else None
    return COMMANDS[type(state)][verb](
        replace(state, shown=shown, notice="", cancelled=False), rest
    )
