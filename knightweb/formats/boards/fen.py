"""A chess position: the white knight is the start, and other pieces are in its way."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from knightweb.formats.boards.common import Options, Reading
from knightweb.formats.pasted.blocks import fault, line_at, quoted
from knightweb.puzzle.board import Board, Square, as_square, as_squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.rules.enemies import attacked_squares
from knightweb.puzzle.wording import many

RANK = re.compile(r"[1-9pnbrqk][0-9pnbrqk]*", re.I)
SLASHED = re.compile(r"(?<![a-z0-9])[a-z0-9]{1,26}+(?: ?/ ?[a-z0-9]{1,26}+){2,40}+", re.I)
SIDE_TO_MOVE = re.compile(r"[ _+][wb]\b|_[wb]_")


def _spelt_out(ranks: list[str]) -> list[str]:
    """With a dot for each empty square. "11" is eleven squares if that fits, and otherwise two."""
    single, double = (
        [re.sub(digits, lambda number: "." * int(number[0]), rank) for rank in ranks]
        for digits in (r"[1-9]0?", r"\d\d?")
    )
    return double if _even(double) else single


def _even(ranks: list[str]) -> bool:
    return len(set(map(len, ranks))) == 1


def _placements(text: str) -> Iterator[tuple[list[str], int]]:
    """The ranks of each position, and its line. Dates and paths have slashes too."""
    for match in SLASHED.finditer(text):
        parts = [part.strip() for part in match[0].split("/")]
        sound = [index for index, part in enumerate(parts) if RANK.fullmatch(part)]
        if len(sound) < 3 or all(set(part) <= set("01") for part in parts):
            continue
        ranks = parts if len(parts) == 8 else parts[sound[0] : sound[-1] + 1]
        declared = SIDE_TO_MOVE.match(text, match.end())
        if len(sound) > 5 or declared or ("N" in match[0] and _even(_spelt_out(ranks))):
            yield ranks, line_at(text, match.start())


def _require_sound(ranks: list[str], squares: list[str], line: int) -> None:
    width = Counter(map(len, squares)).most_common(1)[0][0]
    for index, rank in enumerate(ranks):
        name = f"rank {len(ranks) - index}"
        if not RANK.fullmatch(rank) or "0" in squares[index]:
            raise fault(line, f"{name}, {quoted(rank)}, is not pieces and numbers of squares.")
        if len(squares[index]) != width:
            raise fault(line, f"{name} has {many(len(squares[index]), 'square')}, not {width}.")
    if width == 8 and len(ranks) in (7, 9):
        raise fault(line, f"this position has {len(ranks)} ranks, not 8.")


def _notes(knights: int, shape: Square, options: Options) -> Iterator[str]:
    if options.enemies or options.captures:
        black = "to be captured" if options.captures else "enemies"
        yield f"The white knight is the start, Black's pieces are {black}, and others are barriers."
    else:
        yield "The white knight is the start, and the other pieces are barriers."
    if knights == 0:
        yield "There is no white knight, so there is no start."
    if knights > 1:
        yield "Of the white knights, the first from the top left is the start."
    if shape != (8, 8):
        yield f"The position is on a board of {shape[0]}×{shape[1]}."
    if options.attacks and not (options.enemies or options.captures):
        yield "So are the squares that Black attacks."


def read_fen(text: str, options: Options) -> Reading | None:
    text = re.sub("%2[Ff]", "/", text).replace("%20", " ")  # as chess sites put it in an address
    if "/" not in text or not (placements := list(islice(_placements(text), 2))):
        return None
    written, line = placements[0]
    ranks = _spelt_out(written)
    _require_sound(written, ranks, line)
    pieces = {(r, c): p for r, rank in enumerate(ranks) for c, p in enumerate(rank) if p != "."}
    knights = [square for square, piece in pieces.items() if piece == "N"]
    start = knights[0] if knights else None
    enemies = tuple((*square, piece) for square, piece in pieces.items() if piece.islower())
    white = [square for square, piece in pieces.items() if piece.isupper() and square != start]
    board = Board.plain(len(ranks), len(ranks[0])).painted(as_squares(white), barrier=True)
    notes = list(_notes(len(knights), board.shape, options))
    puzzle = Puzzle(board, start, enemies=enemies)
    if len(placements) > 1:
        notes.append(f"Only the first position is used. Another is on line {placements[1][1]}.")
    reading = Reading(puzzle, "FEN", notes, chess=True, lines=frozenset([line]))
    if options.captures:
        stars = tuple(enemy[:2] for enemy in enemies)
        return replace(reading, puzzle=replace(puzzle, stars=stars, goal="path"))
    if options.enemies:
        return reading
    blocked = [enemy[:2] for enemy in enemies]
    if options.attacks:
        attacked = np.argwhere(attacked_squares(puzzle))
        blocked += [square for square in map(as_square, attacked) if square != start]
    return replace(reading, puzzle=Puzzle(board.painted(as_squares(blocked), True), start))
