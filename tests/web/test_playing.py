import html
import re

import pytest

from knightweb.formats.links.address import Address, View
from knightweb.play.course import COURSE
from knightweb.screens.gallery import exhibited, shelves
from tests.support.pages import Page, link
from tests.support.reference import answer_to, plain

MAZE = plain(3, 3, start=(2, 0), target=(2, 2))
TO_PAR = ("move 0,1", "move 2,2")


def playing(client, puzzle=MAZE, **view):
    return Page(client, link(puzzle.stated(), "play", **view))


def test_only_an_unaided_win_is_celebrated(client):
    assert playing(client).edit(*TO_PAR).tone == "won"
    page = playing(client).edit("view show=hint").edit("view show=next").edit(TO_PAR[0])
    page.edit("view show=hint").edit("back 0").edit(*TO_PAR)
    assert (page.tone, page.address.attempt.hints) == ("helped", 2)
    assert "with 2 hints" in page.verdict


def test_a_reveal_outlasts_a_restart_and_a_reload(client):
    page = playing(client).edit(TO_PAR[0]).edit("view show=solution")
    page = Page(client, page.address.path).edit("back 0").edit(*TO_PAR)
    assert (page.tone, page.address.attempt.reveals) == ("helped", 1)
    assert "after seeing the solution" in page.verdict


def test_a_link_that_opens_on_the_solution_counts_as_a_reveal(client):
    assert playing(client, show="solution").edit(*TO_PAR).tone == "helped"


def test_help_after_the_win_takes_nothing_from_it(client):
    page = playing(client).edit(*TO_PAR).edit("view show=solution").edit("view show=")
    assert page.edit("view show=hint").tone == "won"


def test_undo_brings_back_a_restarted_game(client):
    page = playing(client).edit(TO_PAR[0]).edit("back 0").edit("back 0")
    assert page.route == [(2, 0)]
    assert page.edit("move 1,2").edit("back").edit("back").route == [(2, 0), (0, 1)]
    assert page.edit("back").edit("back").route == [(2, 0)]


def test_a_reloaded_page_gives_back_the_game_that_restart_put_away(client):
    begun = playing(client).edit(TO_PAR[0])
    code = begun.address.attempt.moves
    reloaded = Page(client, begun.edit("back 0").path).edit(f"restarted {code}")
    assert reloaded.route == [(2, 0)]
    assert reloaded.edit("back").route == [(2, 0), (0, 1)]


def cell(page, attribute):
    [square] = set(re.findall(rf'data-square="(\d+,\d+)"[^>]* data-{attribute}', page.text))
    return square


def link_named(page, label):
    return html.unescape(re.findall(rf'href="([^"]*)"[^>]*>{label}<', page.text)[-1])


def test_next_leads_through_the_whole_course_and_then_to_a_made_puzzle(client):
    address = exhibited(COURSE[0]).path
    for lesson in COURSE:
        page = Page(client, address)
        assert (page.puzzle, page.address.view.legal) == (lesson.puzzle, lesson.legal)
        assert f"Par is {lesson.par}." in page.verdict
        route = answer_to(lesson.puzzle).tolist()[1:]
        for row, col in route:
            assert "⟦" not in page.edit(f"move {row},{col}").verdict
        assert page.tone == "won"
        if lesson is not COURSE[-1]:
            address = link_named(page, "Next")
    assert page.ask(task="next").puzzle.in_order
    assert page.puzzle != COURSE[-1].puzzle


def test_the_next_puzzle_begins_with_a_clean_slate(client):
    page = playing(client, labels="chess").edit("view show=solution").edit("back 0").edit(*TO_PAR)
    assert ">Next<" in page.text
    page.ask(task="next")
    assert page.address.view == View(labels="chess")
    assert int(re.search(r"Par is (\d+)", page.verdict)[1]) > 2


def test_the_daily_link_opens_the_day_in_the_gallery(client):
    address = client.get("/daily").location
    assert html.escape(address) in client.get("/gallery").text
    assert "Par is" in Page(client, address).verdict


@pytest.mark.parametrize("first", [0, 1])
def test_clues_keep_the_numbers_that_were_typed_in_play_and_on_paper(client, first):
    editor = Page(client, link(plain(5, 5, goal="tour"), first=bool(first)))
    editor.edit("number 0,0 2", "number 4,4 7", "number 2,2 20")
    game = Page(client, link_named(editor, "Play"))
    for page in (editor, game, Page(client, link_named(game, "Solve"))):
        assert re.findall(r"<b>(\d+)</b>", page.text) == ["2", "20", "7"]
    paper = client.get(link_named(editor, "Print it") + "&key=0").text
    written = re.findall(r"<text[^>]*>(\d+)</text>", paper)
    assert "7" in written and "20" in written and not {"8", "21", "6", "19"} & set(written)
    assert f"from {first} to {24 + first}," in game.verdict and f"from {first} to " in paper


def test_the_gallery_numbers_a_puzzle_alike_in_each_view(client):
    for card in (card for shelf in shelves() for card in shelf.cards):
        page = client.get(card.address.path)
        views = [Address.parse(link_named(page, name)) for name in ("Solve", "Watch", "Play")]
        assert {view.notation for view in views} == {card.address.notation}


def test_after_a_lost_hint_play_goes_on_from_the_knight_that_is_drawn(client):
    page = playing(client).edit("move 1,2", "move 0,0", "move 2,1").edit("view show=hint")
    assert "lost at step 1" in page.verdict
    assert (cell(page, "knight"), cell(page, 'tint="losing"')) == ("2,1", "1,2")
    assert cell(page.edit("move 0,2"), "knight") == "0,2"


def test_a_full_board_that_does_not_close_says_so(client):
    open_tour = answer_to(plain(3, 4, goal="tour")).tolist()
    page = playing(client, plain(3, 4, closed=True))
    page.edit(*(f"move {row},{col}" for row, col in open_tour))
    assert page.tone == "undecided"
    assert "12 of 12 squares" in page.verdict
    assert "It does not close" in page.verdict


def made_on(client, puzzle, **form):
    fields = {"task": "make", "on": "drawn", "difficulty": "easy", "seed": "1"} | form
    return Page(client, link(puzzle)).ask(**fields)


def test_make_says_what_it_added_and_dropped(client):
    closed = plain(6, 6, closed=True, goal="tour")
    maze = made_on(client, closed, kind="path")
    assert f"Added {36 - maze.puzzle.board.open_count} barriers." in maze.verdict
    assert "Dropped from your puzzle: a closed tour." in maze.verdict
    assert "legal=1" in link_named(maze, "Play it")
    fresh = made_on(client, MAZE, kind="tour", on="plain", rows="5", columns="5")
    assert "Added" not in fresh.verdict
    assert "Dropped" not in fresh.verdict


def test_undo_puts_a_revealed_solution_away_and_takes_back_no_move(client):
    page = playing(client).edit(TO_PAR[0]).edit("view show=solution").edit("back")
    assert (page.route, page.address.view.show) == ([(2, 0), (0, 1)], "")


def test_a_hint_shows_the_position_that_it_means_and_play_goes_on_from_there(client):
    moves = [f"move {square}" for square in ("1,2", "2,4", "3,2", "4,4", "2,3", "0,4")]
    page = Page(client, link(plain(5, 5, start=(0, 0), goal="tour"), "play")).edit(*moves)
    assert page.edit("view show=hint").state["game"]["knight"] == [3, 2]
    assert page.edit("move 4,0").verdict.startswith("5 of 25 squares")


def test_an_enemy_knight_is_said_to_be_uncapturable(client):
    puzzle = plain(5, 5, start=(0, 0), stars=((3, 3),), enemies=((3, 3, "n"),), goal="path")
    assert "can never be taken" in Page(client, link(puzzle, show="path")).verdict
