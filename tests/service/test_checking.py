"""Answers in every notation, and the usual slips."""

import json

import pytest

import knightweb
from knightweb.puzzle.errors import PuzzleError

PATH = {"size": [4, 5], "start": [3, 0], "target": [1, 3], "kind": "path"}  # a1 to d3
ROUTE = [[3, 0], [1, 1], [3, 2], [1, 3]]
RING = {"board": ["...", ".#.", "..."], "start": [0, 0], "kind": "tour"}
LOOP = [[0, 0], [1, 2], [2, 0], [0, 1], [2, 2], [1, 0], [0, 2], [2, 1]]


def check(puzzle, answer, **changes):
    return knightweb.check(**puzzle | changes, answer=answer)


@pytest.mark.parametrize(
    "answer",
    [
        ROUTE,
        ROUTE[1:],
        json.dumps(ROUTE),
        json.dumps(ROUTE, indent=2),
        json.dumps({"status": "found", "length": 3, "path": ROUTE}),
        json.dumps([{"col": col, "row": row} for row, col in ROUTE]),
        "(3, 0) → (1, 1) → (3, 2) → (1, 3)",
        "（3，0）（1，1）（3，2）（1，3）",
        "[3,0]->[1,1]->[3,2]->[1,3]",
        "[3,0][1,1][3,2][1,3]",
        "[[3 0]\n [1 1]\n [3 2]\n [1 3]]",
        "{{3,0},{1,1},{3,2},{1,3}}",
        "[(np.int64(3), np.int64(0)), (1, 1), (3, 2), (1, 3)]",
        "Point(x=3, y=0), Point(x=1, y=1), Point(x=3, y=2), Point(x=1, y=3)",
        "3,0 1,1 3,2 1,3",
        "3,0; 1,1; 3,2; 1,3",
        "3,0->1,1->3,2->1,3",
        "Path: 3,0 - 1,1 - 3,2 - 1,3",
        "3 0\r\n1 1\r\n3 2\r\n1 3\r\n",
        "3\n3 0\n1 1\n3 2\n1 3",
        "row,col\n3,0\n1,1\n3,2\n1,3",
        "col,row\n0,3\n1,1\n2,3\n3,1",
        "step,row,col\n0,3,0\n1,1,1\n2,3,2\n3,1,3",
        "1. 3,0\n2. 1,1\n3. 3,2\n4. 1,3",
        "Step 1: (1, 1)\nStep 2: (3, 2)\nStep 3: (1, 3)",
        "Move 1: (3,0) to (1,1)\nMove 2: (1,1) to (3,2)\nMove 3: (3,2) to (1,3)",
        "Start: (3, 0)\n(1, 1)\n(3, 2)\nEnd: (1, 3)",
        "r3c0 r1c1 r3c2 r1c3",
        "row 3, col 0; row 1, col 1; row 3, col 2; row 1, col 3",
        "From (3,0) to (1,3) I got: (3,0), (1,1), (3,2), (1,3) (3 moves)",
        "a1 b3 c1 d3",
        "A1, B3, C1, D3.",
        "a1-b3-c1-d3",
        "a1b3 b3c1 c1d3",
        "1. Na1-b3 2. Nb3xc1 3. Nc1-d3#",
        "1.Nb3 2.Nxc1+ 3.Nd3!",
        "Nab3 Nbc1 N1d3",
        "♘b3 ♘c1 ♘d3",
        "Sb3 Sc1 Sd3",
        "nb3 nc1 nd3",
        '["a1", "b3", "c1", "d3"]',
        '[Event "e4"]\n1. Nb3 {not c2} 2. Nc1 3. Nd3 1-0',
        "On the 4x5 board, from a1 to d3:\n```\na1 b3 c1 d3\n```",
        "a1 (3,0), b3 (1,1), c1 (3,2), d3 (1,3)",
        "[[-1,-1,-1,-1,-1],[-1,1,-1,3,-1],[-1,-1,-1,-1,-1],[0,-1,2,-1,-1]]",
        "0 0 0 0 0\n0 2 0 4 0\n0 0 0 0 0\n1 0 3 0 0",
        "0 0 0 0 0\n0 1 0 3 0\n0 0 0 0 0\n0 0 2 0 0",
        ". . . . .\n. 1 . T .\n. . . . .\nS . 2 . .",
        ".....\n.1.3.\n.....\n0.2..",
        ",,,,\n,2,,4,\n,,,,\n1,,3,,",
    ],
)
def test_a_shortest_path_in_any_notation(answer):
    reply = check(PATH, answer)
    assert reply.pop("read").startswith("Read as")
    assert reply == {"valid": True, "message": "It is a shortest path, of 3 moves."}


@pytest.mark.parametrize(
    "answer",
    [
        LOOP,
        LOOP[1:],
        [*LOOP, LOOP[0]],
        [*LOOP[1:], LOOP[0]],
        "[[0,3,6],[5,-1,1],[2,7,4]]",
        "Output: [[0,3,6],[5,null,1],[2,7,4]]",
        "1 4 7\n6 0 2\n3 8 5",
        "01 04 07\n06 ## 02\n03 08 05",
        "1;4;7\n6;;2\n3;8;5",
        "  a b c\n3 1 4 7\n2 6 # 2\n1 3 8 5",
        "|1|4|7|\n|---|---|---|\n|6|x|2|\n|3|8|5|",
        "0 3 6 5 -1 1 2 7 4",
    ],
)
def test_a_closed_tour_in_any_notation(answer):
    assert check(RING, answer, closed=True)["valid"]


@pytest.mark.parametrize(
    ("puzzle", "answer", "step", "words"),
    [
        (PATH, "a1 b3 c2 d3", 2, "b3 to c2 is not a knight's move"),
        (PATH, "Nb3 Nc2 Nd3", 2, "b3 to c2"),
        (PATH, "Nb2 Nd3", 1, "a1 to b2"),
        (PATH, "b1 c3", 0, "must begin on a1"),
        (PATH, "a1 b3 b3 c1 d3", 2, "not a knight's move"),
        (PATH, "a1 b3 c5 d3", 2, "off the board"),
        (PATH, "a1 b3 c1", None, "stops on c1"),
        (PATH, "a1 b3 a1 b3 c1 d3", None, "5 moves, and the shortest takes 3"),
        (PATH, [[col, row] for row, col in ROUTE], 0, "swapped"),
        (PATH, [[row + 1, col + 1] for row, col in ROUTE], 0, "from 1"),
        (PATH, ROUTE[::-1], 0, "backwards"),
        (PATH, "a4 b2 c4 d2", 0, "upside down"),
        (PATH, "(1,1) (2,3) (3,1) (4,3)", 4, "bottom left"),
        (RING, "a3 c2 a3", 2, "already been visited"),
        (RING, LOOP[:5], None, "3 squares unvisited"),
        (RING, LOOP[1:] + LOOP[:1], 0, "must begin"),
        (RING | {"closed": True}, "8 3 6\n5 # 1\n2 7 4", 0, "must begin"),
        (RING, "0 3 6\n5 # 1\n2 7 9", 4, "No square has the number 4"),
        (RING, "0 3 6\n5 # 1\n2 6 4", 6, "more than one square"),
        (RING, "0 3 6 9\n11 8 1 4\n2 5 10 7", None, "3×4, but the board is 3×3"),
        (RING | {"clues": [[2, 1, 1]]}, LOOP, 1, "must be"),
    ],
)
def test_the_first_bad_step_is_explained(puzzle, answer, step, words):
    marking = check(puzzle, answer)
    assert (marking["valid"], marking.get("step")) == (False, step)
    assert words in marking["message"]


def test_two_columns_may_be_a_matrix_or_a_list():
    puzzle = {"size": [3, 2], "start": [0, 0], "target": [2, 1], "kind": "path"}
    assert check(puzzle, "[[0,-1],[-1,-1],[-1,1]]")["valid"]
    assert check(puzzle, "[[0,0],[2,1]]")["valid"]


def test_files_past_z():
    puzzle = {"size": [3, 30], "start": [2, 23], "target": [2, 27], "kind": "path"}
    assert check(puzzle, "x1 z2 ab1")["valid"]
    assert check(puzzle, "Nz2 Nab1")["valid"]


def test_a_length_alone_is_an_answer_to_a_path():
    for right in ("3", "Output: 3", "return 3;", "3 moves"):
        assert check(PATH, right)["message"] == "The shortest path takes 3 moves."
        assert check(PATH, right)["valid"]
    assert not check(PATH, "-1")["valid"]
    assert "counting squares" in check(PATH, "4")["message"]
    assert check(PATH, "Output: -1", size=[4, 4], leaper=[0, 2], target=[0, 0])["valid"]


@pytest.mark.parametrize("answer", ["", "no idea"])
def test_an_unreadable_answer_is_an_error(answer):
    with pytest.raises(PuzzleError, match="could not be read"):
        check(PATH, answer)
