"""Answers whose form is known, because the person has said how they are written."""

import re
from typing import Literal

import numpy as np

from knightweb.formats.answers.claims import Answer, Doubt, Length, Route
from knightweb.formats.answers.matrices import numbering_in
from knightweb.formats.pasted.blocks import Block, Row
from knightweb.formats.pasted.decoding import tidy
from knightweb.puzzle.board import as_squares
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.wording import many

Form = Literal["length", "pairs", "places", "matrix"]
FORM_WORDS: dict[Form, str] = {
    "length": "One number: the moves, or -1 for none",
    "pairs": "A row and a column for each square",
    "places": "Squares numbered row by row",
    "matrix": "Each square's step, row by row",
}
NUMBER = re.compile(r"(?<![\w)])-\d{1,9}|\d{1,9}")


def read_as(form: Form, raw: str, puzzle: Puzzle, base: int | None) -> Answer:
    """From the text's numbers alone, whatever is between them."""
    text, board = tidy(raw), puzzle.board
    found, last = NUMBER.findall(text), text.count("\n") + 1
    numbers = np.array(found, np.int64)
    route: Route | None = None
    if form == "length" and len(found) == 1:
        line = text.count("\n", 0, text.index(found[0])) + 1
        return Answer(lengths=[Length(int(found[0]), line, found[0])])
    if form == "pairs" and found and len(found) % 2 == 0:
        route = Route(as_squares(numbers - (base or 0)), last_line=last, base=base or 0)
    elif form == "places" and found:
        places = board.squares_at(numbers - (base or 0))
        route = Route(places, f"squares numbered row by row from {base or 0}", last_line=last)
    elif form == "matrix" and len(found) == board.size:
        tops = range(0, board.size, board.cols)
        rows = [Row(last if top else 1, "", found[top : top + board.cols]) for top in tops]
        route = numbering_in(Block(rows), puzzle)
    if route:
        return Answer(route)
    return Answer(doubts=[Doubt(1, f"{many(len(found), 'number')} cannot be read in that way.")])
