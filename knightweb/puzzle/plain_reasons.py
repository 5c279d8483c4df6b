"""Each reason in a sentence that a child can follow. Its own message is then the proof."""

from typing import NamedTuple

from knightweb.puzzle.verdicts import Reason, Why

# The messages of the other kinds are such a sentence already.
PLAINLY = {
    Why.NO_ORDER: "Whichever star comes first, another ends up out of reach.",
    Why.COLOUR_COUNT: "Every move changes colour, and there are too many squares of one colour.",
    Why.END_COLOUR: "Every move changes colour, so the marked square cannot be an end.",
    Why.CUT_OFF: "The marked part is cut off from the rest.",
    Why.DEAD_ENDS: "The marked squares are dead ends, and a tour cannot stop on them all.",
    Why.BOTTLENECK: "Too much of the board can be reached only through the marked squares.",
    Why.SHORTAGE: "The marked squares do not have enough ways in and out.",
    Why.CLOSED_GROUP: "The marked squares use up their neighbours, and leave no way to the rest.",
    Why.FORCED_LOOP: "The dashed moves have to be made, and they close a loop too soon.",
    Why.FORCED_SPLIT: "The dashed moves have to be made, and they cut off the marked part.",
    Why.FORCED_SHORTAGE: "The dashed moves have to be made, and leave a marked square no way on.",
    Why.CLUE_COLOUR: "Every move changes colour, and a marked number is on the wrong one.",
    Why.TURN_COLOUR: "The colours do not allow a tour that looks the same when it is turned.",
    Why.TURN_CLASH: "The marked squares do not fit a tour that looks the same when it is turned.",
    Why.EXHAUSTED: "Every way has been tried, and none works.",
}


class Explanation(NamedTuple):
    sentence: str
    proof: str = ""


def explain(reason: Reason) -> Explanation:
    plain = PLAINLY.get(reason.kind)
    return Explanation(plain, reason.message) if plain else Explanation(reason.message)
