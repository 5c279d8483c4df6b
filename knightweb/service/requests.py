"""The body of each request. The OpenAPI description is made from these."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from knightweb.formats.fields import PuzzleFields
from knightweb.puzzle.board import require_size
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.model import Difficulty, Kind, Puzzle
from knightweb.puzzle.traces import PathAlgorithm, TourAlgorithm
from knightweb.settings import Settings

Coordinate = Annotated[StrictInt, Field(gt=-(10**9), lt=10**9)]
Route = list[tuple[Coordinate, Coordinate]]
KindField = Annotated[Kind, Field(description="'path' or 'tour'")]
Seed = Annotated[StrictInt, Field(description="A whole number; the same one repeats a result")]


def require_askable(puzzle: Puzzle, kind: Kind, settings: Settings) -> None:
    if kind == "path":
        puzzle.path_ends()
    else:
        require_size(*puzzle.board.shape, settings.tour_squares)


class Request(PuzzleFields):
    def posed(self, settings: Settings) -> Puzzle:
        return self.puzzle(settings.path_squares)

    def seconds(self, settings: Settings) -> float:
        return min(settings.default_seconds, settings.max_seconds)


class LinkRequest(Request):
    show: Kind | None = Field(None, description="'path' or 'tour', to open with that answer")

    def posed(self, settings: Settings) -> Puzzle:
        puzzle = super().posed(settings)
        puzzle.require_open_ends()
        return puzzle


class Search(Request):
    time_limit: float | None = Field(
        None, gt=0, strict=True, allow_inf_nan=False, description="Seconds, more than 0"
    )

    def seconds(self, settings: Settings) -> float:
        return min(self.time_limit or settings.default_seconds, settings.max_seconds)

    def _posed(self, kind: Kind, settings: Settings) -> Puzzle:
        puzzle = self.puzzle(settings.path_squares if kind == "path" else settings.tour_squares)
        require_askable(puzzle, kind, settings)
        squares = puzzle.board.open_count
        if kind == "tour" and puzzle.clues and puzzle.clues[-1][2] >= squares:
            message = (
                f"A tour here has steps 0 to {squares - 1}, so the last of the clues is too high."
            )
            raise PuzzleError(message, "clues")
        return puzzle


class PathRequest(Search):
    algorithm: Literal["auto", PathAlgorithm] = Field(
        "auto", description="The name of a search for paths"
    )

    def posed(self, settings: Settings) -> Puzzle:
        return self._posed("path", settings)


class TourRequest(Search):
    algorithm: Literal["auto", TourAlgorithm] = Field(
        "auto", description="The name of a search for tours"
    )
    seed: Seed = 0

    def posed(self, settings: Settings) -> Puzzle:
        return self._posed("tour", settings)


class CountRequest(Search):
    kind: KindField

    def posed(self, settings: Settings) -> Puzzle:
        return self._posed(self.kind, settings)


class CheckRequest(CountRequest):
    answer: Route | str = Field(description="A list of [row, col], or pasted text")


class HintRequest(CountRequest):
    moves: Route = Field(description="The squares played so far, as a list of [row, col]")


class GenerateRequest(Search):
    kind: KindField
    difficulty: Difficulty = Field("medium", description="'easy', 'medium' or 'hard'")
    seed: Seed = 0

    def posed(self, settings: Settings) -> Puzzle:
        blank = self.model_copy(update={"start": None, "target": None, "clues": None})
        return blank.puzzle(settings.make_squares)
