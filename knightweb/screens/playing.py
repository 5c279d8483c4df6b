"""The commands of the Play view."""

from dataclasses import replace

from knightweb.formats.links.address import parameters_in, with_parameters
from knightweb.formats.links.parameters import HINTS, REVEALS
from knightweb.play.route_game import IllegalMove
from knightweb.puzzle.sets import UNTRIED
from knightweb.screens.state import PlayerState


def _showing(state: PlayerState, tried: str = "") -> PlayerState:
    """The game itself, with no help."""
    return replace(state, address=state.address.with_view(show="", tried=tried), help_is_new=False)


def play(verb: str, state: PlayerState, text: str) -> PlayerState:
    """A move on to an attacked square is not made, but shown: who would take the knight."""
    before = state.game
    if verb == "back" and not text and state.address.view.show in REVEALS:
        return _showing(state)  # the player's own moves are out of sight
    try:
        game = before.apply(f"{verb} {text}", state.address.notation)
    except IllegalMove as refusal:
        if not refusal.fault.line or refusal.fault.step != len(before.route):
            raise
        return _showing(state, tried="{},{}".format(*refusal.fault.line[-1]))
    restarted = before.code and not game.code and game.put_away == before.code
    notice = "Undo brings your game back." if restarted else ""
    return replace(_showing(state).with_game(game), notice=notice)


def resume(state: PlayerState, query: str) -> PlayerState:
    """Take up an attempt that the browser has kept."""
    return state.with_game(state.game.with_attempt(with_parameters(UNTRIED, parameters_in(query))))


def view(state: PlayerState, query: str) -> PlayerState:
    """A hint that is told more fully is still the same hint."""
    old = state.address.view
    new = with_parameters(old, parameters_in(query))
    asks = any(new.show in help and old.show not in help for help in (HINTS, REVEALS))
    address = state.address.with_view(**vars(new))
    return replace(state, address=address, help_is_new=asks or state.help_is_new)


def cancel(state: PlayerState, _: str) -> PlayerState:
    return replace(_showing(state), cancelled=True)
