"""The work that a browser has kept for a pupil, as it posts it. See `static/core/work.js`."""

from dataclasses import replace

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from knightweb.play.homework import Run, countable
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.sets import Attempt, Homework

UNREADABLE = "The work that this browser has kept does not fit this set."


class Entry(BaseModel):
    moves: str = Field(pattern=r"^[\w-]*$")
    hints: NonNegativeInt
    reveals: NonNegativeInt


class KeptWork(BaseModel):
    who: str = Field(max_length=40)
    name: str
    position: NonNegativeInt
    entries: list[Entry]


def with_kept(run: Run, text: str) -> Run:
    try:
        kept = KeptWork.model_validate_json(text)
    except ValidationError:
        raise PuzzleError(UNREADABLE, "kept") from None
    attempts = tuple(countable(Attempt(**vars(entry))) for entry in kept.entries)
    if len(attempts) != len(run.homework.attempts):
        raise PuzzleError(UNREADABLE, "kept")
    position = min(kept.position, len(attempts) - 1)
    homework = Homework(run.homework.set, attempts, position, kept.name)
    return replace(run, homework=homework, who=kept.who)
