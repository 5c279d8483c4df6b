"""Make: one new puzzle for the board, or several for a set and its worksheet."""

import secrets
from dataclasses import replace
from functools import partial
from typing import NamedTuple, get_args

from knightweb.formats.links.address import Address
from knightweb.formats.links.set_codes import encode_set
from knightweb.goals import GOALS, THEMES
from knightweb.making.changes_made import changes_made
from knightweb.play.addresses import first_showing
from knightweb.puzzle.board import Board, require_size
from knightweb.puzzle.findings import Made
from knightweb.puzzle.model import Difficulty, Puzzle
from knightweb.puzzle.sets import Exercise, PuzzleSet
from knightweb.puzzle.wording import many
from knightweb.service import searches
from knightweb.service.operations import prepare
from knightweb.web.context import Running, run, settings
from knightweb.web.forms import one_of, whole_number
from knightweb.web.sets.links import exercise_at, game_of
from knightweb.web.views.editor import bare
from knightweb.web.views.links import in_editor, set_actions
from knightweb.web.views.screen import Action, Banner, Posted, Screen, State

SEEDS_EACH = 8  # tried for each puzzle wanted, since two seeds may make the same one
NOTHING_DRAWN = Address(Puzzle(Board.plain(1, 1)))
SEEDS = 100_000  # few enough to be read out and typed
MAKERS = {str(name): goal for name, goal in GOALS.items()} | THEMES  # by what the dialog offers


def _blank(drawn: Puzzle, posted: Posted) -> Puzzle:
    if posted.form.get("on") == "drawn":
        return drawn
    shape = whole_number(posted.form, "rows"), whole_number(posted.form, "columns")
    require_size(*shape, settings().make_squares)
    return Puzzle(Board.plain(*shape), leaper=drawn.leaper)


class Batch(NamedTuple):
    exercises: list[Exercise]
    first: Made
    noun: str
    wanted: int
    seed: int


def _as_set(puzzle: Puzzle, grade: Difficulty, drawn: Address) -> Exercise:
    view = replace(drawn.view.lasting, legal=grade == "easy")
    return exercise_at(first_showing(puzzle, view), grade)


def make_exercises(posted: Posted, drawn: Address = NOTHING_DRAWN) -> Running[Batch]:
    form, limits = posted.form, settings()
    sort, blank = one_of(form, "kind", list(MAKERS)), _blank(drawn.puzzle, posted)
    goal, theme = MAKERS[sort], sort if sort in THEMES else None
    grade: Difficulty = one_of(form, "difficulty", get_args(Difficulty))
    first_seed = whole_number(form, "seed", secrets.randbelow(SEEDS))
    count = min(max(whole_number(form, "count", 1), 1), limits.worksheet_puzzles)
    fields = {"kind": goal.name, "theme": theme, "difficulty": grade}
    calls = [
        prepare("generate", fields | {"seed": seed}, limits, blank)
        for seed in range(first_seed, first_seed + count * SEEDS_EACH)
    ]
    made = yield from run(partial(searches.generate_several, calls, count), posted.seconds)
    exercises = [_as_set(one.puzzle, grade, drawn) for one in made]
    return Batch(exercises, made[0], goal.themes.get(sort, goal.words.made), count, first_seed)


def make(state: State, posted: Posted) -> Running[Screen]:
    batch = yield from make_exercises(posted, state.address)
    puzzles, game = PuzzleSet(tuple(batch.exercises)), game_of(batch.exercises[0])
    shown, count = in_editor(game).viewing(legal=game.view.legal), len(batch.exercises)
    headline = f"Here is a new {batch.noun}."
    actions = [Action("Play it", link=game.path), *set_actions(puzzles)]
    if count > 1:  # the address keeps them, and every screen of this puzzle offers them
        shown, actions = shown.viewing(made=encode_set(puzzles)), []
        headline = f"Made {many(count, 'puzzle')}. This is the first."
    said = [batch.first.description]
    said += changes_made(state.address.puzzle, game.puzzle, posted.form.get("on") == "drawn")
    boards = {exercise.puzzle.board for exercise in batch.exercises}
    if posted.form.get("on") == "drawn" and len(boards) > 1:
        said.append("Some have barriers added, so that they differ.")
    if count < batch.wanted:
        said.append(f"This board gave only {count} that differ.")
    detail = " ".join([*said, f"Seed {batch.seed}."])
    return bare(State(shown), Banner("found", headline, detail, actions))
