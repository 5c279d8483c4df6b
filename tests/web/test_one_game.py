"""Play, marking and the API agree about every game, even when searches fail."""

import csv
import io
import random
import re
from dataclasses import replace

import pytest

import knightweb
from knightweb.formats.fields import fields_of
from knightweb.formats.links.set_codes import encode_set
from knightweb.play.set_links import game_of, result_path
from knightweb.puzzle.sets import Exercise, Homework, PuzzleSet
from knightweb.screens.results import WORDS
from knightweb.service.operations.playing import proved_pars
from knightweb.solvers.budget import OutOfTime
from knightweb.workers.gate import Busy
from knightweb.workers.pool import WorkerLost
from tests.support.games import played_games
from tests.support.jobs import endless
from tests.support.pages import Page, link, post
from tests.support.reference import plain

NO_TOUR = plain(4, 4, start=(0, 0), goal="tour")
STUCK = [(0, 0), (1, 2), (2, 0), (0, 1), (1, 3), (2, 1), (3, 3)]


@pytest.fixture
def failing(app, monkeypatch):
    """Set `failing.share` of the searches to fail, each in one of the ways that they can."""
    pool, rng = app.extensions["pool"], random.Random(0)
    run = pool.run

    def unreliable(job, seconds, *arguments):
        if rng.random() < unreliable.share:
            raise rng.choice([Busy("Busy."), OutOfTime(seconds), WorkerLost("It stopped.")])
        return (yield from run(job, seconds, *arguments))

    unreliable.share = 0
    monkeypatch.setattr(pool, "run", unreliable)
    proved_pars.clear()
    return unreliable


def status_told(page):
    """What a player would take the verdict to mean."""
    verdict = page.verdict
    if page.tone in ("won", "helped"):
        return "revealed" if "after seeing the solution" in verdict else "solved"
    if ", but par is" in verdict:
        return "over_par"
    if "not known yet" in verdict or "Undecided" in verdict or "Trying again" in verdict:
        return "unmarked"
    return "unfinished" if page.address.attempt.moves else "untried"


def par_told(page):
    found = re.search(r"[Pp]ar is (\d+)", page.verdict)
    return found and int(found[1])


def marks(client, homework):
    """Each attempt's status and par, from the API and from the coach's table."""
    links = result_path(homework)
    (result,) = client.post("/api/v1/results", json={"links": links}).json["results"]
    proved_pars.clear()
    _, row = csv.reader(
        io.StringIO(post(client, "/results.csv", links=links).data.decode("utf-8-sig"))
    )
    statuses = {words: status for status, words in WORDS.items()} | {"short of par": "over_par"}
    table = [
        (statuses[words], int(par) if par else None)
        for words, par in zip(row[2::5], row[4::5], strict=True)
    ]
    return [(attempt["status"], attempt["par"]) for attempt in result["attempts"]], table


@pytest.mark.parametrize("share", [0, 0.6])
def test_every_game_has_one_status_and_one_par(client, failing, share):
    failing.share, rng = share, random.Random(2)
    games, attempts, truths, told = played_games(seed=2, count=60), [], [], set()
    for played in games:
        page = Page(client, game_of(Exercise(played.puzzle)).path)
        if rng.random() < 0.2:
            page.edit("view show=solution").edit("view show=")
        par_at_first = par_told(page)
        page.edit(*played.commands)
        attempts.append(page.address.attempt)
        revealed = played.status == "solved" and attempts[-1].reveals
        truths.append(("revealed" if revealed else played.status, played.par))
        told.add(status_told(page))
        assert status_told(page) in (truths[-1][0], "unmarked"), (played, page.verdict)
        assert {par_at_first, par_told(page)} <= {played.par, None}
        if not share:
            assert par_at_first == played.par or not played.commands or not played.par
            assert_hint_agrees(client, page, played)
    assert told >= ({"unmarked", "solved"} if share else set(WORDS) - {"unmarked"})
    assert share or "unmarked" not in told

    for part in (slice(30), slice(30, 60)):
        puzzles = PuzzleSet(tuple(Exercise(played.puzzle) for played in games[part]))
        homework, truth = Homework(puzzles, tuple(attempts[part])), truths[part]
        proved_pars.clear()
        for found in marks(client, homework):
            assert all(
                one in (true, ("unmarked", None)) for one, true in zip(found, truth, strict=True)
            )
            assert (found == truth) == (not share)
        (result,) = knightweb.results(links=result_path(homework))["results"]
        assert [(attempt["status"], attempt["par"]) for attempt in result["attempts"]] == truth


def assert_hint_agrees(client, page, played):
    if played.route is None:
        return
    fields = fields_of(played.puzzle) | {"moves": played.route, "longest": True}
    hint, on_page = client.post("/api/v1/hint", json=fields).json, Page(client, page.path)
    assert (hint["status"] == "lost") == (on_page.edit("view show=hint").tone == "impossible")
    assert (hint == {"status": "solvable", "next": None}) == (played.status == "solved")


def test_a_game_with_no_move_left_is_over_for_the_coach_too(client):
    page = Page(client, link(NO_TOUR, "play")).edit(*(f"move {r},{c}" for r, c in STUCK))
    assert page.verdict.startswith("You made 6 moves, but par is 14.")
    homework = Homework(
        PuzzleSet((Exercise(NO_TOUR),), "Week 1"), (page.address.attempt,), name="Di"
    )
    attempt = {"status": "over_par", "moves": 6, "par": 14, "hints": 0, "reveals": 0}
    assert knightweb.results(links=result_path(homework)) == {
        "results": [
            {"name": "Di", "set": "Week 1", "solved": 0, "attempts": [attempt], "replaced": False}
        ],
        "problems": [],
    }
    begun = {"size": (4, 4), "start": (0, 0), "moves": STUCK[:2]}
    assert knightweb.hint(**begun, longest=True)["status"] == "solvable"
    assert knightweb.hint(**begun, kind="tour")["status"] == "lost"


def test_a_par_that_was_not_found_is_asked_for_again(client, failing):
    failing.share = 1
    page = Page(client, link(NO_TOUR, "play"))
    assert "Visit every" not in page.verdict and not page.fields["par"]
    homework = result_path(Homework(PuzzleSet((Exercise(NO_TOUR),)), (page.address.attempt,)))
    table = post(client, "/results", links=homework).text
    assert "not marked yet" in table and "data-pending" in table
    sheet = client.get(f"/worksheet?set={encode_set(PuzzleSet((Exercise(NO_TOUR),)))}")
    assert "Visit" not in sheet.text
    failing.share = 0
    assert "Par is 14" in page.edit("move 1,2").verdict
    assert "data-pending" not in post(client, "/results", links=homework).text


def test_help_that_never_came_is_not_counted(client, failing):
    page = Page(client, link(NO_TOUR, "play"))
    failing.share = 1
    assert page.edit("view show=solution").edit("view show=hint").address.attempt.reveals == 0
    failing.share = 0
    assert page.ask().address.attempt.hints == 1


def test_a_hard_set_keeps_no_other_from_being_marked(app, client, monkeypatch):
    pool, maze = app.extensions["pool"], plain(3, 3, start=(2, 0), target=(2, 2), goal="path")
    run = pool.run

    def slow_on_tours(job, seconds, *arguments):
        if job.puzzle.goal == "tour":
            return run(endless, seconds, *arguments)
        return run(job, seconds, *arguments)

    won = Page(client, link(maze, "play")).edit("move 0,1", "move 2,2").address.attempt
    hard = Homework.begin(PuzzleSet((Exercise(NO_TOUR),)))
    links = [result_path(replace(hard, name=str(number))) for number in range(499)]
    links.append(result_path(Homework(PuzzleSet((Exercise(maze),) * 3), (won,) * 3)))
    proved_pars.clear()
    monkeypatch.setattr(pool, "run", slow_on_tours)
    reply = client.post("/api/v1/results", json={"links": " ".join(links), "time_limit": 1}).json
    assert reply["results"][0]["attempts"][0]["status"] == "unmarked"
    assert reply["results"][-1]["solved"] == 3
