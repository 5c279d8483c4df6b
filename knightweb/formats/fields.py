"""A puzzle as JSON fields, for the API and for saved files."""

import difflib
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    StrictBool,
    StrictInt,
    ValidationError,
    WithJsonSchema,
    create_model,
    model_validator,
)

from knightweb.formats.rows import Rows, board_of
from knightweb.puzzle.board import Board, require_size
from knightweb.puzzle.choices import TurnName
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.leaper import KNIGHT, Leaper
from knightweb.puzzle.model import TITLE_LENGTH, GoalName, Puzzle
from knightweb.puzzle.rules import FIELDS
from knightweb.puzzle.rules.rule import Changes, Shape
from knightweb.puzzle.rules.rule import Field as RuleField

Pair = tuple[StrictInt, StrictInt]


def _json_type(field: RuleField) -> Any:
    choice: Any = Literal[field.choices] if field.choices else None
    if field.choices == (False, True):  # a Literal would take 0 and 1 too
        choice = StrictBool
    match field.shape:
        case Shape.FLAG:
            return StrictBool
        case Shape.CHOICE:
            return choice | None
        case Shape.SQUARE:
            return Pair | None
        case Shape.SQUARES:
            return list[Pair] | None
        case Shape.NUMBERED_SQUARES:
            return list[tuple[StrictInt, StrictInt, StrictInt]] | None
        case Shape.LABELLED_SQUARES:
            return list[tuple[StrictInt, StrictInt, choice]] | None
        case Shape.WRITTEN_SQUARES:
            return list[tuple[StrictInt, StrictInt, str]] | None
        case Shape.SECRET:
            return str | None


def _declared(field: RuleField) -> Any:
    default = False if field.shape is Shape.FLAG else None
    return _json_type(field), Field(default, description=field.meaning)


if TYPE_CHECKING:

    class RuleFields(BaseModel):
        """The type checker is told only of the fields that are read by name."""

        goal: GoalName | None = None
        symmetry: TurnName | None = None
        phrase: str | None = None

else:
    RuleFields = create_model("RuleFields", **{field.name: _declared(field) for field in FIELDS})


def _stop_at_first_fault(schema: Any) -> None:
    """In every list, however deep. Otherwise pydantic describes each of a million bad items."""
    if isinstance(schema, dict):
        if schema.get("type") == "list":
            schema["fail_fast"] = True
        schema = list(schema.values())
    if isinstance(schema, list | tuple):
        for part in schema:
            _stop_at_first_fault(part)


class Fields(BaseModel):
    """A JSON object that is refused at its first fault, in plain words."""

    model_config = ConfigDict(extra="forbid")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        schema = handler(source)
        _stop_at_first_fault(schema)
        return schema

    @model_validator(mode="before")
    @classmethod
    def _one_unknown_field_at_most(cls, given: Any) -> Any:
        if isinstance(given, dict) and len(given) > len(cls.model_fields):
            unknown = next(name for name in given if name not in cls.model_fields)
            return {unknown: None}
        return given

    @classmethod
    def checked(cls, given: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
            field = str(first["loc"][0]) if first["loc"] else ""
            field = field[:40].encode(errors="replace").decode()
            raise PuzzleError(cls._complaint(field, first["type"], first["msg"]), field) from None

    @classmethod
    def _complaint(cls, field: str, problem: str, detail: str) -> str:
        if field not in cls.model_fields:
            alike = difflib.get_close_matches(field, cls.model_fields, n=1)
            return f"There is no field {field!r}." + "".join(f" Did you mean {a!r}?" for a in alike)
        expected = cls.model_fields[field].description
        if problem == "missing" and cls.model_fields[field].is_required():
            return f"The field {field!r} is missing. Expected: {expected}."
        detail = "it is too short" if problem == "missing" else detail[:1].lower() + detail[1:]
        return f"The field {field!r} is not valid: {detail}. Expected: {expected}."


class PuzzleFields(Fields, RuleFields):
    board: Rows | None = Field(None, description="Rows of 0 and 1, or strings of . and #")
    size: Pair | None = Field(None, description="[rows, cols], for a board with no barriers")
    leaper: Pair | None = Field(None, description="[a, b]; the knight, [1, 2], by default")
    title: str = Field("", description=f"At most {TITLE_LENGTH} characters")

    def blank(self, most_squares: int) -> Puzzle:
        """The board, the piece and the title, with no rule."""
        if self.board is not None and self.size is None:
            board = board_of(self.board, most_squares)
        elif self.size is not None and self.board is None:
            require_size(*self.size, most_squares)
            board = Board.plain(*self.size)
        else:
            raise PuzzleError("Give either a board or a size, but not both.", "board")
        leaper = Leaper.of(*self.leaper) if self.leaper else KNIGHT
        return Puzzle(board, leaper=leaper, title=self.title)

    def puzzle(self, most_squares: int) -> Puzzle:
        rules: Changes = {}
        for field in FIELDS:
            if (value := getattr(self, field.name)) is not None:
                rules[field.name] = tuple(value) if isinstance(value, list) else value
        return replace(self.blank(most_squares), **rules)


REPLY_SCHEMA = {
    "type": "object",
    "description": "A puzzle's fields, as a request takes them. Defaults are left out",
    "properties": {"board": {"type": "array", "items": {"type": "string"}}},
    "propertyNames": {"enum": list(PuzzleFields.model_fields)},
    "required": ["board"],
}
PuzzleReply = Annotated[dict[str, Any], WithJsonSchema(REPLY_SCHEMA)]


def _as_json(field: RuleField, value: Any) -> Any:
    if field.shape in (Shape.FLAG, Shape.CHOICE, Shape.SECRET):
        return value
    return list(value) if field.shape is Shape.SQUARE else list(map(list, value))


def fields_of(puzzle: Puzzle) -> PuzzleReply:
    reply: PuzzleReply = {"board": puzzle.board.strings()}
    for field in FIELDS:
        if field.is_set(puzzle):
            reply[field.name] = _as_json(field, getattr(puzzle, field.name))
    if puzzle.leaper != KNIGHT:
        reply["leaper"] = [puzzle.leaper.short, puzzle.leaper.long]
    if puzzle.title:
        reply["title"] = puzzle.title
    return reply
