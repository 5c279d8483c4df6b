"""Word tours: a square can be only those steps at which the phrase has its letter."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from knightweb.puzzle.board import Squares, as_squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.phrases import DIVIDER, letters_in, part_noun, parts_of, spelling_of
from knightweb.puzzle.rules.symmetry import Symmetry
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.puzzle.wording import as_said, many
from knightweb.solvers.budget import Budget
from knightweb.solvers.kernels import new_rng
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.clues.pins import pins_of
from knightweb.solvers.tours.clues.steps import StepSearch

NOT_SPELT = Reason(Why.NOT_SPELT, "Every way has been tried, and none spells the phrase.")


def letter_reason(puzzle: Puzzle) -> Reason | None:
    """If the board and the phrase do not have the same letters."""
    wanted = Counter(map(spelling_of, parts_of(puzzle.phrase)))
    present = Counter(spelling_of(text) for _, _, text in puzzle.letters)
    if wanted == present:
        return None
    spare = present - wanted
    squares = as_squares([(r, c) for r, c, text in puzzle.letters if spelling_of(text) in spare])
    if wanted.total() == present.total():
        text = next(text for _, _, text in puzzle.letters if spelling_of(text) in spare)
        odd = spelling_of(text)
        message = f"The board has {present[odd]} of {as_said(text)}, and the phrase {wanted[odd]}."
        return Reason(Why.LETTER_COUNT, message, squares)
    parts = many(wanted.total(), part_noun(puzzle.phrase))
    message = f"The phrase has {parts}, and the board {many(present.total(), 'open square')}."
    if DIVIDER not in puzzle.phrase and any(len(letters_in(t)) > 1 for _, _, t in puzzle.letters):
        message += f" To spell it in syllables, put {DIVIDER} between them."
    return Reason(Why.LETTER_COUNT, message, squares)


def has_one_reading(puzzle: Puzzle, most_guesses: int, budget: Budget) -> bool:
    """False too if that is not proved in so many guesses. It has no rule but its phrase."""
    search = StepSearch(BoardGraph(puzzle), {}, new_rng(0), budget)
    return len(list(islice(search.tours(most_guesses), 2))) == 1 and search.exhausted


def _from_each_start(puzzle: Puzzle) -> Iterator[Puzzle]:
    """The complete search needs to know where a loop begins."""
    if not puzzle.closed or puzzle.first_square:
        yield puzzle
        return
    first = spelling_of(parts_of(puzzle.phrase)[0])
    for row, col, text in puzzle.letters:
        if spelling_of(text) == first:
            yield replace(puzzle, start=(row, col))


def spelt_tours(puzzle: Puzzle, budget: Budget, seed: int = 0) -> Iterator[Squares]:
    """Every tour that spells the phrase. `letter_reason` must have found nothing."""
    for begun in _from_each_start(puzzle):
        if isinstance(pins := pins_of(begun), Reason):
            continue
        board_graph = BoardGraph(begun)
        for order in StepSearch(board_graph, pins, new_rng(seed), budget).tours():
            tour = board_graph.squares(order)
            if not Symmetry().unfinished(puzzle, tour):
                yield tour
