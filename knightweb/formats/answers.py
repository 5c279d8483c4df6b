"""Read an answer: a numbered matrix, a list of coordinates, or chess moves."""

import re
from dataclasses import dataclass

import numpy as np

from knightweb.formats.notation import chess_square
from knightweb.formats.readers.brackets import read_brackets
from knightweb.formats.readers.common import Grid, Options
from knightweb.formats.readers.decoding import require_shallow, tidy, unfenced
from knightweb.formats.readers.facts import take_facts
from knightweb.formats.readers.marks import canonical, is_number
from knightweb.formats.readers.tables import read_table
from knightweb.puzzle.board import Board, Square, Squares, as_squares
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.rules import Fault
from knightweb.settings import Settings

NOT_MOVES = re.compile(r'^[ \t]*(?:#|//) [a-z].*$|\[\w+ "[^"\n]*"\]|\{[a-z][^}\n]*\}', re.I | re.M)
NUMBER = r"(-?\d{1,9})"
BRACKETED = re.compile(rf"[\[({{]\s*{NUMBER}\s*[,; ]\s*{NUMBER}\s*[\])}}]")


@dataclass(frozen=True, eq=False)
class Answer:
    route: Squares
    flaw: Fault | None = None  # of the numbering, just after the route's last square
    chess: bool = False
    first: int = 0


def _chess_moves(text: str, board: Board) -> list[Square]:
    letters = "{1}" if board.cols <= 26 else "{1,3}?"
    # The piece is N, S (Springer), C (cavalier) or Kt. Past 26 files only its capital tells.
    piece = r"(?i:kt|[nsc])?(?i:x)?" if board.cols <= 26 else r"(?:Kt|[NSC])?(?:x(?=[a-z]))??"
    move = re.compile(rf"{piece}([a-zA-Z]{letters}\d{{1,7}})")
    squares: list[Square] = []
    for word in re.findall(r"[a-zA-Z][a-zA-Z0-9-]*", text):
        if not re.fullmatch(rf"(?:{move.pattern}-?)+", word):
            continue
        for index, name in enumerate(move.findall(word)):
            square = chess_square(name, board.rows)
            # In "b1-c3 c3-e4" each move repeats the square that the last one reached.
            if square and (index or squares[-1:] != [square] or move.fullmatch(word)):
                squares.append(square)
    return squares


def _numbered(grid: Grid) -> Answer | None:
    cells = [(r, c, canonical(x)) for r, row in enumerate(grid.rows) for c, x in enumerate(row)]
    steps = sorted((int(m), r, c) for r, c, m in cells if is_number(m) and int(m) >= 0)
    zeros = sum(number == 0 for number, _, _ in steps)
    if zeros > 1 and len(steps) > zeros:  # zero is for the squares left out
        steps = steps[zeros:]
    if not steps:
        return None
    first = min(steps[0][0], 1)
    numbers = np.array([number for number, _, _ in steps])
    wrong = np.flatnonzero(numbers != np.arange(len(steps)) + first)
    route = as_squares([(row, col) for _, row, col in steps])
    if not len(wrong):
        return Answer(route, first=first)
    step = int(wrong[0])
    if numbers[step] < step + first:
        flaw = Fault(f"The number {numbers[step]} is on more than one square.", step - 1)
    else:
        flaw = Fault(f"No square has the number {step + first}.", step)
    return Answer(route[:step], flaw, first=first)


def _grid(text: str, settings: Settings) -> Grid | None:
    try:
        matrix = read_brackets(text)
        return matrix[0] if matrix else read_table(text, Options(settings=settings))
    except PuzzleError:
        return None


def read_answer(text: str, board: Board, settings: Settings) -> list[Answer]:
    """Each way the text can be read, the likeliest first. Two columns may be either."""
    require_shallow(text, settings)
    text = take_facts(NOT_MOVES.sub("", unfenced(tidy(text))))[1]
    grid = _grid(text, settings)
    shape = (len(grid.rows), max(map(len, grid.rows))) if grid else None
    matrix = _numbered(grid) if grid else None
    answers = [matrix] if matrix and shape == board.shape else []
    pairs = BRACKETED.findall(text)
    if not answers and not pairs and (moves := _chess_moves(text, board)):
        return [Answer(as_squares(moves), chess=True)]
    if not pairs and (shape is None or shape[0] == 1 or shape[1] <= 2):
        numbers = re.findall(r"(?<![\d)])-?\d{1,9}", re.sub(r"\d+[.:)]\s", " ", text))
        pairs = list(zip(numbers[::2], numbers[1::2], strict=True)) if len(numbers) % 2 == 0 else []
    if pairs:
        answers.append(Answer(as_squares([(int(row), int(col)) for row, col in pairs])))
    if matrix and shape and not answers:
        if shape[::-1] == board.shape:
            return [matrix]
        raise PuzzleError(
            f"This matrix is {shape[0]}×{shape[1]}, but the board is {board.rows}×{board.cols}.",
            "answer",
        )
    if not answers:
        raise PuzzleError(
            "The answer could not be read. Give a numbered matrix, "
            "squares such as (0, 0) (1, 2), or chess moves such as Nb3 Nc5.",
            "answer",
        )
    return answers
