"""Exits with 42 if the input is well formed."""

import re
import sys

lines = sys.stdin.read().split("\n")
assert lines.pop() == ""
assert all(re.fullmatch(r"(0|[1-9]\d*)( (0|[1-9]\d*))*", line) for line in lines)
(rows, cols), *grid, start, target = ([int(word) for word in line.split()] for line in lines)
assert 1 <= rows <= 600 and 1 <= cols <= 600 and rows * cols <= 40_000
assert len(grid) == rows and all(len(row) == cols and max(row) <= 1 for row in grid)
assert all(grid[row][col] == 0 for row, col in (start, target))
sys.exit(42)
