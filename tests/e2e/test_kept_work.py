"""A pupil's work is never lost: to a second tab, a reload, a closed tab or the next pupil."""

import random

import pytest
from playwright.sync_api import expect

import knightweb
from knightweb.formats.fields import fields_of
from knightweb.play.course import COURSE
from knightweb.play.set_links import builder_path
from knightweb.puzzle.sets import Exercise, PuzzleSet
from tests.e2e.test_homework import MAZE, clipboard, follow, is_at
from tests.support.browsers import Visitor
from tests.support.pages import link
from tests.support.reference import plain

COUNT = 4
FIRST_MOVE, LAST_MOVE = (0, 1), (2, 2)


def set_link(site):
    puzzles = [fields_of(MAZE) | {"title": f"Hop {number}"} for number in range(COUNT)]
    return knightweb.puzzle_set(puzzles=puzzles, title="Hops", site=site)["url"]


def new_tab(user, url):
    tab = Visitor(user.page.context.new_page(), user.site)
    tab.page.goto(url)
    return tab


def settle(tab):
    """Until the page knows whose game it is, and has sent all that it had to."""
    tab.page.wait_for_url(lambda url: "who=" in url and "who=ask" not in url)
    if "/play/" in tab.page.url:
        tab.page.evaluate(
            """async () => {
              const script = document.querySelector("script[src*='pages/play.js']");
              const { drained } = await import(new URL("../core/outbox.js", script.src));
              await drained();
            }"""
        )


def in_game(tab):
    if "/homework" in tab.page.url:
        follow(tab, "Go back to puzzle 1")
        tab.page.wait_for_url("**/play/**")
    settle(tab)


def arrive_as(user, name, is_new):
    tab = new_tab(user, set_link(user.site))
    if is_new:
        tab.page.get_by_label("Someone else: your name").fill(name)
        tab.press("Start as someone else")
    else:
        tab.page.get_by_role("button", name=f"Carry on as {name}").click()
    settle(tab)
    in_game(tab)
    return tab


def handed_in(tab):
    follow(tab, "Hand in")
    tab.press("Copy result link")
    (result,) = knightweb.results(links=clipboard(tab))["results"]
    solved = {at for at, one in enumerate(result["attempts"]) if one["status"] == "solved"}
    return result["name"], solved


def act(tab, action, solved):
    position = int(tab.page.locator("[data-overview]").inner_text().split()[0]) - 1
    if action == "reload":
        tab.page.reload()
    elif action == "skip":
        with tab.page.expect_navigation():
            follow(tab, "Skip")
    else:
        tab.press("Restart")
        tab.sees("step", (2, 0))
        tab.click(FIRST_MOVE)
        tab.reads("1 move so far")
        if action == "solve":
            tab.click(LAST_MOVE)
            tab.reads("You did it")
            solved.add(position)
    in_game(tab)


@pytest.mark.parametrize("seed", [1, 2])
def test_two_pupils_in_several_tabs_never_lose_a_solved_puzzle(user, seed):
    rng, solved = random.Random(seed), {"Ann": set(), "Bo": set()}
    user.page.goto(set_link(user.site))
    settle(user)
    user.page.get_by_label("Your name, if").fill("Ann")
    user.keys("Enter")
    tabs = [("Ann", user), ("Bo", arrive_as(user, "Bo", is_new=True))]
    tabs += [(name, arrive_as(user, name, is_new=False)) for name in solved]
    for _ in range(28):
        name, tab = tabs[index := rng.randrange(len(tabs))]
        action = rng.choice(["solve", "begin again", "skip", "skip", "reload", "close"])
        if action == "close":
            tabs[index] = name, arrive_as(tab, name, is_new=False)
            tab.page.close()
        else:
            act(tab, action, solved[name])
    assert any(solved.values()) and solved["Ann"] != solved["Bo"]
    for name, tab in tabs:
        tab.page.bring_to_front()
        assert handed_in(tab) == (name, solved[name])


def test_help_taken_in_one_tab_counts_in_another(user):
    user.page.goto(set_link(user.site))
    settle(user)
    user.page.get_by_label("Your name, if").fill("Ann")
    user.keys("Enter")
    other = new_tab(user, user.page.url)
    settle(other)
    other.press("Reveal a solution")
    other.sees("step", (2, 0), FIRST_MOVE, LAST_MOVE)
    user.page.bring_to_front()
    act(user, "solve", set())
    follow(user, "Hand in")
    expect(user.page.get_by_text("solved after Reveal")).to_be_visible()


def play_lesson(user, number):
    is_at(user, f"{number + 1} of {len(COURSE)}")
    puzzle = COURSE[number].puzzle
    user.click(*knightweb.path(**fields_of(puzzle))["path"][1:])


def test_the_course_remembers_a_child_and_goes_to_the_coach(user):
    user.page.goto(f"{user.site}/gallery")
    expect(user.page.get_by_role("link", name="Continue")).to_be_hidden()
    user.page.get_by_role("link", name="Begin the course").click()
    play_lesson(user, 0)
    user.reads("You did it")
    follow(user, "Next")
    user.press("Hint")
    user.reads("You can still")
    play_lesson(user, 1)
    user.reads("2 stars")

    tab = new_tab(user, f"{user.site}/gallery")
    user.page.close()
    expect(tab.page.locator(".stars")).to_have_text(["✓ ★★★", "✓ ★★☆"])
    onward = tab.page.get_by_role("link", name="Continue")
    expect(onward).to_contain_text(f"2 of {len(COURSE)}")
    onward.click()
    is_at(tab, f"3 of {len(COURSE)}")
    tab.page.go_back()
    tab.page.locator("ul.course a").nth(1).click()
    play_lesson(tab, 1)
    tab.reads("You did it")
    follow(tab, f"2 of {len(COURSE)}")
    tab.reads("6 of 45 stars")
    tab.page.get_by_label("Your name").fill("Cy")
    tab.press("Copy result link")
    (result,) = knightweb.results(links=clipboard(tab))["results"]
    assert (result["name"], result["set"], result["solved"]) == ("Cy", "The knight course", 2)


def test_the_daily_puzzle_and_legal_moves_outlast_the_tab(user):
    user.page.goto(f"{user.site}/daily")
    puzzle = user.address.puzzle
    user.click(knightweb.path(**fields_of(puzzle))["path"][1])
    user.reads("1 move so far")
    user.field("Show legal moves").check()
    tab = new_tab(user, f"{user.site}/daily")
    tab.reads("1 move so far")
    expect(tab.field("Show legal moves")).to_be_checked()


def test_moves_that_came_in_a_link_are_never_kept(newcomer):
    pupil, coach = newcomer().open(MAZE, "play"), newcomer()
    pupil.click(FIRST_MOVE, LAST_MOVE)
    pupil.reads("You did it")
    coach.page.goto(pupil.page.url)
    coach.press("Undo")
    coach.reads("1 move so far")
    coach.open(MAZE, "play").press("Copy link")
    assert clipboard(coach) == coach.site + link(MAZE, "play")


def test_a_puzzle_is_added_to_the_set_that_was_reopened(user):
    first, second = (PuzzleSet((Exercise(MAZE),) * 3, title) for title in ("A", "B"))
    for puzzles in (first, second, first):
        user.page.goto(user.site + builder_path(puzzles))
        expect(user.page.get_by_label("Title")).to_have_value(puzzles.title)
    user.press("Copy link")
    user.is_told("opied")
    user.open(plain(3, 3, start=(0, 0), target=(1, 1), goal="path")).press("Share")
    user.unfold("Print it")
    follow(user, "Add to a set")
    expect(user.page.locator(".exercises li")).to_have_count(4)
    expect(user.page.get_by_label("Title")).to_have_value("A")
    expect(user.page.get_by_text("This has no solution")).to_be_visible()
    expect(user.page.get_by_text("You have changed a set whose link")).to_be_visible()
    user.button("Remove puzzle 1").dblclick(delay=150)
    user.press("Copy link")
    expect(user.page.locator(".exercises li")).to_have_count(3)
    follow(user, "B")
    expect(user.page.get_by_label("Title")).to_have_value("B")


def test_an_edit_that_lands_as_a_reload_begins_outlasts_the_error_page(user):
    # The leaving begins before the edit lands, so the browser's own, later event is held back.
    user.page.add_init_script(
        "addEventListener('beforeunload', e => e.isTrusted && e.stopImmediatePropagation())"
    )
    user.open(plain(5, 5))
    address = user.page.url
    user.page.evaluate("dispatchEvent(new Event('beforeunload'))")
    user.click((1, 1))
    user.page.wait_for_url(lambda url: url != address)
    user.page.goto(address)
    user.sees("barrier", (1, 1))


def test_edits_outlast_the_browsers_error_page(user):
    user.open(plain(5, 5))
    user.page.on("dialog", lambda dialog: dialog.accept())
    user.page.route("**/*", lambda route: route.abort("connectionrefused"))
    user.click((1, 1))
    user.is_told("Your edits are kept")
    address = user.page.url
    with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
        user.page.reload()
    user.page.wait_for_url("chrome-error://**")
    user.page.unroute("**/*")
    user.page.goto(address)
    user.sees("barrier", (1, 1))
    assert user.page.wait_for_url(lambda url: url != address) is None
