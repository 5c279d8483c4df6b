"""Playing a clue puzzle, through the page's own routes."""

import html
import random
import re

import pytest

from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.codes import encode_route
from knightweb.formats.links.entries import Entry
from knightweb.making.clue_puzzles import make_clue_puzzle
from knightweb.play.numbering import Numbering
from knightweb.solvers.budget import Budget
from tests.support.pages import Page, link
from tests.support.reference import plain, squares

# 4 and 8 are given, counted from 1 as the page shows them.
SMALL = plain(5, 5, start=(0, 0), clues=((0, 3, 3), (2, 3, 7)), goal="tour")


@pytest.fixture(scope="module")
def made():
    return make_clue_puzzle(plain(6, 6), "medium", 4, Budget())


def playing(client, puzzle, **view):
    return Page(client, link(puzzle, "play", "tour", first=True, **view))


def numbers(page):
    cells = re.findall(r'data-square="(\d+),(\d+)"[^>]*><b>(\d+)</b>', page.text)
    return {(int(row), int(col)): int(number) for row, col, number in cells}


def tinted(page, tint):
    cells = re.findall(rf'data-square="(\d+),(\d+)"[^>]* data-tint="{tint}"', page.text)
    return {(int(row), int(col)) for row, col in cells}


def pen(page):
    number, way = re.search(
        r'id="pen"[^>]* value="(\d+)".*?Counting (\w+)', page.text, re.S
    ).groups()
    return int(number), way


def test_a_chain_goes_either_way_from_any_number(client):
    page = playing(client, SMALL)
    assert pen(page) == (2, "up")
    assert pen(page.edit("move 2,3")) == (9, "up")
    assert pen(page.edit("move 2,3")) == (7, "down")
    page.edit("move 4,4", "move 3,2")
    assert numbers(page) == {(0, 0): 1, (0, 3): 4, (2, 3): 8, (4, 4): 7, (3, 2): 6}
    assert pen(page.edit("move 2,4")) == (3, "down")  # it passes over the 4
    assert tinted(page, "chosen") == {(0, 3)}
    assert pen(page.edit("pen turn")) == (9, "up")
    assert pen(page.edit("pen lower")) == (3, "down")
    assert page.verdict.startswith("19 squares to go.")


def test_clashes_are_marked_until_erased(client):
    page = playing(client, SMALL).edit("write 4,4 5")
    assert page.verdict.startswith("4 and 5 are not a move apart.")
    assert tinted(page, "clash") == {(0, 3), (4, 4)}
    page.edit("pen 8", "erase 4,4", "pen 8", "move 1,1")
    assert page.verdict.startswith("8 is on more than one square.")
    assert tinted(page, "clash") == {(1, 1), (2, 3)}
    assert not tinted(page.edit("erase 1,1"), "clash")


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        ("write 0,3 5", "4 is a clue"),
        ("erase 0,0", "1 is a clue"),
        ("write 1,1 26", "from 1 to 25"),
        ("write 1,1 0", "from 1 to 25"),
        ("pen ten", "from 1 to 25"),
        ("move 9,9", "not an open square"),
        ("move -1,0", "not an open square"),
        ("block 1,1", "cannot be edited"),
        ("write 1,1", "cannot be edited"),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(client, edit, says):
    page = playing(client, SMALL).edit("write 2,1 2")
    before = page.fields
    assert says in page.edit(edit).notice
    assert page.fields == before


def test_undo_and_the_link_bring_back_every_position(client):
    rng, page = random.Random(2), playing(client, SMALL)
    history = [numbers(page)]
    for _ in range(40):
        square = f"{rng.randrange(5)},{rng.randrange(5)}"
        page.edit(
            rng.choice(
                [f"move {square}", f"erase {square}", f"write {square} {rng.randint(1, 25)}"]
            )
        )
        if numbers(page) != history[-1]:
            history.append(numbers(page))
    assert len(history) > 15
    assert numbers(page.edit("back 0")) == history[0]
    page.edit("back")
    for position in reversed(history):
        page = Page(client, page.path)
        assert numbers(page) == position
        page.edit("back")


def test_tapping_the_tour_in_order_wins(client, made):
    page = playing(client, made.puzzle)
    page.edit(*(f"move {row},{col}" for row, col in squares(made.route)[1:]))
    assert (page.tone, page.route) == ("won", squares(made.route))


def test_hints_mend_a_wrong_number_and_lead_to_the_solution(client, made):
    page = playing(client, made.puzzle)
    step, (row, col) = next(
        (s, q) for s, q in enumerate(squares(made.route)) if q not in numbers(page)
    )
    page.edit(f"write {row},{col} {step + 3}", "view show=hint")
    assert page.verdict.startswith(f"Your {step + 3} is wrong.")
    while page.tone != "helped":
        (offer,) = re.findall(r'data-edit="((?:write|erase) [^"]+)"[^>]*>\w+ \d', page.text)
        page.edit(html.unescape(offer)).edit("view show=hint")
    assert page.route == squares(made.route)
    assert page.verdict.startswith(f"Solved with {1 + 36 - len(made.puzzle.clues)} hints.")


def test_a_link_with_a_route_of_moves_still_opens(client, made):
    page = playing(client, made.puzzle, moves=encode_route(made.route[:9], made.puzzle.leaper))
    assert [numbers(page)[square] for square in squares(made.route[:9])] == [*range(1, 10)]
    assert page.route[:9] == squares(made.route[:9])


def test_a_code_cut_anywhere_or_for_another_puzzle_is_refused(client):
    code = playing(client, SMALL).edit("write 2,1 2", "write 4,4 25").address.attempt.moves
    assert Numbering.from_code(SMALL, code).written == {(2, 1): 1, (4, 4): 24}
    for length in range(1, len(code.rstrip("0_-"))):
        with pytest.raises(DamagedLink):
            Numbering.from_code(SMALL, code[:length])
    with pytest.raises(DamagedLink):
        Numbering.from_code(plain(4, 5, clues=((0, 3, 3),)), code)


def test_in_a_closed_tour_the_last_number_is_next_to_the_first(client):
    page = playing(client, plain(6, 6, closed=True, start=(0, 0), clues=((5, 5, 10),)))
    assert pen(page.edit("move 0,0")) == (36, "down")
    assert page.edit("move 3,3").verdict.startswith("36 and 1 are not a move apart.")


def test_a_long_game_forgets_old_entries_but_no_number():
    numbering = Numbering(SMALL).after(Entry((4, 4), 20))
    for turn in range(300):
        numbering = Numbering.from_code(SMALL, numbering.after(Entry((1, 1), turn % 2)).code)
    assert numbering.written == {(4, 4): 20, (1, 1): 1}
    with pytest.raises(DamagedLink):
        Numbering.from_code(SMALL, Numbering(SMALL, numbering.entries[:1] * 101).code)
