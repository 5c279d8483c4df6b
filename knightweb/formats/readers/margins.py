"""What surrounds a board in a table: a size line, and labels for the rows and columns."""

import re
from collections.abc import Callable, Sequence

from knightweb.formats.notation import file_name
from knightweb.formats.readers.common import Grid
from knightweb.formats.readers.marks import canonical, is_number
from knightweb.puzzle.board import Square

Lines = list[tuple[int, str]]

SIZE_LINE = re.compile(r"[\s\"]*([1-9]\d{0,6})(?:[\s,;x×*\"]+([1-9]\d{0,6}))?[\s,;\"]*", re.I)


def strip_size_line(
    lines: Lines, split: Callable[[str], Sequence[str]]
) -> tuple[tuple[int, Square] | None, Lines]:
    """A line of one or two numbers above the board, if it cannot be a row itself."""
    for index, (number, line) in enumerate(lines[:4]):
        below = lines[index + 1 :]
        if not (match := SIZE_LINE.fullmatch(line)) or not below:
            if re.fullmatch(r"[-\d\s,;.#]+", line) and re.search(r"[\d.#]", line):
                break  # the board has begun
            continue
        size = (int(match[1]), int(match[2] or match[1]))
        row = split(below[0][1].strip(" "))
        written = [cell for cell in row if cell.strip()]
        fits = size[0] <= len(below) and size[1] in (len(row), len(written)) and size != (1, 1)
        unlike_a_row = len(split(line)) != len(row) or (match[2] and isinstance(row, str))
        if (fits and (match[2] or len(row) > 1)) or (match[2] and unlike_a_row):
            return (number, size), lines[:index] + below
        break
    return None, lines


def _counts(marks: Sequence[str], fewest: int) -> bool:
    """0, 1, 2…; 1, 2, 3…; a, b, c…; or any of them backwards."""
    if len(marks) < fewest or not (marks[0] in ("0", "1", "a") or marks[-1] in ("0", "1", "a")):
        return False
    series = ((str, 0), (str, 1), (file_name, 0))
    return any(
        all(mark == name(index) for index, mark in enumerate(order, first))
        for name, first in series
        for order in (marks, marks[::-1])
    )


def is_heading(marks: Sequence[str]) -> bool:
    """Column labels, perhaps after a corner cell. No row of a knight's tour counts like that."""
    written = [mark for mark in marks if mark]
    has_corner = len(marks) > 2 and not is_number(marks[0])
    if has_corner and _counts(marks[1:], 2) and (len(marks) > 3 or marks[0] not in ("#", ".", "x")):
        return True
    return _counts(written, 3) or (_counts(written, 2) and written[0] == "a")


def strip_margins(grid: Grid, known: Callable[[str], bool]) -> None:
    def marks(index: int) -> list[str]:
        return [canonical(cell) for cell in grid.rows[index]]

    heading = None
    for end in (0, -1):
        filled = [i for i, row in enumerate(grid.rows) if any(map(canonical, row))]
        if len(filled) > 1 and is_heading(marks(index := filled[end])):
            heading = marks(index)
            grid.notes.append(f"Read line {grid.lines[index]} as column labels.")
            keep = slice(index + 1, None) if end == 0 else slice(index)
            grid.rows, grid.lines = grid.rows[keep], grid.lines[keep]
    for end, name in ((0, "first"), (-1, "last")):
        rows = [row for row in grid.rows if any(map(canonical, row))]
        if not rows or min(map(len, rows)) < 2:
            return
        column = end if end else min(next(i for i, c in enumerate(r) if canonical(c)) for r in rows)
        labels = [canonical(row[column]) if column < len(row) else "" for row in rows]
        cornered = (
            heading is not None
            and not end
            and (not _counts(heading, 2) or len(heading) < len(rows[0]))
        )
        words = len(set(labels)) == len(labels) > 1 and all(
            len(m) > 1 and not known(m) for m in labels
        )
        if words or _counts(labels, 1 if cornered else 3):
            grid.notes.append(f"Read the {name} column as row labels.")
            grid.rows = [row[:-1] if end else row[column + 1 :] for row in grid.rows]
