"""A pupil's way through a set, or through the course.

A set's address holds every attempt, so it works alone. The browser keeps each pupil's best.
"""

import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlsplit

from knightweb.formats.links.address import Address, as_query, parameters_in, without_punctuation
from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.set_codes import decode_homework, encode_homework, encode_set
from knightweb.play import open_game
from knightweb.play.course import COURSE_SET, lesson_number
from knightweb.play.game import Game
from knightweb.play.set_links import game_in, game_of
from knightweb.puzzle.sets import Attempt, Homework
from knightweb.settings import Settings

MOST_COUNTED = 9_999  # an address may claim more hints than a code can hold
# In place of a pupil's name in an address, these have the page ask who it is, or begin afresh.
ASK_WHO, NEW_PUPIL = "ask", "new"


def countable(attempt: Attempt) -> Attempt:
    hints, reveals = min(attempt.hints, MOST_COUNTED), min(attempt.reveals, MOST_COUNTED)
    return Attempt(attempt.moves, hints, reveals)


@dataclass(frozen=True)
class Run:
    homework: Homework
    who: str = ""
    is_course: bool = False

    @property
    def key(self) -> str:
        """Under which the browser keeps the work."""
        if self.is_course:
            return "course"
        return f"homework-{zlib.crc32(encode_set(self.homework.set).encode()):08x}"

    def with_attempt(self, attempt: Attempt, who: str) -> Self:
        """At the exercise that is being played."""
        return replace(self, homework=self.homework.with_attempt(countable(attempt)), who=who)

    def game_at(self, position: int) -> Address:
        """A lesson's address holds that lesson alone, so it stays short enough to send."""
        homework = replace(self.homework, position=position)
        game = game_of(homework.set.exercises[position]) if self.is_course else game_in(homework)
        return game.with_view(who=self.who)

    def afresh(self, who: str = NEW_PUPIL) -> Address:
        return replace(self, homework=Homework.begin(self.homework.set), who=who).game_at(0)

    @property
    def overview_path(self) -> str:
        query = f"?{as_query({'who': self.who})}" if self.who else ""
        if self.is_course:
            return f"/course{query}"
        return f"/homework{query}#{encode_homework(self.homework)}"

    @property
    def onward_path(self) -> str:
        """The next exercise, or after the last the overview."""
        position = self.homework.position + 1
        is_last = position == len(self.homework.attempts)
        return self.overview_path if is_last else self.game_at(position).path

    def games(self, settings: Settings) -> list[Game | None]:
        """None for an attempt that does not fit its puzzle."""
        games: list[Game | None] = [None] * len(self.homework.attempts)
        for index, attempt in enumerate(self.homework.attempts):
            with suppress(DamagedLink):
                puzzle = self.homework.set.exercises[index].puzzle
                games[index] = open_game(puzzle, attempt, settings=settings)
        return games

    def shortened(self, settings: Settings) -> Homework:
        """To hand in."""
        attempts = (
            replace(attempt, moves=game.short_code) if game else attempt
            for attempt, game in zip(self.homework.attempts, self.games(settings), strict=True)
        )
        return replace(self.homework, attempts=tuple(attempts), position=0)


def run_at(address: Address, settings: Settings) -> Run | None:
    """The attempt that is being made is left out, since the address holds it."""
    who = address.view.who
    if address.homework:
        homework = decode_homework(address.homework, settings)
        if homework.set.exercises[homework.position].puzzle != address.puzzle:
            raise DamagedLink("This link's puzzle is not the one that its set has there.")
        return Run(homework, who)
    if (number := lesson_number(address.puzzle)) is not None:
        return Run(replace(Homework.begin(COURSE_SET), position=number), who, is_course=True)
    return None


def run_in(link: str, settings: Settings) -> Run:
    """From the address of its overview, or of any of its games."""
    path, query, fragment = urlsplit(link)[2:]
    page, who = path.rstrip("/").rpartition("/")[2], parameters_in(query).get("who", "")
    if page == "course":
        return Run(Homework.begin(COURSE_SET), who, is_course=True)
    if page == "homework":
        return Run(decode_homework(without_punctuation(fragment), settings), who)
    address = Address.parse(link, settings)
    if not (run := run_at(address, settings)):
        raise DamagedLink
    return run.with_attempt(address.attempt, run.who)
