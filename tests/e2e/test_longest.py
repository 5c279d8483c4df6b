import numpy as np
from playwright.sync_api import expect

from knightweb.puzzle.board import Board
from knightweb.puzzle.model import Puzzle
from tests.support.reference import plain


def test_blocking_the_square_left_out_gives_a_tour_and_can_be_undone(user):
    user.open(plain(4, 4), show="tour", side="route").reads(
        "visits 15 of the 16 squares; none is longer"
    )
    expect(user.page.locator("[role=gridcell][data-tint=left_out]")).to_have_count(1)
    user.press("Block the square left out")
    user.reads("tour of all 15")
    user.press("Undo")
    user.reads("visits 15 of the 16")


def test_a_route_shows_while_the_search_runs_and_cancelling_keeps_it(user):
    def patiently(route):
        route.continue_(post_data=f"{route.request.post_data}&seconds=60")

    user.page.route("**/solve", patiently, times=1)
    sparse = Board(np.random.default_rng(1).random((50, 50)) < 0.6)
    user.open(Puzzle(sparse), show="tour", side="route").reads("visits at least")
    expect(user.page.locator("#progress")).to_contain_text("longest route")
    user.press("Cancel")
    user.reads("stopped short of a proof")
    expect(user.page.locator('[data-step="100"]')).to_have_count(1)
