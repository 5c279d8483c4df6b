"""Text in the shapes that people paste it."""

import pytest

import knightweb
from knightweb.puzzle.errors import PuzzleError

BOARD = ["..#.", "#...", "...."]
PLAIN = {"board": BOARD}
ENDED = {"board": BOARD, "start": [2, 1], "target": [0, 3]}
MATRIX = "[[0,0,1,0],[1,0,0,0],[0,0,0,0]]"
CSV = "0,0,1,0\n1,0,0,0\n0,0,0,0\n"
SPACED = CSV.replace(",", " ")
DRAWN = "..#.\n#...\n....\n"


def puzzle(text, **legend):
    return knightweb.read(text, **legend)["puzzle"]


def notes(text):
    return " ".join(knightweb.read(text)["notes"])


PROGRAMS = [
    MATRIX,
    f"grid = np.array({MATRIX}, dtype=np.int8)",
    "array([[0., 0., 1., 0.],\n       [1., 0., 0., 0.],\n       [0., 0., 0., 0.]])",
    "[[False False  True False]\n [ True False False False]\n [False False False False]]",
    "[array([0, 0, 1, 0]), array([1, 0, 0, 0]), array([0, 0, 0, 0])]",
    MATRIX.replace("1", "np.int64(1)"),
    "((0, 0, 1, 0), (1, 0, 0, 0), (0, 0, 0, 0))",
    "grid = [\n  [0,0,1,0],  # 1st (top)\n  # middle\n  [1,0,0,0], #x\n  [0,0,0,0],\n]",
    "int g[3][4] = {{0,0,1,0}, /* a/b */ {1,0,0,0}, // 2\n{0,0,0,0}};",
    "vector<vector<int>> g{vector<int>{0,0,1,0}, vector<int>{1,0,0,0}, vector<int>{0,0,0,0}};",
    "int[][] g = new int[][]{new int[]{0,0,1,0}, new int[]{1,0,0,0}, new int[]{0,0,0,0}};",
    "List.of(List.of(0,0,1,0), List.of(1,0,0,0), List.of(0,0,0,0))",
    "Arrays.asList(Arrays.asList(0,0,1,0), Arrays.asList(1,0,0,0), Arrays.asList(0,0,0,0))",
    "g := [][]int{{0,0,1,0},{1,0,0,0},{0,0,0,0}}",
    "char[][] g = {{'.','.','#','.'},{'#','.','.','.'},{'.','.','.','.'}};",
    '["..#.", "#...", "...."]',
    '[["..#."], ["#..."], ["...."]]',
    '["0010", "1000", "0000"]',
    '[list("..#."), list("#..."), list("....")]',
    '["0 0 1 0", "1 0 0 0", "0 0 0 0"]',
    f'maze = """\n{DRAWN}"""',
    '"..#.\\n#...\\n...."',
    "[0, 0, 1, 0]\n[1, 0, 0, 0]\n[0, 0, 0, 0]",
    "['.', '.', '#', '.']\n['#', '.', '.', '.']\n['.', '.', '.', '.']",
    "[0,0,1,0],[1,0,0,0],[0,0,0,0]",
    "[0,0,1,0]\n[1,0,0,0]\n[0,0,0,0]",
    "A = [0 0 1 0; 1 0 0 0; 0 0 0 0];",
    f"moves = [(1,2),(2,1),(-1,2),(-2,1),(1,-2),(2,-1),(-1,-2),(-2,-1)]\ng = {MATRIX}",
    f'print("knight")\n{DRAWN}path = [(2, 1), (0, 0)]',
    f'{{"name": "mine", "grid": {MATRIX}}}',
    f'{{"size": 3, "board": {MATRIX}}}',
    f"n = 3, m = 4\n{MATRIX}",
    f">>> grid\n{MATRIX}",
    MATRIX.replace(",", "，").replace("[", "【").replace("]", "】"),
    SPACED.replace("0", "0.000000000000000000e+00").replace("1", "1.000000000000000000e+00"),
    "0010/1000/0000",
    "0010 1000 0000",
]
TABLES = [
    CSV,
    DRAWN,
    CSV.replace(",", ""),
    CSV.replace(",", "").replace("\n", ",\n"),
    CSV.replace(",", " | "),
    CSV.replace(",", ";").replace("0", "0,0").replace("1", "1,0"),
    CSV.replace("0", "FALSE").replace("1", "TRUE"),
    CSV.replace("0", "F").replace("1", "T"),
    CSV.replace("\n", "\r\r\n"),
    CSV.replace("\n", "\n\n"),
    CSV.replace("\n", ",\n") + ",,,,\n",
    '"0,0,1,0"\n"1,0,0,0"\n"0,0,0,0"\n',
    "0,0,1,0\n1,0,0,0\n0 0 0 0\n",
    "sep=;\n" + CSV.replace(",", ";"),
    DRAWN.replace("#", "O"),
    DRAWN.replace(".", "-"),
    DRAWN.replace(".", "o").replace("#", "x"),
    DRAWN.replace(".", "⬜").replace("#", "⬛"),
    "> ..#.\n> #...\n> ....\n",
    "\x1b[31m..#.\x1b[0m\n#...\n....",
    "    ..#.\n    #...  // wall\n    ....",
    f"Run:\n```sh\npip install it\n```\non\n```text\n{DRAWN}```\nThanks!",
    f"```{DRAWN}```",
    "+----+\n|..#.|\n|#...|\n|....|\n+----+",
    "┌─┬─┬─┬─┐\n│ │ │#│ │\n├─┼─┼─┼─┤\n│#│ │ │ │\n├─┼─┼─┼─┤\n│ │ │ │ │\n└─┴─┴─┴─┘",
    "| | | | |\n|---|---|---|---|\n| | |x| |\n|x| | | |\n| | | | |",
    "|0|0|1|0|\n|:-:|:-:|:-:|:-:|\n|1|0|0|0|\n|0|0|0|0|",
    "|a|b|c|d|\n|-|-|-|-|\n|.|.|#|.|\n|#|.|.|.|\n|.|.|.|.|",
    ",,x,\nx,,,\n,,,\n",
    ",,1,\n1,,,\n,,,\n",
    "My board,,,\n,,,\n,,x,\nx,,,\n,,,\n",
    f"Input:\n{SPACED}Output:\n3",
    f"Board:\n{DRAWN}Solution:\n1.#.\n#.2.\n....",
    f"{SPACED}\n3",
    f"{CSV}Total,1,0,1\n",
    CSV.replace("\n", ",checked\n"),
    "0,0,1,0,,1 is a wall\n1,0,0,0,,\n0,0,0,0,,\n",
]
TITLES = [
    *["Maze", "Notes", "Map1", "Box", "Level 1", "Puzzle #3", "Board 3 x 4", "# My board", "120"],
    *["Title\n-----", "Maze\n----", "Knight\n======", "棋盘", "12/25/2026", "No. 5", "Test 1 2"],
    *["3 4", "3x4", "3 × 4", "3,4", "4 3", "3", "3\n4", "Size: 3x4", "Week 2\n3 4", "3,4,,"],
    *["0 = free, 1 = wall", "Rows: 3\nColumns: 4", "(3 rows)", "Why? (1, 2) is open..."],
]
LABELLED = [
    "   0  1  2  3\n0  0  0  1  0\n1  1  0  0  0\n2  0  0  0  0\n\n[3 rows x 4 columns]",
    ",0,1,2,3\n0,0,0,1,0\n1,1,0,0,0\n2,0,0,0,0",
    f"0,1,2,3\n{CSV}",
    f"A,B,C,D\n{CSV}",
    f"c0,c1,c2,c3\n{CSV}",
    f"Column 1,Column 2,Column 3,Column 4\n{CSV}",
    '"","V1","V2","V3","V4"\n"1",0,0,1,0\n"2",1,0,0,0\n"3",0,0,0,0',
    "   [,1] [,2] [,3] [,4]\n[1,]  0  0  1  0\n[2,]  1  0  0  0\n[3,]  0  0  0  0",
    "row\\col,1,2,3,4\n1,0,0,1,0\n2,1,0,0,0\n3,0,0,0,0",
    ",1,2,3,4\nA,0,0,1,0\nB,1,0,0,0\nC,0,0,0,0",
    ",A,B,C,D\n1,,,x,\n2,x,,,\n3,,,,\n,,,,",
    ",A,B,C,D,\n1,,,x,,\n2,x,,,,\n3,,,,,",
    ",Col 1,Col 2,Col 3,Col 4\nRow 1,,,x,\nRow 2,x,,,\nRow 3,,,,",
    "3 . . # .\n2 # . . .\n1 . . . .\n  a b c d",
    "  a b c d\n3 . . # . 3\n2 # . . . 2\n1 . . . . 1\n  a b c d",
    "  abcd\n3 ..#. 3\n2 #... 2\n1 .... 1",
    "  0123\n0 ..#.\n1 #...\n2 ....",
    "  +---------+\n3 | . . # . |\n2 | # . . . |\n1 | . . . . |\n  +---------+\n    a b c d",
    "3 |   |   | # |   |\n2 | # |   |   |   |\n1 |   |   |   |   |\n    a   b   c   d",
    "Row 0: 0 0 1 0\nRow 1: 1 0 0 0\nRow 2: 0 0 0 0",
    "1. ..#.\n2. #...\n3. ....",
    "| |a|b|c|d|\n|--|--|--|--|--|\n|**3**|.|.|#|.|\n|**2**|#|.|.|.|\n|**1**|.|.|.|.|",
]


@pytest.mark.parametrize("text", PROGRAMS + TABLES + LABELLED)
def test_the_same_board_however_it_is_written(text):
    assert puzzle(text) == PLAIN


@pytest.mark.parametrize("title", TITLES)
def test_titles_and_size_lines(title):
    for rows in (CSV, SPACED, DRAWN, CSV.replace(",", ""), MATRIX):
        assert puzzle(f"{title}\n{rows}") == PLAIN, rows


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "gb18030"]
)
def test_encodings(encoding):
    assert puzzle(f"Grüne Wiese\r\n{CSV}".encode(encoding)) == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        f"{MATRIX}\nsource = [2, 1] destination = [0, 3] return 2",
        f"输入：\n{MATRIX}\nsource＝［2，1］ destination＝［0，3］\n输出：2",
        f"{MATRIX}\n[2,1]\n[0,3]",
        f"shortestPath({MATRIX}, Point(2, 1), Point(0, 3))",
        f"{MATRIX};\nPoint source = new Point(2, 1);\nPoint destination = new Point(0, 3);",
        f"{MATRIX};\nPoint source(2, 1), destination{{0, 3}};",
        f"int[] start = new int[]{{2, 1}}, end = {{0, 3}};\n{MATRIX}",
        f"start_pos = np.array([2, 1])\ntargetPos = (0, 3)\n{MATRIX}",
        f'{{"grid": {MATRIX}, "source": {{"y": 1, "x": 2}}, "target": {{"col": 3, "row": 0}}}}',
        f'{{"board": {MATRIX}, "start": [2.0, 1.0], "target": ["0", "3"]}}',
        f"**Start:** b1, **Goal:** d3\n```\n{DRAWN}```",
        f"The knight is at (2, 1) and the target is (0, 3).\n{DRAWN}",
        f"{CSV}source,2,1,\ndestination,0,3,\n",
        f"{SPACED.strip()}   source = [2, 1] destination = [0, 3]",
        f"3 4\n{SPACED}2 1\n0 3\n",
        f"3 4\n2 1 0 3\n{DRAWN}",
        "..#E\n#...\n.K..",
        "0 0 1 t\n1 0 0 0\n0 s 0 0",
        "\t\tx\tT\nx\n\tS",
        "  #T\n#\n S",
        f"""Given a knight in a chessboard (a binary matrix with 0 as empty and 1 as barrier).
Return -1 if it cannot get there. From (x, y) it can go to:
(x + 1, y + 2)
(x - 2, y - 1)
Example 1:
Input:
[[0,0],[0,0]]
source = [0, 0] destination = [1, 1]
Output: -1
Example 2:
Input:
{MATRIX}
source = [2, 1] destination = [0, 3]
Output: 2
Explanation:
[2,1]->[1,3]->[0,3]""",
    ],
)
def test_start_and_target(text):
    assert puzzle(text) == ENDED


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("0", ["."]),
        ("[[1]]", ["#"]),
        ("1  \n 1 \n1  ", ["#..", ".#.", "#.."]),
        ("2x2\n| 1|\n|1 |", [".#", "#."]),
        (" ; ; \n ;#; ", ["...", ".#."]),
        ("  0123\n0 .#..", [".#.."]),
        ("  01\n0 ..\n1 #.\n2 ..", ["..", "#.", ".."]),
        ('"  ABC",\n"1 ...",\n"2 .##",', ["...", ".##"]),
        ("3 1\n,A\n1,.\n2,#\n3,.", [".", "#", "."]),
        ("1\n;A;B;C\n1;open;wall;wall", [".##"]),
        (" | A | B | C\n1 |  |  | \n2 |  |  | x\n3 | x |  | ", ["...", "..#", "#.."]),
        ("0 1 0", [".#."]),
        ("[0, 1, 0]", [".#."]),
        ("0; 1; 0", [".#."]),
        ("0100", [".#.."]),
        ("1 1", ["##"]),
        ("1\n0", ["#", "."]),
        ("1\n1\n0", ["#", "#", "."]),
        ("[[0],[1],[0]]", [".", "#", "."]),
        ("[[0][1]]", [".", "#"]),
        ("1 1\n0 0", ["##", ".."]),
        ("0,1\n1,0", [".#", "#."]),
        ("0,1\n0,0\n1,0", [".#", "..", "#."]),
        ("10\n01", ["#.", ".#"]),
        ("11\n00\n01", ["##", "..", ".#"]),
        ("1 1\n.", ["."]),
        ("1 3\n0 1 0", [".#."]),
        ("3 1\n0\n1\n0", [".", "#", "."]),
        ("2 2\n0 1\n0 0", [".#", ".."]),
        ("3 2\n0 1\n0 0\n1 1", [".#", "..", "##"]),
        ("10\n" + "0000000001\n" * 10, [".........#"] * 10),
        ("   0  1\n0  0  1\n1  0  0", [".#", ".."]),
        (",0,1\n0,0,1\n1,0,0", [".#", ".."]),
        (",a,b\n1,0,1\n2,0,0", [".#", ".."]),
        ("a,b,c\n0,0,1\n1,0,0", ["..#", "#.."]),
        (",0,1,2\n0,0,0,1", ["..#"]),
        ("S 0 1\n0 0 0\n1 0 0", ["..#", "...", "#.."]),
        ("# 0 1\n0 0 0", ["#.#", "..."]),
        ("1,1,,\n,,,1", ["##..", "...#"]),
        (",x,,x,Remarks\n,,,x,checked\nx,,,,checked", [".#.#", "...#", "#..."]),
        (",,\n,,", ["...", "..."]),
        ("\tx\nx\t\tx\n\nx", [".#.", "#.#", "...", "#.."]),
        ("#####\n#   #\n# # #", ["#####", "#...#", "#.#.#"]),
        ("|-|#|\n|-|-|", [".#", ".."]),
        ("---\n-#-\n---", ["...", ".#.", "..."]),
        ("[[0,-1],[0,0]]", [".#", ".."]),
        ("2x3", ["...", "..."]),
        ("n = 2", ["..", ".."]),
        ("type octile\nheight 2\nwidth 3\nmap\n.GT\nS@W\n", ["..#", ".##"]),
    ],
)
def test_small_boards_and_rows_that_look_like_something_else(text, board):
    assert puzzle(text)["board"] == board


@pytest.mark.parametrize(
    ("text", "board", "clues"),
    [
        ("[[0,-1,-1],[-1,-1,1]]", ["...", "..."], [[0, 0, 0], [1, 2, 1]]),
        ("[[1,-1,-1],[-1,-1,2]]", ["...", "..."], [[0, 0, 0], [1, 2, 1]]),
        ("[[3,-1,-1],[-1,-1,4]]", ["...", "..."], [[0, 0, 3], [1, 2, 4]]),
        ("1 0 -1\n0 0 2", ["..#", "..."], [[0, 0, 0], [1, 2, 1]]),
        ("1,,\n,,2\n,,", ["..."] * 3, [[0, 0, 0], [1, 2, 1]]),
        ("# 10 . .\n. . . 1\n. . . .", ["#...", "....", "...."], [[1, 3, 0], [0, 1, 9]]),
        ("0 1 2\n-1 -1 -1\nfirst = 0", ["..."] * 2, [[0, 0, 0], [0, 1, 1], [0, 2, 2]]),
    ],
)
def test_numbers_are_clues(text, board, clues):
    assert puzzle(text) == {"board": board, "clues": clues}


def test_a_whole_tour_has_no_empty_squares_round_it():
    read = puzzle("Tour,,,\n,,,\n1,4,7,\n6,#,2,\n3,8,5,\n,,,\n,,,\n")
    assert read["board"] == ["...", ".#.", "..."]
    assert read["clues"][-1] == [2, 1, 7]


def test_a_statements_sample_output_does_not_become_clues():
    text = "Input: m = 3, n = 4, r = 0, c = 0\nOutput: [[0,3,6,9],[11,8,1,4],[2,5,10,7]]"
    assert puzzle(text) == {"board": ["...."] * 3, "start": [0, 0]}
    assert "The output is left out" in notes(text)


def test_of_several_examples_the_largest_is_read_with_its_own_facts():
    text = """Example 1:\nInput: m = 1, n = 1, r = 0, c = 0\nOutput: [[0]]
Example 2:\nInput: m = 2, n = 3, r = 1, c = 2\nConstraints:\n1 <= m, n <= 5\n0 <= r <= m - 1"""
    assert puzzle(text) == {"board": ["...", "..."], "start": [1, 2]}
    assert "line 4" in notes(text)


@pytest.mark.parametrize(
    ("text", "legend", "expected"),
    [
        ("x.\nxx", {"barrier": "."}, {"board": [".#", ".."]}),
        ("1 0\n1 1", {"open": "1", "barrier": "0"}, {"board": [".#", ".."]}),
        ("0.#\n1..", {"open": "0.", "barrier": "#1"}, {"board": ["..#", "#.."]}),
        ("ab\naa", {"open": "A", "barrier": "B"}, {"board": [".#", ".."]}),
        ("x,\nx,x", {"barrier": " "}, {"board": [".#", ".."]}),
        ("0 1 2\n0 0 0", {"start": "2"}, {"board": [".#.", "..."], "start": [0, 2]}),
        ("0 -1\n-1 1", {"barrier": "-1", "open": "01"}, {"board": [".#", "#."]}),
    ],
)
def test_legends(text, legend, expected):
    assert puzzle(text, **legend) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0,0,0\n0,0\n0,0,0", "Line 2"),
        ("0,0\n0,0,0\n0,0,0", "Line 1"),
        ("Title\n\n....\n....\n...", "Line 5"),
        ("0,0,0\n0,0,0\n0", "Line 3"),
        ("....\n....\n.??.", "Line 3"),
        ("????\n....\n....", "Line 1"),
        ("0,0,0\nsee me\n0,0,0", "Line 2"),
        ("#DIV/0!,0,1\n0,0,0\n0,0,0", "Line 1"),
        ("0,0,0\n#REF!,0,1\n0,0,0", "Line 2"),
        ("0,0,oops\n0,0,0", "Line 1"),
        ("[[0,0],\n[0,0,0],\n[0,0]]", "Line 2"),
        ("\n[[0,0],\n[0,0]", "Line 2"),
        ("[[0]*4 for _ in range(3)]", "Line 1"),
        ("[[0 0 ... 0]\n ...\n [0 0 ... 0]]", "left out"),
        ("0 1 0\n1 0 0\n0 7 0", "Line 3"),
        ("0 0\n0 0.5", "Line 2"),
        ("S..\n..S", "Line 2"),
        (f"4 4\n{DRAWN}", "Line 1"),
        (f"3 4\n{SPACED}0 0 1 0", "Line 1"),
        (f"{MATRIX}\nsource = [3, 0]", "Line 2"),
        (f"{MATRIX}\nsource = [3]", "Line 2"),
        (f"m = 5, n = 5\n{MATRIX}", "Line 1"),
        ("type octile\nheight 2\nwidth 3\nmap\n...\n..\n", "Line 6"),
        ("See you at the club.\nBring 2 boards.", "Line 1"),
        ("Hello\n---\nIt is on 1/2/2026, and/or later.", "Line 1"),
        ("either/or/neither", "Line 1"),
        ("__import__('os').getcwd()", "Line 1"),
        ("[]", "Line 1"),
        ("[[]]", "Line 1"),
        ("", "Line 1"),
    ],
)
def test_what_cannot_be_read_is_named(text, words):
    with pytest.raises(PuzzleError, match=words):
        puzzle(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Maze\n{DRAWN}", "Nothing was taken from line 1"),
        (f"3 4\n{DRAWN}", "Line 1 gives the board's size"),
        (f"a,b,c,d\n{CSV}", "column labels"),
        ("..\n\n..", "line 2"),
        (",x\n,\nx,", "empty rows"),
        ("[[0,-1,-1],[-1,-1,1]]", "“-1” is open"),
        (f"{MATRIX}\n{MATRIX}", "several matrices"),
        (f"{MATRIX} start = [0,0] start = [0,1]", "first value"),
        (f"{MATRIX} start = {{x: 0, y: 1}}", "x as the row"),
        (f"Grüße\n{CSV}".encode("cp1252"), "1252"),
    ],
)
def test_guesses_are_noted(text, words):
    assert words in notes(text)


@pytest.mark.parametrize(
    ("text", "board"),
    [("Maze\n- - -", ["..."]), ("2 2\n,\n,", ["..", ".."]), ("-1\n-1\n#", [".", ".", "#"])],
)
def test_a_board_with_one_mark_or_none(text, board):
    assert puzzle(text)["board"] == board
