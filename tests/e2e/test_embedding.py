"""Share's frames, in a page of another site, with the frame's storage blocked."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.reference import plain

CORNERS = plain(5, 5, start=(4, 0), target=(3, 2), goal="path")
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.fixture
def course_page(browser):
    """Opens a page that holds some markup, from a second port. Gives the page and its frame."""
    held, problems = [], []

    class Course(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f"<!doctype html><h1>Lecture 3</h1>{held[-1]}".encode())

        def log_message(self, *_):
            pass

    def visit(markup):
        held.append(markup)
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.goto(f"http://localhost:{server.server_port}/")
        return page, page.frame_locator("iframe")

    with ThreadingHTTPServer(("127.0.0.1", 0), Course) as server, browser.new_context() as context:
        context.add_init_script(NO_STORAGE)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield visit
        server.shutdown()
    assert problems == []


def frame_for(user, label):
    user.press("Share")
    user.unfold("Embed")
    return user.page.get_by_role("textbox", name=label, exact=True).input_value()


def test_an_embedded_replay_plays(user, course_page):
    user.open(CORNERS, "watch", run="bfs", step=1).reads("Take (4, 0)")
    page, frame = course_page(frame_for(user, "The replay"))
    expect(frame.get_by_role("status")).to_contain_text("Take (4, 0)")
    frame.get_by_role("button", name="Play").click()
    expect(frame.get_by_role("status")).to_contain_text("a path of 1 move")
    last = frame.get_by_role("slider").get_attribute("max")
    page.frames[1].wait_for_url(f"**step={last}")
    page.frames[1].evaluate("location.reload()")
    expect(frame.get_by_role("status")).to_contain_text("a path of 1 move")
    assert "/embed/watch/" in page.frames[1].url


def test_an_embedded_game_is_won_and_leads_to_another_in_its_frame(user, course_page):
    page, frame = course_page(frame_for(user.open(CORNERS), "A game"))
    expect(frame.get_by_role("status")).to_contain_text("Your move")
    frame.locator('[data-square="3,2"]').click()
    expect(frame.get_by_role("status")).to_contain_text("You did it")
    frame.get_by_text("Next", exact=True).click()
    expect(frame.get_by_role("status")).to_contain_text("Your move")
    assert "/embed/play/" in page.frames[1].url
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in knightweb").click()
    opened.value.wait_for_url(page.frames[1].url.replace("/embed", ""))


def test_an_embedded_board_shows_its_answer_and_cannot_be_edited(user, course_page):
    user.open(CORNERS, show="path").reads("takes 1 move")
    _, frame = course_page(frame_for(user, "The board, as it is showing"))
    expect(frame.locator("[data-step]")).to_have_count(2)
    frame.locator('[data-square="0,0"]').click()
    frame.get_by_text("Look at the route").click()
    frame.get_by_role("radio", name="Line").check()
    expect(frame.locator("[data-step] b").first).to_be_hidden()
    expect(frame.locator("[data-barrier]")).to_have_count(0)
