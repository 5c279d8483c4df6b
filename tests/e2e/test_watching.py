from playwright.sync_api import expect

from tests.support.reference import plain

CORNERS = plain(8, 8, start=(7, 0), target=(0, 7))


def test_a_replay_steps_both_ways_without_the_network(user):
    user.open(CORNERS, "watch", run="bfs").reads("Put the start in the queue")
    user.page.context.set_offline(True)
    user.press("Step forward")
    user.press("Step forward")
    user.sees("state=queued", (5, 1), (6, 2))
    expect(user.page.locator(".listing:visible [aria-current]").last).to_contain_text("append")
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


def test_the_keys_step_and_play_whichever_control_was_used_last(user):
    user.open(CORNERS, "watch", run="bfs").reads("Put the start in the queue")
    position = user.page.locator("#position")
    for step, control in enumerate(("[name=run]", "[name=beside]", "#speed", "#back", "#step"), 1):
        user.page.locator(control).focus()
        user.keys("ArrowRight")
        expect(position).to_contain_text(f"Step {step} of")
    expect(user.page.locator("[name=run]")).to_have_value("bfs")
    expect(user.page.locator("#speed")).to_have_value("3")
    user.press("Step back")
    user.keys("Space")
    expect(user.button("Pause")).to_be_visible()


def test_a_long_replay_jumps_to_its_real_end(user):
    user.open(plain(5, 5, start=(0, 0)), "watch", run="backtracking").reads("Begin with")
    user.press("Jump to the end")
    user.reads("that is a tour")
    expect(user.having("state=done")).to_have_count(25)


def test_layers_an_own_order_a_barrier_and_trying_it(user):
    user.open(CORNERS, "watch", run="bfs").reads("Put the start")
    user.press("Next layer")
    user.press("Next layer")
    expect(user.having("state=ring1")).to_have_count(2)
    user.press("Order of moves")
    user.page.get_by_label("Paste dx").fill("[-1,-2,2,1,2,1,-1,-2]\n[2,1,1,2,-1,-2,-2,-1]")
    user.press("Replay")
    user.page.wait_for_url("**order=*")
    user.click((3, 3))
    user.sees("barrier", (3, 3))
    user.page.reload()
    user.sees("barrier", (3, 3))
    user.page.get_by_label("Try it yourself").check()
    user.click((7, 0), (5, 1))
    user.reads("another has waited longer")
    user.click((6, 2))
    user.reads("Yes.")


def test_a_phone_shows_two_boards_together(newcomer):
    user = newcomer(viewport={"width": 360, "height": 740})
    user.open(CORNERS, "watch", run="bfs", beside="bidirectional").reads("Put the start")
    upper, lower = (grid.bounding_box() for grid in user.page.get_by_role("grid").all())
    player = user.page.locator(".player").bounding_box()
    assert upper["width"] > 190 and lower["y"] + lower["height"] <= player["y"]


def test_a_phone_on_its_side_shows_the_board_the_words_and_the_player(newcomer):
    user = newcomer(viewport={"width": 640, "height": 360})
    user.open(CORNERS, "watch", run="bfs").reads("Put the start")
    player = user.page.locator(".player").bounding_box()
    for part in (user.page.get_by_role("grid"), user.status):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= player["y"]


def test_a_barrier_is_drawn_by_keyboard_and_undone_by_back(user):
    user.open(CORNERS, "watch", run="bfs").reads("Put the start")
    user.page.get_by_label("Language").select_option("Java")
    user.square(0, 0).focus()
    user.keys("ArrowRight", "Enter")
    user.sees("barrier", (0, 1))
    expect(user.square(0, 1)).to_be_focused()
    expect(user.page.locator(".listing:visible")).to_have_attribute("data-language", "Java")
    user.page.go_back()
    user.sees("barrier")
