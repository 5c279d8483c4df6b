"""A pasted text with some of its lines marked, to show a person what was read."""

from collections.abc import Collection
from typing import NamedTuple

MOST_LINES, LONGEST_LINE, AROUND = 40, 200, 3


class Line(NamedTuple):
    number: int  # 0 where lines are left out
    text: str
    marked: bool


GAP = Line(0, "…", False)


def excerpt(text: str, marked: Collection[int]) -> list[Line]:
    """Of a tidied text: all if it is short, or else the first marked lines and those near."""
    lines = text.rstrip().split("\n")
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
