"""The words and buttons that go with a scene."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from knightweb.formats.notation import Notation
from knightweb.formats.scene import Tint
from knightweb.formats.writers.tables import Table
from knightweb.puzzle.board import Squares

Tone = Literal["info", "working", "found", "impossible", "undecided", "won", "helped"]

MOST_MOVES_LISTED = 20_000


class Action(NamedTuple):
    """A button that sends commands, asks the server something, or leads somewhere."""

    label: str
    command: str = ""  # several are a line each
    ask: Mapping[str, str] | None = None
    again: Mapping[str, str] | None = None  # what was last asked, with these changes
    link: str = ""
    opens: str = ""  # a dialog


@dataclass(frozen=True)
class Banner:
    tone: Tone
    headline: str
    detail: str = ""
    actions: Sequence[Action] = ()
    legend: Sequence[tuple[Tint, str]] = ()
    moves: str = ""
    postscript: str = ""
    fixes: Sequence[Action] = ()  # each gives the puzzle a tour
    table: Table = ()
    table_file: str = ""  # the address from which the table is saved


def listed_moves(route: Squares, notation: Notation) -> str:
    """For the Copy moves button."""
    return notation.route(route) if len(route) <= MOST_MOVES_LISTED else ""
