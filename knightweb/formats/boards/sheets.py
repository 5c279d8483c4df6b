"""What a worksheet shows: its values, merged cells and dark fills."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from knightweb.formats.pasted.marks import USUAL, Vocabulary, canonical
from knightweb.puzzle.board import Square
from knightweb.puzzle.errors import TooLarge
from knightweb.settings import Settings

# openpyxl's streaming reader reports neither of these, and its other reader has no bound on memory.
MERGED = re.compile(rb'mergeCell ref="([A-Z]++\d++:[A-Z]++\d++)"')
UNSAVED = re.compile(
    rb'c r="([A-Z]++\d++)"(?![^>]*t="str")[^>]*+><f\b[^>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>'
)
THEME_COLOUR = re.compile(rb'(?:srgbClr val|lastClr)="(\w{6})"')
OWN_COLOUR = re.compile(rb'rgbColor rgb="(\w{6,8})"')
SYSTEM_COLOURS = ("000000", "FFFFFF")  # 64 and 65: the window's text and its background
DARK = 0.55  # of full brightness, so that mid grey is dark


@dataclass
class Spreadsheet:
    name: str
    rows: list[list[str]] = field(default_factory=list)
    used: set[Square] = field(default_factory=set)  # empty cells with a border or a fill
    fills: dict[Square, float] = field(default_factory=dict)  # the dark ones, and their brightness
    unsaved: list[str] = field(default_factory=list)  # the cells whose formulas have no value

    def walls(self) -> set[Square]:
        """The dark cells, but for a chequer pattern, a heading, a start or a target."""
        shades = defaultdict(set)
        for square, brightness in self.fills.items():
            shades[brightness].add(square)
        words = Vocabulary({})
        return {
            (row, col)
            for squares in shades.values()
            if not _is_chequer(squares)
            for row, col in squares
            if USUAL.get(canonical(self.rows[row][col]) or ".") == "open"
            and not words.has_words(" ".join(self.rows[row][:50]))
        }

    def text(self, walls: set[Square]) -> str:
        """Tab-separated. A board that begins at B2 has no empty row and column before it."""
        rows = [list(row) for row in self.rows]
        for row, col in walls:
            rows[row][col] = "#"
        firsts = [
            (r, next(c for c, v in enumerate(row) if v)) for r, row in enumerate(rows) if any(row)
        ]
        top, left = map(min, zip(*firsts, *self.used, strict=True)) if firsts else (0, 0)
        if not (top and left):
            top = left = 0
        return "\n" * top + "\n".join("\t".join(row[left:]) for row in rows[top:])


def _is_chequer(squares: set[Square]) -> bool:
    rows, cols = zip(*squares, strict=True)
    height, width = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
    one_colour = len({(row + col) % 2 for row, col in squares}) == 1
    return one_colour and min(height, width) > 1 and len(squares) >= max(4, height * width // 2)


def _brightness(colour: Any, theme: list[bytes], own: list[bytes]) -> float:
    from openpyxl.styles.colors import COLOR_INDEX

    if colour.type == "theme":  # cells number the first four of a theme's colours crosswise
        index = colour.theme ^ 1 if colour.theme < 4 else colour.theme
        digits = theme[index].decode() if index < len(theme) else "FFFFFF"
    elif colour.type == "indexed":
        palette = [*map(bytes.decode, own), *COLOR_INDEX[len(own) : 64], *SYSTEM_COLOURS]
        digits = palette[min(colour.indexed, len(palette) - 1)]
    else:
        digits = colour.rgb if colour.type == "rgb" else "000000"
    red, green, blue = bytes.fromhex(digits[-6:])
    plain, tint = (0.299 * red + 0.587 * green + 0.114 * blue) / 255, float(colour.tint)
    return plain + tint * (1 - plain if tint > 0 else plain)


def _merge(sheet: Spreadsheet, cells: str) -> None:
    """A merged wall covers every cell under it."""
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = (bound - 1 for bound in range_boundaries(cells))
    value = sheet.rows[top][left]
    for row in range(top, bottom + 1):
        for col in range(left, right + 1):
            if USUAL.get(canonical(value)) in ("barrier", "open"):
                sheet.rows[row][col] = value
            if (top, left) in sheet.fills:
                sheet.fills[row, col] = sheet.fills[top, left]


def read_sheet(source: Any, xml: bytes, styles: bytes, settings: Settings) -> Spreadsheet:
    """From one of openpyxl's read-only worksheets, the XML that it reads, and the styles' XML."""
    from openpyxl.utils import coordinate_to_tuple

    def require_room(rows: int, cols: int) -> None:
        if rows * cols > 2 * settings.path_squares:
            limit = f"{settings.path_squares:,} squares"
            raise TooLarge(f"The sheet is too large: the limit is {limit}.", "file")

    sheet, width = Spreadsheet(source.title), 1
    theme = THEME_COLOUR.findall(source.parent.loaded_theme or b"")
    own = OWN_COLOUR.findall(styles)[:64]
    source.reset_dimensions()  # the size that a sheet claims is often wrong
    for row, cells in enumerate(source.iter_rows()):
        require_room(row + 1, width := max(width, len(cells)))
        sheet.rows.append(
            ["" if c.value is None else " ".join(str(c.value).split()) for c in cells]
        )
        for col, cell in enumerate(cells):
            if getattr(cell, "has_style", False):
                solid = getattr(cell.fill, "patternType", None) == "solid"
                if solid or (cell.border.left and cell.border.left.style):
                    sheet.used.add((row, col))
                if solid and (brightness := _brightness(cell.fill.fgColor, theme, own)) < DARK:
                    sheet.fills[row, col] = brightness
    merges = [cells.decode() for cells in MERGED.findall(xml)]
    corners = [(len(sheet.rows), width), *(coordinate_to_tuple(m.split(":")[1]) for m in merges)]
    height, width = map(max, zip(*corners, strict=True))
    require_room(height, width)
    sheet.rows += [[] for _ in range(height - len(sheet.rows))]
    sheet.rows = [row + [""] * (width - len(row)) for row in sheet.rows]
    for cells in merges:
        _merge(sheet, cells)
    sheet.unsaved = [cell.decode() for cell in UNSAVED.findall(xml)]
    for row, col in map(coordinate_to_tuple, sheet.unsaved):
        sheet.rows[row - 1][col - 1] = "=?"  # no board has this mark, so one in a board is refused
    return sheet
