"""Things the Solve view does once, on request, rather than again after every edit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from knightweb.goals import goal_of
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.wording import many
from knightweb.screens.banner import Banner
from knightweb.screens.checking import check
from knightweb.screens.editor import bare, screen, verdict_screen
from knightweb.screens.exploring import TIDY
from knightweb.screens.links import in_editor, play_and_print
from knightweb.screens.making import make
from knightweb.screens.screen import Answering, SearchRequest
from knightweb.screens.state import EditorState


def _another(state: EditorState, request: SearchRequest) -> Answering:
    address, shown = state.address, screen(state)
    goal, seed = goal_of(address.puzzle), address.view.seed
    found = yield from request.search("another", address.puzzle, seen=shown.scene.route, seed=seed)
    new_seed, verdict = found
    if new_seed == seed:
        banner = replace(shown.banner, detail=f"No other {goal.name} turned up.")
        return replace(shown, banner=banner)
    address = address.with_view(show=goal.name, seed=new_seed, answer="")
    return verdict_screen(state.at(address), verdict)


def _change_clues(operation: str, state: EditorState, request: SearchRequest) -> Answering:
    puzzle = state.address.puzzle
    changed: Puzzle = yield from request.search(operation, puzzle)
    address = in_editor(state.address.with_puzzle(replace(puzzle, clues=changed.clues)))
    added = len(changed.clues) - len(puzzle.clues)
    headline, actions = "Every clue is needed.", play_and_print(address, state.settings)
    if added > 0:
        headline, actions = f"Added {many(added, 'clue')}.", [TIDY, *actions]
    elif added < 0:
        headline = f"Removed {many(-added, 'clue')}."
    return bare(state.at(address), Banner("found", headline, "There is exactly one tour.", actions))


TASKS: dict[str, Callable[[EditorState, SearchRequest], Answering]] = {
    "another": _another,
    "check": check,
    "make": make,
    "add_clues": partial(_change_clues, "add_clues"),
    "remove_clues": partial(_change_clues, "remove_clues"),
}
