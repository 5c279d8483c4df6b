"""Sentences that name squares and steps before the reader's notation is known.

`at` and `nth` leave a slot in a sentence, which `formats.notation` fills in.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from knightweb.puzzle.board import Array

# Control characters, lone surrogates and non-characters are not legal in SVG.
WORD = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
SLOT = re.compile(r"⟦(-?\d+)(?:,(-?\d+))?⟧")


def at(square: Sequence[int] | Array) -> str:
    return f"⟦{square[0]},{square[1]}⟧"


def nth(step: int) -> str:
    return f"⟦{step}⟧"


def as_said(text: str) -> str:
    """A user's own words, in quotation marks. Nothing in them can pass for a slot."""
    return f"“{text.replace('⟦', '[').replace('⟧', ']')}”"


def plain_words(text: str) -> Iterator[str]:
    return (word[0] for word in WORD.finditer(text))


def digits(number: int, grouped: bool = False) -> str:
    """str() refuses integers of over 4,300 digits, and counts can be longer."""
    return format(Decimal(number), ",f" if grouped else "f")


def _plural(noun: str) -> str:
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy", "uy")):
        return noun.removesuffix("y") + "ies"
    return noun + "s"


def many(number: int, noun: str) -> str:
    return f"{digits(number, grouped=True)} {noun if number == 1 else _plural(noun)}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def these(squares: Sequence[Sequence[int]] | Array) -> str:
    """A few squares by name, or more by their number."""
    if len(squares) > 4:
        return f"the {len(squares):,} marked squares"
    return listed([at(square) for square in squares])


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
