"""Pinches, double clicks, zoom, typing and focus do what people expect."""

from playwright.sync_api import expect

from knightweb.puzzle.leaper import Leaper
from tests.support.reference import plain
from tests.support.servers import eventually

PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 740}}
BOARD = plain(8, 8, start=(7, 0), target=(0, 7))
LARGE = plain(40, 40, start=(0, 0), target=(39, 39))


def touch(user, *frames):
    """Each frame lists where the fingers are. They all lift at the end."""
    session = user.page.context.new_cdp_session(user.page)
    down = 0
    for fingers in (*frames, []):
        kind = "touchStart" if len(fingers) > down else "touchMove" if fingers else "touchEnd"
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        down = len(fingers)


def requests_to(user, path):
    made = []
    user.page.on("request", lambda request: request.url.endswith(path) and made.append(request))
    return made


def where(user):
    return user.page.locator("#where")


def test_a_pinch_zooms_and_paints_nothing(newcomer):
    user = newcomer(**PHONE).open(LARGE)
    x, y = user.centre(20, 20)
    apart = [[(x - gap, y), (x + gap, y)] for gap in (30, 45, 60)]
    touch(user, apart[0][:1], *apart)
    expect(user.page.get_by_role("row")).to_have_count(20)
    expect(user.square(20, 20)).to_be_visible()
    assert user.address.puzzle.board == LARGE.board
    expect(user.button("Undo")).to_be_disabled()


def test_a_slow_double_click_on_a_picture_only_zooms(user):
    user.open(plain(200, 200))
    box = user.page.locator(".picture").bounding_box()
    user.page.mouse.click(box["x"] + 100, box["y"] + 100)
    expect(user.page.get_by_role("grid")).to_be_visible()
    user.page.mouse.down(click_count=2)
    user.page.mouse.up(click_count=2)
    expect(user.page.locator("[data-pending], [data-barrier]")).to_have_count(0)


def test_zoom_survives_a_reload_but_is_in_neither_the_link_nor_undo(user):
    user.open(LARGE).press("Zoom in")
    expect(where(user)).to_contain_text("Rows 10–29")
    link = user.page.url
    user.page.reload()
    expect(where(user)).to_contain_text("Rows 10–29")
    expect(user.button("Undo")).to_be_disabled()
    user.page.goto("about:blank")
    user.page.goto(link)
    expect(user.page.get_by_role("row")).to_have_count(40)


def test_zooming_leaves_a_search_running(user):
    searches = requests_to(user, "/solve")
    user.open(plain(10, 20), show="count")
    expect(user.page.locator("#progress")).to_contain_text("Counting")
    user.press("Zoom in")
    expect(where(user)).to_contain_text("columns 5–14")
    user.press("Cancel")
    user.reads("cancelled")
    assert len(searches) == 1


def test_zooming_keeps_an_answer_without_asking_again(user):
    searches = requests_to(user, "/solve")
    user.open(LARGE, show="distances")
    distance = eventually(user.square(20, 20).inner_text)
    user.press("Zoom in")
    expect(where(user)).to_contain_text("Rows 10–29")
    expect(user.square(20, 20)).to_have_text(distance)
    assert len(searches) == 1


def test_an_answer_that_arrives_after_a_zoom_is_drawn_in_the_new_view(user):
    held = []
    user.page.route("**/solve", lambda route: held.append(route))
    user.open(LARGE, show="distances").press("Zoom in")
    expect(where(user)).to_contain_text("Rows 10–29")
    held[0].continue_()
    expect(user.square(20, 20)).to_have_text("14")
    expect(user.page.get_by_role("gridcell")).to_have_count(400)
    assert len(held) == 1


def test_a_double_click_on_tiny_squares_zooms_to_a_grid_and_leaves_no_edit(user):
    user.open(plain(100, 100)).press("Zoom in")
    expect(user.page.get_by_role("row")).to_have_count(50)
    user.page.mouse.dblclick(*user.centre(30, 30), delay=40)
    expect(user.page.get_by_role("row")).not_to_have_count(50)
    expect(user.square(30, 30)).to_be_visible()
    expect(user.page.locator("[data-pending], [data-barrier]")).to_have_count(0)
    expect(user.button("Undo")).to_be_disabled()
    expect(user.button("Redo")).to_be_disabled()


def test_zoom_in_a_game_goes_to_the_knight_and_follows_it(user):
    user.open(plain(24, 24, start=(0, 0), target=(23, 23)), page="play")
    user.press("Zoom in")
    user.press("Zoom in")
    expect(where(user)).to_contain_text("Rows 0–5, columns 0–5")
    user.click((2, 1), (4, 2))
    expect(user.square(6, 3)).to_be_visible()


def test_a_picture_takes_keys_and_does_what_its_hint_says(user):
    user.open(plain(200, 200, start=(0, 0), target=(199, 199))).press("Zoom in")
    expect(where(user)).to_contain_text("Rows 50–149, columns 50–149. Drag to pan; click to zoom")
    user.page.get_by_role("radio", name="Start").check()
    expect(where(user)).to_contain_text("click to place the start")
    picture = user.page.locator(".picture")
    box = picture.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    user.drag((x, y), (x + box["width"] / 10, y))
    expect(where(user)).to_contain_text("columns 40–139")
    assert user.address.puzzle.start == (0, 0)
    picture.click(position={"x": 2, "y": 2})
    picture.press("p")
    user.reads("From (50, 40)")


def test_fields_are_not_rewritten_while_they_are_filled_in(user):
    user.open(BOARD).unfold("Rules")
    user.page.locator("#leaper").select_option("other")
    user.page.get_by_label("One way").fill("3")
    user.keys("Tab")
    eventually(lambda: user.address.puzzle.leaper == Leaper.of(2, 3))
    user.keys("4", "Tab")
    eventually(lambda: user.address.puzzle.leaper == Leaper.of(3, 4))
    user.press("Undo")
    expect(user.page.locator("#leaper")).to_have_value("zebra")


def test_a_clue_press_released_off_the_board_is_forgotten(user):
    user.open(plain(8, 8)).page.get_by_role("radio", name="Clue").check()
    user.drag(user.centre(1, 1), (2, 300))
    user.page.get_by_role("radio", name="Barrier").check()
    user.click((4, 4))
    user.sees("barrier", (4, 4))
    expect(user.page.get_by_label("this square's step")).to_be_hidden()


def test_focus_is_kept_when_a_button_goes_out_of_use(user):
    user.open(plain(8, 8, clues=((3, 3, 5),))).unfold("Board")
    user.button("Remove clues").press("Enter")
    user.sees("clue")
    expect(user.button("Scatter")).to_be_focused()
    user.button("Undo").press("Enter")
    expect(user.button("Undo")).to_be_disabled()
    user.keys("Enter")
    expect(user.button("Undo")).to_be_focused()
    user.sees("clue", (3, 3))


def test_a_phone_on_its_side_shows_the_board_and_the_verdict(newcomer):
    user = newcomer(viewport={"width": 640, "height": 360})
    for page in ("p", "play"):
        user.open(BOARD, page=page)
        if page == "p":
            user.press("Shortest path")
            user.reads("takes 6 moves")
        for part in (user.status, user.page.get_by_role("grid")):
            expect(part).to_be_in_viewport(ratio=1)
    user.open(plain(6, 6, clues=((0, 0, 0),)), page="play").reads("Your move")
    assert user.page.evaluate("document.documentElement.scrollWidth") <= 640
