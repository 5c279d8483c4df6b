"""Exits with 42 for any tour from the start, and with 43 for anything else."""

import sys
from pathlib import Path


def fault(rows, cols, start, words):
    if sorted(words) != sorted(str(step) for step in range(rows * cols)):
        return f"The output is not the steps from 0 to {rows * cols - 1}, each once."
    route = [divmod(words.index(str(step)), cols) for step in range(rows * cols)]
    if route[0] != start:
        return "Step 0 is not on the start."
    for step in range(1, len(route)):
        (row, col), (r, c) = route[step - 1 : step + 1]
        if abs(row - r) * abs(col - c) != 2:
            return f"Step {step} is not a knight's move from step {step - 1}."
    return ""


rows, cols, row, col = map(int, Path(sys.argv[1]).read_text().split())
why = fault(rows, cols, (row, col), sys.stdin.buffer.read().decode(errors="replace").split())
Path(sys.argv[3], "judgemessage.txt").write_text(why)
sys.exit(43 if why else 42)
