"""What the second release left in a browser is taken up again."""

from playwright.sync_api import expect

from tests.released.test_second_release import MADE

SET = MADE["sets"][0]["link"]
RESTORE = """({local, session}) => {
  Object.assign(localStorage, local);
  Object.assign(sessionStorage, session);
}"""


def returning(user, name, path):
    user.page.goto(f"{user.site}/gallery")
    user.page.evaluate(RESTORE, MADE["storage"][name])
    user.page.goto(user.site + path)


def test_homework_goes_on_where_it_was_left(user):
    returning(user, "in a game", SET)
    user.page.get_by_role("button", name="Carry on").click()
    user.reads("1 move so far")
    user.page.get_by_role("link", name="2 of 8").click()
    user.reads("You solved 1 of 8")


def test_homework_that_was_handed_in_keeps_its_name(user):
    returning(user, "handed in", SET)
    user.page.get_by_role("button", name="Carry on").click()
    user.reads("You solved 1 of 8")
    expect(user.page.get_by_label("Your name")).to_have_value("Di")


def test_a_coach_keeps_the_draft_and_the_pasted_results(user):
    returning(user, "coach", "/sets")
    expect(user.page.get_by_label("Title")).to_have_value("Draft")
    user.page.get_by_role("link", name="Mark results").click()
    expect(user.page.get_by_role("row", name="Ann")).to_contain_text("7 of 8")


def test_a_tab_keeps_its_game_and_its_undo(user):
    tab = MADE["storage"]["a tab"]
    returning(user, "a tab", tab["game"])
    user.reads("1 move so far")
    user.page.get_by_role("link", name="Solve").click()
    user.sees("barrier", (0, 0), (1, 1))
    user.press("Undo")
    user.sees("barrier", (1, 1))
