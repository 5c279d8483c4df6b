"""A pasted text with some of its lines marked, to show a person what was read."""

from collections.abc import Collection
from typing import NamedTuple

from knightweb.formats.pasted.decoding import tidy

MOST_LINES, LONGEST_LINE, AROUND = 40, 200, 3


class Line(NamedTuple):
    number: int  # 0 where lines are left out
    text: str
    marked: bool


GAP = Line(0, "…", False)


def excerpt(text: str, marked: Collection[int]) -> list[Line]:
    """All of a short text, and of a long one the first marked lines and their neighbours."""
    lines = tidy(text).rstrip().split("\n")
    wanted = set(range(1, len(lines) + 1)) if len(lines) <= MOST_LINES else set[int]()
    for number in sorted(marked)[:MOST_LINES] or [1]:
        wanted.update(range(max(number - AROUND, 1), min(number + AROUND, len(lines)) + 1))
    shown: list[Line] = []
    for number in sorted(wanted)[:MOST_LINES]:
        if number > 1 and number - 1 not in wanted:
            shown.append(GAP)
        line = lines[number - 1]
        cut = line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"
        shown.append(Line(number, cut, number in marked))
    return shown if shown and shown[-1].number == len(lines) else [*shown, GAP]
