"""The two problems as the judges set them, their test cases, and what makes an answer right."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from knightweb.formats.notation import PLAIN
from knightweb.puzzle.board import Board, Square, as_squares
from knightweb.puzzle.checker import first_fault
from knightweb.puzzle.leaper import KNIGHT
from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.puzzle.wording import many

OPEN, BARRIER = ".", "#"
LONGEST_TOUR_SIDE = 5


class Case(NamedTuple):
    rows: tuple[str, ...]
    start: Square
    target: Square | None = None  # a tour has none

    @property
    def kind(self) -> GoalName:
        return "path" if self.target else "tour"

    @property
    def shape(self) -> Square:
        return len(self.rows), len(self.rows[0])

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.rows[0])

    @property
    def weight(self) -> tuple[int, int]:
        """Of two cases, the simpler has less."""
        return self.size, sum(row.count(BARRIER) for row in self.rows)

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(Board.from_strings(self.rows), self.start, self.target, goal=self.kind)

    @property
    def text(self) -> str:
        """As a command reads it."""
        if not self.target:
            return "{} {} {} {}\n".format(*self.shape, *self.start)
        grid = [" ".join(row).replace(OPEN, "0").replace(BARRIER, "1") for row in self.rows]
        pairs = ["{} {}".format(*pair) for pair in (self.shape, self.start, self.target)]
        return "\n".join([pairs[0], *grid, *pairs[1:], ""])


def plain(rows: int, cols: int, start: Square, target: Square | None = None) -> Case:
    return Case((OPEN * cols,) * rows, start, target)


def distance(case: Case, moves: Sequence[Square] = tuple(KNIGHT.moves)) -> int:
    """By textbook BFS, so that a slip in the moves can be acted out. -1 if there is no path."""
    (rows, cols), seen, queue = case.shape, {case.start}, deque([(case.start, 0)])
    while queue:
        (row, col), far = queue.popleft()
        if (row, col) == case.target:
            return far
        for down, across in moves:
            to = row + down, col + across
            is_open = 0 <= to[0] < rows and 0 <= to[1] < cols and case.rows[to[0]][to[1]] == OPEN
            if is_open and to not in seen:
                seen.add(to)
                queue.append((to, far + 1))
    return -1


fewest_moves = lru_cache(4096)(distance)


def has_tour(rows: int, cols: int, start: Square) -> bool:
    """With sides up to 5. Where a side is 4, a tour begins on one of the two outer lines."""
    if sorted((rows, cols)) in ([3, 4], [4, 5]):
        return start[(rows, cols).index(4)] in (0, 3)
    return (rows, cols) in ((1, 1), (5, 5)) and sum(start) % 2 == 0


def complaint(case: Case, numbers: Sequence[int]) -> str:
    """What is wrong with an answer, or "" if it is right."""
    if case.target:
        if len(numbers) != 1:
            return f"It gave {many(len(numbers), 'number')}, and not one."
        if numbers[0] == (expected := fewest_moves(case)):
            return ""
        truth = f"the shortest path takes {many(expected, 'move')}"
        return f"It gave {numbers[0]}, but {truth if expected >= 0 else 'there is no path'}."
    if len(numbers) != case.size:
        return f"It gave {many(len(numbers), 'number')}, for {many(case.size, 'square')}."
    if missing := set(range(case.size)) - set(numbers):
        return f"No square has step {min(missing)}."
    route = as_squares([divmod(place, case.shape[1]) for place in np.argsort(numbers).tolist()])
    fault = first_fault(case.puzzle, "tour", route)
    return PLAIN.say(fault.message) if fault else ""


def _squares(rows: int, cols: int) -> list[Square]:
    return list(product(range(rows), range(cols)))


def with_barriers(case: Case, barriers: set[Square]) -> Case:
    """Never on its ends."""
    (rows, cols), shut = case.shape, barriers - {case.start, case.target}
    lines = ("".join(BARRIER if (r, c) in shut else OPEN for c in range(cols)) for r in range(rows))
    return case._replace(rows=tuple(lines))


def turned(case: Case) -> Case:
    """Rows for columns."""
    target = case.target and case.target[::-1]
    return Case(tuple(map("".join, zip(*case.rows, strict=True))), case.start[::-1], target)


def _scattered(rng: random.Random, rows: int, cols: int, share: float) -> Case:
    squares = _squares(rows, cols)
    ends = plain(rows, cols, rng.choice(squares), rng.choice(squares))
    return with_barriers(ends, {square for square in squares if rng.random() < share})


def _winding(side: int) -> Case:
    """Walls two thick, which no knight can leap, with a gap at each end in turn."""
    walls = {
        (row, col)
        for row, col in _squares(side, side)
        if row % 5 > 2 and (col < side - 3 if row // 5 % 2 == 0 else col > 2)
    }
    return with_barriers(plain(side, side, (0, 0), (side - 3, side // 2)), walls)


def _tiny_paths() -> Iterator[Case]:
    for rows, cols in product(range(1, 5), repeat=2):
        pairs = product(_squares(rows, cols), repeat=2)
        yield from (plain(rows, cols, start, target) for start, target in pairs)
    for shape in ((2, 3), (3, 2), (3, 3), (2, 5), (5, 2), (3, 4)):
        for target, barrier in product(_squares(*shape), repeat=2):
            yield with_barriers(plain(*shape, (0, 0), target), {barrier})
    for start in ((0, 0), (2, 2), (4, 4)):
        yield from (plain(5, 5, start, target) for target in _squares(5, 5))


def _large_paths() -> Iterator[Case]:
    for rows, cols in ((1, 30), (2, 41), (2, 141), (2, 301), (3, 130), (5, 600)):
        thin = plain(rows, cols, (0, 0), (0, cols - 1))
        yield from (thin, turned(thin))
    for side in (8, 12, 18, 26, 40, 100, 200):
        corners = plain(side, side, (0, 0), (side - 1, side - 1))
        yield corners
        yield with_barriers(corners, {(side - 2, side - 3), (side - 3, side - 2)})
    yield from (_winding(20), turned(_winding(40)), _winding(120))


@cache
def cases_of(kind: GoalName, few: bool = False) -> list[Case]:
    """The simplest first. `few` is for where each costs a process, or a person's time."""
    if kind == "tour":
        shapes = product(range(1, LONGEST_TOUR_SIDE + 1), repeat=2)
        tours = [plain(m, n, at) for m, n in shapes for at in _squares(m, n) if has_tour(m, n, at)]
        return sorted(tours, key=lambda case: case.weight)
    rng, small = random.Random(611), list(_tiny_paths())
    if few:
        hops = [
            case for case in small if case.size <= 6 and distance(case) > 0 and not case.weight[1]
        ]
        small = [small[0], small[2], *hops, *rng.sample(small, 60)]
    for _ in range(60 if few else 500):
        small.append(_scattered(rng, rng.randint(3, 9), rng.randint(3, 9), rng.uniform(0.1, 0.5)))
    return sorted(dict.fromkeys([*small, *_large_paths()]), key=lambda case: case.weight)
