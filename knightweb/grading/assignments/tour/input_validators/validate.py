"""Exits with 42 if the input is well formed, and there is a tour from its start."""

import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"[1-5] [1-5] [0-4] [0-4]\n", text)
rows, cols, row, col = map(int, text.split())
assert row < rows and col < cols
if sorted((rows, cols)) in ([3, 4], [4, 5]):
    assert (row if rows == 4 else col) in (0, 3)
else:
    assert (rows, cols) in ((1, 1), (5, 5)) and (row + col) % 2 == 0
sys.exit(42)
