"""A set laid out for paper: its puzzles, and then their answers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl

from knightweb.formats.links.address import Address, parameters_in
from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.set_codes import decode_set
from knightweb.formats.scene import Scene
from knightweb.goals.summary import Summary
from knightweb.play import open_game
from knightweb.play.game import Game
from knightweb.play.set_links import PER_PAGE, exercise_at, fewest_per_page, game_of
from knightweb.puzzle.board import require_size
from knightweb.puzzle.errors import TooLarge
from knightweb.puzzle.sets import Exercise, PuzzleSet
from knightweb.puzzle.wording import listed
from knightweb.screens.screen import SearchRequest
from knightweb.settings import Settings
from knightweb.solvers.budget import Budget
from knightweb.workers.pool import Running

MOST_WORDS_CHARACTERS = 600  # of instructions, so that they leave the boards their room


@dataclass(frozen=True)
class Figure:
    number: int
    address: Address  # of its game
    grade: str
    par: str
    instructions: list[str]  # sentence by sentence
    scene: Scene
    answer: str
    answer_scene: Scene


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


def _instructions(game: Game) -> str:
    """Paper shows nothing of how the piece moves."""
    board, piece = game.question.board, game.question.leaper.name
    barriers = " Barriers can be jumped over." if board.open_count < board.size else ""
    manner = "" if f"{piece}'s move" in game.task else f" You move as a {piece}."
    return f"{game.task}{manner}{barriers}"


def _figure(number: int, exercise: Exercise, request: SearchRequest) -> Running[Figure]:
    address, question = game_of(exercise), exercise.puzzle
    notation, attacks = address.notation, address.shows_attacks
    par = yield from request.search("par", question)
    game = open_game(question, par=par, settings=request.settings)
    solution: Summary = yield from request.search(
        "solution", question, game=game, notation=notation
    )
    key = solution.scene
    assert key is not None
    if key.winding:  # on paper, such a line only tangles with the grid
        key = Scene(game.question, notation, numbers=key.labels)
    return Figure(
        number,
        address,
        exercise.grade or "",
        game.par_words,
        re.split(r"(?<=\.) ", notation.say(_instructions(game))),
        game.printed_scene(notation).showing_attacks(attacks),
        solution.headline if solution.success else solution.text,
        key.showing_attacks(attacks),
    )


def _set_in(query: str, given: Mapping[str, str], limits: Settings) -> PuzzleSet:
    """A set's code, or puzzles' codes that share the query's other parameters."""
    if "set" in given:
        return decode_set(given["set"], limits)
    codes = [value for name, value in parse_qsl(query) if name == "p"]
    if len(codes) > limits.worksheet_puzzles:
        raise TooLarge(f"A worksheet holds at most {limits.worksheet_puzzles} puzzles.")
    printable = replace(limits, path_squares=limits.make_squares)
    games = [Address.read("play", code, query, printable) for code in codes]
    return PuzzleSet(tuple(exercise_at(game) for game in games))


def worksheet_of(query: str, request: SearchRequest) -> Running[Worksheet]:
    limits, given = request.settings, parameters_in(query)
    puzzles = _set_in(query, given, limits)
    if not puzzles.exercises:
        raise DamagedLink
    for exercise in puzzles.exercises:
        require_size(*exercise.puzzle.board.shape, limits.make_squares)
    figures, budget = [], Budget(limits.max_seconds)
    for number, exercise in enumerate(puzzles.exercises, 1):
        budget.check()
        figures.append((yield from _figure(number, exercise, request)))
    per_page = next((per for per in PER_PAGE if str(per) == given.get("per")), 1)
    words = (
        dict(parse_qsl(query, keep_blank_values=True))
        .get("words", "")[:MOST_WORDS_CHARACTERS]
        .strip()
    )
    return Worksheet(puzzles, per_page, given.get("key") != "0", words, figures)
