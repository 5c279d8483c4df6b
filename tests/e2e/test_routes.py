"""How a route is drawn, walked and downloaded."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.support.reference import plain

TOURED = plain(12, 12, start=(0, 0), goal="tour")
CORNERS = plain(8, 8, start=(7, 0), target=(0, 7), goal="path")


def downloaded_words(user):
    with user.page.expect_download() as download:
        user.press("SVG picture")
    svg = ElementTree.parse(download.value.path())
    return [text.text for text in svg.iterfind(".//{*}text")]


def test_the_drawing_suits_the_squares_until_it_is_chosen(user):
    user.open(TOURED)
    expect(user.button("Walk")).to_have_count(0)
    user.press("Knight's tour")
    user.unfold("Look at the route")
    number, line = user.square(5, 5).locator("b"), user.page.locator(".route").first
    expect(user.page.get_by_role("radio", name="Line")).to_be_checked()
    expect(number).to_be_hidden()
    expect(user.having("step")).to_have_count(144)
    user.page.set_viewport_size({"width": 1600, "height": 1000})
    expect(number).to_be_visible()
    user.press("Share")
    assert "143" in downloaded_words(user)
    user.keys("Escape")
    user.page.get_by_role("radio", name="Numbers").check()
    expect(line).to_be_hidden()
    user.page.reload()
    user.unfold("Look at the route")
    expect(user.page.get_by_role("radio", name="Numbers")).to_be_checked()
    expect(line).to_be_hidden()


def test_pointing_picks_out_two_moves_and_the_knight_walks(user):
    user.open(CORNERS, show="path").reads("6 moves")
    user.having('step="3"').hover()
    expect(user.page.locator(".walking .tag")).to_have_text(["2", "3", "4"])
    user.press("Walk")
    walker = user.page.locator(".walker")
    expect(walker).to_have_attribute("data-number", "1")
    user.field("Step along the route").fill("4")
    expect(walker).to_have_attribute("data-number", "4")
    expect(user.button("Walk")).to_have_attribute("aria-pressed", "false")
    box, square = walker.bounding_box(), user.having('step="4"').bounding_box()
    assert square["x"] < box["x"] + box["width"] / 2 < square["x"] + square["width"]
    user.click((0, 0))
    expect(walker).to_be_hidden()


def test_with_reduced_motion_the_knight_does_not_glide(newcomer):
    user = newcomer(reduced_motion="reduce")
    user.open(CORNERS, show="path").press("Walk")
    expect(user.page.locator(".walker")).to_have_css("transition-duration", "0s, 0s")


def test_a_checked_answer_stays_for_a_title_and_is_downloaded(user):
    user.open(CORNERS).press("Check my answer")
    user.page.locator("[name=answer]").fill("(7,0) (5,1) (3,2) (3,3)")
    user.press("Check")
    user.reads("goes wrong at step 3")
    user.press("Share")
    user.page.get_by_label("Title, if you like").fill("Nearly")
    user.keys("Escape")
    user.field("Black on white").check()
    user.press("Share")
    assert "Your answer goes wrong at step 3." in downloaded_words(user)
    user.keys("Escape")
    user.reads("goes wrong at step 3")
