"""The screens of the Play view. The game's status is the fact, and the words follow from it."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from knightweb.formats.links.address import Address
from knightweb.formats.links.parameters import HINTS, REVEALS
from knightweb.formats.scene import Tint
from knightweb.goals.summary import Summary
from knightweb.play.addresses import new_game
from knightweb.play.clue_game import ClueGame
from knightweb.play.game import Advice, Layer, Status
from knightweb.play.marking import Score
from knightweb.play.pen import DOWN
from knightweb.play.route_game import IllegalMove
from knightweb.puzzle.board import Square, as_squares
from knightweb.puzzle.checker import Fault
from knightweb.puzzle.errors import PuzzleError
from knightweb.puzzle.wording import many
from knightweb.screens.banner import Action, Banner, Tone
from knightweb.screens.results import outcome
from knightweb.screens.screen import CANCELLED, Answering, Screen, SearchRequest
from knightweb.screens.state import PlayerState, player_state

NEXT = "next"  # the task that makes the next puzzle
UNASKED_SECONDS = 3  # for par, since each move starts that search again
MOST_STARS = 3


class Pad(NamedTuple):
    """The controls for writing numbers in a clue puzzle. Numbers are as the page shows them."""

    number: int
    last: int
    down: bool
    erasable: Square | None
    idle: bool


def pad_of(state: PlayerState) -> Pad | None:
    game, first = state.game, state.address.notation.first
    if not isinstance(game, ClueGame) or state.someone_else:
        return None
    pen, last = game.pen, game.numbering.count - 1 + first
    erasable = pen.chosen if pen.chosen in game.numbering.written else None
    idle = game.is_over or state.address.view.show in REVEALS
    return Pad(pen.step + first, last, pen.way == DOWN, erasable, idle)


def _shown(state: PlayerState, banner: Banner, layers: Sequence[Layer] = ()) -> Screen:
    notation = state.address.notation
    scene = state.game.scene(notation, state.address.view.legal, layers)
    headline, detail = notation.say(banner.headline), notation.say(banner.detail)
    return Screen(state, scene, replace(banner, headline=headline, detail=detail))


def _onward(state: PlayerState) -> Action:
    if run := state.run_so_far:
        return Action("Next", link=run.onward_path)
    return Action("Next", ask={"task": NEXT})


def _stars(state: PlayerState) -> str:
    """Only the course awards them."""
    if not (state.run and state.run.is_course):
        return ""
    stars = state.game.stars
    advice = "" if stars == MOST_STARS else " Make par with no help for all three."
    return f"{'★' * stars}{'☆' * (MOST_STARS - stars)} {many(stars, 'star')}.{advice}"


def _won(state: PlayerState) -> Banner:
    """Only an unaided win is celebrated."""
    game = state.game
    praise = f"That is {game.goal.praise(game.question, game.route)}."
    actions = [_onward(state), Action("Play again", "again")]
    banner = Banner("won", "You did it!", praise, actions, postscript=_stars(state))
    if game.reveals:
        return replace(banner, tone="helped", headline="Finished, after seeing the solution.")
    if game.hints:
        return replace(banner, tone="helped", headline=f"Solved with {many(game.hints, 'hint')}.")
    return banner


def _looked_at(state: PlayerState, name: str) -> Screen:
    game, score = state.game, Score.of(state.game)
    facts = [f"{many(game.moves, 'move')}." if game.code else "", game.par_words]
    facts += [
        f"{many(count, help)}."
        for help, count in (("hint", game.hints), ("reveal", game.reveals))
        if count
    ]
    own = [Action("Try it yourself", link=new_game(state.address).path)]
    banner = Banner(
        "info", f"{name}'s attempt: {outcome(score)}.", " ".join(filter(None, facts)), own
    )
    scene = game.without_last(state.address.view.back).scene(state.address.notation, legal=False)
    return Screen(state, scene, banner, pending=game.par is None)


def _unmarked(state: PlayerState) -> Banner:
    game, seconds = state.game, str(state.settings.max_seconds)
    headline = f"You made {many(game.moves, 'move')}."
    if game.par is None:
        return Banner("undecided", headline, "Par is not known yet.")
    detail = "No longer route has been found, but it is not proved that there is none."
    look = Action(f"Look for {seconds} s", ask={"seconds": seconds})
    return Banner("undecided", headline, detail, [_onward(state), look])


def _banner(state: PlayerState) -> Banner:
    game = state.game
    if game.is_won:
        return _won(state)
    if game.par and game.status is Status.OVER_PAR:
        headline, detail = game.goal.missed_par(game.route, game.par)
        actions = [Action("Try again", "again"), _onward(state)]
        return Banner("undecided", headline, detail, actions, postscript=_stars(state))
    if game.is_over:
        return _unmarked(state)
    return Banner("undecided" if game.is_stuck else "info", *game.standing)


def _attack(state: PlayerState) -> Fault | None:
    """On the square that was tried. That comes from the address, so it may be anything."""
    with suppress(PuzzleError):
        try:
            state.game.apply(f"move {state.address.view.tried}", state.address.notation)
        except IllegalMove as refusal:
            return refusal.fault if refusal.fault.line else None
    return None


def _taken(state: PlayerState, attack: Fault) -> Screen:
    line = as_squares(attack.line)
    banner = Banner("impossible", attack.message, "Try another move.")
    shown = _shown(state, banner, [(line, Tint.MARKED)])
    return replace(shown, scene=replace(shown.scene, other_moves=line[[0, -1]]))


def _waits_for_help(state: PlayerState) -> bool:
    show = "" if state.someone_else else state.address.view.show
    return show in REVEALS or (show in HINTS and not state.game.is_won)


def screen(state: PlayerState) -> Screen:
    if state.cancelled:
        return _shown(state, CANCELLED)
    if name := state.someone_else:
        return _looked_at(state, name)
    if _waits_for_help(state):
        return replace(_shown(state, Banner("working", "Thinking…")), pending=True)
    attack = _attack(state) if state.address.view.tried else None
    shown = _taken(state, attack) if attack else _shown(state, _banner(state))
    return replace(shown, pending=state.game.par is None)


def _counted(state: PlayerState) -> PlayerState:
    """Help counts once it is given, and not after the win. A link may open with help showing."""
    game, show = state.game, state.address.view.show
    if show in HINTS and (state.help_is_new or not game.hints):
        game = replace(game, hints=game.hints + 1)
    if show in REVEALS and (state.help_is_new or not game.reveals):
        game = replace(game, reveals=game.reveals + 1)
    return replace(state if state.game.is_won else state.with_game(game), help_is_new=False)


def _revealed(state: PlayerState, solution: Summary) -> Screen:
    assert solution.scene is not None
    back = Action("Back to my attempt", "view show=")
    return Screen(state, solution.scene, Banner("info", solution.headline, solution.detail, [back]))


def _advised(state: PlayerState, advice: Advice) -> Screen:
    notation = state.address.notation
    tone: Tone = "found" if advice.can_win else "impossible"
    if advice.spoils and state.address.view.show == "hint":
        more = Action("Show a good move", "view show=next")
        return _shown(state, Banner(tone, advice.headline, actions=[more]))
    if advice.prepares:
        state = state.with_game(state.game.apply(notation.say(advice.prepares), notation))
    offers = []
    if advice.offer:
        label, command = advice.offer
        offers = [Action(notation.say(label), notation.say(command))]
    banner = Banner(tone, advice.headline, advice.detail, offers, proof=notation.say(advice.proof))
    state = replace(state, address=state.address.with_view(back=advice.later))
    shown = _shown(state, banner, advice.layers)
    if not advice.later:
        return shown
    return replace(
        shown, scene=state.game.without_last(advice.later).scene(notation, False, advice.layers)
    )


def answer(state: PlayerState, request: SearchRequest) -> Answering:
    if request.form.get("task") == NEXT:
        harder = yield from request.search("harder", state.game.question, seed=secrets.randbits(32))
        state = player_state(new_game(Address(harder, state.address.view)), state.settings, {})
    question, par = state.game.question, state.game.par
    if par is None or (par.bound is not None and "seconds" in request.form):
        is_asked = "seconds" in request.form or _waits_for_help(state)
        brief = request.within(min(request.seconds, UNASKED_SECONDS))
        par = yield from (request if is_asked else brief).search("par", question)
        state = state.with_game(state.game.with_par(par))
    if not _waits_for_help(state):
        return screen(state)
    if state.address.view.show in REVEALS:
        notation = state.address.notation
        solution = yield from request.search(
            "solution", question, game=state.game, notation=notation
        )
        return _revealed(_counted(state), solution)
    advice = yield from request.search("advice", question, game=state.game)
    return _advised(_counted(state), advice)
