"""A rectangle of open squares and barriers."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from knightweb.puzzle.errors import PuzzleError, TooLarge

Square = tuple[int, int]
Array = NDArray[Any]
Mask = NDArray[np.bool_]
Squares = NDArray[np.int32]  # one (row, col) to a line, since a route may have a million


def as_squares(squares: Iterable[Sequence[int]] | Array) -> Squares:
    listed = squares if isinstance(squares, np.ndarray) else list(squares)
    return np.asarray(listed, np.int32).reshape(-1, 2)


def as_square(pair: Sequence[int] | Array) -> Square:
    return int(pair[0]), int(pair[1])


def require_size(rows: int, cols: int, limit: int, field: str = "size") -> None:
    """Refuse a size before anything is allocated for it."""
    if rows < 1 or cols < 1:
        raise PuzzleError("The size of a board is at least one row and one column.", field)
    if rows * cols > limit:
        size = f"A board of {rows:,}×{cols:,}" if rows * cols < 10**24 else "That board"
        raise TooLarge(f"{size} is too large: the limit here is {limit:,} squares.", field)


class Board:
    """Never changes: it keeps a read-only copy of the barriers it is given."""

    def __init__(self, barriers: Array) -> None:
        self.barriers: Mask = np.array(barriers, np.bool_, order="C")
        self.barriers.flags.writeable = False
        self.rows, self.cols = self.shape = as_square(self.barriers.shape)
        self.size = self.rows * self.cols

    @classmethod
    def plain(cls, rows: int, cols: int) -> Self:
        return cls(np.zeros((rows, cols), np.bool_))

    @classmethod
    def from_strings(cls, rows: Sequence[str]) -> Self:
        marks = np.frombuffer("".join(rows).encode("ascii"), np.uint8)
        return cls(marks.reshape(len(rows), -1) == ord("#"))

    @classmethod
    def from_bits(cls, rows: int, cols: int, bits: bytes) -> Self:
        flat = np.unpackbits(np.frombuffer(bits, np.uint8), count=rows * cols)
        return cls(flat.reshape(rows, cols))

    def strings(self) -> list[str]:
        marks = np.where(self.barriers, np.uint8(ord("#")), np.uint8(ord(".")))
        return [row.tobytes().decode() for row in marks]

    def bits(self) -> bytes:
        return np.packbits(self.barriers).tobytes()

    @cached_property
    def open_count(self) -> int:
        return self.size - int(np.count_nonzero(self.barriers))

    def open_squares(self) -> Squares:
        return self.squares_at(np.flatnonzero(~self.barriers))

    def squares_at(self, places: Array) -> Squares:
        """The squares at these places in reading order."""
        squares = np.empty((len(places), 2), np.int32)
        np.divmod(places, self.cols, out=(squares[:, 0], squares[:, 1]), casting="unsafe")
        return squares

    def place_of(self, square: Square) -> int:
        return square[0] * self.cols + square[1]

    def places_of(self, squares: Squares) -> Array:
        """As NumPy's own index type, which it would otherwise convert them to, slowly."""
        places: Array = np.multiply(squares[:, 0], self.cols, dtype=np.intp)
        places += squares[:, 1]
        return places

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.rows and 0 <= square[1] < self.cols

    def is_open(self, square: Square) -> bool:
        return self.holds(square) and not self.barriers[square]

    def nearest_open(self, square: Square, avoid: Square | None = None) -> Square | None:
        """It takes `avoid` only if no other square is open."""
        row, col = min(max(square[0], 0), self.rows - 1), min(max(square[1], 0), self.cols - 1)
        reach = 1
        while True:  # a widening window, since a list of all open squares may take 100 MB
            top, left = max(row - reach, 0), max(col - reach, 0)
            window = self.barriers[top : row + reach + 1, left : col + reach + 1]
            near = np.argwhere(~window) + np.array([top, left])
            others = near if avoid is None else near[(near != avoid).any(axis=1)]
            if len(others):
                return as_square(others[np.abs(others - (row, col)).sum(axis=1).argmin()])
            if window.size == self.size:
                return as_square(near[0]) if len(near) else None
            reach += 1 + reach // 4

    def painted(self, squares: Squares, barrier: bool) -> "Board":
        barriers = self.barriers.copy()
        barriers[squares[:, 0], squares[:, 1]] = barrier
        return Board(barriers)

    def numbered(self, route: Squares) -> NDArray[np.int32]:
        """Each square's step on the route, or -1."""
        order = np.full(self.size, -1, np.int32)
        order[self.places_of(route)] = np.arange(len(route), dtype=np.int32)
        return order.reshape(self.shape)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and np.array_equal(self.barriers, other.barriers)

    def __hash__(self) -> int:
        return hash((self.shape, self.bits()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Board.from_bits, (self.rows, self.cols, self.bits())

    def __repr__(self) -> str:
        return f"Board({self.strings() if self.size <= 400 else self.shape})"


NO_BOARD = Board.plain(1, 1)  # where none is needed, or a maker is to choose one
