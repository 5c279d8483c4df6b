"""Enemy mazes: one shortest safe route, graded by its length and by the detour that it makes."""

from dataclasses import dataclass, replace

import numpy as np

from knightweb.making.mazes import only_route
from knightweb.making.pieces import random_enemy
from knightweb.puzzle.board import Square, Squares, as_square, as_squares
from knightweb.puzzle.checker import checked
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.findings import Made
from knightweb.puzzle.model import Difficulty, Puzzle
from knightweb.puzzle.rules.enemies import attacked_squares
from knightweb.puzzle.wording import many
from knightweb.solvers.budget import Budget
from knightweb.solvers.paths.bfs import distances
from knightweb.solvers.stars.distances import safe_distances

ATTEMPTS = 1500
AFRESH = 60  # every so many attempts begin again, in place of changing the last good one
NEARBY = 64  # on a large board, the enemies keep to this many squares round the start


@dataclass(frozen=True)
class EnemyGrade:
    enemies: int
    pieces: str
    moves: tuple[int, float]  # fewest and most
    detour: int  # moves that the enemies add, at least


GRADES: dict[Difficulty, EnemyGrade] = {
    "easy": EnemyGrade(1, "rb", (3, 3), 0),
    "medium": EnemyGrade(3, "qrbnp", (5, 6), 2),
    "hard": EnemyGrade(5, "qrrbbnnp", (9, np.inf), 4),
}


@dataclass(frozen=True, eq=False)
class EnemyMaze:
    puzzle: Puzzle
    route: list[Square]
    detour: int
    miss: int  # how far it is from the grade


def _best_maze(puzzle: Puzzle, grade: EnemyGrade, budget: Budget) -> EnemyMaze | None:
    """The best target for this start and these enemies."""
    assert puzzle.start is not None
    safe = safe_distances(puzzle, budget)
    bare = distances(Puzzle(puzzle.board, leaper=puzzle.leaper), puzzle.start, budget)
    fewest, most = grade.moves
    misses = np.maximum(fewest - safe, 0) + np.maximum(grade.detour - (safe - bare), 0)
    targets = np.argwhere((safe > 1) & (safe <= most))
    for target in map(as_square, targets[np.argsort(misses[tuple(targets.T)], kind="stable")]):
        route = only_route(puzzle.moves_from, safe, target)
        # The enemies must matter: without them it would not be the one shortest route.
        if route and route != only_route(puzzle.moves_from, bare, target):
            detour = int(safe[target] - bare[target])
            return EnemyMaze(replace(puzzle, target=target), route, detour, int(misses[target]))
    return None


def _nearby(puzzle: Puzzle) -> Squares:
    squares = puzzle.board.open_squares()
    away = np.abs(squares - np.array(puzzle.start)).max(axis=1)
    return squares[np.argsort(away, kind="stable")[1:NEARBY]]


def _filled_up(puzzle: Puzzle, grade: EnemyGrade, rng: np.random.Generator) -> Puzzle:
    """Add enemies until there are enough, leaving the start unattacked."""
    for square in map(as_square, rng.permutation(_nearby(puzzle))):
        if len(puzzle.enemies) == grade.enemies:
            break
        empty = all(enemy[:2] != square for enemy in puzzle.enemies)
        if empty and (enemy := random_enemy(puzzle, square, grade.pieces, rng)):
            fuller = replace(puzzle, enemies=(*puzzle.enemies, enemy))
            if not attacked_squares(fuller)[puzzle.start]:
                puzzle = fuller
    return puzzle


def _one_fewer(puzzle: Puzzle, rng: np.random.Generator) -> Puzzle:
    enemies = list(puzzle.enemies)
    del enemies[rng.integers(len(enemies))]
    return replace(puzzle, enemies=tuple(enemies), target=None)


def make_enemy_maze(blank: Puzzle, difficulty: Difficulty, seed: int, budget: Budget) -> Made:
    """Place enemies at random, then move one at a time for as long as that does no harm."""
    bare = replace(blank, start=None, target=None, stars=(), in_order=False, enemies=())
    rng, grade = np.random.default_rng(seed), GRADES[difficulty]
    best = last = None
    for attempt in range(ATTEMPTS if bare.board.open_count else 0):
        budget.check("Trying mazes")
        if last is None or attempt % AFRESH == 0:
            last, puzzle = (
                None,
                replace(bare, start=as_square(rng.choice(bare.board.open_squares()))),
            )
        else:
            puzzle = _one_fewer(last.puzzle, rng)
        puzzle = _filled_up(puzzle, grade, rng)
        if attacked_squares(puzzle)[puzzle.start]:
            continue
        maze = _best_maze(puzzle, grade, budget.quietly())
        if maze and (last is None or maze.miss <= last.miss):
            last = maze
        if last and (best is None or last.miss < best.miss):
            best = last
            if not best.miss:
                break
    if best is None:
        raise PuzzleError("This board has too little room for an enemy maze.", "board")
    return Made(best.puzzle, checked(best.puzzle, "path", as_squares(best.route)), _words(best))


def _words(maze: EnemyMaze) -> str:
    words = f"One shortest safe route, of {many(len(maze.route) - 1, 'move')}"
    words += f"; the enemies add {maze.detour}." if maze.detour else "."
    if maze.miss:
        words += " Nothing harder was found on this board."
    return words
