"""Matrices as programs write them: JSON, Python, NumPy, Java, C++. Nothing is evaluated."""

import re

from knightweb.formats.readers.common import Grid, blanked, fault, line_at

OPEN, CLOSE = r"[\[{(]", r"[\]})]"
ROW = re.compile(rf"{OPEN}([^\[\]{{}}()]*+){CLOSE}")
STRING = re.compile(r"""["']([^"'\n]*+)["']""")
MATRIX = re.compile(rf"{OPEN}\s*+(?:{ROW.pattern}[\s,;]*+)++{CLOSE}")
STRINGS = re.compile(rf"{OPEN}\s*+(?:{STRING.pattern}[\s,;]*+)++{CLOSE}")
BEGUN = re.compile(rf"{OPEN}\s*+{OPEN}\s*+(?:[-0-9]|true|false)", re.I)
CLUTTER = re.compile(
    r"//[^\n]*|/\*.{0,2000}?\*/|(?<=[\[\],{}])[ \t]+#[ \t]+[a-z][^\n]*"
    r"|\bnew\s+\w+\s*(?:\[\w*\]\s*)+|\b(?:\w{1,12}Of|list|array|vec!)(?=[(\[])|\[\w*\]\[\w*\]",
    re.I | re.S,
)
CELL = re.compile(r"""'[^']*'|"[^"]*"|[^\s,;]+""")
PAIRS_AFTER = re.compile(r"[\s,]*(\[\s*\d+\s*,\s*\d+\s*\])[\s,]*(\[\s*\d+\s*,\s*\d+\s*\])")


def read_brackets(text: str) -> tuple[Grid, tuple[str, ...]] | None:
    """The largest matrix, and the two bare pairs that may follow it; None if there is none."""
    if not re.search(OPEN, text):
        return None
    text = CLUTTER.sub(lambda clutter: blanked(clutter[0]), text)
    found = [*MATRIX.finditer(text), *STRINGS.finditer(text)]
    begun = BEGUN.search(text)
    if begun and not any(match.re is MATRIX for match in found):
        raise fault(line_at(text, begun.start()), "the matrix that begins here is not closed.")
    if not found:
        return None
    matrix = max(found, key=lambda match: len(match[0]))
    if matrix.re is STRINGS and len(re.findall(r"^\s*\[.*\],?\s*$", text, re.M)) > 1:
        return None  # rows printed one to a line, which the table reader takes
    grid, line, position = Grid([], []), 1, 0
    pattern = ROW if matrix.re is MATRIX else STRING
    for row in pattern.finditer(text, matrix.start() + 1, matrix.end() - 1):
        line, position = line + text.count("\n", position, row.start()), row.start()
        grid.rows.append(CELL.findall(row[1]) if pattern is ROW else row[1])
        grid.lines.append(line)
    if sum(match.re is matrix.re for match in found) > 1:
        grid.notes.append(f"There are several matrices. Took the one on line {grid.lines[0]}.")
    pairs = PAIRS_AFTER.match(text, matrix.end())
    return grid, pairs.groups() if pairs else ()
