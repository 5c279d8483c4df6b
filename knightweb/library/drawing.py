"""Draw a finding later, without keeping much until then."""

from dataclasses import replace
from typing import Any, ClassVar

from knightweb.formats.notation import PLAIN
from knightweb.formats.scene import Scene
from knightweb.puzzle.board import NO_BOARD, Board
from knightweb.service.operations.operation import Call


class Drawer:
    """Replies are kept by the thousand, so the board is held as bits, once for a run of calls."""

    _last_bits: ClassVar[bytes] = b""

    def __init__(self, call: Call) -> None:
        bits, last = call.puzzle.board.bits(), Drawer._last_bits
        self._bits = Drawer._last_bits = last if bits == last else bits
        self._shape = call.puzzle.board.shape
        self._call = replace(call, puzzle=replace(call.puzzle, board=NO_BOARD))

    def scene(self, finding: Any) -> Scene | None:
        puzzle = replace(self._call.puzzle, board=Board.from_bits(*self._shape, self._bits))
        return replace(self._call, puzzle=puzzle).summarize(finding, PLAIN).picture
