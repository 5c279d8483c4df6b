"""What making a puzzle changed of the one that the setter had drawn."""

from typing import get_args

from knightweb.puzzle.model import GoalName, Puzzle
from knightweb.puzzle.rules import RULE_FIELDS
from knightweb.puzzle.rules.rule import Field, Shape
from knightweb.puzzle.wording import listed, many

NOT_ON_SQUARES = (Shape.FLAG, Shape.CHOICE)


def _dropped(drawn: Puzzle, made: Puzzle) -> list[Field]:
    """The rules that either goal would have kept to."""
    questions = [drawn.asking(goal).in_force for goal in get_args(GoalName)]
    return [
        field
        for field in RULE_FIELDS
        if field.binds
        and any(field.is_set(question) for question in questions)
        and getattr(made, field.name) != getattr(drawn, field.name)
    ]


def changes_made(drawn: Puzzle, made: Puzzle, on_drawn_board: bool) -> list[str]:
    """As sentences. Whoever asks for a new board expects to lose what stood on the old one."""
    dropped, squares = _dropped(drawn, made), drawn.board.open_count
    if not on_drawn_board:
        dropped = [field for field in dropped if field.shape in NOT_ON_SQUARES]
        squares = made.board.open_count if made.phrase else made.board.size
    sentences = []
    if added := squares - made.board.open_count:
        sentences.append(f"Added {many(added, 'barrier')}.")
    if dropped:
        sentences.append(f"Dropped from your puzzle: {listed([field.words for field in dropped])}.")
    return sentences
