"""Shortest paths and tours for the knight and other leapers. See docs/python.md.

Only the names below are public. They load on first use, so that the command line starts at once.
"""

from typing import TYPE_CHECKING, Any

from knightweb.puzzle.errors import PuzzleError, TooLarge

if TYPE_CHECKING:
    from knightweb.library import (
        check,
        count,
        generate,
        hint,
        link,
        longest,
        path,
        puzzle_set,
        read,
        results,
        tour,
        tours,
    )

__all__ = [
    "PuzzleError",
    "TooLarge",
    "check",
    "count",
    "generate",
    "hint",
    "link",
    "longest",
    "path",
    "puzzle_set",
    "read",
    "results",
    "tour",
    "tours",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'knightweb' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("knightweb.library"), name)
