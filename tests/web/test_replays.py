"""A replay always ends where its search did."""

import json
import re

import pytest

from knightweb.screens.gallery import EXAMPLES
from knightweb.settings import Settings
from tests.support.pages import link
from tests.support.reference import drawn, plain

LESSONS = [address.path for address in EXAMPLES.values() if address.page == "watch"]


def replays(client, address):
    text = client.post("/replay", data={"address": address}).text
    return [json.loads(steps) for steps in re.findall(r'json">(.*)</script>', text)]


def last_picture(steps):
    marks = {place: (state, label) for step in steps for place, state, label in step["marks"]}
    return {place: mark for place, mark in marks.items() if mark[0] not in ("", "undone")}


@pytest.mark.parametrize("address", LESSONS)
def test_every_lesson_is_replayed_whole(client, address):
    for steps in replays(client, address):
        assert steps[-1]["draw"] and "Skip" not in steps[-1]["say"]


@pytest.mark.parametrize(
    ("run", "puzzle"),
    [
        *(
            (run, plain(12, 12, start=(11, 0), target=(0, 11)))
            for run in ("bfs", "bidirectional", "astar")
        ),
        ("bfs", drawn("..... ..#.. .#... ..... .....", start=(4, 4), target=(0, 0))),
        ("backtracking", plain(5, 5, start=(4, 0))),
        ("warnsdorff", plain(6, 6, start=(0, 0))),
    ],
)
def test_skipping_to_the_end_shows_what_replaying_it_all_does(app, monkeypatch, run, puzzle):
    address = link(puzzle, "watch", run=run)
    (whole,) = replays(app.test_client(), address)
    monkeypatch.setitem(app.extensions, "settings", Settings(replay_steps=5))
    (short,) = replays(app.test_client(), address)
    assert len(short) == 6 < len(whole) and "Skip" not in whole[-1]["say"]
    assert last_picture(short) == last_picture(whole)
    assert (short[-1]["count"], short[-1]["draw"]) == (whole[-1]["count"], whole[-1]["draw"])
