"""The saved puzzle file: versioned JSON round the API's fields."""

import json
import re
from typing import Any

from knightweb.formats.fields import PuzzleFields, fields_of
from knightweb.puzzle.board import Squares
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.puzzle.model import Puzzle
from knightweb.settings import Settings

FORMAT, VERSION = "knightweb", 1
REQUEST_EXTRAS = (  # the fields of a request that are not its puzzle's
    "algorithm",
    "answer",
    "base",
    "difficulty",
    "kind",
    "longest",
    "move_order",
    "moves",
    "form",
    "seed",
    "show",
    "theme",
    "time_limit",
)
OURS = re.compile(rf'"format"\s*+:\s*+"{FORMAT}"')


def write_saved(puzzle: Puzzle, route: Squares) -> str:
    saved: dict[str, Any] = {"format": FORMAT, "version": VERSION, "puzzle": fields_of(puzzle)}
    if puzzle.goal and len(route):
        saved["answer"] = {"kind": puzzle.goal, "path": route.tolist()}
    return json.dumps(saved, ensure_ascii=False) + "\n"


def _whole_if_exact(number: str) -> int | float:
    """Some tools rewrite 2 as 2.0."""
    value = float(number)
    return int(value) if value.is_integer() else value


def _parsed(text: str) -> dict[str, Any] | None:
    if not text.lstrip().startswith("{"):
        return None
    try:
        saved: dict[str, Any] = json.loads(text, parse_float=_whole_if_exact)
    except (ValueError, RecursionError) as error:
        if not OURS.search(text):
            return None
        line = getattr(error, "lineno", 1)
        raise PuzzleError(f"Line {line}: this saved file is damaged or cut off.", "file") from None
    return saved


def read_saved(text: str, settings: Settings) -> Puzzle | None:
    """A saved file, or an API request or reply. None if the text is neither."""
    if (saved := _parsed(text)) is None:
        return None
    ours = str(saved.get("format")).strip().lower() == FORMAT
    if ours and saved.get("version") not in (VERSION, str(VERSION)):
        raise PuzzleError("This file comes from a newer knightweb, or is damaged.", "file")
    given = saved.get("puzzle", saved)
    if not isinstance(given, dict) or not {"board", "size"} & set(given):
        if ours:
            raise PuzzleError("This saved file has no board in it.", "file")
        return None
    if not ours and not set(given) <= {*PuzzleFields.model_fields, *REQUEST_EXTRAS}:
        return None
    known = {n: v for n, v in given.items() if n in PuzzleFields.model_fields and v is not None}
    if ours and isinstance(answer := saved.get("answer"), dict) and "kind" in answer:
        known.setdefault("goal", answer["kind"])  # the first files said it nowhere else
    try:
        return PuzzleFields.checked(known).puzzle(settings.path_squares)
    except PuzzleError as error:
        if ours or isinstance(error, TooLarge):
            raise
        return None  # someone else's "board", which the general readers may understand
