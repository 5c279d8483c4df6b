"""What is written beside a board: `source = [2, 0]`, `m = 3, n = 4` and the like."""

import re
from dataclasses import dataclass, field, replace

from knightweb.formats.notation import chess_square
from knightweb.formats.readers.common import blanked, fault, line_at
from knightweb.puzzle.board import Board, Square, as_squares
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.leaper import Leaper
from knightweb.puzzle.model import Puzzle

NAMES = {
    name: fact
    for fact, names in {
        "start": "source start src",
        "target": "destination target dest end goal",
        "leaper": "leaper",
        "rows": "m rows height",
        "cols": "n cols columns width",
        "r": "r",
        "c": "c",
        "closed": "closed",
        "barriers": "barriers",
        "clues": "clues",
    }.items()
    for name in names.split()
}
TAKEN = "(read)"
INTEGER = r"-?[0-9]{1,9}"
AXIS = r"""(?:["']?(?:x|y|row|col)["']?\s*[:=]\s*)?"""
TWO = rf"{AXIS}{INTEGER}[\s,;]+{AXIS}{INTEGER}"
PAIR = (
    rf"(?:new\s+)?(?:\w{{1,10}}\s*(?:\[\])?\s*)?[\[({{]\s*{TWO}\s*[\])}}]|{INTEGER}[ ,]+{INTEGER}"
)
VALUES = {
    "start": rf"""{PAIR}|["']?[a-z]{{1,2}}[0-9]{{1,4}}\b["']?""",
    "leaper": PAIR,
    "closed": r"true|false|yes|no|0|1",
    "barriers": r"\[(?:\s*\[[^\[\]]*\]\s*,?)*+\s*\]",
}
VALUES |= {"target": VALUES["start"], "clues": VALUES["barriers"]}
ASSIGNMENT = re.compile(rf"""["']?\b({"|".join(NAMES)})["']?\s*[=:]\s*""", re.I)


@dataclass
class Facts:
    values: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def numbers(self, fact: str) -> list[int]:
        return [int(number) for number in re.findall(INTEGER, self.values.get(fact, ""))]

    @property
    def size(self) -> Square | None:
        """LeetCode's m by n; n alone is a square board."""
        rows, cols = self.numbers("rows"), self.numbers("cols")
        return ((rows or cols)[0], cols[0]) if cols else None

    def _square(self, fact: str, board: Board) -> Square | None:
        if fact == "start" and fact not in self.values and {"r", "c"} <= set(self.values):
            square, line = (self.numbers("r")[0], self.numbers("c")[0]), self.lines["r"]
        elif fact in self.values:
            named = chess_square(self.values[fact].strip("\"'"), board.rows)
            square, line = (
                named or (self.numbers(fact)[-2], self.numbers(fact)[-1]),
                self.lines[fact],
            )
        else:
            return None
        if not board.holds(square):
            size = f"{board.rows}×{board.cols}"
            raise fault(line, f"the {fact} {square} is off the {size} board, counting from 0.")
        return square

    def _tuples(self, fact: str, width: int, board: Board) -> list[tuple[int, ...]]:
        numbers = self.numbers(fact)
        tuples = [tuple(numbers[i : i + width]) for i in range(0, len(numbers), width)]
        if len(numbers) % width or not all(board.holds((t[0], t[1])) for t in tuples):
            raise fault(self.lines[fact], f"the {fact} are not all squares of the board.")
        return tuples

    def applied(self, puzzle: Puzzle) -> Puzzle:
        board = puzzle.board
        if "rows" in self.values and self.size not in (None, board.shape):
            found = f"{board.rows}×{board.cols}"
            raise fault(self.lines["rows"], f"this size does not fit the board, which is {found}.")
        given = tuple((row, col, step) for row, col, step in self._tuples("clues", 3, board))
        try:
            return replace(
                puzzle,
                board=board.painted(as_squares(self._tuples("barriers", 2, board)), barrier=True),
                start=self._square("start", board) or puzzle.start,
                target=self._square("target", board) or puzzle.target,
                leaper=Leaper.of(*self.numbers("leaper")[-2:] or (1, 2)),
                closed=self.values.get("closed", "").lower() in ("true", "yes", "1"),
                clues=given or puzzle.clues,
            )
        except PuzzleError as error:
            if error.field not in self.lines:
                raise
            raise fault(self.lines[error.field], error.message) from None


def take_facts(text: str) -> tuple[Facts, str]:
    """The first value given for each fact, and the text without any of them."""
    facts, kept, position = Facts(), [], 0
    for match in ASSIGNMENT.finditer(text) if "=" in text or ":" in text else ():
        fact = NAMES[match[1].lower()]
        value = re.compile(VALUES.get(fact, INTEGER + r"\b"), re.I).match(text, match.end())
        if value is None or match.start() < position:
            continue
        if fact not in facts.values:
            facts.values[fact], facts.lines[fact] = value[0], line_at(text, match.start())
        # The word left behind keeps the rest of the line from passing for a row of the board.
        kept += [text[position : match.start()], TAKEN, blanked(text[match.start() : value.end()])]
        position = value.end()
    return facts, "".join([*kept, text[position:]])
