"""Values from the page's forms."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from knightweb.puzzle.errors import PuzzleError

Choice = TypeVar("Choice", bound=str)


def whole_number(form: Mapping[str, str], name: str, default: int | None = None) -> int:
    text = form.get(name, "").strip()
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise PuzzleError(f"The {name} must be a whole number.", name)
    return int(text)


def is_on(form: Mapping[str, str], name: str) -> bool:
    text = form.get(name, "0").lower()
    if text not in ("0", "1", "false", "true"):
        raise PuzzleError(f"The option {name} must be true or false.", name)
    return text in ("1", "true")


def one_of(form: Mapping[str, str], name: str, choices: Sequence[Choice]) -> Choice:
    for choice in choices:
        if form.get(name) == choice:
            return choice
    raise PuzzleError(f"The {name} must be one of {', '.join(choices)}.", name)


def base_in(form: Mapping[str, str]) -> int | None:
    """What rows and columns count from, if the form says."""
    return int(one_of(form, "base", ("0", "1"))) if "base" in form else None
