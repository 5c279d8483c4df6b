"""A set laid out for paper, each puzzle with a QR code of its link, and then the answers."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import parse_qsl

import segno
from markupsafe import Markup

from knightweb.formats.links.address import Address, parameters_in
from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.set_codes import decode_set
from knightweb.formats.scene import Scene
from knightweb.formats.writers.svg import write_svg
from knightweb.goals import question_of
from knightweb.play.game import Game
from knightweb.play.longest_game import LongestGame
from knightweb.puzzle.board import require_size
from knightweb.puzzle.errors import TooLarge, Undecided
from knightweb.puzzle.longest import LongestRoute
from knightweb.puzzle.sets import Exercise, PuzzleSet
from knightweb.puzzle.verdicts import Reason, Verdict
from knightweb.puzzle.wording import listed
from knightweb.service import longest, searches
from knightweb.service.telling import scene_of, tell
from knightweb.web.context import settings, wait_for
from knightweb.web.sets.links import PER_PAGE, exercise_at, fewest_per_page, game_of
from knightweb.web.views.longest_par import may_apply

MOST_QR_CHARACTERS = 1_000  # a denser code does not scan at this size
MOST_WORDS_CHARACTERS = 600  # of instructions, so that they leave the boards their room
LONGEST_SECONDS = 0.5  # for each board that has no tour


@dataclass(frozen=True)
class Figure:
    number: int
    title: str
    grade: str
    par: int | None
    instructions: list[str]  # sentence by sentence
    picture: Markup
    qr: Markup
    answer: str
    answer_picture: Markup


@dataclass(frozen=True)
class Worksheet:
    set: PuzzleSet
    per_page: int
    key: bool
    words: str  # the setter's own instructions, if any
    figures: list[Figure]

    def pages(self, per_page: int) -> list[list[Figure]]:
        firsts = range(0, len(self.figures), per_page)
        return [self.figures[first : first + per_page] for first in firsts]

    @property
    def key_per_page(self) -> int:
        return fewest_per_page(len(self.figures))

    def instructions(self, page: list[Figure]) -> str:
        return self.words or usual_instructions(page)


def usual_instructions(figures: list[Figure]) -> str:
    """Each sentence once, with the numbers of its puzzles if it is not about them all."""
    numbers_of: dict[str, list[int]] = {}
    for figure in figures:
        for sentence in figure.instructions:
            numbers_of.setdefault(sentence, []).append(figure.number)
    groups: dict[tuple[int, ...], list[str]] = {}
    for sentence, numbers in numbers_of.items():
        groups.setdefault(tuple(numbers), []).append(sentence)
    for_all = groups.pop(tuple(figure.number for figure in figures), [])
    lines = [f"{_numbered(numbers)}: {' '.join(said)}" for numbers, said in groups.items()]
    return "\n".join([" ".join(for_all), *lines]).strip()


def _numbered(numbers: tuple[int, ...]) -> str:
    noun = "Puzzles" if len(numbers) > 1 else "Puzzle"
    return f"{noun} {listed([str(number) for number in numbers])}"


def _qr(url: str) -> Markup:
    if len(url) > MOST_QR_CHARACTERS:
        return Markup()
    code = segno.make_qr(url)
    return Markup(code.svg_inline(omitsize=True, border=2, title="QR code of the puzzle's link"))


def _longest_game(game: Game) -> tuple[Game, LongestRoute] | None:
    """A board with no tour is set as it is played: with the longest route as its par."""
    if may_apply(game):
        with suppress(Undecided):
            found = wait_for(partial(longest.search_short_of_tour, game.puzzle, 0), LONGEST_SECONDS)
            if isinstance(found, LongestRoute):
                return LongestGame.of(game, found.visited, found.visited == found.bound), found
    return None


def _drawn(scene: Scene, address: Address) -> Markup:
    shown = scene.showing_attacks(address.shows_attacks)
    return Markup(write_svg(shown, printed=True, labelled=True))


def _figure(number: int, exercise: Exercise, verdict: Verdict, site: str) -> Figure:
    address, game = game_of(exercise), Game.begin(exercise.puzzle)
    puzzle, notation = game.puzzle, address.notation
    told, key = tell(puzzle, verdict, notation), scene_of(puzzle, verdict, notation)
    answer, par = told.headline, len(key.route) - 1 if game.goal.has_par else None
    if isinstance(verdict, Reason):
        answer, par = told.text, None
        if short := _longest_game(game):
            game, found = short
            answer, key = found.words(puzzle), scene_of(puzzle, found.route, notation)
    if key.winding:  # on paper, such a line only tangles with the grid
        key = Scene(puzzle, notation, numbers=key.labels)
    question = Scene(puzzle, notation, game.given if puzzle.clues else game.given[:0])
    return Figure(
        number,
        puzzle.title,
        exercise.grade or "",
        par,
        re.split(r"(?<=\.) ", notation.say(game.instruction(None))),
        _drawn(question, address),
        _qr(site + address.path),
        answer,
        _drawn(key, address),
    )


def _set_in(query: str, given: Mapping[str, str]) -> PuzzleSet:
    """A set's code, or puzzles' codes that share the query's other parameters."""
    limits = settings()
    if "set" in given:
        return decode_set(given["set"], limits)
    codes = [value for name, value in parse_qsl(query) if name == "p"]
    if len(codes) > limits.worksheet_puzzles:
        raise TooLarge(f"A worksheet holds at most {limits.worksheet_puzzles} puzzles.")
    printable = replace(limits, path_squares=limits.make_squares)
    games = [Address.read("play", code, query, printable) for code in codes]
    return PuzzleSet(tuple(exercise_at(game) for game in games))


def worksheet_of(query: str, site: str) -> Worksheet:
    limits, given = settings(), parameters_in(query)
    puzzles = _set_in(query, given)
    if not puzzles.exercises:
        raise DamagedLink
    for exercise in puzzles.exercises:
        require_size(*exercise.puzzle.board.shape, limits.make_squares)
    questions = [question_of(exercise.puzzle, limits) for exercise in puzzles.exercises]
    verdicts = wait_for(partial(searches.solve_several, questions), limits.default_seconds)
    solved = enumerate(zip(puzzles.exercises, verdicts, strict=True), 1)
    figures = [_figure(number, exercise, verdict, site) for number, (exercise, verdict) in solved]
    per_page = next((per for per in PER_PAGE if str(per) == given.get("per")), 1)
    words = dict(parse_qsl(query)).get("words", "")[:MOST_WORDS_CHARACTERS].strip()
    return Worksheet(puzzles, per_page, given.get("key") != "0", words, figures)
