"""The saved puzzle file: versioned JSON round the API's fields."""

import json
import re
from typing import Any

from knightweb.formats.fields import PuzzleFields, fields_of
from knightweb.puzzle.board import Squares
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import Kind, Puzzle
from knightweb.settings import Settings

FORMAT, VERSION = "knightweb", 1
REQUEST_EXTRAS = ("algorithm", "seed", "kind", "time_limit")


def write_saved(puzzle: Puzzle, kind: Kind | None, route: Squares) -> str:
    saved: dict[str, Any] = {"format": FORMAT, "version": VERSION, "puzzle": fields_of(puzzle)}
    if kind and len(route):
        saved["answer"] = {"kind": kind, "path": route.tolist()}
    return json.dumps(saved, ensure_ascii=False) + "\n"


def read_saved(text: str, settings: Settings) -> Puzzle | None:
    """A saved file, or an API request or reply. None if the text is neither."""
    text = text.strip()
    if not text.startswith("{"):
        return None
    try:
        saved = json.loads(text)
    except ValueError as error:
        if re.match(r'\{\s*"format"\s*:\s*"knightweb"', text):
            line = getattr(error, "lineno", 1)
            raise PuzzleError(
                f"Line {line}: this saved file is damaged or cut off.", "file"
            ) from None
        return None
    except RecursionError:
        raise PuzzleError("The brackets nest too deeply.", "file") from None
    if saved.get("format") == FORMAT and saved.get("version") not in (VERSION, str(VERSION)):
        raise PuzzleError("This file comes from a newer knightweb, or is damaged.", "file")
    given = saved.get("puzzle", saved)
    if not isinstance(given, dict) or not {"board", "size"} & set(given):
        return None
    if "puzzle" not in saved and not set(given) <= {*PuzzleFields.model_fields, *REQUEST_EXTRAS}:
        return None
    known = {name: given[name] for name in given if name in PuzzleFields.model_fields}
    try:
        return PuzzleFields.checked(known).puzzle(settings.path_squares)
    except PuzzleError:
        if "puzzle" in saved or "size" in given:
            raise
        return None  # someone else's "board", which the general readers may understand
