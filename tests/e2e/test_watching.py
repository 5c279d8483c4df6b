from playwright.sync_api import expect

from tests.support.reference import plain

CORNERS = plain(8, 8, start=(7, 0), target=(0, 7))


def test_a_replay_steps_both_ways_without_the_network(user):
    user.open(CORNERS, "watch", run="bfs").reads("Put the start in the queue")
    user.page.context.set_offline(True)
    user.press("Step forward")
    user.press("Step forward")
    user.sees("state=queued", (5, 1), (6, 2))
    expect(user.page.locator(".pseudocode [aria-current]")).to_contain_text("unseen moves")
    user.keys("End")
    user.reads("6 moves")
    user.keys("Home", "ArrowRight", "ArrowRight", "ArrowLeft")
    user.reads("Take (7, 0)")
    user.sees("state=queued")
    user.press("Play")
    user.keys(*"++++")
    user.reads("6 moves")


def test_a_link_opens_two_searches_at_a_step(user):
    user.open(plain(5, 5, start=(0, 0)), "watch", run="warnsdorff", beside="backtracking", step=2)
    user.reads("(1, 2) has 5")
    expect(user.page.get_by_role("grid")).to_have_count(2)
    user.press("Step forward")
    user.page.wait_for_url("**step=3")
    user.page.get_by_label("Beside").first.select_option("")
    expect(user.page.get_by_role("grid")).to_have_count(1)
