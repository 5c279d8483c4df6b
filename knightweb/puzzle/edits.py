"""Edits: short strings, such as 'block 2,3 2,4', that turn one puzzle into the next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from knightweb.puzzle.board import Board, Mask, Square, as_square, as_squares, require_size
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.leaper import Leaper
from knightweb.puzzle.model import Puzzle
from knightweb.settings import DEFAULTS, Settings


def apply(puzzle: Puzzle, edit: str, settings: Settings = DEFAULTS) -> Puzzle:
    verb, _, rest = edit.partition(" ")
    try:
        if verb == "resize":
            rows, cols = map(int, rest.split())
            require_size(rows, cols, settings.path_squares)
            return _resize(puzzle, rows, cols)
        return _EDITS[verb](puzzle, rest)
    except PuzzleError:
        raise
    except (KeyError, ValueError, OverflowError):
        raise PuzzleError(f"The edit {edit[:40]!r} is not understood.") from None


def spell(verb: str, squares: Iterable[Sequence[int]]) -> str:
    return " ".join([verb, *(f"{row},{col}" for row, col in squares)])


def read_square(text: str) -> Square:
    row, col = map(int, text.split(","))
    return row, col


def _with_barriers(puzzle: Puzzle, barriers: Mask) -> Puzzle:
    """The markers and clues keep their squares open."""
    kept = as_squares([*puzzle.ends.values(), *(clue[:2] for clue in puzzle.clues)])
    return replace(puzzle, board=Board(barriers).painted(kept, barrier=False))


def _paint(puzzle: Puzzle, text: str, barrier: bool) -> Puzzle:
    squares = as_squares([s for s in map(read_square, text.split()) if puzzle.board.holds(s)])
    return _with_barriers(puzzle, puzzle.board.painted(squares, barrier).barriers)


def _marker(puzzle: Puzzle, name: str, text: str) -> Square | None:
    if not text:
        return None
    square = read_square(text)
    if puzzle.board.holds(square) and not puzzle.board.is_open(square):
        raise PuzzleError(f"The {name} cannot sit on a barrier.", name)
    return square


def _clue(puzzle: Puzzle, text: str) -> Puzzle:
    """Set or clear a square's clue. A step given elsewhere moves here."""
    where, _, number = text.partition(" ")
    square, step = read_square(where), int(number) if number else None
    clues = [clue for clue in puzzle.clues if clue[:2] != square and clue[2] != step]
    if step is not None:
        clues.append((*square, step))
    return replace(puzzle, clues=tuple(clues))


def _scatter(puzzle: Puzzle, text: str) -> Puzzle:
    percent, seed = map(int, text.split())
    drawn = np.random.default_rng(seed).integers(100, size=puzzle.board.shape, dtype=np.uint8)
    return _with_barriers(puzzle, puzzle.board.barriers | (drawn < min(max(percent, 0), 100)))


def _resize(puzzle: Puzzle, rows: int, cols: int) -> Puzzle:
    barriers = np.zeros((rows, cols), np.bool_)
    kept = puzzle.board.barriers[:rows, :cols]
    barriers[: kept.shape[0], : kept.shape[1]] = kept
    if puzzle.ends and barriers.all():
        barriers[-1, -1] = False
    board = Board(barriers)
    start = _kept_on(board, puzzle.start, avoid=puzzle.target)
    target = _kept_on(board, puzzle.target, avoid=start)
    clues = tuple(c for c in puzzle.clues if board.holds(c[:2]) and c[2] < board.size)
    return replace(puzzle, board=board, start=start, target=target, clues=clues)


def _near(puzzle: Puzzle, text: str) -> Puzzle:
    """Place a marker from a picture of the board, where one square cannot be picked out."""
    name, where = text.split()
    if name not in ("start", "target") or not puzzle.board.open_count:
        raise ValueError(name)
    return _EDITS[name](puzzle, "{},{}".format(*_nearest_open(puzzle.board, read_square(where))))


def _kept_on(board: Board, square: Square | None, avoid: Square | None) -> Square | None:
    return square if square is None or board.holds(square) else _nearest_open(board, square, avoid)


def _nearest_open(board: Board, square: Square, avoid: Square | None = None) -> Square:
    candidates = board.open_squares()
    distance = np.abs(candidates - square).sum(axis=1)
    if avoid is not None:
        distance[(candidates == avoid).all(axis=1)] = distance.max() + 1
    return as_square(candidates[distance.argmin()])


_EDITS: dict[str, Callable[[Puzzle, str], Puzzle]] = {
    "block": lambda p, text: _paint(p, text, barrier=True),
    "open": lambda p, text: _paint(p, text, barrier=False),
    "start": lambda p, text: replace(p, start=_marker(p, "start", text)),
    "target": lambda p, text: replace(p, target=_marker(p, "target", text)),
    "near": _near,
    "clue": _clue,
    "unclue": lambda p, _: replace(p, clues=()),
    "clear": lambda p, _: replace(p, board=Board.plain(*p.board.shape), clues=()),
    "invert": lambda p, _: _with_barriers(p, ~p.board.barriers),
    "scatter": _scatter,
    "leaper": lambda p, text: replace(p, leaper=Leaper.parse(text)),
    "closed": lambda p, text: replace(p, closed=text == "1"),
    "title": lambda p, text: replace(p, title=text),
}
