import random
import tracemalloc
from itertools import islice

import numpy as np
import pytest

import knightweb
from knightweb.solvers.tours import listing


def paths(**puzzle):
    return [tuple(map(tuple, reply["path"])) for reply in knightweb.tours(**puzzle)]


def line_of(path, closed):
    moves = zip(path, path[1:] + path[:1] * closed, strict=False)
    return frozenset(map(frozenset, moves))


def random_puzzle(rng):
    """With rules that are taken from a tour, so that most have some."""
    size = rng.choice([(3, 4), (4, 5), (3, 7), (3, 10), (5, 6), (6, 6)])
    puzzle = {"size": size}
    if size[0] * size[1] >= 30:
        puzzle |= rng.choice([{"closed": True}, {"symmetry": "half"}, {"symmetry": "quarter"}])
        puzzle |= {"symmetry": "half"} if size == (6, 6) and "closed" in puzzle else {}
    path = knightweb.tour(**puzzle, seed=rng.randrange(99))["path"]
    if not path:
        return puzzle
    turn = rng.randrange(len(path)) if len(puzzle) > 1 else 0
    path = path[turn:] + path[:turn]
    letters = [[*square, rng.choice("ab")] for square in path]
    rules = [
        {"start": path[0]},
        {"target": path[-1]},
        {
            "clues": [
                [*path[step], step] for step in rng.sample(range(len(path)), rng.randint(1, 3))
            ]
        },
        {"letters": letters, "phrase": "".join(letter for _, _, letter in letters)},
    ]
    for rule in rng.sample(rules, rng.choice([0, 1, 1, 2])):
        puzzle |= rule
    return puzzle


@pytest.mark.parametrize("ending", [3, listing.ENDING])
@pytest.mark.parametrize("seed", range(4))
def test_each_thing_that_is_counted_is_listed_once(monkeypatch, seed, ending):
    monkeypatch.setattr(listing, "ENDING", ending)  # a short one makes small boards large
    monkeypatch.setattr(listing, "FEW_GUESSES", ending)
    rng = random.Random(seed)
    for puzzle in (random_puzzle(rng) for _ in range(12)):
        listed = paths(**puzzle)
        is_loop = bool({"closed", "symmetry"} & set(puzzle)) and len(puzzle) <= 2
        different = {line_of(path, True) if is_loop else path for path in listed}
        count = int(knightweb.count(**puzzle, kind="tour")["count"])
        assert len(listed) == len(different) == count, puzzle


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        ({"size": (5, 5), "start": (0, 0)}, 304),
        ({"size": (6, 6), "closed": True}, 9_862),
        ({"size": (1, 1)}, 1),
        ({"size": (4, 4)}, 0),
        ({"board": ["...", ".#.", "..."], "closed": True}, 1),
    ],
)
def test_published_numbers(puzzle, count):
    assert len(set(paths(**puzzle))) == count


@pytest.mark.parametrize(
    "puzzle",
    [
        {"size": (8, 8)},
        {"size": (30, 30), "closed": True},
        {"size": (3, 60), "start": (0, 0)},
        {"size": (12, 12), "symmetry": "half"},
        {"size": (12, 12), "clues": [[5, 5, 70]]},
        {"size": (14, 14), "leaper": (1, 4)},
        {"size": (8, 8), "enemies": [[7, 3, "p"]]},
    ],
)
def test_a_large_board_is_listed_lazily(puzzle):
    replies = list(islice(knightweb.tours(**puzzle), 40))
    assert len({str(reply["path"]) for reply in replies}) == 40
    assert knightweb.check(**puzzle, kind="tour", answer=replies[-1]["path"])["valid"]


def test_memory_does_not_grow_with_the_list():
    tours = knightweb.tours(size=(8, 8), arrays=True)
    next(tours)
    tracemalloc.start()
    last = next(islice(tours, 3_000, None))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert isinstance(last["path"], np.ndarray)
    assert held < 300_000


def test_bad_input_is_refused_before_the_first_tour():
    with pytest.raises(knightweb.PuzzleError, match="no use for 'seed'"):
        knightweb.tours(size=(5, 5), seed=1)


def test_running_out_of_time_is_said_and_is_not_the_end_of_the_tours():
    assert [r["status"] for r in knightweb.tours(size=(9, 9), time_limit=1e-9)] == ["undecided"]


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        ({"size": (6, 6), "closed": True}, 1_245),
        ({"size": (6, 6), "symmetry": "quarter"}, 5),
        ({"size": (4, 3)}, 3),  # OEIS A328341
        ({"size": (4, 5)}, 22),
        ({"size": (4, 6)}, 186),
        ({"size": (4, 7)}, 1_603),
        ({"board": ["#####", "#....", "#....", "#...."]}, 3),
        ({"size": (1, 1)}, 1),
        ({"size": (2, 2)}, 0),
    ],
)
def test_distinct_tours(puzzle, count):
    assert knightweb.count(**puzzle, distinct=True)["count"] == str(count)


def test_distinct_tours_have_no_pins():
    with pytest.raises(knightweb.PuzzleError, match="distinct tours cannot allow for"):
        knightweb.count(size=(5, 5), start=(0, 0), distinct=True)
