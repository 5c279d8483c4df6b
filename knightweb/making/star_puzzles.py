"""Star puzzles, and capture puzzles, in which an enemy stands on each star.

They are graded by their length, and by whether going to the nearest star each time is good enough.
"""

from dataclasses import dataclass, replace
from functools import cache
from math import ceil
from statistics import fmean

import numpy as np

from knightweb.making.pieces import random_enemy
from knightweb.puzzle.board import Square, Squares, as_square
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.findings import Made
from knightweb.puzzle.model import Difficulty, Puzzle
from knightweb.puzzle.rules.enemies import attacked_squares
from knightweb.puzzle.verdicts import Reason
from knightweb.puzzle.wording import many
from knightweb.solvers.budget import Budget
from knightweb.solvers.paths.bfs import distances
from knightweb.solvers.stars import fewest_moves
from knightweb.solvers.stars.hunt import Hunt, Stage

SCATTERED, ATTEMPTS = 10, 500  # the attempt at which each phase ends
LUCK_PER_MOVE = 25  # missing a grade by so many percent is as bad as by one move


@dataclass(frozen=True)
class StarGrade:
    stars: int
    apart: int  # most moves from one star to the one placed before it
    par: tuple[int, float]  # fewest and most
    luck: tuple[int, float]  # percent of the time that going to the nearest star makes par
    pieces: str = ""  # to draw from, if enemies stand on the stars
    guarded: tuple[int, float] = (0, 0)  # enemies that another protects: fewest and most


STAR_GRADES: dict[Difficulty, StarGrade] = {
    "easy": StarGrade(3, 2, (3, 4), (100, 100)),
    "medium": StarGrade(5, 3, (7, 10), (0, 30)),
    "hard": StarGrade(7, 3, (11, np.inf), (0, 5)),
}
# No knights: one attacks every square from which another could capture it.
CAPTURE_GRADES: dict[Difficulty, StarGrade] = {
    "easy": StarGrade(3, 2, (3, 5), (100, 100), "ppp"),
    "medium": StarGrade(4, 2, (7, 10), (0, 100), "ppbbr", (1, 2)),
    "hard": StarGrade(6, 3, (13, np.inf), (0, 50), "pppbbrrq", (3, np.inf)),
}


@dataclass(frozen=True, eq=False)
class Trial:
    puzzle: Puzzle
    route: Squares
    luck: int
    guarded: int
    miss: float  # how far it is from the grade


def _next_square(
    puzzle: Puzzle, last: Square, grade: StarGrade, rng: np.random.Generator, budget: Budget
) -> Square | None:
    """A safe, empty square near the last."""
    moves = distances(Puzzle(puzzle.board, leaper=puzzle.leaper), last, budget.quietly())
    near = (moves > 0) & (moves <= rng.integers(1, grade.apart + 1)) & ~attacked_squares(puzzle)
    squares = [square for square in map(as_square, np.argwhere(near)) if square not in puzzle.stars]
    return squares[rng.integers(len(squares))] if squares else None


def _with_star(
    puzzle: Puzzle, square: Square, grade: StarGrade, rng: np.random.Generator
) -> Puzzle:
    """The lists are sorted, so that they do not give the order away."""
    enemies = list(puzzle.enemies)
    if grade.pieces:
        if (enemy := random_enemy(puzzle, square, grade.pieces, rng)) is None:
            return puzzle
        enemies.append(enemy)
    stars = sorted([*puzzle.stars, square])
    return replace(puzzle, stars=tuple(stars), enemies=tuple(sorted(enemies)))


def _scattered(bare: Puzzle, grade: StarGrade, rng: np.random.Generator, budget: Budget) -> Puzzle:
    """Walk backwards from the last star to the start, so that no two enemies guard each other."""
    puzzle, square = bare, as_square(rng.choice(bare.board.open_squares()))
    for _ in range(grade.stars):
        longer = _with_star(puzzle, square, grade, rng)
        if (earlier := _next_square(longer, square, grade, rng, budget)) is None:
            break
        puzzle, square = longer, earlier
    return replace(puzzle, start=square)


def _nudged(puzzle: Puzzle, grade: StarGrade, rng: np.random.Generator, budget: Budget) -> Puzzle:
    """Move one star a little way."""
    old = puzzle.stars[rng.integers(len(puzzle.stars))]
    stars = tuple(star for star in puzzle.stars if star != old)
    enemies = tuple(enemy for enemy in puzzle.enemies if enemy[:2] != old)
    fewer = replace(puzzle, stars=stars, enemies=enemies)
    new = _next_square(fewer, old, grade, rng, budget)
    if new is None or new == puzzle.start:
        return puzzle
    moved = _with_star(fewer, new, grade, rng)
    return puzzle if moved is fewer else moved


def _luck(puzzle: Puzzle, par: int) -> int:
    """How often going always to a nearest star makes par, in percent, with ties left to chance."""
    hunt = Hunt(puzzle)

    @cache
    def chance(stage: Stage, moves_left: int) -> float:
        if hunt.is_won(stage):
            return 1.0
        legs = hunt.legs(stage)
        if not legs or (nearest := min(legs)[0]) > moves_left:
            return 0.0
        choices = [following for moves, _, following in legs if moves == nearest]
        return fmean(chance(following, moves_left - nearest) for following in choices)

    return ceil(100 * chance(hunt.first, par))


def _outside(value: int, bounds: tuple[int, float]) -> float:
    return max(bounds[0] - value, value - bounds[1], 0)


def _tried(puzzle: Puzzle, grade: StarGrade, budget: Budget) -> Trial | None:
    attacked = attacked_squares(puzzle)
    if not puzzle.stars or attacked[puzzle.start]:
        return None
    route = fewest_moves(puzzle, budget.quietly())
    if isinstance(route, Reason):
        return None
    par = len(route) - 1
    luck = _luck(puzzle, par)
    guarded = sum(bool(attacked[star]) for star in puzzle.stars)
    miss = grade.stars - len(puzzle.stars) + _outside(par, grade.par)
    miss += _outside(luck, grade.luck) / LUCK_PER_MOVE + _outside(guarded, grade.guarded)
    return Trial(puzzle, route, luck, guarded, miss)


def _words(trial: Trial) -> str:
    count = many(len(trial.puzzle.stars), "capture" if trial.puzzle.enemies else "star")
    words = f"{count} in {many(len(trial.route) - 1, 'move')}"
    if trial.guarded:
        words += f", with {many(trial.guarded, 'piece')} guarded"
    outcomes = {0: "never makes par", 100: "makes par"}
    outcome = outcomes.get(trial.luck, f"makes par in {trial.luck}% of tries")
    words += f"; going to the nearest each time {outcome}."
    if trial.miss:
        words += " Nothing closer to the grade was found on this board."
    return words


def _make(blank: Puzzle, grade: StarGrade, seed: int, budget: Budget) -> Made:
    """Scatter stars at random, then move one at a time for as long as that does no harm."""
    bare = replace(blank, start=None, target=None, stars=(), in_order=False, enemies=())
    rng, best = np.random.default_rng(seed), None
    for attempt in range(ATTEMPTS if bare.board.open_count else 0):
        budget.check("Trying puzzles")
        if attempt >= SCATTERED and best and len(best.puzzle.stars) == grade.stars:
            puzzle = _nudged(best.puzzle, grade, rng, budget)
        else:
            puzzle = _scattered(bare, grade, rng, budget)
        trial = _tried(puzzle, grade, budget)
        if trial and (best is None or trial.miss <= best.miss):
            best = trial
            if not best.miss:
                break
    if best is None:
        raise PuzzleError("This board has too little room for such a puzzle.", "board")
    return Made(best.puzzle, best.route, _words(best))


def make_star_puzzle(blank: Puzzle, difficulty: Difficulty, seed: int, budget: Budget) -> Made:
    return _make(blank, STAR_GRADES[difficulty], seed, budget)


def make_capture_puzzle(blank: Puzzle, difficulty: Difficulty, seed: int, budget: Budget) -> Made:
    return _make(blank, CAPTURE_GRADES[difficulty], seed, budget)
