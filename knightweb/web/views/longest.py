"""What the Solve view shows when there is no tour: the reason, and over it the longest route."""

from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial

from knightweb.formats.links import codes
from knightweb.formats.scene import Scene, Tint
from knightweb.puzzle import edits
from knightweb.puzzle.board import Squares
from knightweb.puzzle.errors import PuzzleError, Undecided
from knightweb.puzzle.longest import LongestRoute, left_out, may_leave_out, route_fault
from knightweb.puzzle.verdicts import Reason
from knightweb.puzzle.wording import many
from knightweb.service import longest
from knightweb.web.context import Running, settings
from knightweb.web.views.screen import Action, Banner, Memo, Posted, Screen, State, listed_moves
from knightweb.workers.gate import Busy

KEEP_ROUTE = "keep_route"  # the edit that blocks the squares left out


def _route_in(code: str, state: State) -> Squares | None:
    question = state.address.puzzle.in_force
    if not code or not may_leave_out(question):
        return None
    route = codes.decode_route(code, question.leaper, settings())
    return None if route_fault(question, route) else route


def remembered(state: State) -> LongestRoute | None:
    """The route that the page already holds, checked again."""
    route = _route_in(state.memo.route, state) if state.memo.bound else None
    return None if route is None else LongestRoute(route, max(state.memo.bound or 0, len(route)))


def remembered_scene(state: State, scene: Scene) -> Scene:
    best = remembered(state)
    return longest.with_route(scene, best.route) if best else scene


def stopped(state: State) -> State:
    """Cancelling keeps the reason, and the best route so far."""
    return replace(state, memo=replace(state.memo, solved=True))


def keep_route(state: State) -> State:
    """The route is then a tour, which the page keeps so that it need not be found again."""
    address, best = state.address, remembered(state)
    if best is None:
        raise PuzzleError("The board has changed since that route was found.")
    blocking = edits.spell("block", left_out(address.puzzle.in_force.board, best.route).tolist())
    puzzle = edits.apply(address.puzzle, blocking, settings())
    notice = edits.side_effects(address.puzzle, puzzle)
    return State(address.of(puzzle).viewing(moves=""), Memo(state.memo.route), state.window, notice)


def _better(old: LongestRoute | None, new: LongestRoute | None) -> LongestRoute | None:
    """The route that is showing stays, unless the new one is longer."""
    if old is None or new is None:
        return old or new
    route = new.route if new.visited > old.visited else old.route
    return LongestRoute(route, max(min(old.bound, new.bound), len(route)))


@dataclass(frozen=True, eq=False)
class NoTour:
    """The screen that gives the reason, and the request that it answers."""

    explained: Screen
    posted: Posted

    @property
    def _state(self) -> State:
        return self.explained.state

    @property
    def _most(self) -> int:
        return self._state.address.puzzle.in_force.board.open_count - 1

    def _showing(self, best: LongestRoute | None, searching: bool) -> Screen:
        memo = Memo(bound=max(self._most, 1), solved=not searching)
        scene, banner = self.explained.scene, self.explained.banner
        if best:
            puzzle = self._state.address.puzzle
            code = codes.encode_route(best.route, puzzle.leaper)
            memo = replace(memo, route=code, bound=best.bound)
            scene = longest.with_route(scene, best.route)
            banner = self._told(best, searching)
        if not searching and not (best and best.proved):
            banner = replace(banner, actions=[self._search_again()])
        state = replace(self._state, memo=memo)
        return replace(self.explained, state=state, scene=scene, banner=banner, pending=searching)

    def _told(self, best: LongestRoute, searching: bool) -> Banner:
        question = self._state.address.puzzle.in_force
        words = best.words(question)
        if not searching and not best.proved:
            words += f" {longest.UNPROVED}"
        missed = question.board.open_count - best.visited
        squares = many(missed, "square") if missed > 1 else "square"
        return replace(
            self.explained.banner,
            postscript=words,
            legend=self._legend(),
            moves=listed_moves(self._state, best.route),
            fixes=[Action(f"Block the {squares} left out", KEEP_ROUTE)],
        )

    def _legend(self) -> list[tuple[Tint, str]]:
        legend, tints = [(Tint.LEFT_OUT, "Left out")], self.explained.scene.tints
        if tints is not None and tints.any():
            legend.insert(0, (Tint.MARKED_VISITED, "Marked by the reason"))
        return legend

    def _search_again(self) -> Action:
        seconds = settings().max_seconds
        return Action(f"Look for a longer route for {seconds} s", ask={"seconds": str(seconds)})

    def _no_route(self, reason: Reason) -> Screen:
        address, banner = self._state.address, self.explained.banner
        words, why = longest.no_route(address.puzzle.in_force), address.notation.say(reason.message)
        if why != banner.detail:
            words = f"{words} {why}"
        return replace(self.explained, banner=replace(banner, postscript=words))

    def _search(self, best: LongestRoute | None) -> Running[Screen]:
        address, shared = self._state.address, None
        search = longest.search_short_of_tour
        running = self.posted.search(search, address.puzzle.in_force, address.view.seed)
        with suppress(Busy, Undecided), closing(running):
            while True:
                try:
                    progress = next(running)
                except StopIteration as finished:
                    if isinstance(finished.value, Reason):
                        return self._no_route(finished.value)
                    return self._showing(_better(best, finished.value), searching=False)
                if progress.so_far is shared:
                    yield progress._replace(so_far=None)
                    continue
                shared, best = progress.so_far, _better(best, progress.so_far)
                yield progress._replace(so_far=self._showing(best, searching=True))
        return self._showing(best, searching=False)

    def screen(self, before: State) -> Screen:
        """At once. Its sequel is the search, unless the page has had that already."""
        best = remembered(before)
        if before.memo.bound and before.memo.solved and "seconds" not in self.posted.form:
            return self._showing(best, searching=False)
        # A link is trusted for its route, which can be checked, but never for a bound.
        linked = _route_in(before.address.view.moves, before)
        if best is None and linked is not None:
            best = LongestRoute(linked, self._most)
        return replace(self._showing(best, searching=True), sequel=partial(self._search, best))
