"""A table of words, for a spreadsheet or a terminal."""

import csv
import io
from collections.abc import Sequence

Table = Sequence[Sequence[str]]


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@", *"＝＋－＠")) else cell


def write_table(table: Table) -> bytes:
    """CSV, with the byte order mark that Excel needs to see UTF-8."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in table)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def write_columns(table: Table) -> str:
    rows = [["".join(c if c.isprintable() else " " for c in cell) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
