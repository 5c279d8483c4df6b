"""A chess position: the white knight is the start, and every other piece a barrier."""

import re
from collections.abc import Iterator

import numpy as np

from knightweb.formats.readers.common import Options, Reading, fault, line_at
from knightweb.puzzle.board import Board, Square
from knightweb.puzzle.leaper import KNIGHT
from knightweb.puzzle.model import Puzzle

RANK = r"[1-8pnbrqk]{1,12}+"
PLACEMENT = re.compile(rf"(?<![a-z0-9]){RANK}(?: ?/ ?{RANK}){{4,25}}(?![a-z0-9])", re.I)
STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
DIRECTIONS = {
    "p": [(1, -1), (1, 1)],
    "n": KNIGHT.moves,
    "b": DIAGONAL,
    "r": STRAIGHT,
    "q": STRAIGHT + DIAGONAL,
    "k": STRAIGHT + DIAGONAL,
}


def _attacked(pieces: dict[Square, str], board: Board) -> Iterator[Square]:
    for (row, col), piece in pieces.items():
        for down, across in DIRECTIONS.get(piece, []):
            square = (row + down, col + across)
            while board.holds(square):
                yield square
                if piece in "pnk" or square in pieces:
                    break
                square = (square[0] + down, square[1] + across)


def read_fen(text: str, options: Options) -> Reading | None:
    match = PLACEMENT.search(text) if "/" in text else None
    if not match:
        return None
    ranks = [re.sub(r"\d", lambda n: "." * int(n[0]), r.strip()) for r in match[0].split("/")]
    for index, rank in enumerate(ranks):
        if len(rank) != len(ranks):
            complaint = f"rank {len(ranks) - index} has {len(rank)} squares, not {len(ranks)}."
            raise fault(line_at(text, match.start()), complaint)
    pieces = {(r, c): p for r, rank in enumerate(ranks) for c, p in enumerate(rank) if p != "."}
    knights = [square for square, piece in pieces.items() if piece == "N"]
    start = knights[0] if knights else None
    notes = ["Read the pieces as barriers, with the white knight as the start."]
    if len(knights) != 1:
        notes.append(
            "Of the white knights, took the first from the top left."
            if knights
            else "There is no white knight, so there is no start."
        )
    pieces = {square: piece for square, piece in pieces.items() if square != start}
    barriers = np.zeros((len(ranks), len(ranks)), np.bool_)
    attacked = list(_attacked(pieces, Board(barriers))) if options.attacks else []
    for square in [*pieces, *attacked]:
        barriers[square] = square != start
    notes += ["Blocked the squares that Black attacks."] * options.attacks
    return Reading(Puzzle(Board(barriers), start), "FEN", notes)
