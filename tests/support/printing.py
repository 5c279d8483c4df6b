"""Routes printed as programs and people print them, for the readers' property tests."""

from itertools import pairwise

from knightweb.formats.notation import Notation


def _cells(board, route, first, hole):
    steps = {tuple(square): step + first for step, square in enumerate(route)}
    unvisited = "0" if first else "-1"
    return [
        [str(steps.get((r, c), hole if mark == "#" else unvisited)) for c, mark in enumerate(row)]
        for r, row in enumerate(board)
    ]


def matrix(rng, board, route):
    cells = _cells(board, route, rng.choice([0, 1]), rng.choice(["#", "-1", "X", "##"]))
    padded = [[cell.rjust(3) for cell in row] for row in cells]
    files = [name.rjust(3) for name in "abcdefgh"[: len(board[0])]]
    rule = "+" + "----+" * len(files)
    labelled = [f"{len(board) - r} " + "".join(row) for r, row in enumerate(padded)]
    return rng.choice(
        [
            ["".join(row) for row in padded],
            [",".join(row) for row in cells],
            ["\t".join(row) + "\t" for row in cells],
            ["[" + ", ".join(row) + "]" for row in cells],
            ["".join(f"[{cell}]" for cell in row) for row in padded],
            [str(cells).replace("'", "").replace("#", "x")],
            [rule, *(line for row in padded for line in ("|" + " |".join(row) + " |", rule))],
            [*labelled, "  " + "".join(files)],
            [r"\begin{matrix}", *(" & ".join(row) + r" \\" for row in cells), r"\end{matrix}"],
        ]
    )


def listing(rng, board, route):
    chess = [Notation(len(board), chess=True).square(square) for square in route]
    form = rng.choice(["({}, {})", "[{},{}]", "{},{}"])
    pairs = [form.format(*square) for square in route]
    names = rng.choice([chess, pairs])
    return rng.choice(
        [
            [" ".join(names)],
            [" -> ".join(names)],
            ["Path: " + " → ".join(names)],
            names,
            [f"Step {step}: {name}" for step, name in enumerate(names)],
            [f"Move {n}: {a} to {b}" for n, (a, b) in enumerate(pairwise(chess), 1)],
            [" ".join(names[at : at + 5]) for at in range(0, len(names), 5)],
            [str([list(square) for square in route])],
        ]
    )


def stated_length(rng, moves):
    forms = ["Length: {}", "You made it in {} moves!", "The minimum number of moves is {}."]
    return rng.choice(forms).format(moves)


def _each(prefix):
    return lambda lines: [prefix + line for line in lines]


def _between(above, below):
    return lambda lines: [*above, *lines, *below]


INNER_WRAPPINGS = [
    _between(["-" * 30], ["-" * 30]),
    _between(["*" * 20], ["*" * 20]),
    _between(["=" * 12], []),
    _between(["Solving...", "Here is the result:"], ["Done."]),
    _between(["$ python knight.py"], ["Time: 0.013 s", "Nodes expanded: 57"]),
    _between(["Input:", "2 3", "", "Output:"], []),
    _between(["```text"], ["```"]),
    _between(["", ""], [""]),
]
OUTER_WRAPPINGS = [
    *map(_each, ["# ", "// ", "> ", " * ", "% ", "-- ", "    ", "12:00:01 INFO "]),
    lambda lines: [f"{number:4}: {line}" for number, line in enumerate(lines, 1)],
    lambda lines: [f"\x1b[32m{line}\x1b[0m" for line in lines],
]


def wrapped(rng, lines):
    for wrap in rng.sample(INNER_WRAPPINGS, rng.randint(0, 2)):
        lines = wrap(lines)
    for wrap in rng.sample(OUTER_WRAPPINGS, rng.randint(0, 2)):
        lines = wrap(lines)
    return rng.choice(["\n", "\r\n"]).join(lines)
