from playwright.sync_api import expect

import knightweb
from knightweb.formats.fields import fields_of
from tests.support.reference import plain


def test_a_phrase_is_made_into_a_puzzle_and_played(user):
    user.open().press("Make a puzzle")
    user.page.get_by_label("Word tour").check()
    user.page.get_by_label("Phrase, of").fill("Two up, one over")
    user.press("Make")
    user.reads("Here is a new word tour")
    route = knightweb.tour(**fields_of(user.address.puzzle))["path"]
    user.page.get_by_role("link", name="Play it").click()
    blanks = user.page.get_by_role("group", name="The phrase so far")
    expect(blanks).to_have_text("T")
    user.click(*route[1:4])
    expect(blanks).to_have_text("TWO U")
    user.click(*route[4:])
    user.reads("spells “Two up, one over”")


def test_letters_are_typed_and_a_phrase_is_asked_for(user):
    user.open(plain(3, 3, goal="tour")).click((1, 1))
    user.page.get_by_role("radio", name="Letter").check(force=True)
    ring = [(0, 0), (1, 2), (2, 0), (0, 1), (2, 2), (1, 0), (0, 2), (2, 1)]
    user.click((0, 0))
    for _, letter in sorted(zip(ring, "stallion", strict=True)):
        user.keys(letter, "Enter")
    user.sees("letter", *ring)
    user.page.get_by_label("Phrase to spell").fill("Lion stal")
    user.press("Find its route")
    user.reads("From (2, 2) to (0, 1)")
    user.page.get_by_label("Phrase to spell").fill("Stallino")
    user.press("Find its route")
    user.reads("none spells the phrase")
    user.press("Undo")
    user.reads("spells “Lion stal”")
