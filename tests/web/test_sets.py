import csv
import html
import io
import re

import pytest

import knightweb
from knightweb.formats.links.set_codes import decode_set, encode_set
from knightweb.play.set_links import game_in, result_path
from knightweb.puzzle.sets import Attempt, Exercise, Homework, PuzzleSet
from knightweb.screens.gallery import FIRST
from knightweb.settings import DEFAULTS
from tests.support.pages import Page, link
from tests.support.reference import drawn, plain

MAZE = Exercise(plain(3, 3, start=(2, 0), target=(2, 2), goal="path"), "easy")
TOUR = Exercise(drawn(".## ##. .##", start=(0, 0), goal="tour"))
TWO = PuzzleSet((MAZE, TOUR), "Friday")
AT_PAR = ["0,1", "2,2"]
LONG_WAY = ["1,2", "0,0", "2,1", "0,2", "1,0", "2,2"]


def attempt(client, exercise, squares, *edits):
    page = Page(client, game_in(Homework.begin(PuzzleSet((exercise,)))).path)
    for edit in [*edits, *(f"move {square}" for square in squares)]:
        page.edit(edit)
    return page.address.attempt


def marked(client, *homeworks):
    links = "\n".join(f"Hello, http://example.org{result_path(one)}." for one in homeworks)
    reply = client.post("/results.csv", data={"links": links})
    return list(csv.reader(io.StringIO(reply.data.decode("utf-8-sig"))))[1:]


def built(client, code, edit, **form):
    reply = client.post("/sets", data={"code": code, "edit": edit, **form})
    assert reply.status_code == 200, reply.text
    return re.search(r'data-code="(.*?)"', reply.text)[1]


@pytest.mark.parametrize("kind", ["path", "tour"])
def test_ten_chessboard_puzzles_fit_600_characters(kind):
    made = [
        knightweb.generate(size=(8, 8), kind=kind, difficulty="easy", seed=n) for n in range(10)
    ]
    title = "Knight homework for the Friday club"
    url = knightweb.puzzle_set(puzzles=[one["puzzle"] for one in made], title=title)["url"]
    assert len(url) < 600


def test_the_api_gives_a_page_that_plays_the_set_and_hides_the_answer(client):
    puzzles = [{"size": [3, 3], "start": [2, 0], "target": [2, 2], "goal": "path"}] * 30
    url = client.post("/api/v1/set", json={"puzzles": puzzles, "title": "<b>Hi</b>"}).json["url"]
    page = client.get(url + ").").text
    assert "1 of 30" in page and "&lt;b&gt;Hi" in page and 'data-step="1"' not in page


@pytest.mark.parametrize(
    ("puzzles", "status", "words"),
    [
        ([], 422, "at least one"),
        ([{"size": [3, 3]}] * 31, 413, "at most 30"),
        ([{"size": [3, 3]}, {"size": [3, 3], "goal": "path"}], 422, "Puzzle 2: A shortest path"),
        ([{"size": [500, 500]}], 413, "Puzzle 1"),
        ([7], 422, "Puzzle 1"),
    ],
)
def test_a_bad_set_is_refused_by_its_cause(client, puzzles, status, words):
    reply = client.post("/api/v1/set", json={"puzzles": puzzles})
    assert reply.status_code == status and words in reply.json["error"]["message"]


def test_a_set_is_built_from_made_linked_and_other_sets_puzzles(client):
    form = {"kind": "path", "difficulty": "hard", "rows": 5, "columns": 5, "count": 2, "seed": 1}
    code = built(client, "", "make", **form)
    code = built(client, code, f"add {link(TOUR.puzzle, first=True)} /set/{encode_set(TWO)}")
    for edit in ("title Week 2", "up 3", "remove 5", "grade 2 medium", "down 4"):
        code = built(client, code, edit)
    puzzles = decode_set(code, DEFAULTS)
    assert puzzles.title == "Week 2"
    assert [one.grade for one in puzzles.exercises] == ["hard", "medium", "hard", "easy"]
    assert (puzzles.exercises[1].puzzle, puzzles.exercises[1].from_one) == (TOUR.puzzle, True)
    for edit in ("remove 9", "add nothing", "dance", "grade 1 silly"):
        assert client.post("/sets", data={"code": code, "edit": edit}).status_code == 422


def test_each_attempt_is_marked_by_playing_it_again(client):
    toured = attempt(client, TOUR, ["1,2", "2,0"])
    attempts = {
        "Ann": (attempt(client, MAZE, AT_PAR, "view show=hint"), toured),
        "Bo": (attempt(client, MAZE, LONG_WAY), attempt(client, TOUR, ["1,2"])),
        "Cy": (attempt(client, MAZE, AT_PAR, "view show=solution"), Attempt()),
        "=1+1": (toured, Attempt("forged")),
    }
    rows = marked(client, *(Homework(TWO, pair, name=name) for name, pair in attempts.items()))
    forged = knightweb.results(links=result_path(Homework(TWO, attempts["=1+1"], name="Ed")))
    assert [problem[:14] for problem in forged["problems"]] == ["Ed, puzzle 1: ", "Ed, puzzle 2: "]
    assert [[*row[:8]] for row in rows] == [
        ["'=1+1", "0", "illegal moves", "", "2", "0", "0", "illegal moves"],
        ["Ann", "2", "solved", "2", "2", "1", "0", "solved"],
        ["Bo", "0", "over par", "6", "2", "0", "0", "unfinished"],
        ["Cy", "0", "solved after Reveal", "2", "2", "0", "1", "not tried"],
    ]


def test_a_longest_route_solves_a_board_with_no_tour(client):
    ring = Exercise(plain(3, 3, start=(0, 0), goal="tour"))
    round_it = attempt(client, ring, ["1,2", "2,0", "0,1", "2,2", "1,0", "0,2", "2,1"])
    (row,) = marked(client, Homework(PuzzleSet((ring,)), (round_it,), name="Di"))
    assert row[:5] == ["Di", "1", "solved", "7", "7"]
    sheet = client.get(f"/worksheet?set={encode_set(PuzzleSet((ring,)))}").text
    assert "Par is 7 moves, through 8 of the 9" in sheet and "Visit every" not in sheet


def test_a_name_is_text_and_a_cut_link_is_named_by_its_line(client):
    path = result_path(Homework(TWO, (Attempt(), Attempt()), name="<img src=x>"))
    text = client.post("/results", data={"links": f"{path}\n{path}\n\n{path[:-3]}"}).text
    assert "<img src=x" not in text and html.unescape(text).count("<img src=x>") == 1
    assert "Line 4: This link is damaged" in text


def test_a_worksheet_says_its_instructions_once_a_page_and_can_leave_out_the_key(client):
    sheet = f"/worksheet?set={encode_set(PuzzleSet((MAZE, MAZE, TOUR)))}&per=4"
    pages = client.get(sheet).text.split('class="sheet')[1:]
    assert (len(pages), pages[0].count("Reach the target"), pages[0].count("Easy")) == (2, 1, 2)
    assert "Puzzle 3: Visit every open square once." in pages[0] and "Answer key" in pages[1]
    (pupils,) = client.get(sheet + "&key=0&words=Hop+<home>!").text.split('class="sheet')[1:]
    assert "Hop &lt;home&gt;!" in pupils and "Reach the target" not in pupils


@pytest.mark.parametrize(("host", "warned"), [("127.0.0.1:8000", True), ("10.0.0.5", False)])
def test_a_worksheet_warns_of_codes_that_no_phone_can_follow(client, host, warned):
    text = client.get(f"/worksheet?set={encode_set(TWO)}", headers={"Host": host}).text
    assert ("only this computer can reach" in text) == warned


def test_made_puzzles_differ_and_their_worksheet_survives_a_reload(client):
    page = Page(client, link(FIRST))
    page.ask(task="make", kind="path", difficulty="easy", on="drawn", count=6, seed=1)
    reloaded = client.get(page.path).text
    code = re.search(r'/worksheet\?set=([\w-]+)[^"]*">Open the worksheet', reloaded)[1]
    assert len({one.puzzle for one in decode_set(code, DEFAULTS).exercises}) == 6
