"""Boards laid out in lines: text grids, CSV, TSV and Markdown tables."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress

from knightweb.formats.readers.common import Grid, NoBoard, Options, fault, quoted
from knightweb.formats.readers.facts import TAKEN
from knightweb.formats.readers.margins import is_heading, strip_margins, strip_size_line
from knightweb.formats.readers.marks import EMPTY, USUAL, canonical, is_number
from knightweb.puzzle.board import require_size
from knightweb.puzzle.wording import listed

SPACES, CHARACTERS = " ", ""
SEPARATORS = ("\t", ";", "|", ",", SPACES, CHARACTERS)  # a tie goes to the earlier
RULE = re.compile(
    r"[\s|:]*(?:[+┌├└][-=+─┬┼┴┐┤┘\s]*|[-=]{3,}[\s:]*\|[-=|:\s]*)|sep=.|(?:#|//) \w\w.*"
)
SAMPLE = 60


def _split(line: str, separator: str) -> Sequence[str]:
    bare = line.strip()
    if bare[:1] + bare.rstrip(",")[-1:] in ("[]", "{}", "()"):
        line = bare.rstrip(",")[1:-1]
    elif len(bare) > 1 and bare[0] == bare[-1] == "|":
        line = bare[1:-1]
    if separator == SPACES:
        return line.replace("|", " ").split()
    if separator == CHARACTERS:
        return line.strip("\t,;\"'")
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split(separator)


class _Table:
    def __init__(self, options: Options) -> None:
        self.roles = USUAL | dict(options.legend)
        self.legend = options.legend

    def known(self, mark: str) -> bool:
        return mark in self.roles or is_number(mark)

    def plain(self, mark: str) -> bool:
        """A mark that words are not made of."""
        return mark in self.legend or (self.known(mark) and not mark.isalpha())

    def is_row(self, cells: Sequence[str], separator: str) -> bool:
        marks = [mark for mark in map(canonical, cells[:200]) if mark]
        if not marks:
            return len(cells) > 1
        if separator == CHARACTERS:
            drawn = sum(self.plain(mark) or mark in "xo" for mark in marks)
            return 2 * drawn > len(marks) or (
                all(map(self.known, marks)) and (drawn > 0 or len(marks) < 3)
            )
        return 2 * sum(map(self.known, marks)) > len(marks)

    def explained(self, line: str, separator: str) -> int:
        """How many of a line's characters make sense if it is split this way."""
        cells = _split(line[:400], separator)
        if not self.is_row(cells, separator):
            return 0
        if len(cells) == 1 and separator != CHARACTERS:
            word = separator == SPACES and not cells[0].isdigit()
            return len(cells[0]) if word else 0
        marks = sum(len(cell.strip()) for cell in cells if self.known(canonical(cell)))
        return marks + (len(cells) - 1) * (separator not in (SPACES, CHARACTERS))

    def shows_open(self, grid: Grid) -> bool:
        """Whether open squares have a mark of their own. If not, an empty cell is one."""
        marks = {canonical(cell) for row in grid.rows for cell in set(row)} - {EMPTY}
        steps = any(is_number(mark) and int(mark) > 1 for mark in marks)
        return (
            any(self.roles.get(m) == "open" and not (m == "0" and steps) for m in marks)
            or ("-1" in marks)
            or (marks == {"0"})
        )

    def body(self, lines: list[tuple[int, str]], separator: str) -> Grid:
        """From the first line that looks like a row to the last."""
        split = [(number, _split(line, separator)) for number, line in lines]
        split = [(n, cells) for n, cells in split if len(cells) > 1 or "".join(cells).strip()]
        rows = [i for i, (_, cells) in enumerate(split) if self.is_row(cells, separator)]
        if not rows:
            raise NoBoard(
                f"Line {lines[0][0]}: {quoted(lines[0][1].strip())} is not a row of a board, and "
                "nor is any other line. A board is rows of 0 and 1, or of . and #.",
                "file",
            )
        filled = [i for i in rows if any(map(canonical, split[i][1]))] or rows
        width = len(split[filled[len(filled) // 2]][1])

        def belongs(index: int) -> bool:
            # A row with a slip in it must be reported, not passed over as a title.
            if not 0 <= index < len(split):
                return False
            marks = [canonical(cell) for cell in split[index][1]]
            slipped = len(marks) == width and any(self.plain(m) and m in self.roles for m in marks)
            slipped &= all(len(mark) < 4 for mark in marks) and (
                separator != CHARACTERS or EMPTY not in marks
            )
            return self.is_row(split[index][1], separator) or slipped or is_heading(marks)

        first, last = filled[0], filled[-1]
        while belongs(first - 1):
            first -= 1
        while belongs(last + 1):
            last += 1
        kept = split[first : last + 1]
        grid = Grid([cells for _, cells in kept], [number for number, _ in kept])
        if ignored := [str(number) for number, _ in split[:first] + split[last + 1 :]]:
            which = listed(ignored[:5] + ["more"] * (len(ignored) > 5))
            grid.notes.append(
                f"Passed over line{'s' * (len(ignored) > 1)} {which}, as not part of the board."
            )
        return grid


def _drop_padding(grid: Grid, separator: str) -> None:
    """Open squares are marked, so empty rows and outer columns are only layout."""
    if separator == CHARACTERS:
        grid.rows = ["".join(row).strip() for row in grid.rows]
    kept = [i for i, row in enumerate(grid.rows) if any(map(canonical, row))]
    grid.rows, grid.lines = [grid.rows[i] for i in kept], [grid.lines[i] for i in kept]
    if separator in (SPACES, CHARACTERS):
        return
    left = min(next(i for i, cell in enumerate(row) if canonical(cell)) for row in grid.rows)
    lengths = [next(i for i in range(len(r), 0, -1) if canonical(r[i - 1])) for r in grid.rows]
    grid.rows = [row[left:length] for row, length in zip(grid.rows, lengths, strict=True)]


def _pad_rows(grid: Grid) -> None:
    """An empty cell is an open square, and editors trim those from the ends of lines."""
    width = max(map(len, grid.rows))
    if any(len(row) < width for row in grid.rows):
        grid.notes.append(f"Filled the shorter rows out to {width} squares with open ones.")
        grid.rows = [[*row, *[EMPTY] * (width - len(row))] for row in grid.rows]
    if not all(any(map(canonical, row)) for row in grid.rows):
        grid.notes.append("Counted the empty rows as part of the board.")


def read_table(text: str, options: Options, margins: bool = True) -> Grid:
    """`margins` allows row and column labels to be recognised."""
    numbered = enumerate(text.replace("│", "|").split("\n"), 1)
    lines = [(n, line) for n, line in numbered if line.strip(" ") and TAKEN not in line]
    lines = [(n, line) for n, line in lines if not RULE.fullmatch(line.strip())]
    if not lines:
        raise NoBoard("Line 1: there is no board here.", "file")
    table = _Table(options)
    sample = [line for _, line in lines[:SAMPLE]]
    separator = max(SEPARATORS, key=lambda s: sum(table.explained(line, s) for line in sample))
    size, lines = strip_size_line(lines, lambda line: _split(line, separator))
    grid = table.body(lines, separator)
    if (
        separator == SPACES
        and len(set(map(len, grid.rows))) > 1
        and not any(
            is_number(m := canonical(cell)) or table.roles.get(m) == "open"
            for row in grid.rows
            for cell in row
        )
    ):
        separator = CHARACTERS  # a maze whose open squares are spaces
        grid = table.body(lines, separator)
    if margins:
        strip_margins(grid, table.known)
    if table.shows_open(grid):
        _drop_padding(grid, separator)
    elif separator != SPACES and (separator != CHARACTERS or any(" " in r for r in grid.rows)):
        require_size(
            len(grid.rows), max(map(len, grid.rows)), options.settings.path_squares, "file"
        )
        _pad_rows(grid)
    if size:
        grid.require_rectangle()
        line, numbers = size
        if sorted(numbers) != sorted((len(grid.rows), len(grid.rows[0]))):
            found = f"{len(grid.rows)}×{len(grid.rows[0])}"
            raise fault(line, f"this size does not fit the board below it, which is {found}.")
        grid.notes.append(f"Read line {line} as the board's size.")
    return grid
