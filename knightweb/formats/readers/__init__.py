"""Work out a file's format and read it. A reader returns a Reading or raises PuzzleError."""

import re
from dataclasses import replace

from knightweb.formats import codes
from knightweb.formats.address import Address
from knightweb.formats.readers.brackets import read_brackets
from knightweb.formats.readers.common import NoBoard, Options, Reading
from knightweb.formats.readers.decoding import decode, require_shallow, tidy, unfenced
from knightweb.formats.readers.facts import take_facts
from knightweb.formats.readers.fen import read_fen
from knightweb.formats.readers.marks import interpret
from knightweb.formats.readers.moving_ai import read_map
from knightweb.formats.readers.pictures import is_picture, read_picture
from knightweb.formats.readers.tables import read_table
from knightweb.formats.readers.workbooks import is_workbook, sheets
from knightweb.formats.saved import read_saved
from knightweb.puzzle.board import Board, require_size
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.puzzle.model import Puzzle
from knightweb.settings import MEGABYTE

LINK_IN_TEXT = re.compile(r"/(?:p|watch|play)/#?\d[\w-]{4}")
BARE_CODE = re.compile(r"1(?=[\w-]*[A-Za-z])(?=[\w-]*[^\dxXoOsStTeEkK_-])[\w-]{8,}", re.ASCII)
TOLD = (("cols", "size"), ("r", "start"), ("start", "start"), ("target", "target"))


def read_puzzle(data: bytes, options: Options) -> Reading:
    if len(data) > options.settings.body_mb * MEGABYTE:
        raise TooLarge(
            f"The file is too large: the limit is {options.settings.body_mb} MB.", "file"
        )
    if is_picture(data):
        return read_picture(data, options)
    if is_workbook(data):
        return _read_workbook(data, options)
    text, notes = decode(data)
    reading = _read_text(text, options)
    return replace(reading, notes=notes + reading.notes)


def _read_workbook(data: bytes, options: Options) -> Reading:
    failure: PuzzleError | None = None
    for name, text in sheets(data, options.settings):
        try:
            reading = _read_text(text, options) if text.strip() else None
        except NoBoard as error:
            failure, reading = failure or error, None
        if reading:
            notes = [f"Read the sheet “{name}”.", *reading.notes]
            return replace(reading, format="workbook", notes=notes)
    raise failure or NoBoard("The workbook has no values in it. Colours are not read.", "file")


def _read_link(text: str, options: Options) -> Reading | None:
    if BARE_CODE.fullmatch(text.strip()):
        return Reading(codes.decode(text.strip(), options.settings), "link")
    if not LINK_IN_TEXT.search(text):
        return None
    address = Address.parse(text, options.settings)
    if address.view.show != "tour" or address.posed("tour") == address.puzzle:
        return Reading(address.puzzle, "link")
    note = "The link shows a tour, so the markers that it leaves free were left out."
    return Reading(address.posed("tour"), "link", [note])


def _read_text(raw: str, options: Options) -> Reading:
    require_shallow(raw, options.settings)
    if puzzle := read_saved(unfenced(raw), options.settings):  # before `tidy` touches its title
        return Reading(puzzle, "saved file")
    text = tidy(raw)
    facts, rest = take_facts(text)
    reading = (
        _read_link(text, options) or read_map(unfenced(text), options) or read_fen(text, options)
    )
    if reading and reading.format != "FEN":
        return reading
    # With its barriers listed apart, a matrix holds only steps, even if just 0 and 1.
    numbered = "barriers" in facts.values
    if not reading and (matrix := read_brackets(unfenced(rest))):
        grid, pairs = matrix
        if pairs and not {"start", "target"} & set(facts.values):
            grid.notes.append("Read the two pairs after the matrix as the start and the target.")
            facts.values |= {"start": pairs[0], "target": pairs[1]}
            facts.lines |= dict.fromkeys(("start", "target"), grid.lines[-1])
        reading = interpret(grid, "matrix", options, numbered)
    try:
        if not reading:
            grid = read_table(unfenced(rest), options, margins="leaper" not in facts.values)
            reading = interpret(grid, "table", options, numbered)
    except NoBoard:
        if not facts.size:
            raise
        require_size(*facts.size, options.settings.path_squares, "file")
        reading = Reading(Puzzle(Board.plain(*facts.size)), "size")
    taken = [
        f"Took the {name} from line {facts.lines[key]}." for key, name in TOLD if key in facts.lines
    ]
    return replace(reading, puzzle=facts.applied(reading.puzzle), notes=reading.notes + taken)
