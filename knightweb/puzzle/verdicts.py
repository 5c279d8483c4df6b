"""What a search concludes: a route, or the reason there is none."""

from dataclasses import dataclass, field
from enum import StrEnum

from knightweb.puzzle.board import Squares, as_squares


class Why(StrEnum):
    """The stable names of the reasons; docs/reasons.md explains each."""

    ON_BARRIER = "on_barrier"
    UNREACHABLE = "unreachable"
    GUARDED = "guarded"
    NO_ORDER = "no_order"
    OVER_PAR = "over_par"
    ILLEGAL_MOVE = "illegal_move"
    TOO_SMALL = "too_small"
    ENDS_CLASH = "ends_clash"
    COLOUR_COUNT = "colour_count"
    END_COLOUR = "end_colour"
    CUT_OFF = "cut_off"
    DEAD_ENDS = "dead_ends"
    BOTTLENECK = "bottleneck"
    SHORTAGE = "shortage"
    CLOSED_GROUP = "closed_group"
    FORCED_LOOP = "forced_loop"
    FORCED_SPLIT = "forced_split"
    FORCED_SHORTAGE = "forced_shortage"
    CLUE_CLASH = "clue_clash"
    CLUE_DISTANCE = "clue_distance"
    CLUE_COLOUR = "clue_colour"
    LETTER_COUNT = "letter_count"
    NOT_SPELT = "not_spelt"
    ASYMMETRY = "asymmetry"
    TURN_COLOUR = "turn_colour"
    TURN_CLASH = "turn_clash"
    NO_LOOP = "no_loop"
    EXHAUSTED = "exhausted"


@dataclass(frozen=True, eq=False)
class Reason:
    kind: Why
    message: str
    squares: Squares = field(default_factory=lambda: as_squares([]))
    # Moves that any tour would have to make, as pairs of lines: from, then to.
    forced: Squares = field(default_factory=lambda: as_squares([]))


# The third outcome, undecided, is an exception, so it cannot be mistaken for either.
Verdict = Squares | Reason

NOTHING_LEFT = Reason(
    Why.EXHAUSTED, "No short argument applies, but a complete search rules out every tour."
)
