"""An xlsx workbook: each sheet is read as tab-separated text."""

import io
import warnings
import zipfile
from contextlib import suppress
from dataclasses import replace

from knightweb.formats.boards.common import NoBoard, Options, Reading
from knightweb.formats.boards.sheets import Spreadsheet, read_sheet
from knightweb.formats.boards.texts import read_text
from knightweb.formats.pasted.blocks import quoted
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.settings import MEGABYTE, Settings

STYLES = "xl/styles.xml"
MOST_SHEETS = 20
STRAY_CELLS = 3  # so few are more likely a remark on a cover sheet than a board


def is_workbook(data: bytes) -> bool:
    """A zip file lists its parts' names as they are."""
    return data.startswith(b"PK\x03\x04") and b"xl/" in data


def _sheets(data: bytes, settings: Settings) -> list[Spreadsheet]:
    """Each visible sheet, the active one first. Formulas give their saved value."""
    from openpyxl.reader.excel import ExcelReader  # slow to load, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile stops at each stated size, so a false one gains nothing.
            if sum(part.file_size for part in archive.infolist()) > settings.unpacked_mb * MEGABYTE:
                limit = f"{settings.unpacked_mb} MB"
                raise TooLarge(f"The workbook unpacks to more than the limit of {limit}.", "file")
        with warnings.catch_warnings(action="ignore"):
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
            reader.read()
            book = reader.wb
            parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
            styles = reader.archive.read(STYLES) if STYLES in reader.valid_files else b""
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            visible.sort(key=lambda sheet: sheet is not book.active)
            return [
                read_sheet(sheet, reader.archive.read(parts[sheet.title]), styles, settings)
                for sheet in visible[:MOST_SHEETS]
            ]
    except TooLarge:
        raise
    except Exception as error:  # openpyxl and its XML parser raise many kinds
        message = "This is not an xlsx workbook that can be read. Save it as xlsx or CSV."
        raise PuzzleError(message, "file") from error


def text_of_workbook(data: bytes, settings: Settings) -> str:
    """The values of its sheets, one under another."""
    return "\n\n".join(sheet.text(set()) for sheet in _sheets(data, settings))


def _board_on(sheet: Spreadsheet, options: Options) -> Reading:
    """Fills count only where the values mark no barrier."""
    walls = sheet.walls()
    try:
        if not walls:
            return read_text(sheet.text(set()), options)
        with suppress(NoBoard):
            reading = read_text(sheet.text(set()), options)
            if reading.puzzle.board.barriers.any():
                return reading
        return read_text(sheet.text(walls), options).after("The dark cells are barriers.")
    except PuzzleError:
        if not sheet.unsaved:
            raise
        raise PuzzleError(
            f"The formula in {sheet.unsaved[0]} has no saved value. "
            "Open the workbook in a spreadsheet program, and save it again.",
            "file",
        ) from None


def read_workbook(data: bytes, options: Options) -> Reading:
    """The first sheet that holds a board."""
    sheets = [s for s in _sheets(data, options.settings) if s.used or any(map(any, s.rows))]
    readings: list[Reading] = []
    failures: list[PuzzleError] = []
    for sheet in sheets:
        name = quoted(sheet.name)
        try:
            reading = _board_on(sheet, options)
        except PuzzleError as error:
            failures.append(type(error)(f"Sheet {name}. {error.message}", error.field))
            continue
        among = f", one of {len(sheets)} in use" if len(sheets) > 1 else ""
        readings.append(reading.after(f"This is the sheet {name}{among}."))
        if reading.format != "size" and reading.puzzle.board.size > STRAY_CELLS:
            break
    damaged = [error for error in failures if not isinstance(error, NoBoard)]
    if not readings:
        raise [*damaged, *failures, NoBoard("The workbook is empty.", "file")][0]
    best = max(readings, key=lambda reading: (reading.format != "size", reading.puzzle.board.size))
    skipped = (f"Another sheet could not be read. {error}" for error in damaged)
    return replace(best, format="workbook").after(*skipped)
