import numpy as np
from playwright.sync_api import expect

from knightweb.formats.links.address import Address
from tests.support.reference import drawn, plain
from tests.support.servers import eventually

SMALL = plain(3, 3, start=(2, 0), target=(2, 2))


def test_the_path_follows_the_drawing_until_the_target_is_unreachable(user):
    user.open(SMALL).press("Shortest path")
    user.sees("step", (2, 0), (0, 1), (2, 2))
    user.click((0, 1))
    user.reads("takes 6 moves")
    user.click((1, 2))
    user.reads("There is no path")
    user.sees("step")
    user.sees("tint", (2, 0))


def test_a_stale_answer_is_never_shown(user):
    user.open(SMALL, show="path").reads("takes 2 moves")
    user.slow_network(60_000)
    user.click((0, 1))
    user.sees("step")
    expect(user.status).not_to_contain_text("2 moves")
    expect(user.page.locator(".lines .route")).to_have_count(0)


def test_a_tour_is_numbered_drawn_copied_and_changed(user):
    user.open().press("Knight's tour")
    expect(user.having("step")).to_have_count(52)
    expect(user.having("start")).to_have_attribute("data-step", "0")
    line = user.page.locator(".route").last
    first = line.get_attribute("d")
    user.button("Another tour").press("Enter")
    expect(line).not_to_have_attribute("d", first)
    expect(user.button("Another tour")).to_be_focused()
    user.unfold("Rules and labels")
    user.field("Chess names").check()
    user.page.get_by_label("Number the steps from 1").check()
    user.reads("From b2")
    expect(user.having("start")).to_have_text("1")
    user.press("Copy moves")
    user.is_told("Copied")
    assert user.page.evaluate("navigator.clipboard.readText()").startswith("b2 ")
    user.page.get_by_label("End on target").check()
    user.reads("b2 and g7 share a colour")


def test_a_reason_is_marked_and_its_fix_works(user):
    user.open(plain(7, 7, start=(0, 1)), show="tour").reads("on the commoner one")
    expect(user.square(0, 1)).to_have_attribute("data-tint", "marked")
    user.page.get_by_role("button", name="Start on").click()
    user.reads("tour of all 49")


def test_a_long_search_shows_progress_and_can_be_cancelled(user):
    user.open(plain(12, 12), show="count")
    expect(user.page.locator("#progress")).to_contain_text("Counting")
    user.press("Cancel")
    user.reads("cancelled")
    user.open(plain(6, 6, closed=True), show="count").reads("9,862 closed tours")


def test_a_copied_link_opens_with_its_answer_in_another_browser(newcomer):
    sender, friend = newcomer().open(SMALL), newcomer()
    sender.click((0, 1))
    sender.press("Shortest path")
    sender.press("Share")
    sender.press("With its answer")
    expect(sender.button("With its answer")).to_have_attribute("aria-pressed", "true")
    sender.press("Copy link")
    sender.is_told("Copied")
    friend.page.goto(sender.page.evaluate("navigator.clipboard.readText()"))
    friend.sees("barrier", (0, 1))
    friend.reads("takes 6 moves")


def test_a_cut_off_fragment_says_so(user):
    user.page.goto(f"{user.site}/p/#{Address(SMALL).code[:-2]}")
    expect(user.page.get_by_role("heading", name="damaged or cut off")).to_be_visible()
    expect(user.page.get_by_role("gridcell")).to_have_count(0)


def test_layers_and_stepping_through_routes(user):
    user.open(drawn("... ... ...", start=(0, 0), target=(2, 2))).unfold("Explore")
    user.press("Distances")
    expect(user.square(2, 2)).to_have_text("4")
    expect(user.square(1, 1)).to_have_attribute("data-tint", "unreachable")
    user.press("All routes")
    user.sees("step", (0, 0), (1, 2), (2, 0), (0, 1), (2, 2))
    user.press("Next")
    user.sees("step", (0, 0), (2, 1), (0, 2), (1, 0), (2, 2))


def test_a_512_board_is_imported_edited_solved_and_shared(newcomer, tmp_path):
    barriers = np.random.default_rng(0).random((512, 512)) < 0.3
    barriers[:4, :4] = barriers[-4:, -4:] = barriers[256, 256] = False
    rows = ["".join(".@"[mark] for mark in row) for row in barriers.astype(int)]
    file = tmp_path / "maze.map"
    file.write_text("\n".join(["type octile", "height 512", "width 512", "map", *rows]))
    user, friend = newcomer().open(), newcomer()
    user.press("Import")
    user.page.get_by_label("choose or drop").set_input_files(file)
    user.press("Use this board")
    picture = user.page.locator(".picture")
    size = eventually(picture.bounding_box)["width"]
    for tool, offset in (("Start", 3), ("Target", size - 3)):
        user.page.get_by_role("radio", name=tool).check()
        picture.click(position={"x": offset, "y": offset})
    user.press("Shortest path")
    user.reads("The shortest path takes 3")
    user.page.get_by_role("radio", name="Barrier").check()
    picture.click()
    user.click((256, 256))
    expect(user.square(256, 256)).to_have_attribute("data-barrier", "")
    user.reads("The shortest path takes 3")
    user.press("Share")
    user.press("With its answer")
    expect(user.button("With its answer")).to_have_attribute("aria-pressed", "true")
    user.press("Copy link")
    user.is_told("Copied")
    link = user.page.evaluate("navigator.clipboard.readText()")
    friend.page.goto(link)
    friend.reads(user.status.locator("p").first.inner_text())
    barriers[256, 256] = True
    assert "#" in link and (friend.address.puzzle.board.barriers == barriers).all()


def test_a_board_too_large_for_a_link_is_offered_as_a_file_and_survives_a_reload(user):
    user.open(plain(2000, 2000))
    user.press("Scatter")
    user.press("Share")
    expect(user.page.locator("#sharing")).to_contain_text("No link can hold")
    expect(user.button("Puzzle file")).to_be_visible()
    user.page.reload()
    expect(user.page.get_by_role("img", name="2000 by 2000")).to_be_visible()


def test_a_double_click_on_a_fix_presses_nothing_else(user):
    user.open(plain(4, 4, goal="tour"), show="tour").unfold("Board")
    user.page.get_by_role("button", name="left out").dblclick(delay=150)
    user.reads("There is a tour of all 15")
    assert user.address.view.seed == 0 and user.address.puzzle.board.open_count == 15
