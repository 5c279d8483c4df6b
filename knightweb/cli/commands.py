"""Run an operation from its options, and print what it finds."""

import math
import shutil
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from knightweb.cli.inputs import fields_from, puzzle_from
from knightweb.formats.exports import EXPORTS, caveat, export
from knightweb.formats.links.address import View
from knightweb.formats.notation import CHESS_NAME, Notation
from knightweb.formats.scene import Scene, Style
from knightweb.formats.writers.tables import write_columns, write_table
from knightweb.formats.writers.text import write_diagram
from knightweb.goals.summary import Summary
from knightweb.play.addresses import first_showing
from knightweb.play.set_links import exercise_at
from knightweb.puzzle.errors import PuzzleError, Undecided
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.move_order import read_order
from knightweb.puzzle.sets import PuzzleSet
from knightweb.puzzle.wording import listed
from knightweb.service import replies
from knightweb.service.operations import PUBLIC, prepare
from knightweb.service.operations.check import verdict_table
from knightweb.settings import LOCAL_SITE, Settings
from knightweb.solvers.budget import Budget

FOUND, IMPOSSIBLE, BAD_INPUT, UNDECIDED, BUG = 0, 1, 2, 3, 70
GAME = "html"
WIDEST_PRINTED = 64
QUIET_SECONDS = 0.3


class Outcome(NamedTuple):
    code: int
    words: str
    reply: Callable[[], Mapping[str, Any]]  # made only for --json, since it can be huge
    scene: Scene | None = None
    is_error: bool = False


def _settings() -> Settings:
    try:
        return Settings.from_environment()
    except ValueError as error:
        raise PuzzleError(str(error)) from None


def _notation(puzzle: Puzzle, options: Mapping[str, Any]) -> Notation:
    named = any(CHESS_NAME.fullmatch(options.get(end) or "") for end in puzzle.ends)
    return Notation(
        puzzle.board.rows, options.get("chess", False) or options.get("enemies", False) or named
    )


def _budget(options: Mapping[str, Any]) -> Budget:
    if "time_limit" not in options:  # not a search
        return Budget()
    began = time.monotonic()

    def report(doing: str) -> None:
        if (seconds := time.monotonic() - began) > QUIET_SECONDS:
            _show_progress(f"{doing} ({seconds:.0f} s)")

    seconds, megabytes = options["time_limit"] or math.inf, options["memory_mb"] or math.inf
    return Budget(seconds, megabytes, report=report)


def _show_progress(line: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{line[: shutil.get_terminal_size().columns - 1]}", err=True, nl=False)


def _export_named(file: str) -> str:
    if file.lower().endswith(f".{GAME}"):
        return GAME
    fitting = [name for name, how in EXPORTS.items() if file.lower().endswith(how.suffix)]
    if not fitting:
        raise PuzzleError(
            f"-o takes a name ending in {', '.join(e.suffix for e in EXPORTS.values())} or .html."
        )
    return max(fitting, key=lambda name: len(EXPORTS[name].suffix))


def save(file: str, data: bytes) -> None:
    try:
        Path(file).write_bytes(data)
    except OSError as error:
        raise PuzzleError(f"Cannot write {file}: {error.strerror}.") from None


def _game_file(scene: Scene, settings: Settings) -> bytes:
    from knightweb.web.saved_pages import game_file  # slow to load

    view = View(labels="chess" if scene.notation.chess else "")
    puzzles = PuzzleSet((exercise_at(first_showing(scene.puzzle.stated(), view)),))
    return game_file(puzzles, settings.site or LOCAL_SITE, settings, Budget(settings.max_seconds))


def _write(scene: Scene, name: str, file: str, settings: Settings) -> None:
    if name == GAME:
        save(file, _game_file(scene, settings))
        return
    save(file, export(scene, name, settings))
    if note := caveat(scene, name):
        click.echo(f"Note: {note}", err=True)


def _note_unused(puzzle: Puzzle, question: Puzzle, options: Mapping[str, Any]) -> None:
    """A file may keep rules for another goal, but a flag was given for this command."""
    flagged = [field for field in puzzle.beyond(()) if options.get(field.name)]
    if unused := [field.words for field in flagged if not field.is_set(question)]:
        click.echo(f"Note: A {question.goal} here takes no account of {listed(unused)}.", err=True)


def _exit_code(told: Summary) -> int:
    if told.success:
        return FOUND
    return BAD_INPUT if told.unread else IMPOSSIBLE


def _carry_out(command: str, options: dict[str, Any]) -> Outcome:
    file, settings = options.get("output"), _settings()
    export_name = _export_named(file) if file else ""  # before the search, which may be long
    puzzle = puzzle_from(options, settings)
    fields = fields_from(options, PUBLIC[command], settings)
    if "move_order" in fields:
        fields["move_order"] = read_order(fields["move_order"], puzzle.leaper)
    call = prepare(command, fields, settings, puzzle, options.get("site", LOCAL_SITE))
    _note_unused(puzzle, call.puzzle, options)
    finding = call.without_warming_up(_budget(options))
    notation = _notation(puzzle, options)
    told = call.summarize(finding, notation)
    scene = told.scene
    if file and scene:
        if scene.puzzle is call.puzzle and call.puzzle.goal:  # save the unused rules too
            scene = replace(scene, puzzle=puzzle.asking(call.puzzle.goal))
        style = Style(options["draw"] or "", options["mono"])
        says_all = told.success and (len(scene.route) or command == "generate")
        caption = None if says_all else (told.headline, told.detail)
        _write(replace(scene, style=style, caption=caption), export_name, file, settings)
        scene = None
    if options.get("table"):
        save(options["table"], write_table(verdict_table(call.puzzle, finding, notation)))
    code = _exit_code(told)
    if told.table:
        words = f"{write_columns([row[:-1] for row in told.table])}\n{told.headline}"
        return Outcome(code, words, lambda: call.reply(finding))
    return Outcome(code, told.text, lambda: call.reply(finding), scene)


def _failure(error: PuzzleError | Undecided) -> Outcome:
    if isinstance(error, Undecided):
        words = f"Undecided. {error} See --time-limit and --memory-mb."
        return Outcome(UNDECIDED, words, lambda: replies.undecided(error))
    problem = replies.error(error)
    return Outcome(
        BAD_INPUT, f"Error: {problem['error']['message']}", lambda: problem, is_error=True
    )


def run(command: str, options: dict[str, Any]) -> int:
    try:
        outcome = _carry_out(command, options)
    except (PuzzleError, Undecided) as error:
        outcome = _failure(error)
    except Exception:  # Python's own exit code for this is 1, which would say "impossible"
        traceback.print_exc()
        return BUG
    finally:
        _show_progress("")
    if options["as_json"]:
        click.echo(replies.as_json(outcome.reply()))
        return outcome.code
    if outcome.scene and max(outcome.scene.puzzle.board.shape) <= WIDEST_PRINTED:
        click.echo(write_diagram(outcome.scene))
    elif outcome.scene:
        click.echo("Note: The board is too large to print; use -o or --json.", err=True)
    click.echo(outcome.words, err=outcome.is_error)
    return outcome.code
