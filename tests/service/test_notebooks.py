import json
import pickle
import tracemalloc
from pathlib import Path
from xml.etree import ElementTree

import nbclient
import nbformat
import pytest

import knightweb
from knightweb.library.saving import SUFFIXES

CELLS = {
    "knightweb.tour(size=(5, 5), start=(0, 0))": True,
    "knightweb.tour(size=(4, 4))": True,
    "knightweb.path(size=(8, 8), start=(0, 0), target=(7, 7), arrays=True)": True,
    "next(knightweb.tours(size=(3, 4)))": True,
    "knightweb.longest(size=(4, 4))": True,
    "knightweb.generate(phrase='Two up, one over')": True,
    "knightweb.read('S..\\n...\\n..T')": True,
    "knightweb.check(size=(3, 4), kind='tour', answer=[(0, 0), (1, 1)])": True,
    "knightweb.count(size=(3, 4), kind='tour')": False,
    "knightweb.hint(size=(3, 4), kind='tour', moves=[(0, 0)])": False,
    "knightweb.results(links='')": False,
    "knightweb.tour(size=(9, 9), time_limit=1e-9)": False,
}


def test_a_notebook_draws_the_replies_that_have_a_board():
    cells = [nbformat.v4.new_code_cell(code) for code in ("import knightweb", *CELLS)]
    notebook = nbformat.v4.new_notebook(cells=cells)
    nbclient.NotebookClient(notebook).execute(cwd=Path(knightweb.__file__).parents[1])
    for cell in notebook.cells[1:]:
        (output,) = cell.outputs
        assert output.data["text/plain"].startswith("{")
        assert ("image/svg+xml" in output.data) == CELLS[cell.source], cell.source
    no_tour = ElementTree.fromstring(notebook.cells[2].outputs[0].data["image/svg+xml"])
    assert "There is no tour" in "".join(no_tour.itertext())


def test_a_reply_is_still_a_dict():
    reply = knightweb.tour(size=(3, 4))
    assert json.loads(json.dumps(reply)) == reply == pickle.loads(pickle.dumps(reply))
    assert repr(reply) == repr(dict(reply))


@pytest.mark.filterwarnings("ignore:.*cannot hold|Imported from")
@pytest.mark.parametrize("suffix", SUFFIXES.values())
def test_a_reply_saves_in_every_format(tmp_path, suffix):
    file = tmp_path / f"tour{suffix}"
    knightweb.tour(board=["...", ".#.", "..."], start=(0, 0)).save(file)
    data = file.read_bytes()
    if signature := {".png": b"\x89PNG", ".gif": b"GIF8", ".svg": b"<svg", ".txt": b"(0, 0)"}.get(
        suffix
    ):
        assert signature in data[:200]
    else:
        assert knightweb.read(data)["puzzle"]["board"] == ["...", ".#.", "..."]


def test_saving_says_what_it_cannot_do(tmp_path):
    with pytest.warns(UserWarning, match="cannot hold the title"):
        knightweb.tour(size=(3, 4), title="Friday").save(tmp_path / "tour.csv")
    with pytest.raises(knightweb.PuzzleError, match="must end in"):
        knightweb.tour(size=(3, 4)).save(tmp_path / "tour.doc")
    with pytest.raises(knightweb.PuzzleError, match="no board to save"):
        knightweb.count(size=(3, 4), kind="tour").save(tmp_path / "count.png")


def test_kept_replies_do_not_each_keep_a_board():
    def ask():
        return knightweb.path(size=(1000, 1000), start=(0, 0), target=(1, 2))

    ask()
    tracemalloc.start()
    replies = [ask() for _ in range(20)]
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 500_000
    assert replies[0]._repr_svg_().startswith("<svg")


def test_a_reply_is_made_as_any_dict_is():
    reply = knightweb.tour(size=(3, 4))
    assert type(reply)(**reply) == reply
    assert reply.fromkeys("a") == {"a": None}
