"""A download shows what the screen shows, and only bare pages may be framed."""

import html
import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

import knightweb
from knightweb.formats.drawing.palette import COLOUR
from knightweb.formats.scene import Tint
from knightweb.settings import Settings
from tests.support.pages import Page, link
from tests.support.reference import drawn, plain

CORNERS = plain(6, 6, start=(5, 0), target=(0, 5), goal="path")
WRONG = {"task": "check", "kind": "path", "answer": "(5,0) (3,1) (2,2)"}


def svg_from(page, kept=True, **form):
    fields = page.fields | {"format": "svg", **({} if kept else {"shown": "gone"})}
    reply = page.client.post("/export", data=fields | form)
    assert reply.status_code == 200, reply.text
    return ElementTree.fromstring(reply.text)


def tinted_in(svg):
    """The colour of each square, from the boxes that fill the board."""
    colours = {}
    for path in svg.iterfind(".//{*}g[@shape-rendering]/{*}path"):
        for col, row, width in re.findall(r"M(\d+) (\d+)h(\d+)v1H", path.get("d")):
            for across in range(int(width)):
                colours[int(row), int(col) + across] = path.get("fill")
    return {square: fill for square, fill in colours.items() if fill in COLOUR.tints.values()}


def tinted_on(page):
    cells = re.findall(r'data-square="(\d+),(\d+)"[^>]* data-tint="(\w+)"', page.text)
    latest = {(int(row), int(col)): tint for row, col, tint in cells}
    return {square: COLOUR.tints[Tint[tint.upper()]] for square, tint in latest.items()}


def words_in(svg):
    return [text.text for text in svg.iterfind(".//{*}text")]


@pytest.mark.parametrize("kept", [True, False])
@pytest.mark.parametrize(
    ("puzzle", "show"),
    [
        (CORNERS, "distances"),
        (CORNERS, "routes"),
        (plain(5, 5, goal="tour"), "starts"),
        (drawn(".#. ..# ...", start=(2, 0), target=(2, 2), goal="path"), "path"),
        (plain(4, 4, goal="tour"), "tour"),
    ],
)
def test_a_picture_has_the_tints_numbers_and_legend_of_the_screen(client, puzzle, show, kept):
    page = Page(client, link(puzzle, show=show))
    svg, screen = svg_from(page, kept), page.text[page.text.rindex('hx-target="#extras"') :]
    assert tinted_in(svg) == tinted_on(page) != {}
    numbers = dict(re.findall(r'data-square="(\d+,\d+)"[^>]*><b>(\d+)</b>', page.text)).values()
    legend = re.findall(r"</i>(.*?)</li>", screen)
    assert {*numbers, *legend} <= set(words_in(svg))
    assert (page.verdict[:12] in " ".join(words_in(svg))) == (show != "routes")


def test_a_picture_of_a_reason_has_its_forced_moves(client):
    page = Page(client, link(drawn(".... .... #... ..#.", goal="tour"), show="tour"))
    assert re.search(r'class="other" d="M', page.text)
    assert svg_from(page).find(f".//{{*}}path[@stroke='{COLOUR.target}']") is not None


@pytest.mark.parametrize("kept", [True, False])
def test_a_picture_of_a_checked_answer_marks_its_bad_step(client, kept):
    page = Page(client, link(CORNERS)).ask(**WRONG)
    svg = svg_from(page, kept, **WRONG)
    assert list(tinted_in(svg)) == [(2, 2)] and "goes wrong at step 2" in " ".join(words_in(svg))


@pytest.mark.parametrize("edit", ["view draw=line", "view mono=1", "title Mine"])
def test_another_way_of_looking_keeps_a_checked_answer(client, edit):
    page = Page(client, link(CORNERS)).ask(**WRONG)
    verdict = page.verdict
    page._post("/edit", strokes=f'[["{edit}"]]')
    assert page.verdict == verdict and page.route == [(5, 0), (3, 1)]
    svg = svg_from(page)
    assert (svg.find("{*}title").text == "Mine") == edit.startswith("title")
    assert words_in(svg).count("1") == (2 if edit.endswith("line") else 3)  # two are labels
    assert ("Mine" in words_in(svg)) == edit.startswith("title")


def test_a_puzzle_that_cannot_be_asked_can_still_be_saved(client):
    page = Page(client, link(plain(3, 3, start=(0, 0), goal="path"), show="path"))
    assert "needs a target" in page.verdict and '"start": [0, 0]' in page.export("file")


def test_a_picture_of_a_replay_shows_its_step_and_a_gif_all_of_it(app, client, monkeypatch):
    address = link(CORNERS, "watch", run="bfs", beside="bidirectional", step=2)
    reply = client.post("/export", data={"address": address, "format": "svg"})
    svg = ElementTree.fromstring(reply.text)
    assert " ".join(words_in(svg)).count("to the queue, in layer 1.") == 2
    assert {(5, 0), (3, 1), (4, 2), (0, 5)} == set(tinted_in(svg))
    monkeypatch.setitem(app.extensions, "settings", Settings(gif_frames=9, gif_pixels=400))
    reply = client.post("/export", data={"address": address, "format": "gif"})
    gif = Image.open(io.BytesIO(reply.data))
    assert gif.n_frames == 9 and max(gif.size) <= 400


def may_be_framed(reply):
    policy = reply.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert ("X-Frame-Options" in reply.headers) == ("frame-ancestors 'none'" in policy)
    return "X-Frame-Options" not in reply.headers


def test_share_gives_three_bare_pages_and_only_they_may_be_framed(client):
    page = Page(client, link(CORNERS, show="path")).edit('title "><b>')
    dialog = html.unescape(client.post("/share", data=page.fields).text)
    frames = {ElementTree.fromstring(tag) for tag in re.findall(r"<iframe .*?</iframe>", dialog)}
    paths = {frame.get("src").removeprefix("http://localhost") for frame in frames}
    assert {frame.get("title") for frame in frames} == {'"><b>'}
    assert sorted(path.split("/")[2] for path in paths) == ["p", "play", "watch"]
    for path in paths:
        bare = client.get(path)
        assert bare.status_code == 200 and may_be_framed(bare)
        assert "<header class" not in bare.text and '<base target="_blank">' in bare.text
        assert not may_be_framed(client.get(path.removeprefix("/embed")))
    for path in ("/", "/gallery", "/embed/gallery", "/embed/", "/p/x?embed=1", "/p/embed/p/x"):
        assert not may_be_framed(client.get(path))


def test_a_damaged_link_in_a_frame_says_so_on_a_bare_page(client):
    reply = client.get("/embed/p/1abc")
    assert "damaged" in reply.text and may_be_framed(reply) and "<header class" not in reply.text


@pytest.mark.parametrize("name", ["csv", "lintcode", "leetcode"])
@pytest.mark.parametrize(
    ("goal", "show", "row"), [("path", "distances", "0,3,2,5"), ("tour", "starts", "1,0,0,1")]
)
def test_data_holds_the_numbers_that_are_showing_and_imports_again(client, name, goal, show, row):
    puzzle = plain(3, 4, start=(0, 0), target=(0, 1), goal=goal, end_on_target=False)
    text = Page(client, link(puzzle, show=show)).export(name)
    assert row in text.replace(" ", "")
    again = knightweb.read(text)["puzzle"]
    assert again["board"] == ["...."] * 3 and "clues" not in again


def test_a_wrong_answer_is_given_no_length(client):
    assert "return" not in Page(client, link(CORNERS)).ask(**WRONG).export("lintcode")
