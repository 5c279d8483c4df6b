"""Mark homework. Each attempt is opened as the game that the pupil played."""

import re
from typing import NamedTuple

from knightweb.formats.links.set_codes import decode_homework
from knightweb.play.game import Game, Status
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.puzzle.findings import Par
from knightweb.puzzle.sets import Attempt, Homework
from knightweb.settings import Settings

RESULT_LINK = re.compile(r"/results/?(?:#|%23)([\w-]*)", re.ASCII)


class Score(NamedTuple):
    status: Status
    moves: int
    par: Par | None
    attempt: Attempt
    fits: bool = True  # its moves are legal in its puzzle

    @classmethod
    def of(cls, game: Game) -> "Score":
        return cls(game.status, game.moves, game.par, game.attempt)


class Result(NamedTuple):
    homework: Homework
    scores: list[Score]

    @property
    def solved(self) -> int:
        return sum(score.status is Status.SOLVED for score in self.scores)

    @property
    def unmarked(self) -> int:
        return sum(score.status is Status.UNMARKED for score in self.scores)


def homework_in(text: str, settings: Settings) -> tuple[list[Homework], list[str]]:
    """That of each different result link, and what could not be read."""
    homeworks, problems, seen = [], [], set()
    for number, found in enumerate(RESULT_LINK.finditer(text), 1):
        if number > settings.result_links:
            raise TooLarge(f"At most {settings.result_links:,} results can be marked at once.")
        if found[1] in seen:
            continue
        seen.add(found[1])
        try:
            homeworks.append(decode_homework(found[1], settings))
        except PuzzleError as error:
            line = text.count("\n", 0, found.start()) + 1
            problems.append(f"Line {line}: {error.message}")
    if text.strip() and not seen:
        problems.append("There is no result link here. Each one has “/results#” in it.")
    return homeworks, problems
