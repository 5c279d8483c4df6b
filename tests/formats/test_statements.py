"""Problem statements and contest inputs: sizes, bases, wrappings, and other problems."""

import pytest

import knightweb
from knightweb.formats.boards.common import UnknownMark
from knightweb.puzzle.errors import PuzzleError

BOARD = ["..#.", "#...", "...."]


def plain(rows, cols, **ends):
    return {"board": ["." * cols] * rows, **ends}


@pytest.mark.parametrize(
    "text",
    [
        "# [[0,0,1,0],\n#  [1,0,0,0],\n#  [0,0,0,0]]",
        "// 0 0 1 0\n// 1 0 0 0\n// 0 0 0 0",
        "/*\n * ..#.\n * #...\n * ....\n */",
        "# ..#.\n# #...\n# ....",
        "> 12:00:01 INFO 0,0,1,0\n> 12:00:01 INFO 1,0,0,0\n> 12:00:02 INFO 0,0,0,0",
        "7 [[0,0,1,0],\n8  [1,0,0,0],\n9  [0,0,0,0]]",
        'maze = "..#." +\n  "#..." +\n  "...."',
        r"\begin{bmatrix} 0 & 0 & 1 & 0 \\ 1 & 0 & 0 & 0 \\ 0 & 0 & 0 & 0 \end{bmatrix}",
        "<table><tr><td>0</td><td>0</td><td>1</td><td>0</td></tr>\n"
        "<tr><td>1</td><td>0</td><td>0</td><td>0</td></tr>\n"
        "<tr><td>0</td><td>0</td><td>0</td><td>0</td></tr></table>",
        "[ ][ ][X][ ]\n[X][ ][ ][ ]\n[ ][ ][ ][ ]",
        "************\n0 0 1 0\n1 0 0 0\n0 0 0 0\n************",
        "2\n3 4\n..#.\n#...\n....\n2 2\n..\n..",
        "size(3, 4).\nforbidden(1,3).\nforbidden(2,1).",
        "A probability exercise\n..#.\n#...\n....",
    ],
)
def test_the_same_board_in_any_wrapping(text):
    assert knightweb.read(text)["puzzle"] == {"board": BOARD}


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        (
            "n = 5, start = [1, 1]",
            plain(5, 5, start=[1, 1]),
            "taken to count from 0",
        ),
        ("n = 5, start = [5, 1]", plain(5, 5, start=[4, 0]), "from 0 they do not fit"),
        ("It is 1-based.\nn = 5, start = [1, 2]", plain(5, 5, start=[0, 1]), "from 1, as line 1"),
        ("Rows are numbered from 1.\n5\n1 2", plain(5, 5, start=[0, 1]), "from 1"),
        ("Steps are numbered from 1.\n5\n1 2", plain(5, 5, start=[1, 2]), "from 0"),
        ("b1 g7", plain(8, 8, start=[7, 1], target=[1, 6]), "8 rows"),
        ("Go from a1 to c2 on a 3x4 board.", plain(3, 4, start=[2, 0], target=[1, 2]), "3 rows"),
        ("3\n4\n0\n1", plain(3, 4, start=[0, 1]), "Line 3 gives the start"),
        ("2\n8\n0 0\n7 0\n9\n1 1\n2 2", plain(8, 8, start=[0, 0], target=[7, 0]), "Line 2"),
        ("Use an 8x8 board.\nInput:\n2 1", plain(8, 8, start=[2, 1]), "8 rows"),
        ('{"start": [\n2,\n3\n],\n"n": 5}', plain(5, 5, start=[2, 3]), "5 rows"),
        ("N = 4, startX = 0, startY = 3", plain(4, 4, start=[0, 3]), "4 rows"),
    ],
)
def test_a_size_and_squares(text, expected, note):
    reply = knightweb.read(text)
    assert reply["puzzle"] == expected
    assert note in " ".join(reply["notes"])


def test_a_base_that_is_asked_for_outranks_the_text():
    assert knightweb.read("0-based\nn = 3, start = (1, 1)", base=1)["puzzle"]["start"] == [0, 0]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("On an infinite chessboard, go from (0, 0) to (5, 5).", "infinite board"),
        ("Input: x = 2, y = 1\nOutput: 1", "infinite board"),
        ("Input: n = 3, k = 2, row = 0, column = 0\nOutput: 0.06250", "probability"),
        ("What is the probability that it stays on an 8x8 board?", "probability"),
        ("version 1\n0\tarena.map\t49\t49\t1\t11\t1\t12\t1\n", "scenario"),
        ("Solve N-Queens.\nInput: n = 4", "placing pieces"),
    ],
)
def test_another_problem_is_refused_by_name(text, name):
    with pytest.raises(PuzzleError, match=name):
        knightweb.read(text)


@pytest.mark.parametrize(
    ("text", "start", "target"), [("2 0 1\n0 1 0\n0 0 3", "2", "3"), ("A.#\n.#.\n..Z", "a", "z")]
)
def test_each_unknown_mark_is_asked_about_in_turn(text, start, target):
    for legend, asked in (({}, start), ({"start": start}, target)):
        with pytest.raises(UnknownMark) as error:
            knightweb.read(text, **legend)
        assert error.value.field == asked
    expected = {"board": ["..#", ".#.", "..."], "start": [0, 0], "target": [2, 2]}
    assert knightweb.read(text, start=start, target=target)["puzzle"] == expected


def test_a_star_is_a_barrier_unless_the_legend_says():
    assert knightweb.read("S.*\n*..")["puzzle"]["board"] == ["..#", "#.."]
    assert knightweb.read("S.*\n*..", star="*")["puzzle"]["stars"] == [[0, 2], [1, 0]]


def test_a_shape_needs_no_holes_at_the_ends_of_its_rows():
    read = knightweb.read(". 0\n0 0 0\n1", open="0", barrier=".", start="1")["puzzle"]
    assert read == {"board": ["#.#", "...", ".##"], "start": [2, 0]}


def test_a_tour_may_leave_its_holes_blank():
    read = knightweb.read("    10  5 14  1\n  4     2  9  6\n 11  8 15    13\n 16  3 12  7")
    assert read["puzzle"]["board"] == ["#....", ".#...", "...#.", "....#"]


def test_a_paths_steps_are_no_clues():
    text = "0,#,-1\r\n-1,-1,1\r\n2,-1,-1\r\nsource = [0 0]\r\ndestination = [2 0]\r\n"
    assert "clues" not in knightweb.read(text)["puzzle"]
