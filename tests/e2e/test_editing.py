from dataclasses import replace

from playwright.sync_api import expect

from tests.support.reference import plain, squares

BOARD = plain(8, 8, start=(7, 0), target=(0, 7))


def test_no_held_click_is_lost_on_a_slow_network(user):
    user.open(BOARD).slow_network(200)
    clicked = [(row, col) for row in (1, 3, 5, 6) for col in range(1, 6)]
    user.click(*clicked, (1, 1))
    user.sees("barrier", *clicked[1:])
    expect(user.having("pending")).to_have_count(0)
    assert user.address.puzzle.board.open_count == 64 - 19


def test_a_fast_drag_leaves_no_gap_and_ends_outside_the_board(user):
    user.open(BOARD)
    x, y = user.centre(2, 7)
    user.drag(user.centre(2, 0), (x + 150, y))
    user.page.mouse.move(*user.centre(4, 4))
    user.sees("barrier", *[(2, col) for col in range(8)])
    user.drag(user.centre(2, 1), user.centre(2, 6))
    user.sees("barrier", (2, 0), (2, 7))


def test_markers_are_dragged_and_placed_but_never_onto_a_barrier(user):
    user.open(BOARD).click((4, 4))
    user.drag(user.centre(7, 0), user.centre(5, 2), user.centre(4, 4))
    user.sees("start", (5, 2))
    user.page.get_by_role("radio", name="Target").check()
    user.click((4, 4))
    user.is_told("cannot sit on a barrier")
    user.click((1, 1))
    user.sees("target", (1, 1))
    user.sees("barrier", (4, 4))


def test_touch_alone(newcomer):
    user = newcomer(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 740}).open(
        BOARD
    )
    user.square(1, 1).tap()
    fingers = user.page.context.new_cdp_session(user.page)
    for kind, square in (("touchStart", (3, 0)), ("touchMove", (3, 4)), ("touchEnd", None)):
        points = [dict(zip("xy", user.centre(*square), strict=True))] if square else []
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    user.sees("barrier", (1, 1), *[(3, col) for col in range(5)])
    user.button("Knight's tour").tap()
    user.page.get_by_role("radio", name="Clue").tap()
    user.square(5, 1).tap()
    expect(user.page.get_by_label("this square's step")).to_be_focused()
    user.keys("1", "Enter")
    user.sees("clue", (5, 1))
    user.button("Shortest path").tap()
    user.reads("takes 6 moves")
    assert user.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_keyboard_alone(user):
    user.open(BOARD)
    while not user.page.evaluate("document.activeElement.dataset.square"):
        user.keys("Tab")
    user.keys("ArrowUp", "Space", "ArrowUp", "s", "ArrowRight", *["Shift+ArrowRight"] * 2)
    user.keys("ArrowUp", "t", "p")
    user.sees("barrier", (6, 0), (5, 1), (5, 2), (5, 3))
    user.reads("From (5, 0) to (4, 3)")
    user.keys("Control+z")
    user.sees("target", (0, 7))
    expect(user.square(4, 3)).to_be_focused()
    expect(user.square(6, 0)).to_have_accessible_name("row 6, column 0, barrier")


def test_edits_are_kept_and_retried_when_requests_fail(user):
    user.open(BOARD).page.route("**/edit", lambda route: route.abort())
    user.click((1, 1), (2, 2))
    user.is_told("Retrying")
    user.page.route("**/edit", lambda route: route.fulfill(status=502))
    user.click((3, 3))
    user.page.unroute("**/edit")
    user.sees("barrier", (1, 1), (2, 2), (3, 3))
    expect(user.page.get_by_role("alert")).to_be_empty()


def test_undo_and_redo_go_a_stroke_at_a_time(user):
    user.open(BOARD).slow_network(100)
    user.drag(*[user.centre(2, col) for col in range(4)])
    user.click((5, 5))
    user.press("Undo")
    user.sees("barrier", *[(2, col) for col in range(4)])
    user.press("Undo")
    user.sees("barrier")
    user.press("Redo")
    user.press("Redo")
    user.sees("barrier", (5, 5), *[(2, col) for col in range(4)])


def test_back_forward_and_reload(user):
    user.open(BOARD).click((1, 1), (2, 2), (3, 3))
    user.sees("barrier", (1, 1), (2, 2), (3, 3))
    user.page.go_back()
    user.sees("barrier", (1, 1), (2, 2))
    user.page.go_back()
    user.sees("barrier", (1, 1))
    user.page.go_forward()
    user.sees("barrier", (1, 1), (2, 2))
    user.page.reload()
    user.sees("barrier", (1, 1), (2, 2))
    user.press("Undo")
    user.sees("barrier", (1, 1))


def test_resize_invert_scatter_and_clear(user):
    user.open(BOARD).click((1, 1))
    user.unfold("Board")
    user.page.locator("#resize").get_by_label("Rows").fill("2")
    user.page.locator("#resize").get_by_label("Columns").fill("3")
    user.press("Resize")
    user.press("Invert")
    user.sees("barrier", (0, 0), (0, 1), (1, 2))
    assert squares(user.address.puzzle.board.open_squares()) == [(0, 2), (1, 0), (1, 1)]
    user.press("Clear")
    user.sees("barrier")
    user.open(plain(20, 20)).press("Scatter")
    expect(user.having("barrier")).not_to_have_count(0)


def test_other_views_keep_the_whole_puzzle(user):
    user.open(BOARD, show="tour").reads("tour of all 64")
    user.page.get_by_role("link", name="Play").click()
    user.reads("Visit every open square")
    user.press("Open in the editor")
    user.sees("unused-target", (0, 7))
    assert user.address.puzzle == replace(BOARD, goal="tour", end_on_target=False)
