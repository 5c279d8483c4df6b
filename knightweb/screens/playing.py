"""The commands of the Play view."""

from contextlib import suppress
from dataclasses import replace

from knightweb.formats.links.address import parameters_in, with_parameters
from knightweb.formats.links.checksum import DamagedLink
from knightweb.formats.links.parameters import HINTS, REVEALS
from knightweb.play.route_game import IllegalMove
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.sets import UNTRIED
from knightweb.screens.kept_work import with_kept
from knightweb.screens.state import PlayerState, player_state


def _showing(state: PlayerState, tried: str = "") -> PlayerState:
    """The game itself, with no help."""
    return replace(
        state, address=state.address.with_view(show="", tried=tried, back=0), help_is_new=False
    )


def _require_own(state: PlayerState) -> None:
    if name := state.someone_else:
        raise PuzzleError(f"This is {name}'s attempt. Use the slider to go through it.")


def play(verb: str, state: PlayerState, text: str) -> PlayerState:
    """A move on to an attacked square is not made, but shown: who would take the knight."""
    _require_own(state)
    before, view = state.game, state.address.view
    if view.back and view.show in HINTS and verb in ("move", "type"):
        before = before.without_last(view.back)  # play goes on from the knight that is drawn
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


def again(state: PlayerState, _: str) -> PlayerState:
    """After a finish, a new game with no help taken. In homework, help still counts."""
    _require_own(state)
    if state.address.homework or not state.game.is_over:
        return play("back", state, "0")
    return _showing(state).with_game(replace(state.game.with_attempt(UNTRIED), put_away=""))


def resume(state: PlayerState, query: str) -> PlayerState:
    """Take up an attempt that the browser has kept."""
    return state.with_game(state.game.with_attempt(with_parameters(UNTRIED, parameters_in(query))))


def carry(state: PlayerState, kept: str) -> PlayerState:
    """Take up a pupil's whole run, as the browser has kept it."""
    if state.run is None:
        raise PuzzleError("This game is not part of a set.")
    run = with_kept(state.run, kept)
    position = run.homework.position
    if position == state.run.homework.position:
        view = replace(state.address.view, who=run.who)
        state = replace(state, run=run, address=replace(run.game_at(position), view=view))
    else:
        state = player_state(run.game_at(position).with_attempt(UNTRIED), state.settings, {})
    with suppress(DamagedLink):  # a lesson may have changed since it was played
        return state.with_game(state.game.with_attempt(run.homework.attempts[position]))
    return state.with_game(state.game)


def view(state: PlayerState, query: str) -> PlayerState:
    """A hint that is told more fully is still the same hint."""
    old = state.address.view
    new = with_parameters(old, parameters_in(query))
    asks = any(new.show in help and old.show not in help for help in (HINTS, REVEALS))
    address = state.address.with_view(**vars(new))
    return replace(state, address=address, help_is_new=asks or state.help_is_new)


def cancel(state: PlayerState, _: str) -> PlayerState:
    return replace(_showing(state), cancelled=True)
