"""The rules, a module to each, and which goal has which. docs/extending.md shows how to add one."""

from knightweb.puzzle.rules.closed import Closed
from knightweb.puzzle.rules.clues import Clues
from knightweb.puzzle.rules.ends import Markers, TourEnds
from knightweb.puzzle.rules.enemies import Enemies, EnemiesAsBarriers
from knightweb.puzzle.rules.once import EverySquareOnce
from knightweb.puzzle.rules.rule import Field, Rule, Shape
from knightweb.puzzle.rules.stars import Stars
from knightweb.puzzle.rules.symmetry import Symmetry
from knightweb.puzzle.rules.words import Words

# In the order in which they are told to a player, and blamed for a fault.
RULES_OF: dict[str, tuple[Rule, ...]] = {
    "path": (Stars(), Markers(), Enemies()),
    "tour": (
        EverySquareOnce(),
        Clues(),
        TourEnds(),
        Closed(),
        Symmetry(),
        Words(),
        EnemiesAsBarriers(),
    ),
}
RULES = tuple(dict.fromkeys(rule for rules in RULES_OF.values() for rule in rules))

GOAL = Field(
    "goal", 9, Shape.CHOICE, "the goal", "'path' or 'tour': what a link asks", tuple(RULES_OF)
)
RULE_FIELDS = tuple(field for rule in RULES for field in rule.fields)
FIELDS = (*RULE_FIELDS, GOAL)
