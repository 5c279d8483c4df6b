"""The page's state. It comes with every request as a few fields, and is decoded once."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from knightweb.formats.links.address import Address
from knightweb.formats.links.checksum import DamagedLink, unseal
from knightweb.formats.scene import Scene
from knightweb.play import open_game
from knightweb.play.game import Game
from knightweb.play.homework import Run, run_at
from knightweb.puzzle.findings import Par
from knightweb.puzzle.model import one_line
from knightweb.screens.banner import Banner
from knightweb.service.operations.playing import proved_pars
from knightweb.settings import Settings


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


def _text(number: int | None) -> str:
    return "" if number is None else str(number)


class Shown(NamedTuple):
    """The screen that the page has, where the server still remembers it."""

    scene: Scene
    banner: Banner
    pending: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class State:
    address: Address  # its puzzle always has a goal
    settings: Settings
    window: str = ""  # the part of the board in view
    shown: Shown | None = None
    # These two are about the latest command, and are not sent back.
    notice: str = ""  # what it did besides what it was asked
    cancelled: bool = False

    def fields(self) -> dict[str, str]:
        """For the page to send back, with its address."""
        return {"window": self.window}


class KnownRoute(NamedTuple):
    """The answer that is showing, to save a search. It is checked again before it is used."""

    code: str = ""
    bound: int | None = None  # where there is no tour, the most squares that a route could visit
    is_last: bool = False  # the search for a longer one has ended, or was cancelled


@dataclass(frozen=True, eq=False, kw_only=True)
class EditorState(State):
    known: KnownRoute

    def fields(self) -> dict[str, str]:
        code, bound, is_last = self.known
        known = {"route": code, "bound": _text(bound), "is_last": "1" * is_last}
        return super().fields() | known

    def at(self, address: Address) -> Self:
        """Another question, of which nothing is known."""
        same_shape = address.puzzle.board.shape == self.address.puzzle.board.shape
        window = self.window if same_shape else ""
        return replace(self, address=address, window=window, known=KnownRoute(), shown=None)


@dataclass(frozen=True, eq=False, kw_only=True)
class PlayerState(State):
    game: Game
    run: Run | None  # the set or the course that the game is part of
    help_is_new: bool = False  # what the view shows has been asked for, and not yet counted

    def fields(self) -> dict[str, str]:
        game, par = self.game, self.game.found_par
        return super().fields() | {
            "par": f"{par.goal},{_text(par.moves)},{_text(par.bound)}" if par else "",
            "cursor": game.cursor,
            "put_away": game.put_away,
            "help_is_new": "1" * self.help_is_new,
        }

    def with_game(self, game: Game) -> Self:
        """The address holds the attempt, so it survives a reload and can be sent."""
        return replace(self, game=game, address=self.address.with_attempt(game.attempt))

    @property
    def run_so_far(self) -> Run | None:
        return self.run and self.run.with_attempt(self.address.attempt, self.address.view.who)

    @property
    def someone_else(self) -> str | None:
        """The name of the pupil whose attempt is only being looked at."""
        if not self.address.view.by:
            return None
        try:
            return one_line(unseal(self.address.view.by).data.decode(errors="replace")) or "A pupil"
        except DamagedLink:
            return "A pupil"


def _par_in(text: str) -> Par | None:
    parts = text.split(",", 3)
    return Par(parts[0], _number(parts[1]), _number(parts[2])) if len(parts) == 3 else None


def player_state(address: Address, settings: Settings, fields: Mapping[str, str]) -> PlayerState:
    game = open_game(address.puzzle, address.attempt, _par_in(fields.get("par", "")), settings)
    if game.par is None:
        game = game.with_par(proved_pars.find(game.question))
    game = game.with_cursor(fields.get("cursor", ""))
    return PlayerState(
        address=address,
        settings=settings,
        window=fields.get("window", ""),
        game=replace(game, put_away=fields.get("put_away", "")),
        run=run_at(address, settings),
        help_is_new=bool(fields.get("help_is_new")),
    )


def state_at(address: Address, settings: Settings, fields: Mapping[str, str]) -> State:
    """`fields` are those that the page sent back, if it has any yet."""
    address = address.stated()
    if address.page == "play":
        return player_state(address, settings, fields)
    bound, is_last = _number(fields.get("bound", "")), bool(fields.get("is_last"))
    known = KnownRoute(fields.get("route", ""), bound, is_last)
    window = fields.get("window", "")
    return EditorState(address=address, settings=settings, window=window, known=known)
