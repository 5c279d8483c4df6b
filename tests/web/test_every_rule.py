"""Each rule, through each thing that can be asked: it is honoured, or refused by name."""

import html
import json
import re

import pytest

import knightweb
from knightweb.formats.fields import fields_of
from knightweb.formats.links.parameters import SHOWS_OF
from knightweb.puzzle.leaper import Leaper
from knightweb.puzzle.rules import RULE_FIELDS
from knightweb.puzzle.traces import ALGORITHMS_OF
from knightweb.service.operations import PUBLIC
from tests.support.pages import Page, link
from tests.support.reference import plain

PATH = {"goal": "path", "start": (0, 0), "target": (1, 2)}
TOUR = {"goal": "tour", "leaper": Leaper(0, 1)}  # on 4×4, this piece has few tours of every sort

LETTERS = tuple((row, col, "abba"[col]) for row in range(4) for col in range(4))

# A question on 4×4, and a rule that changes how many answers it has.
CASES = {
    "stars": (PATH, {"stars": ((2, 2),)}),
    "in_order": (PATH | {"stars": ((3, 3), (0, 3), (2, 1))}, {"in_order": True}),
    "enemies": (PATH | {"target": (3, 3)}, {"enemies": ((0, 1, "p"),)}),
    "start": (TOUR, {"start": (1, 1)}),
    "target": (TOUR, {"target": (1, 1)}),
    "free_start": (TOUR | {"start": (1, 1)}, {"free_start": True}),
    "end_on_target": (TOUR | {"target": (1, 1)}, {"end_on_target": False}),
    "clues": (TOUR, {"clues": ((1, 1, 5),)}),
    "closed": (TOUR, {"closed": True}),
    "symmetry": (TOUR | {"closed": True}, {"symmetry": "half"}),
    "phrase": (TOUR | {"letters": LETTERS}, {"phrase": "abba " * 4}),
    "enemies on a tour": (TOUR, {"enemies": ((0, 0, "r"),)}),
}


def test_there_is_a_case_for_every_rule():
    assert {field.name for field in RULE_FIELDS if field.binds} <= set(CASES)


@pytest.fixture(params=CASES)
def case(request):
    question, rule = CASES[request.param]
    [field] = [field for field in RULE_FIELDS if field.name in rule]
    return plain(4, 4, **question), plain(4, 4, **question, **rule), field


def ask(client, operation, puzzle, **fields):
    return client.post(f"/api/v1/{operation}", json=fields_of(puzzle) | fields)


def test_a_count_depends_on_it(client, case):
    without, puzzle, _ = case
    counts = [ask(client, "count", one).json["count"] for one in (without, puzzle)]
    assert "0" not in counts and counts[0] != counts[1]


def test_every_search_keeps_to_it_or_names_it(client, case):
    _, puzzle, field = case
    names = ("auto", *ALGORITHMS_OF[puzzle.goal])
    replies = [ask(client, puzzle.goal, puzzle, algorithm=name) for name in names]
    if puzzle.goal == "tour":
        replies.append(ask(client, "longest", puzzle))
    assert replies[0].status_code == 200
    for reply in replies:
        if reply.status_code == 422:
            assert reply.json["error"]["field"] == field.name
        else:
            assert ask(client, "check", puzzle, answer=reply.json["path"]).json["valid"]


def test_hints_lead_to_a_right_answer(client, case):
    _, puzzle, _ = case
    moves = []
    while square := ask(client, "hint", puzzle, moves=moves).json["next"]:
        moves.append(square)
    assert ask(client, "check", puzzle, answer=moves).json["valid"]


def test_it_can_be_explored(client, case):
    _, puzzle, _ = case
    for show in SHOWS_OF[puzzle.goal]:
        page = Page(client, link(puzzle, show=show))
        assert page.tone == "found" or page.verdict.startswith("There is more than one"), show
        assert page.puzzle == puzzle


def test_a_replay_finds_an_answer_or_names_it(client, case):
    _, puzzle, field = case
    text = html.unescape(client.post("/replay", data={"address": link(puzzle, "watch")}).text)
    assert re.search(rf"a {puzzle.goal} found|cannot allow for [^.]*{field.words}", text)


@pytest.mark.parametrize("name", [name for name in PUBLIC if name not in ("set", "results")])
def test_a_request_of_any_operation_is_read_as_its_puzzle(name):
    puzzle = fields_of(plain(4, 4, **PATH, stars=((2, 2),), in_order=True))
    extras = dict.fromkeys(PUBLIC[name].model_fields.keys() - puzzle.keys())
    assert knightweb.read(json.dumps(puzzle | extras))["puzzle"] == puzzle


def test_a_link_and_an_edit_count_the_marks_in_good_english(client):
    address = link(plain(4, 4, **PATH, enemies=((3, 0, "p"), (3, 3, "p"))))
    assert "with 2 enemies." in client.get(address).text
    assert Page(client, address).edit("resize 3 4").notice == "Removed 2 enemies."


def test_no_exploration_skips_the_rules_own_refusals(client):
    puzzle = plain(4, 4, **PATH, enemies=((0, 0, "p"),))
    for show in SHOWS_OF["path"]:
        assert Page(client, link(puzzle, show=show)).verdict.startswith("An enemy stands on the")
