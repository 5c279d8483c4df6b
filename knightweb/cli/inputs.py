"""From command-line options to a puzzle."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from knightweb.formats.boards import BARE_CODE, LINK_IN_TEXT, read_puzzle
from knightweb.formats.boards.common import ROLES, Options
from knightweb.formats.notation import chess_square
from knightweb.formats.pasted.marks import legend_from
from knightweb.puzzle.board import NO_BOARD, Board, Square, require_size
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.leaper import Leaper
from knightweb.puzzle.model import Enemy, Puzzle
from knightweb.puzzle.rules.enemies import PIECES
from knightweb.service.answer_files import texts_of
from knightweb.service.operations.operation import PublicOperation, Search
from knightweb.settings import MEGABYTE, Settings
from knightweb.solvers.budget import Budget

LIKE_A_FILE = re.compile(r"\S+\.(?:txt|csv|json|md|out|log)", re.I)
ROW_COL = r"-?[0-9]+ *, *-?[0-9]+"
TWO_NUMBERS = re.compile(r"[(\[ ]*(-?[0-9]{1,12})(?: *[,x× ] *(-?[0-9]{1,12}))?[)\] ]*", re.I)


def file_contents(name: str, settings: Settings) -> bytes | None:
    """Standard input for '-'; None if there is no such file. Reads only just past the limit."""
    most = settings.body_mb * MEGABYTE + 1
    if name == "-":
        return sys.stdin.buffer.read(most)
    try:
        with Path(name).open("rb") as file:
            return file.read(most)
    except (PermissionError, IsADirectoryError) as error:
        raise PuzzleError(f"Cannot read {name}: {error.strerror}.") from None
    except OSError:
        return None


def _square(text: str, name: str, board: Board) -> Square | None:
    if text.lower() == "none":
        return None
    if (pair := TWO_NUMBERS.fullmatch(text)) and pair[2]:
        return int(pair[1]), int(pair[2])
    if square := chess_square(text, board.rows):
        return square
    raise PuzzleError(f"--{name} is ROW,COL or a name such as a1, not {text!r}.", name)


def _items(text: str, with_comma: str) -> list[str]:
    """Spaces and commas part a list, but an item that matches `with_comma` keeps its own."""
    if text.lower() == "none":
        return []
    return re.findall(rf"{with_comma}|[^\s,;()\[\]]+", text)


def _listed_square(word: str, name: str, board: Board) -> Square:
    if square := _square(word, name, board):
        return square
    raise PuzzleError(f"--{name} is either a list or 'none'.", name)


def _stars(text: str, board: Board) -> tuple[Square, ...]:
    return tuple(_listed_square(word, "stars", board) for word in _items(text, ROW_COL))


def _enemies(text: str, board: Board) -> tuple[Enemy, ...]:
    enemies = []
    for word in _items(text, f"[a-zA-Z]{ROW_COL}"):
        piece, where = word[0].lower(), word[1:]
        if piece not in PIECES or not where or where.isdigit():
            letters = ", ".join(PIECES).upper()
            message = f"Each of --pieces is one of {letters} and a square, as in Qd5, not {word!r}."
            raise PuzzleError(message, "pieces")
        enemies.append((*_listed_square(where, "pieces", board), piece))
    return tuple(enemies)


def _read(options: Mapping[str, Any], settings: Settings) -> Puzzle:
    source, size = options["source"], options["size"]
    if size and source:
        raise PuzzleError("Give a SOURCE or --size, but not both.")
    if size:
        if not (pair := TWO_NUMBERS.fullmatch(size)):
            raise PuzzleError(f"--size is ROWSxCOLS, such as 8x8, not {size!r}.")
        rows, cols = int(pair[1]), int(pair[2] or pair[1])
        require_size(rows, cols, settings.path_squares)
        return Puzzle(Board.plain(rows, cols))
    if source is None and options.get("phrase") and "difficulty" in options:  # it will be made
        return Puzzle(NO_BOARD)
    if source is None and sys.stdin.isatty():
        raise PuzzleError("Give a file, a link or --size, or pipe a board in.")
    data = file_contents(source or "-", settings)
    if data is None:
        if not (LINK_IN_TEXT.search(source) or BARE_CODE.fullmatch(source)):
            raise PuzzleError(f"There is no file {source!r}, and it is not a knightweb link.")
        data = source.encode(errors="replace")
    marks = {role: options.get(role + "_mark", options.get(role, "")) for role in ROLES}
    how = {name: options[name] for name in ("attacks", "side", "base", "enemies", "captures")}
    reading = read_puzzle(data, Options(legend_from(marks), settings=settings, **how))
    for note in reading.notes:
        click.echo(f"Note: {note}", err=True)
    return reading.puzzle


def puzzle_from(options: Mapping[str, Any], settings: Settings) -> Puzzle:
    puzzle = _read(options, settings)
    changes: dict[str, Any] = {}
    if options.get("start"):
        changes |= {"start": _square(options["start"], "start", puzzle.board), "free_start": False}
    if options.get("target"):
        target = _square(options["target"], "target", puzzle.board)
        changes |= {"target": target, "end_on_target": None}
    if options.get("closed"):
        changes["closed"] = True
    if options.get("symmetry"):
        changes["symmetry"] = options["symmetry"]
    if options.get("phrase"):
        changes["phrase"] = options["phrase"]
    if options.get("stars"):
        changes["stars"] = _stars(options["stars"], puzzle.board)
    if options.get("in_order"):
        changes["in_order"] = True
    if options.get("pieces"):
        changes["enemies"] = _enemies(options["pieces"], puzzle.board)
    if options["leaper"]:
        changes["leaper"] = Leaper.parse(options["leaper"])
    return replace(puzzle, **changes)


def _answers(given: Sequence[str], settings: Settings) -> str | dict[str, str]:
    """Each is a folder of files, a file, or else the answer itself."""
    files = []
    for number, argument in enumerate(given, 1):
        if argument and os.path.isdir(argument):  # noqa: PTH112  (Path raises on a long answer)
            inside = sorted(p for p in Path(argument).iterdir() if p.is_file() and p.name[0] != ".")
            if not inside:
                raise PuzzleError(f"The folder {argument} has no files in it.", "answer")
            files += [(path.name, file_contents(str(path), settings) or b"") for path in inside]
        elif argument and (data := file_contents(argument, settings)) is not None:
            files.append((argument, data))
        elif LIKE_A_FILE.fullmatch(argument):
            raise PuzzleError(f"There is no file {argument!r}.", "answer")
        else:
            files.append((f"Answer {number}", argument.encode(errors="replace")))
    texts = texts_of(files, settings, Budget())
    return texts if len(texts) > 1 else texts.popitem()[1]


def fields_from(
    options: Mapping[str, Any], operation: type[PublicOperation], settings: Settings
) -> dict[str, Any]:
    """The options that are the operation's own fields. Its puzzle and limits are read apart."""
    own = operation.model_fields.keys() - Search.model_fields.keys()
    fields = {name: options[name] for name in own if options.get(name) is not None}
    if "answer" in fields:
        fields["answer"] = _answers(fields["answer"], settings)
    return fields
