import random
from collections import Counter
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest

from knightweb.puzzle.edits import apply
from knightweb.puzzle.errors import Undecided
from knightweb.puzzle.findings import START_YES
from knightweb.puzzle.verdicts import Reason, Why
from knightweb.solvers.budget import Budget
from knightweb.solvers.counting import count_tours
from knightweb.solvers.tours import find_tour
from knightweb.solvers.tours.building.strips import stretched_tour
from knightweb.solvers.tours.building.tiles import tiled_tour
from knightweb.solvers.tours.clues.pins import pins_of, remainder
from knightweb.solvers.tours.fixes import find_fixes
from knightweb.solvers.tours.loops import engine, exact
from knightweb.solvers.tours.starts import tour_starts
from tests.support.proofs import PROOFS, confirms
from tests.support.reference import (
    all_tours,
    drawn,
    plain,
    random_holes,
    random_tour_puzzle,
    squares,
)
from tests.support.satisfying import has_tour


def solve(puzzle, seed=0, algorithm="auto"):
    return find_tour(puzzle, Budget(), seed, algorithm)


def is_confirmed(puzzle, reason):
    """Where some steps are given, a reason may be about the puzzle that they leave."""
    if reason.kind == Why.EXHAUSTED:
        return not has_tour(puzzle)
    if confirms(puzzle, reason):
        return True
    return confirms(remainder(puzzle, pins_of(puzzle)).puzzle, reason)


def test_auto_and_counts_agree_with_exhaustive_search_on_every_mix():
    rng, outcomes = random.Random(2664), Counter()
    for seed in range(5000):
        puzzle = random_tour_puzzle(rng)
        tours, verdict = list(all_tours(puzzle)), solve(puzzle, seed)
        if isinstance(verdict, Reason):
            assert not tours, puzzle
            assert verdict.kind == Why.EXHAUSTED or is_confirmed(puzzle, verdict), (puzzle, verdict)
        else:
            assert squares(verdict) in tours, puzzle
        loops = puzzle.closed and not (puzzle.ends or puzzle.clues)
        numberings = 2 * puzzle.board.open_count if loops else 1
        assert count_tours(puzzle, Budget()) * numberings == len(tours), puzzle
        outcomes[getattr(verdict, "kind", "found")] += 1
    assert outcomes["found"] > 1000
    assert {"clue_distance", "clue_colour", "clue_clash", "ends_clash", "too_small"} < set(outcomes)


@pytest.mark.parametrize("algorithm", ["backtracking", "warnsdorff"])
def test_backtracking_agrees_with_exhaustive_search(algorithm):
    rng = random.Random(1823)
    for _ in range(600):
        puzzle = random_tour_puzzle(rng)
        found = not isinstance(solve(puzzle, algorithm=algorithm), Reason)
        assert found == any(all_tours(puzzle)), puzzle


def test_each_kind_of_reason_is_confirmed_from_its_squares():
    rng, confirmed = random.Random(1759), Counter()
    for _ in range(5000):
        puzzle = random_holes(rng)
        reason = solve(puzzle)
        slow = isinstance(reason, Reason) and reason.kind.startswith("forced")
        if isinstance(reason, Reason) and confirmed[reason.kind] < (8 if slow else 200):
            assert is_confirmed(puzzle, reason), (puzzle, reason)
            confirmed[reason.kind] += 1
    elsewhere = {"clue_clash", "clue_colour", "clue_distance", "colour_count", "on_barrier"}
    elsewhere |= {"too_small", "asymmetry", "turn_colour", "turn_clash", "unreachable", "no_loop"}
    assert set(PROOFS) - elsewhere <= set(confirmed)


def test_the_proofs_reject_a_reason_given_for_the_wrong_board():
    reason = solve(plain(4, 6, closed=True))
    assert confirms(plain(4, 6, closed=True), reason)
    for kind in set(PROOFS) - {"clue_distance", "clue_colour", "unreachable"}:  # they need pins
        assert not confirms(plain(5, 6, closed=True), replace(reason, kind=kind)), kind


def test_the_exact_solver_alone_reaches_the_same_verdicts(monkeypatch):
    rng = random.Random(1954)
    puzzles = [random_holes(rng) for _ in range(500)]
    verdicts = [isinstance(solve(puzzle), Reason) for puzzle in puzzles]
    for module in (engine, exact):
        monkeypatch.setattr(module, "merge_loops", lambda c, *_: not exact.loops_of(c.mates).any())
    monkeypatch.setattr(engine, "decide_nearby", lambda *_: None)
    monkeypatch.setattr(engine, "FORCING_ROUNDS", 0)
    assert [isinstance(solve(puzzle), Reason) for puzzle in puzzles] == verdicts


def test_closed_tours_of_rectangles_follow_schwenks_theorem():
    for rows in range(1, 13):
        for cols in range(rows, 21):
            none = rows * cols % 2 or rows in (1, 2, 4) or (rows == 3 and cols in (4, 6, 8))
            assert isinstance(solve(plain(rows, cols, closed=True)), Reason) == bool(none)


@pytest.mark.parametrize(
    ("puzzle", "kind"),
    [
        (plain(7, 7, start=(0, 1)), "end_colour"),
        (plain(4, 30, closed=True), "closed_group"),
        (plain(5, 5, closed=True), "colour_count"),
        (plain(4, 4), "bottleneck"),
        (plain(4, 4, start=(0, 0)), "bottleneck"),
        (plain(2, 3, start=(0, 0)), "cut_off"),
        (drawn("#...", start=(0, 0)), "on_barrier"),
        (plain(8, 8, clues=((0, 0, 0), (7, 7, 2))), "clue_distance"),
    ],
)
def test_the_simplest_reason_is_given(puzzle, kind):
    reason = solve(puzzle)
    assert reason.kind == kind
    assert confirms(puzzle, reason)


def test_a_seed_repeats_a_tour_and_another_changes_it():
    puzzle = plain(8, 8, start=(0, 0))
    assert squares(solve(puzzle, 5)) == squares(solve(puzzle, 5)) != squares(solve(puzzle, 6))


@pytest.mark.parametrize(("side", "clues"), [(8, 4), (10, 15), (12, 40), (30, 3), (30, 450)])
@pytest.mark.parametrize("closed", [False, True])
def test_clues_taken_from_a_tour_are_met(side, clues, closed):
    tour = squares(solve(plain(side, side, closed=closed), 1))
    steps = random.Random(clues).sample(range(len(tour)), clues)
    found = squares(
        solve(plain(side, side, closed=closed, clues=tuple((*tour[s], s) for s in steps)))
    )
    assert all(found[step] == tour[step] for step in steps)


def theorems_allow(puzzle):
    """For a long plain board: Schwenk's theorem, and the starts that colours and Pósa rule out."""
    odd, thin = puzzle.board.size % 2, int(np.argmin(puzzle.board.shape))
    four_wide = puzzle.board.shape[thin] == 4
    if puzzle.closed:
        return not odd and not four_wide
    if puzzle.start and four_wide:
        return puzzle.start[thin] in (0, 3)
    return not (puzzle.start and odd and sum(puzzle.start) % 2)


def test_tiles_and_strips_serve_large_plain_boards_of_any_shape():
    rng, built = random.Random(1991), Counter()
    for seed in range(150):
        rows = rng.choice([3, 4, *range(5, 40)])
        shape = (rows, 2500 // rows + rng.randint(1, 40))[:: rng.choice([1, -1])]
        start = rng.choice([None, (rng.randrange(shape[0]), rng.randrange(shape[1]))])
        puzzle = plain(*shape, start=start, closed=rng.random() < 0.4)
        found = not isinstance(solve(puzzle, seed), Reason)  # a tour has passed the rule checker
        assert found == theorems_allow(puzzle), puzzle
        if found:
            build = stretched_tour if rows < 5 else tiled_tour
            built[any(build(puzzle, lambda p, s=s: solve(p, s)) is not None for s in range(3))] += 1
    assert built[True] > 80 and built[False] <= 2


@pytest.mark.parametrize("shape", [(1024, 1024), (3, 100_000)])
def test_the_largest_boards_have_closed_tours(shape):
    assert len(find_tour(plain(*shape, closed=True), Budget(60))) == shape[0] * shape[1]


def test_a_search_that_runs_out_of_time_is_undecided():
    with pytest.raises(Undecided):
        find_tour(plain(20, 20, start=(9, 9)), Budget(0.05), algorithm="backtracking")


@pytest.mark.parametrize(
    ("puzzle", "label"),
    [
        (plain(7, 7, start=(0, 1)), "Start on"),
        (plain(5, 5, closed=True), "Allow an open tour"),
        (drawn("...... .#.... ...... ...... ....#. ......"), "Open"),
        (plain(6, 6, clues=((0, 0, 0), (5, 5, 2))), "Remove the clue"),
    ],
)
def test_every_fix_offered_gives_a_tour(puzzle, label):
    fixes = find_fixes(puzzle.asking("tour"), solve(puzzle), puzzle.board.open_count, Budget())
    assert any(fix.label.startswith(label) for fix in fixes)
    for fix in fixes:
        assert not isinstance(
            solve(reduce(apply, fix.edits, puzzle.asking("tour")).in_force), Reason
        )


def test_tour_starts_agree_with_exhaustive_search():
    rng = random.Random(8)
    for _ in range(400):
        puzzle = replace(random_tour_puzzle(rng), start=None)
        starts = squares(np.argwhere(tour_starts(puzzle, Budget()) == START_YES))
        assert set(starts) == {tour[0] for tour in all_tours(puzzle)}, puzzle
