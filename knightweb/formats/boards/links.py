"""A knightweb link, alone, in a message or at the end of a move list, or just its code."""

import re

from knightweb.formats.boards.common import Options, Reading
from knightweb.formats.links import codes
from knightweb.formats.links.address import Address

LINK_IN_TEXT = re.compile(r"/(?:p|watch|play)/#?\d[\w-]{4}")
# One row of a board may begin with 1 too, so a code needs a letter that is no mark.
BARE_CODE = re.compile(r"1(?=[\w-]*[^\dxXoOsStTeEkK_-])[\w-]{8,}", re.ASCII)
MOVE_LIST_END = re.compile(r"^# knightweb puzzle /p/([\w-]+)\s*\Z", re.ASCII | re.M)


def _read_move_list(moves: str, code: str, options: Options) -> Reading:
    """The first lists did not name their goal, but only a tour's has every square."""
    puzzle = codes.decode(code, options.settings)
    listed = sum(1 for line in moves.splitlines() if line.strip())
    if puzzle.goal is None and listed == puzzle.board.open_count > 0:
        puzzle = puzzle.asking("tour")
    return Reading(puzzle, "link")


def read_link(text: str, options: Options) -> Reading | None:
    if BARE_CODE.fullmatch(text.strip()):
        return Reading(codes.decode(text.strip(), options.settings), "link")
    if not (links := LINK_IN_TEXT.findall(text)):
        return None
    if len(links) == 1 and (ending := MOVE_LIST_END.search(text)):
        return _read_move_list(text[: ending.start()], ending[1], options)
    puzzle = Address.parse(text.replace("&amp;", "&"), options.settings).puzzle
    if len(set(links)) > 1:
        return Reading(puzzle, "link", ["There are several links. This is the longest."])
    return Reading(puzzle, "link")
