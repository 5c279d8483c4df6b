"""A grid of letters or syllables, as a newspaper prints a word tour."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, product

import numpy as np

from knightweb.formats.boards.common import Options, Reading
from knightweb.formats.notation import CHESS_NAME
from knightweb.formats.pasted.blocks import Block, Row
from knightweb.formats.pasted.labels import counts
from knightweb.formats.pasted.marks import USUAL, is_number
from knightweb.formats.pasted.rows import aligned
from knightweb.formats.pasted.wrapping import FENCE
from knightweb.puzzle.board import Board
from knightweb.puzzle.model import Puzzle
from knightweb.puzzle.phrases import characters_in, letters_in
from knightweb.puzzle.rules.enemies import PIECES
from knightweb.puzzle.rules.words import MOST_LETTERS, fits_a_square

Cells = list[list[str]]

LONGEST_TEXT = 40 * MOST_LETTERS
FEWEST_LETTERS, FEWEST_LINES = 7, 3  # as the smallest board with a tour has
MOST_CAPTIONS = 2  # lines above the grid, and as many below
LEGEND_SHARE = 0.75  # a board that is drawn with letters is mostly two of them
MARK_SHARE, DIGIT_SHARE = 0.5, 0.3
PHRASE = re.compile(r"\s*phrase\s*[:=]\s*(.*?)\s*", re.I)
TABLE_RULE = re.compile(r"[\s|:+]*(?:---[\s|:+-]*|[\[\],;]*)")
NOT_SOLID = re.compile(r"\w\w \w\w|[\d,;=:|\t()\[\]{}?!]")  # words, values or code
ENCLOSING = "\"' []{}"
NOTE = "Each square has the letter or syllable given, and any other cell is a barrier."


def _splittings(rows: list[Row]) -> Iterator[Cells]:
    """Each way in which the lines may part their cells, the surest first."""
    texts = [row.text.strip(" ") for row in rows]
    if all("\t" in text for text in texts):
        yield _padded(text.split("\t") for text in texts)
    for separator in "|;,":
        if all(separator in text for text in texts):
            yield [_unframed(text, separator).split(separator) for text in texts]
    if any(" " in text for text in texts):
        yield [list(row.cells) for row in aligned(Block(rows), "").rows]
        yield [text.split() for text in texts]
    if not any(NOT_SOLID.search(text) for text in texts):
        solid = [characters_in(row.text.rstrip()) for row in rows]
        yield _padded(solid) if any(line[0] == " " for line in solid) else solid


def _padded(lines: Iterable[list[str]]) -> Cells:
    """The blanks that end a line are often trimmed."""
    cells = list(lines)
    width = max(map(len, cells))
    return [line + [""] * (width - len(line)) for line in cells]


def _unframed(text: str, separator: str) -> str:
    if separator == "|":
        return text.removeprefix("|").removesuffix("|")
    return text.rstrip(",") if text.endswith("],") else text


def _unlabelled(cells: Cells) -> Cells:
    """Letters alone are labels only on both sides, since a row may well read "a b c"."""
    for rest, heading in ((cells[1:], cells[0]), (cells[:-1], cells[-1]), (cells, [])):
        labels = [line[0].casefold() for line in rest]
        has_heading = counts([cell.casefold() for cell in heading if cell], FEWEST_LINES)
        if counts(labels, FEWEST_LINES) and (has_heading if heading else is_number(labels[0])):
            return [line[1:] for line in rest]
    return cells


def _is_mark(text: str) -> bool:
    """Such as boards and routes are written with. Most single letters are as likely in a word."""
    return text in ("o", "x") or (
        len(text) > 1 and (text in USUAL or bool(CHESS_NAME.fullmatch(text)))
    )


def _are_letters(texts: list[str]) -> bool:
    commonest = sum(count for _, count in Counter(texts).most_common(2))
    return (
        FEWEST_LETTERS <= len(texts) <= MOST_LETTERS
        and commonest <= LEGEND_SHARE * len(texts)
        and all(map(fits_a_square, texts))
        and not {text.casefold() for text in texts} <= set(PIECES)
        and sum(_is_mark(text.casefold()) for text in texts) <= MARK_SHARE * len(texts)
        and sum(map(is_number, texts)) <= DIGIT_SHARE * len(texts)
    )


def _puzzle_of(split: Cells) -> Puzzle | None:
    cells = _unlabelled([[cell.strip(ENCLOSING) for cell in line] or [""] for line in split])
    if len(set(map(len, cells))) > 1 or len(cells[0]) < FEWEST_LINES:
        return None
    written = set(filter(letters_in, set(chain(*cells))))
    texts = [text for text in chain(*cells) if text in written]
    if 2 * len(texts) < len(cells) * len(cells[0]) or not _are_letters(texts):
        return None
    barriers = np.array([[text not in written for text in line] for line in cells])
    letters = tuple((row, col, cells[row][col]) for row, col in np.argwhere(~barriers).tolist())
    return Puzzle(Board(barriers), letters=letters, goal="tour")


def _is_caption(row: Row, puzzle: Puzzle) -> bool:
    """A title or a question has a longer word than any square, and is no row that is too short."""
    longest = max(len(text) for _, _, text in puzzle.letters)
    words = re.findall(r"\w+", row.text)
    return max(map(len, words), default=0) > longest and (
        len(words) > 1 or len(words[0]) > puzzle.board.cols + 1 or row.text[-1] in ",;\t"
    )


def _has_title_row(puzzle: Puzzle) -> bool:
    """A spreadsheet pads its title to the grid's width. A syllable is not so much the longest."""
    (_, col, title), (next_row, _, _) = puzzle.letters[:2]
    longest = max(len(text) for _, _, text in puzzle.letters[1:])
    return col == 0 < next_row and len(title) > 2 * longest + 1


def most_letters_in(text: str) -> float:
    """A quick bound on the open squares of what `read_letters` could find."""
    letters = sum(map(len, re.findall(r"[^\W\d_]+", text[:LONGEST_TEXT])))
    return min(letters / (1 - DIGIT_SHARE), MOST_LETTERS)


def read_letters(text: str, options: Options) -> Reading | None:
    """Every line must be a row, but for a caption or two and one that gives the phrase."""
    if options.legend or len(text) > LONGEST_TEXT:
        return None
    lines = dict(enumerate(re.sub(r"\],\s*\[", "],\n[", text).split("\n"), 1))
    phrases = {n: found[1] for n, line in lines.items() if (found := PHRASE.fullmatch(line))}
    rows = [
        Row(number, line, ())
        for number, line in lines.items()
        if number not in phrases and not TABLE_RULE.fullmatch(line.replace(FENCE, ""))
    ]
    for above, below in sorted(product(range(MOST_CAPTIONS + 1), repeat=2), key=sum):
        end = len(rows) - below
        if end - above < FEWEST_LINES:
            continue
        captions = rows[:above] + rows[end:]
        for puzzle in filter(None, map(_puzzle_of, _splittings(rows[above:end]))):
            if all(_is_caption(row, puzzle) for row in captions) and not _has_title_row(puzzle):
                notes = [NOTE, *[f"Line {number} gives the phrase." for number in phrases][:1]]
                phrase = next(iter(phrases.values()), "").strip("\"'")
                read = frozenset(lines) - {row.line for row in captions}
                return Reading(replace(puzzle, phrase=phrase), "grid of letters", notes, lines=read)
    return None
