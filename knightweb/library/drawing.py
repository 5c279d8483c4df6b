"""Draw a finding later, without keeping much until then."""

from dataclasses import fields, replace
from typing import Any, ClassVar

from knightweb.formats.notation import PLAIN
from knightweb.formats.scene import Scene
from knightweb.puzzle.board import Board
from knightweb.puzzle.model import Puzzle
from knightweb.service.operations.operation import NO_PUZZLE, Call

BESIDE_BOARD = [field.name for field in fields(Puzzle) if field.name != "board"]


class Drawer:
    """Replies are kept by the thousand, so the board is held as bits, once for a run of calls."""

    _last_bits: ClassVar[bytes] = b""

    def __init__(self, call: Call) -> None:
        bits, last = call.puzzle.board.bits(), Drawer._last_bits
        self._bits = Drawer._last_bits = last if bits == last else bits
        self._shape = call.puzzle.board.shape
        self._rules = {name: getattr(call.puzzle, name) for name in BESIDE_BOARD}
        self._call = replace(call, puzzle=NO_PUZZLE)

    def scene(self, finding: Any) -> Scene | None:
        puzzle = Puzzle(Board.from_bits(*self._shape, self._bits), **self._rules)
        return replace(self._call, puzzle=puzzle).summarize(finding, PLAIN).picture
