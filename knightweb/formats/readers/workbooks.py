"""An xlsx workbook's sheets, as tab-separated text."""

import io
import warnings
import zipfile
from typing import Any

from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.settings import MEGABYTE, Settings

MOST_SHEETS = 20


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _sheet_text(sheet: Any, settings: Settings) -> str:
    sheet.reset_dimensions()  # the size that a sheet claims is often wrong
    rows: list[list[str]] = []
    width = 1
    for values in sheet.iter_rows(values_only=True):
        width = max(width, len(values))
        if (len(rows) + 1) * width > 2 * settings.path_squares:
            limit = f"{settings.path_squares:,} squares"
            raise TooLarge(f"The sheet is too large: the limit is {limit}.", "file")
        rows.append(["" if value is None else " ".join(str(value).split()) for value in values])
    return "\n".join("\t".join(row + [""] * (width - len(row))) for row in rows)


def sheets(data: bytes, settings: Settings) -> list[tuple[str, str]]:
    """Each visible sheet's name and text, the active one first. Formulas give their saved value."""
    import openpyxl  # slow to load, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile stops at each stated size, so a false one gains nothing.
            if sum(part.file_size for part in archive.infolist()) > settings.unpacked_mb * MEGABYTE:
                limit = f"{settings.unpacked_mb} MB"
                raise TooLarge(f"The workbook unpacks to more than the limit of {limit}.", "file")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            visible.sort(key=lambda sheet: sheet is not book.active)
            return [(sheet.title, _sheet_text(sheet, settings)) for sheet in visible[:MOST_SHEETS]]
    except TooLarge:
        raise
    except Exception as error:  # openpyxl and its XML parser raise many kinds
        message = "This is not an xlsx workbook that can be read. Save it as xlsx or CSV."
        raise PuzzleError(message, "file") from error
