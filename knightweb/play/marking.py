"""Mark homework. Each attempt is opened as the game that the pupil played."""

from typing import NamedTuple

from knightweb.play.game import Game, Status
from knightweb.puzzle.findings import Par
from knightweb.puzzle.sets import Attempt, Homework, PuzzleSet

FINISHED = (Status.SOLVED, Status.REVEALED, Status.OVER_PAR)


class Score(NamedTuple):
    status: Status
    moves: int
    par: Par | None
    attempt: Attempt
    stars: int = 0
    fits: bool = True  # its moves are legal in its puzzle

    @classmethod
    def of(cls, game: Game) -> "Score":
        return cls(game.status, game.moves, game.par, game.attempt, game.stars)


class Result(NamedTuple):
    homework: Homework
    scores: list[Score]
    context: str = ""  # the words that were pasted before its link
    version: str = ""  # "newer" or "older", if its pupil sent more than one

    @property
    def solved(self) -> int:
        return sum(score.status is Status.SOLVED for score in self.scores)

    @property
    def unmarked(self) -> int:
        return sum(score.status is Status.UNMARKED for score in self.scores)


def with_versions(results: list[Result]) -> list[Result]:
    """Where a name comes more than once in a set, all are kept, and the newest is told apart.

    A pupil's work only grows, so that is the one with the most done, or else the last pasted.
    """

    def recency(index: int) -> tuple[int, ...]:
        scores = results[index].scores
        finished = sum(score.status in FINISHED for score in scores)
        begun = sum(bool(score.attempt.moves) for score in scores)
        return results[index].solved, finished, begun, index

    alike: dict[tuple[PuzzleSet, str], list[int]] = {}
    for index, result in enumerate(results):
        if result.homework.name:
            alike.setdefault((result.homework.set, result.homework.name.casefold()), []).append(
                index
            )
    versions: dict[int, str] = {}
    for group in (group for group in alike.values() if len(group) > 1):
        versions |= dict.fromkeys(group, "older") | {max(group, key=recency): "newer"}
    return [one._replace(version=versions.get(index, "")) for index, one in enumerate(results)]
