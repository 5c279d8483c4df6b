"""Workbooks, pictures, positions, links and saved files."""

import io
import json
import zipfile
from pathlib import Path

import networkx
import numpy as np
import openpyxl
import pytest
from openpyxl.styles import Color, PatternFill
from PIL import Image, ImageDraw

import knightweb
from knightweb.formats.boards import read_puzzle
from knightweb.formats.boards.common import Options
from knightweb.puzzle.errors import PuzzleError, TooLarge
from knightweb.service.answer_files import texts_of
from knightweb.settings import DEFAULTS, Settings
from knightweb.solvers.budget import Budget

BOARD = ["..#.", "#...", "...."]
BITS = [[int(mark == "#") for mark in row] for row in BOARD]
FEN = "8/8/8/3r4/8/8/P7/6N1"


def puzzle(data):
    return knightweb.read(data)["puzzle"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def picture(format="PNG", scale=1, mode="L", dark=0, light=255):
    image = Image.new(mode, (4, 3))
    for row, bits in enumerate(BITS):
        for col, bit in enumerate(bits):
            image.putpixel((col, row), dark if bit else light)
    image = image.resize((4 * scale, 3 * scale), Image.Resampling.NEAREST)
    image.save(file := io.BytesIO(), format)
    return file.getvalue()


@pytest.mark.parametrize(
    "sheets",
    [
        {"a": BITS},
        {"a": [[bool(bit) for bit in row] for row in BITS]},
        {"a": [[], [None, "Homework"], [], *([None, None, *row] for row in BITS)]},
        {"a": [[None, *"ABCD"], *([n, *row] for n, row in enumerate(BITS, 1))]},
        {"a": [[], [None, None, *"ABCD"], [None, 1, None, None, "x"], [None, 2, "x"], [None, 3]]},
        {"a": [*BITS, [], ["Total", 2]]},
        {"cover": [["Notes"], ["Exported on Friday"], [1]], "empty": [], "board": BITS},
        {"board": BITS, "other": [[0] * 5] * 5},
    ],
)
def test_workbooks(sheets):
    assert puzzle(workbook(**sheets)) == {"board": BOARD}


@pytest.mark.parametrize(
    ("name", "expected", "note"),
    [
        ("merged", {"board": ["....", "###.", "...#", "...#"]}, "This is the sheet"),
        ("filled", {"board": BOARD, "start": [2, 0], "target": [0, 3]}, "dark cells"),
        ("chequered", {"board": ["....", ".#..", "....", "...."], "start": [0, 0]}, "dark cells"),
        ("at-b2", {"board": [*BOARD, "...."]}, "empty rows"),
        ("formulas", {"board": BOARD}, "“1” is a barrier"),
    ],
)
def test_workbooks_saved_by_libreoffice(name, expected, note):
    reply = knightweb.read((Path(__file__).parent / "workbooks" / f"{name}.xlsx").read_bytes())
    assert reply["puzzle"] == expected
    assert note in " ".join(reply["notes"])


def styled(rows, fills=(), merges=()):
    book = openpyxl.load_workbook(io.BytesIO(workbook(a=rows)))
    for cell, colour in dict(fills).items():
        book.active[cell].fill = PatternFill("solid", fgColor=colour)
    for cells in merges:
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


ZEROS = [[0] * 4] * 3
CHEQUER = dict.fromkeys(["A1", "C1", "B2", "D2", "A3", "C3"], "444444")


@pytest.mark.parametrize(
    ("data", "board"),
    [
        (styled(ZEROS, {"C1": "000000", "A2": Color(theme=1), "B2": "FFFF99"}), BOARD),
        (styled(ZEROS, {"C1": Color(indexed=8), "A2": Color(theme=0, tint=-0.5)}), BOARD),
        (styled(BITS, {"D3": "000000"}), BOARD),
        (styled(ZEROS, CHEQUER), ["...."] * 3),
        (styled([["Maze"], *BITS], {"A1": "000000"}, ["A1:D1"]), BOARD),
        (
            styled([["x", None, None], [None, None, "x"]], merges=["A1:B1", "C2:C3"]),
            ["##.", "..#", "..#"],
        ),
        (styled([[], [None, "x"], [None, None, None, "x"]]), ["#..", "..#"]),
    ],
    ids=range(7),
)
def test_fills_and_merged_cells(data, board):
    assert puzzle(data) == {"board": board}


def test_a_formula_with_no_saved_value_is_refused_by_name():
    with pytest.raises(PuzzleError, match="formula in B2 has no saved value"):
        puzzle(workbook(a=[[0, 0, 0], [0, "=1", 0]]))
    assert puzzle(workbook(a=[*BITS, [], ["Total", "=SUM(A1:D3)"]])) == {"board": BOARD}


def test_a_workbook_fault_names_its_sheet_and_row():
    with pytest.raises(PuzzleError, match=r"Sheet “mine”. Line 3"):
        puzzle(workbook(cover=[["Hello"]], mine=[[], [0, 0, 0], [0, "?", 0]]))


def test_a_workbook_that_unpacks_too_far_is_refused():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(2 << 20))
    with pytest.raises(TooLarge):
        read_puzzle(file.getvalue(), Options(settings=Settings(unpacked_mb=1)))


@pytest.mark.parametrize(
    "data",
    [
        *(picture(format) for format in ("PNG", "GIF", "BMP", "TIFF")),
        picture(mode="1", light=1),
        picture(mode="I;16", dark=2000, light=60000),
        picture(light=1),
        picture(mode="I;16", dark=100, light=4095),
        picture(dark=150, light=250),
        picture(mode="RGB", dark=(0, 0, 160), light=(255, 255, 200)),
        picture(mode="RGBA", dark=(0, 0, 0, 255), light=(0, 0, 0, 0)),
    ],
    ids=range(11),
)
def test_a_tiny_picture_is_a_pixel_to_a_square(data):
    assert puzzle(data) == {"board": BOARD}


@pytest.mark.parametrize("margin", [100, 107, 120])
@pytest.mark.parametrize("ink", [0, 255])
def test_a_thin_outline_is_kept_and_closed(margin, ink):
    image = Image.new("L", (800, 800), 255 - ink)
    ImageDraw.Draw(image).ellipse((margin, margin, 800 - margin, 800 - margin), None, ink, 10)
    image.save(file := io.BytesIO(), "PNG")
    line = read_puzzle(file.getvalue(), Options()).puzzle.board.barriers == (ink == 0)
    blank = networkx.grid_2d_graph(32, 32).subgraph(map(tuple, np.argwhere(~line).tolist()))
    assert not networkx.has_path(blank, (0, 0), (16, 16))
    assert line.sum() < 140


def test_the_ruling_of_a_drawn_board_is_no_barrier():
    image = Image.open(io.BytesIO(picture(scale=50)))
    for at in range(0, 201, 50):
        ImageDraw.Draw(image).line((at, 0, at, 150), 0, 4)
        ImageDraw.Draw(image).line((0, at, 200, at), 0, 4)
    image.save(file := io.BytesIO(), "PNG")
    assert read_puzzle(file.getvalue(), Options(side=4)).puzzle.board.strings() == BOARD


def test_an_empty_file_is_called_that():
    with pytest.raises(PuzzleError, match="empty"):
        puzzle(b"")


def test_a_large_picture_is_scaled():
    data = picture("JPEG", scale=50)
    assert read_puzzle(data, Options(side=4)).puzzle.board.strings() == BOARD
    assert read_puzzle(data, Options()).puzzle.board.shape == (24, 32)


@pytest.mark.parametrize(
    "data", [picture()[:40], workbook(a=BITS)[:300], bytes(range(9)) * 9], ids=range(3)
)
def test_damaged_files(data):
    with pytest.raises(PuzzleError):
        puzzle(data)


@pytest.mark.parametrize(
    "text",
    [
        FEN,
        f"{FEN} b KQ - 3 20",
        f'[Date "1/2/2026"]\n[FEN "{FEN} w - - 0 1"]',
        f"https://chess.example/editor/{FEN}_w_-_-_0_1",
        f"https://chess.example/?fen={FEN.replace('/', '%2F')}%20w",
        FEN.replace("8", "11111111"),
    ],
)
def test_fen(text):
    board = ["." * 8] * 8
    board[3], board[6] = "...#....", "#......."
    assert puzzle(text) == {"board": board, "start": [7, 6]}


def test_fen_of_other_sizes():
    assert puzzle("2p1/p3/N3") == {"board": BOARD, "start": [2, 0]}
    assert puzzle("12/N11/11p w")["board"][2] == "." * 11 + "#"


def test_black_pieces_can_be_enemies():
    board = ["." * 8] * 6 + ["#.......", "." * 8]
    expected = {"board": board, "start": [7, 6], "enemies": [[3, 3, "r"]]}
    assert knightweb.read(FEN, enemies=True)["puzzle"] == expected


def test_attacked_squares_can_be_blocked():
    board = read_puzzle(FEN.encode(), Options(attacks=True)).puzzle.board
    assert board.strings()[2:5] == ["...#....", "########", "...#...."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FEN.replace("3r4", "3r3"), "rank 5"),
        (FEN.replace("r", "z"), "rank 5"),
        (FEN[2:], "7 ranks"),
    ],
)
def test_bad_fen(text, words):
    with pytest.raises(PuzzleError, match=words):
        puzzle(text)


@pytest.mark.parametrize("round_it", ["{}", "Try {}.", "[this]({})", "<{}>", '<a href="{}">it</a>'])
def test_links(round_it):
    fields = {"board": BOARD, "start": [2, 0], "leaper": [1, 3]}
    assert puzzle(round_it.format(knightweb.link(**fields)["url"])) == fields


def test_a_cut_link_is_refused():
    with pytest.raises(PuzzleError, match="damaged"):
        puzzle(knightweb.link(board=BOARD)["url"][:-2])


def test_saved_files():
    fields = {"board": BOARD, "closed": True, "title": "“Ｑ” — start = [0, 0]"}
    text = json.dumps({"format": "knightweb", "version": 1, "puzzle": fields}, ensure_ascii=False)
    assert puzzle(text) == fields
    with pytest.raises(PuzzleError, match="newer"):
        puzzle(text.replace('"version": 1', '"version": 2'))
    with pytest.raises(PuzzleError, match="cut off"):
        puzzle(text[:-5])


def test_a_white_logo_on_nothing_is_its_shape():
    logo, file = Image.new("RGBA", (3, 2), (255, 255, 255, 0)), io.BytesIO()
    logo.putpixel((1, 0), (255, 255, 255, 255))
    logo.save(file, "PNG")
    assert knightweb.read(file.getvalue())["puzzle"]["board"] == [".#.", "..."]


def test_a_workbook_has_its_own_palette_and_can_be_an_answer():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book._colors = ["FFFFFFFF", "FF000000"] * 32
    for col, colour in enumerate([0, 1, 65], 1):
        for row in (1, 2):
            fill = openpyxl.styles.PatternFill("solid", openpyxl.styles.Color(indexed=colour))
            book.active.cell(row, col, ".").fill = fill
    book.save(file)
    assert knightweb.read(file.getvalue())["puzzle"]["board"] == [".#.", ".#."]
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [[0, 3, 6, 9], [11, 8, 1, 4], [2, 5, 10, 7]]:
        book.active.append(row)
    book.save(file)
    texts = texts_of([("a.xlsx", file.getvalue()), ("b.pdf", b"%PDF-1.4\n\0")], DEFAULTS, Budget())
    right, refused = knightweb.check(size=[3, 4], kind="tour", answer=texts)["answers"]
    assert right["valid"] and "PDF" in refused["message"]
