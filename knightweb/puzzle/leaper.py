"""The piece that moves."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from knightweb.puzzle.board import Square, Squares, as_squares
from knightweb.puzzle.errors import PuzzleError

LONGEST_LEAP = 1 << 22


@dataclass(frozen=True)
class Leaper:
    short: int
    long: int

    @classmethod
    def of(cls, a: int, b: int) -> Self:
        short, long = sorted((a, b))
        if short < 0 or not 1 <= long <= LONGEST_LEAP:
            raise PuzzleError(
                "A leaper is two whole numbers, such as [1, 2]: neither negative, "
                f"and the larger from 1 to {LONGEST_LEAP:,}.",
                "leaper",
            )
        return cls(short, long)

    @classmethod
    def parse(cls, text: str) -> "Leaper":
        """Read a name such as 'camel', or two numbers such as '1,3'."""
        if named := NAMED.get(text.strip().lower()):
            return named
        try:
            a, b = map(int, text.split(","))
        except ValueError:
            names = ", ".join(NAMED)
            raise PuzzleError(f"A leaper is two numbers or one of {names}.", "leaper") from None
        return cls.of(a, b)

    @property
    def name(self) -> str:
        named = (name for name, leaper in NAMED.items() if leaper == self)
        return next(named, f"({self.short}, {self.long}) leaper")

    @cached_property
    def moves(self) -> list[Square]:
        """The distinct moves, sorted. Links store a move as its place in this list."""
        sides = ((self.short, self.long), (self.long, self.short))
        signs = ((1, 1), (1, -1), (-1, 1), (-1, -1))
        return sorted({(a * up, b * across) for a, b in sides for up, across in signs})

    def leaps(self) -> Squares:
        return as_squares(self.moves)

    def joins(self, a: Square, b: Square) -> bool:
        return sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) == [self.short, self.long]


KNIGHT = Leaper(1, 2)
NAMED = {"knight": KNIGHT, "camel": Leaper(1, 3), "zebra": Leaper(2, 3), "giraffe": Leaper(1, 4)}
