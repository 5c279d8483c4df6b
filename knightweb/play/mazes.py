"""Knight mazes: one shortest route, graded by how often the obvious move is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from knightweb.puzzle.board import Array, Board, Square, Squares, as_square, as_squares
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.findings import Made
from knightweb.puzzle.model import Difficulty, Puzzle
from knightweb.puzzle.rules import checked
from knightweb.puzzle.wording import many
from knightweb.solvers.budget import Budget
from knightweb.solvers.paths.bfs import distances

ATTEMPTS = 400
AS_DRAWN = 60  # attempts that add no barrier to a drawn board
FARTHEST = 12  # targets looked at from each start


@dataclass(frozen=True)
class Grade:
    moves: tuple[float, float]  # fewest and most, for each square of the board's side
    traps: int  # moves at which heading straight for the target is wrong
    open_share: tuple[float, float]


GRADES: dict[Difficulty, Grade] = {
    "easy": Grade((0.5, 0.75), 1, (0.65, 0.85)),
    "medium": Grade((0.85, 1.25), 2, (0.5, 0.7)),
    "hard": Grade((1.4, np.inf), 4, (0.42, 0.62)),
}


def _only_route(puzzle: Puzzle, distance: Array, target: Square) -> list[Square] | None:
    route = [target]
    while distance[route[-1]]:
        before = [s for s in puzzle.moves_from(route[-1]) if distance[s] < distance[route[-1]]]
        if len(before) > 1:
            return None
        route.append(before[0])
    return route[::-1]


def _traps(puzzle: Puzzle, route: list[Square]) -> int:
    def crow(square: Square) -> int:
        return (square[0] - route[-1][0]) ** 2 + (square[1] - route[-1][1]) ** 2

    return sum(
        any(crow(s) < crow(right) and s not in route for s in puzzle.moves_from(here))
        for here, right in pairwise(route)
    )


def _candidates(
    blank: Puzzle, grade: Grade, most: float, rng: np.random.Generator, budget: Budget
) -> Iterator[tuple[Puzzle, list[Square]]]:
    drawn = blank.board
    for attempt in range(ATTEMPTS):
        budget.check("Trying mazes")
        puzzle = blank
        if attempt >= AS_DRAWN or drawn.open_count == drawn.size:
            kept = rng.uniform(*grade.open_share) * drawn.size / max(drawn.open_count, 1)
            puzzle = replace(blank, board=Board(drawn.barriers | (rng.random(drawn.shape) > kept)))
        if not puzzle.board.open_count:
            continue
        start = as_square(rng.choice(puzzle.board.open_squares()))
        distance = distances(puzzle, start, budget.quietly())
        targets: Squares = as_squares(np.argwhere((distance > 1) & (distance <= most)))
        for target in targets[np.argsort(-distance[tuple(targets.T)], kind="stable")[:FARTHEST]]:
            if route := _only_route(puzzle, distance, as_square(target)):
                yield replace(puzzle, start=start, target=route[-1]), route


def make_maze(blank: Puzzle, difficulty: Difficulty, seed: int, budget: Budget) -> Made:
    grade = GRADES[difficulty]
    side = min(blank.board.size**0.5, 12)
    fewest, most = (max(3, share * side) for share in grade.moves)
    best, best_merit = None, (-1.0, 0)
    for puzzle, route in _candidates(blank, grade, most, np.random.default_rng(seed), budget):
        traps, moves = _traps(puzzle, route), len(route) - 1
        merit = (min(traps / grade.traps, 1) * min(moves / fewest, 1), moves)
        if merit > best_merit:
            best, best_merit = (puzzle, route, traps), merit
        if merit[0] == 1:
            break
    if best is None:
        raise PuzzleError("This board has too little room for a maze.", "board")
    puzzle, route, traps = best
    words = (
        f"One shortest route, of {many(len(route) - 1, 'move')}; "
        f"the obvious move is wrong {many(traps, 'time')}."
    )
    if best_merit[0] < 1:
        words += " Nothing harder was found on this board."
    return Made(puzzle, checked(puzzle, "path", as_squares(route)), words)
