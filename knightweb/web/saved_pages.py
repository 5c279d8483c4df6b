"""A game, a set or a replay as one HTML file, which needs no server. A worker writes it."""

import base64
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from knightweb.formats.links.address import Address
from knightweb.formats.links.set_codes import encode_set, pack_set
from knightweb.formats.scene import Scene, Style, Window
from knightweb.goals import goal_of, question_of
from knightweb.play import open_game
from knightweb.play.game_data import Phase, game_data, phases_of
from knightweb.play.set_links import game_of
from knightweb.puzzle.board import require_size
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.puzzle.rules.words import blanks
from knightweb.puzzle.sets import Exercise, PuzzleSet
from knightweb.screens.replay import Replay
from knightweb.settings import MEGABYTE, Settings
from knightweb.solvers.budget import Budget
from knightweb.web.folders import folder
from knightweb.web.markup.board import BoardView
from knightweb.web.markup.hunts import overlay_markup

LARGEST_FILE = 5 * MEGABYTE
BOARD_STYLES = ("base", "board", "hunts", "route", "words")
IMPORT = re.compile(r'^import (?:\{[^}]*\} from )?"(.*?)";\n', re.M)
COMMENT = re.compile(r"^ *(?:/\*.*?\*/|//[^\n]*)\n", re.M | re.S)


def _read(name: str) -> str:
    return (folder("static") / name).read_text("utf-8")


def _static_url(_: str, filename: str) -> str:
    """Stands in for Flask's `url_for`. The icons are in the page itself."""
    if filename == "icons.svg":
        return ""
    return "data:image/svg+xml;base64," + base64.b64encode(_read(filename).encode()).decode()


def _styles(*names: str) -> Markup:
    text = "".join(_read(f"styles/{name}.css") for name in (*BOARD_STYLES, *names, "saved"))
    return Markup(COMMENT.sub("", text).replace("../knight.svg", _static_url("", "knight.svg")))


def _joined(module: Path, seen: set[Path]) -> str:
    """With all that it imports before it. They share one scope, so their names must differ."""
    if module in seen:
        return ""
    seen.add(module)
    text = module.read_text("utf-8")
    needed = [_joined((module.parent / name).resolve(), seen) for name in IMPORT.findall(text)]
    return "".join(needed) + re.sub(r"^export ", "", IMPORT.sub("", text), flags=re.M)


def _script(name: str) -> Markup:
    text = _joined((folder("static") / name).resolve(), set())
    return Markup(re.sub(r"^ *(?://|/\*\*$|/\*\*.*\*/$|\*).*\n", "", text, flags=re.M))


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(folder("templates"))
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    templates.filters["unbroken"] = str
    templates.globals.update(url_for=_static_url, styles=_styles, script=_script)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


def _page(template: str, **context: Any) -> bytes:
    page = _templates().get_template(template).render(**context).encode()
    if len(page) > LARGEST_FILE:
        sizes = f"{len(page) / MEGABYTE:.1f} MB, and the limit is {LARGEST_FILE // MEGABYTE} MB"
        raise TooLarge(f"The file would take {sizes}. Use fewer puzzles, or smaller ones.")
    return page


class SavedGame(NamedTuple):
    address: Address
    board: BoardView
    blanks: list[list[str]]
    data: dict[str, Any]


def _looks(blank: Scene, phases: Sequence[Phase]) -> dict[str, Any]:
    """For each phase, the figures that stand on the board and the squares that are hatched."""
    board, figures, looks = blank.puzzle.board, dict[tuple[int, str], int](), []
    for phase in phases:
        scene = replace(blank, route=phase.landings, in_play=True, style=Style("line"))
        drawn = overlay_markup(scene, Window.whole(board)).items()
        own = [figures.setdefault((board.place_of(at), svg), len(figures)) for at, svg in drawn]
        looks.append([own, np.flatnonzero(scene.attacked).tolist()])
    return {"figures": list(figures), "looks": looks}


def _saved(exercise: Exercise, settings: Settings, budget: Budget) -> SavedGame:
    require_size(*exercise.puzzle.board.shape, settings.make_squares)
    address, question = game_of(exercise), question_of(exercise.puzzle, settings)
    game = open_game(question, par=goal_of(question).par(question, budget), settings=settings)
    phases, notation = phases_of(game, budget), address.notation
    blank = game.printed_scene(notation).showing_attacks(address.shows_attacks)
    data = game_data(game, phases, notation, budget) | _looks(blank, phases)
    board = BoardView(blank, "", settings, playing=True)
    return SavedGame(
        address, board, blanks(question, game.route), data | {"legal": exercise.legal_moves}
    )


def game_file(puzzles: PuzzleSet, site: str, settings: Settings, budget: Budget) -> bytes:
    games = []
    for number, exercise in enumerate(puzzles.exercises, 1):
        try:
            games.append(_saved(exercise, settings, budget))
        except PuzzleError as error:
            which = f"Puzzle {number}: " if len(puzzles.exercises) > 1 else ""
            raise error.reworded(which + error.message, error.field) from None
    if not games:
        raise PuzzleError("This set has no puzzles in it.")
    code = encode_set(puzzles)
    data = {
        "key": code[-20:],
        "results": f"{site}/results#",
        "set": base64.b64encode(pack_set(puzzles)).decode(),
        "games": [game.data for game in games],
    }
    title = puzzles.title or games[0].address.puzzle.title * (len(games) == 1)
    sources = [f"{site}/p/{games[0].address.code}", f"{site}/sets#{code}"]
    return _page("saved/game.html", title=title, games=games, data=data, sources=sources)


def replay_file(
    replays: list[Replay], address: Address, site: str, settings: Settings, budget: Budget
) -> bytes:
    budget.check("Writing the file")
    return _page(
        "saved/replay.html",
        title=address.puzzle.title,
        sources=[f"{site}/p/{address.code}"],
        step=address.view.step,
        icons=Markup(_read("icons.svg")),
        replays=[(one, BoardView(one.scene, "", settings)) for one in replays],
    )
