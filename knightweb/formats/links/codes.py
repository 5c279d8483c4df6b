"""The codes that links carry: one for a puzzle and one for a route. See docs/links.md."""

import hashlib
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from knightweb.formats.links.checksum import Cursor, DamagedLink, seal, unseal, varints
from knightweb.puzzle.board import Board, Squares, as_squares, require_size
from knightweb.puzzle.errors import TooLarge
from knightweb.puzzle.leaper import KNIGHT, Leaper
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.rules import FIELDS
from knightweb.puzzle.rules.rule import Field, Shape
from knightweb.puzzle.rules.words import MOST_LETTERS
from knightweb.settings import DEFAULTS, Settings

__all__ = ["DamagedLink", "decode", "decode_route", "encode", "encode_route"]

BITS, DEFLATED, LEAPER, TITLE = 1, 2, 5, 8
MOST_PLAYED = 20_000
TAGGED = {field.tag: field for field in FIELDS}


def _inflate(data: bytes, length: int) -> bytes:
    """Never unpacks more than one byte past the length expected."""
    try:
        return zlib.decompressobj(-15).decompress(data, length + 1)
    except zlib.error:
        raise DamagedLink from None


def _masked(data: bytes) -> bytes:
    """Its own inverse. It stops a glance, and keeps no secret from someone who tries."""
    mask = hashlib.shake_128(b"knightweb").digest(len(data))
    return (np.frombuffer(data, np.uint8) ^ np.frombuffer(mask, np.uint8)).tobytes()


def _pack(field: Field, value: Any, board: Board) -> bytes:
    match field.shape:
        case Shape.FLAG:
            return b""
        case Shape.CHOICE:
            return varints([field.choices.index(value)])
        case Shape.SQUARE:
            return varints([board.place_of(value)])
        case Shape.SQUARES:
            return varints(map(board.place_of, value))
        case Shape.NUMBERED_SQUARES | Shape.LABELLED_SQUARES:
            numbers = []
            for row, col, extra in value:
                number = field.choices.index(extra) if field.choices else extra
                numbers += [board.place_of((row, col)), number]
            return varints(numbers)
        case Shape.WRITTEN_SQUARES:
            written = ((board.place_of((row, col)), text.encode()) for row, col, text in value)
            return b"".join(varints([place, len(text)]) + text for place, text in written)
        case Shape.SECRET:
            return _masked(value.encode())


def _numbers(data: bytes, most: int) -> list[int]:
    numbers = list(islice(Cursor(data).numbers(), most + 1))
    if len(numbers) > most:
        raise DamagedLink
    return numbers


def _written(data: bytes, cols: int) -> Iterator[tuple[int, int, str]]:
    cursor = Cursor(data)
    while cursor:
        yield *divmod(cursor.number(), cols), cursor.take(cursor.number()).decode()


def _unpack(field: Field, data: bytes, cols: int, most_squares: int) -> Any:
    match field.shape:
        case Shape.FLAG:
            return True
        case Shape.CHOICE:
            (index,) = _numbers(data, 1)
            return field.choices[index]
        case Shape.SQUARE:
            (place,) = _numbers(data, 1)
            return divmod(place, cols)
        case Shape.SQUARES:
            return tuple(divmod(place, cols) for place in _numbers(data, most_squares))
        case Shape.NUMBERED_SQUARES | Shape.LABELLED_SQUARES:
            numbers = _numbers(data, 2 * most_squares)
            return tuple(
                (*divmod(place, cols), field.choices[number] if field.choices else number)
                for place, number in zip(numbers[::2], numbers[1::2], strict=True)
            )
        case Shape.WRITTEN_SQUARES:
            return tuple(islice(_written(data, cols), MOST_LETTERS + 1))
        case Shape.SECRET:
            return _masked(data).decode()


def _fields(puzzle: Puzzle) -> Iterator[tuple[int, bytes]]:
    board = puzzle.board
    if board.open_count < board.size:
        bits = board.bits()
        deflated = zlib.compress(bits, 6 if len(bits) < 50_000 else 1, -15)
        yield (DEFLATED, deflated) if len(deflated) < len(bits) else (BITS, bits)
    if puzzle.leaper != KNIGHT:
        yield LEAPER, varints([puzzle.leaper.short, puzzle.leaper.long])
    if puzzle.title:
        yield TITLE, puzzle.title.encode()
    for field in FIELDS:
        if field.is_set(puzzle):
            yield field.tag, _pack(field, getattr(puzzle, field.name), board)


def pack_puzzle(puzzle: Puzzle) -> bytes:
    fields = (varints([tag, len(data)]) + data for tag, data in sorted(_fields(puzzle)))
    return varints(puzzle.board.shape) + b"".join(fields)


def _field(tag: int, data: bytes, rows: int, cols: int, settings: Settings) -> tuple[str, Any]:
    if tag in (BITS, DEFLATED):
        length = (rows * cols + 7) // 8
        bits = data if tag == BITS else _inflate(data, length)
        if len(bits) != length:
            raise DamagedLink
        return "board", Board.from_bits(rows, cols, bits)
    if tag == TITLE:
        return "title", data.decode()
    if tag == LEAPER:
        short, long = Cursor(data).numbers()
        return "leaper", Leaper.of(short, long)
    if tag not in TAGGED:
        raise DamagedLink("This link comes from a newer knightweb, which knows more than this one.")
    most_marked = min(rows * cols, settings.tour_squares)
    return TAGGED[tag].name, _unpack(TAGGED[tag], data, cols, most_marked)


def unpack_puzzle(cursor: Cursor, settings: Settings) -> Puzzle:
    fields: dict[str, Any] = {}
    try:
        rows, cols = cursor.number(), cursor.number()
        require_size(rows, cols, settings.path_squares, "link")
        while cursor:
            tag = cursor.number()
            name, value = _field(tag, cursor.take(cursor.number()), rows, cols, settings)
            if name in fields:
                raise DamagedLink
            fields[name] = value
        puzzle = Puzzle(fields.pop("board", None) or Board.plain(rows, cols), **fields)
        puzzle.require_open_ends()
    except (DamagedLink, TooLarge):
        raise
    except (ValueError, IndexError):
        raise DamagedLink from None
    return puzzle


def encode(puzzle: Puzzle) -> str:
    return seal(pack_puzzle(puzzle))


def decode(code: str, settings: Settings = DEFAULTS) -> Puzzle:
    return unpack_puzzle(unseal(code), settings)


def encode_route(route: Squares, leaper: Leaper) -> str:
    """The first square, then three bits a move. Every move must be the leaper's."""
    if not len(route):
        return ""
    spread = np.array([1 << 24, 1])
    leaps = (leaper.leaps() @ spread).searchsorted(np.diff(route, axis=0) @ spread)
    bits = np.unpackbits(leaps.astype(np.uint8)[:, None], axis=1)[:, 5:]
    return seal(varints([*route[0].tolist(), len(leaps)]) + np.packbits(bits).tobytes())


def most_moves(board: Board) -> int:
    """In a route's code. A path may wander, but nobody plays more than this by hand."""
    return max(board.size, MOST_PLAYED)


def decode_route(code: str, puzzle: Puzzle) -> Squares:
    leaper = puzzle.leaper
    if not code:
        return as_squares([])
    cursor = unseal(code)
    row, col, moves = cursor.number(), cursor.number(), cursor.number()
    if moves > most_moves(puzzle.board):
        raise DamagedLink
    bits = np.unpackbits(
        np.frombuffer(cursor.take((3 * moves + 7) // 8), np.uint8), count=3 * moves
    )
    numbers = bits[::3] * 4 + bits[1::3] * 2 + bits[2::3]
    if (numbers >= len(leaper.leaps())).any():
        raise DamagedLink
    steps = np.concatenate([as_squares([(row, col)]), leaper.leaps()[numbers]])
    return np.cumsum(steps, axis=0, dtype=np.int32)
