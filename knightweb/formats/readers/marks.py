"""Give a grid's marks their meaning: open, barrier, start, target or a numbered step."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain

import numpy as np

from knightweb.formats.readers.common import Grid, Options, Reading, fault, quoted
from knightweb.puzzle.board import Array, Board, Square, as_square, require_size
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import Clue, Puzzle
from knightweb.puzzle.wording import listed

USUAL = {
    mark: role
    for role, marks in {
        "open": ". 0 o _ - · • □ ☐ ⬜ ░ false no open free empty falsch faux falso",
        "barrier": "# 1 x @ * b w × ✗ █ ■ ⬛ true yes wall barrier blocked wahr vrai verdadero",
        "start": "s k n ♘ ♞ start source knight",
        "target": "t e d g target end goal destination",
    }.items()
    for mark in marks.split()
}
NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0*)?")
EMPTY = ""


class UnknownMark(PuzzleError):
    """`field` is the mark, so that the page can ask what it means."""


@lru_cache(4096)
def canonical(cell: str) -> str:
    mark = cell.strip().strip("\"'").strip().casefold()
    if mark in ("none", "null", "nan"):
        return EMPTY
    number = NUMBER.fullmatch(mark)
    return str(int(number[1])) if number else mark


def is_number(mark: str) -> bool:
    return NUMBER.fullmatch(mark) is not None


def legend_from(strings: Mapping[str, str]) -> dict[str, str]:
    """From each role's string of marks, as the API and the command line give them."""
    legend: dict[str, str] = {}
    for role, text in strings.items():
        whole = canonical(text) in USUAL or re.fullmatch(r"-[0-9]+", text)
        for mark in map(canonical, [text] if whole else text):
            if legend.setdefault(mark, role) != role:
                message = f"The legend makes {quoted(mark)} both {legend[mark]} and {role}."
                raise PuzzleError(message, role)
    return legend


class _Marks:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        written = dict.fromkeys(chain.from_iterable(grid.rows))
        self.names = list(dict.fromkeys(map(canonical, written)))
        number = {mark: index for index, mark in enumerate(self.names)}
        lookup = {cell: number[canonical(cell)] for cell in written}
        flat = np.fromiter(map(lookup.__getitem__, chain.from_iterable(grid.rows)), np.int32)
        self.index = flat.reshape(len(grid.rows), -1)
        self.counts = Counter(dict(zip(self.names, np.bincount(flat).tolist(), strict=True)))

    def where(self, marks: set[str]) -> Array:
        found: Array = np.array([name in marks for name in self.names])[self.index]
        return found

    def line(self, mark: str, occurrence: int = 0) -> int:
        return self.grid.lines[int(np.argwhere(self.where({mark}))[occurrence, 0])]

    def only(self, marks: set[str], role: str) -> Square | None:
        squares = np.argwhere(self.where(marks))
        if len(squares) > 1:
            raise fault(self.grid.lines[squares[1, 0]], f"there is a second {role} here.")
        return as_square(squares[0]) if len(squares) else None


def _numbering(marks: _Marks, numbers: list[str], roles: dict[str, str], notes: list[str]) -> int:
    """Settle what 0 and negative numbers mean among steps; returns the first step's number."""
    if "0" in numbers and marks.counts["0"] > 1:
        roles["0"] = "open"
    roles.update({mark: "open" for mark in numbers if int(mark) < 0})
    steps = [mark for mark in numbers if mark not in roles]
    for mark in steps:
        if marks.counts[mark] > 1:
            complaint = f"the number {mark} is used twice, so it is not a step of a tour."
            error = fault(marks.line(mark, 1), f"{complaint} Say in the legend what it means.")
            raise UnknownMark(error.message, mark)
    squares = sum(n for mark, n in marks.counts.items() if roles.get(mark) != "barrier")
    from_one = "0" not in steps and ("-1" not in numbers or str(squares) in steps)
    notes.append(f"Read the numbers as clues, with the tour's first square as {int(from_one)}.")
    return int(from_one)


def _clues(marks: _Marks, steps: list[str], first: int, board: Board) -> tuple[Clue, ...]:
    for mark in steps:
        if int(mark) - first >= board.open_count:
            complaint = f"{mark} is past the end of a tour of {board.open_count} squares."
            raise UnknownMark(fault(marks.line(mark), complaint).message, mark)
    squares = np.argwhere(marks.where(set(steps)))
    numbers = marks.index[tuple(squares.T)].tolist()
    pairs = zip(squares.tolist(), numbers, strict=True)
    return tuple((row, col, int(marks.names[index]) - first) for (row, col), index in pairs)


def interpret(grid: Grid, format: str, options: Options, numbered: bool = False) -> Reading:
    grid.require_rectangle()
    require_size(len(grid.rows), len(grid.rows[0]), options.settings.path_squares, "file")
    marks, notes = _Marks(grid), list(grid.notes)
    roles = {mark: options.legend[mark] for mark in marks.names if mark in options.legend}
    numbers = [mark for mark in marks.names if mark not in roles and is_number(mark)]
    if "-1" in numbers and set(numbers) <= {"0", "-1"} and marks.counts["0"] > 1:
        roles["-1"] = "barrier"
    elif set(numbers) - {"0", "1"}:
        numbered = True
    for mark in marks.names:
        if mark not in roles and not (numbered and mark in numbers):
            if mark not in USUAL and mark != EMPTY:
                complaint = (
                    f"the mark {quoted(mark)} is not known. Say in the legend what it means."
                )
                raise UnknownMark(fault(marks.line(mark), complaint).message, mark)
            roles[mark] = USUAL.get(mark, "open")
    if "barrier" in options.legend.values() and "open" not in roles.values():
        # Whoever says that dots are holes means the other mark to be the board.
        roles |= {m: "open" for m in roles if roles[m] == "barrier" and m not in options.legend}
    first = _numbering(marks, numbers, roles, notes) if numbered else 0

    def having(role: str) -> set[str]:
        return {mark for mark in roles if roles[mark] == role}

    board = Board(marks.where(having("barrier")))
    clues = _clues(marks, [mark for mark in numbers if mark not in roles], first, board)
    start, target = (marks.only(having(role), role) for role in ("start", "target"))
    meanings = [f"{quoted(mark) if mark else 'an empty cell'} as {roles[mark]}" for mark in roles]
    if meanings:
        notes.append(f"Read {listed(meanings[:12])}.")
    return Reading(Puzzle(board, start, target, clues=clues), format, notes, roles)
