"""Bare numbers as contests give them: a size, a start and a target, with a grid or without."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knightweb.formats.pasted.blocks import Block, Row
from knightweb.formats.pasted.facts import Fact
from knightweb.formats.pasted.labels import heads_one_column, is_heading, written
from knightweb.formats.pasted.marks import Vocabulary, canonical, is_number, marks_in
from knightweb.formats.pasted.rows import is_delimited

SEPARATOR = re.compile(r'(?<=\d) ?[x×*] ?(?=\d)|[\s,;"]++', re.I)
MOST_NUMBERS = 6  # on a line: a size, a start and a target
MOST_ASIDE = 4  # lines of numbers before a grid, or after it


class Number(NamedTuple):
    value: int
    line: int


def integers(row: Row) -> list[int]:
    """Its numbers, if it is a short line of nothing else."""
    words = [word for word in SEPARATOR.split(row.text) if word] if len(row.text) <= 80 else []
    plain = all(is_number(word) and str(abs(int(word))) == word for word in words)
    return [int(word) for word in words] if plain else []


def _numbers(rows: Sequence[Row]) -> list[Number]:
    return [Number(value, row.line) for row in rows for value in integers(row)]


def _gap(part: list[Number]) -> str:
    return "\n" * (part[-1].line - part[0].line) or " "


def _facts(numbers: list[Number], sides: int) -> list[Fact]:
    """The first `sides` numbers are the size, and the pairs after them the start and the target."""
    parts = {"size": numbers[:sides], "start": numbers[sides:][:2], "target": numbers[sides:][2:4]}
    return [
        Fact(name, _gap(part).join(str(number.value) for number in part), part[0].line)
        for name, part in parts.items()
        if len(part) == 2 or (part and name == "size")
    ]


def without_grid(block: Block, vocabulary: Vocabulary, sized: bool) -> list[Fact]:
    """Such as "8 8", or "6" and "1 1". Nothing, if the numbers could be a board's own.

    `sized` says that the size is given elsewhere, so that these may be only squares.
    """
    is_table = not block.is_ragged and len(block.rows) > 1 and block.width > 2
    if is_table or not all(map(integers, block.rows)):
        return []
    numbers = _numbers(block.rows)
    if not vocabulary.has_steps(marks_in(block)):
        return []
    if sized and len(numbers) in (2, 4) and "x" not in block.rows[0].text.replace("×", "x").lower():
        return _facts(numbers, sides=0)
    count, cases = numbers[0].value, [numbers]
    if count and len(numbers) > 1 and (len(numbers) - 1) % count == 0:
        cases.append(numbers[1 : 1 + (len(numbers) - 1) // count])  # the first of several
    for case in cases:
        sides = 1 if len(case) % 2 else 2
        size, squares = [n.value for n in case[:sides]], [n.value for n in case[sides:]]
        if len(squares) <= 4 and min(size) > 0 and max(squares, default=0) <= max(size) > 1:
            return _facts(case, sides)
    return []


def _is_aside(row: Row, grid: Sequence[Row], vocabulary: Vocabulary) -> bool:
    """Whether a line of numbers is something other than one more row of this grid."""
    if not 0 < len(integers(row)) <= MOST_NUMBERS:
        return False
    if len(row.cells) > 2 and is_heading(written(row), vocabulary):
        return False
    marks = {canonical(cell) for other in grid[:20] for cell in other.cells[:200]}
    foreign = not set(written(row)) <= marks | {"0", "1", *vocabulary.legend}
    if not row.is_shaped_like(grid[0]) or (is_delimited(grid[0]) and not is_delimited(row)):
        return True
    return foreign and any(marks) and (not vocabulary.has_steps(marks) or len(row.cells) == 2)


def _sizes(rows: Sequence[Row]) -> Iterator[tuple[int, int, list[int]]]:
    """Each way to read a size at the top: the lines that it begins and ends on, and its sides."""
    lines = [integers(row) for row in rows[: min(MOST_ASIDE, len(rows) - 1)]]
    for index, numbers in enumerate(lines):
        following = [*lines, []][index + 1]
        if len(numbers) > 1:
            yield index, index + 1, numbers[:2]
        if len(numbers) == len(following) == 1:
            yield index, index + 2, numbers + following
        if len(numbers) % 2:
            yield index, index + 1, numbers[:1]
        if len(numbers) not in (1, 2):  # only a count of cases, or a square, may come before it
            return


def under_size(block: Block, vocabulary: Vocabulary) -> tuple[Block, list[Fact]] | None:
    """The grid that a size line describes, and what the numbers round it say."""
    rows = block.rows
    if len(rows) > 1 and heads_one_column(rows[-1], rows[-2]):
        return None  # the numbers are the rows' labels
    for begin, end, sides in _sizes(rows):
        for height in dict.fromkeys(sides):
            for top in range(end, end + 3):  # the start and the target may come first
                grid, after = Block(rows[top : top + height]), rows[top + height :]
                after = [row for row in after[:MOST_ASIDE] if written(row)]
                shape = [len(grid.rows), grid.width][: len(sides)]
                if not grid.rows or sorted(shape) != sorted(sides) or grid.is_ragged:
                    continue
                if grid.width <= 2 and vocabulary.has_steps(marks_in(grid)):
                    continue  # these are more squares and sizes
                if height == 1 and is_heading(written(grid.rows[0]), vocabulary):
                    continue
                if all(_is_aside(row, grid.rows, vocabulary) for row in [*rows[:top], *after[:1]]):
                    aside = [*rows[begin:top], *after] if len(after) <= 2 else rows[begin:top]
                    if facts := _beside_grid(aside, len(sides)):
                        return grid, facts
    return None


def _beside_grid(rows: Sequence[Row], sides: int) -> list[Fact]:
    """Two more numbers on the size line are the leaper, as in USACO's lily ponds."""
    facts, first = _facts(_numbers(rows), sides), integers(rows[0])
    if len(facts) == 3:
        return facts
    if sides == 2 and len(first) == 4 and 0 < min(first[2:]) < max(first[2:]):
        return [facts[0], facts[1]._replace(name="leaper")]
    return facts[:1] if len(first) <= sides or sides == 2 else []
