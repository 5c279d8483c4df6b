"""A grid of letters or syllables, as a newspaper prints a word tour."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from knightweb.formats.boards.common import Reading
from knightweb.formats.pasted.blocks import Block, Row
from knightweb.formats.pasted.marks import is_number
from knightweb.formats.pasted.rows import aligned
from knightweb.puzzle.board import Board
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.phrases import letters_in
from knightweb.puzzle.rules.words import LONGEST_SYLLABLE, MOST_LETTERS
from knightweb.puzzle.wording import plain_words

LONGEST_TEXT = 40 * MOST_LETTERS
FEWEST_LETTERS, FEWEST_LINES = 7, 3  # as the smallest board with a tour has
LEGEND_SHARE = 0.75  # a board that is drawn with letters is mostly two of them
DIGIT_SHARE = 0.3
PHRASE = re.compile(r"\s*phrase\s*[:=]\s*(.*?)\s*", re.I)
TABLE_RULE = re.compile(r"[\s|:+]*(?:---[\s|:+-]*|[\[\],;]*)")
NOT_SOLID = re.compile(r"\w\w \w\w|[\d,;=:|\t()\[\]{}]")  # words, values or code
ENCLOSING = "\"' []{}"


def _splittings(rows: list[Row]) -> Iterator[Block]:
    """Each way in which the lines may part their cells, the surest first."""
    block = Block(rows)
    texts = [row.text.strip(" ") for row in rows]
    for separator in "\t|;,":
        if all(separator in text for text in texts):
            yield block.holding(_unframed(text, separator).split(separator) for text in texts)
    if any(" " in text for text in texts):
        yield block.holding(text.split() for text in texts)
        yield aligned(block, "")
    if not any(NOT_SOLID.search(text) for text in texts):
        solid = [_characters(row.text.rstrip()) for row in rows]
        longest = max(map(len, solid))
        is_centred = any(line[0] == " " for line in solid)
        yield block.holding(line + [""] * (longest - len(line)) * is_centred for line in solid)


def _unframed(text: str, separator: str) -> str:
    if separator == "|":
        return text.removeprefix("|").removesuffix("|")
    return text.rstrip(",") if text.endswith("],") else text


def _characters(text: str) -> list[str]:
    """With each accent kept on its letter."""
    parts = re.split(r"([\s.#*_·・-])", text)
    return [one for part in parts for one in letters_in(part) or [part] if one]


def _puzzle_of(block: Block) -> Puzzle | None:
    if block.is_ragged or block.width < FEWEST_LINES:
        return None
    cells = [[cell.strip(ENCLOSING) for cell in row.cells] for row in block.rows]
    letters = tuple(
        (row, col, text)
        for row, line in enumerate(cells)
        for col, text in enumerate(line)
        if letters_in(text)
    )
    texts = [text for _, _, text in letters]
    if (
        not FEWEST_LETTERS <= len(texts) <= MOST_LETTERS
        or 2 * len(texts) < len(cells) * block.width
    ):
        return None
    if any(len(text) > LONGEST_SYLLABLE or list(plain_words(text)) != [text] for text in texts):
        return None
    commonest = sum(count for _, count in Counter(texts).most_common(2))
    if commonest > LEGEND_SHARE * len(texts) or sum(map(is_number, texts)) > DIGIT_SHARE * len(
        texts
    ):
        return None
    barriers = np.array([[not letters_in(text) for text in line] for line in cells])
    return Puzzle(Board(barriers), letters=letters, goal="tour")


def read_letters(text: str) -> Reading | None:
    """Every line must be a row, but for one that gives the phrase."""
    if len(text) > LONGEST_TEXT:
        return None
    lines = dict(enumerate(re.sub(r"\],\s*\[", "],\n[", text).split("\n"), 1))
    phrases = {n: found[1] for n, line in lines.items() if (found := PHRASE.fullmatch(line))}
    rows = [
        Row(number, line, ())
        for number, line in lines.items()
        if number not in phrases and not TABLE_RULE.fullmatch(line)
    ]
    if len(rows) < FEWEST_LINES:
        return None
    for puzzle in filter(None, map(_puzzle_of, _splittings(rows))):
        notes = ["Each square has the letter or syllable given, and any other cell is a barrier."]
        notes += [f"Line {number} gives the phrase." for number in phrases][:1]
        phrase = next(iter(phrases.values()), "").strip("\"'")
        return Reading(replace(puzzle, phrase=phrase), "grid of letters", notes)
    return None
