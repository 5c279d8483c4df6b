"""Knight mazes: one shortest route, graded by how often the obvious move is wrong."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np

from knightweb.puzzle.board import Array, Board, Square, as_square, as_squares
from knightweb.puzzle.checker import checked
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.findings import Made
from knightweb.puzzle.model import Difficulty, Puzzle
from knightweb.puzzle.wording import many
from knightweb.solvers.budget import Budget
from knightweb.solvers.paths.bfs import distances

AS_DRAWN, SCATTERED, ATTEMPTS = 60, 120, 1500  # the attempt at which each phase ends
FARTHEST = 12  # targets looked at from each start

Moves = Callable[[Square], list[Square]]


@dataclass(frozen=True)
class MazeGrade:
    moves: tuple[float, float]  # fewest and most, for each square of the board's side
    traps: int  # moves at which heading straight for the target is wrong
    open_share: tuple[float, float]


GRADES: dict[Difficulty, MazeGrade] = {
    "easy": MazeGrade((0.5, 0.75), 1, (0.65, 0.85)),
    "medium": MazeGrade((0.85, 1.25), 2, (0.5, 0.7)),
    "hard": MazeGrade((1.4, np.inf), 4, (0.42, 0.62)),
}


def only_route(moves_from: Moves, distance: Array, target: Square) -> list[Square] | None:
    """The shortest route to the target, by these distances from the start, if there is just one."""
    route = [target]
    while distance[route[-1]]:
        before = [s for s in moves_from(route[-1]) if distance[s] == distance[route[-1]] - 1]
        if len(before) > 1:
            return None
        route.append(before[0])
    return route[::-1]


def _traps(moves_from: Moves, route: list[Square]) -> int:
    def crow(square: Square) -> int:
        return (square[0] - route[-1][0]) ** 2 + (square[1] - route[-1][1]) ** 2

    return sum(
        any(crow(s) < crow(right) and s not in route for s in moves_from(here))
        for here, right in pairwise(route)
    )


@dataclass(frozen=True)
class Maze:
    puzzle: Puzzle
    route: list[Square]
    traps: int
    merit: float  # 1 when it meets the grade


def _best_maze(puzzle: Puzzle, grade: MazeGrade, budget: Budget) -> Maze | None:
    """The best target for this board and start."""
    assert puzzle.start is not None
    side = min(puzzle.board.size**0.5, 12)
    fewest, most = (max(3, share * side) for share in grade.moves)
    distance = distances(puzzle, puzzle.start, budget.quietly())
    targets = np.argwhere((distance > 1) & (distance <= most))
    mazes, moves_from = [], cache(puzzle.moves_from)
    for target in targets[np.argsort(-distance[tuple(targets.T)], kind="stable")[:FARTHEST]]:
        if route := only_route(moves_from, distance, as_square(target)):
            traps = _traps(moves_from, route)
            merit = min((traps + 0.1) / grade.traps, 1) * min((len(route) - 1) / fewest, 1)
            mazes.append(Maze(replace(puzzle, target=route[-1]), route, traps, merit))
    return max(mazes, key=lambda maze: maze.merit, default=None)


def _scattered(blank: Puzzle, share: float, rng: np.random.Generator) -> Board:
    drawn = blank.board
    kept = share * drawn.size / max(drawn.open_count, 1)
    return Board(drawn.barriers | (rng.random(drawn.shape) > kept))


def _nudged(blank: Puzzle, maze: Maze, rng: np.random.Generator) -> Board:
    """Flip a square or two near the route. Drawn barriers stay."""
    barriers = maze.puzzle.board.barriers.copy()
    for _ in range(rng.integers(1, 3)):
        near = blank.moves_from(maze.route[rng.integers(len(maze.route))])
        barriers[near[rng.integers(len(near))]] ^= True
    return Board(barriers)


def make_maze(blank: Puzzle, difficulty: Difficulty, seed: int, budget: Budget) -> Made:
    """Try the board as drawn, then with random barriers added, then improve the best so far."""
    rng, grade, best = np.random.default_rng(seed), GRADES[difficulty], None
    for attempt in range(AS_DRAWN if blank.board.open_count == blank.board.size else 0, ATTEMPTS):
        budget.check("Trying mazes")
        board, start = blank.board, None
        if attempt >= SCATTERED and best:
            board, start = _nudged(blank, best, rng), best.puzzle.start
        elif attempt >= AS_DRAWN:
            board = _scattered(blank, rng.uniform(*grade.open_share), rng)
        if not board.open_count:
            continue
        if start is None or not board.is_open(start) or rng.integers(4) == 0:
            start = as_square(rng.choice(board.open_squares()))
        maze = _best_maze(replace(blank, board=board, start=start), grade, budget)
        if maze and (best is None or maze.merit >= best.merit):
            best = maze
            if best.merit == 1:
                break
    if best is None:
        raise PuzzleError("This board has too little room for a maze.", "board")
    words = (
        f"One shortest route, of {many(len(best.route) - 1, 'move')}; "
        f"the obvious move is wrong {many(best.traps, 'time')}."
    )
    if best.merit < 1:
        words += " Nothing harder was found on this board."
    return Made(best.puzzle, checked(best.puzzle, "path", as_squares(best.route)), words)
