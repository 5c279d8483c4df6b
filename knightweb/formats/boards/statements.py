"""What a problem statement says in words: its examples, its board, and what it asks."""

import re
from collections.abc import Iterator
from itertools import islice

from knightweb.formats.pasted.blocks import line_at
from knightweb.formats.pasted.facts import PAIR, Fact
from knightweb.puzzle.errors import PuzzleError

MOST_EXAMPLES = 8  # each costs a reading
LONGEST = 20_000  # characters that are searched for words
HEADINGS = (r"example|样例|示例", r"(?:sample )?input|输入")
OUTPUT = re.compile(r"(?:\boutput|输出)(?:[ \t*]*+:|[ \t\d#*]*+$)", re.I | re.M)
SIZE = re.compile(r"(?<![\w.])([1-9]\d{0,6}) ?(?:[x×*]|-?by-?) ?([1-9]\d{0,6})(?![\w(])", re.I)
SOLE_INPUT = re.compile(r"\binput:?\s++([1-9]\d{0,3})\s*+(?:sample )?\Z", re.I)
_SQUARE = rf"(?:{PAIR}|\b[a-h][1-8])"
SQUARE = re.compile(_SQUARE)
_BEFORE = r"(?:^[^\w\n]*?|\binput:\s*+|\bfrom [a-z ]{0,20}?|\w\(['\"]?)"
_BETWEEN = r"(?:[-\s,>→'\"]*+|,? to [a-z ]{0,20}?)"
TWO_SQUARES = re.compile(  # and no third, which would make them a route
    rf"{_BEFORE}({_SQUARE}){_BETWEEN}({_SQUARE})(?![- ,>→]{{0,4}}+{_SQUARE}|\w)", re.I | re.M
)
# Problems that look like ours and are not: the sign of each, and its name.
OTHER_PROBLEMS = {
    "a Moving AI scenario file. Import the map that it names": r"\Aversion [\d.]++\s[^\n]+\.map\s",
    "about a probability, which knightweb does not work out": (
        r"\bprobabilit|概率|\bk ?= ?\d++, ?r(?:ow)? ?="
    ),
    "about an infinite board. Give a board with a size": (
        r"\b(?:infinite|unbounded|endless)\W++(?:\w++\W++){0,2}?(?:chess|board|grid|plane)|无限"
        r"|\A\W*+(?:input\W++)?x ?= ?-?\d++, ?y ?="
    ),
    "about counting a keypad's numbers, not a route": r"\b(?:phone|dial) ?(?:key)?pad|\bdialer",
    "about placing pieces, not a route": r"\b(?:n|eight|8)[- ]queens|\bno two (?:knights|queens)",
}


def examples(text: str) -> list[str]:
    """The worked examples, if there are several. Each keeps its line numbers."""
    for words in HEADINGS:
        heading = re.compile(rf"^[ \t#*]*+(?:{words}) ?#?\d{{0,2}}[ \t*]*+(?::|$)", re.I | re.M)
        starts = [m.start() for m in islice(heading.finditer(text[:LONGEST]), MOST_EXAMPLES + 1)]
        if len(starts) > 1:
            spans = list(zip(starts, [*starts[1:], len(text)], strict=True))[:MOST_EXAMPLES]
            return ["\n" * text.count("\n", 0, start) + text[start:end] for start, end in spans]
    return []


def before_output(text: str) -> str:
    """Up to the last caption "Output", since an earlier one may only describe the format."""
    captions = list(OUTPUT.finditer(text[:LONGEST]))
    return text[: captions[-1].start()] if captions else text


def sole_input(question: str) -> str:
    """Where an example's input is one number, that alone, on its own line."""
    side = SOLE_INPUT.search(question[:LONGEST])
    return "\n" * (line_at(question, side.start(1)) - 1) + f"n = {side[1]}" if side else question


def size_in_words(example: str, statement: str) -> Iterator[Fact]:
    """Such as "on an 8x8 board"."""
    if size := SIZE.search(example[:LONGEST]) or SIZE.search(statement[:LONGEST]):
        yield Fact("size", f"{size[1]} {size[2]}", line_at(size.string, size.start()))


def ends_in_words(text: str) -> Iterator[Fact]:
    """Such as "from b1 to g7"."""
    if ends := TWO_SQUARES.search(text[:LONGEST]):
        yield Fact("start", ends[1], line_at(text, ends.start(1)))
        yield Fact("target", ends[2], line_at(text, ends.start(2)))


def refuse_other_problems(text: str) -> None:
    for name, sign in OTHER_PROBLEMS.items():
        if re.search(sign, text[:LONGEST].lstrip(), re.I):
            raise PuzzleError(f"This is {name}.", "file")
